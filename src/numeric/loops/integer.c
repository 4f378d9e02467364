#include "numeric/loops/loop.h"

#define INT CLV_TYPES_INT
#define UINT CLV_TYPES_UINT
#define BELOW_64_BITS CLV_TYPES_BELOW_64_BITS
#define INTEGERS CLV_TYPES_INTEGERS
#define FLOATS CLV_TYPES_FLOATS

/* From halves, since not every compiler has a wider type. */
INLINE uint64_t high_product(uint64_t x, uint64_t y)
{
    uint64_t low = (x & UINT32_MAX) * (y & UINT32_MAX);
    uint64_t middle = (x >> 32) * (y & UINT32_MAX) + (low >> 32);
    uint64_t other = (x & UINT32_MAX) * (y >> 32) + (middle & UINT32_MAX);

    return (x >> 32) * (y >> 32) + (middle >> 32) + (other >> 32);
}

#define BITS 8
#define WIDE_BITS 16
#include "numeric/loops/integer_lanes.inc"
#define BITS 16
#define WIDE_BITS 32
#include "numeric/loops/integer_lanes.inc"
#define BITS 32
#define WIDE_BITS 64
#include "numeric/loops/integer_lanes.inc"
#define BITS 64
#define WIDE_BITS 64
#include "numeric/loops/integer_lanes.inc"

void LOOP(compute)(const struct clv_integer_call *call, const void *const *operands, void *out,
                   size_t count)
{
    static clv_compute_loop *const by_type[] = {
        [CLV_CHAR] = compute_int8_t,     [CLV_UCHAR] = compute_uint8_t,
        [CLV_SHORT] = compute_int16_t,   [CLV_USHORT] = compute_uint16_t,
        [CLV_INT] = compute_int32_t,     [CLV_UINT] = compute_uint32_t,
        [CLV_LONG] = compute_int64_t,    [CLV_ULONG] = compute_uint64_t,
        [CLV_HALF] = compute_uint16_t,   [CLV_FLOAT] = compute_uint32_t,
        [CLV_DOUBLE] = compute_uint64_t,
    };

    by_type[call->type](call, operands, out, count);
}
