/* The case for one atomic function: its extension, and its call. */
#ifndef CLV_FAMILIES_ATOMIC_FUNCTION_H
#define CLV_FAMILIES_ATOMIC_FUNCTION_H

#include "race/atomic_test.h"

#include <clverify/atomic.h>

struct clv_atomic_case {
    struct clv_atomic_test atomic_test;
    clv_atomic what;
};

/* "atom_min". The spelling must not be the default one. */
void clv_write_atomic_function(const clv_atomic *what, struct clv_text *text);
void clv_describe_atomic_function(struct clv_atomic_case *subject, clv_atomic what);

#endif
