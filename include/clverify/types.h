/* OpenCL C's element types. Values cross the API as bit patterns, zero-extended to 64 bits. */
#ifndef CLVERIFY_TYPES_H
#define CLVERIFY_TYPES_H

#include <clverify/status.h>

CLV_BEGIN_DECLS

#define CLV_MAX_OPERANDS 3
#define CLV_MAX_OUTPUTS 2
#define CLV_MAX_LANES 16

typedef enum clv_type {
    CLV_CHAR = 1,
    CLV_UCHAR = 2,
    CLV_SHORT = 3,
    CLV_USHORT = 4,
    CLV_INT = 5,
    CLV_UINT = 6,
    CLV_LONG = 7,
    CLV_ULONG = 8,
    CLV_HALF = 9,
    CLV_FLOAT = 10,
    CLV_DOUBLE = 11
} clv_type;

typedef enum clv_rounding {
    CLV_ROUND_DEFAULT = 0, /* no suffix */
    CLV_RTE = 1,           /* to nearest, ties to even */
    CLV_RTP = 2,           /* toward +infinity */
    CLV_RTN = 3,           /* toward -infinity */
    CLV_RTZ = 4            /* toward zero */
} clv_rounding;

/* The OpenCL C name of a clv_type, or NULL for any other number. A static string; any thread. */
CLV_API const char *clv_type_name(uint32_t type);

/* The size of a clv_type in bytes, or 0 for any other number. Any thread. */
CLV_API uint32_t clv_type_size(uint32_t type);

/* Room for any text from clv_value_format(). */
#define CLV_VALUE_TEXT_SIZE 32

/* Writes `bits` as a decimal number with the digits needed to identify it, whatever the locale:
 * "-7", "0.100000001", "-0", "inf", "nan". Any thread. */
CLV_API clv_status clv_value_format(char *text, size_t size, uint32_t type, uint64_t bits);

CLV_END_DECLS

#endif
