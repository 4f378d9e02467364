#include "numeric/loops.h"
#include "base/random.h"
#include "numeric/oracle.h"
#include "support/test.h"

#include <string.h>

enum { TILES = 3, WORDS = TILES * CLV_TILE_WORDS };

static uint64_t data[WORDS], other[WORDS];

static void randomise(uint64_t *words, uint64_t key)
{
    for (size_t i = 0; i < WORDS; i++)
        words[i] = clv_random(key, i);
}

static uint64_t sample_at(struct clv_sampler sampler, uint64_t index)
{
    return clv_sample_next(sampler, index, &(struct clv_sample){ 0 }, true);
}

TABLE_TEST(the_sample_loop_gives_what_the_device_computes, CLV_INSTRUCTION_SET_COUNT)
{
    const struct clv_loops *loops = loops_or_skip(row);

    for (uint32_t trial = 0; loops && trial < 4 * CLV_TYPE_COUNT; trial++) {
        const struct clv_type_info *type = clv_type_info(CLV_CHAR + trial / 4);
        struct clv_sampler sampler =
            trial % 4 == 3 ? clv_sampler_in_order(3) : clv_sampler_for_whole(type);
        uint64_t first = clv_random(2, trial) >> 33;

        sampler.key = trial;
        sampler.leader_key = ~trial;
        sampler.reuse_bits = trial % 4 == 1 ? 5 : 0;
        if (trial % 4 == 2)
            sampler.mode = clv_is_float(type) ? CLV_SAMPLE_PARTNER : CLV_SAMPLE_INTEGER_PARTNER;
        loops->sample(&sampler, first, type->size, data, WORDS - 1);
        for (size_t i = 0; i < WORDS - 1; i++)
            ASSERT_QUIETLY(clv_load(data, type->size, i) ==
                               (sample_at(sampler, first + i) & clv_all_bits(type)),
                           "trial %u, index %zu", trial, i);
    }
}

TABLE_TEST(samples_hold_like_and_unlike_vectors_and_ties, 2)
{
    const struct clv_convert convert = { clv_type_info(CLV_FLOAT), clv_type_info(CLV_DOUBLE), false,
                                         CLV_RTE };
    struct clv_sampler sampler = clv_convert_sampler(&convert);
    size_t like = 0, unlike = 0, ties = 0, near_ties = 0, repeats = 0;

    sampler.reuse_bits = 5 * (uint64_t)row;
    for (uint64_t vector = 0; vector < 65536; vector++) {
        uint64_t differences = 0;

        for (uint64_t i = 16 * vector; i < 16 * vector + 16; i++) {
            uint64_t x = sample_at(sampler, i);

            differences |= (x ^ sample_at(sampler, 16 * vector)) >> 52;
            ties += (x & 0x1fffffff) == 0x10000000;
            near_ties += (x & 0x1fffffff) == 0x10000001;
            repeats += x == sample_at(sampler, i + CLV_SAMPLE_GROUP);
        }
        like += !differences;
        unlike += differences > 0x80;
    }
    ck_assert_uint_gt(like, 8192);
    ck_assert_uint_gt(unlike, 32768);
    ck_assert_uint_gt(ties, 1000);
    ck_assert_uint_gt(near_ties, 500);
    ck_assert_uint_lt(repeats, 16384);
}

static struct clv_digest digest_of(const struct clv_loops *loops, uint64_t key)
{
    struct clv_digest digest = { { 0 } };
    struct clv_digest_key expanded;

    clv_digest_key_init(&expanded, key);
    loops->digest(&expanded, 0, data, 1, &digest);
    loops->digest(&expanded, 1, data + CLV_TILE_WORDS, TILES - 1, &digest);
    return digest;
}

static bool digest_is(const struct clv_loops *loops, uint64_t key, struct clv_digest wanted)
{
    struct clv_digest got = digest_of(loops, key);

    return !memcmp(&got, &wanted, sizeof got);
}

static void swap(size_t a, size_t b)
{
    uint64_t word = data[a];

    data[a] = data[b];
    data[b] = word;
}

TABLE_TEST(a_digest_sees_every_change, CLV_INSTRUCTION_SET_COUNT)
{
    const struct clv_loops *loops = loops_or_skip(row);
    struct clv_digest clean;

    if (!loops)
        return;
    randomise(data, 3);
    clean = digest_of(clv_loops_for(CLV_BASELINE), 9);
    ck_assert(digest_is(loops, 9, clean));
    ck_assert(!digest_is(loops, 10, clean));
    for (size_t i = 0; i < WORDS; i++) {
        /* The next column, the next row and the next tile. */
        static const size_t distances[] = { 1, CLV_TILE_COLUMNS, CLV_TILE_WORDS };
        size_t j = (i + distances[i % 3]) % WORDS;

        data[i] ^= UINT64_C(1) << i % 64;
        ASSERT_QUIETLY(!digest_is(loops, 9, clean), "one bit of word %zu", i);
        data[i] ^= UINT64_C(1) << i % 64;
        swap(i, j);
        ASSERT_QUIETLY(!digest_is(loops, 9, clean), "words %zu and %zu swapped", i, j);
        swap(i, j);
        data[i] ^= UINT64_C(1) << 63;
        data[j] ^= UINT64_C(1) << 63;
        ASSERT_QUIETLY(!digest_is(loops, 9, clean), "the signs of words %zu and %zu", i, j);
        data[i] ^= UINT64_C(1) << 63;
        data[j] ^= UINT64_C(1) << 63;
    }
}

TABLE_TEST(poison_is_finite_and_never_the_answer, CLV_INSTRUCTION_SET_COUNT)
{
    const struct clv_loops *loops = loops_or_skip(row);

    for (uint32_t trial = 0; loops && trial < 50 * CLV_TYPE_COUNT; trial++) {
        const struct clv_type_info *type = clv_type_info(CLV_CHAR + trial % CLV_TYPE_COUNT);
        size_t count = WORDS - 1;

        randomise(data, trial);
        memset(other, 0, sizeof other);
        loops->poison(clv_poison_for(clv_random(4, trial), type->size), data, other,
                      count * type->size);
        for (size_t i = 0; i < count; i++) {
            uint64_t poison = clv_load(other, type->size, i);

            ASSERT_QUIETLY((poison ^ clv_load(data, type->size, i)) & clv_top_bit(type),
                           "the answer's sign");
            ASSERT_QUIETLY(clv_magnitude(type, poison) > 1 && poison != clv_all_bits(type) &&
                               !clv_is_inf_or_nan(type, poison),
                           "a special value");
        }
        ck_assert_uint_eq(clv_load(other, type->size, count), 0);
    }
}

TABLE_TEST(repoisoning_sees_any_wrong_byte_and_then_changes_nothing, CLV_INSTRUCTION_SET_COUNT)
{
    enum { BYTES = 3 * 256 + 22 };
    const struct clv_loops *loops = loops_or_skip(row);
    const struct clv_poison poison = clv_poison_for(clv_random(4, 1), 2);
    uint64_t wanted[BYTES / 8 + 1];

    randomise(data, 5);
    for (size_t wrong = 0; loops && wrong <= BYTES; wrong++) {
        memcpy(other, data, sizeof wanted);
        ((unsigned char *)other)[wrong] ^= 1 << wrong % 8;
        memcpy(wanted, other, sizeof wanted);
        if (wrong == BYTES)
            loops->poison(poison, data, wanted, BYTES);
        ASSERT_QUIETLY(loops->repoison(poison, data, other, BYTES) == (wrong == BYTES) &&
                           !memcmp(other, wanted, sizeof wanted),
                       "byte %zu", wrong);
    }
}

TABLE_TEST(folding_and_flushing_change_only_what_they_may, CLV_INSTRUCTION_SET_COUNT)
{
    const struct clv_canonical_rule rule = {
        .operands = 1,
        .sign = 0x80000000,
        .largest_positive = 100,
        .largest_negative = 50,
        .loose_zero_from = 1,
        .loose_zero_count = 10,
        .out_sign = 0x8000,
        .out_infinity = 0x7c00,
        .out_nan = 0x7e00,
    };
    const uint32_t operands[] = { 100, 101, 0x80000032, 0x80000033, 0, 1, 10, 11, 5, 20, 20, 20 };
    const uint16_t got[] = { 7,      7,      7,      7,      0x8000, 0x8000,
                             0x8000, 0x8000, 0x8001, 0xfc01, 0xfc00, 0x7fff };
    const uint16_t wanted[] = { 7, 0, 7, 0, 0x8000, 0, 0, 0x8000, 0x8001, 0x7e00, 0xfc00, 0x7e00 };
    const uint32_t wanted_flushed[] = { 100, 101, 0x80000000, 0x80000033, 0 };
    const struct clv_loops *loops = loops_or_skip(row);
    uint16_t canonical[CLV_COUNT_OF(got)];
    uint32_t flushed[CLV_COUNT_OF(wanted_flushed)];

    if (!loops)
        return;
    loops->canonicalise(&rule, 4, operands, 2, got, canonical, CLV_COUNT_OF(got));
    ck_assert_mem_eq(canonical, wanted, sizeof wanted);
    loops->flush(50, 4, operands, flushed, CLV_COUNT_OF(flushed));
    ck_assert_mem_eq(flushed, wanted_flushed, sizeof flushed);
}
