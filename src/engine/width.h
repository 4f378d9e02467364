/* Vector widths. */
#ifndef CLV_ENGINE_WIDTH_H
#define CLV_ENGINE_WIDTH_H

#include "base/common.h"

#include <clverify/options.h>

enum {
    CLV_WIDTH_COUNT = 6,
    CLV_ALL_WIDTHS =
        CLV_WIDTH(1) | CLV_WIDTH(2) | CLV_WIDTH(3) | CLV_WIDTH(4) | CLV_WIDTH(8) | CLV_WIDTH(16),
    CLV_LANE_PERIOD = 48 /* the least count of lanes that makes whole vectors at every width */
};

static inline uint32_t clv_width_at(size_t place)
{
    return place < 4 ? (uint32_t)place + 1 : UINT32_C(1) << (place - 1);
}

static inline size_t clv_width_place(uint32_t width)
{
    return width <= 4 ? width - 1 : (size_t)__builtin_ctz(width) + 1;
}

static inline bool clv_is_width(uint32_t width)
{
    return width <= CLV_MAX_LANES && (CLV_ALL_WIDTHS & CLV_WIDTH(width));
}

/* What follows a type's name: "", "2", ... */
static inline const char *clv_width_suffix(uint32_t width)
{
    static const char *const suffixes[CLV_WIDTH_COUNT] = { "", "2", "3", "4", "8", "16" };

    return width ? suffixes[clv_width_place(width)] : "";
}

#endif
