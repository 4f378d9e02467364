/* Interval arithmetic on the formulas of OpenCL C's table for unsafe math optimizations. Each step
 * gets the embedded profile's bound, and a ULP counts as FLT_EPSILON of the value, its largest. */
#include "families/math/judge/derived.h"
#include "numeric/loops/loop.h"

#include <float.h>
#include <math.h>

#define PI 3.14159265358979323846
#define LOG_ERROR 0x1p-21  /* from 0.5 to 2 */
#define SINE_ERROR 0x1p-11 /* from -pi to pi */
#define SMALL 0x1p-10      /* below it, some odd functions may give their operand */

enum { BASIC = 1, DIVISION = 3, ELEMENTARY = 4, COARSE = 4096, NOT_DERIVED = 8192 };

typedef struct clv_interval interval;

static const interval anything = { -INFINITY, INFINITY };

static interval exactly(double x)
{
    return (interval){ x, x };
}

static double largest_in(interval a)
{
    return fmax(fabs(a.low), fabs(a.high));
}

static interval either(interval a, interval b)
{
    return (interval){ fmin(a.low, b.low), fmax(a.high, b.high) };
}

/* The least normal number allows for flushing. */
static interval within(double ulps, double low, double high)
{
    interval wider = { low - ulps * FLT_EPSILON * fabs(low) - FLT_MIN,
                       high + ulps * FLT_EPSILON * fabs(high) + FLT_MIN };

    return fabs(wider.low) <= FLT_MAX && fabs(wider.high) <= FLT_MAX ? wider : anything;
}

static interval rounded(double constant)
{
    return within(BASIC, constant, constant);
}

static interval minus(interval a)
{
    return (interval){ -a.high, -a.low };
}

static interval sum(interval a, interval b)
{
    return within(BASIC, a.low + b.low, a.high + b.high);
}

static interval product_within(double ulps, interval a, interval b)
{
    double p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;

    if (isinf(a.low) || isinf(b.low))
        return anything;
    return within(ulps, fmin(fmin(p, q), fmin(r, s)), fmax(fmax(p, q), fmax(r, s)));
}

static interval product(interval a, interval b)
{
    return product_within(BASIC, a, b);
}

static interval quotient(interval a, interval b)
{
    if (largest_in(a) < 0x1p-62 || fmax(largest_in(a), largest_in(b)) > 0x1p62 ||
        (b.low < 0x1p-62 && b.high > -0x1p-62))
        return anything;
    return product_within(DIVISION, a, (interval){ 1 / b.high, 1 / b.low });
}

static interval square_root(interval a)
{
    return within(ELEMENTARY, sqrt(fmax(a.low, 0)), sqrt(a.high));
}

static interval rising(double (*function)(double), double ulps, interval a)
{
    return isinf(a.low) ? anything : within(ulps, function(a.low), function(a.high));
}

static interval exponential(double (*function)(double), interval a)
{
    /* Further down the result is zero, and its error in ULP could grow without end. */
    double far = fmin(largest_in(a), 1 << 20);

    return rising(function, ELEMENTARY + 2 * far, a);
}

static interval logarithm(double (*function)(double), interval a)
{
    double error = a.low <= 2 && a.high >= 0.5 ? LOG_ERROR : 0;

    return a.low < FLT_MIN ? anything
                           : within(ELEMENTARY, function(a.low) - error, function(a.high) + error);
}

static interval wave(double (*function)(double), interval a)
{
    double middle = function((a.low + a.high) / 2), error = SINE_ERROR + (a.high - a.low) / 2;

    return largest_in(a) > PI ? anything : (interval){ middle - error, middle + error };
}

static interval tangent(interval a)
{
    interval derived = product(wave(sin, a), quotient(exactly(1), wave(cos, a)));

    return isinf(derived.low) ? anything : either(derived, rising(tan, NOT_DERIVED, a));
}

static interval angle(double y, double x)
{
    interval derived = rising(atan, COARSE, quotient(exactly(y), exactly(x)));

    return either(x > 0 ? derived : sum(derived, rounded(copysign(PI, y))),
                  within(NOT_DERIVED, atan2(y, x), atan2(y, x)));
}

/* 2 to the `exponent`, with the sign of an odd power of x. */
static interval power(double x, double n, interval exponent)
{
    interval magnitude = exponential(exp2, exponent);

    return x < 0 && fmod(n, 2) != 0 ? minus(magnitude) : magnitude;
}

static interval root(double x, double n)
{
    interval exponent = quotient(logarithm(log2, exactly(fabs(x))), rounded(n));

    return x == 0 ? exactly(0) : power(x, n, exponent);
}

static interval area(double x, double one)
{
    interval square = sum(product(exactly(x), exactly(x)), exactly(one));

    return logarithm(log, sum(exactly(x), square_root(square)));
}

static interval hyperbolic(clv_math_function function, double x)
{
    interval up = exponential(exp, exactly(x)), down = exponential(exp, exactly(-x));

    if (function == CLV_MATH_COSH)
        return product(exactly(0.5), sum(up, down));
    if (fabs(x) <= SMALL)
        return exactly(x);
    return function == CLV_MATH_SINH ? product(exactly(0.5), sum(up, minus(down)))
                                     : quotient(sum(up, minus(down)), sum(up, down));
}

static interval area_tangent(double x)
{
    interval ratio = quotient(rounded(1 + x), rounded(1 - x));

    return fabs(x) <= SMALL ? exactly(x) : product(exactly(0.5), logarithm(log, ratio));
}

/* The table multiplies acospi and asinpi by M_PI_F, which can only be a slip for M_1_PI_F. */
static interval in_half_turns(interval radians)
{
    return product(radians, rounded(1 / PI));
}

struct clv_interval clv_derived_results(clv_math_function function, double x, double y)
{
    switch (function) {
    case CLV_MATH_ACOSH:
        return area(x, -1);
    case CLV_MATH_ASINH:
        return area(x, 1);
    case CLV_MATH_ATANH:
        return area_tangent(x);
    case CLV_MATH_ACOSPI:
        return in_half_turns(within(COARSE, acos(x), acos(x)));
    case CLV_MATH_ASINPI:
        return in_half_turns(within(COARSE, asin(x), asin(x)));
    case CLV_MATH_ATANPI:
        return in_half_turns(within(COARSE, atan(x), atan(x)));
    case CLV_MATH_ATAN2:
        return angle(x, y);
    case CLV_MATH_ATAN2PI:
        return in_half_turns(angle(x, y));
    case CLV_MATH_CBRT:
        return either(root(x, 3), within(NOT_DERIVED, cbrt(x), cbrt(x)));
    case CLV_MATH_ROOTN:
        return root(x, y);
    case CLV_MATH_COSH:
    case CLV_MATH_SINH:
    case CLV_MATH_TANH:
        return hyperbolic(function, x);
    case CLV_MATH_EXP10:
        return exponential(exp2, product(exactly(x), logarithm(log2, exactly(10))));
    case CLV_MATH_EXPM1:
        return sum(exponential(exp, exactly(x)), exactly(-1));
    case CLV_MATH_LOG1P:
        return logarithm(log, rounded(1 + x));
    case CLV_MATH_POW:
    case CLV_MATH_POWN:
    case CLV_MATH_POWR:
        if (x == 0 && function == CLV_MATH_POW)
            return exactly(0);
        return power(x, y, product(rounded(y), logarithm(log2, exactly(fabs(x)))));
    case CLV_MATH_TAN:
        return tangent(exactly(x));
    case CLV_MATH_TANPI:
        return tangent(product(exactly(x), rounded(PI)));
    default:
        return exactly(NAN);
    }
}
