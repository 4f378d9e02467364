/* The exact reference for conversions, and the inputs that try one hardest. */
#ifndef CLV_NUMERIC_CONVERT_H
#define CLV_NUMERIC_CONVERT_H

#include "numeric/sampler.h"

struct clv_convert {
    const struct clv_type_info *dest;
    const struct clv_type_info *src;
    bool saturate;
    clv_rounding rounding; /* never the default */
};

/* Gives one form for what has several: the default quiet NaN for any NaN, the wrapped value for a
 * narrowed signed integer, and 0 for a float that an unsaturated integer cannot hold. */
uint64_t clv_convert_one(const struct clv_convert *convert, uint64_t bits);

/* Whether a floating source, once rounded, lies within the destination's range. */
bool clv_convert_fits(const struct clv_convert *convert, uint64_t bits);

/* The largest magnitude of a floating source, with the given sign, that is within the
 * destination's finite range after rounding. */
uint64_t clv_convert_largest_fitting(const struct clv_convert *convert, bool negative);

void clv_add_convert_edges(struct clv_values *values, const struct clv_convert *convert);
struct clv_sampler clv_convert_sampler(const struct clv_convert *convert);

#endif
