#include "numeric/oracle.h"
#include "numeric/loops.h"

#include <stdio.h>

#include <mpfr.h>

struct format {
    int fraction;
    int bias;
};

static struct format format_of(const struct clv_type_info *type)
{
    return type->size == 2   ? (struct format){ 10, 15 }
           : type->size == 4 ? (struct format){ 23, 127 }
                             : (struct format){ 52, 1023 };
}

static void decode(mpfr_t value, const struct clv_type_info *type, uint64_t bits)
{
    bool negative = type->is_signed && bits >> (8 * type->size - 1);
    struct format format = format_of(type);
    uint64_t fraction = bits & clv_low_bits(format.fraction);
    int exponent = (int)(bits >> format.fraction) & (2 * format.bias + 1);

    if (!clv_is_float(type))
        mpfr_set_uj(value, negative ? (0 - bits) & clv_all_bits(type) : bits, MPFR_RNDN);
    else if (exponent == 2 * format.bias + 1 && fraction)
        mpfr_set_nan(value);
    else if (exponent == 2 * format.bias + 1)
        mpfr_set_inf(value, 1);
    else
        mpfr_set_uj_2exp(value, fraction + ((uint64_t)(exponent != 0) << format.fraction),
                         (exponent ? exponent : 1) - format.bias - format.fraction, MPFR_RNDN);
    if (negative)
        mpfr_neg(value, value, MPFR_RNDN);
}

static uint64_t to_float(mpfr_t value, const struct clv_type_info *type, mpfr_rnd_t mode,
                         bool *is_exact, bool *fits)
{
    struct format format = format_of(type);
    uint64_t infinity = (uint64_t)(2 * format.bias + 1) << format.fraction;
    uint64_t sign = (uint64_t)(mpfr_signbit(value) != 0) << (8 * type->size - 1);
    long exponent;
    int error;
    MPFR_DECL_INIT(rounded, 64);

    mpfr_set(rounded, value, MPFR_RNDN);
    error = mpfr_prec_round(rounded, format.fraction + 1, mode);
    mpfr_set_emin(2 - format.bias - format.fraction);
    mpfr_set_emax(format.bias + 1);
    *is_exact = !mpfr_subnormalize(rounded, mpfr_check_range(rounded, error, mode), mode);
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
    *fits = mpfr_number_p(rounded);
    if (!mpfr_regular_p(rounded))
        return mpfr_nan_p(rounded) ? infinity | UINT64_C(1) << (format.fraction - 1)
                                   : sign | (*fits ? 0 : infinity);
    exponent =
        mpfr_get_exp(rounded) - 1 < 1 - format.bias ? 1 - format.bias : mpfr_get_exp(rounded) - 1;
    mpfr_abs(rounded, rounded, MPFR_RNDN);
    mpfr_mul_2si(rounded, rounded, format.fraction - exponent, MPFR_RNDN);
    return sign | (((uint64_t)(exponent + format.bias - 1) << format.fraction) +
                   mpfr_get_uj(rounded, MPFR_RNDN));
}

static uint64_t to_integer(mpfr_t value, const struct clv_convert *convert, mpfr_rnd_t mode,
                           bool *is_exact, bool *fits)
{
    const struct clv_type_info *type = convert->dest;
    uint64_t most = clv_low_bits(8 * type->size - type->is_signed);
    uint64_t least = type->is_signed ? most + 1 : 0;
    bool negative = mpfr_signbit(value);
    uint64_t magnitude;

    *is_exact = !mpfr_rint(value, value, mode);
    mpfr_abs(value, value, MPFR_RNDN);
    magnitude = mpfr_get_uj(value, MPFR_RNDN);
    *fits = mpfr_fits_uintmax_p(value, MPFR_RNDN) && magnitude <= (negative ? least : most);
    if (mpfr_nan_p(value) || (!*fits && !convert->saturate && clv_is_float(convert->src)))
        return 0;
    if (!*fits && convert->saturate)
        magnitude = negative ? least : most;
    return (negative ? 0 - magnitude : magnitude) & clv_all_bits(type);
}

uint64_t oracle_convert(const struct clv_convert *convert, uint64_t bits, bool *is_exact,
                        bool *fits)
{
    static const mpfr_rnd_t modes[] = {
        [CLV_RTE] = MPFR_RNDN, [CLV_RTP] = MPFR_RNDU, [CLV_RTN] = MPFR_RNDD, [CLV_RTZ] = MPFR_RNDZ
    };
    bool unwanted[2];
    MPFR_DECL_INIT(value, 64);

    is_exact = is_exact ? is_exact : &unwanted[0];
    fits = fits ? fits : &unwanted[1];
    decode(value, convert->src, bits);
    if (clv_is_float(convert->dest))
        return to_float(value, convert->dest, modes[convert->rounding], is_exact, fits);
    return to_integer(value, convert, modes[convert->rounding], is_exact, fits);
}

uint32_t oracle_class(const struct clv_type_info *type, uint64_t bits)
{
    MPFR_DECL_INIT(value, 64);

    decode(value, type, bits);
    if (mpfr_regular_p(value))
        return mpfr_get_exp(value) - 1 < 1 - format_of(type).bias ? CLV_CLASS_SUBNORMAL
                                                                  : CLV_CLASS_NORMAL;
    return mpfr_nan_p(value)   ? CLV_CLASS_NAN
           : mpfr_inf_p(value) ? CLV_CLASS_INFINITE
                               : CLV_CLASS_ZERO;
}

bool oracle_is_negative(const struct clv_type_info *type, uint64_t bits)
{
    MPFR_DECL_INIT(value, 64);

    mpfr_set_zero(value, 1); /* a NaN keeps the sign that was there */
    decode(value, type, bits);
    return mpfr_signbit(value);
}

uint32_t oracle_order(const struct clv_type_info *type, uint64_t x, uint64_t y)
{
    MPFR_DECL_INIT(a, 64);
    MPFR_DECL_INIT(b, 64);

    decode(a, type, x);
    decode(b, type, y);
    if (mpfr_unordered_p(a, b))
        return CLV_ORDER_NONE;
    return mpfr_less_p(a, b)    ? CLV_ORDER_LESS
           : mpfr_equal_p(a, b) ? CLV_ORDER_EQUAL
                                : CLV_ORDER_GREATER;
}

const struct clv_loops *loops_or_skip(int set)
{
    static const char *const names[] = { "baseline", "AVX2", "AVX-512" };
    const struct clv_loops *loops = clv_loops_for((enum clv_instruction_set)set);

    if (!loops) {
        printf("skipped: this processor lacks %s\n", names[set]);
        fflush(stdout);
    }
    return loops;
}
