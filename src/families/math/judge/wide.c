/* The C library's long double functions: the rung between SLEEF and MPFR for doubles, and the
 * first rung where there is no SLEEF. */

/* For lgammal_r, since lgammal writes a global. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "families/math/judge/reference.h"

#include <math.h>

#define PI 3.141592653589793238462643383279502884L

static long double past_even(long double x)
{
    return x - 2 * rintl(x / 2);
}

static long double sin_pi(long double x)
{
    long double rest = past_even(x);

    if (fabsl(rest) > 0.5L)
        rest = copysignl(1, rest) - rest;
    return rest == 0 ? copysignl(0, x) : sinl(PI * rest);
}

static long double cos_pi(long double x)
{
    long double rest = fabsl(past_even(x));

    return rest < 0.25L ? cosl(PI * rest) : sinl(PI * (0.5L - rest));
}

static long double log_gamma(long double x, long double *sign)
{
    *sign = x <= 0 && x == rintl(x) && !isinf(x) ? 0 : x < 0 && past_even(x) < 0 ? -1 : 1;
#ifdef __MINGW32__ /* which lacks lgammal_r; nothing reads the global */
    return lgammal(x);
#else
    return lgammal_r(x, &(int){ 0 });
#endif
}

static long double positive_power(long double x, long double y)
{
    bool is_open = (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));

    return is_open || x < 0 || isnan(x) || isnan(y) ? NAN : powl(fabsl(x), y);
}

/* Whole powers of two come out first, or the rounding of 1 / n would be magnified. */
static long double root(long double x, long double n)
{
    bool is_odd = past_even(n) != 0;
    long double result;
    int whole;

    if (n == 0 || (x < 0 && !is_odd))
        return NAN;
    whole = x == 0 || !isfinite(x) ? 0 : ilogbl(x) / (int)n;
    result = scalbnl(powl(scalbnl(fabsl(x), -whole * (int)n), 1 / n), whole);
    return is_odd ? copysignl(result, x) : result;
}

static struct clv_real real_of(long double value)
{
    struct clv_real real = { .high = (double)value };

    if (!isfinite(value) || value == 0)
        return real;
    if (!(fabs(real.high) > 0x1p-900 && fabs(real.high) < 0x1p1000))
        value = frexpl(value, &real.scale);
    real.high = (double)value;
    real.low = (double)(value - real.high);
    return real;
}

struct clv_reference clv_wide_estimate(const struct clv_math_case *subject, const double *operands)
{
    long double x = operands[0], y = operands[1], r = NAN, s = 0;

    switch (subject->math.function) {
#define COMPUTED(...)
#define ESTIMATED(id, name, signature, bounds, relaxed, traits, input_domain, estimate, wide,      \
                  reference)                                                                       \
    case CLV_MATH_##id:                                                                            \
        r = (wide);                                                                                \
        break;
#include "families/math/functions.def"
    default:
        break;
    }
    return (struct clv_reference){ { real_of(r), real_of(s) }, CLV_WIDE_REF_ERROR };
}
