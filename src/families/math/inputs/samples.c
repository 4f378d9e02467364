/* For each input domain: the binades where most random samples fall, and the structured ones. */
#include "base/random.h"
#include "families/math/inputs/inputs.h"
#include "families/math/judge/reference.h"
#include "numeric/type.h"
#include "numeric/ulp.h"

#include <math.h>

struct clv_draft {
    const struct clv_type_info *type;
    bool has_int; /* as its second operand */
    uint64_t random;
    double operands[CLV_MAX_OPERANDS];
};

typedef void clv_craft(struct clv_draft *draft);

clv_craft clv_craft_extremes, clv_craft_near_one, clv_craft_quarters, clv_craft_angle,
    clv_craft_growth, clv_craft_sum, clv_craft_product, clv_craft_quotient, clv_craft_fma,
    clv_craft_power, clv_craft_root, clv_craft_scale, clv_craft_modulo, clv_craft_blend,
    clv_craft_between;

/* No expression may draw twice, or the inputs would follow the compiler's order of evaluation. */
static uint64_t draw(struct clv_draft *draft)
{
    draft->random = clv_random(draft->random, 0);
    return draft->random;
}

static int between(struct clv_draft *draft, int lowest, int highest)
{
    return lowest + (int)((draw(draft) >> 32) * (uint64_t)(highest - lowest + 1) >> 32);
}

static bool toss(struct clv_draft *draft)
{
    return draw(draft) & 1;
}

static int precision(const struct clv_draft *draft)
{
    return (int)draft->type->fraction_bits + 1;
}

/* Of either sign, in the binade 2^exponent, with just so many random bits. */
static double number(struct clv_draft *draft, int bits, int exponent)
{
    uint64_t random = draw(draft);
    double whole = (double)(int64_t)((random | UINT64_C(1) << 63) >> (64 - bits) | 1);

    return scalbn(random & 1 ? -whole : whole, exponent - bits + 1);
}

static double any_number(struct clv_draft *draft, int lowest, int highest)
{
    int bits = toss(draft) ? precision(draft) : between(draft, 1, precision(draft));

    return number(draft, bits, between(draft, lowest, highest));
}

static uint64_t nearest_bits(const struct clv_draft *draft, double value)
{
    return clv_round_real(draft->type, (struct clv_real){ .high = value }, CLV_RTE);
}

static double nearest(const struct clv_draft *draft, double value)
{
    return clv_value_of(draft->type, nearest_bits(draft, value));
}

/* A binade for a result: about to overflow, subnormal, or ordinary. */
static int hard_binade(struct clv_draft *draft)
{
    int bias = clv_bias(draft->type);

    switch (between(draft, 0, 3)) {
    case 0:
        return between(draft, bias - 1, bias + 1);
    case 1:
        return between(draft, clv_least_exponent(draft->type) - 2, 2 - bias);
    case 2:
        return between(draft, -bias - 1, 1 - bias);
    default:
        return between(draft, -8, 8);
    }
}

/* Rounds an operand to its type; often it also moves a float by a step or two. */
static uint64_t finish_draft(struct clv_draft *draft, size_t operand)
{
    double value = draft->operands[operand];
    uint64_t bits, moved;

    if (draft->has_int && operand == 1)
        return (uint32_t)(int32_t)fmax(INT32_MIN, fmin(INT32_MAX, rint(value)));
    bits = isnan(value) ? clv_quiet_nan(draft->type) : nearest_bits(draft, value);
    moved = clv_magnitude(draft->type, bits) + (uint64_t)between(draft, -2, 2);
    return between(draft, 0, 2) || moved >= clv_infinity(draft->type)
               ? bits
               : (bits & clv_top_bit(draft->type)) | moved;
}

void clv_craft_extremes(struct clv_draft *draft)
{
    int binade = hard_binade(draft);

    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
        draft->operands[k] = any_number(draft, binade - 2, binade - 1);
}

void clv_craft_near_one(struct clv_draft *draft)
{
    double near = 1 + any_number(draft, -precision(draft), -1);

    draft->operands[0] = between(draft, 0, 3) ? near : -near;
}

/* Ties for the rounding functions; zeros, poles and peaks for the rest. */
void clv_craft_quarters(struct clv_draft *draft)
{
    double quarters = rint(any_number(draft, 0, toss(draft) ? 9 : precision(draft) + 1));

    draft->operands[0] =
        quarters / 4 + (toss(draft) ? any_number(draft, -precision(draft), -4) : 0);
}

void clv_craft_angle(struct clv_draft *draft)
{
    double eighths = rint(any_number(draft, 0, toss(draft) ? 12 : precision(draft)));

    draft->operands[0] = eighths * 0.78539816339744830962;
}

/* For each base: near the ends of the range, and where the reduction changes its integer. */
void clv_craft_growth(struct clv_draft *draft)
{
    static const double logs_of_two[] = { 1, 0.69314718055994530942, 0.30102999566398119521 };
    double exponent = toss(draft) ? hard_binade(draft)
                                  : between(draft, -clv_bias(draft->type), clv_bias(draft->type));

    exponent += toss(draft) ? any_number(draft, -precision(draft), -1) : 0.5 * between(draft, 0, 1);
    draft->operands[0] = exponent * logs_of_two[between(draft, 0, 2)];
}

/* Cancellation, or a second operand about half a ULP of the first. */
void clv_craft_sum(struct clv_draft *draft)
{
    int binade = hard_binade(draft) - 1, gap = precision(draft);
    size_t first = toss(draft);
    double x = nearest(draft, any_number(draft, binade, binade));

    draft->operands[first] = x;
    if (toss(draft)) {
        draft->operands[!first] = toss(draft) ? x : -x;
        draft->operands[!first] += any_number(draft, binade - gap, binade - 1);
        return;
    }
    binade += between(draft, -1, 2) - gap;
    draft->operands[!first] = number(draft, between(draft, 1, 3), binade);
}

/* Factors whose product is in the binade or the next, and often just one bit too long: a tie. */
static void split(struct clv_draft *draft, int binade, double *x, double *y)
{
    int bits = between(draft, 2, precision(draft));
    int own = binade / 2 + between(draft, -4, 4);
    bool ties = toss(draft);

    *x = number(draft, ties ? bits : precision(draft), own);
    *y = number(draft, ties ? precision(draft) + 2 - bits : precision(draft), binade - own);
}

void clv_craft_product(struct clv_draft *draft)
{
    split(draft, hard_binade(draft), &draft->operands[0], &draft->operands[1]);
}

void clv_craft_quotient(struct clv_draft *draft)
{
    int binade = hard_binade(draft), own = between(draft, -4, 4) - binade / 2;
    double divisor = any_number(draft, 0, 0), quotient = any_number(draft, 0, 0);
    double past_tie = toss(draft) ? scalbn(divisor, -precision(draft)) : 0;

    draft->operands[0] = scalbn(quotient * divisor + past_tie, binade + own);
    draft->operands[1] = scalbn(divisor, own);
}

/* The addend cancels the product, or only tips its rounding. */
void clv_craft_fma(struct clv_draft *draft)
{
    int binade = hard_binade(draft), gap = precision(draft);
    double *operands = draft->operands;

    split(draft, binade, &operands[0], &operands[1]);
    if (toss(draft))
        operands[2] = -operands[0] * operands[1];
    else
        operands[2] = any_number(draft, binade - 3 * gap, binade + gap + 1);
}

/* A base near 1 takes a huge exponent to reach a hard result. */
void clv_craft_power(struct clv_draft *draft)
{
    double base = toss(draft) ? 1 + any_number(draft, 1 - precision(draft), -2)
                              : fabs(any_number(draft, -8, 8));
    int binade = hard_binade(draft);
    double aim = binade + any_number(draft, -4, -1);
    double exponent = aim / clv_true_log2(nearest(draft, base));
    bool is_negative = between(draft, 0, 3) == 0;

    draft->operands[0] = is_negative ? -base : base;
    draft->operands[1] = is_negative ? rint(exponent) : exponent;
}

/* Exact powers, and huge degrees. */
void clv_craft_root(struct clv_draft *draft)
{
    int degree = between(draft, 1, 12);
    int binade = between(draft, -3, 3);
    double root = number(draft, between(draft, 1, 4), binade);

    clv_craft_extremes(draft);
    draft->operands[1] = any_number(draft, 0, 31);
    draft->operands[1] += between(draft, 0, 1);
    if (toss(draft))
        return;
    draft->operands[0] = 1;
    for (int i = 0; i < degree; i++)
        draft->operands[0] *= root;
    draft->operands[1] = toss(draft) ? degree : -degree;
}

void clv_craft_scale(struct clv_draft *draft)
{
    int own = between(draft, clv_least_exponent(draft->type), clv_bias(draft->type));

    draft->operands[0] = any_number(draft, own, own);
    draft->operands[1] = hard_binade(draft) - own;
}

/* Near a whole or a half multiple of the divisor. */
void clv_craft_modulo(struct clv_draft *draft)
{
    int binade = toss(draft) ? hard_binade(draft) : between(draft, -8, 8);
    double divisor = nearest(draft, any_number(draft, binade - 1, binade - 1));

    draft->operands[0] = divisor * rint(any_number(draft, 0, precision(draft))) / 2;
    draft->operands[1] = divisor;
}

void clv_craft_blend(struct clv_draft *draft)
{
    double share = fabs(any_number(draft, -precision(draft), -1));

    draft->operands[0] = any_number(draft, -2, 8);
    draft->operands[1] = toss(draft) ? -draft->operands[0] : any_number(draft, -2, 8);
    draft->operands[2] = toss(draft) ? share : 1 - share;
}

/* Three in order, the middle one first for clamp or last for smoothstep. */
void clv_craft_between(struct clv_draft *draft)
{
    int binade = between(draft, -clv_bias(draft->type) / 2, clv_bias(draft->type) / 2);
    double low = any_number(draft, binade - 2, binade);
    double span = fabs(any_number(draft, binade - 6, binade + 2));
    double middle = low + span * fabs(any_number(draft, -4, 0));
    size_t first = toss(draft);

    draft->operands[first] = low;
    draft->operands[first + 1] = low + span;
    draft->operands[first ? 0 : 2] = middle;
}

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* These stand for binades that depend on the type, and may be negated. */
enum {
    PRECISION = 1000, /* from here on, every number is an even integer */
    LOG_RANGE,        /* exp2 overflows within this one */
    HALF_RANGE,       /* a product of two is finite */
    RANGE
};

struct range {
    int lowest, highest;
    bool is_positive;
};

static const struct input_domain {
    clv_craft *craft;
    struct range ranges[CLV_MAX_OPERANDS];
    bool has_partner; /* the second operand is often the first, its neighbour or its opposite */
} input_domains[] = {
    [CLV_INPUT_DOMAIN_ANY] = { clv_craft_extremes, { { -RANGE, RANGE }, { -RANGE, RANGE } }, true },
    [CLV_INPUT_DOMAIN_POSITIVE] = { clv_craft_near_one, { { -RANGE, RANGE, true } } },
    [CLV_INPUT_DOMAIN_UNIT] = { clv_craft_near_one, { { -12, -1 } } },
    [CLV_INPUT_DOMAIN_AROUND_ONE] = { clv_craft_near_one, { { -PRECISION, PRECISION } } },
    [CLV_INPUT_DOMAIN_ABOVE_ONE] = { clv_craft_near_one, { { 0, PRECISION, true } } },
    [CLV_INPUT_DOMAIN_INTEGERS] = { clv_craft_quarters, { { -8, PRECISION } } },
    [CLV_INPUT_DOMAIN_ANGLES] = { clv_craft_angle, { { -12, 32 } } },
    [CLV_INPUT_DOMAIN_GROWTH] = { clv_craft_growth, { { -12, LOG_RANGE } } },
    [CLV_INPUT_DOMAIN_SIGMOID] = { clv_craft_quarters, { { -12, 4 } } },
    [CLV_INPUT_DOMAIN_GAMMA] = { clv_craft_quarters, { { -6, 7 } } },
    [CLV_INPUT_DOMAIN_SUM] = { clv_craft_sum,
                               { { -PRECISION, PRECISION }, { -PRECISION, PRECISION } },
                               true },
    [CLV_INPUT_DOMAIN_PRODUCT] = { clv_craft_product,
                                   { { -HALF_RANGE, HALF_RANGE }, { -HALF_RANGE, HALF_RANGE } } },
    [CLV_INPUT_DOMAIN_QUOTIENT] = { clv_craft_quotient, { { -12, 12 }, { -12, 12 } }, true },
    [CLV_INPUT_DOMAIN_FMA] = { clv_craft_fma, { { -6, 6 }, { -6, 6 }, { -PRECISION, PRECISION } } },
    [CLV_INPUT_DOMAIN_POWER] = { clv_craft_power, { { -4, 4, true }, { -4, 5 } } },
    [CLV_INPUT_DOMAIN_ROOT] = { clv_craft_root, { { -RANGE, RANGE }, { 0, 5 } } },
    [CLV_INPUT_DOMAIN_SCALE] = { clv_craft_scale, { { -RANGE, RANGE }, { 0, LOG_RANGE } } },
    [CLV_INPUT_DOMAIN_MODULO] = { clv_craft_modulo, { { -4, PRECISION }, { -8, 8 } } },
    [CLV_INPUT_DOMAIN_BLEND] = { clv_craft_blend, { { -4, 8 }, { -4, 8 }, { -8, -1, true } } },
    [CLV_INPUT_DOMAIN_BETWEEN] = { clv_craft_between, { { -2, 2 }, { -2, 2 }, { -2, 2 } } },
};

static int binade_for(const struct clv_type_info *type, int binade)
{
    if (binade <= -PRECISION)
        return -binade_for(type, -binade);
    switch (binade) {
    case PRECISION:
        return (int)type->fraction_bits + 1;
    case LOG_RANGE:
        return (int)(clv_bit_count(type) - type->fraction_bits) - 3;
    case HALF_RANGE:
        return clv_bias(type) / 2;
    case RANGE:
        return clv_bias(type);
    default:
        return binade;
    }
}

void clv_math_choose_samplers(struct clv_math_case *subject)
{
    const struct input_domain *input_domain = &input_domains[subject->row->input_domain];
    struct clv_sweep *sweep = &subject->sweep;

    for (size_t k = 0; k < sweep->operand_count; k++) {
        const struct range *range = &input_domain->ranges[k];

        sweep->samplers[k] =
            clv_sampler_for(clv_operand_type(sweep, k), binade_for(subject->type, range->lowest),
                            binade_for(subject->type, range->highest), !range->is_positive);
    }
    if (input_domain->has_partner && sweep->operand_count > 1)
        sweep->samplers[1].mode = CLV_SAMPLE_PARTNER;
}

void clv_math_craft(const struct clv_sweep *sweep, uint64_t random, uint64_t *operands)
{
    const struct clv_math_case *subject = clv_math_case_of(sweep);
    struct clv_draft draft = { .type = subject->type,
                               .has_int = sweep->operands[1] == CLV_INT,
                               .random = random };

    input_domains[subject->row->input_domain].craft(&draft);
    for (size_t k = 0; k < sweep->operand_count; k++)
        operands[k] = finish_draft(&draft, k);
}
