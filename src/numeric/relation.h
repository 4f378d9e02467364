/* The relational built-ins and operators: their exact results, and the inputs that test them. */
#ifndef CLV_NUMERIC_RELATION_H
#define CLV_NUMERIC_RELATION_H

#include "numeric/sampler.h"

enum clv_relation_kind {
    CLV_RELATION_CLASS,
    CLV_RELATION_SIGN,
    CLV_RELATION_ORDER,
    CLV_RELATION_SELECT,
    CLV_RELATION_BITSELECT,
    CLV_RELATION_ANY,
    CLV_RELATION_ALL
};

/* The classes of a float, by rising magnitude. */
enum {
    CLV_CLASS_ZERO = 1 << 0,
    CLV_CLASS_SUBNORMAL = 1 << 1,
    CLV_CLASS_NORMAL = 1 << 2,
    CLV_CLASS_INFINITE = 1 << 3,
    CLV_CLASS_NAN = 1 << 4
};

/* How x stands to y. */
enum {
    CLV_ORDER_LESS = 1 << 0,
    CLV_ORDER_EQUAL = 1 << 1,
    CLV_ORDER_GREATER = 1 << 2,
    CLV_ORDER_NONE = 1 << 3
};

struct clv_relation {
    enum clv_relation_kind kind;
    uint32_t true_for; /* a run of neighbouring classes, or any set of orders */
    const struct clv_type_info *type;
    bool flushes; /* subnormals compare as zeros */
};

static inline bool clv_relation_selects(const struct clv_relation *relation)
{
    return relation->kind == CLV_RELATION_SELECT || relation->kind == CLV_RELATION_BITSELECT;
}

static inline bool clv_relation_reduces(const struct clv_relation *relation)
{
    return relation->kind == CLV_RELATION_ANY || relation->kind == CLV_RELATION_ALL;
}

static inline uint32_t clv_relation_operand_count(const struct clv_relation *relation)
{
    return clv_relation_selects(relation) ? 3 : relation->kind == CLV_RELATION_ORDER ? 2 : 1;
}

/* One result at `width`. `operands` has a value for each operand, or each lane of any or all. */
uint64_t clv_relate_one(const struct clv_relation *relation, uint32_t width,
                        const uint64_t *operands);

/* One value for each operand of each edge case, the most telling first. */
void clv_add_relation_edges(struct clv_values *edges, const struct clv_relation *relation);

/* The caller sets the keys. */
struct clv_sampler clv_relation_sampler(const struct clv_relation *relation, size_t operand);

/* A lane for any or all. Whole vectors often agree in their top bits, or nearly do. */
uint64_t clv_reduction_sample(const struct clv_type_info *type, uint64_t key, uint64_t index);

#endif
