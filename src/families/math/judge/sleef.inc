/* What the ESTIMATED rows' estimates are written in: SLEEF, and shortcuts past it. */
#include "families/math/judge/lanes.inc"
#include "numeric/ulp.h"

#include <float.h>
#include <sleef.h>

#if defined(__AVX512F__)
#define SLEEF(name, accuracy) Sleef_##name##d8_##accuracy
#elif defined(__AVX2__)
#define SLEEF(name, accuracy) Sleef_##name##d4_##accuracy
#elif defined(__SSE2__) || defined(__aarch64__)
#define SLEEF(name, accuracy) Sleef_##name##d2_##accuracy
#else
#error "SLEEF has no vectors of doubles for this target; build with -DCLVERIFY_SLEEF=OFF"
#endif

#define PI 3.14159265358979323846

/* The coarser one is still millions of times finer than a float. */
#define FAST(name, ...)                                                                            \
    (type->size == 8 ? SLEEF(name, u10)(__VA_ARGS__) : SLEEF(name, u35)(__VA_ARGS__))

/* x less the nearest even integer, exactly. */
INLINE reals past_even(reals x)
{
    reals shift = with_sign_of(all(0x1p53), x);

    return pick((masks)(magnitude_of(x) < 0x1p53), x - ((x + shift) - shift), x * 0);
}

INLINE masks is_integer(reals x)
{
    reals rest = magnitude_of(past_even(x));

    return (masks)(rest == 0) | (masks)(rest == 1);
}

/* Three floats in four are tiny or huge. Where a whole vector is, the first terms of a series are
 * as good as SLEEF's slower functions. Doubles, which need every bit, always go to SLEEF. */
#define WHERE(condition, shortcut, otherwise)                                                      \
    (type->size < 8 && is_everywhere((masks)(condition)) ? (reals)(shortcut) : (reals)(otherwise))
#define WHERE_TINY(shortcut, otherwise) WHERE(magnitude_of(x) < 0x1p-28, shortcut, otherwise)

/* An exponential, whose slope at zero is `slope`. */
#define EXPONENTIAL(slope, otherwise)                                                              \
    WHERE(magnitude_of(x) > 1100, pick((masks)(x > 0), all(INFINITY), all(0)),                     \
          WHERE_TINY(1 + (slope)*x, otherwise))

#define LOG_TWO 0.69314718055994530942
#define LOG_TEN 2.30258509299404568402
#define TWO_OVER_ROOT_PI 1.12837916709551257390
#define EULER_GAMMA 0.57721566490153286061
#define LOG_ROOT_TWO_PI 0.91893853320467274178

INLINE reals sin_pi(const struct clv_type_info *type, reals x)
{
    reals zero = with_sign_of(all(0), x);

    return WHERE_TINY(x * PI, WHERE(is_integer(x), zero,
                                    pick(is_integer(x), zero, SLEEF(sinpi, u05)(past_even(x)))));
}

INLINE reals cos_pi(const struct clv_type_info *type, reals x)
{
    reals rest = past_even(x);

    return WHERE(magnitude_of(rest) < 0x1p-30, all(1),
                 pick((masks)(magnitude_of(rest) == 0.5), all(0), SLEEF(cospi, u05)(rest)));
}

/* Below 2^51 steps. */
INLINE reals nearest_multiple(reals x, double step)
{
    return (x + 0x1.8p52 * step) - 0x1.8p52 * step;
}

/* sin(x + pi * half_turns) for huge floats of one binade, which SLEEF reduces as slowly as doubles.
 * Each product is exact, and so is each sum that is small enough for the next term to cancel. */
INLINE reals far_sine(reals x, double half_turns)
{
    static const double one_over_pi[] = { 0x517cc1p-24,  0xb72722p-48,  0x0a94fep-72,
                                          0x13abe8p-96,  0xfa9a6ep-120, 0xe06db1p-144,
                                          0x4acc9ep-168, 0x21c820p-192, 0xff28b1p-216,
                                          0xd5ef5dp-240 };
    /* The pieces before this one add whole turns. */
    const double *piece = one_over_pi + ((clv_bits_of(fabs(x[0])) >> 52) - 1023 - 24) / 24;
    reals first = x * piece[0], second = x * piece[1];
    reals turns =
        (first - nearest_multiple(first, 2)) + half_turns + (second - nearest_multiple(second, 2));
    reals whole = nearest_multiple(turns, 1);
    reals rest = (turns - whole) + x * piece[2];
    reals more = nearest_multiple(rest, 1);
    masks is_odd = (masks)((words)(whole + more + 0x1.8p52) << 63);

    rest = (rest - more) + x * piece[3] + (x * piece[4] + x * piece[5]);
    return SLEEF(sin, u35)((reals)((masks)(rest * PI) ^ is_odd));
}

INLINE masks is_far(reals x)
{
    masks binade = (masks)x & (int64_t)clv_bits_of(INFINITY);

    return (masks)(magnitude_of(x) > 0x1p46) & (masks)(magnitude_of(x) <= FLT_MAX) &
           (binade == binade[0]);
}

#define ANGLE(tiny, far, otherwise) WHERE_TINY(tiny, WHERE(is_far(x), far, otherwise))

INLINE reals sine(const struct clv_type_info *type, reals x)
{
    return ANGLE(x, far_sine(x, 0), FAST(sin, x));
}

INLINE reals cosine(const struct clv_type_info *type, reals x)
{
    return ANGLE(all(1), far_sine(x, 0.5), FAST(cos, x));
}

INLINE reals area_sine(const struct clv_type_info *type, reals x)
{
    return WHERE_TINY(x, WHERE(magnitude_of(x) > 0x1p28,
                               with_sign_of(SLEEF(log, u35)(2 * magnitude_of(x)), x),
                               SLEEF(asinh, u10)(x)));
}

INLINE reals area_cosine(const struct clv_type_info *type, reals x)
{
    return WHERE(x < 1, all(NAN), WHERE(x > 0x1p28, SLEEF(log, u35)(2 * x), SLEEF(acosh, u10)(x)));
}

INLINE reals area_tangent(const struct clv_type_info *type, reals x)
{
    return WHERE_TINY(x, WHERE(magnitude_of(x) > 1, all(NAN), SLEEF(atanh, u10)(x)));
}

INLINE reals error_function(const struct clv_type_info *type, reals x)
{
    return WHERE_TINY(x * TWO_OVER_ROOT_PI,
                      WHERE(magnitude_of(x) > 6, with_sign_of(all(1), x), SLEEF(erf, u10)(x)));
}

INLINE reals error_complement(const struct clv_type_info *type, reals x)
{
    return WHERE_TINY(
        1 - x * TWO_OVER_ROOT_PI,
        WHERE(magnitude_of(x) > 28, 1 - with_sign_of(all(1), x), SLEEF(erfc, u15)(x)));
}

INLINE reals square_root(reals x)
{
    for (size_t i = 0; i < LANES; i++)
        x[i] = sqrt(x[i]);
    return x;
}

INLINE reals gamma_of(const struct clv_type_info *type, reals x)
{
    masks is_pole = (masks)(x < 0) & is_integer(x);

    return WHERE_TINY(1 / x - EULER_GAMMA, WHERE(x > 172, all(INFINITY),
                                                 WHERE(is_pole, all(NAN), SLEEF(tgamma, u10)(x))));
}

INLINE reals log_gamma(const struct clv_type_info *type, reals x, reals *sign)
{
    masks is_pole = (masks)(x <= 0) & is_integer(x);
    masks is_huge = (masks)(x > 0x1p28) & (masks)(x < INFINITY);
    reals value = WHERE_TINY(-SLEEF(log, u35)(magnitude_of(x)) - EULER_GAMMA * x,
                             WHERE(is_huge, (x - 0.5) * SLEEF(log, u35)(x) - x + LOG_ROOT_TWO_PI,
                                   WHERE(is_pole, x, SLEEF(lgamma, u10)(x))));

    *sign =
        pick(is_pole, all(0), pick((masks)(x < 0) & (masks)(past_even(x) < 0), all(-1), all(1)));
    return pick((masks)(x == 1) | (masks)(x == 2), all(0), pick(is_pole, all(INFINITY), value));
}

INLINE reals positive_power(reals x, reals y)
{
    masks is_open = ((masks)(y == 0) & ((masks)(x == 0) | (masks)(x == INFINITY))) |
                    ((masks)(x == 1) & (masks)(magnitude_of(y) == INFINITY));

    return pick(is_open | (masks)(x < 0) | is_nan(x) | is_nan(y), all(NAN),
                SLEEF(pow, u10)(magnitude_of(x), y));
}

INLINE reals root(reals x, reals n)
{
    masks is_odd = (masks)(past_even(n) != 0);
    reals power = 1 / n;
    reals rough = SLEEF(pow, u10)(magnitude_of(x), power);
    /* n has 32 bits, so its product with the top 21 of 1 / n is exact, and so is nearly all else.
     */
    reals top = (reals)((masks)power & ~(int64_t)UINT32_MAX);
    reals lost = ((1 - top * n) - (power - top) * n) * power;
    reals mended = rough + rough * lost * SLEEF(log, u35)(magnitude_of(x));
    reals result = pick(is_nan(mended), rough, mended);

    return pick((masks)(n == 0) | ((masks)(x < 0) & ~is_odd), all(NAN),
                pick(is_odd, with_sign_of(result, x), result));
}
