/* The text of a contest's kernels. */
#ifndef CLV_ENGINE_CONTENTION_KERNEL_H
#define CLV_ENGINE_CONTENTION_KERNEL_H

#include "engine/contention/contest.h"

/* The words of the buffer through which a pair keeps in step. */
enum { CLV_MEETING_ARRIVALS, CLV_MEETING_GAVE_UP, CLV_MEETING_WORDS };

/* Whether the kernel has a parameter for local memory, after its numbers. */
bool clv_takes_local_memory(const struct clv_contest *contest, const struct clv_shape *shape);

void clv_contest_write_head(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text);
void clv_contest_write_body(const struct clv_case *subject, const struct clv_shape *shape,
                            bool fused, struct clv_text *text);
void clv_contest_write_tail(const struct clv_case *subject, const struct clv_shape *shape,
                            struct clv_text *text);

#endif
