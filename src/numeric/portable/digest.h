/* A keyed, position-dependent digest of 64-bit words.
 *
 * The words form tiles of rows and columns. A column gives its plain sum, which any one wrong
 * element changes, and the sums of its words' halves times a 32-bit key for each row, which several
 * wrong elements leave alone for at most one value of one key. The keyed sums are mixed with the
 * column's position. A digest is four 32-bit totals over the columns, so they add up in any order.
 */
#ifndef CLV_NUMERIC_PORTABLE_DIGEST_H
#define CLV_NUMERIC_PORTABLE_DIGEST_H

#ifndef __OPENCL_VERSION__
#include "numeric/portable/portable.h"
#endif

#define CLV_TILE_ROWS 64
#define CLV_TILE_COLUMNS 16
#define CLV_TILE_WORDS 1024
#define CLV_DIGEST_PARTS 4

struct clv_digest {
    clv_u32 part[CLV_DIGEST_PARTS];
};

CLV_PORTABLE clv_u32 clv_row_key(clv_u64 key, clv_u64 row)
{
    return (clv_u32)clv_stir(key + row * CLV_GOLDEN_RATIO);
}

/* `column` counts from the start of the data. */
CLV_PORTABLE struct clv_digest clv_column_digest(clv_u64 key, clv_u64 column, clv_u64 plain,
                                                 clv_u64 low_halves, clv_u64 high_halves)
{
    clv_u64 keyed = clv_stir(clv_keyed(key + low_halves, column) + high_halves);
    struct clv_digest digest;

    digest.part[0] = (clv_u32)plain;
    digest.part[1] = (clv_u32)(plain >> 32);
    digest.part[2] = (clv_u32)keyed;
    digest.part[3] = (clv_u32)(keyed >> 32);
    return digest;
}

/* A fingerprint is for results that are compared between runs. It is the sum of this over their
 * words, with each half summed apart, so it does not depend on how they are cut into launches.
 * Other results have the same one with a chance of 2^-64. The constants are SplitMix64's. */
CLV_PORTABLE clv_u64 clv_word_fingerprint(clv_u64 key, clv_u64 byte_offset, clv_u64 word)
{
    word += key + byte_offset * CLV_GOLDEN_RATIO;
    word = (word ^ (word >> 30)) * CLV_U64(0xbf58476d1ce4e5b9);
    word = (word ^ (word >> 27)) * CLV_U64(0x94d049bb133111eb);
    return word ^ (word >> 31);
}

CLV_PORTABLE clv_u64 clv_join_fingerprints(clv_u64 a, clv_u64 b)
{
    return ((a >> 32) + (b >> 32)) << 32 | (clv_u32)(a + b);
}

#endif
