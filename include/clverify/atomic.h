/* The family "atomic": OpenCL C 1.x's atomic_* and atom_* functions. */
#ifndef CLVERIFY_ATOMIC_H
#define CLVERIFY_ATOMIC_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_atomic_operation {
    CLV_ATOMIC_ADD = 1,
    CLV_ATOMIC_SUB = 2,
    CLV_ATOMIC_XCHG = 3,
    CLV_ATOMIC_MIN = 4,
    CLV_ATOMIC_MAX = 5,
    CLV_ATOMIC_INC = 6,
    CLV_ATOMIC_DEC = 7,
    CLV_ATOMIC_CMPXCHG = 8,
    CLV_ATOMIC_AND = 9,
    CLV_ATOMIC_OR = 10,
    CLV_ATOMIC_XOR = 11,
    /* These two use atomic_add on a global int, so their type may be left as 0. */
    CLV_ATOMIC_ADD_INDEX = 12,    /* each work-item takes a slot from one counter */
    CLV_ATOMIC_ADD_INDEX_BIN = 13 /* the same, with a counter for each of many bins */
} clv_atomic_operation;

typedef enum clv_atomic_space { CLV_GLOBAL = 0, CLV_LOCAL = 1 } clv_atomic_space;

typedef enum clv_atomic_spelling {
    CLV_SPELLING_DEFAULT = 0, /* atomic_ where the type has it, else atom_ */
    CLV_SPELLING_ATOMIC = 1,  /* int and uint, and float for xchg */
    CLV_SPELLING_ATOM = 2     /* int, uint, long and ulong */
} clv_atomic_spelling;

typedef struct clv_atomic {
    uint32_t size;
    uint32_t operation; /* a clv_atomic_operation */
    uint32_t type;      /* a clv_type */
    uint32_t space;     /* a clv_atomic_space */
    uint32_t spelling;  /* a clv_atomic_spelling */
} clv_atomic;

#define CLV_ATOMIC_INIT                                                                            \
    {                                                                                              \
        sizeof(clv_atomic), 0, 0, 0, 0                                                             \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *atomic. Any thread. */
CLV_API clv_status clv_atomic_init(clv_atomic *atomic, size_t size);

/* Verifies one atomic function; one that OpenCL C does not have is CLV_EINVAL. CLV_OK means that
 * there is a result, whatever its verdict; the caller destroys it. See clv_result_contention(). A
 * call on the context. */
CLV_API clv_status clv_test_atomic(clv_context *context, const clv_atomic *atomic,
                                   const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
