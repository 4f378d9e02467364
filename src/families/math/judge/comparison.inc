/* What the filter's steps share: one output's lanes beside their estimates, and errors in ULP. */
#include "families/math/judge/batch.h"
#include "families/math/judge/lanes.inc"
#include "numeric/ulp.h"

#include <float.h>

#define EXPONENT_BITS INT64_C(0x7ff0000000000000)
#define QUIET_BIT INT64_C(0x0008000000000000)

enum { VECTORS = CLV_MATH_BATCH / LANES };

/* One output's lanes. */
struct comparison {
    reals got[VECTORS];
    reals narrowed[VECTORS];
    masks is_ordinary[VECTORS]; /* no special value or flushed operand comes into it */
    masks rules[VECTORS];
    reals errors[VECTORS];
    const struct clv_math_batch *batch;
    const reals *operands; /* the first of each lane */
    const reals *estimates;
    const reals *rounded; /* to the type, where one result is demanded; else the estimates */
    size_t vectors;
};

void LOOP(widen)(const struct clv_type_info *type, const void *array, size_t from, double *out,
                 size_t count);

/* Decides what it can of the floating lanes that did not pass at once. */
void LOOP(classify)(const struct clv_math_case *subject, struct comparison *comparison);

/* What an error in the type's ULP is worked out from. */
struct scale {
    reals least_normal, largest, past_largest;
    reals per_half_binade; /* ULPs */
};

INLINE reals at_most(reals x, reals limit)
{
    return pick((masks)(x < limit), x, limit);
}

/* In ULP of a result of this magnitude. Each factor is a normal double, which 1 / ULP is not
 * always. */
INLINE reals in_ulps(const struct scale *scale, reals distance, reals magnitude)
{
    reals held =
        at_most(pick((masks)(magnitude > scale->least_normal), magnitude, scale->least_normal),
                scale->largest);
    reals two_over_binade = (reals)(EXPONENT_BITS - ((masks)held & EXPONENT_BITS));

    return distance * two_over_binade * scale->per_half_binade;
}

INLINE reals distance_from(const struct scale *scale, reals got, reals estimate)
{
    masks overflows = (masks)(magnitude_of(got) == INFINITY);
    reals outward = (reals)((masks)estimate ^ ((masks)got & INT64_MIN));

    return magnitude_of(pick(overflows, scale->past_largest - at_most(outward, scale->past_largest),
                             got - estimate));
}

INLINE struct scale scale_of(const struct clv_type_info *type)
{
    return (struct scale){
        .least_normal = all(clv_value_of(type, clv_least_normal(type))),
        .largest = all(clv_value_of(type, clv_infinity(type) - 1)),
        .past_largest = all(2 * clv_value_of(type, clv_power_of_two(type, clv_bias(type)))),
        .per_half_binade = all((double)clv_least_normal(type) / 2),
    };
}

INLINE masks when(bool condition)
{
    return (masks){ 0 } - (int64_t)condition;
}

INLINE masks is_root(reals estimate)
{
    return (masks)(estimate == 0) | (masks)(magnitude_of(estimate) == INFINITY);
}

/* Where SLEEF's doubles are as good as it says. Elsewhere they may overflow early or be off by a
 * whole least normal, and an angle very near a multiple of pi / 2 is reduced too coarsely. */
INLINE masks is_trusted(const struct clv_math_case *subject, reals x, reals estimate)
{
    masks is_reduced =
        when(subject->row->input_domain == CLV_INPUT_DOMAIN_ANGLES) & (masks)(magnitude_of(x) > 1);
    reals least = pick(is_reduced, all(0x1p-30), all(0x1p-960));
    reals largest = pick(is_reduced, all(0x1p30), all(DBL_MAX));

    return (masks)(magnitude_of(estimate) >= least) & (masks)(magnitude_of(estimate) <= largest);
}

INLINE masks rule_when(masks condition, int rule, masks otherwise)
{
    return pick_bits(condition, (masks){ 0 } + rule, otherwise);
}

INLINE masks is_absolute_at(const struct clv_math_limit *limit, reals x)
{
    return when(limit->absolute != 0) & (masks)(x >= limit->absolute_from) &
           (masks)(x <= limit->absolute_to);
}
