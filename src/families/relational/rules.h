/* One relational function as a sweep: its call, and which results are legal. */
#ifndef CLV_FAMILIES_RELATIONAL_RULES_H
#define CLV_FAMILIES_RELATIONAL_RULES_H

#include "engine/fp_mode.h"
#include "sweep/sweep.h"

struct clv_relational_row {
    const char *name;
    const char *symbol; /* of an operator; NULL for a built-in */
    enum clv_relation_kind kind;
    uint32_t true_for;
};

struct clv_relational_case {
    struct clv_sweep sweep;
    const struct clv_relational_row *row;
    struct clv_relation relation;
    struct clv_fp_mode fp_mode; /* as far as it bears on this function */
    uint64_t largest_defined;   /* magnitude of a floating operand */
};

void clv_describe_relational(struct clv_relational_case *subject,
                             const struct clv_relational_row *row, clv_type type);

#endif
