#include "families/math/case.h"
#include "families/math/functions.h"
#include "families/math/judge/derived.h"
#include "families/math/judge/exact.inc"
#include "families/math/judge/judge.h"
#include "numeric/ulp.h"

#include <math.h>

static bool are_same(double a, double b)
{
    return isnan(a) ? isnan(b) : clv_bits_of(a) == clv_bits_of(b);
}

static double rounded(const struct clv_math_case *subject, double value)
{
    return clv_value_of(subject->type,
                        clv_round_real(subject->type, (struct clv_real){ .high = value },
                                       subject->limit.fp_mode.rounding));
}

static double least_normal(const struct clv_math_case *subject)
{
    return clv_value_of(subject->type, clv_least_normal(subject->type));
}

/* A double has been rounded by now, so it may have been tiny before. */
static bool may_vanish(const struct clv_math_case *subject, double value)
{
    double least = least_normal(subject);

    return subject->limit.fp_mode.may_flush &&
           (fabs(value) < least || (subject->type->size == 8 && fabs(value) == least));
}

static bool is_sum(const struct clv_math_case *subject, double a, double b, double got)
{
    const struct clv_fp_mode *fp_mode = &subject->limit.fp_mode;
    double total = sum(subject->type, a, b);

    if (got == 0 && total == 0 &&
        (fp_mode->ignores_zero_sign || (fp_mode->zero_may_be_positive && !signbit(got))))
        return true;
    return are_same(rounded(subject, total), got) ||
           (got == 0 && total != 0 && may_vanish(subject, total));
}

/* A correctly rounded product, and then a correctly rounded sum. */
static bool is_unfused(const struct clv_math_case *subject, const double *operands, double got)
{
    double product = operands[0] * operands[1], z = operands[2];
    bool is_tiny = operands[0] != 0 && operands[1] != 0 && may_vanish(subject, product);

    if (subject->limit.fp_mode.finite_only && isinf(rounded(subject, product)))
        return true;
    return is_sum(subject, rounded(subject, product), z, got) ||
           (is_tiny && (is_sum(subject, 0.0, z, got) || is_sum(subject, -0.0, z, got)));
}

/* Seven bits must be right, and more may be given. */
static bool is_quotient(const double *operands, double wanted, double got)
{
    bool is_negative = signbit(operands[0]) != signbit(operands[1]);

    return isfinite(operands[0]) && fabs(operands[1]) > 0 && got != 0 && (got < 0) == is_negative &&
           (int64_t)fabs(got) % 128 == (int64_t)fabs(wanted);
}

static bool is_an_operand(const struct clv_math_case *subject, const double *operands, double got)
{
    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (are_same(operands[k], got))
            return true;
    return false;
}

/* Whether `got` is legal for an output although `wanted`, the rounded truth, is something else. */
static bool is_alternative(const struct clv_math_case *subject, const double *operands,
                           size_t output, double wanted, double got)
{
    const struct clv_fp_mode *fp_mode = &subject->limit.fp_mode;
    double x = operands[0], y = operands[1];

    switch (subject->math.function) {
    case CLV_MATH_ADD:
    case CLV_MATH_SUBTRACT:
    case CLV_MATH_MULTIPLY:
        return fp_mode->zero_may_be_positive && wanted == 0 && are_same(got, 0.0);
    case CLV_MATH_MAD:
    case CLV_MATH_MULTIPLY_ADD:
        return is_unfused(subject, operands, got);
    case CLV_MATH_ILOGB:
        return x == 0 ? got == -INT_MAX : isnan(x) && got == INT_MIN;
    case CLV_MATH_LGAMMA_R:
        return output == 1 && !isfinite(x);
    case CLV_MATH_NEXTAFTER:
        return fp_mode->may_flush && x == 0 && fabs(y) > 0 &&
               got == copysign(least_normal(subject), y);
    case CLV_MATH_REMQUO:
        return output == 1 && is_quotient(operands, wanted, got);
    case CLV_MATH_RSQRT: /* IEEE 754 has had it both ways, and OpenCL C is silent */
        return are_same(x, -0.0) && isinf(got);
    case CLV_MATH_SIGN:
        return isnan(x) && got == 0;
    default:
        return subject->limit.traits & CLV_TRAIT_PICKS && wanted == 0 && got == 0 &&
               is_an_operand(subject, operands, got);
    }
}

#define UNSURE ((clv_rule)CLV_UNSURE)

enum { BEYOND_EVERY_TYPE = 2000 };

static bool is_signalling(const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_nan(type, bits) && clv_magnitude(type, bits) < clv_quiet_nan(type);
}

struct clv_math_evaluation clv_math_evaluation_of(const struct clv_math_case *subject,
                                                  const uint64_t *operands, const uint64_t *got)
{
    const struct clv_fp_mode *fp_mode = &subject->limit.fp_mode;
    struct clv_math_evaluation evaluation = { .subject = subject, .got = got };

    for (size_t k = 0; k < subject->sweep.operand_count && k < CLV_MAX_OPERANDS; k++) {
        const struct clv_type_info *type = clv_operand_type(&subject->sweep, k);

        evaluation.operands[k] = type->is_signed ? clv_value_of(type, operands[k]) : 2;
        evaluation.is_signalling |= is_signalling(type, operands[k]);
        if ((fp_mode->may_flush && clv_is_subnormal(type, operands[k])) ||
            (fp_mode->ignores_zero_sign && clv_is_float_zero(type, operands[k])))
            evaluation.zeroable |= 1U << k;
    }
    return evaluation;
}

static bool is_prescribed(const struct clv_math_evaluation *evaluation, struct clv_real real)
{
    const struct clv_math_limit *limit = &evaluation->subject->limit;
    uint32_t met = real.high == 0 || isinf(real.high) ? CLV_TRAIT_AT_ROOTS : 0;
    bool has_nan = false;

    for (size_t k = 0; k < evaluation->subject->sweep.operand_count; k++) {
        double x = evaluation->operands[k];

        met |= x == 0         ? CLV_TRAIT_AT_ZERO
               : isinf(x)     ? CLV_TRAIT_AT_INF
               : x == 1 && !k ? CLV_TRAIT_AT_ONE
                              : 0;
        has_nan |= isnan(x) != 0;
    }
    if (clv_demands_one_result(limit) && (has_nan || met & (CLV_TRAIT_AT_ZERO | CLV_TRAIT_AT_INF)))
        return true;
    return isnan(real.high) || met & limit->traits;
}

/* One floating output, beside its reference. */
struct finding {
    const struct clv_math_evaluation *evaluation;
    struct clv_real real;
    double ref_error;
    uint64_t got;
    struct clv_yardstick yardstick;
    double error;
    double tolerance;
};

static uint64_t rounded_reference(const struct finding *finding, bool is_special)
{
    const struct clv_math_case *subject = finding->evaluation->subject;

    /* An estimate of a prescribed result may fall just short of it. */
    return clv_round_real(subject->type, finding->real,
                          is_special && !clv_demands_one_result(&subject->limit)
                              ? CLV_RTE
                              : subject->limit.fp_mode.rounding);
}

static clv_rule rule_on_nan(const struct finding *finding, struct clv_ruling *ruling)
{
    const struct clv_math_case *subject = finding->evaluation->subject;
    bool is_negative = finding->got & clv_top_bit(subject->type);

    if (!clv_is_nan(subject->type, finding->got))
        return CLV_RULE_SPECIAL_VALUE;
    if (finding->evaluation->is_signalling)
        return CLV_RULE_NONE;
    if (is_signalling(subject->type, finding->got))
        return CLV_RULE_QUIET_NAN;
    if (!(subject->limit.traits & CLV_TRAIT_SIGNS_NAN) ||
        is_negative == (signbit(finding->real.high) != 0))
        return CLV_RULE_NONE;
    /* OpenCL C's copysign gives "x with its sign changed to match the sign of y", and
     * C99 7.12.11.1, whose edge cases it takes over, says so of a NaN too. Neither says so of fabs.
     */
    if (subject->math.function == CLV_MATH_COPYSIGN)
        return CLV_RULE_SPECIAL_VALUE;
    ruling->remarks |= 1U << CLV_REMARK_NEGATIVE_NAN;
    return CLV_RULE_NONE;
}

static clv_rule rule_on_exact(const struct finding *finding, bool is_special)
{
    const struct clv_math_case *subject = finding->evaluation->subject;
    uint64_t wanted = rounded_reference(finding, is_special);

    if (finding->got == wanted)
        return CLV_RULE_NONE;
    if (clv_is_float_zero(subject->type, wanted) && clv_is_float_zero(subject->type, finding->got))
        return subject->limit.fp_mode.ignores_zero_sign ? CLV_RULE_NONE : CLV_RULE_SIGNED_ZERO;
    return is_special ? CLV_RULE_SPECIAL_VALUE : CLV_RULE_VALUE;
}

static clv_rule rule_on_bounded(const struct finding *finding)
{
    const struct clv_type_info *type = finding->evaluation->subject->type;
    /* Beside a power of two, an estimate may have half or twice the true ULP. */
    double place = fabs(finding->yardstick.high) - (double)clv_least_normal(type);
    double most = finding->error * (place >= 0 && place < 1 ? 2 : 1) + 2 * finding->ref_error;
    double least = finding->error / (place > (double)clv_least_normal(type) - 1 ? 2 : 1) -
                   2 * finding->ref_error;

    /* Even without a bound on its error, the result must be a number. */
    if (clv_is_nan(type, finding->got))
        return CLV_RULE_VALUE;
    if (isinf(finding->tolerance))
        return CLV_RULE_NONE;
    if (finding->ref_error == 0
            ? clv_is_within(&finding->yardstick, finding->got, finding->tolerance)
            : most < finding->tolerance)
        return CLV_RULE_NONE;
    if (finding->got == rounded_reference(finding, false))
        return CLV_RULE_NONE;
    return finding->ref_error == 0 || least > finding->tolerance ? CLV_RULE_ULP : UNSURE;
}

/* Zero may stand for a legal result that is subnormal before rounding. */
static clv_rule rule_on_flushed(const struct finding *finding, bool is_special, clv_rule unflushed)
{
    const struct clv_math_case *subject = finding->evaluation->subject;
    const struct clv_yardstick *yardstick = &finding->yardstick;
    bool is_exact = is_special || clv_demands_one_result(&subject->limit);
    double outward = signbit(yardstick->high) ? -yardstick->low : yardstick->low;
    double above = fabs(yardstick->high) - (double)clv_least_normal(subject->type) -
                   (is_exact ? 0 : finding->tolerance) + outward;

    /* An estimate in doubles may have underflowed itself. */
    if (finding->real.high == 0)
        return finding->ref_error != 0 && subject->type->size == 8 ? UNSURE : unflushed;
    if (yardstick->exponent > clv_least_exponent(subject->type) || above > finding->ref_error ||
        isinf(above))
        return unflushed;
    return above < -finding->ref_error ? CLV_RULE_NONE
           : finding->ref_error != 0   ? UNSURE
                                       : unflushed;
}

static void keep_error(const struct finding *finding, size_t output, struct clv_ruling *ruling)
{
    const struct clv_math_case *subject = finding->evaluation->subject;
    bool is_absolute = clv_is_absolute_at(&subject->limit, finding->evaluation->operands[0]);
    /* A computed double has been rounded already. */
    bool is_blunt =
        finding->ref_error != 0 && subject->type->size == 8 && !subject->row->is_estimated;

    if (is_absolute || is_blunt || isinf(finding->error) ||
        (ruling->has_error && finding->error <= ruling->error))
        return;
    ruling->has_error = true;
    ruling->error = finding->error;
    ruling->worst_output = (uint32_t)output;
}

/* Whether an infinite estimate may be the truth, and not an overflow of its own. */
static bool has_pole(const struct clv_math_evaluation *evaluation)
{
    for (size_t k = 0; k < evaluation->subject->sweep.operand_count; k++)
        if (evaluation->operands[k] == 0 || isinf(evaluation->operands[k]))
            return true;
    return evaluation->subject->row->traits & CLV_TRAIT_AT_ROOTS;
}

static struct finding finding_for(const struct clv_math_evaluation *evaluation,
                                  const struct clv_reference *reference, size_t output)
{
    struct finding finding = { .evaluation = evaluation,
                               .real = reference->of[output],
                               .ref_error = reference->ref_error,
                               .got = evaluation->got[output] };

    if (reference->ref_error != 0 && isinf(finding.real.high) && !has_pole(evaluation))
        finding.real = (struct clv_real){ copysign(1, finding.real.high), 0, BEYOND_EVERY_TYPE };
    finding.yardstick = clv_yardstick_for(evaluation->subject->type, finding.real);
    finding.error = clv_ulp_error(&finding.yardstick, finding.got);
    finding.tolerance = clv_math_tolerance(&evaluation->subject->limit, evaluation->operands,
                                           finding.yardstick.exponent);
    return finding;
}

static struct clv_interval derived_results(const struct clv_math_evaluation *evaluation)
{
    return clv_derived_results((clv_math_function)evaluation->subject->math.function,
                               evaluation->operands[0], evaluation->operands[1]);
}

/* For a result that is not near enough to the truth for an implementation that is not derived. */
static clv_rule rule_on_derived(const struct finding *finding, clv_rule rule,
                                struct clv_ruling *ruling)
{
    struct clv_interval legal = derived_results(finding->evaluation);
    double got = clv_value_of(finding->evaluation->subject->type, finding->got);

    ruling->is_undefined = isinf(legal.low);
    if (!ruling->is_undefined && !(got >= legal.low && got <= legal.high))
        return rule;
    ruling->remarks |= 1U << CLV_REMARK_DERIVED;
    return CLV_RULE_NONE;
}

/* For a prescribed result that was missed. The CTS allows one the function's usual error, except in
 * its few edge cases. It never looks at a NaN's sign, nor at fract of a half that is not finite. */
static clv_rule rule_beside_cts(const struct finding *finding)
{
    const struct clv_math_case *subject = finding->evaluation->subject;

    double x = finding->evaluation->operands[0];
    bool is_edge_case =
        subject->has_cts_edge_cases &&
        (x == 0 || !isfinite(x) || (x == 1 && subject->math.function == CLV_MATH_POWR));
    clv_rule bounded = CLV_RULE_ULP;

    if (!subject->sweep.base.result->rules.is_beyond_cts_waived)
        return CLV_RULE_SPECIAL_VALUE;
    if ((isnan(finding->real.high) && clv_is_nan(subject->type, finding->got)) ||
        (subject->math.function == CLV_MATH_FRACT && subject->type->size == 2 && !isfinite(x)))
        return CLV_RULE_SPECIAL_BEYOND_CTS;
    if (isnormal(finding->real.high) && !is_edge_case && !clv_demands_one_result(&subject->limit))
        bounded = rule_on_bounded(finding);
    return !bounded            ? CLV_RULE_SPECIAL_BEYOND_CTS
           : bounded == UNSURE ? UNSURE
                               : CLV_RULE_SPECIAL_VALUE;
}

static clv_rule rule_on_float(const struct clv_math_evaluation *evaluation,
                              const struct clv_reference *reference, size_t output,
                              struct clv_ruling *ruling)
{
    const struct clv_math_case *subject = evaluation->subject;
    const struct finding finding = finding_for(evaluation, reference, output);
    bool is_special = is_prescribed(evaluation, finding.real);
    clv_rule rule;

    if (isnan(finding.real.high))
        rule = rule_on_nan(&finding, ruling);
    else if (is_special || clv_demands_one_result(&subject->limit))
        rule = rule_on_exact(&finding, is_special);
    else
        rule = rule_on_bounded(&finding);
    if (rule && subject->limit.fp_mode.may_flush && clv_is_float_zero(subject->type, finding.got) &&
        !isnan(finding.real.high)) {
        rule = rule_on_flushed(&finding, is_special, rule);
        if (!rule)
            return rule;
    }
    /* Signalling NaNs need no support, so one may always come out as a NaN. */
    if (rule &&
        ((evaluation->is_signalling && clv_is_nan(subject->type, finding.got)) ||
         (!is_signalling(subject->type, finding.got) &&
          is_alternative(subject, evaluation->operands, output,
                         clv_value_of(subject->type, rounded_reference(&finding, is_special)),
                         clv_value_of(subject->type, finding.got)))))
        return CLV_RULE_NONE;
    if (rule && subject->limit.may_be_derived)
        rule = rule_on_derived(&finding, rule, ruling);
    if (!output && clv_has_no_bound(subject) &&
        clv_is_gross_error(evaluation->operands, subject->sweep.operand_count,
                           scalbn(finding.real.high, finding.real.scale),
                           clv_value_of(subject->type, finding.got)))
        ruling->remarks |= CLV_GROSS_ERROR;
    keep_error(&finding, output, ruling);
    return rule == CLV_RULE_SPECIAL_VALUE ? rule_beside_cts(&finding) : rule;
}

static double integer_of(struct clv_real real)
{
    return scalbn(real.high, real.scale);
}

static clv_rule rule_on_integer(const struct clv_math_evaluation *evaluation,
                                const struct clv_reference *reference, size_t output)
{
    double wanted = integer_of(reference->of[output]);
    double got = clv_value_of(clv_type_info(CLV_INT), evaluation->got[output]);

    if (got == wanted ||
        is_alternative(evaluation->subject, evaluation->operands, output, wanted, got))
        return CLV_RULE_NONE;
    return is_prescribed(evaluation, reference->of[0]) &&
                   (output || !isnormal(evaluation->operands[0]))
               ? CLV_RULE_SPECIAL_VALUE
               : CLV_RULE_VALUE;
}

static bool is_float_output(const struct clv_math_case *subject, size_t output)
{
    return subject->sweep.outputs[output].lane != CLV_INT;
}

static bool is_undefined(const struct clv_math_evaluation *evaluation)
{
    const struct clv_math_case *subject = evaluation->subject;

    /* clamp is two steps, and the first may or may not pass a signalling NaN on as a quiet one. */
    return (evaluation->is_signalling && subject->math.function == CLV_MATH_CLAMP) ||
           clv_math_is_undefined(&subject->limit, (clv_math_function)subject->math.function,
                                 evaluation->operands, subject->sweep.operand_count);
}

static bool leaves_the_finite(const struct clv_math_case *subject,
                              const struct clv_reference *reference)
{
    return subject->limit.fp_mode.finite_only && is_float_output(subject, 0) &&
           clv_is_inf_or_nan(subject->type,
                             clv_round_real(subject->type, reference->of[0], CLV_RTE));
}

/* With the operands just as the evaluation has them. */
static void rule_on_reading(const struct clv_math_evaluation *evaluation,
                            clv_reference_function *compute, const struct clv_reference *known,
                            struct clv_ruling *ruling)
{
    const struct clv_math_case *subject = evaluation->subject;
    struct clv_reference reference;

    *ruling = (struct clv_ruling){ .is_undefined = is_undefined(evaluation) };
    if (ruling->is_undefined)
        return;
    reference = known ? *known : compute(subject, evaluation->operands);
    ruling->rule = isinf(reference.ref_error) ? UNSURE : CLV_RULE_NONE;
    ruling->is_undefined = !ruling->rule && leaves_the_finite(subject, &reference);
    for (size_t k = 0;
         k < subject->sweep.output_count && !ruling->is_undefined && ruling->rule != UNSURE; k++) {
        clv_rule rule = is_float_output(subject, k)
                            ? rule_on_float(evaluation, &reference, k, ruling)
                            : rule_on_integer(evaluation, &reference, k);

        if (rule && (!ruling->rule || rule < ruling->rule || rule == UNSURE))
            ruling->rule = rule;
    }
}

/* Reading number n takes each subnormal operand as itself, +0 or -0, by n's digits in base 3. False
 * if it would change any other. */
static bool take_reading(const struct clv_math_evaluation *evaluation, uint32_t number,
                         struct clv_math_evaluation *reading)
{
    *reading = *evaluation;
    for (size_t k = 0; number; k++, number /= 3) {
        if (number % 3 && !(evaluation->zeroable >> k & 1))
            return false;
        if (number % 3)
            reading->operands[k] = number % 3 == 1 ? 0.0 : -0.0;
    }
    return true;
}

static void try_flushed_operands(const struct clv_math_evaluation *evaluation,
                                 clv_reference_function *reference, struct clv_ruling *ruling)
{
    enum { READINGS = 3 * 3 * 3 };
    bool was_special = ruling->rule == CLV_RULE_SPECIAL_VALUE &&
                       !clv_demands_one_result(&evaluation->subject->limit) &&
                       !evaluation->subject->limit.fp_mode.ignores_zero_sign;
    struct clv_math_evaluation reading;
    struct clv_ruling other;

    for (uint32_t number = 1; ruling->rule && number < READINGS; number++) {
        if (!take_reading(evaluation, number, &reading))
            continue;
        rule_on_reading(&reading, reference, NULL, &other);
        /* A zero that would be right but for its sign is not a huge error. */
        if (other.rule == UNSURE || (other.rule == CLV_RULE_SIGNED_ZERO && ruling->rule != UNSURE &&
                                     evaluation->subject->sweep.output_count == 1))
            *ruling = (struct clv_ruling){ .rule = other.rule };
        if (!other.rule)
            *ruling = (struct clv_ruling){ .is_undefined = other.is_undefined,
                                           .remarks = (uint32_t)(was_special && !other.is_undefined)
                                                      << CLV_REMARK_FLUSHED_SPECIAL };
    }
}

void clv_math_rule_on(const struct clv_math_evaluation *evaluation,
                      clv_reference_function *reference, const struct clv_reference *known,
                      struct clv_ruling *ruling)
{
    const struct clv_math_limit *limit = &evaluation->subject->limit;

    rule_on_reading(evaluation, reference, known, ruling);
    if (ruling->rule && evaluation->zeroable && !limit->is_free)
        try_flushed_operands(evaluation, reference, ruling);
    if (limit->is_free) {
        ruling->rule = CLV_RULE_NONE;
        ruling->is_undefined = true;
    }
}

static void widen_to_derived(const struct clv_math_evaluation *evaluation, uint64_t legal[3])
{
    const struct clv_type_info *type = evaluation->subject->type;
    struct clv_interval derived = derived_results(evaluation);

    if (derived.low < clv_value_of(type, legal[1]))
        legal[1] = clv_round_real(type, (struct clv_real){ .high = derived.low }, CLV_RTE);
    if (derived.high > clv_value_of(type, legal[2]))
        legal[2] = clv_round_real(type, (struct clv_real){ .high = derived.high }, CLV_RTE);
}

/* The rounded truth, and the two ends of what is legal. True if those differ. */
static bool list_for_output(const struct clv_math_evaluation *evaluation,
                            const struct clv_reference *reference, size_t output, uint64_t legal[3])
{
    struct finding finding;
    bool is_special;

    if (!is_float_output(evaluation->subject, output)) {
        bool is_right = !rule_on_integer(evaluation, reference, output);

        legal[0] = legal[1] = legal[2] = is_right
                                             ? evaluation->got[output]
                                             : (uint32_t)(int32_t)integer_of(reference->of[output]);
        return false;
    }
    finding = finding_for(evaluation, reference, output);
    is_special = is_prescribed(evaluation, finding.real);
    legal[0] = legal[1] = legal[2] = rounded_reference(&finding, is_special);
    if (is_special || clv_demands_one_result(&evaluation->subject->limit))
        return false;
    legal[1] = clv_furthest_within(&finding.yardstick, legal[0], finding.tolerance, false);
    legal[2] = clv_furthest_within(&finding.yardstick, legal[0], finding.tolerance, true);
    if (evaluation->subject->limit.may_be_derived)
        widen_to_derived(evaluation, legal);
    return legal[1] != legal[2];
}

void clv_math_list_legal(const struct clv_math_evaluation *evaluation, struct clv_ruling *ruling)
{
    const struct clv_math_case *subject = evaluation->subject;
    struct clv_reference reference = clv_true_value(subject, evaluation->operands);
    struct clv_math_evaluation flushed = *evaluation;
    uint64_t legal[3];

    for (size_t k = 0; k < subject->sweep.output_count; k++) {
        ruling->has_range |= list_for_output(evaluation, &reference, k, legal);
        for (size_t i = 0; i < 3; i++)
            ruling->legal[i][k] = legal[i];
    }
    ruling->legal_count = ruling->has_range ? 3 : 1;
    if (!evaluation->zeroable)
        return;
    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (evaluation->zeroable >> k & 1)
            flushed.operands[k] = copysign(0, evaluation->operands[k]);
    reference = clv_true_value(subject, flushed.operands);
    for (size_t k = 0; k < subject->sweep.output_count; k++) {
        list_for_output(&flushed, &reference, k, legal);
        ruling->legal[ruling->legal_count][k] = legal[0];
    }
    ruling->legal_count += ruling->legal[ruling->legal_count][0] != ruling->legal[0][0] ||
                           ruling->legal[ruling->legal_count][1] != ruling->legal[0][1];
}
