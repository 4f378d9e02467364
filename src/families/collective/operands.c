/* Operands for collectives. They use every bit, yet have one right answer in any order. */
#include "families/collective/collective.h"

#include "base/random.h"

#include <math.h>

enum { PATTERNS = 6, FEW = 3 };

/* One work-group's operands for one call. */
struct draw {
    const struct clv_settings *settings;
    const struct clv_collective_call *call;
    clv_type type;
    const struct clv_type_info *info;
    uint64_t key;
    uint32_t pattern;
    bool is_shared;
};

static bool is_among(const struct draw *draw, uint32_t item, uint32_t count)
{
    return (item + clv_random(draw->key, UINT32_MAX)) % draw->call->group * count %
               draw->call->group <
           count;
}

static uint32_t digits_of(const struct clv_type_info *type)
{
    return clv_is_float(type) ? type->fraction_bits + 1 : clv_value_bits(type);
}

static uint64_t from_integer(const struct draw *draw, uint64_t magnitude, bool is_negative,
                             int exponent)
{
    if (!clv_is_float(draw->info))
        return is_negative ? 0 - magnitude : magnitude;
    return clv_group_narrow(
        draw->call,
        ldexp(is_negative && magnitude ? -(double)magnitude : (double)magnitude, exponent));
}

/* The terms that are not zero share the type's range: all of them, a few, or one. */
static uint64_t term(const struct draw *draw, uint32_t item, uint64_t bits)
{
    uint64_t largest = clv_low_bits(digits_of(draw->info)),
             scale = clv_random(draw->key, UINT32_MAX - 1);
    uint32_t count = (uint32_t)clv_min(clv_min(draw->call->group, largest),
                                       draw->is_shared || draw->pattern < 3 ? UINT32_MAX
                                       : draw->pattern < 5                  ? FEW
                                                                            : 1);
    int bias = clv_is_float(draw->info) ? clv_bias(draw->info) : 0;

    if (!draw->info->is_signed)
        return bits;
    if (!is_among(draw, item, count))
        return 0;
    return from_integer(
        draw, largest / count - (bits >> 1) % (largest / count / (draw->pattern % 2 ? 1 : 4) + 1),
        draw->pattern != 2 && (bits & 1 || draw->pattern == 4),
        bias ? 1 - bias + (int)(scale % (uint64_t)(2 * bias + 1 - (int)digits_of(draw->info))) : 0);
}

/* A few factors share the type's digits, and the rest are 1 or -1. */
static uint64_t factor(const struct draw *draw, uint32_t item, uint64_t bits)
{
    uint32_t count = 1 + draw->pattern % 4, digits = digits_of(draw->info) / count;
    bool is_large =
        !draw->is_shared && is_among(draw, item, (uint32_t)clv_min(count, draw->call->group));

    if (!draw->info->is_signed)
        return draw->pattern == 5 && is_large ? bits : bits | 1;
    if (is_large && draw->pattern == 5)
        return 0;
    return from_integer(draw, is_large ? (bits >> 1 | 1) & clv_low_bits(digits) : 1, bits & 1,
                        is_large ? -(int)(bits >> 62) : 0);
}

/* No NaN, zero or subnormal float, since min and max have no rule for those. */
static uint64_t comparand(const struct draw *draw, uint64_t bits)
{
    uint64_t common = clv_random(draw->key, UINT32_MAX - 1),
             low = clv_low_bits(4 * draw->info->size);
    const uint64_t limits[] = { 0, clv_top_bit(draw->info) - 1, clv_top_bit(draw->info),
                                UINT64_MAX };

    if (draw->pattern == 1 || draw->pattern == 2) /* only one half differs */
        bits = common ^ (bits & (draw->pattern == 1 ? low : ~low));
    else if (draw->pattern == 3)
        bits = limits[bits >> 62] ^ (bits >> 60 & 1);
    else if (draw->pattern == 4) /* all on one side of zero */
        bits = (bits & ~clv_top_bit(draw->info)) | (common & clv_top_bit(draw->info));
    bits &= clv_all_bits(draw->info);
    if (clv_is_inf_or_nan(draw->info, bits))
        return (bits & clv_top_bit(draw->info)) |
               (clv_infinity(draw->info) - !(draw->call->has_infinity && bits & 1));
    return clv_is_float(draw->info) && !(bits & clv_infinity(draw->info))
               ? bits | clv_least_normal(draw->info)
               : bits;
}

static uint64_t predicate(const struct draw *draw, uint32_t item, uint64_t bits)
{
    static const uint32_t truths[] = {
        1, 2, UINT32_MAX, 0x80000000, 0x100, 0x10000, 0xfffffffe, 4
    };
    bool is_the_one = is_among(draw, item, 1);
    const bool by_pattern[PATTERNS] = { true, false, is_the_one, !is_the_one, bits & 1, true };

    return by_pattern[draw->pattern] ? truths[draw->pattern == 5 ? 1 : bits >> 61] : 0;
}

static uint64_t movable(const struct draw *draw, uint64_t bits)
{
    bits = clv_movable_bits(draw->settings, draw->type, bits);
    return clv_is_subnormal(draw->info, bits) &&
                   clv_fp_mode_for(draw->settings, draw->type).may_flush
               ? bits | clv_least_normal(draw->info)
               : bits;
}

/* All the same; one with another bit; zeros of both signs; NaNs. */
static uint64_t near_equal(const struct draw *draw, uint32_t item, uint64_t bits)
{
    uint64_t common = clv_random(draw->key, UINT32_MAX - 1);

    if (draw->pattern == 4)
        return bits & clv_top_bit(draw->info);
    if (draw->pattern == 5 && clv_is_float(draw->info) && draw->call->has_infinity)
        return clv_quiet_nan(draw->info);
    if (draw->pattern && is_among(draw, item, 1))
        common ^= UINT64_C(1) << (draw->pattern == 1 ? clv_bit_count(draw->info) - 1
                                                     : bits % clv_bit_count(draw->info));
    return movable(draw, common);
}

static uint64_t operand(const struct draw *draw, uint32_t item, uint32_t component)
{
    const struct clv_collective_call *call = draw->call;
    uint64_t bits = clv_random(draw->key, (uint64_t)item * CLV_MAX_LANES + component);
    uint64_t one_bit = UINT64_C(1) << bits % clv_bit_count(draw->info);

    if (call->kind > CLV_GROUP_MASK) /* dense, sparse, or one bit */
        return draw->pattern < 2    ? bits
               : draw->pattern == 2 ? UINT32_MAX
               : draw->pattern == 3 ? one_bit
                                    : bits & bits >> 32;
    if (call->kind == CLV_GROUP_ALL_EQUAL)
        return near_equal(draw, item, bits);
    if (call->kind == CLV_GROUP_BALLOT ||
        (call->kind <= CLV_GROUP_SCAN_EXCLUSIVE && call->operation >= CLV_GROUP_LOGICAL_AND))
        return predicate(draw, item, bits);
    if (call->kind > CLV_GROUP_SCAN_EXCLUSIVE)
        return movable(draw, bits);
    if (call->operation <= CLV_GROUP_MUL)
        return call->operation == CLV_GROUP_ADD ? term(draw, item, bits) : factor(draw, item, bits);
    if (call->operation <= CLV_GROUP_MAX)
        return comparand(draw, bits);
    if (call->operation == CLV_GROUP_XOR || !draw->pattern)
        return bits;
    one_bit = draw->pattern < 3 || is_among(draw, item, (uint32_t)clv_min(FEW, call->group))
                  ? one_bit
                  : 0;
    return call->operation == CLV_GROUP_AND ? ~one_bit : one_bit;
}

const char *clv_group_literal(const struct clv_collective_call *call, uint64_t *bits)
{
    int value = call->kind <= CLV_GROUP_SCAN_EXCLUSIVE && call->operation == CLV_GROUP_MUL ? -1 : 2;

    *bits = call->kind > CLV_GROUP_MASK ? 1
            : call->fraction_bits       ? clv_group_narrow(call, value)
                                        : (uint64_t)(int64_t)value;
    return call->kind > CLV_GROUP_MASK ? "1, 0, 0, 0" : value < 0 ? "-1" : "2";
}

/* Which work-items are active: most, half, few, all but the first, the last alone, or every other.
 */
static bool is_active(uint32_t pattern, uint32_t item, uint32_t group, uint64_t bits)
{
    const bool by_pattern[] = { bits % 8,          bits % 2, bits % 8 == 0, item % 8,
                                item + 1 == group, item % 2, true };

    return by_pattern[pattern % CLV_COUNT_OF(by_pattern)];
}

void clv_fill_group_operands(const struct clv_job_request *request,
                             const struct clv_collective_call *call, clv_type type,
                             enum clv_operand_form form, void *in, uint32_t *control)
{
    struct draw draw = { request->subject->settings, call, type, clv_type_info(type),
                         .is_shared = form == CLV_SHARED_OPERANDS ||
                                      call->kind == CLV_GROUP_INVERSE_BALLOT };
    uint32_t stride = clv_group_stride(call->width);
    uint64_t literal;

    clv_group_literal(call, &literal);
    for (uint32_t at = 0; at < CLV_GROUP_CALLS * call->items; at++) {
        uint32_t group = at / call->group, item = at % call->group;
        uint64_t bits = clv_random(~request->key, at);

        draw.key = clv_random(request->key, group);
        draw.pattern =
            (group + at / call->items * (call->items / call->group % PATTERNS ? 0 : 1)) % PATTERNS;
        for (uint32_t i = 0; i < call->width; i++)
            clv_store(in, call->size, (size_t)at * stride + i,
                      form == CLV_SHARED_OPERANDS && at >= call->items
                          ? (i ? 0 : literal)
                          : operand(&draw, draw.is_shared ? 0 : item, i));
        if (at < call->items)
            control[at] = (uint32_t)(bits >> 32) << 1 | is_active(group, item, call->group, bits);
    }
}
