#include "numeric/loops.h"
#include "numeric/oracle.h"
#include "support/test.h"

#include <inttypes.h>

/* Whole vectors at every width, and no whole number of the widest registers. */
enum { SAMPLES = 48 * 171, MOST_INPUTS = 1 << 17 };

static uint64_t in[CLV_MAX_OPERANDS][MOST_INPUTS], out[MOST_INPUTS];
static const void *const operands[CLV_MAX_OPERANDS] = { in[0], in[1], in[2] };

static void take_samples(const struct clv_relation *relation, size_t operand, uint64_t reuse_bits)
{
    struct clv_sampler sampler = clv_relation_sampler(relation, operand);

    sampler.key = 1 + operand;
    sampler.leader_key = clv_sample_is_partner(sampler.mode) ? 1 : sampler.key;
    sampler.reuse_bits = reuse_bits;
    clv_sample_loop_baseline(&sampler, 0, relation->type->size, in[operand], SAMPLES);
}

/* Every input where there are at most 2^16; else seeded samples and the edges. */
static size_t make_inputs(const struct clv_relation *relation)
{
    uint32_t size = relation->type->size, arity = clv_relation_operand_count(relation);
    bool is_whole = size * arity <= 2 && !clv_relation_reduces(relation);
    struct clv_values edges = { 0 };
    size_t count;

    for (size_t k = 0; k < arity; k++) {
        take_samples(relation, k, 0);
        for (size_t i = 0; is_whole && i < 1 << 16; i++)
            clv_store(in[k], size, i, i >> 8 * k);
    }
    if (is_whole)
        return 1 << 16;
    clv_add_relation_edges(&edges, relation);
    ck_assert_uint_le(edges.count / arity, 6000);
    for (size_t i = 0; i < edges.count; i++) {
        ASSERT_QUIETLY(edges.bits[i] <= clv_all_bits(relation->type), "edge %zu is too wide", i);
        clv_store(in[i % arity], size, SAMPLES + i / arity, edges.bits[i]);
    }
    count = SAMPLES + edges.count / arity;
    clv_values_free(&edges);
    return count;
}

static uint64_t flushed_if_asked(const struct clv_relation *relation, uint64_t bits)
{
    return relation->flushes && oracle_class(relation->type, bits) == CLV_CLASS_SUBNORMAL ? 0
                                                                                          : bits;
}

static uint64_t pick_bit_by_bit(const uint64_t *v)
{
    uint64_t result = 0;

    for (int place = 0; place < 64; place++)
        result += (v[1 & v[2] >> place] >> place & 1) << place;
    return result;
}

static uint64_t oracle_relate(const struct clv_relation *relation, uint32_t width,
                              const uint64_t *v)
{
    const struct clv_type_info *type = relation->type;
    const struct clv_type_info *as_signed = clv_type_info(clv_integer_type(type->size, true));
    uint64_t truth = width == 1 ? 1 : clv_all_bits(type);
    uint32_t negatives = 0;

    switch (relation->kind) {
    case CLV_RELATION_CLASS:
        return oracle_class(type, v[0]) & relation->true_for ? truth : 0;
    case CLV_RELATION_SIGN:
        return oracle_is_negative(type, v[0]) ? truth : 0;
    case CLV_RELATION_ORDER:
        return oracle_order(type, flushed_if_asked(relation, v[0]),
                            flushed_if_asked(relation, v[1])) &
                       relation->true_for
                   ? truth
                   : 0;
    case CLV_RELATION_SELECT:
        return v[width == 1 ? v[2] != 0 : oracle_is_negative(as_signed, v[2])];
    case CLV_RELATION_BITSELECT:
        return pick_bit_by_bit(v);
    default:
        for (size_t lane = 0; lane < width; lane++)
            negatives += oracle_is_negative(type, v[lane]);
        return relation->kind == CLV_RELATION_ANY ? negatives > 0 : negatives == width;
    }
}

static void compare_at_width(const struct clv_loops *loops, const struct clv_relation *relation,
                             uint32_t width, size_t count)
{
    uint32_t size = relation->type->size;
    size_t lanes = clv_relation_reduces(relation) ? width : 1;
    bool gives_int = !clv_relation_selects(relation) && lanes == width;

    loops->relate(relation, width, operands, out, count);
    for (size_t i = 0; i < count / lanes; i++) {
        uint64_t got = clv_load(out, gives_int ? 4 : size, i);
        uint64_t v[CLV_MAX_LANES] = { 0 };

        for (size_t k = 0; k < clv_relation_operand_count(relation); k++)
            for (size_t lane = 0; lane < lanes; lane++)
                v[k + lane] = clv_load(in[k], size, i * lanes + lane);
        ASSERT_QUIETLY(got == oracle_relate(relation, width, v) &&
                           got == clv_relate_one(relation, width, v),
                       "%s: kind %d, set %u, %s%u: 0x%" PRIx64 ", 0x%" PRIx64 " gave 0x%" PRIx64,
                       loops->instruction_set, relation->kind, relation->true_for,
                       relation->type->name, width, v[0], v[1], got);
    }
}

static void compare_with_mpfr(const struct clv_loops *loops, struct clv_relation relation)
{
    static const uint32_t widths[] = { 1, 2, 3, 4, 8, 16 };
    size_t count = make_inputs(&relation);

    for (size_t i = 0; i < (clv_relation_reduces(&relation) ? CLV_COUNT_OF(widths) : 2); i++)
        compare_at_width(loops, &relation, widths[i], count);
}

TABLE_TEST(every_relation_agrees_with_mpfr, CLV_INSTRUCTION_SET_COUNT)
{
    const struct clv_loops *loops = loops_or_skip(row);

    for (uint32_t number = CLV_CHAR; loops && number <= CLV_DOUBLE; number++) {
        const struct clv_type_info *type = clv_type_info(number);

        for (uint32_t orders = 1; orders < 15; orders++)
            compare_with_mpfr(loops,
                              (struct clv_relation){ CLV_RELATION_ORDER, orders, type, false });
        compare_with_mpfr(loops, (struct clv_relation){ CLV_RELATION_SELECT, 0, type, false });
        compare_with_mpfr(loops, (struct clv_relation){ CLV_RELATION_BITSELECT, 0, type, false });
        if (!clv_is_float(type) && type->is_signed) {
            compare_with_mpfr(loops, (struct clv_relation){ CLV_RELATION_ANY, 0, type, false });
            compare_with_mpfr(loops, (struct clv_relation){ CLV_RELATION_ALL, 0, type, false });
        }
        if (!clv_is_float(type))
            continue;
        compare_with_mpfr(loops, (struct clv_relation){ CLV_RELATION_SIGN, 0, type, false });
        for (uint32_t orders = CLV_ORDER_LESS; orders <= CLV_ORDER_NONE; orders *= 2)
            compare_with_mpfr(loops,
                              (struct clv_relation){ CLV_RELATION_ORDER, orders, type, true });
        for (uint32_t first = 1; first <= CLV_CLASS_NAN; first *= 2)
            for (uint32_t last = first; last <= CLV_CLASS_NAN; last *= 2)
                compare_with_mpfr(loops, (struct clv_relation){ CLV_RELATION_CLASS,
                                                                2 * last - first, type, false });
    }
}

TABLE_TEST(sampled_pairs_are_often_equal_adjacent_or_opposite, CLV_TYPE_COUNT)
{
    const struct clv_type_info *type = clv_type_info(CLV_CHAR + row);
    const struct clv_relation relation = { .kind = CLV_RELATION_ORDER, .type = type };
    size_t equal = 0, above = 0, below = 0, opposite = 0;
    uint64_t ones = clv_all_bits(type);

    take_samples(&relation, 0, 0);
    take_samples(&relation, 1, 0);
    for (size_t i = 0; i < SAMPLES; i++) {
        uint64_t x = clv_load(in[0], type->size, i), y = clv_load(in[1], type->size, i);

        if (x < 16 || x > ones - 16) /* these would meet by chance */
            continue;
        equal += y == x;
        above += y == x + 1;
        below += y == x - 1;
        opposite += y == (clv_is_float(type) ? x ^ clv_top_bit(type) : (0 - x) & ones);
    }
    ck_assert_uint_gt(clv_min(equal, opposite), SAMPLES / 128);
    ck_assert_uint_gt(clv_min(above, below), SAMPLES / 256);
    ck_assert_uint_lt(equal, SAMPLES / 4);
}
