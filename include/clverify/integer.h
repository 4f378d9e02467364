/* The family "integer": the integer built-ins, the bit operations and the dot products. */
#ifndef CLVERIFY_INTEGER_H
#define CLVERIFY_INTEGER_H

#include <clverify/run.h>

CLV_BEGIN_DECLS

typedef enum clv_integer_function {
    /* On all eight integer types. */
    CLV_INTEGER_ABS = 1,
    CLV_INTEGER_ABS_DIFF = 2,
    CLV_INTEGER_ADD_SAT = 3,
    CLV_INTEGER_SUB_SAT = 4,
    CLV_INTEGER_HADD = 5,
    CLV_INTEGER_RHADD = 6,
    CLV_INTEGER_MIN = 7,
    CLV_INTEGER_MAX = 8,
    CLV_INTEGER_CLAMP = 9,
    CLV_INTEGER_CLZ = 10,
    CLV_INTEGER_CTZ = 11,
    CLV_INTEGER_POPCOUNT = 12,
    CLV_INTEGER_MUL_HI = 13,
    CLV_INTEGER_MAD_HI = 14,
    CLV_INTEGER_MAD_SAT = 15,
    CLV_INTEGER_ROTATE = 16,

    /* On char, short, int and their unsigned types. */
    CLV_INTEGER_UPSAMPLE = 17,

    /* On int and uint. */
    CLV_INTEGER_MUL24 = 18,
    CLV_INTEGER_MAD24 = 19,

    /* cl_khr_extended_bit_ops, on all eight integer types. */
    CLV_INTEGER_BITFIELD_INSERT = 20,
    CLV_INTEGER_BITFIELD_EXTRACT_SIGNED = 21,
    CLV_INTEGER_BITFIELD_EXTRACT_UNSIGNED = 22,
    CLV_INTEGER_BIT_REVERSE = 23,

    /* cl_khr_integer_dot_product. The type is the result's: uint where both operands are unsigned,
     * else int. */
    CLV_INTEGER_DOT_UCHAR4_UCHAR4 = 24,
    CLV_INTEGER_DOT_CHAR4_CHAR4 = 25,
    CLV_INTEGER_DOT_UCHAR4_CHAR4 = 26,
    CLV_INTEGER_DOT_CHAR4_UCHAR4 = 27,
    CLV_INTEGER_DOT_ACC_SAT_UCHAR4_UCHAR4 = 28,
    CLV_INTEGER_DOT_ACC_SAT_CHAR4_CHAR4 = 29,
    CLV_INTEGER_DOT_ACC_SAT_UCHAR4_CHAR4 = 30,
    CLV_INTEGER_DOT_ACC_SAT_CHAR4_UCHAR4 = 31,
    CLV_INTEGER_DOT_4X8PACKED_UU = 32,
    CLV_INTEGER_DOT_4X8PACKED_SS = 33,
    CLV_INTEGER_DOT_4X8PACKED_US = 34,
    CLV_INTEGER_DOT_4X8PACKED_SU = 35,
    CLV_INTEGER_DOT_ACC_SAT_4X8PACKED_UU = 36,
    CLV_INTEGER_DOT_ACC_SAT_4X8PACKED_SS = 37,
    CLV_INTEGER_DOT_ACC_SAT_4X8PACKED_US = 38,
    CLV_INTEGER_DOT_ACC_SAT_4X8PACKED_SU = 39
} clv_integer_function;

typedef struct clv_integer {
    uint32_t size;
    uint32_t function; /* a clv_integer_function */
    uint32_t type;     /* a clv_type: that of the first operand */
} clv_integer;

#define CLV_INTEGER_INIT                                                                           \
    {                                                                                              \
        sizeof(clv_integer), 0, 0                                                                  \
    }

/* Does what the macro does, for callers without macros. `size` is sizeof *integer. Any thread. */
CLV_API clv_status clv_integer_init(clv_integer *integer, size_t size);

/* Verifies one function on one type. CLV_OK means that there is a result, whatever its verdict; the
 * caller destroys it. A call on the context. */
CLV_API clv_status clv_test_integer(clv_context *context, const clv_integer *integer,
                                    const clv_options *options, clv_result **result);

CLV_END_DECLS

#endif
