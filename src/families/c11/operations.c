#include "families/c11/operations.h"

#include "families/atomic/operations.h"

#include <math.h>

#define ON_VALUES (CLV_ON_INTEGERS | CLV_ON_FLOATS | CLV_ON_HALF)

static const struct clv_c11_function functions[] = {
    [CLV_C11_ATOMIC_INIT] = { "init", CLV_INITIALISES, CLV_ON_INTEGERS | CLV_ON_FLOATS,
                              CLV_ATOMIC_XCHG, CLV_FP_LOAD_STORE },
    [CLV_C11_LOAD] = { "load", CLV_LOADS, ON_VALUES, 0, CLV_FP_LOAD_STORE },
    [CLV_C11_STORE] = { "store", CLV_STORES, ON_VALUES, CLV_ATOMIC_XCHG, CLV_FP_LOAD_STORE },
    [CLV_C11_EXCHANGE] = { "exchange", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_XCHG,
                           CLV_FP_LOAD_STORE },
    [CLV_C11_COMPARE_EXCHANGE_STRONG] = { "compare_exchange_strong", CLV_COMPARES,
                                          CLV_ON_INTEGERS | CLV_ON_FLOATS, CLV_ATOMIC_CMPXCHG,
                                          CLV_FP_LOAD_STORE },
    [CLV_C11_COMPARE_EXCHANGE_WEAK] = { "compare_exchange_weak", CLV_COMPARES,
                                        CLV_ON_INTEGERS | CLV_ON_FLOATS, CLV_ATOMIC_CMPXCHG,
                                        CLV_FP_LOAD_STORE },
    [CLV_C11_FETCH_ADD] = { "fetch_add", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_ADD, CLV_FP_ADD },
    [CLV_C11_FETCH_SUB] = { "fetch_sub", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_SUB, CLV_FP_ADD },
    [CLV_C11_FETCH_MIN] = { "fetch_min", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_MIN, CLV_FP_MIN_MAX },
    [CLV_C11_FETCH_MAX] = { "fetch_max", CLV_MODIFIES, ON_VALUES, CLV_ATOMIC_MAX, CLV_FP_MIN_MAX },
    [CLV_C11_FETCH_AND] = { "fetch_and", CLV_MODIFIES, CLV_ON_INTEGERS, CLV_ATOMIC_AND, 0 },
    [CLV_C11_FETCH_OR] = { "fetch_or", CLV_MODIFIES, CLV_ON_INTEGERS, CLV_ATOMIC_OR, 0 },
    [CLV_C11_FETCH_XOR] = { "fetch_xor", CLV_MODIFIES, CLV_ON_INTEGERS, CLV_ATOMIC_XOR, 0 },
    [CLV_C11_TEST_AND_SET] = { "test_and_set", CLV_SETS, CLV_ON_FLAG, 0, 0 },
    [CLV_C11_CLEAR] = { "clear", CLV_CLEARS, CLV_ON_FLAG, 0, 0 },
};

#define TYPE(name, id, kind, narrow, wide)                                                         \
    {                                                                                              \
        name, "atomic_" name, id, kind, narrow, wide                                               \
    }

/* Neighbours share a size, and so a kernel. */
static const struct clv_c11_type_row types[] = {
    TYPE("half", CLV_HALF, CLV_ON_HALF, CLV_HALF, CLV_HALF),
    TYPE("int", CLV_INT, CLV_ON_INTEGERS, CLV_INT, CLV_INT),
    TYPE("uint", CLV_UINT, CLV_ON_INTEGERS, CLV_UINT, CLV_UINT),
    TYPE("float", CLV_FLOAT, CLV_ON_FLOATS, CLV_FLOAT, CLV_FLOAT),
    TYPE("flag", CLV_C11_FLAG, CLV_ON_FLAG, CLV_UINT, CLV_UINT),
    TYPE("long", CLV_LONG, CLV_ON_INTEGERS, CLV_LONG, CLV_LONG),
    TYPE("ulong", CLV_ULONG, CLV_ON_INTEGERS, CLV_ULONG, CLV_ULONG),
    TYPE("double", CLV_DOUBLE, CLV_ON_FLOATS, CLV_DOUBLE, CLV_DOUBLE),
    TYPE("intptr_t", CLV_C11_INTPTR_T, CLV_ON_INTEGERS, CLV_INT, CLV_LONG),
    TYPE("uintptr_t", CLV_C11_UINTPTR_T, CLV_ON_INTEGERS, CLV_UINT, CLV_ULONG),
    TYPE("size_t", CLV_C11_SIZE_T, CLV_ON_INTEGERS, CLV_UINT, CLV_ULONG),
    TYPE("ptrdiff_t", CLV_C11_PTRDIFF_T, CLV_ON_INTEGERS, CLV_INT, CLV_LONG),
};

const struct clv_c11_function *clv_c11_function(uint32_t operation)
{
    return &functions[operation];
}

const struct clv_c11_type_row *clv_c11_type_at(size_t index)
{
    return index < CLV_COUNT_OF(types) ? &types[index] : NULL;
}

#define NUMBER(bits) clv_number_of(type, bits)

CLV_DEFINE_APPLY(load_or_exchange, in.y & 1 ? in.x : old)
CLV_DEFINE_APPLY(set, 1)
CLV_DEFINE_APPLY(clear, 0)
CLV_DEFINE_APPLY(add, clv_bits_in(type, NUMBER(old) + NUMBER(in.x)))
CLV_DEFINE_APPLY(subtract, clv_bits_in(type, NUMBER(old) - NUMBER(in.x)))
CLV_DEFINE_APPLY(least, clv_is_nan(type, old) || NUMBER(in.x) < NUMBER(old) ? in.x : old)
CLV_DEFINE_APPLY(greatest, clv_is_nan(type, old) || NUMBER(in.x) > NUMBER(old) ? in.x : old)

/* A location's numbers are whole multiples of one power of two, and no sum of them needs more bits
 * than the type has. So every order of arrival is exact. */
static uint64_t in_units(const struct clv_turn *turn, int64_t count)
{
    return clv_bits_in(turn->type, ldexp((double)count, (int)((turn->key >> 8) % 12) - 8));
}

static int64_t up_to(const struct clv_turn *turn, uint64_t share)
{
    return (int64_t)(turn->random % (clv_least_normal(turn->type) / share));
}

static uint64_t any_number(const struct clv_turn *turn)
{
    return in_units(turn, up_to(turn, 1) - (int64_t)clv_least_normal(turn->type) / 2);
}

/* One sign for each location, so that it never comes back to a value. */
static struct clv_operands addend(const struct clv_turn *turn)
{
    int64_t count = 1 + up_to(turn, turn->crowd);

    return (struct clv_operands){ .x = in_units(turn, turn->key & 1 ? count : -count) };
}

/* Grows with the rank, but not strictly. */
static double distance(const struct clv_turn *turn)
{
    int64_t stride = (int64_t)(clv_least_normal(turn->type) / turn->crowd / 2);

    return clv_number_of(
        turn->type, in_units(turn, turn->rank * stride + up_to(turn, clv_max(turn->crowd / 2, 2))));
}

static struct clv_operands rising(const struct clv_turn *turn)
{
    return (struct clv_operands){
        .x = clv_bits_in(turn->type, clv_number_of(turn->type, turn->first) + distance(turn))
    };
}

static struct clv_operands falling(const struct clv_turn *turn)
{
    return (struct clv_operands){
        .x = clv_bits_in(turn->type, clv_number_of(turn->type, turn->first) - distance(turn))
    };
}

static uint64_t any_bits(const struct clv_turn *turn)
{
    return turn->random;
}

#define OLD_IS_NAN "number(old) != number(old)"

/* A load alone would see nothing change, so half of its case's calls are exchanges. */
static const struct clv_operation loading = { 2,        load_or_exchange, "y & 1 ? x : old",
                                              any_bits, clv_any_operands, true,
                                              CLV_BITS };
static const struct clv_operation setting = { 0,     set,       "1", any_bits, clv_any_operands,
                                              false, CLV_TRUTHS };

/* Each call takes the flag if it can, and then clears it. */
static const struct clv_operation clearing = { 0,     clear,     "0", any_bits, clv_any_operands,
                                               false, CLV_TRUTHS };

static const struct clv_operation on_numbers[] = {
    { 1, add, "bits(number(old) + number(x))", any_number, addend, false, CLV_NUMBERS },
    { 1, subtract, "bits(number(old) - number(x))", any_number, addend, false, CLV_NUMBERS },
    { 1, least, OLD_IS_NAN " || number(x) < number(old) ? x : old", any_number, falling, false,
      CLV_NUMBERS },
    { 1, greatest, OLD_IS_NAN " || number(x) > number(old) ? x : old", any_number, rising, false,
      CLV_NUMBERS },
};

const struct clv_operation *clv_c11_model(uint32_t operation, clv_type type, bool is_control)
{
    const struct clv_c11_function *function = &functions[operation];

    if (function->access == CLV_LOADS)
        return &loading;
    if (function->kinds == CLV_ON_FLAG)
        return function->access == CLV_SETS || is_control ? &setting : &clearing;
    if (!clv_is_float(clv_type_info(type)) || function->fp_claim == CLV_FP_LOAD_STORE)
        return &clv_atomic_row(function->like)->operation;
    return is_control ? &clv_atomic_row(CLV_ATOMIC_XCHG)->operation
                      : &on_numbers[operation - CLV_C11_FETCH_ADD];
}
