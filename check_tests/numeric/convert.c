#include "numeric/loops.h"
#include "numeric/oracle.h"
#include "numeric/type.h"
#include "support/test.h"

#include <inttypes.h>

enum { MOST_INPUTS = 1 << 17, SAMPLES = 1 << 13 };

static uint64_t in[MOST_INPUTS], out[MOST_INPUTS];

static struct clv_convert pair_at(int number)
{
    return (struct clv_convert){
        .dest = clv_type_info(CLV_CHAR + number % CLV_TYPE_COUNT),
        .src = clv_type_info(CLV_CHAR + number / CLV_TYPE_COUNT),
        .rounding = CLV_RTE,
    };
}

static void take_samples(const struct clv_convert *convert, uint64_t key, void *values,
                         size_t count)
{
    struct clv_sampler sampler = clv_convert_sampler(convert);

    sampler.key = sampler.leader_key = key;
    clv_sample_loop_baseline(&sampler, 0, convert->src->size, values, count);
}

/* Every value of a narrow source; else the edges and seeded samples. */
static size_t make_inputs(const struct clv_convert *convert)
{
    uint32_t size = convert->src->size;
    struct clv_values edges = { 0 };
    size_t count = size <= 2 ? (size_t)1 << (8 * size) : 0;

    for (size_t i = 0; i < count; i++)
        clv_store(in, size, i, i);
    if (count)
        return count;
    take_samples(convert, convert->rounding, in, SAMPLES);
    clv_add_convert_edges(&edges, convert);
    for (count = 0; count < edges.count; count++)
        clv_store(in, size, SAMPLES + count, edges.bits[count]);
    clv_values_free(&edges);
    return SAMPLES + count;
}

static void compare_with_mpfr(const struct clv_loops *loops, const struct clv_convert *convert)
{
    size_t count = make_inputs(convert);

    loops->convert(convert, in, out, count);
    for (size_t i = 0; i < count; i++) {
        uint64_t x = clv_load(in, convert->src->size, i);
        uint64_t wanted = oracle_convert(convert, x, NULL, NULL);
        uint64_t got = clv_load(out, convert->dest->size, i);

        ASSERT_QUIETLY(got == wanted && (i % 16 || clv_convert_one(convert, x) == wanted),
                       "%s: %s to %s, sat %d, rounding %d: 0x%" PRIx64 " gave 0x%" PRIx64
                       ", not 0x%" PRIx64,
                       loops->instruction_set, convert->src->name, convert->dest->name,
                       convert->saturate, convert->rounding, x, got, wanted);
    }
}

TABLE_TEST(every_reference_agrees_with_mpfr, CLV_INSTRUCTION_SET_COUNT)
{
    const struct clv_loops *loops = loops_or_skip(row);

    for (int pair = 0; loops && pair < CLV_TYPE_COUNT * CLV_TYPE_COUNT; pair++) {
        struct clv_convert convert = pair_at(pair);

        for (int mode = 0; mode < (clv_is_float(convert.dest) ? 4 : 8); mode++) {
            convert.rounding = CLV_RTE + mode % 4;
            convert.saturate = mode / 4;
            compare_with_mpfr(loops, &convert);
        }
    }
}

/* Worked out from the specification's tables, so that the oracle is checked too. */
static const struct {
    clv_type dest, src;
    bool saturate;
    clv_rounding rounding;
    uint64_t x, wanted;
} worked[] = {
    { CLV_INT, CLV_FLOAT, true, CLV_RTE, 0x7fc00000, 0 },
    { CLV_INT, CLV_FLOAT, true, CLV_RTZ, 0x4f000000, 0x7fffffff },
    { CLV_INT, CLV_FLOAT, false, CLV_RTE, 0x40200000, 2 },
    { CLV_INT, CLV_FLOAT, false, CLV_RTN, 0x80000001, 0xffffffff },
    { CLV_CHAR, CLV_UINT, false, CLV_RTZ, 0x1ff, 0xff },
    { CLV_UCHAR, CLV_INT, true, CLV_RTZ, 0xffffffff, 0 },
    { CLV_HALF, CLV_FLOAT, false, CLV_RTE, 0x477ff000, 0x7c00 },
    { CLV_HALF, CLV_FLOAT, false, CLV_RTE, 0x477fefff, 0x7bff },
    { CLV_HALF, CLV_FLOAT, false, CLV_RTP, 0xc7800000, 0xfbff },
    { CLV_HALF, CLV_FLOAT, false, CLV_RTE, 0x33000000, 0 },
    { CLV_HALF, CLV_FLOAT, false, CLV_RTP, 0x80000001, 0x8000 },
    { CLV_HALF, CLV_DOUBLE, false, CLV_RTE, 0x3ff0020000000001, 0x3c01 },
    { CLV_FLOAT, CLV_ULONG, false, CLV_RTE, 0x8000008000000001, 0x5f000001 },
    { CLV_DOUBLE, CLV_FLOAT, false, CLV_RTZ, 0x00000001, 0x36a0000000000000 },
};

TABLE_TEST(worked_examples_hold, CLV_COUNT_OF(worked))
{
    struct clv_convert convert = { clv_type_info(worked[row].dest), clv_type_info(worked[row].src),
                                   worked[row].saturate, worked[row].rounding };

    ck_assert_uint_eq(clv_convert_one(&convert, worked[row].x), worked[row].wanted);
    ck_assert_uint_eq(oracle_convert(&convert, worked[row].x, NULL, NULL), worked[row].wanted);
}

TEST(the_largest_fitting_value_fits_and_the_next_does_not)
{
    for (int pair = (CLV_HALF - CLV_CHAR) * CLV_TYPE_COUNT; pair < CLV_TYPE_COUNT * CLV_TYPE_COUNT;
         pair++) {
        struct clv_convert convert = pair_at(pair);

        for (int mode = 0; mode < 8; mode++) {
            uint64_t last = mode / 4 ? clv_top_bit(convert.src) : 0;
            bool fits, next_fits;

            convert.rounding = CLV_RTE + mode % 4;
            last |= clv_convert_largest_fitting(&convert, mode / 4);
            oracle_convert(&convert, last, NULL, &fits);
            oracle_convert(&convert, last + 1, NULL, &next_fits);
            ck_assert_msg(fits && !next_fits, "%s to %s, mode %d", convert.src->name,
                          convert.dest->name, mode);
        }
    }
}

static const struct {
    clv_type dest, src;
    uint64_t edge;
} needed_edges[] = {
    { CLV_INT, CLV_FLOAT, 0xffc00000 },           /* a quiet NaN */
    { CLV_INT, CLV_FLOAT, 0x7f800001 },           /* a signalling one */
    { CLV_INT, CLV_FLOAT, 0x4effffff },           /* the last below 2^31 */
    { CLV_INT, CLV_FLOAT, 0x3effffff },           /* the last below a half */
    { CLV_CHAR, CLV_FLOAT, 0xc3008000 },          /* -128.5 */
    { CLV_UINT, CLV_DOUBLE, 0x41effffffff00000 }, /* 2^32 - 0.5 */
    { CLV_HALF, CLV_DOUBLE, 0x3ff0020000000001 }, /* rounds wrongly by way of float */
    { CLV_HALF, CLV_FLOAT, 0x33000000 },          /* half the least subnormal */
    { CLV_HALF, CLV_UINT, 65520 },
    { CLV_FLOAT, CLV_DOUBLE, 0x47effffff0000000 }, /* the overflow threshold */
    { CLV_FLOAT, CLV_ULONG, 0x8000008000000001 },  /* rounds wrongly by way of double */
    { CLV_DOUBLE, CLV_ULONG, 0xfffffffffffffc00 }, /* carries into 2^64 */
    { CLV_SHORT, CLV_LONG, 0xffffffffffff7fff },
};

TABLE_TEST(the_edges_have_the_hard_inputs, CLV_COUNT_OF(needed_edges))
{
    struct clv_convert convert = { .dest = clv_type_info(needed_edges[row].dest),
                                   .src = clv_type_info(needed_edges[row].src) };
    struct clv_values edges = { 0 };
    bool found = false;

    clv_add_convert_edges(&edges, &convert);
    for (size_t i = 0; i < edges.count; i++)
        found = found || edges.bits[i] == needed_edges[row].edge;
    ck_assert(found);
    clv_values_free(&edges);
}

TEST(most_samples_fit_and_every_bit_moves)
{
    for (int pair = 0; pair < CLV_TYPE_COUNT * CLV_TYPE_COUNT; pair++) {
        struct clv_convert convert = pair_at(pair);
        uint64_t ones = 0, zeros = 0, moved_in_range = 0;
        size_t fitting = 0;

        take_samples(&convert, 7, in, SAMPLES);
        for (size_t i = 0; i < SAMPLES; i++) {
            uint64_t x = clv_load(in, convert.src->size, i);
            bool fits;

            oracle_convert(&convert, x, NULL, &fits);
            fitting += fits;
            ones |= x;
            zeros |= ~x;
            moved_in_range |= fits ? x : 0;
        }
        ck_assert_msg(fitting > SAMPLES / 2, "%s to %s: %zu fit", convert.src->name,
                      convert.dest->name, fitting);
        ck_assert_uint_eq(ones & zeros, clv_all_bits(convert.src));
        ck_assert_uint_eq(~moved_in_range & clv_low_bits(convert.src->fraction_bits), 0);
    }
}

static const struct {
    clv_type type;
    uint64_t bits;
    const char *text;
} decimals[] = {
    { CLV_CHAR, 0x80, "-128" },
    { CLV_ULONG, UINT64_MAX, "18446744073709551615" },
    { CLV_LONG, 0x8000000000000000, "-9223372036854775808" },
    { CLV_HALF, 0x7bff, "65504" },
    { CLV_HALF, 0xfc01, "-nan" },
    { CLV_FLOAT, 0x3dcccccd, "0.100000001" },
    { CLV_FLOAT, 0x80000000, "-0" },
    { CLV_FLOAT, 0xff800000, "-inf" },
    { CLV_DOUBLE, 0x8000000000000001, "-4.9406564584124654e-324" },
};

TABLE_TEST(values_print_as_numbers, CLV_COUNT_OF(decimals))
{
    char text[CLV_VALUE_TEXT_SIZE];

    clv_write_decimal(text, clv_type_info(decimals[row].type), decimals[row].bits);
    ck_assert_str_eq(text, decimals[row].text);
}
