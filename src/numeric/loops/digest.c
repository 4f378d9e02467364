/* Canonicalising results, and reducing them to digests. */
#include "numeric/loops/loop.h"

#include <string.h>

INLINE void canonicalise_sized(struct clv_canonical_rule rule, uint32_t in,
                               const void *restrict operand, uint32_t out, const void *got,
                               void *canonical, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t x = clv_load(operand, in, i);
        uint64_t result = clv_load(got, out, i);

        if (in == 8 || out == 8)
            clv_store(canonical, out, i, clv_canonicalise_64(rule, x, result));
        else
            clv_store(canonical, out, i, clv_canonicalise_32(rule, (uint32_t)x, (uint32_t)result));
    }
}

void LOOP(canonicalise)(const struct clv_canonical_rule *rule, uint32_t operand_size,
                        const void *restrict operand, uint32_t size, const void *got,
                        void *canonical, size_t count)
{
    WITH_CONSTANT_SIZE(
        IN, operand_size,
        WITH_CONSTANT_SIZE(OUT, size,
                           canonicalise_sized(*rule, IN, operand, OUT, got, canonical, count)));
}

#define FLUSH_LANES(word)                                                                          \
    for (size_t i = 0; i < count; i++) {                                                           \
        const word sign = (word)((word)-1 / 2 + 1);                                                \
        word x = ((const word *)in)[i];                                                            \
                                                                                                   \
        ((word *)out)[i] = (word)(x & ~sign) <= (word)largest ? x & sign : x;                      \
    }

void LOOP(flush)(uint64_t largest, uint32_t size, const void *restrict in, void *restrict out,
                 size_t count)
{
    if (size == 2) {
        FLUSH_LANES(uint16_t)
    } else if (size == 4) {
        FLUSH_LANES(uint32_t)
    } else {
        FLUSH_LANES(uint64_t)
    }
}

/* Compilers miss the 32 by 32 bit multiply, and their 64-bit one takes three times as long. */
#if defined(__AVX512F__)
#include <immintrin.h>
enum { LANES = 8 };
#define LOW_HALVES_TIMES(a, b) ((words)_mm512_mul_epu32((__m512i)(a), (__m512i)(b)))
#elif defined(__AVX2__)
#include <immintrin.h>
enum { LANES = 4 };
#define LOW_HALVES_TIMES(a, b) ((words)_mm256_mul_epu32((__m256i)(a), (__m256i)(b)))
#elif defined(__ARM_NEON)
#include <arm_neon.h>
enum { LANES = 2 };
#define LOW_HALVES_TIMES(a, b)                                                                     \
    ((words)vmull_u32(vmovn_u64((uint64x2_t)(a)), vmovn_u64((uint64x2_t)(b))))
#else
enum { LANES = 2 };
#define LOW_HALVES_TIMES(a, b) (((a)&UINT32_MAX) * (b))
#endif

typedef uint64_t words __attribute__((vector_size(8 * LANES)));

enum { VECTORS = CLV_TILE_COLUMNS / LANES };

struct column_sums {
    uint64_t plain[CLV_TILE_COLUMNS];
    uint64_t low[CLV_TILE_COLUMNS];
    uint64_t high[CLV_TILE_COLUMNS];
};

INLINE void sum_columns(const struct clv_digest_key *key, const unsigned char *tile,
                        struct column_sums *sums)
{
    words plain[VECTORS] = { { 0 } };
    words low[VECTORS] = { { 0 } };
    words high[VECTORS] = { { 0 } };

    for (size_t row = 0; row < CLV_TILE_ROWS; row++) {
        words row_key = (words){ 0 } + key->row[row];

        for (size_t v = 0; v < VECTORS; v++, tile += sizeof(words)) {
            words data;

            memcpy(&data, tile, sizeof data);
            plain[v] += data;
            low[v] += LOW_HALVES_TIMES(data, row_key);
            high[v] += LOW_HALVES_TIMES(data >> 32, row_key);
        }
    }
    memcpy(sums->plain, plain, sizeof plain);
    memcpy(sums->low, low, sizeof low);
    memcpy(sums->high, high, sizeof high);
}

void LOOP(digest)(const struct clv_digest_key *key, size_t first_tile, const void *tiles,
                  size_t tile_count, struct clv_digest *digest)
{
    struct clv_digest total = *digest;

    for (size_t tile = 0; tile < tile_count; tile++) {
        uint64_t first_column = (uint64_t)(first_tile + tile) * CLV_TILE_COLUMNS;
        struct column_sums sums;

        sum_columns(key, (const unsigned char *)tiles + tile * CLV_TILE_BYTES, &sums);
        for (size_t c = 0; c < CLV_TILE_COLUMNS; c++) {
            struct clv_digest column = clv_column_digest(key->key, first_column + c, sums.plain[c],
                                                         sums.low[c], sums.high[c]);

            for (size_t part = 0; part < CLV_DIGEST_PARTS; part++)
                total.part[part] += column.part[part];
        }
    }
    *digest = total;
}

uint64_t LOOP(fingerprint)(uint64_t key, uint64_t first, const void *bytes, size_t size)
{
    size_t count = size / sizeof(uint64_t);
    uint64_t whole = 0, high = 0, last = 0, position = key + first * CLV_GOLDEN_RATIO;

    for (size_t i = 0; i < count; i++, position += sizeof(uint64_t) * CLV_GOLDEN_RATIO) {
        uint64_t word;

        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        word = clv_word_fingerprint(position, 0, word);
        whole += word;
        high += word >> 32;
    }
    memcpy(&last, (const char *)bytes + count * sizeof last, size % sizeof last);
    return clv_join_fingerprints(high << 32 | (uint32_t)whole,
                                 size % sizeof last ? clv_word_fingerprint(position, 0, last) : 0);
}
