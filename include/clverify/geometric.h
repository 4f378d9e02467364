/* The family "geometric": dot, cross, distance, length, normalize and their fast_ forms. */
#ifndef CLVERIFY_GEOMETRIC_H
#define CLVERIFY_GEOMETRIC_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_geometric_function {
    /* On half, float and double. */
    CLV_GEOMETRIC_DOT = 1,
    CLV_GEOMETRIC_CROSS = 2,
    CLV_GEOMETRIC_LENGTH = 3,
    CLV_GEOMETRIC_DISTANCE = 4,
    CLV_GEOMETRIC_NORMALIZE = 5,

    /* On float. */
    CLV_GEOMETRIC_FAST_LENGTH = 6,
    CLV_GEOMETRIC_FAST_DISTANCE = 7,
    CLV_GEOMETRIC_FAST_NORMALIZE = 8
} clv_geometric_function;

typedef struct clv_geometric {
    uint32_t size;
    uint32_t function; /* a clv_geometric_function */
    uint32_t type;     /* a clv_type */
    uint32_t ftz;      /* 1: under -cl-denorms-are-zero, for float and double */
} clv_geometric;

#define CLV_GEOMETRIC_INIT                                                                         \
    {                                                                                              \
        sizeof(clv_geometric), 0, 0, 0                                                             \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *geometric. Any thread. */
CLV_API clv_status clv_geometric_init(clv_geometric *geometric, size_t size);

/* Verifies one function on one type. CLV_OK means that there is a result, whatever its verdict; the
 * caller destroys it. A call on the context. */
CLV_API clv_status clv_test_geometric(clv_context *context, const clv_geometric *geometric,
                                      const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
