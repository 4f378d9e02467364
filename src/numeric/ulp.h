/* Real numbers beside floating types: rounding, and errors in ULP as OpenCL C defines them. */
#ifndef CLV_NUMERIC_ULP_H
#define CLV_NUMERIC_ULP_H

#include "numeric/type.h"

#include <string.h>

static inline uint64_t clv_bits_of(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double clv_with_bits(uint64_t bits)
{
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The exponent must be a normal double's. */
static inline double clv_two_to(int exponent)
{
    return clv_with_bits((uint64_t)(exponent + 1023) << 52);
}

/* (high + low) * 2^scale. Zeros, infinities and NaNs stand in `high` alone. One that is cut short
 * with its last bit set, at about 100 bits, gets the same answers here as the true value. */
struct clv_real {
    double high;
    double low;
    int scale;
};

/* Exact, but for 64-bit integers. A NaN comes out quiet, with its sign. */
double clv_value_of(const struct clv_type_info *type, uint64_t bits);

/* To a floating type, by CLV_RTE or CLV_RTZ. */
uint64_t clv_round_real(const struct clv_type_info *type, struct clv_real real,
                        clv_rounding rounding);

/* A real number in units of its own ULP, for measuring results against. */
struct clv_yardstick {
    const struct clv_type_info *type;
    double high;
    double low;
    int exponent; /* of the ULP */
};

struct clv_yardstick clv_yardstick_for(const struct clv_type_info *type, struct clv_real real);

/* An infinite result counts as one step past the largest finite one, and has no error where the
 * real is beyond that. The error is infinite where either is a NaN. */
double clv_ulp_error(const struct clv_yardstick *yardstick, uint64_t bits);

/* Whether that error is at most `ulps`, decided without rounding it. */
bool clv_is_within(const struct clv_yardstick *yardstick, uint64_t bits, double ulps);

/* The furthest result from `legal`, upward or downward, that is within `ulps`. */
uint64_t clv_furthest_within(const struct clv_yardstick *yardstick, uint64_t legal, double ulps,
                             bool upward);

#endif
