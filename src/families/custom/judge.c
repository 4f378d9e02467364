#include "families/custom/judge.h"

#include "families/custom/answers.h"
#include "families/custom/rule.h"

#include <float.h>
#include <string.h>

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
        clv_custom_rule_on(subject, answers, lane, got[0], &ruling);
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

    clv_custom_ask(subject, lanes->operands, lanes->count, lanes->following, &answers);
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
    clv_custom_ask(subject, arrays, readings.count, 0, &answers);
    clv_custom_rule_on(subject, &answers, 0, got[0], ruling);
    if (ruling->rule)
        clv_custom_list_range(subject, &answers, 0, ruling);
    for (size_t i = 1; ruling->rule && i < readings.count; i++) {
        struct clv_ruling other = { 0 };

        clv_custom_rule_on(subject, &answers, i, got[0], &other);
        for (size_t j = 0; j < other.legal_count; j++)
            clv_ruling_allow(ruling, other.legal[j][0], got[0]);
        if (!other.rule) {
            ruling->rule = CLV_RULE_NONE;
            ruling->has_error = false;
        }
    }
}
