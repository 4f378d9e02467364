/* Folding: where several results are legal, maps them all to one, so that they compare and digest
 * alike. Nothing illegal may fold to the expected form. */
#ifndef CLV_NUMERIC_PORTABLE_FOLD_H
#define CLV_NUMERIC_PORTABLE_FOLD_H

#ifndef __OPENCL_VERSION__
#include "numeric/portable/portable.h"
#endif

struct clv_fold {
    clv_u64
        operands; /* how many leading operands, of one floating type, it looks at; 0: no folding */
    clv_u64 sign; /* their sign bit */
    clv_u64 largest_positive; /* past these magnitudes the result is undefined, and folds to 0 */
    clv_u64 largest_negative;
    clv_u64 loose_zero_from; /* within these magnitudes a result of -0 folds to +0 */
    clv_u64 loose_zero_count;
    clv_u64 out_sign;     /* 0 for an integer result */
    clv_u64 out_infinity; /* a greater magnitude folds to out_nan; all ones for an integer result */
    clv_u64 out_nan;
};

/* A macro, so that the host can fold 32-bit types in 32-bit lanes. */
#define CLV_DEFINE_FOLD(name, word)                                                                \
    CLV_PORTABLE word name(struct clv_fold fold, word operand, word got)                           \
    {                                                                                              \
        word magnitude = operand & ~(word)fold.sign;                                               \
        word largest =                                                                             \
            operand & (word)fold.sign ? (word)fold.largest_negative : (word)fold.largest_positive; \
        word loose = magnitude - (word)fold.loose_zero_from < (word)fold.loose_zero_count          \
                         ? (word)fold.out_sign                                                     \
                         : 0;                                                                      \
                                                                                                   \
        got = got == loose ? 0 : got;                                                              \
        got = (got & ~(word)fold.out_sign) > (word)fold.out_infinity ? (word)fold.out_nan : got;   \
        return magnitude > largest ? 0 : got;                                                      \
    }

CLV_DEFINE_FOLD(clv_fold_32, clv_u32)
CLV_DEFINE_FOLD(clv_fold_64, clv_u64)

#endif
