#include "numeric/loops/loop.h"

#include <string.h>

/* Compilers miss the 32 by 32 bit multiply, and their 64-bit one takes three times as long. */
#if defined(__AVX512F__)
#include <immintrin.h>
enum { LANES = 8 };
#define LOW_HALVES_TIMES(a, b) ((words)_mm512_mul_epu32((__m512i)(a), (__m512i)(b)))
#elif defined(__AVX2__)
#include <immintrin.h>
enum { LANES = 4 };
#define LOW_HALVES_TIMES(a, b) ((words)_mm256_mul_epu32((__m256i)(a), (__m256i)(b)))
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
