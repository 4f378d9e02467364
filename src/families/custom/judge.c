/* Asks the harness's reference, and holds results to its answers. */

#include "families/custom/case.h"
#include "numeric/ulp.h"

#include <float.h>
#include <math.h>
#include <string.h>

clv_reference_block clv_custom_block(const clv_custom *custom, const void *const *operands,
                                     size_t count, struct clv_answers *answers)
{
    clv_reference_block block = { .size = sizeof block, .count = (uint32_t)count };

    memcpy(block.operands, operands, clv_custom_operand_count(custom) * sizeof *operands);
    block.undefined = memset(answers->undefined, 0, count);
    if (clv_is_exact(custom)) {
        block.results = memset(answers->results, 0, count * clv_type_size(custom->output_type));
    } else {
        block.high = memset(answers->high, 0, count * sizeof *block.high);
        block.low = memset(answers->low, 0, count * sizeof *block.low);
        block.scale = memset(answers->scale, 0, count * sizeof *block.scale);
    }
    return block;
}

/* For a chunk of inputs at most. Once the reference has given up, it is not asked again, and
 * everything is undefined. */
static void custom_ask(const struct clv_custom_case *subject, const void *const *operands,
                       size_t count, size_t following, struct clv_answers *answers)
{
    const clv_custom *custom = subject->custom;
    atomic_bool *gave_up = (atomic_bool *)&subject->gave_up;
    struct clv_reference_request request = { clv_custom_block(custom, operands, count, answers),
                                             following };

    if (!atomic_load(gave_up) && !custom->reference(custom->user, &request.block))
        return;
    atomic_store(gave_up, true);
    clv_connection_stop(subject->connection);
    memset(answers->undefined, 1, count);
}

enum { FAR_BEYOND_EVERY_TYPE = 1 << 20 };

/* The harness's two parts may overlap, or even cancel. */
static struct clv_real real_at(const struct clv_answers *answers, size_t index)
{
    double high = answers->high[index];
    double low = isfinite(high) ? answers->low[index] : 0;
    double sum = high + low;
    double low_share = sum - high;
    int scale = answers->scale[index];

    if (scale < -FAR_BEYOND_EVERY_TYPE || scale > FAR_BEYOND_EVERY_TYPE)
        scale = scale < 0 ? -FAR_BEYOND_EVERY_TYPE : FAR_BEYOND_EVERY_TYPE;
    if (!isfinite(low))
        return (struct clv_real){ sum, 0, 0 };
    if (low == 0 || !isfinite(sum))
        return (struct clv_real){ high, low, scale };
    return (struct clv_real){ sum, (high - (sum - low_share)) + (low - low_share), scale };
}

static uint64_t one_nan(const struct clv_custom_case *subject, uint64_t bits)
{
    return clv_is_nan(subject->output, bits) && !(subject->custom->flags & CLV_CUSTOM_BITWISE)
               ? clv_quiet_nan(subject->output)
               : bits;
}

static bool allow_zeros(const struct clv_custom_case *subject, uint64_t got,
                        struct clv_ruling *ruling)
{
    clv_ruling_allow(ruling, 0, got);
    clv_ruling_allow(ruling, clv_top_bit(subject->output), got);
    return clv_is_float_zero(subject->output, got);
}

/* For an answer that the type holds as it is. */
static void rule_exactly(const struct clv_custom_case *subject, uint64_t wanted, uint64_t got,
                         struct clv_ruling *ruling)
{
    const struct clv_type_info *type = subject->output;
    bool is_zero = clv_is_float_zero(type, wanted);
    bool is_legal = clv_ruling_allow(ruling, one_nan(subject, wanted), one_nan(subject, got));

    ruling->is_undefined = subject->fp_mode.finite_only && clv_is_inf_or_nan(type, wanted);
    if (is_zero ? subject->fp_mode.ignores_zero_sign
                : subject->fp_mode.may_flush && clv_is_subnormal(type, wanted))
        is_legal |= allow_zeros(subject, got, ruling);
    if (is_legal || ruling->is_undefined)
        return;
    ruling->rule = is_zero && clv_is_float_zero(type, got) ? CLV_RULE_SIGNED_ZERO
                   : clv_is_exact(subject->custom)         ? CLV_RULE_VALUE
                                                           : CLV_RULE_SPECIAL_VALUE;
}

/* Zero may stand for any legal result that is subnormal before rounding. */
static bool may_flush(const struct clv_custom_case *subject, struct clv_real real,
                      const struct clv_yardstick *yardstick)
{
    const struct clv_type_info *type = subject->output;
    uint64_t cut = clv_round_real(type, real, CLV_RTZ);
    uint64_t largest_subnormal = (cut & clv_top_bit(type)) | (clv_least_normal(type) - 1);

    return clv_magnitude(type, cut) < clv_least_normal(type) ||
           clv_is_within(yardstick, largest_subnormal, subject->custom->max_ulp);
}

static void rule_within_bound(const struct clv_custom_case *subject, struct clv_real real,
                              uint64_t got, struct clv_ruling *ruling)
{
    const struct clv_type_info *type = subject->output;
    struct clv_yardstick yardstick = clv_yardstick_for(type, real);
    bool is_within = clv_is_within(&yardstick, got, subject->custom->max_ulp);

    if (!is_within) {
        uint64_t nearest = clv_round_real(type, real, CLV_RTE);

        ruling->is_undefined = subject->fp_mode.finite_only && clv_is_inf_or_nan(type, nearest);
        clv_ruling_allow(ruling, nearest, got);
        if (ruling->is_undefined ||
            (subject->fp_mode.may_flush && may_flush(subject, real, &yardstick) &&
             allow_zeros(subject, got, ruling)))
            return;
        ruling->rule = CLV_RULE_ULP;
    }
    ruling->has_error = is_within || !clv_is_inf_or_nan(type, got);
    ruling->error = clv_ulp_error(&yardstick, got);
}

/* `ruling` starts as zero. */
static void custom_rule_on(const struct clv_custom_case *subject, const struct clv_answers *answers,
                           size_t index, uint64_t got, struct clv_ruling *ruling)
{
    const struct clv_type_info *type = subject->output;
    struct clv_real real;

    ruling->is_undefined = answers->undefined[index];
    if (ruling->is_undefined)
        return;
    if (clv_is_exact(subject->custom)) {
        rule_exactly(subject, clv_load(answers->results, type->size, index), got, ruling);
        return;
    }
    real = real_at(answers, index);
    if (!isfinite(real.high) || (real.high == 0 && clv_is_float_zero(type, got)))
        rule_exactly(subject, clv_round_real(type, real, CLV_RTE), got, ruling);
    else
        rule_within_bound(subject, real, got, ruling);
}

/* Adds the ends of the legal range to such a ruling, if it has any. They take a search. */
static void custom_list_range(const struct clv_custom_case *subject,
                              const struct clv_answers *answers, size_t index,
                              struct clv_ruling *ruling)
{
    uint64_t nearest = ruling->legal[0][0];
    bool may_be_zero = ruling->legal_count > 1;
    struct clv_yardstick yardstick;

    if (ruling->rule != CLV_RULE_ULP)
        return;
    yardstick = clv_yardstick_for(subject->output, real_at(answers, index));
    for (size_t end = 1; end <= 2; end++)
        ruling->legal[end][0] =
            clv_furthest_within(&yardstick, nearest, subject->custom->max_ulp, end == 2);
    ruling->legal_count = 3;
    ruling->has_range = true;
    if (may_be_zero)
        clv_ruling_allow(ruling, nearest & clv_top_bit(subject->output), 0);
}

enum { MOST_READINGS = 3 * 3 * 3 };

/* The ways in which a device may take one input, the plain way first: each operand that it may
 * flush is itself or a zero of either sign. */
struct readings {
    size_t count;
    uint64_t operands[CLV_MAX_OPERANDS][MOST_READINGS]; /* packed, in their own types */
};

static void list_readings(const struct clv_custom_case *subject, const uint64_t *operands,
                          struct readings *readings)
{
    size_t choices[CLV_MAX_OPERANDS];

    readings->count = 1;
    for (size_t k = 0; k < subject->sweep.operand_count; k++) {
        const struct clv_type_info *type = clv_operand_type(&subject->sweep, k);
        const struct clv_fp_mode *fp_mode = &subject->operand_fp_modes[k];
        bool may_be_zero = (fp_mode->may_flush && clv_is_subnormal(type, operands[k])) ||
                           (fp_mode->ignores_zero_sign && clv_is_float_zero(type, operands[k]));

        choices[k] = may_be_zero ? 3 : 1;
        readings->count *= choices[k];
    }
    for (size_t i = 0; i < readings->count; i++) {
        for (size_t k = 0, rest = i; k < subject->sweep.operand_count; rest /= choices[k++]) {
            const struct clv_type_info *type = clv_operand_type(&subject->sweep, k);
            const uint64_t values[] = { operands[k], 0, clv_top_bit(type) };

            clv_store(readings->operands[k], type->size, i, values[rest % choices[k]]);
        }
    }
}

static bool has_undefined_operand(const struct clv_custom_case *subject, const uint64_t *operands)
{
    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (subject->operand_fp_modes[k].finite_only &&
            clv_is_inf_or_nan(clv_operand_type(&subject->sweep, k), operands[k]))
            return true;
    return false;
}

static void screen_lane(const struct clv_custom_case *subject, const struct clv_lanes *lanes,
                        const struct clv_answers *answers, size_t lane,
                        struct clv_findings *findings)
{
    struct clv_ruling ruling = { 0 };
    uint64_t operands[CLV_MAX_OPERANDS];
    uint64_t got[CLV_MAX_OUTPUTS];
    struct readings readings;

    clv_lane_values(&subject->sweep, lanes, lane, operands, got);
    if (!has_undefined_operand(subject, operands))
        custom_rule_on(subject, answers, lane, got[0], &ruling);
    if (ruling.rule)
        list_readings(subject, operands, &readings);
    findings->rules[lane] = ruling.rule && readings.count > 1 ? CLV_UNSURE : (uint8_t)ruling.rule;
    if (ruling.has_error && ruling.error <= FLT_MAX && findings->rules[lane] != CLV_UNSURE)
        findings->errors[lane] = (float)ruling.error;
}

void clv_custom_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                       struct clv_findings *findings)
{
    const struct clv_custom_case *subject = clv_custom_case_of(sweep);
    struct clv_answers answers;

    custom_ask(subject, lanes->operands, lanes->count, lanes->following, &answers);
    memset(findings->rules, CLV_RULE_NONE, lanes->count);
    for (size_t lane = 0; lane < lanes->count; lane++)
        findings->errors[lane] = CLV_NO_ERROR;
    if (clv_is_exact(subject->custom) &&
        !memcmp(answers.results, lanes->outputs[0], lanes->count * subject->output->size))
        return;
    for (size_t lane = 0; lane < lanes->count; lane++)
        screen_lane(subject, lanes, &answers, lane, findings);
}

void clv_custom_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                      const uint64_t *got, struct clv_ruling *ruling)
{
    const struct clv_custom_case *subject = clv_custom_case_of(sweep);
    struct clv_answers answers;
    struct readings readings;
    const void *arrays[] = { readings.operands[0], readings.operands[1], readings.operands[2] };

    (void)width;
    ruling->is_undefined = has_undefined_operand(subject, operands);
    if (ruling->is_undefined)
        return;
    list_readings(subject, operands, &readings);
    custom_ask(subject, arrays, readings.count, 0, &answers);
    custom_rule_on(subject, &answers, 0, got[0], ruling);
    if (ruling->rule)
        custom_list_range(subject, &answers, 0, ruling);
    for (size_t i = 1; ruling->rule && i < readings.count; i++) {
        struct clv_ruling other = { 0 };

        custom_rule_on(subject, &answers, i, got[0], &other);
        for (size_t j = 0; j < other.legal_count; j++)
            clv_ruling_allow(ruling, other.legal[j][0], got[0]);
        if (!other.rule) {
            ruling->rule = CLV_RULE_NONE;
            ruling->has_error = false;
        }
    }
}
