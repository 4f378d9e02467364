/* What each legacy atomic computes, and operands that keep it busy. */
#ifndef CLV_FAMILIES_ATOMIC_OPERATIONS_H
#define CLV_FAMILIES_ATOMIC_OPERATIONS_H

#include "engine/contention/contest.h"

struct clv_atomic_row {
    const char *name;
    bool is_extended; /* which of the two extensions has it */
    struct clv_operation operation;
};

/* For CLV_ATOMIC_ADD to CLV_ATOMIC_XOR. */
const struct clv_atomic_row *clv_atomic_row(uint32_t operation);

#endif
