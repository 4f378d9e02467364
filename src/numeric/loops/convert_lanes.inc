/* Each kind of conversion, in words of WORD_BITS bits, which both types must fit. Integer-only, so
 * that no compiler flag, FPU mode or libm can bend it, and branch-free: every `if` tests a
 * constant. */
#include "numeric/loops/vector.inc"

#define FRACTION(size) CLV_FRACTION_BITS(size)
#define SIGN(size) ((WORD)1 << (8 * (size)-1))
#define HIDDEN_BIT(size) ((WORD)1 << FRACTION(size))
#define INFINITE(size) (SIGN(size) - HIDDEN_BIT(size))
#define QUIET_NAN(size) (INFINITE(size) | HIDDEN_BIT(size) >> 1)
#define BIAS(size) (INFINITE(size) >> (FRACTION(size) + 1))

/* Pairs are for a positive value, then a negative one. */
struct NAMED(rules) {
    WORD src_sign; /* an integer source's sign bit, or 0 */
    WORD to_even;  /* 1 or 0 */
    WORD saturate; /* all ones or 0 */
    WORD carry[2]; /* added to the lost bits, this carries out of them to round up */
    WORD limit[2]; /* the largest magnitude: of an integer, or what a float overflows to */
};

INLINE struct NAMED(rules) NAMED(rules_for)(const struct clv_convert *convert)
{
    const struct clv_type_info *dest = convert->dest;
    struct NAMED(rules) rules = {
        .src_sign = (WORD)clv_most_negative(convert->src),
        .to_even = convert->rounding == CLV_RTE,
        .saturate = convert->saturate ? (WORD)-1 : 0,
    };

    for (int negative = 0; negative < 2; negative++) {
        bool away = convert->rounding == (negative ? CLV_RTN : CLV_RTP);

        rules.carry[negative] = rules.to_even ? TOP_BIT / 2 - 1 : away ? TOP_BIT - 1 : 0;
        if (clv_is_float(dest))
            rules.limit[negative] = (WORD)clv_infinity(dest) - !(rules.to_even || away);
        else
            rules.limit[negative] =
                (WORD)(negative ? clv_most_negative(dest) : clv_largest_integer(dest));
    }
    return rules;
}

/* `negative` is a mask, here and below. */
INLINE VECTOR NAMED(pick)(const WORD pair[2], VECTOR negative)
{
    return SELECT(negative, pair[1], pair[0]);
}

INLINE VECTOR NAMED(negate_if)(VECTOR value, VECTOR negative)
{
    return (value ^ negative) - negative;
}

INLINE VECTOR NAMED(is_negative)(VECTOR x, int size)
{
    return BELOW_ZERO(x << (WORD_BITS - 8 * size));
}

/* `lost` holds the bits below `kept`, just under the top bit. */
INLINE VECTOR NAMED(round)(struct NAMED(rules) rules, VECTOR kept, VECTOR lost, VECTOR negative)
{
    return kept + ((lost + NAMED(pick)(rules.carry, negative) + (kept & rules.to_even)) >>
                   (WORD_BITS - 1));
}

INLINE VECTOR NAMED(wrap_integer)(struct NAMED(rules) rules, VECTOR x)
{
    return (x ^ rules.src_sign) - rules.src_sign;
}

/* With its sign bit flipped, a source counts up from its most negative value. */
INLINE VECTOR NAMED(clamp_integer)(struct NAMED(rules) rules, VECTOR x)
{
    WORD lowest = rules.src_sign - (WORD)clv_min(rules.limit[1], rules.src_sign);
    WORD highest = rules.src_sign + (WORD)clv_min(rules.limit[0], (WORD)~rules.src_sign);
    VECTOR capped = NAMED(least)(x ^ rules.src_sign, EACH(highest));

    return capped - NAMED(least)(capped, EACH(lowest)) + (lowest - rules.src_sign);
}

INLINE VECTOR NAMED(integer_to_float)(struct NAMED(rules) rules, VECTOR x, int in, int out)
{
    VECTOR negative = NAMED(is_negative)(x & rules.src_sign, in);
    VECTOR magnitude = NAMED(negate_if)(NAMED(wrap_integer)(rules, x), negative);
    VECTOR shifted;
    VECTOR top = NAMED(normalise)(magnitude << (WORD_BITS - 8 * in), &shifted, in);
    VECTOR kept = top >> (WORD_BITS - 1 - FRACTION(out));
    VECTOR lost = top << FRACTION(out) & ~TOP_BIT;
    VECTOR exponent = BIAS(out) + 8 * (WORD)in - 2 - shifted; /* the hidden bit adds one */
    VECTOR bits = (exponent << FRACTION(out)) + NAMED(round)(rules, kept, lost, negative);

    if (out == 2)
        bits = NAMED(least)(bits, NAMED(pick)(rules.limit, negative));
    return (bits | (negative & SIGN(out))) & BELOW_ZERO(top);
}

INLINE VECTOR NAMED(float_to_integer)(struct NAMED(rules) rules, VECTOR x, int in, bool truncates)
{
    VECTOR negative = NAMED(is_negative)(x, in);
    VECTOR magnitude = x & (SIGN(in) - 1);
    VECTOR exponent = (magnitude >> FRACTION(in)) - BIAS(in);
    VECTOR below_one = BELOW_ZERO(exponent);
    VECTOR top = x << (WORD_BITS - 1 - FRACTION(in)) | TOP_BIT;
    VECTOR kept = top >> (~exponent & (WORD_BITS - 1)) & ~below_one;
    /* Below one, only how the magnitude compares with zero and a half matters. */
    VECTOR like_fraction =
        (magnitude + (TOP_BIT / 2 - (BIAS(in) - 1) * HIDDEN_BIT(in))) & BELOW(0, magnitude);
    VECTOR lost = SELECT(below_one, like_fraction, top << (exponent & (WORD_BITS - 1)) & ~TOP_BIT);
    VECTOR too_wide = BELOW(in == 2 ? BIAS(in) : WORD_BITS - 1, exponent);
    VECTOR rounded = (truncates ? kept : NAMED(round)(rules, kept, lost, negative)) | too_wide;
    VECTOR clamped = NAMED(least)(rounded, NAMED(pick)(rules.limit, negative));
    VECTOR fits = (VECTOR)(clamped == rounded) & ~too_wide;

    return NAMED(negate_if)(clamped, negative) & (fits | rules.saturate) &
           ~BELOW(INFINITE(in), magnitude);
}

INLINE VECTOR NAMED(widen_float)(VECTOR magnitude, int in, int out)
{
    VECTOR shifted;
    VECTOR top = NAMED(normalise)(magnitude << (WORD_BITS - 1 - FRACTION(in)), &shifted, in);
    VECTOR subnormal = (top >> (WORD_BITS - 1 - FRACTION(out))) - (shifted << FRACTION(out));
    VECTOR normal = magnitude << (FRACTION(out) - FRACTION(in));

    return ((BIAS(out) - BIAS(in)) << FRACTION(out)) +
           SELECT(BELOW(magnitude, HIDDEN_BIT(in)), subnormal, normal);
}

/* A subnormal source is far below the destination's range, so a hidden bit does it no harm. */
INLINE VECTOR NAMED(narrow_float)(struct NAMED(rules) rules, VECTOR magnitude, VECTOR negative,
                                  int in, int out)
{
    VECTOR exponent = (magnitude >> FRACTION(in)) - (BIAS(in) - BIAS(out) + 1);
    VECTOR subnormal = BELOW_ZERO(exponent);
    VECTOR shift = NAMED(least)((WORD)(FRACTION(in) - FRACTION(out)) - (exponent & subnormal),
                                EACH((WORD)FRACTION(in) + 2));
    VECTOR significand = (magnitude & (HIDDEN_BIT(in) - 1)) | HIDDEN_BIT(in);
    VECTOR lost = significand << (WORD_BITS - 1 - shift) & ~TOP_BIT;
    VECTOR bits = ((exponent & ~subnormal) << FRACTION(out)) +
                  NAMED(round)(rules, significand >> shift, lost, negative);

    return NAMED(least)(bits, NAMED(pick)(rules.limit, negative));
}

INLINE VECTOR NAMED(float_to_float)(struct NAMED(rules) rules, VECTOR x, int in, int out)
{
    VECTOR negative = NAMED(is_negative)(x, in);
    VECTOR magnitude = x & (SIGN(in) - 1);
    VECTOR bits = magnitude;

    if (out > in)
        bits = NAMED(widen_float)(magnitude, in, out) & BELOW(0, magnitude);
    if (out < in)
        bits = NAMED(narrow_float)(rules, magnitude, negative, in, out) & BELOW(0, magnitude);
    bits = SELECT(BELOW(magnitude, INFINITE(in)), bits, INFINITE(out)) | (negative & SIGN(out));
    return SELECT(BELOW(INFINITE(in), magnitude), QUIET_NAN(out), bits);
}

#define EACH_VECTOR(result)                                                                        \
    for (size_t i = 0; i < count; i++) {                                                           \
        VECTOR x = from[i];                                                                        \
        to[i] = result;                                                                            \
    }

INLINE void NAMED(convert_vectors)(const struct clv_convert *convert, struct NAMED(rules) rules,
                                   const VECTOR *from, int in, VECTOR *to, int out, size_t count)
{
    bool from_float = in > 1 && clv_is_float(convert->src);
    bool to_float = out > 1 && clv_is_float(convert->dest);

    if (from_float && to_float) {
        EACH_VECTOR(NAMED(float_to_float)(rules, x, in, out))
    } else if (from_float && convert->rounding == CLV_RTZ) {
        EACH_VECTOR(NAMED(float_to_integer)(rules, x, in, true))
    } else if (from_float) {
        EACH_VECTOR(NAMED(float_to_integer)(rules, x, in, false))
    } else if (to_float) {
        EACH_VECTOR(NAMED(integer_to_float)(rules, x, in, out))
    } else if (convert->saturate) {
        EACH_VECTOR(NAMED(clamp_integer)(rules, x))
    } else {
        EACH_VECTOR(NAMED(wrap_integer)(rules, x))
    }
}

/* A type narrower than a word, and a last part of a vector, go through a strip of whole words. */
INLINE void NAMED(convert_lanes)(const struct clv_convert *convert,
                                 const unsigned char *restrict from, int in,
                                 unsigned char *restrict to, int out, size_t count)
{
    enum { LANES = VECTOR_BYTES / sizeof(WORD), STRIP = 256 };
    struct NAMED(rules) rules = NAMED(rules_for)(convert);
    _Alignas(64) WORD strip[STRIP];

    for (size_t lanes; count;
         count -= lanes, from += lanes * (size_t)in, to += lanes * (size_t)out) {
        size_t vectors = (size_t)clv_divide_up(lanes = (size_t)clv_min(count, STRIP), LANES);
        bool reads_directly = in == sizeof(WORD) && lanes % LANES == 0;
        bool writes_directly = out == sizeof(WORD) && lanes % LANES == 0;

        if (!reads_directly) {
            ((VECTOR *)strip)[vectors - 1] = EACH(0);
            for (size_t i = 0; i < lanes; i++)
                strip[i] = (WORD)clv_load(from, (uint32_t)in, i);
        }
        NAMED(convert_vectors)
        (convert, rules, reads_directly ? (const VECTOR *)from : (VECTOR *)strip, in,
         writes_directly ? (VECTOR *)to : (VECTOR *)strip, out, vectors);
        for (size_t i = 0; !writes_directly && i < lanes; i++)
            clv_store(to, (uint32_t)out, i, strip[i]);
    }
}

#undef WORD_BITS
