#include "families/atomic/operations.h"

#include "base/random.h"

#include <clverify/atomic.h>

static bool is_less(const struct clv_type_info *type, uint64_t a, uint64_t b)
{
    return (a ^ clv_most_negative(type)) < (b ^ clv_most_negative(type));
}

CLV_DEFINE_APPLY(add, old + in.x)
CLV_DEFINE_APPLY(subtract, old - in.x)
CLV_DEFINE_APPLY(exchange, in.x)
CLV_DEFINE_APPLY(least, is_less(type, in.x, old) ? in.x : old)
CLV_DEFINE_APPLY(greatest, is_less(type, old, in.x) ? in.x : old)
CLV_DEFINE_APPLY(increment, old + 1)
CLV_DEFINE_APPLY(decrement, old - 1)
CLV_DEFINE_APPLY(swap_if_equal, old == in.x ? in.y : old)
CLV_DEFINE_APPLY(bit_and, (old & in.x))
CLV_DEFINE_APPLY(bit_or, old | in.x)
CLV_DEFINE_APPLY(bit_xor, old ^ in.x)

/* Near where a count wraps, changes its sign or carries into the upper half. */
static uint64_t near_a_carry(const struct clv_turn *turn)
{
    const uint64_t carries[] = { 0, clv_top_bit(turn->type),
                                 turn->random << clv_bit_count(turn->type) / 2, turn->random };

    return carries[turn->key % CLV_COUNT_OF(carries)] + (turn->key >> 32) % (turn->crowd + 1) -
           turn->crowd / 2;
}

static uint64_t few_bits(const struct clv_turn *turn)
{
    return turn->random & turn->key & clv_random(turn->key, 0);
}

static uint64_t most_bits(const struct clv_turn *turn)
{
    return ~few_bits(turn);
}

struct clv_operands clv_any_operands(const struct clv_turn *turn)
{
    return (struct clv_operands){ turn->random, clv_mix(turn->random) };
}

/* Grows with the rank, but not strictly. Some locations cross the whole range, and some stay so
 * close that the low bits decide. */
static uint64_t distance(const struct clv_turn *turn)
{
    uint64_t widest = clv_all_bits(turn->type) / (turn->crowd + 4);
    uint64_t stride = widest >> (turn->key >> 8) % 3 * (clv_bit_count(turn->type) / 3);

    return turn->rank * stride + turn->random % (4 * stride + 1);
}

static struct clv_operands rising(const struct clv_turn *turn)
{
    return (struct clv_operands){ .x = turn->first + distance(turn) };
}

static struct clv_operands falling(const struct clv_turn *turn)
{
    return (struct clv_operands){ .x = turn->first - distance(turn) };
}

/* One bit for each rank, so that the value does not fill up at once. */
static uint64_t own_bit(const struct clv_turn *turn)
{
    return UINT64_C(1) << (7 * (uint64_t)turn->rank + (turn->key >> 8)) % clv_bit_count(turn->type);
}

static struct clv_operands setting(const struct clv_turn *turn)
{
    return (struct clv_operands){ .x = own_bit(turn) | (turn->first & turn->random) };
}

static struct clv_operands clearing(const struct clv_turn *turn)
{
    return (struct clv_operands){ .x = ~own_bit(turn) & (turn->first | turn->random) };
}

/* Every work-item tries to move the value along the same chain, so each link has one winner, and
 * the end is certain. Every fourth step misses by one bit, and must fail: no small multiple of the
 * stride is a power of two. */
static struct clv_operands chained(const struct clv_turn *turn)
{
    const uint64_t stride = UINT64_C(0x9e3779b97f4a7c15);
    uint32_t phase = (uint32_t)(turn->key >> 8) % 4;
    uint64_t connection = turn->first + (turn->step - (turn->step + phase) / 4) * stride;

    if ((turn->step + phase) % 4 == 3)
        return (struct clv_operands){ connection ^ own_bit(turn), turn->random };
    return (struct clv_operands){ connection, connection + stride };
}

static const struct clv_atomic_row rows[] = {
    { "add", false, { 1, add, "old + x", near_a_carry, clv_any_operands, false, CLV_BITS } },
    { "sub", false, { 1, subtract, "old - x", near_a_carry, clv_any_operands, false, CLV_BITS } },
    { "xchg", false, { 1, exchange, "x", near_a_carry, clv_any_operands, true, CLV_BITS } },
    { "min",
      true,
      { 1, least, "(value)x < (value)old ? x : old", near_a_carry, falling, false, CLV_BITS } },
    { "max",
      true,
      { 1, greatest, "(value)x > (value)old ? x : old", near_a_carry, rising, false, CLV_BITS } },
    { "inc", false, { 0, increment, "old + 1", near_a_carry, clv_any_operands, false, CLV_BITS } },
    { "dec", false, { 0, decrement, "old - 1", near_a_carry, clv_any_operands, false, CLV_BITS } },
    { "cmpxchg",
      false,
      { 2, swap_if_equal, "old == x ? y : old", near_a_carry, chained, false, CLV_BITS } },
    { "and", true, { 1, bit_and, "old & x", most_bits, clearing, false, CLV_BITS } },
    { "or", true, { 1, bit_or, "old | x", few_bits, setting, false, CLV_BITS } },
    { "xor", true, { 1, bit_xor, "old ^ x", near_a_carry, clv_any_operands, false, CLV_BITS } },
};

const struct clv_atomic_row *clv_atomic_row(uint32_t operation)
{
    return &rows[operation - CLV_ATOMIC_ADD];
}
