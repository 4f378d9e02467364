/* What the COMPUTED rows are written in. For half and float each gives the true result, or one that
 * rounds to the type just as that does, in either mode; for double, the correctly rounded one. */
#include "families/math/judge/reference.h"
#include "numeric/ulp.h"

#include <limits.h>
#include <math.h>

#define HELPER static inline __attribute__((always_inline, unused))

/* An inexact sum is cut toward zero and gets its last bit set, so rounding it again does no harm.
 */
HELPER double sum(const struct clv_type_info *type, double x, double y)
{
    double rounded = x + y;
    double from_y = rounded - x;
    double lost = (x - (rounded - from_y)) + (y - from_y);
    uint64_t went_outward = (clv_bits_of(lost) ^ clv_bits_of(rounded)) >> 63;

    return type->size < 8 && fabs(lost) > 0
               ? clv_with_bits((clv_bits_of(rounded) - went_outward) | 1)
               : rounded;
}

HELPER double fused(const struct clv_type_info *type, double x, double y, double z)
{
#if defined(__MINGW32__) && !defined(__FP_FAST_FMA) /* its fma() rounds more than once */
    return type->size < 8 ? sum(type, x * y, z) : clv_true_fma(x, y, z);
#else
    return type->size < 8 ? sum(type, x * y, z) : fma(x, y, z);
#endif
}

HELPER double greater(double x, double y)
{
    return x < y || isnan(x) ? y : x;
}

HELPER double lesser(double x, double y)
{
    return y < x || isnan(x) ? y : x;
}

HELPER double ties_away(double x)
{
    double whole = trunc(x);

    return fabs(x - whole) >= 0.5 ? whole + copysign(1, x) : whole;
}

HELPER double above_floor(const struct clv_type_info *type, double x, double whole)
{
    double below_one = 1 - clv_two_to(-1 - (int)type->fraction_bits);
    double fraction = sum(type, x, -whole);

    return x == 0 || isinf(x) ? copysign(0, x) : fraction > below_one ? below_one : fraction;
}

/* As logb. */
HELPER double exponent_of(double x)
{
    double lift = fabs(x) < 0x1p-1022 ? 64 : 0;
    uint64_t field = clv_bits_of(fabs(x) * (lift != 0 ? 0x1p64 : 1)) >> 52;

    return x == 0        ? -INFINITY
           : isfinite(x) ? clv_with_bits(clv_bits_of(0x1p52) | field) - 0x1p52 - 1023 - lift
                         : fabs(x);
}

HELPER double as_int(double exponent)
{
    return exponent < INT_MIN ? INT_MIN : exponent < INT_MAX ? exponent : INT_MAX;
}

HELPER double split_exponent(double x, double *exponent)
{
    bool is_regular = x != 0 && isfinite(x);
    uint64_t bits = clv_bits_of(x * (fabs(x) < 0x1p-1022 ? 0x1p64 : 1));

    *exponent = is_regular ? exponent_of(x) + 1 : 0;
    return is_regular ? clv_with_bits((bits & ~clv_bits_of(INFINITY)) | clv_bits_of(0.5)) : x;
}

HELPER double scaled(const struct clv_type_info *type, double x, double steps)
{
    if (type->size == 8)
        return scalbn(x, (int)steps);
    return x * clv_two_to(steps < -600 ? -600 : steps > 600 ? 600 : (int)steps);
}

HELPER double next_after(const struct clv_type_info *type, double x, double y)
{
    uint64_t step = UINT64_C(1) << (52 - type->fraction_bits);
    double least_normal = clv_two_to(1 - clv_bias(type));
    double moved =
        clv_with_bits((x < y) == (x > 0) ? clv_bits_of(x) + step : clv_bits_of(x) - step);

    if (isnan(x) || isnan(y) || x == y)
        return isnan(x) ? x : y;
    if (isinf(x))
        return copysign(clv_value_of(type, clv_infinity(type) - 1), x);
    if (fabs(x) > least_normal)
        return fabs(moved) / 2 == clv_two_to(clv_bias(type)) ? copysign(INFINITY, x) : moved;
    moved = x + copysign(clv_value_of(type, 1), y - x);
    return moved == 0 ? copysign(0, x) : moved;
}

/* A finite non-zero magnitude as a 53-bit integer times 2^*exponent. */
HELPER uint64_t significand_of(double x, int *exponent)
{
    double above;
    double fraction = split_exponent(fabs(x), &above);

    *exponent = (int)above - 53;
    return (uint64_t)(int64_t)(fraction * 0x1p53);
}

/* By long division. Also gives the quotient's sign and its seven low bits. */
static inline double modulo(double x, double y, bool to_nearest, double *quotient)
{
    double rest = fabs(x), divisor = fabs(y);
    uint64_t low_bits = 0;

    *quotient = 0;
    if (!isfinite(x) || isnan(y) || y == 0)
        return NAN;
    if (rest >= divisor) {
        int exponent, least;
        uint64_t top = significand_of(x, &exponent), bottom = significand_of(y, &least);

        do {
            int step = exponent - least < 11 ? exponent - least : 11;

            low_bits = (low_bits << step) + (top << step) / bottom;
            top = (top << step) % bottom;
            exponent -= step;
        } while (exponent > least);
        rest = scalbn((double)(int64_t)top, least);
    }
    if (to_nearest && (rest > divisor - rest || (rest == divisor - rest && low_bits & 1))) {
        rest -= divisor;
        low_bits++;
    }
    *quotient = (signbit(x) == signbit(y) ? 1 : -1) * (int)(low_bits % 128);
    return signbit(x) ? -rest : rest;
}

HELPER double hermite(double t)
{
    t = t < 0 ? 0 : t > 1 ? 1 : t;
    return t * t * (3 - 2 * t);
}
