#include "families/image/image.h"

#include "numeric/ulp.h"

#include <math.h>

#define ORDER(name, constant, channels, ...)                                                       \
    {                                                                                              \
        name, "CLK_" #constant, CL_##constant, channels, .border_alpha = __VA_ARGS__               \
    }

const struct clv_channel_order clv_channel_orders[CLV_ORDER_COUNT] = {
    ORDER("r", R, "r", 1),
    ORDER("a", A, "a", 0),
    ORDER("rg", RG, "rg", 1),
    ORDER("ra", RA, "ra", 0),
    ORDER("rx", Rx, "rx", 0),
    ORDER("rgx", RGx, "rgx", 0),
    ORDER("rgba", RGBA, "rgba", 0),
    ORDER("bgra", BGRA, "bgra", 0),
    ORDER("argb", ARGB, "argb", 0),
    ORDER("abgr", ABGR, "abgr", 0, .language = 200),
    ORDER("intensity", INTENSITY, "I", 0),
    ORDER("luminance", LUMINANCE, "L", 1),
    ORDER("rgb", RGB, "rgb", 1),
    ORDER("rgbx", RGBx, "rgb", 0),
    ORDER("srgb", sRGB, "rgb", -1, true, 200),
    ORDER("srgbx", sRGBx, "rgbx", 0, true, 200),
    ORDER("srgba", sRGBA, "rgba", 0, true, 200),
    ORDER("sbgra", sBGRA, "bgra", 0, true, 200),
    ORDER("depth", DEPTH, "r", 0, .language = 200),
};

#define TYPE(name, constant, element, ...)                                                         \
    {                                                                                              \
        name, "CLK_" #constant, CL_##constant, CLV_##element, .encoding = __VA_ARGS__              \
    }

const struct clv_channel_type clv_channel_types[CLV_CHANNEL_TYPE_COUNT] = {
    TYPE("unorm_int8", UNORM_INT8, UCHAR, CLV_UNORM),
    TYPE("unorm_int16", UNORM_INT16, USHORT, CLV_UNORM),
    TYPE("snorm_int8", SNORM_INT8, CHAR, CLV_SNORM),
    TYPE("snorm_int16", SNORM_INT16, SHORT, CLV_SNORM),
    TYPE("half_float", HALF_FLOAT, HALF, CLV_FLOATING),
    TYPE("float", FLOAT, FLOAT, CLV_FLOATING),
    TYPE("signed_int8", SIGNED_INT8, CHAR, CLV_INTEGER),
    TYPE("signed_int16", SIGNED_INT16, SHORT, CLV_INTEGER),
    TYPE("signed_int32", SIGNED_INT32, INT, CLV_INTEGER),
    TYPE("unsigned_int8", UNSIGNED_INT8, UCHAR, CLV_INTEGER),
    TYPE("unsigned_int16", UNSIGNED_INT16, USHORT, CLV_INTEGER),
    TYPE("unsigned_int32", UNSIGNED_INT32, UINT, CLV_INTEGER),
    TYPE("unorm_short_565", UNORM_SHORT_565, USHORT, CLV_UNORM, { 5, 6, 5 }, { 11, 5, 0 }, true),
    TYPE("unorm_short_555", UNORM_SHORT_555, USHORT, CLV_UNORM, { 5, 5, 5 }, { 10, 5, 0 }, true),
    TYPE("unorm_int_101010", UNORM_INT_101010, UINT, CLV_UNORM, { 10, 10, 10 }, { 20, 10, 0 }),
    TYPE("unorm_int_101010_2", UNORM_INT_101010_2, UINT, CLV_UNORM, { 10, 10, 10, 2 },
         { 22, 12, 2, 0 }, true),
};

#define FROM(first, last) ((2U << (last)) - (1U << (first)))

const struct clv_format_set clv_format_sets[CLV_FORMAT_SET_COUNT] = {
    { FROM(0, 6), FROM(0, 11), false },
    { FROM(7, 9), 1 << 0 | 1 << 2 | 1 << 3 | 1 << 6 | 1 << 9, false },
    { FROM(10, 11), FROM(0, 5), false },
    { FROM(12, 13), FROM(12, 14), false },
    { 1 << 6, 1 << 15, true },
    { FROM(14, 17), 1 << 0, true },
    { 1 << 18, 1 << 1 | 1 << 5, true },
};

uint32_t clv_channel_types_for(clv_type lane_type)
{
    return lane_type == CLV_INT    ? FROM(6, 8)
           : lane_type == CLV_UINT ? FROM(9, 11)
                                   : FROM(0, lane_type == CLV_HALF ? 4 : 5) | FROM(12, 15);
}

struct clv_format clv_format_in(uint32_t orders, uint32_t types, size_t number)
{
    size_t count = clv_count_types(types);

    return (struct clv_format){ &clv_channel_orders[clv_type_among(orders, number / count)],
                                &clv_channel_types[clv_type_among(types, number % count)] };
}

uint32_t clv_texel_elements(struct clv_format format)
{
    return clv_is_packed(format) ? 1 : (uint32_t)strlen(format.order->channels);
}

int clv_channel_of_lane(struct clv_format format, uint32_t lane)
{
    const char *channels = format.order->channels, *found = strchr(channels, "rgba"[lane]);

    return found                                                ? (int)(found - channels)
           : *channels == 'I' || (*channels == 'L' && lane < 3) ? 0
                                                                : -1;
}

uint32_t clv_channel_bits(struct clv_format format, int channel)
{
    return clv_is_packed(format) ? format.type->bits[channel]
                                 : 8 * clv_type_size(format.type->element);
}

uint64_t clv_load_code(struct clv_format format, const void *texels, size_t place, int channel)
{
    uint32_t size = clv_type_size(format.type->element);

    if (clv_is_packed(format))
        return clv_load(texels, size, place) >> format.type->shifts[channel] &
               clv_low_bits(format.type->bits[channel]);
    return clv_load(texels, size, place * clv_texel_elements(format) + (size_t)channel);
}

double clv_largest_code(struct clv_format format, int channel)
{
    return (double)clv_low_bits(clv_channel_bits(format, channel) -
                                (format.type->encoding == CLV_SNORM));
}

static bool is_gamma_coded(struct clv_format format, int channel)
{
    return format.order->is_srgb && channel < 3;
}

double clv_decode(struct clv_format format, int channel, uint64_t code, double offset)
{
    double value = clv_value_of(clv_type_info(format.type->element), code);

    if (format.type->encoding >= CLV_INTEGER)
        return value;
    value = fmax((value + offset) / clv_largest_code(format, channel), -1);
    if (!is_gamma_coded(format, channel))
        return value;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

uint64_t clv_nearest(clv_type type, double value)
{
    return clv_round_real(clv_type_info(type), (struct clv_real){ .high = value }, CLV_RTE);
}

static void allow(struct clv_expected_element *legal, uint64_t bits)
{
    for (size_t i = 0; i < legal->other_count; i++)
        if (legal->others[i] == bits)
            return;
    if (bits != legal->bits && legal->other_count < CLV_COUNT_OF(legal->others))
        legal->others[legal->other_count++] = bits;
}

static void allow_range(struct clv_expected_element *legal, uint64_t lowest, uint64_t highest)
{
    legal->is_range = true;
    legal->other_count = 2;
    legal->others[0] = lowest;
    legal->others[1] = highest;
}

/* A subnormal that is flushed may lose its sign. */
static void allow_zeros(struct clv_expected_element *legal, const struct clv_type_info *type)
{
    allow(legal, 0);
    allow(legal, legal->bits & clv_top_bit(type));
}

bool clv_legal_reads(const struct clv_settings *settings, struct clv_format format, int channel,
                     uint64_t code, clv_type lane_type, struct clv_expected_element *legal)
{
    const struct clv_type_info *lane = clv_type_info(lane_type);
    const struct clv_fp_mode mode = clv_fp_mode_for(settings, lane_type);
    double value = clv_decode(format, channel, code, 0),
           ulps = settings->device->info.embedded ? 2 : 1.5;
    struct clv_yardstick yardstick;

    legal->bits = clv_is_float(lane) ? clv_nearest(lane_type, value) : (uint32_t)(int64_t)value;
    if (is_gamma_coded(format, channel) || format.type->lacks_rule) {
        allow_range(legal, clv_nearest(lane_type, clv_decode(format, channel, code, -0.5)),
                    clv_nearest(lane_type, clv_decode(format, channel, code, 0.5)));
        legal->rule = format.type->lacks_rule && !legal->rule ? CLV_RULE_PACKED : legal->rule;
    } else if (format.type->encoding <= CLV_SNORM && value != 0 && fabs(value) != 1) {
        yardstick = clv_yardstick_for(lane, (struct clv_real){ .high = value });
        allow_range(legal, clv_furthest_within(&yardstick, legal->bits, ulps, false),
                    clv_furthest_within(&yardstick, legal->bits, ulps, true));
    }
    if (clv_is_subnormal(lane, legal->bits) && (lane_type == CLV_FLOAT || mode.may_flush)) {
        allow(legal, legal->bits & clv_top_bit(lane));
        allow(legal, 0);
    }
    if (clv_is_float_zero(lane, legal->bits) && mode.ignores_zero_sign)
        allow(legal, legal->bits ^ clv_top_bit(lane));
    return isfinite(value) || !(mode.finite_only || mode.lacks_inf_nan);
}

static void legal_floats(const struct clv_type_info *element, double value, bool ignores_zero_sign,
                         struct clv_expected_element *legal)
{
    uint64_t cut = clv_round_real(element, (struct clv_real){ .high = value }, CLV_RTZ);

    legal->bits = clv_round_real(element, (struct clv_real){ .high = value }, CLV_RTE);
    allow(legal, cut);
    if (value != 0 && clv_magnitude(element, cut) < clv_least_normal(element))
        allow_zeros(legal, element);
    if (value == 0 && ignores_zero_sign)
        allow(legal, legal->bits ^ clv_top_bit(element));
}

/* Below -1 the formula gives the least code, which reads as the one above it does. Both pass. */
static void legal_codes(struct clv_format format, int channel, double value,
                        struct clv_expected_element *legal)
{
    double largest = clv_largest_code(format, channel),
           least = format.type->encoding == CLV_SNORM ? -largest - 1 : 0;
    uint64_t mask = clv_low_bits(clv_channel_bits(format, channel));
    double scaled = isnan(value) ? 0 : value;

    if (is_gamma_coded(format, channel))
        scaled = scaled < 0.0031308 ? 12.92 * scaled : 1.055 * pow(scaled, 1 / 2.4) - 0.055;
    scaled = fmin(fmax(scaled * largest, least), largest);
    legal->bits = (uint64_t)(int64_t)rint(scaled) & mask;
    allow(legal, (uint64_t)(int64_t)ceil(scaled - 0.6) & mask);
    allow(legal, (uint64_t)(int64_t)floor(scaled + 0.6) & mask);
    if (scaled < -largest)
        allow(legal, (uint64_t)(int64_t)-largest & mask);
    legal->rule = isnan(value) && !is_gamma_coded(format, channel) ? CLV_RULE_NAN_WRITE
                  : format.type->lacks_rule                        ? CLV_RULE_PACKED
                                                                   : CLV_RULE_NONE;
}

bool clv_legal_writes(const struct clv_settings *settings, struct clv_format format, int channel,
                      uint64_t bits, clv_type lane_type, struct clv_expected_element *legal)
{
    const struct clv_type_info *lane = clv_type_info(lane_type),
                               *element = clv_type_info(format.type->element);
    double value = clv_value_of(lane, bits);
    struct clv_fp_mode mode = { 0 };

    if (!isnormal(value) || clv_is_subnormal(lane, bits))
        mode = clv_fp_mode_for(settings, lane_type);
    if (format.type->encoding == CLV_INTEGER)
        legal->bits = (uint64_t)(int64_t)fmin(fmax(value, -(double)clv_most_negative(element)),
                                              (double)clv_largest_integer(element)) &
                      clv_all_bits(element);
    else if (format.type->encoding == CLV_FLOATING)
        legal_floats(element, value, mode.ignores_zero_sign, legal);
    else
        legal_codes(format, channel, value, legal);
    if (clv_is_subnormal(lane, bits) && mode.may_flush)
        allow(legal, 0);
    return isfinite(value) || !(mode.finite_only || mode.lacks_inf_nan);
}
