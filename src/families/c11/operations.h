/* The C11 atomic functions and types, and what each function computes. */
#ifndef CLV_FAMILIES_C11_OPERATIONS_H
#define CLV_FAMILIES_C11_OPERATIONS_H

#include "race/atomic_test.h"

#include <clverify/c11.h>

/* How a function meets its location, which decides its orders and its kernel. */
enum clv_access {
    CLV_INITIALISES,
    CLV_LOADS,
    CLV_STORES,
    CLV_MODIFIES,
    CLV_COMPARES,
    CLV_SETS,
    CLV_CLEARS
};

/* Kinds of type. */
enum { CLV_ON_INTEGERS = 1, CLV_ON_FLOATS = 2, CLV_ON_HALF = 4, CLV_ON_FLAG = 8 };

/* What cl_ext_float_atomics claims for global memory. */
enum { CLV_FP_LOAD_STORE = 1, CLV_FP_ADD = 2, CLV_FP_MIN_MAX = 4, CLV_FP_LOCAL_SHIFT = 16 };

struct clv_c11_function {
    const char *name; /* in a case's name */
    enum clv_access access;
    uint32_t kinds;
    uint32_t like;     /* the clv_atomic_operation that computes the same, or 0 */
    uint32_t fp_claim; /* the bit that brings it to a floating type */
};

struct clv_c11_type_row {
    const char *name;
    const char *atomic_name;
    uint32_t id;
    uint32_t kind;
    clv_type narrow, wide; /* its bits where addresses have 32 bits, and 64 */
};

const struct clv_c11_function *clv_c11_function(uint32_t operation);

/* In the order of the cases; NULL past the end. */
const struct clv_c11_type_row *clv_c11_type_at(size_t index);

/* What the judge holds a function's calls to. A control gets one that needs no arithmetic on
 * floats.
 */
const struct clv_operation *clv_c11_model(uint32_t operation, clv_type type, bool is_control);

#endif
