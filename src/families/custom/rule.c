#include "families/custom/rule.h"

#include "numeric/ulp.h"

#include <math.h>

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

void clv_custom_rule_on(const struct clv_custom_case *subject, const struct clv_answers *answers,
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

void clv_custom_list_range(const struct clv_custom_case *subject, const struct clv_answers *answers,
                           size_t index, struct clv_ruling *ruling)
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
