/* The text of a contest's kernels. */
#ifndef CLV_ENGINE_CONTENTION_KERNEL_H
#define CLV_ENGINE_CONTENTION_KERNEL_H

#include "engine/contention/contest.h"

/* Whether the kernel has a parameter for local memory, after its numbers. */
bool clv_takes_local_memory(const struct clv_contest *contest, const struct clv_shape *shape);

/* The words that each call leaves in `olds`: all the returned values, then any reports. */
static inline uint32_t clv_outputs_a_call(const struct clv_shape *shape)
{
    return shape->form & CLV_FORM_REPORTS ? 2 : 1;
}

void clv_contest_write_head(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text);
void clv_contest_write_body(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text);
void clv_contest_write_tail(const struct clv_case *subject, const struct clv_shape *shape,
                            struct clv_text *text);

#endif
