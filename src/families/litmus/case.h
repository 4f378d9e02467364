/* One litmus test under one ordering, and the parts of its kind. */
#ifndef CLV_FAMILIES_LITMUS_CASE_H
#define CLV_FAMILIES_LITMUS_CASE_H

#include "engine/engine.h"
#include "families/litmus/model.h"

/* Bits of a shape's form. With neither of the first two, a group works in global memory. */
enum {
    CLV_LITMUS_ACROSS = 1 << 0, /* the sides are in different work-groups */
    CLV_LITMUS_IN_LOCAL = 1 << 1,
    CLV_LITMUS_TWIN = 1 << 2 /* relaxed: it shows whether the weak outcome would be seen */
};

struct clv_litmus_case {
    struct clv_case base;
    const struct clv_litmus_test *test;
    const struct clv_litmus_ordering *ordering;
};

static inline const struct clv_litmus_case *clv_litmus_case_of(const struct clv_case *subject)
{
    return (const struct clv_litmus_case *)subject;
}

static inline const struct clv_litmus_ordering *
clv_litmus_ordering_of(const struct clv_litmus_case *subject, const struct clv_shape *shape)
{
    return shape->form & CLV_LITMUS_TWIN ? clv_litmus_ordering(CLV_LITMUS_RELAXED)
                                         : subject->ordering;
}

/* The narrowest scope that takes in both sides. */
static inline enum clv_scope clv_litmus_scope(uint32_t form)
{
    return form & CLV_LITMUS_ACROSS ? CLV_DEVICE : CLV_WORK_GROUP;
}

void clv_litmus_write_preamble(const struct clv_case *subject, struct clv_text *text);
void clv_litmus_write_head(const struct clv_case *subject, const struct clv_shape *shape,
                           bool fused, struct clv_text *text);
void clv_litmus_write_body(const struct clv_case *subject, const struct clv_shape *shape,
                           bool fused, struct clv_text *text);
void clv_litmus_write_tail(const struct clv_case *subject, const struct clv_shape *shape,
                           struct clv_text *text);
void clv_litmus_write_call(const struct clv_case *subject, const struct clv_shape *shape,
                           struct clv_text *text);
void clv_litmus_write_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                 const clv_mismatch *mismatch, struct clv_text *text);
clv_status clv_litmus_run(struct clv_case *subject, struct clv_engine *engine);

#endif
