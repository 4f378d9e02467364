/* The rows of integer.def on the two types of BITS bits. This file includes itself for each. */
#ifndef IS_SIGNED

#define S PASTE(PASTE(int, BITS), _t)
#define U PASTE(u, S)
#define F uint16_t
#define N uint8_t
/* Arithmetic in A wraps, and is never promoted to a signed int. */
#if BITS == 64
#define A uint64_t
#else
#define A uint32_t
#endif

#define OWN(name) PASTE(name##_, T)
#define IS_NEGATIVE(v) (IS_SIGNED && (S)(v) < 0)
#define MOST ((T)((U) ~(A)0 >> IS_SIGNED))
#define LEAST ((T) ~(A)MOST)
#define COUNT(v) ((A)(v) & (BITS - 1))
#define LOW_24(v) ((((A)(v)&0xffffff) ^ (A)IS_SIGNED << 23) - ((A)IS_SIGNED << 23))
#define IS_TRUE(v) (((U)(v)&value_bits) != 0)
#define TRUTH_OF(holds) ((holds) ? truth : 0)
#define BYTE_PRODUCT(X, Y, shift) ((X)((A)x >> (shift)) * (Y)((A)y >> (shift)))
#define DOT_OF(X, Y)                                                                               \
    (T)(BYTE_PRODUCT(X, Y, 0) + BYTE_PRODUCT(X, Y, 8) + BYTE_PRODUCT(X, Y, 16) +                   \
        BYTE_PRODUCT(X, Y, 24))

#define IS_SIGNED 1
#define T S
#define W PASTE(PASTE(int, WIDE_BITS), _t)
#include "numeric/loops/integer_lanes.inc"
#define IS_SIGNED 0
#define T U
#define W PASTE(PASTE(uint, WIDE_BITS), _t)
#include "numeric/loops/integer_lanes.inc"

#undef A
#undef BITS
#undef WIDE_BITS

#else

INLINE T OWN(add_sat)(T x, T y)
{
    T sum = (T)((A)x + (A)y);

    if (!IS_SIGNED)
        return (T)(sum < x ? MOST : sum);
    return IS_NEGATIVE((x ^ sum) & (y ^ sum)) ? (T)(IS_NEGATIVE(x) ? LEAST : MOST) : sum;
}

INLINE T OWN(sub_sat)(T x, T y)
{
    T difference = (T)((A)x - (A)y);

    if (!IS_SIGNED)
        return (T)(x < y ? LEAST : difference);
    return IS_NEGATIVE((x ^ y) & (x ^ difference)) ? (T)(IS_NEGATIVE(x) ? LEAST : MOST)
                                                   : difference;
}

INLINE T OWN(clamp)(T x, T low, T high)
{
    T raised = (T)(x > low ? x : low);

    return (T)(raised < high ? raised : high);
}

/* Adds neighbouring counts, of ever more bits. */
INLINE A OWN(ones)(A bits)
{
    bits -= bits >> 1 & (A)-1 / 3;
    bits = (bits & (A)-1 / 5) + (bits >> 2 & (A)-1 / 5);
    bits = (bits + (bits >> 4)) & (A)-1 / 17;
#pragma GCC unroll 3
    for (int shift = 8; shift < BITS; shift *= 2)
        bits += bits >> shift;
    return bits & 127;
}

INLINE A OWN(leading_zeros)(T x)
{
    A bits = (U)x;

#pragma GCC unroll 6
    for (int shift = 1; shift < BITS; shift *= 2)
        bits |= bits >> shift;
    return BITS - OWN(ones)(bits);
}

/* Swaps neighbouring runs of bits, of ever greater length. */
INLINE A OWN(reverse)(T x)
{
    A bits = (U)x;

#pragma GCC unroll 6
    for (int shift = 1; shift < BITS; shift *= 2) {
        A lower = (A)-1 / (((A)1 << shift) + 1);

        bits = (bits & lower) << shift | (bits >> shift & lower);
    }
    return bits;
}

INLINE T OWN(mul_hi)(T x, T y)
{
    if (BITS < 64)
        return (T)((W)((W)x * (W)y) >> BITS % 64);
    return (T)((A)high_product((U)x, (U)y) - (IS_NEGATIVE(x) ? (A)y : 0) -
               (IS_NEGATIVE(y) ? (A)x : 0));
}

INLINE T OWN(mad_sat)(T x, T y, T z)
{
    U low = (U)((A)x * (A)y + (A)z);
    T high = (T)((A)OWN(mul_hi)(x, y) + (low < (U)z) - IS_NEGATIVE(z));

    if (high == (T)(0 - (A)IS_NEGATIVE(low)))
        return (T)low;
    return IS_NEGATIVE(high) ? LEAST : MOST;
}

/* Where there is no quotient, it changes the operands as the kernel does. Up to 32 bits a quotient
 * of doubles truncates to the right one, and vectorises. */
INLINE T OWN(divide)(T x, T y, bool gives_remainder)
{
    T quotient;

    y = (T)(y | (y == 0));
    x = IS_SIGNED && (x == LEAST) & (y == (T)-1) ? (T)0 : x;
    quotient = BITS < 64 ? (T)((double)x / (double)y) : (T)(x / y);
    return (T)(gives_remainder ? (A)x - (A)quotient * (A)y : (A)quotient);
}

/* The field's bits, in their place. */
INLINE A OWN(field_mask)(F field, A *offset)
{
    A count;

    *offset = (A)(field & 255) % (BITS + 1);
    count = (A)(field >> 8) % (BITS + 1 - *offset);
    *offset = COUNT(*offset);
    return count ? (A)((U) ~(A)0 >> (BITS - count)) << *offset : 0;
}

INLINE A OWN(insert)(T base, T inserted, F field)
{
    A offset, mask = OWN(field_mask)(field, &offset);

    return ((A)base & ~mask) | ((A)inserted << offset & mask);
}

INLINE A OWN(extract)(T base, F field, bool extends_sign)
{
    A offset, mask = OWN(field_mask)(field, &offset);
    A sign = extends_sign ? (mask >> offset) - (mask >> offset >> 1) : 0;

    return ((((A)base & mask) >> offset) ^ sign) - sign;
}

/* NOLINTNEXTLINE(readability-function-size): the table makes its cases. */
static void OWN(compute)(const struct clv_integer_call *call, const void *const *operands,
                         void *out, size_t count)
{
    const uint32_t own_type = 1U << (CLV_CHAR + 2 * __builtin_ctz(sizeof(T)) + !IS_SIGNED);
    const U value_bits = (U)((U) ~(A)0 >> (call->type >= CLV_HALF));
    const bool is_scalar = call->is_scalar;
    const S truth = is_scalar ? 1 : -1;
    const void *second = operands[operands[1] != NULL], *third = operands[operands[2] ? 2 : 0];

    switch (call->operation) {
#define FUNCTION(id, name, call, types, R, X, Y, Z, traits, inputs, defined, value)                \
    case CLV_OPERATION_##id: {                                                                     \
        const X *restrict xs = operands[0];                                                        \
        const Y *restrict ys = second;                                                             \
        const Z *restrict zs = third;                                                              \
        R *restrict results = out;                                                                 \
                                                                                                   \
        for (size_t i = 0; (types)&own_type && i < count; i++) {                                   \
            X x = xs[i];                                                                           \
            __attribute__((unused)) Y y = ys[i];                                                   \
            __attribute__((unused)) Z z = zs[i];                                                   \
                                                                                                   \
            results[i] = (R)(value);                                                               \
        }                                                                                          \
        break;                                                                                     \
    }
#define OPERATOR FUNCTION
#include "numeric/integer.def"
    default:
        break;
    }
}

#undef IS_SIGNED
#undef T
#undef W

#endif
