/* Vectors of doubles, as wide as the instruction set being compiled has them. */
#include "numeric/loops/loop.h"

#include <math.h>
#include <string.h>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
enum { LANES = 8 };
#elif defined(__AVX2__)
enum { LANES = 4 };
#else
enum { LANES = 2 };
#endif

typedef double reals __attribute__((vector_size(8 * LANES), may_alias));
typedef int64_t masks __attribute__((vector_size(8 * LANES), may_alias));

typedef uint64_t words __attribute__((vector_size(8 * LANES)));

INLINE reals all(double value)
{
    reals each;

    for (size_t i = 0; i < LANES; i++)
        each[i] = value;
    return each;
}

INLINE masks pick_bits(masks when, masks then, masks otherwise)
{
    return (when & then) | (~when & otherwise);
}

INLINE reals pick(masks when, reals then, reals otherwise)
{
    return (reals)pick_bits(when, (masks)then, (masks)otherwise);
}

INLINE reals magnitude_of(reals x)
{
    return (reals)((masks)x & INT64_MAX);
}

INLINE reals with_sign_of(reals magnitude, reals x)
{
    return (reals)((masks)magnitude | ((masks)x & INT64_MIN));
}

INLINE masks is_nan(reals x)
{
    return (masks)(x != x); /* NOLINT(misc-redundant-expression) */
}

INLINE bool is_everywhere(masks mask)
{
#if defined(__AVX512F__)
    return _mm512_movepi64_mask((__m512i)mask) == 0xff;
#elif defined(__AVX2__)
    return _mm256_movemask_pd((__m256d)mask) == 0xf;
#else
    return (mask[0] & mask[1]) != 0;
#endif
}
