/* The family "random": whole kernels that are made from the seed, and whose every output an
 * interpreter knows. */
#ifndef CLVERIFY_RANDOM_H
#define CLVERIFY_RANDOM_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_random_mode {
    CLV_RANDOM_EXPRESSION = 1, /* scalars, vectors, conversions, built-ins and idioms */
    CLV_RANDOM_CONTROL = 2,    /* branches, loops, jumps and helpers */
    CLV_RANDOM_AGGREGATE = 3,  /* structs, unions, arrays, pointers and address spaces */
    CLV_RANDOM_BARRIER = 4,    /* exchange between work-items */
    CLV_RANDOM_GROUP = 5,      /* collectives, sub-groups and atomics */
    CLV_RANDOM_MIXED = 6
} clv_random_mode;

typedef struct clv_random_kernel {
    uint32_t size;
    uint32_t mode;   /* a clv_random_mode */
    uint32_t number; /* any below 2^28 */
} clv_random_kernel;

#define CLV_RANDOM_KERNEL_INIT                                                                     \
    {                                                                                              \
        sizeof(clv_random_kernel), 0, 0                                                            \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *kernel. Any thread. */
CLV_API clv_status clv_random_kernel_init(clv_random_kernel *kernel, size_t size);

/* Verifies one kernel. CLV_OK means that there is a result, whatever its verdict; the caller
 * destroys it. A call on the context. */
CLV_API clv_status clv_test_random(clv_context *context, const clv_random_kernel *kernel,
                                   const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
