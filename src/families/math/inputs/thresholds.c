#include "families/math/inputs/inputs.h"

#include "families/math/judge/reference.h"

enum kind { NOT_A_NUMBER, INFINITE, ZERO, SUBNORMAL, ONE, OTHER };

/* Beyond these binades, no function here changes its ways but at the type's ends. */
enum { LOWEST_BINADE = -64, HIGHEST_BINADE = 11, MOST_THRESHOLDS = 8 };

static enum kind kind_at(const struct clv_math_case *subject, uint64_t bits)
{
    const struct clv_type_info *type = subject->type;
    const double operands[CLV_MAX_OPERANDS] = { clv_value_of(type, bits) };
    uint64_t result =
        clv_magnitude(type, clv_round_real(type, clv_true_value(subject, operands).of[0], CLV_RTE));

    if (clv_is_inf_or_nan(type, result))
        return clv_is_nan(type, result) ? NOT_A_NUMBER : INFINITE;
    if (result < clv_least_normal(type))
        return result ? SUBNORMAL : ZERO;
    return result == clv_power_of_two(type, 0) ? ONE : OTHER;
}

/* The first magnitude after `low` whose kind is not `kind`, given that `high` is one. */
static uint64_t find_change(const struct clv_math_case *subject, uint64_t sign, uint64_t low,
                            uint64_t high, enum kind kind)
{
    while (high - low > 1) {
        uint64_t middle = low + (high - low) / 2;

        *(kind_at(subject, sign | middle) == kind ? &low : &high) = middle;
    }
    return high;
}

/* Away from whole numbers, where some functions have poles or zeros. */
static uint64_t next_probe(const struct clv_type_info *type, uint64_t magnitude)
{
    int binade = (int)(magnitude >> type->fraction_bits) - clv_bias(type) + 1;

    if (binade > HIGHEST_BINADE)
        return clv_infinity(type) - 1;
    return clv_power_of_two(type, binade < LOWEST_BINADE ? LOWEST_BINADE : binade) +
           clv_least_normal(type) / 3;
}

static void add_for_sign(struct clv_values *edges, const struct clv_math_case *subject,
                         uint64_t sign)
{
    uint64_t largest = clv_infinity(subject->type) - 1, at = 1;
    enum kind kind = kind_at(subject, sign | at);

    for (size_t found = 0; at < largest && found < MOST_THRESHOLDS;) {
        uint64_t probe = next_probe(subject->type, at);

        if (kind_at(subject, sign | probe) == kind) {
            at = probe;
            continue;
        }
        at = find_change(subject, sign, at, probe, kind);
        kind = kind_at(subject, sign | at);
        for (uint64_t near = at - 2; near != at + 2; near++)
            clv_values_add(edges, sign | near);
        found++;
    }
}

void clv_add_thresholds(struct clv_values *edges, const struct clv_math_case *subject)
{
    if (subject->sweep.outputs[0].lane == CLV_INT)
        return;
    add_for_sign(edges, subject, 0);
    add_for_sign(edges, subject, clv_top_bit(subject->type));
}
