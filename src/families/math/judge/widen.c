/* The filter works on doubles, whatever the case's types. */
#include "numeric/loops/loop.h"

#include <string.h>

#include "families/math/judge/comparison.inc"

/* Keeps a NaN as signalling as it was, which a conversion would not. */
INLINE void widen_floats(uint32_t size, const void *restrict in, double *restrict out, size_t count)
{
    const uint32_t fraction_bits = CLV_FRACTION_BITS(size);
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    const int64_t infinity = (int64_t)(sign - (UINT64_C(1) << fraction_bits));

    for (size_t i = 0; i < count; i++) {
        uint64_t bits = clv_load(in, size, i);
        int64_t magnitude = (int64_t)(bits & (sign - 1));
        int64_t moved = magnitude << (52 - fraction_bits);
        /* A subnormal is made as the difference of two normal numbers, which no FPU is slow at. */
        bool is_subnormal = magnitude < INT64_C(1) << fraction_bits;
        int64_t rebias = (int64_t)(1023 - (size == 2 ? 15 : 127)) << 52;
        double least_normal = size == 2 ? 0x1p-14 : 0x1p-126, value;
        int64_t wide = moved + rebias + (is_subnormal ? INT64_C(1) << 52 : 0);

        memcpy(&value, &wide, sizeof value);
        value -= is_subnormal ? least_normal : 0;
        memcpy(&wide, &value, sizeof wide);
        wide = (magnitude >= infinity ? moved | EXPONENT_BITS : wide) |
               (int64_t)((bits & sign) << (64 - 8 * size));
        memcpy(&out[i], &wide, sizeof wide);
    }
}

void LOOP(widen)(const struct clv_type_info *type, const void *array, size_t from, double *out,
                 size_t count)
{
    const void *in = (const unsigned char *)array + from * type->size;

    if (!clv_is_float(type) && type->is_signed)
        for (size_t i = 0; i < count; i++)
            out[i] = ((const int32_t *)in)[i];
    else if (!clv_is_float(type)) /* a NaN's code, which changes nothing */
        for (size_t i = 0; i < count; i++)
            out[i] = 2;
    else if (type->size == 2)
        widen_floats(2, in, out, count);
    else if (type->size == 4)
        widen_floats(4, in, out, count);
    else
        memcpy(out, in, count * sizeof *out);
}
