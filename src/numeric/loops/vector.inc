/* Vectors of WORD_BITS-bit words as wide as the instruction set has them, and the few operations
 * that C cannot say. Left to vectorise scalar code, GCC spends half its instructions on moving
 * masks and shift counts about. */
#define WORD PASTE(PASTE(uint, WORD_BITS), _t)
#define NAMED(name) PASTE(name##_, WORD_BITS)
#define VECTOR NAMED(vector)
#define TOP_BIT ((WORD)1 << (WORD_BITS - 1))

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#elif defined(__ARM_NEON)
#define VECTOR_BYTES 16
#else
#define VECTOR_BYTES (WORD_BITS / 8) /* SSE2 cannot shift each lane by its own count */
#endif

typedef WORD VECTOR __attribute__((vector_size(VECTOR_BYTES), may_alias, aligned(1)));
typedef PASTE(PASTE(int, WORD_BITS), _t) NAMED(signed_vector)
    __attribute__((vector_size(VECTOR_BYTES)));

#define EACH(word) ((VECTOR){ 0 } + (word))

/* A mask: all ones where a < b as signed numbers, else zero. */
#define BELOW(a, b) ((VECTOR)((NAMED(signed_vector))EACH(a) < (NAMED(signed_vector))EACH(b)))
/* As BELOW(a, 0), which takes two instructions with AVX-512. */
#define BELOW_ZERO(a) ((VECTOR)((NAMED(signed_vector))(a) >> (WORD_BITS - 1)))
#define SELECT(mask, a, b) ((b) ^ (((a) ^ (b)) & (mask)))

INLINE VECTOR NAMED(least)(VECTOR a, VECTOR b)
{
#if defined(__AVX512F__)
    return (VECTOR)PASTE(_mm512_min_epu, WORD_BITS)((__m512i)a, (__m512i)b);
#elif defined(__AVX2__) && WORD_BITS == 32
    return (VECTOR)_mm256_min_epu32((__m256i)a, (__m256i)b);
#elif defined(__ARM_NEON) && WORD_BITS == 32
    return (VECTOR)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
#else
    return SELECT((VECTOR)(a < b), a, b);
#endif
}

/* Moves the leading one, which is among the top `size` bytes, to the top, and says how far. */
INLINE VECTOR NAMED(normalise)(VECTOR value, VECTOR *shifted, int size)
{
#if defined(__AVX512CD__)
    (void)size;
    *shifted = (VECTOR)PASTE(_mm512_lzcnt_epi, WORD_BITS)((__m512i)(value | 1));
    return value << *shifted;
#elif defined(__ARM_NEON) && WORD_BITS == 32
    (void)size;
    *shifted = (VECTOR)vclzq_u32((uint32x4_t)(value | 1));
    return value << *shifted;
#else
    *shifted = EACH(0);
    for (WORD step = 4 * (WORD)size; step; step /= 2) {
        VECTOR shift = (VECTOR)(value >> (WORD_BITS - step) == 0) & step;

        *shifted += shift;
        value <<= shift;
    }
    return value;
#endif
}
