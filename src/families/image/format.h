/* Image formats, and what their codes mean. */
#ifndef CLV_FAMILIES_IMAGE_FORMAT_H
#define CLV_FAMILIES_IMAGE_FORMAT_H

#include "engine/job_family.h"

struct clv_channel_order {
    const char *name, *constant; /* in a case's name; in OpenCL C */
    cl_channel_order code;
    const char
        *channels;    /* as stored: r, g, b, a, x if ignored, I for intensity, L for luminance */
    int border_alpha; /* 0 or 1; negative if the specification gives none */
    bool is_srgb;
    uint32_t language; /* that has its constant */
};

enum clv_encoding { CLV_UNORM, CLV_SNORM, CLV_INTEGER, CLV_FLOATING };

struct clv_channel_type {
    const char *name, *constant;
    cl_channel_type code;
    clv_type element;
    enum clv_encoding encoding;
    uint8_t bits[4], shifts[4]; /* of each channel, if they are packed into one element */
    bool lacks_rule;            /* the specification gives no conversion for it */
};

struct clv_format {
    const struct clv_channel_order *order;
    const struct clv_channel_type *type;
};

/* Each order in the first set goes with each type in the second. */
struct clv_format_set {
    uint32_t orders, types; /* bits by place in their tables */
    bool is_float_only;     /* no half function takes them */
};

enum { CLV_ORDER_COUNT = 19, CLV_CHANNEL_TYPE_COUNT = 16, CLV_FORMAT_SET_COUNT = 7 };

extern const struct clv_channel_order clv_channel_orders[CLV_ORDER_COUNT];
extern const struct clv_channel_type clv_channel_types[CLV_CHANNEL_TYPE_COUNT];
extern const struct clv_format_set clv_format_sets[CLV_FORMAT_SET_COUNT]; /* the last is depth's */

/* Bits for the channel types that a colour of float, half, int or uint lanes serves. */
uint32_t clv_channel_types_for(clv_type lane_type);
struct clv_format clv_format_in(uint32_t orders, uint32_t types, size_t number);

static inline bool clv_is_depth(struct clv_format format)
{
    return format.order->code == CL_DEPTH;
}

static inline bool clv_is_packed(struct clv_format format)
{
    return format.type->bits[0];
}

uint32_t clv_texel_elements(struct clv_format format);

/* The stored channel that a colour's lane shows, or -1. */
int clv_channel_of_lane(struct clv_format format, uint32_t lane);
uint32_t clv_channel_bits(struct clv_format format, int channel);
uint64_t clv_load_code(struct clv_format format, const void *texels, size_t place, int channel);

/* The code that means 1 in a normalised channel. */
double clv_largest_code(struct clv_format format, int channel);

/* What a code means, exactly or nearly so. It may lie between two codes. */
double clv_decode(struct clv_format format, int channel, uint64_t code, double offset);

/* The nearest that a floating type holds. */
uint64_t clv_nearest(clv_type type, double value);

/* Sets what is legal, and the rule if it is a special one. False if nothing is defined. */
bool clv_legal_reads(const struct clv_settings *settings, struct clv_format format, int channel,
                     uint64_t code, clv_type lane_type, struct clv_expected_element *legal);
bool clv_legal_writes(const struct clv_settings *settings, struct clv_format format, int channel,
                      uint64_t bits, clv_type lane_type, struct clv_expected_element *legal);

#endif
