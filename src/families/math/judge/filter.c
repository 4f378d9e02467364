/* The vectorised filter. It passes what is clearly legal, has convict.c look at the rest, and
 * leaves unsure what neither can decide. ruling.c has the rules in full. */
#include "families/math/judge/batch.h"
#include "numeric/loops/loop.h"
#include "numeric/ulp.h"

#include <float.h>

#include "families/math/judge/comparison.inc"

static void widen_operand(clv_type type, const void *array, size_t from, double *restrict out,
                          size_t count)
{
    if (type != CLV_FLOAT)
        LOOP(widen)(clv_type_info(type), array, from, out, count);
    for (size_t i = 0; type == CLV_FLOAT && i < count; i++)
        out[i] = ((const float *)array)[from + i];
}

static void find_ordinary(const struct clv_math_case *subject, const struct clv_math_batch *batch,
                          struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    double least =
        clv_value_of(subject->type, limit->fp_mode.may_flush ? clv_least_normal(subject->type) : 1);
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

/* Past this operand, even an overflow or an underflow is beyond error. */
static double far_out(const struct clv_math_case *subject)
{
    if (subject->row->input_domain != CLV_INPUT_DOMAIN_GROWTH)
        return INFINITY;
    return subject->math.function == CLV_MATH_EXP2    ? 1080
           : subject->math.function == CLV_MATH_EXP10 ? 330
                                                      : 750;
}

/* For half and float. Gives the lanes that did not pass. */
static masks pass_narrow(const struct clv_math_case *subject, struct comparison *comparison)
{
    const struct clv_math_limit *limit = &subject->limit;
    const struct scale scale = scale_of(subject->type);
    double bound = clv_demands_one_result(limit) ? 0 : limit->ulps - CLV_NARROW_REF_ERROR;
    masks has_roots = when(limit->traits & CLV_TRAIT_AT_ROOTS);
    masks ignored_sign = when(!(limit->traits & CLV_TRAIT_SIGNS_NAN)) & INT64_MIN;
    masks left = { 0 };

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals got = comparison->got[v], estimate = comparison->estimates[v];
        reals error = in_ulps(&scale, distance_from(&scale, got, estimate),
                              magnitude_of(estimate) * (1 - CLV_BINADE_REF_ERROR));
        masks is_near =
            (masks)(error < bound) & comparison->is_ordinary[v] & ~(has_roots & is_root(estimate));
        masks quiet_nan =
            (((masks)estimate & INT64_MIN) | EXPONENT_BITS | QUIET_BIT) & ~ignored_sign;
        masks is_nan_alike =
            ((masks)got & (INT64_MIN | EXPONENT_BITS | QUIET_BIT) & ~ignored_sign) == quiet_nan;
        masks passes = pick_bits(is_nan(estimate), is_nan_alike,
                                 is_near | ((masks)got == (masks)comparison->rounded[v]));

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

static void compare_floats(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                           struct comparison *comparison)
{
    const struct clv_convert narrow = { subject->type, clv_type_info(CLV_DOUBLE), false,
                                        subject->limit.fp_mode.rounding };
    uint32_t bits[CLV_MATH_BATCH];
    masks left;

    comparison->rounded = comparison->estimates;
    if (subject->type->size < 8 && clv_demands_one_result(&subject->limit)) {
        lanes->loops->convert(&narrow, comparison->estimates, bits, comparison->vectors * LANES);
        LOOP(widen)
        (subject->type, bits, 0, (double *)comparison->narrowed, comparison->vectors * LANES);
        comparison->rounded = comparison->narrowed;
    }
    left = subject->type->size < 8 ? pass_narrow(subject, comparison)
                                   : pass_doubles(subject, lanes->is_long_run, comparison);
    if (!is_everywhere(~left))
        LOOP(classify)(subject, comparison);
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
    double largest =
        subject->limit.fp_mode.finite_only ? scale_of(subject->type).largest[0] / 2 : INFINITY;

    for (size_t v = 0; v < comparison->vectors; v++) {
        reals got = comparison->got[v], estimate = comparison->estimates[v];
        reals first = ((const reals *)batch->estimates[0])[v];
        masks is_demanded = ~(masks)(magnitude_of(first) > largest);
        masks passes = (masks)(got == estimate);
        masks rule = rule_when(has_roots & is_root(first), CLV_RULE_SPECIAL_VALUE,
                               (masks){ 0 } + CLV_RULE_VALUE);

        if (is_quotient[0])
            passes |= comparison->is_ordinary[v] &
                      (low_seven_bits(got) == low_seven_bits(estimate)) &
                      (((masks)got ^ (masks)comparison->operands[v] ^
                        ((const masks *)batch->operands[1])[v]) >= 0);
        comparison->rules[v] = ~passes & pick_bits(is_demanded & comparison->is_ordinary[v], rule,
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

        comparison->rules[v] &= ~(is_free | is_beyond);
        comparison->errors[v] =
            pick(is_beyond | is_absolute_at(limit, x), all(CLV_NO_ERROR), comparison->errors[v]);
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

        rules[i] = ((others[i] == CLV_UNSURE) | (rules[i] == CLV_UNSURE)) ? CLV_UNSURE : first;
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

    if (type == CLV_FLOAT && limit->fp_mode.rounding == CLV_RTE && !is_partial &&
        LOOP(filter_f32)(subject, lanes, from, batch, output, rules, errors))
        return;
    comparison.batch = batch;
    comparison.vectors = batch->count / LANES;
    comparison.operands = (const reals *)batch->operands[0];
    comparison.estimates = (const reals *)batch->estimates[output];
    LOOP(widen)
    (clv_type_info(type), lanes->outputs[output], from, (double *)comparison.got, batch->count);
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
