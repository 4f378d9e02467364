/* One math case: a function, a type and a form, with what the device may do there. */
#ifndef CLV_FAMILIES_MATH_CASE_H
#define CLV_FAMILIES_MATH_CASE_H

#include "families/math/limit.h"
#include "sweep/sweep.h"

struct clv_math_case {
    struct clv_sweep sweep;
    clv_math math;
    const struct clv_math_row *row;
    const struct clv_type_info *type;
    struct clv_math_limit limit;
    bool has_cts_edge_cases;
};

static inline const struct clv_math_case *clv_math_case_of(const struct clv_sweep *sweep)
{
    return (const struct clv_math_case *)sweep;
}

static inline bool clv_has_no_bound(const struct clv_math_case *subject)
{
    return isinf(subject->limit.ulps) && subject->sweep.outputs[0].lane != CLV_INT;
}

void clv_describe_math(struct clv_math_case *subject, clv_math math);

#endif
