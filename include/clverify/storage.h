/* The family "storage": loads and stores of half, which need no cl_khr_fp16. */
#ifndef CLVERIFY_STORAGE_H
#define CLVERIFY_STORAGE_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_storage_function {
    CLV_VLOAD_HALF = 1,
    CLV_VLOADA_HALF = 2,
    CLV_VSTORE_HALF = 3,
    CLV_VSTOREA_HALF = 4
} clv_storage_function;

typedef struct clv_storage {
    uint32_t size;
    uint32_t function; /* a clv_storage_function */
    uint32_t type;     /* of the data: CLV_FLOAT, or for a store CLV_DOUBLE too */
    uint32_t rounding; /* a clv_rounding; a load has only the default */
    uint32_t generic;  /* non-zero for the overloads that take a generic pointer */
} clv_storage;

#define CLV_STORAGE_INIT                                                                           \
    {                                                                                              \
        sizeof(clv_storage), 0, 0, 0, 0                                                            \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *storage. Any thread. */
CLV_API clv_status clv_storage_init(clv_storage *storage, size_t size);

/* Verifies one load or store, at every width and in every address space. CLV_OK means that there is
 * a result, whatever its verdict; the caller destroys it. A call on the context. */
CLV_API clv_status clv_test_storage(clv_context *context, const clv_storage *storage,
                                    const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
