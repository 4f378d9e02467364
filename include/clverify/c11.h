/* The family "c11": the atomic functions of OpenCL C 2.0 and later, and of cl_ext_float_atomics. */
#ifndef CLVERIFY_C11_H
#define CLVERIFY_C11_H

#include <clverify/atomic.h>

CLV_BEGIN_DECLS

typedef enum clv_c11_operation {
    CLV_C11_ATOMIC_INIT = 1, /* "init" in case names; CLV_C11_INIT starts the struct */
    CLV_C11_LOAD = 2,
    CLV_C11_STORE = 3,
    CLV_C11_EXCHANGE = 4,
    CLV_C11_COMPARE_EXCHANGE_STRONG = 5,
    CLV_C11_COMPARE_EXCHANGE_WEAK = 6,
    CLV_C11_FETCH_ADD = 7,
    CLV_C11_FETCH_SUB = 8,
    CLV_C11_FETCH_MIN = 9,
    CLV_C11_FETCH_MAX = 10,
    CLV_C11_FETCH_AND = 11,
    CLV_C11_FETCH_OR = 12,
    CLV_C11_FETCH_XOR = 13,
    /* These two take CLV_C11_FLAG, so their type may be left as 0. */
    CLV_C11_TEST_AND_SET = 14,
    CLV_C11_CLEAR = 15
} clv_c11_operation;

/* The atomic types that no clv_type stands for. */
typedef enum clv_c11_type {
    CLV_C11_FLAG = 256,
    CLV_C11_INTPTR_T = 257,
    CLV_C11_UINTPTR_T = 258,
    CLV_C11_SIZE_T = 259,
    CLV_C11_PTRDIFF_T = 260
} clv_c11_type;

typedef struct clv_c11 {
    uint32_t size;
    uint32_t operation; /* a clv_c11_operation */
    uint32_t type;      /* a clv_type or a clv_c11_type */
    uint32_t space;     /* a clv_atomic_space */
} clv_c11;

#define CLV_C11_INIT                                                                               \
    {                                                                                              \
        sizeof(clv_c11), 0, 0, 0                                                                   \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *c11. Any thread. */
CLV_API clv_status clv_c11_init(clv_c11 *c11, size_t size);

/* Verifies one atomic function with every order and scope that the device claims; one that OpenCL C
 * does not have is CLV_EINVAL. CLV_OK means that there is a result, whatever its verdict; the
 * caller destroys it. See clv_result_contention(). A call on the context. */
CLV_API clv_status clv_test_c11(clv_context *context, const clv_c11 *c11,
                                const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
