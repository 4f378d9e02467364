#include "numeric/sampler.h"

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
