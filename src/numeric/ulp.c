#include "numeric/ulp.h"

#include <float.h>
#include <math.h>

/* In ULP, a real is held within 2^±FAR: nothing further out changes an answer. */
enum { FAR = 400 };

static double times_two_to(double value, int exponent)
{
    bool is_normal = exponent > -1023 && exponent < 1024;

    return is_normal ? value * clv_two_to(exponent) : scalbn(value, exponent);
}

/* As ilogb, of a finite number that is not zero. */
static int exponent_of(double value)
{
    return fabs(value) < DBL_MIN ? ilogb(value) : (int)(clv_bits_of(value) >> 52 & 0x7ff) - 1023;
}

static int clamp(int value, int lowest, int highest)
{
    return value < lowest ? lowest : value > highest ? highest : value;
}

/* |bits| * 2^shift, with infinity one step past the largest number. */
static double scaled_magnitude(const struct clv_type_info *type, uint64_t bits, int shift)
{
    uint64_t magnitude = clv_magnitude(type, bits);
    uint64_t steps = clv_max(magnitude >> type->fraction_bits, 1) - 1;

    return times_two_to((double)(int64_t)(magnitude - (steps << type->fraction_bits)),
                        clv_least_exponent(type) + (int)steps + shift);
}

double clv_value_of(const struct clv_type_info *type, uint64_t bits)
{
    bool is_negative = type->is_signed && bits & clv_top_bit(type);
    double magnitude;

    if (!clv_is_float(type))
        magnitude = (double)(is_negative ? (0 - bits) & clv_all_bits(type) : bits);
    else if (clv_is_inf_or_nan(type, bits))
        magnitude = clv_is_nan(type, bits) ? NAN : INFINITY;
    else
        magnitude = scaled_magnitude(type, bits, 0);
    return copysign(magnitude, is_negative ? -1 : 1);
}

struct clv_yardstick clv_yardstick_for(const struct clv_type_info *type, struct clv_real real)
{
    struct clv_yardstick yardstick = { type, real.high, 0, clv_least_exponent(type) };
    double high, low, fraction;
    int own, binade, shift;

    if (!isfinite(real.high) || real.high == 0)
        return yardstick;
    /* Scaled first, so that adding the parts can neither overflow nor underflow. */
    own = exponent_of(real.high);
    fraction = times_two_to(real.high, -own);
    low = times_two_to(real.low, -own);
    high = fraction + low;
    low -= high - fraction;
    /* At a power of two, the ULP is the gap below it. */
    binade = exponent_of(high);
    binade +=
        own + real.scale -
        (fabs(high) == times_two_to(1, binade) && (low == 0 || signbit(low) != signbit(high)));
    yardstick.exponent =
        clamp(binade, 1 - clv_bias(type), clv_bias(type)) - (int)type->fraction_bits;
    shift = clamp(own + real.scale - yardstick.exponent, -FAR, FAR);
    yardstick.high = times_two_to(high, shift);
    yardstick.low = times_two_to(low, shift);
    return yardstick;
}

/* The magnitude of infinity in the ULP of the largest binade. */
static double past_the_largest(const struct clv_type_info *type)
{
    return (double)(2 * clv_least_normal(type));
}

uint64_t clv_round_real(const struct clv_type_info *type, struct clv_real real,
                        clv_rounding rounding)
{
    struct clv_yardstick yardstick = clv_yardstick_for(type, real);
    uint64_t sign = signbit(real.high) ? clv_top_bit(type) : 0;
    double most = 2 * past_the_largest(type);
    double high = fabs(yardstick.high) < most ? fabs(yardstick.high) : most;
    double low = sign ? -yardstick.low : yardstick.low;
    uint64_t units, bits;
    double past_half;

    if (!isfinite(real.high))
        return sign | (isnan(real.high) ? clv_quiet_nan(type) : clv_infinity(type));
    units = (uint64_t)high;
    units -= (double)units == high && low < 0;
    past_half = high - (double)units - 0.5;
    if (rounding == CLV_RTE)
        units += past_half > -low || (past_half == -low && units & 1);
    bits =
        ((uint64_t)(yardstick.exponent - clv_least_exponent(type)) << type->fraction_bits) + units;
    return sign | clv_min(bits, clv_infinity(type) - (rounding == CLV_RTZ));
}

static double in_ulps(const struct clv_yardstick *yardstick, uint64_t bits)
{
    double magnitude = scaled_magnitude(yardstick->type, bits, -yardstick->exponent);

    return bits & clv_top_bit(yardstick->type) ? -magnitude : magnitude;
}

static bool overflows_rightly(const struct clv_yardstick *yardstick, uint64_t bits, double result)
{
    double beyond = yardstick->high - result + yardstick->low;

    return clv_magnitude(yardstick->type, bits) == clv_infinity(yardstick->type) &&
           (result < 0 ? beyond < 0 : beyond > 0);
}

double clv_ulp_error(const struct clv_yardstick *yardstick, uint64_t bits)
{
    double result = in_ulps(yardstick, bits);

    if (isnan(yardstick->high) || clv_is_nan(yardstick->type, bits))
        return INFINITY;
    if (isinf(yardstick->high))
        return clv_value_of(yardstick->type, bits) == yardstick->high ? 0 : INFINITY;
    return overflows_rightly(yardstick, bits, result)
               ? 0
               : fabs(result - yardstick->high - yardstick->low);
}

bool clv_is_within(const struct clv_yardstick *yardstick, uint64_t bits, double ulps)
{
    double error = clv_ulp_error(yardstick, bits);
    double result, high = yardstick->high;

    if (!(fabs(error - ulps) < 0x1p-20) || error == 0)
        return error <= ulps;
    result = in_ulps(yardstick, bits);
    /* Whichever two are subtracted first must be close in size, for that to be exact. */
    if (fabs(high) < 0x1p30)
        return result - ulps - high <= yardstick->low && result + ulps - high >= yardstick->low;
    return result - high - ulps <= yardstick->low && result - high + ulps >= yardstick->low;
}

/* The results in rising order, from 0 for minus infinity. Both ways. */
static uint64_t rank_of(const struct clv_type_info *type, uint64_t bits)
{
    return bits & clv_top_bit(type) ? clv_infinity(type) - clv_magnitude(type, bits)
                                    : clv_infinity(type) + 1 + bits;
}

static uint64_t at_rank(const struct clv_type_info *type, uint64_t rank)
{
    return rank > clv_infinity(type) ? rank - clv_infinity(type) - 1
                                     : clv_top_bit(type) | (clv_infinity(type) - rank);
}

uint64_t clv_furthest_within(const struct clv_yardstick *yardstick, uint64_t legal, double ulps,
                             bool upward)
{
    const struct clv_type_info *type = yardstick->type;
    uint64_t rank = rank_of(type, legal);
    uint64_t room = upward ? 2 * clv_infinity(type) + 1 - rank : rank;

    for (uint64_t step = clv_floor_power_of_two(room); step; step /= 2) {
        uint64_t next = upward ? rank + step : rank - step;

        if (step <= room && clv_is_within(yardstick, at_rank(type, next), ulps)) {
            rank = next;
            room -= step;
        }
    }
    return at_rank(type, rank);
}
