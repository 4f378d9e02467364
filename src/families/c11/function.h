/* The case for one C11 atomic function: what it needs of the device, and its call. */
#ifndef CLV_FAMILIES_C11_FUNCTION_H
#define CLV_FAMILIES_C11_FUNCTION_H

#include "families/c11/claims.h"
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

struct clv_c11_case {
    struct clv_atomic_test atomic_test;
    uint32_t operation;
    const struct clv_c11_function *function;
    const struct clv_c11_type_row *type;
    bool
        has_one_space; /* the device claims it for one address space, so not for generic pointers */
};

/* Bits of a variant's form. Its orders and scope lie above them. */
enum {
    CLV_FORM_NO_SCOPE = CLV_FORM_FAMILYS_FIRST,      /* the call leaves out its scope, */
    CLV_FORM_NO_ORDER = CLV_FORM_FAMILYS_FIRST << 1, /* and its orders too */
    CLV_FORM_GENERIC = CLV_FORM_FAMILYS_FIRST << 2,  /* its pointer is generic */
    CLV_FORM_GLOBAL_EXPECTED = CLV_FORM_FAMILYS_FIRST << 3,
    CLV_FORM_RETRIES = CLV_FORM_FAMILYS_FIRST << 4 /* it adds through a loop of compare-exchanges */
};

struct clv_ordering {
    enum clv_order order;
    enum clv_order failure; /* of a compare-exchange */
    enum clv_scope scope;
};

void clv_describe_c11_function(struct clv_c11_case *subject, uint32_t operation,
                               const struct clv_c11_type_row *type, bool is_local);

#endif
