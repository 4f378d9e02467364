/* Structured samples: operands made for each other, or for a hard result. */
#ifndef CLV_FAMILIES_MATH_INPUTS_CRAFT_H
#define CLV_FAMILIES_MATH_INPUTS_CRAFT_H

#include "numeric/type.h"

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

/* Rounds an operand to its type; often it also moves a float by a step or two. */
uint64_t clv_finish_draft(struct clv_draft *draft, size_t operand);

#endif
