/* One lane of each kind of conversion, in words of WORD_BITS bits, which both types must fit.
 * Integer-only, so that no compiler flag, FPU mode or libm can bend it, and branch-free: choices
 * are made with masks, which vectorise better than `?:`, and every `if` tests a constant. */
#define WORD PASTE(PASTE(uint, WORD_BITS), _t)
#define SIGNED PASTE(PASTE(int, WORD_BITS), _t)
#define NAMED(name) PASTE(name##_, WORD_BITS)

#define FRACTION(size) CLV_FRACTION_BITS(size)
#define SIGN(size) ((WORD)1 << (8 * (size)-1))
#define HIDDEN_BIT(size) ((WORD)1 << FRACTION(size))
#define INFINITE(size) (SIGN(size) - HIDDEN_BIT(size))
#define QUIET_NAN(size) (INFINITE(size) | HIDDEN_BIT(size) >> 1)
#define BIAS(size) ((SIGNED)(INFINITE(size) >> (FRACTION(size) + 1)))

/* All ones if a < b as signed numbers, else zero. */
#define BELOW(a, b) ((WORD)0 - (WORD)((SIGNED)(a) < (SIGNED)(b)))
#define SELECT(mask, a, b) ((b) ^ (((a) ^ (b)) & (mask)))
#define TOP_BIT ((WORD)1 << (WORD_BITS - 1))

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
            rules.limit[negative] = (WORD)(negative ? clv_most_negative(dest) : clv_largest_integer(dest));
    }
    return rules;
}

/* `negative` is all ones or zero, here and below. */
INLINE WORD NAMED(pick)(const WORD pair[2], WORD negative)
{
    return SELECT(negative, pair[1], pair[0]);
}

INLINE WORD NAMED(negate_if)(WORD value, WORD negative)
{
    return (value ^ negative) - negative;
}

INLINE WORD NAMED(least)(WORD a, WORD b)
{
    return a < b ? a : b;
}

/* `lost` holds the bits below `kept`, just under the top bit. */
INLINE WORD NAMED(round)(struct NAMED(rules) rules, WORD kept, WORD lost, WORD negative)
{
    return kept + ((lost + NAMED(pick)(rules.carry, negative) + (kept & rules.to_even)) >> (WORD_BITS - 1));
}

/* One step of a binary search for the leading one. */
INLINE WORD NAMED(shift_up)(WORD value, WORD *shifted, WORD step)
{
    WORD shift = BELOW(value >> (WORD_BITS - step), 1) & step;

    *shifted += shift;
    return value << shift;
}

/* Moves the leading one, which is among the top `size` bytes, to the top, and says how far. */
INLINE WORD NAMED(normalise)(WORD value, WORD *shifted, int size)
{
    *shifted = 0;
    if (size > 4)
        value = NAMED(shift_up)(value, shifted, WORD_BITS / 2);
    if (size > 2)
        value = NAMED(shift_up)(value, shifted, 16);
    if (size > 1)
        value = NAMED(shift_up)(value, shifted, 8);
    value = NAMED(shift_up)(value, shifted, 4);
    value = NAMED(shift_up)(value, shifted, 2);
    return NAMED(shift_up)(value, shifted, 1);
}

INLINE WORD NAMED(is_negative)(WORD x, WORD sign, int size)
{
    return BELOW((x & sign) << (WORD_BITS - 8 * size), 0);
}

INLINE WORD NAMED(wrap_integer)(struct NAMED(rules) rules, WORD x)
{
    return (x ^ rules.src_sign) - rules.src_sign;
}

INLINE WORD NAMED(clamp_integer)(struct NAMED(rules) rules, WORD x, int in)
{
    WORD negative = NAMED(is_negative)(x, rules.src_sign, in);
    WORD magnitude = NAMED(negate_if)(NAMED(wrap_integer)(rules, x), negative);

    return NAMED(negate_if)(NAMED(least)(magnitude, NAMED(pick)(rules.limit, negative)), negative);
}

INLINE WORD NAMED(integer_to_float)(struct NAMED(rules) rules, WORD x, int in, int out)
{
    WORD negative = NAMED(is_negative)(x, rules.src_sign, in);
    WORD magnitude = NAMED(negate_if)(NAMED(wrap_integer)(rules, x), negative);
    WORD shifted;
    WORD top = NAMED(normalise)(magnitude << (WORD_BITS - 8 * in), &shifted, in);
    WORD kept = top >> (WORD_BITS - 1 - FRACTION(out));
    WORD lost = top << FRACTION(out) & ~TOP_BIT;
    WORD exponent = (WORD)(BIAS(out) + 8 * in - 2) - shifted; /* the hidden bit adds one */
    WORD bits = (exponent << FRACTION(out)) + NAMED(round)(rules, kept, lost, negative);

    if (out == 2)
        bits = NAMED(least)(bits, NAMED(pick)(rules.limit, negative));
    return (bits | (negative & SIGN(out))) & BELOW(top, 0);
}

INLINE WORD NAMED(float_to_integer)(struct NAMED(rules) rules, WORD x, int in)
{
    const WORD widest = in == 2 ? (WORD)BIAS(in) : WORD_BITS - 1;
    WORD negative = NAMED(is_negative)(x, (WORD)-1, in);
    WORD magnitude = x & (SIGN(in) - 1);
    WORD exponent = (magnitude >> FRACTION(in)) - (WORD)BIAS(in);
    WORD below_one = BELOW(exponent, 0);
    WORD top = x << (WORD_BITS - 1 - FRACTION(in)) | TOP_BIT;
    WORD kept = top >> (~exponent & (WORD_BITS - 1)) & ~below_one;
    /* Below one, only how the magnitude compares with zero and a half matters. */
    WORD like_fraction = (magnitude + (TOP_BIT / 2 - (WORD)(BIAS(in) - 1) * HIDDEN_BIT(in))) & BELOW(0, magnitude);
    WORD lost = SELECT(below_one, like_fraction, top << (exponent & (WORD_BITS - 1)) & ~TOP_BIT);
    WORD too_wide = BELOW(widest, exponent);
    WORD rounded = NAMED(round)(rules, kept, lost, negative) | too_wide;
    WORD clamped = NAMED(least)(rounded, NAMED(pick)(rules.limit, negative));
    WORD fits = ((WORD)0 - (WORD)(clamped == rounded)) & ~too_wide;

    return NAMED(negate_if)(clamped, negative) & (fits | rules.saturate) & ~BELOW(INFINITE(in), magnitude);
}

INLINE WORD NAMED(widen_float)(WORD magnitude, int in, int out)
{
    const WORD rebias = (WORD)(BIAS(out) - BIAS(in)) << FRACTION(out);
    WORD shifted;
    WORD top = NAMED(normalise)(magnitude << (WORD_BITS - 1 - FRACTION(in)), &shifted, in);
    WORD subnormal = (top >> (WORD_BITS - 1 - FRACTION(out))) - (shifted << FRACTION(out));
    WORD normal = magnitude << (FRACTION(out) - FRACTION(in));

    return rebias + SELECT(BELOW(magnitude, HIDDEN_BIT(in)), subnormal, normal);
}

/* A subnormal source is far below the destination's range, so a hidden bit does it no harm. */
INLINE WORD NAMED(narrow_float)(struct NAMED(rules) rules, WORD magnitude, WORD negative, int in, int out)
{
    WORD exponent = (magnitude >> FRACTION(in)) - (WORD)(BIAS(in) - BIAS(out) + 1);
    WORD subnormal = BELOW(exponent, 0);
    WORD shift = NAMED(least)((WORD)(FRACTION(in) - FRACTION(out)) - (exponent & subnormal), FRACTION(in) + 2);
    WORD significand = (magnitude & (HIDDEN_BIT(in) - 1)) | HIDDEN_BIT(in);
    WORD lost = significand << (WORD_BITS - 1 - shift) & ~TOP_BIT;
    WORD bits = ((exponent & ~subnormal) << FRACTION(out)) + NAMED(round)(rules, significand >> shift, lost, negative);

    return NAMED(least)(bits, NAMED(pick)(rules.limit, negative));
}

INLINE WORD NAMED(float_to_float)(struct NAMED(rules) rules, WORD x, int in, int out)
{
    WORD negative = NAMED(is_negative)(x, (WORD)-1, in);
    WORD magnitude = x & (SIGN(in) - 1);
    WORD bits = magnitude;

    if (out > in)
        bits = NAMED(widen_float)(magnitude, in, out) & BELOW(0, magnitude);
    if (out < in)
        bits = NAMED(narrow_float)(rules, magnitude, negative, in, out) & BELOW(0, magnitude);
    bits = SELECT(BELOW(magnitude, INFINITE(in)), bits, INFINITE(out)) | (negative & SIGN(out));
    return SELECT(BELOW(INFINITE(in), magnitude), QUIET_NAN(out), bits);
}

#define EACH_LANE(result)                                                                          \
    for (size_t i = 0; i < count; i++) {                                                           \
        WORD x = (WORD)clv_load(from, (uint32_t)in, i);                                            \
        clv_store(to, (uint32_t)out, i, result);                                                   \
    }

INLINE void NAMED(convert_lanes)(const struct clv_convert *convert, const void *restrict from, int in,
                                 void *restrict to, int out, size_t count)
{
    struct NAMED(rules) rules = NAMED(rules_for)(convert);
    bool from_float = in > 1 && clv_is_float(convert->src);
    bool to_float = out > 1 && clv_is_float(convert->dest);

    if (from_float && to_float) {
        EACH_LANE(NAMED(float_to_float)(rules, x, in, out))
    } else if (from_float) {
        EACH_LANE(NAMED(float_to_integer)(rules, x, in))
    } else if (to_float) {
        EACH_LANE(NAMED(integer_to_float)(rules, x, in, out))
    } else if (convert->saturate) {
        EACH_LANE(NAMED(clamp_integer)(rules, x, in))
    } else {
        EACH_LANE(NAMED(wrap_integer)(rules, x))
    }
}

#undef WORD_BITS
