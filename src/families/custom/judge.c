#include "families/custom/judge.h"

#include "families/custom/answers.h"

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
        const struct clv_licence *licence = &subject->operand_licences[k];
        bool may_be_zero = (licence->may_flush && clv_is_subnormal(type, operands[k])) ||
                           (licence->ignores_zero_sign && clv_is_float_zero(type, operands[k]));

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

static bool is_beyond(const struct clv_licence *licence, const struct clv_type_info *type,
                      uint64_t bits)
{
    return (licence->finite_only || licence->lacks_inf_nan) && clv_is_inf_or_nan(type, bits);
}

static bool has_undefined_operand(const struct clv_custom_case *subject, const uint64_t *operands)
{
    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (is_beyond(&subject->operand_licences[k], clv_operand_type(&subject->sweep, k),
                      operands[k]))
            return true;
    return false;
}

static uint64_t one_nan(const struct clv_custom_case *subject, uint64_t bits)
{
    return clv_is_nan(subject->output, bits) && !(subject->custom->flags & CLV_CUSTOM_BITWISE)
               ? clv_quiet_nan(subject->output)
               : bits;
}

static bool any_zero_sign(const struct clv_custom_case *subject)
{
    return subject->licence.ignores_zero_sign || subject->custom->flags & CLV_CUSTOM_ANY_ZERO_SIGN;
}

static bool allow_exact(const struct clv_custom_case *subject, uint64_t wanted, uint64_t got,
                        struct clv_ruling *ruling)
{
    const struct clv_type_info *type = subject->output;
    bool is_legal = clv_ruling_allow(ruling, one_nan(subject, wanted), one_nan(subject, got));

    ruling->is_undefined |= is_beyond(&subject->licence, type, wanted);
    if ((subject->licence.may_flush && clv_is_subnormal(type, wanted)) ||
        (any_zero_sign(subject) && clv_is_float_zero(type, wanted))) {
        is_legal |= clv_ruling_allow(ruling, 0, got);
        is_legal |= clv_ruling_allow(ruling, clv_top_bit(type), got);
    }
    return is_legal;
}

void clv_custom_expect(const struct clv_sweep *sweep, const struct clv_lanes *lanes)
{
    const struct clv_custom_case *subject = clv_custom_case_of(sweep);
    uint32_t size = subject->output->size;
    struct clv_answers answers;

    for (size_t done = 0; done < lanes->count; done += CLV_MOST_ANSWERS) {
        size_t count = (size_t)clv_min(CLV_MOST_ANSWERS, lanes->count - done);

        clv_custom_ask(subject, lanes->operands, done, count, &answers);
        memcpy((char *)lanes->outputs[0] + done * size, answers.results, count * size);
    }
}

void clv_custom_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                      const uint64_t *got, struct clv_ruling *ruling)
{
    const struct clv_custom_case *subject = clv_custom_case_of(sweep);
    struct clv_answers answers;
    struct readings readings;
    const void *arrays[] = { readings.operands[0], readings.operands[1], readings.operands[2] };
    bool is_legal = false;

    (void)width;
    list_readings(subject, operands, &readings);
    clv_custom_ask(subject, arrays, 0, readings.count, &answers);
    ruling->is_undefined = has_undefined_operand(subject, operands);
    for (size_t i = 0; i < readings.count; i++) {
        ruling->is_undefined |= answers.undefined[i] != 0;
        is_legal |= allow_exact(subject, clv_load(answers.results, subject->output->size, i),
                                got[0], ruling);
    }
    if (is_legal || ruling->is_undefined)
        return;
    ruling->rule = clv_is_float_zero(subject->output, got[0]) &&
                           clv_is_float_zero(subject->output, ruling->legal[0][0])
                       ? CLV_RULE_SIGNED_ZERO
                       : CLV_RULE_VALUE;
}
