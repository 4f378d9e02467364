#include "numeric/sampler.h"

#include "base/memory.h"

#include <stdlib.h>

void clv_values_add(struct clv_values *values, uint64_t bits)
{
    uint64_t *grown = clv_grow(values->bits, values->count, sizeof *grown);

    if (!grown) {
        values->failed = true;
        return;
    }
    values->bits = grown;
    values->bits[values->count++] = bits;
}

void clv_values_free(struct clv_values *values)
{
    free(values->bits);
    *values = (struct clv_values){ 0 };
}

void clv_add_signed(struct clv_values *values, const struct clv_type_info *type, uint64_t magnitude)
{
    if (magnitude <= clv_largest_integer(type))
        clv_values_add(values, magnitude);
    if (clv_is_float(type) && magnitude < clv_top_bit(type))
        clv_values_add(values, magnitude | clv_top_bit(type));
    if (!clv_is_float(type) && magnitude && magnitude <= clv_most_negative(type))
        clv_values_add(values, (0 - magnitude) & clv_all_bits(type));
}

void clv_add_around(struct clv_values *values, const struct clv_type_info *type, uint64_t magnitude)
{
    clv_add_signed(values, type, magnitude);
    clv_add_signed(values, type, magnitude - 1);
    clv_add_signed(values, type, magnitude + 1);
}

void clv_add_type_edges(struct clv_values *values, const struct clv_type_info *type)
{
    clv_add_signed(values, type, 0);
    if (clv_is_float(type)) {
        clv_add_around(values, type, clv_quiet_nan(type));
        clv_add_around(values, type, clv_infinity(type));
        clv_add_around(values, type, clv_least_normal(type));
        clv_add_around(values, type, clv_power_of_two(type, 0));
    }
    clv_add_signed(values, type, 1);
    clv_add_signed(values, type, 2);
    clv_add_signed(values, type, clv_largest_integer(type) - 1);
    clv_add_signed(values, type, clv_largest_integer(type));
    clv_add_signed(values, type, clv_top_bit(type));
}

enum { BEYOND_EVERY_BINADE = 2000 };

static uint64_t clamp(int value, int lowest, int highest)
{
    return (uint64_t)(value < lowest ? lowest : value > highest ? highest : value);
}

struct clv_sampler clv_sampler_for(const struct clv_type_info *type, int lowest, int highest,
                                   bool negative)
{
    struct clv_sampler sampler = {
        .bits = clv_bit_count(type),
        .fraction_bits = type->fraction_bits,
        .negative = negative && type->is_signed,
        .wild_negative = type->is_signed,
    };

    if (clv_is_float(type)) {
        int bias = clv_bias(type);

        sampler.mode = CLV_SAMPLE_FLOAT;
        sampler.low = clamp(lowest + bias, 0, 2 * bias + 1);
        sampler.span = clamp(highest + bias, 0, 2 * bias + 1) - sampler.low + 1;
        sampler.wild_span = 2 * (uint64_t)bias + 2;
    } else {
        int top = (int)clv_value_bits(type) - 1;

        sampler.mode = CLV_SAMPLE_INTEGER;
        sampler.low = 63 - clamp(highest, 0, top);
        sampler.span = clamp(highest, 0, top) - clamp(lowest, 0, top) + 1;
        sampler.wild_low = 63 - (uint64_t)top;
        sampler.wild_span = (uint64_t)top + 1;
    }
    return sampler;
}

struct clv_sampler clv_sampler_for_whole(const struct clv_type_info *type)
{
    return clv_sampler_for(type, -BEYOND_EVERY_BINADE, BEYOND_EVERY_BINADE, true);
}

struct clv_sampler clv_sampler_finite(struct clv_sampler sampler)
{
    if (sampler.fraction_bits) {
        sampler.wild_span--;
        sampler.span = clv_min(sampler.span, sampler.wild_span - sampler.low);
    }
    return sampler;
}

struct clv_sampler clv_sampler_in_order(uint32_t shift)
{
    return (struct clv_sampler){ .mode = CLV_SAMPLE_IN_ORDER, .low = shift };
}
