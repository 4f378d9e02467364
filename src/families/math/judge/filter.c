/* The vectorised filter. It passes what is clearly legal, names the rule where ordinary operands
 * clearly break one, and leaves the rest unsure. ruling.c has the rules in full. */
#include "families/math/judge/batch.h"

#include "families/math/judge/lanes.inc"
#include "numeric/ulp.h"

#include <float.h>

#define EXPONENT_BITS INT64_C(0x7ff0000000000000)
#define QUIET_BIT INT64_C(0x0008000000000000)

enum { VECTORS = CLV_MATH_BATCH / LANES };

/* Keeps a NaN as signalling as it was, which a conversion would not. */
INLINE void widen_floats(uint32_t size, const void *restrict in, double *restrict out, size_t count)
{
    const uint32_t fraction_bits = CLV_FRACTION_BITS(size);
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    const int64_t infinity = (int64_t)(sign - (UINT64_C(1) << fraction_bits));

    for (size_t i = 0; i < count; i++) {
        uint64_t bits = clv_load(in, size, i);
        int64_t magnitude = (int64_t)(bits & (sign - 1));
        int64_t moved = magnitude << (52 - fraction_bits);
        /* A subnormal is made as the difference of two normal numbers, which no FPU is slow at. */
        bool is_subnormal = magnitude < INT64_C(1) << fraction_bits;
        int64_t rebias = (int64_t)(1023 - (size == 2 ? 15 : 127)) << 52;
        double least_normal = size == 2 ? 0x1p-14 : 0x1p-126, value;
        int64_t wide = moved + rebias + (is_subnormal ? INT64_C(1) << 52 : 0);

        memcpy(&value, &wide, sizeof value);
        value -= is_subnormal ? least_normal : 0;
        memcpy(&wide, &value, sizeof wide);
        wide = (magnitude >= infinity ? moved | EXPONENT_BITS : wide) |
               (int64_t)((bits & sign) << (64 - 8 * size));
        memcpy(&out[i], &wide, sizeof wide);
    }
}

static void widen(const struct clv_type_info *type, const void *array, size_t from, double *out,
                  size_t count)
{
    const void *in = (const unsigned char *)array + from * type->size;

    if (!clv_is_float(type) && type->is_signed)
        for (size_t i = 0; i < count; i++)
            out[i] = ((const int32_t *)in)[i];
    else if (!clv_is_float(type)) /* a NaN's code, which changes nothing */
        for (size_t i = 0; i < count; i++)
            out[i] = 2;
    else if (type->size == 2)
        widen_floats(2, in, out, count);
    else if (type->size == 4)
        widen_floats(4, in, out, count);
    else
        memcpy(out, in, count * sizeof *out);
}

static void widen_operand(clv_type type, const void *array, size_t from, double *restrict out,
                          size_t count)
{
    if (type != CLV_FLOAT)
        widen(clv_type_info(type), array, from, out, count);
    for (size_t i = 0; type == CLV_FLOAT && i < count; i++)
        out[i] = ((const float *)array)[from + i];
}

/* One output's lanes. */
struct comparison {
    reals got[VECTORS];
    reals rounded[VECTORS];
    masks is_ordinary[VECTORS]; /* no special value or flushed operand comes into it */
    masks rules[VECTORS];
    reals errors[VECTORS];
    const reals *operands; /* the first of each lane */
    const reals *estimates;
    size_t vectors;
};

static void find_ordinary(const struct clv_math_case *subject, const struct clv_math_batch *batch,
                          struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    double least =
        clv_value_of(subject->type, limit->licence.may_flush ? clv_least_normal(subject->type) : 1);
    double one = limit->traits & CLV_TRAIT_AT_ONE ? 1 : NAN;

    for (size_t k = 0; k < subject->sweep.operand_count; k++) {
        for (size_t v = 0; v < comparison->vectors; v++) {
            reals x = ((const reals *)batch->operands[k])[v];
            masks is_regular =
                (masks)(magnitude_of(x) >= least) & (masks)(magnitude_of(x) <= DBL_MAX);

            comparison->is_ordinary[v] =
                is_regular & (k ? comparison->is_ordinary[v] : (masks)(x != one));
        }
    }
}

/* What an error in the type's ULP is worked out from. */
struct scale {
    reals least_normal, largest, past_largest;
    reals per_binade; /* ULPs in one */
};

INLINE reals at_most(reals x, reals limit)
{
    return pick((masks)(x < limit), x, limit);
}

/* 1 / ULP, for a result of this magnitude. It is infinite for the smallest doubles. */
INLINE reals per_ulp(const struct scale *scale, reals magnitude)
{
    reals held =
        at_most(pick((masks)(magnitude > scale->least_normal), magnitude, scale->least_normal),
                scale->largest);

    return (reals)(INT64_C(0x7fe0000000000000) - ((masks)held & EXPONENT_BITS)) * scale->per_binade;
}

INLINE reals distance_from(const struct scale *scale, reals got, reals estimate)
{
    masks overflows = (masks)(magnitude_of(got) == INFINITY);
    reals outward = (reals)((masks)estimate ^ ((masks)got & INT64_MIN));

    return magnitude_of(pick(overflows, scale->past_largest - at_most(outward, scale->past_largest),
                             got - estimate));
}

static struct scale scale_of(const struct clv_type_info *type)
{
    return (struct scale){
        .least_normal = all(clv_value_of(type, clv_least_normal(type))),
        .largest = all(clv_value_of(type, clv_infinity(type) - 1)),
        .past_largest = all(2 * clv_value_of(type, clv_power_of_two(type, clv_bias(type)))),
        .per_binade = all((double)clv_least_normal(type)),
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
        when(subject->row->terrain == CLV_TERRAIN_ANGLES) & (masks)(magnitude_of(x) > 1);
    reals least = pick(is_reduced, all(0x1p-30), all(0x1p-960));
    reals largest = pick(is_reduced, all(0x1p30), all(DBL_MAX));

    return (masks)(magnitude_of(estimate) >= least) & (masks)(magnitude_of(estimate) <= largest);
}

/* Past this operand, even an overflow or an underflow is beyond doubt. */
static double far_out(const struct clv_math_case *subject)
{
    if (subject->row->terrain != CLV_TERRAIN_GROWTH)
        return INFINITY;
    return subject->math.function == CLV_MATH_EXP2    ? 1080
           : subject->math.function == CLV_MATH_EXP10 ? 330
                                                      : 750;
}

/* For half and float. Gives the lanes that did not pass. */
static masks pass_narrow(const struct clv_math_case *subject, const reals *rounded,
                         struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    const struct scale scale = scale_of(subject->type);
    double bound = clv_demands_one_result(limit) ? 0 : limit->ulps - CLV_NARROW_DOUBT;
    masks has_roots = when(limit->traits & CLV_TRAIT_AT_ROOTS);
    masks ignored_sign = when(!(limit->traits & CLV_TRAIT_SIGNS_NAN)) & INT64_MIN;
    masks left = { 0 };

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals got = comparison->got[v], estimate = comparison->estimates[v];
        reals error = distance_from(&scale, got, estimate) *
                      per_ulp(&scale, magnitude_of(estimate) * (1 - CLV_BINADE_DOUBT));
        masks is_near =
            (masks)(error < bound) & comparison->is_ordinary[v] & ~(has_roots & is_root(estimate));
        masks quiet_nan =
            (((masks)estimate & INT64_MIN) | EXPONENT_BITS | QUIET_BIT) & ~ignored_sign;
        masks is_nan_alike =
            ((masks)got & (INT64_MIN | EXPONENT_BITS | QUIET_BIT) & ~ignored_sign) == quiet_nan;
        masks passes =
            pick_bits(is_nan(estimate), is_nan_alike, is_near | ((masks)got == (masks)rounded[v]));

        comparison->rules[v] = ~passes & CLV_UNSURE;
        comparison->errors[v] =
            pick((masks)(error <= FLT_MAX) & ~is_nan(estimate), error, all(CLV_NO_ERROR));
        left |= ~passes;
    }
    return left;
}

/* A double has no bits to spare, so nothing is measured here, and only the estimate itself passes.
 * In the long run its neighbours do too, where the bound has room for that and for its own error.
 */
static masks pass_doubles(const struct clv_math_case *subject, bool is_long_run,
                          struct comparison *comparison)
{
    double far = far_out(subject);
    masks is_exact = when(!clv_estimate_is_rough(subject));
    masks has_room =
        when(is_long_run && clv_estimate_is_rough(subject) && subject->limit.ulps >= 3);
    masks may_be_nan = when(!(subject->limit.traits & CLV_TRAIT_SIGNS_NAN));
    reals error = all(subject->limit.ulps == 0 ? 0 : CLV_NO_ERROR);
    masks left = { 0 };

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals got = comparison->got[v], estimate = comparison->estimates[v];
        masks is_quiet = ((masks)got & (EXPONENT_BITS | QUIET_BIT)) == (EXPONENT_BITS | QUIET_BIT);
        masks is_sure =
            is_exact | (comparison->is_ordinary[v] &
                        (is_trusted(subject, comparison->operands[v], estimate) | is_nan(estimate) |
                         (masks)(magnitude_of(comparison->operands[v]) > far)));
        masks steps = (masks)((words)got - (words)estimate);
        masks is_beside = has_room & is_trusted(subject, comparison->operands[v], estimate) &
                          ((steps == 1) | (steps == -1)) &
                          ((((masks)got ^ (masks)estimate) & EXPONENT_BITS) == 0);
        masks passes =
            is_sure & pick_bits(is_nan(estimate), is_quiet & may_be_nan, (steps == 0) | is_beside);

        comparison->rules[v] = ~passes & CLV_UNSURE;
        comparison->errors[v] = pick(passes & ~is_nan(estimate), error, all(CLV_NO_ERROR));
        left |= ~passes;
    }
    return left;
}

INLINE masks rule_when(masks condition, int rule, masks otherwise)
{
    return pick_bits(condition, (masks){ 0 } + rule, otherwise);
}

static void convict(const struct clv_math_case *subject, const reals *rounded,
                    struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    const struct scale scale = scale_of(subject->type);
    double bound =
        limit->ulps + (clv_estimate_is_rough(subject) ? CLV_DOUBLE_DOUBT : CLV_NARROW_DOUBT);
    masks is_exact = when(clv_demands_one_result(limit));
    masks has_roots = when(limit->traits & CLV_TRAIT_AT_ROOTS);
    masks may_flush = when(limit->licence.may_flush);
    masks is_fine = when(!clv_estimate_is_rough(subject));

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals got = comparison->got[v], estimate = comparison->estimates[v];
        reals error = distance_from(&scale, got, estimate) *
                      per_ulp(&scale, magnitude_of(estimate) * (1 + CLV_BINADE_DOUBT));
        masks is_special = has_roots & is_root(estimate);
        masks is_tiny = (masks)(magnitude_of(estimate) < 4 * scale.least_normal);
        masks is_sure = (comparison->rules[v] != 0) & comparison->is_ordinary[v] &
                        ~(may_flush & (masks)(got == 0) & is_tiny) &
                        (is_fine | (is_trusted(subject, comparison->operands[v], estimate) &
                                    (masks)(magnitude_of(got) != INFINITY)));
        masks rule = rule_when((masks)(error > bound), CLV_RULE_ULP, comparison->rules[v]);

        rule = rule_when(is_exact | is_nan(got), CLV_RULE_VALUE, rule);
        rule = rule_when(is_special | is_nan(estimate), CLV_RULE_SPECIAL_VALUE, rule);
        rule = rule_when(is_nan(estimate) & is_nan(got), CLV_RULE_QUIET_NAN, rule);
        rule = rule_when((is_exact | is_special) & (masks)(got == rounded[v]), CLV_RULE_SIGNED_ZERO,
                         rule);
        comparison->rules[v] = pick_bits(is_sure, rule, comparison->rules[v]);
        comparison->errors[v] =
            pick(is_sure & ~is_fine & (masks)(error <= FLT_MAX), error, comparison->errors[v]);
    }
}

static void compare_floats(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                           struct comparison *comparison)
{
    const struct clv_convert narrow = { subject->type, clv_type_info(CLV_DOUBLE), false,
                                        subject->limit.licence.rounding };
    const reals *rounded = comparison->estimates;
    uint32_t bits[CLV_MATH_BATCH];
    masks left;

    if (subject->type->size < 8 && clv_demands_one_result(&subject->limit)) {
        lanes->loops->convert(&narrow, comparison->estimates, bits, comparison->vectors * LANES);
        widen(subject->type, bits, 0, (double *)comparison->rounded, comparison->vectors * LANES);
        rounded = comparison->rounded;
    }
    left = subject->type->size < 8 ? pass_narrow(subject, rounded, comparison)
                                   : pass_doubles(subject, lanes->is_long_run, comparison);
    if (!is_everywhere(~left) && clv_may_convict(&subject->limit))
        convict(subject, rounded, comparison);
}

INLINE masks low_seven_bits(reals whole)
{
    return (masks)(magnitude_of(whole) + 0x1p52) & 127;
}

static void compare_integers(const struct clv_math_case *subject,
                             const struct clv_math_batch *batch, struct comparison *comparison)
{
    masks is_quotient = when(subject->math.function == CLV_MATH_REMQUO);
    masks has_roots = when(subject->limit.traits & CLV_TRAIT_AT_ROOTS);
    masks is_strict = when(!subject->limit.licence.finite_only);

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals got = comparison->got[v], estimate = comparison->estimates[v];
        reals first = ((const reals *)batch->estimates[0])[v];
        masks passes = (masks)(got == estimate);
        masks rule = rule_when(has_roots & is_root(first), CLV_RULE_SPECIAL_VALUE,
                               (masks){ 0 } + CLV_RULE_VALUE);

        if (is_quotient[0])
            passes |= comparison->is_ordinary[v] &
                      (low_seven_bits(got) == low_seven_bits(estimate)) &
                      (((masks)got ^ (masks)comparison->operands[v] ^
                        ((const masks *)batch->operands[1])[v]) >= 0);
        comparison->rules[v] = ~passes & pick_bits(is_strict & comparison->is_ordinary[v], rule,
                                                   (masks){ 0 } + CLV_UNSURE);
        comparison->errors[v] = all(CLV_NO_ERROR);
    }
}

/* Anything passes beyond the domain, and an error in ULP says nothing beside an absolute limit. */
static void excuse(const struct clv_math_limit *limit, struct comparison *comparison)
{
    masks is_free = when(limit->is_free);

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals x = comparison->operands[v];
        masks is_beyond =
            (masks)(magnitude_of(x) > limit->largest_operand) & (masks)(magnitude_of(x) <= DBL_MAX);
        masks is_absolute = when(limit->absolute != 0) & (masks)(x >= limit->absolute_from) &
                            (masks)(x <= limit->absolute_to);

        comparison->rules[v] &= ~(is_free | is_beyond);
        comparison->errors[v] =
            pick(is_beyond | is_absolute, all(CLV_NO_ERROR), comparison->errors[v]);
    }
}

static void store_findings(const struct comparison *restrict comparison, size_t count,
                           uint8_t *restrict rules, float *restrict errors)
{
    const int64_t *found = (const int64_t *)comparison->rules;
    const double *measured = (const double *)comparison->errors;

    for (size_t i = 0; i < count; i++)
        rules[i] = (uint8_t)found[i];
    for (size_t i = 0; i < count; i++)
        errors[i] = (float)measured[i];
}

/* Of two outputs' rules, the one that comes first counts. */
static void add_findings(const uint8_t *restrict others, const float *restrict measured,
                         size_t count, uint8_t *restrict rules, float *restrict errors)
{
    for (size_t i = 0; i < count; i++) {
        /* Less one, "none" comes last of all. */
        uint8_t first = (uint8_t)(others[i] - 1) < (uint8_t)(rules[i] - 1) ? others[i] : rules[i];

        rules[i] = (others[i] == CLV_UNSURE) | (rules[i] == CLV_UNSURE) ? CLV_UNSURE : first;
    }
    for (size_t i = 0; i < count; i++)
        errors[i] = measured[i] > errors[i] ? measured[i] : errors[i];
}

static void filter_output(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                          size_t from, const struct clv_math_batch *batch, size_t output,
                          uint8_t *rules, float *errors)
{
    const struct clv_math_limit *limit = &subject->limit;
    clv_type type = subject->sweep.outputs[output].lane;
    bool is_partial = limit->absolute != 0 || isfinite(limit->largest_operand);
    struct comparison comparison;

    if (type == CLV_FLOAT && limit->licence.rounding == CLV_RTE && !is_partial &&
        LOOP(glance)(subject, lanes, from, batch, output, rules, errors))
        return;
    comparison.vectors = batch->count / LANES;
    comparison.operands = (const reals *)batch->operands[0];
    comparison.estimates = (const reals *)batch->estimates[output];
    widen(clv_type_info(type), lanes->outputs[output], from, (double *)comparison.got,
          batch->count);
    find_ordinary(subject, batch, &comparison);
    if (type == CLV_INT)
        compare_integers(subject, batch, &comparison);
    else
        compare_floats(subject, lanes, &comparison);
    if (limit->is_free || is_partial)
        excuse(limit, &comparison);
    store_findings(&comparison, batch->count, rules, errors);
}

void LOOP(filter)(const struct clv_math_case *subject, const struct clv_lanes *lanes, size_t from,
                  struct clv_math_batch *batch, struct clv_findings *findings)
{
    const struct clv_sweep *sweep = &subject->sweep;
    uint8_t rules[CLV_MATH_BATCH];
    float errors[CLV_MATH_BATCH];

    for (size_t k = 0; k < sweep->operand_count; k++)
        widen_operand(sweep->operands[k], lanes->operands[k], from, batch->operands[k],
                      batch->count);
    LOOP(estimate)(subject, batch);
    filter_output(subject, lanes, from, batch, 0, findings->rules + from, findings->errors + from);
    if (sweep->output_count < 2)
        return;
    filter_output(subject, lanes, from, batch, 1, rules, errors);
    add_findings(rules, errors, batch->count, findings->rules + from, findings->errors + from);
}
