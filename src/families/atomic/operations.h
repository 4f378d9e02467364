/* What each legacy atomic computes, and operands that keep it busy. */
#ifndef CLV_FAMILIES_ATOMIC_OPERATIONS_H
#define CLV_FAMILIES_ATOMIC_OPERATIONS_H

#include "race/atomic_test.h"

/* Defines an operation's `apply` from an expression of `type`, `old` and `in`. */
#define CLV_DEFINE_APPLY(name, result)                                                             \
    static uint64_t name(const struct clv_type_info *type, uint64_t old, struct clv_operands in)   \
    {                                                                                              \
        (void)type, (void)old, (void)in;                                                           \
        return result;                                                                             \
    }

struct clv_operands clv_any_operands(const struct clv_turn *turn);

struct clv_atomic_row {
    const char *name;
    bool is_extended; /* which of the two extensions has it */
    struct clv_operation operation;
};

/* For CLV_ATOMIC_ADD to CLV_ATOMIC_XOR. */
const struct clv_atomic_row *clv_atomic_row(uint32_t operation);

#endif
