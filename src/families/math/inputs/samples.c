/* For each input domain: the binades where most random samples fall, and the structured ones. */
#include "families/math/inputs/inputs.h"

#include "families/math/inputs/craft.h"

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
        operands[k] = clv_finish_draft(&draft, k);
}
