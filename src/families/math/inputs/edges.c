#include "families/math/inputs/inputs.h"
#include "families/math/judge/reference.h"
#include "numeric/ulp.h"

#include <mpfr.h>

/* The arguments that strain a range reduction most. If m * 2^e is near a multiple of pi / 2, then
 * m * (2^e * 2 / pi) is near an integer, and the best such m below a limit is the denominator of a
 * convergent of that number's continued fraction. */

enum { PI_BITS = 1400, WORKING_BITS = 192 };

/* Spoils `fraction`, which is between 0 and 1. */
static uint64_t best_denominator(mpfr_ptr fraction, uint64_t limit)
{
    uint64_t earlier = 0, latest = 1;

    for (;;) {
        uint64_t room = (limit - earlier) / latest, next;
        double term;

        mpfr_ui_div(fraction, 1, fraction, MPFR_RNDN);
        term = mpfr_get_d(fraction, MPFR_RNDZ);
        if (!(term < (double)(room + 1)))
            return latest;
        next = (uint64_t)term * latest + earlier;
        earlier = latest;
        latest = next;
        mpfr_frac(fraction, fraction, MPFR_RNDN);
    }
}

/* For each spacing of the type from 2^-precision up, the number that is nearest to a multiple of
 * pi / 2. */
static void add_hard_angles(struct clv_values *edges, const struct clv_type_info *type)
{
    struct clv_mpfr_state callers = clv_enter_mpfr();
    int fraction_bits = (int)type->fraction_bits;
    MPFR_DECL_INIT(quarters, PI_BITS); /* of a turn, in one step of the spacing */
    MPFR_DECL_INIT(fraction, WORKING_BITS);

    mpfr_const_pi(quarters, MPFR_RNDN);
    mpfr_ui_div(quarters, 2, quarters, MPFR_RNDN);
    mpfr_div_2si(quarters, quarters, fraction_bits, MPFR_RNDN);
    for (int spacing = -fraction_bits; spacing <= clv_bias(type) - fraction_bits; spacing++) {
        struct clv_real angle = { .scale = spacing };

        mpfr_frac(fraction, quarters, MPFR_RNDN);
        angle.high = (double)best_denominator(fraction, 2 * clv_least_normal(type) - 1);
        clv_add_signed(edges, type, clv_round_real(type, angle, CLV_RTE));
        mpfr_mul_2si(quarters, quarters, 1, MPFR_RNDN);
    }
    clv_leave_mpfr(callers);
}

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

/* Where a one-operand function's result overflows, turns subnormal, vanishes, reaches 1 or leaves
 * the domain: the two operands on each side. */
static void add_thresholds(struct clv_values *edges, const struct clv_math_case *subject)
{
    if (subject->sweep.outputs[0].lane == CLV_INT)
        return;
    add_for_sign(edges, subject, 0);
    add_for_sign(edges, subject, clv_top_bit(subject->type));
}

enum { CROSSED_IN_THREES = 14, NEAR_BINADES = 70, SMALL_WHOLES = 40 };

static uint64_t nearest(const struct clv_type_info *type, double value)
{
    return clv_round_real(type, (struct clv_real){ .high = value }, CLV_RTE);
}

static void add_named_floats(struct clv_values *values, const struct clv_type_info *type)
{
    uint64_t one = nearest(type, 1),
             all_whole = clv_power_of_two(type, (int)type->fraction_bits + 1);
    const uint64_t magnitudes[] = {
        0,
        clv_quiet_nan(type),
        clv_infinity(type),
        one,
        1,
        clv_infinity(type) - 1,
        clv_least_normal(type),
        nearest(type, 0.5),
        nearest(type, 2),
        nearest(type, 3),
        nearest(type, 1.5),
        clv_least_normal(type) - 1,
        clv_infinity(type) + 1,
        one - 1,
        one + 1,
        nearest(type, 2.5),
        nearest(type, 0.5) - 1,
        all_whole - 1,
        all_whole,
        clv_power_of_two(type, (int)type->fraction_bits) - 1,
        nearest(type, type->size == 2 ? 1e-4 : 1e-10),
        nearest(type, type->size == 2 ? 1e4 : 1e10),
        nearest(type, 131),
    };

    for (size_t i = 0; i < CLV_COUNT_OF(magnitudes); i++)
        clv_add_signed(values, type, magnitudes[i]);
}

/* Small ones, those that reach across the type's exponents, and those that a narrower integer or a
 * float would spoil. */
static void add_named_ints(struct clv_values *values, const struct clv_type_info *floating)
{
    uint64_t bias = (uint64_t)clv_bias(floating), least = (uint64_t)-clv_least_exponent(floating);
    const uint64_t magnitudes[] = { 0,
                                    1,
                                    2,
                                    3,
                                    INT32_MAX,
                                    UINT64_C(1) << 31,
                                    bias,
                                    least,
                                    bias + least,
                                    4,
                                    5,
                                    bias - 1,
                                    bias + 1,
                                    least + 1,
                                    bias + least + 1,
                                    bias + least + 2,
                                    floating->fraction_bits + 1,
                                    257,
                                    65537,
                                    (1 << 24) + 1,
                                    INT32_MAX - 1 };

    for (size_t i = 0; i < CLV_COUNT_OF(magnitudes); i++)
        clv_add_signed(values, clv_type_info(CLV_INT), magnitudes[i]);
}

static void list_for_one(const struct clv_math_case *subject, struct clv_values *edges)
{
    const struct clv_type_info *type = subject->type;

    add_named_floats(edges, type);
    add_thresholds(edges, subject);
    clv_add_type_edges(edges, type);
    for (int half_steps = 1; half_steps <= SMALL_WHOLES; half_steps++)
        clv_add_around(edges, type, nearest(type, half_steps / 2.0));
    if (subject->row->input_domain == CLV_INPUT_DOMAIN_ANGLES)
        add_hard_angles(edges, type);
    for (int exponent = clv_least_exponent(type); exponent <= clv_bias(type); exponent++) {
        bool is_near_an_end = exponent < 3 - clv_bias(type) || exponent > clv_bias(type) - 3;

        if (is_near_an_end || (exponent >= -NEAR_BINADES && exponent <= NEAR_BINADES))
            clv_add_around(edges, type, clv_power_of_two(type, exponent));
    }
}

/* Every combination of the first n values comes before any that uses the next one. */
static void cross(struct clv_values *edges, const struct clv_values *lists, size_t count,
                  size_t most)
{
    for (size_t last = 0; last < most; last++) {
        size_t side = last + 1;

        for (size_t number = 0; number < side * side * (count == 3 ? side : 1); number++) {
            const size_t at[CLV_MAX_OPERANDS] = { number % side, number / side % side,
                                                  number / side / side };
            bool is_new = false, exists = true;

            for (size_t k = 0; k < count && k < CLV_MAX_OPERANDS; k++) {
                is_new |= at[k] == last;
                exists &= at[k] < lists[k].count;
            }
            for (size_t k = 0; is_new && exists && k < count && k < CLV_MAX_OPERANDS; k++)
                clv_values_add(edges, lists[k].bits[at[k]]);
        }
    }
}

static void list_for_several(const struct clv_math_case *subject, struct clv_values *edges)
{
    const struct clv_sweep *sweep = &subject->sweep;
    struct clv_values lists[CLV_MAX_OPERANDS] = { { 0 } };

    for (size_t k = 0; k < sweep->operand_count; k++)
        (sweep->operands[k] == CLV_INT ? add_named_ints : add_named_floats)(&lists[k],
                                                                            subject->type);
    cross(edges, lists, sweep->operand_count,
          sweep->operand_count == 3 ? CROSSED_IN_THREES : lists[0].count);
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++) {
        edges->failed |= lists[k].failed;
        clv_values_free(&lists[k]);
    }
}

/* The lowest level, and folding, see only the first edges, so a few of the hard cases come there.
 */
static void add_crafted(const struct clv_sweep *sweep, struct clv_values *edges)
{
    enum { CRAFTED = 24 };
    uint64_t operands[CLV_MAX_OPERANDS];

    for (uint64_t number = 0; number < CRAFTED; number++) {
        clv_math_craft(sweep, number, operands);
        for (size_t k = 0; k < sweep->operand_count; k++)
            clv_values_add(edges, operands[k]);
    }
}

void clv_math_list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    const struct clv_math_case *subject = clv_math_case_of(sweep);

    if (sweep->operand_count > 1) {
        add_crafted(sweep, edges);
        list_for_several(subject, edges);
    } else if (clv_is_float(clv_operand_type(sweep, 0))) {
        list_for_one(subject, edges);
    } else {
        clv_add_type_edges(edges, clv_operand_type(sweep, 0));
    }
}
