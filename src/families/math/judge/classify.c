/* The filter's last step, for lanes that are far from their estimate. It excuses those that may be,
 * and names the rule where ordinary operands clearly break one, so that a case in which everything
 * is wrong seldom needs the full rules. */
#include "families/math/judge/batch.h"
#include "numeric/loops/loop.h"

#include <float.h>

#include "families/math/judge/comparison.inc"

#define ABSOLUTE_REF_ERROR 0x1p-16 /* as a share of an absolute limit */

INLINE void acquit(struct comparison *comparison, size_t v, masks is_legal)
{
    is_legal &= comparison->rules[v] != 0;
    comparison->rules[v] &= ~is_legal;
    comparison->errors[v] = pick(is_legal, all(CLV_NO_ERROR), comparison->errors[v]);
}

/* With a constant function, this vectorises. */
INLINE void acquit_undefined(const struct clv_math_case *subject, clv_math_function function,
                             struct comparison *comparison)
{
    const struct clv_math_limit limit = subject->limit;
    const struct clv_math_batch *batch = comparison->batch;
    bool has_limits =
        limit.least_operand != 0 || limit.largest_operand < INFINITY || limit.fp_mode.finite_only;
    union {
        int64_t lanes[CLV_MATH_BATCH];
        masks vectors[VECTORS];
    } undefined;

    for (size_t i = 0; i < comparison->vectors * LANES; i++)
        undefined.lanes[i] = -(int64_t)clv_is_outside_domain(
            function, batch->operands[0][i], batch->operands[1][i], batch->operands[2][i]);
    for (size_t k = 0; has_limits && k < subject->sweep.operand_count; k++)
        for (size_t i = 0; i < comparison->vectors * LANES; i++)
            undefined.lanes[i] |= -(int64_t)clv_is_outside_limit(&limit, batch->operands[k][i]);
    for (size_t v = 0; v < comparison->vectors; v++)
        acquit(comparison, v, undefined.vectors[v]);
}

static void acquit_outside_domain(const struct clv_math_case *subject,
                                  struct comparison *comparison)
{
    switch (subject->math.function) {
    case CLV_MATH_CLAMP:
        acquit_undefined(subject, CLV_MATH_CLAMP, comparison);
        break;
    case CLV_MATH_MIX:
        acquit_undefined(subject, CLV_MATH_MIX, comparison);
        break;
    case CLV_MATH_SMOOTHSTEP:
        acquit_undefined(subject, CLV_MATH_SMOOTHSTEP, comparison);
        break;
    case CLV_MATH_MAD:
    case CLV_MATH_MULTIPLY_ADD:
        acquit_undefined(subject, CLV_MATH_MAD, comparison);
        break;
    default:
        acquit_undefined(subject, (clv_math_function)subject->math.function, comparison);
    }
}

static void acquit_beyond_the_finite(const struct scale *scale, struct comparison *comparison)
{
    for (size_t v = 0; v < comparison->vectors; v++)
        acquit(comparison, v,
               comparison->is_ordinary[v] &
                   ~(masks)(magnitude_of(comparison->estimates[v]) < 2 * scale->largest));
}

static void acquit_within_absolute(const struct clv_math_limit *limit,
                                   struct comparison *comparison)
{
    for (size_t v = 0; v < comparison->vectors; v++)
        acquit(comparison, v,
               comparison->is_ordinary[v] & is_absolute_at(limit, comparison->operands[v]) &
                   (masks)(magnitude_of(comparison->got[v] - comparison->estimates[v]) <
                           limit->absolute * (1 - ABSOLUTE_REF_ERROR)));
}

/* In floats, since GCC 12 drops a vector's round trip from double to float and back. */
INLINE reals unfused_floats(reals x, reals y, reals z)
{
    typedef float floats __attribute__((vector_size(4 * LANES)));
    floats product = __builtin_convertvector(x, floats) * __builtin_convertvector(y, floats);

    return __builtin_convertvector(product + __builtin_convertvector(z, floats), reals);
}

INLINE masks has_odd_zeros(const struct clv_fp_mode *fp_mode)
{
    return when(fp_mode->may_flush || fp_mode->ignores_zero_sign || fp_mode->zero_may_be_positive);
}

/* Two roundings are legal too. Lanes in which a mode allows still more cease to be ordinary. */
static void acquit_unfused(const struct clv_math_case *subject, const struct scale *scale,
                           struct comparison *comparison)
{
    const struct clv_fp_mode *fp_mode = &subject->limit.fp_mode;
    const struct clv_math_batch *batch = comparison->batch;
    masks is_native = when(fp_mode->rounding == CLV_RTE && subject->type->size > 2);
    masks is_float = when(subject->type->size == 4);

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals x = comparison->operands[v], y = ((const reals *)batch->operands[1])[v];
        reals z = ((const reals *)batch->operands[2])[v];
        reals got = comparison->got[v], product = x * y;
        reals unfused = pick(is_float, unfused_floats(x, y, z), product + z);
        masks may_vanish =
            (masks)(got == 0) |
            ((masks)(got == z) & (masks)(magnitude_of(product) <= scale->least_normal));
        masks overflows = (masks)(magnitude_of(product) > scale->largest);

        acquit(comparison, v,
               is_native & comparison->is_ordinary[v] & ((masks)got == (masks)unfused));
        comparison->is_ordinary[v] &= is_native & ~(has_odd_zeros(fp_mode) & may_vanish) &
                                      ~(when(fp_mode->finite_only) & overflows);
    }
}

/* `error` is in ULP. */
INLINE masks is_beyond_bound(const struct clv_math_case *subject, reals x, reals distance,
                             reals error)
{
    const struct clv_math_limit *limit = &subject->limit;
    double bound = limit->ulps +
                   (clv_estimate_is_rough(subject) ? CLV_DOUBLE_REF_ERROR : CLV_NARROW_REF_ERROR);

    if (!limit->varies)
        return (masks)(error > bound);
    return pick_bits(is_absolute_at(limit, x),
                     (masks)(distance > limit->absolute * (1 + ABSOLUTE_REF_ERROR)),
                     (masks)(error > bound + limit->ulps_per_unit * magnitude_of(x)));
}

static void name_rules(const struct clv_math_case *subject, const struct scale *scale,
                       struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    const struct clv_fp_mode *fp_mode = &limit->fp_mode;
    masks is_exact = when(clv_demands_one_result(limit));
    masks is_bounded = when(!isinf(limit->ulps));
    masks has_roots = when(limit->traits & CLV_TRAIT_AT_ROOTS);
    masks has_odd_overflow = when(fp_mode->finite_only || fp_mode->rounding != CLV_RTE);
    masks is_fine = when(!clv_estimate_is_rough(subject));
    masks is_unmeasured = when(subject->type->size == 8);

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals x = comparison->operands[v], got = comparison->got[v],
              estimate = comparison->estimates[v];
        reals distance = distance_from(scale, got, estimate);
        reals error = in_ulps(scale, distance, magnitude_of(estimate) * (1 + CLV_BINADE_REF_ERROR));
        masks is_special = has_roots & is_root(estimate);
        masks is_tiny = (masks)(magnitude_of(estimate) < 4 * scale->least_normal);
        masks is_huge = (masks)(magnitude_of(estimate) > scale->largest * (1 - 0x1p-8));
        masks is_sure =
            (comparison->rules[v] != 0) & comparison->is_ordinary[v] &
            (is_bounded | is_special | is_nan(estimate)) &
            ~(has_odd_zeros(fp_mode) & (masks)(got == 0) & is_tiny) &
            ~(has_odd_overflow & is_huge) &
            (is_fine | (is_trusted(subject, x, estimate) & (masks)(magnitude_of(got) != INFINITY)));
        masks rule = rule_when(is_beyond_bound(subject, x, distance, error), CLV_RULE_ULP,
                               comparison->rules[v]);

        rule = rule_when(is_exact | is_nan(got), CLV_RULE_VALUE, rule);
        rule = rule_when(is_special | is_nan(estimate), CLV_RULE_SPECIAL_VALUE, rule);
        rule = rule_when(is_nan(estimate) & is_nan(got), CLV_RULE_QUIET_NAN, rule);
        rule = rule_when((is_exact | is_special) & (masks)(got == comparison->rounded[v]),
                         CLV_RULE_SIGNED_ZERO, rule);
        comparison->rules[v] = pick_bits(is_sure, rule, comparison->rules[v]);
        comparison->errors[v] =
            pick(is_sure & is_unmeasured & (masks)(error <= FLT_MAX), error, comparison->errors[v]);
    }
}

void LOOP(classify)(const struct clv_math_case *subject, struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    const struct scale scale = scale_of(subject->type);

    if (limit->is_free)
        return;
    if (!clv_is_regular(limit))
        acquit_outside_domain(subject, comparison);
    if (limit->fp_mode.finite_only && !clv_estimate_is_rough(subject))
        acquit_beyond_the_finite(&scale, comparison);
    if (limit->absolute != 0)
        acquit_within_absolute(limit, comparison);
    if (subject->math.function == CLV_MATH_MAD || subject->math.function == CLV_MATH_MULTIPLY_ADD)
        acquit_unfused(subject, &scale, comparison);
    /* Only the full rules know the formulas. */
    if (!limit->has_formula)
        name_rules(subject, &scale, comparison);
}
