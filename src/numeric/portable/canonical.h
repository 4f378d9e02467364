/* Canonical forms: where several results are legal, maps them all to one, so that they compare and
 * digest alike. Nothing illegal may map to the expected form. */
#ifndef CLV_NUMERIC_PORTABLE_CANONICAL_H
#define CLV_NUMERIC_PORTABLE_CANONICAL_H

#ifndef __OPENCL_VERSION__
#include "numeric/portable/portable.h"
#endif

struct clv_canonical_rule {
    clv_u64
        operands; /* how many leading operands, of one floating type, it looks at; 0: no change */
    clv_u64 sign; /* their sign bit */
    clv_u64 largest_positive; /* past these magnitudes the result is undefined, and maps to 0 */
    clv_u64 largest_negative;
    clv_u64 loose_zero_from; /* within these magnitudes a result of -0 maps to +0 */
    clv_u64 loose_zero_count;
    clv_u64 out_sign;     /* 0 for an integer result */
    clv_u64 out_infinity; /* a greater magnitude maps to out_nan; all ones for an integer result */
    clv_u64 out_nan;
};

/* A macro, so that the host can work on 32-bit types in 32-bit lanes. */
#define CLV_DEFINE_CANONICALISE(name, word)                                                        \
    CLV_PORTABLE word name(struct clv_canonical_rule rule, word operand, word got)                 \
    {                                                                                              \
        word magnitude = operand & ~(word)rule.sign;                                               \
        word largest =                                                                             \
            operand & (word)rule.sign ? (word)rule.largest_negative : (word)rule.largest_positive; \
        word loose = magnitude - (word)rule.loose_zero_from < (word)rule.loose_zero_count          \
                         ? (word)rule.out_sign                                                     \
                         : 0;                                                                      \
                                                                                                   \
        got = got == loose ? 0 : got;                                                              \
        got = (got & ~(word)rule.out_sign) > (word)rule.out_infinity ? (word)rule.out_nan : got;   \
        return magnitude > largest ? 0 : got;                                                      \
    }

CLV_DEFINE_CANONICALISE(clv_canonicalise_32, clv_u32)
CLV_DEFINE_CANONICALISE(clv_canonicalise_64, clv_u64)

#endif
