/* The family "relational": the predicates, the comparison operators, select, bitselect, any and
 * all. */
#ifndef CLVERIFY_RELATIONAL_H
#define CLVERIFY_RELATIONAL_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_relational_function {
    /* On half, float and double. */
    CLV_ISEQUAL = 1,
    CLV_ISNOTEQUAL = 2,
    CLV_ISGREATER = 3,
    CLV_ISGREATEREQUAL = 4,
    CLV_ISLESS = 5,
    CLV_ISLESSEQUAL = 6,
    CLV_ISLESSGREATER = 7,
    CLV_ISORDERED = 8,
    CLV_ISUNORDERED = 9,
    CLV_ISFINITE = 10,
    CLV_ISINF = 11,
    CLV_ISNAN = 12,
    CLV_ISNORMAL = 13,
    CLV_SIGNBIT = 14,

    /* On every type. */
    CLV_EQUAL = 15,         /* == */
    CLV_NOT_EQUAL = 16,     /* != */
    CLV_LESS = 17,          /* < */
    CLV_LESS_EQUAL = 18,    /* <= */
    CLV_GREATER = 19,       /* > */
    CLV_GREATER_EQUAL = 20, /* >= */
    CLV_SELECT = 21,        /* with signed and with unsigned masks */
    CLV_BITSELECT = 22,

    /* On char, short, int and long. */
    CLV_ANY = 23,
    CLV_ALL = 24,

    /* On half, float and double. */
    CLV_NOT = 25 /* ! */
} clv_relational_function;

typedef struct clv_relational {
    uint32_t size;
    uint32_t function; /* a clv_relational_function */
    uint32_t type;     /* a clv_type: that of the first operand */
} clv_relational;

#define CLV_RELATIONAL_INIT                                                                        \
    {                                                                                              \
        sizeof(clv_relational), 0, 0                                                               \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *relational. Any
 * thread. */
CLV_API clv_status clv_relational_init(clv_relational *relational, size_t size);

/* Verifies one function on one type. CLV_OK means that there is a result, whatever its verdict; the
 * caller destroys it. A call on the context. */
CLV_API clv_status clv_test_relational(clv_context *context, const clv_relational *relational,
                                       const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
