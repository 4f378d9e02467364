/* Each function's true value, from MPFR. It is cut toward zero at 106 bits, with the last one set
 * if anything was lost, so it lies on the same side as the truth of every number that is compared
 * with it: ties, powers of two and the ends of a bound. */
#include "families/math/judge/reference.h"

#include "families/math/judge/exact.inc"

#include <mpfr.h>

#define RZ MPFR_RNDZ

/* A row that only picks or moves bits needs no second opinion. */
#define AS_COMPUTED set_with_sign(r, computed(subject, operands))

enum { PRECISION = 106, WORKING_PRECISION = 256, FAR_EXPONENT = 100000 };

static double computed(const struct clv_math_case *subject, const double *operands)
{
    const struct clv_type_info *type = subject->type;
    double x = operands[0], y = operands[1], z = operands[2], s = 0;

    switch (subject->math.function) {
#define ESTIMATED(...)
#define COMPUTED(id, name, signature, bounds, relaxed, traits, input_domain, exact, reference)     \
    case CLV_MATH_##id:                                                                            \
        return (exact);
#include "families/math/functions.def"
    default:
        return s;
    }
}

/* Even a NaN's. */
static int set_with_sign(mpfr_ptr r, double value)
{
    mpfr_set_d(r, value, RZ);
    return mpfr_setsign(r, r, signbit(value), RZ);
}

static int round_to_odd(mpfr_ptr value, int ternary)
{
    if (ternary && mpfr_min_prec(value) < PRECISION)
        (mpfr_signbit(value) ? mpfr_nextbelow : mpfr_nextabove)(value);
    return 0;
}

static int true_fract(const struct clv_type_info *type, mpfr_ptr r, mpfr_ptr s, mpfr_srcptr x)
{
    double below_one = 1 - clv_two_to(-1 - (int)type->fraction_bits);
    int ternary;

    mpfr_rint_floor(s, x, RZ);
    if (!mpfr_regular_p(x))
        return mpfr_frac(r, x, RZ);
    ternary = mpfr_sub(r, x, s, RZ);
    return mpfr_cmp_d(r, below_one) >= 0 ? mpfr_set_d(r, below_one, RZ) : ternary;
}

static int true_frexp(mpfr_ptr r, mpfr_ptr s, mpfr_srcptr x)
{
    mpfr_exp_t exponent = mpfr_regular_p(x) ? mpfr_get_exp(x) : 0;

    mpfr_set_si(s, exponent, RZ);
    return mpfr_div_2si(r, x, exponent, RZ);
}

static int true_logb(mpfr_ptr r, mpfr_srcptr x)
{
    if (mpfr_regular_p(x))
        return mpfr_set_si(r, mpfr_get_exp(x) - 1, RZ);
    return mpfr_zero_p(x) ? mpfr_set_d(r, -INFINITY, RZ) : mpfr_abs(r, x, RZ);
}

static int true_ldexp(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr steps)
{
    return mpfr_mul_2si(r, x, mpfr_get_si(steps, RZ), RZ);
}

static int true_lgamma(mpfr_ptr r, mpfr_ptr s, mpfr_srcptr x)
{
    int sign = 1;
    int ternary = mpfr_lgamma(r, &sign, x, RZ);

    if (!mpfr_number_p(x)) /* any sign is legal, and the estimates give this one */
        sign = 1;
    mpfr_set_si(s, mpfr_integer_p(x) && mpfr_sgn(x) <= 0 ? 0 : sign, RZ);
    return ternary;
}

/* MPFR 4.2.0 gives 1 for powr(1, NaN). */
static int true_powr(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y)
{
    return mpfr_nan_p(y) ? mpfr_set(r, y, RZ) : mpfr_powr(r, x, y, RZ);
}

static int true_remquo(mpfr_ptr r, mpfr_ptr s, mpfr_srcptr x, mpfr_srcptr y)
{
    long quotient = 0;
    int ternary = mpfr_remquo(r, &quotient, x, y, RZ);

    mpfr_set_si(s, mpfr_nan_p(r) ? 0 : quotient % 128, RZ);
    return ternary;
}

static int true_angle(mpfr_ptr r, mpfr_srcptr x, bool in_degrees)
{
    MPFR_DECL_INIT(radian, WORKING_PRECISION);

    mpfr_const_pi(radian, MPFR_RNDN);
    mpfr_ui_div(radian, 180, radian, MPFR_RNDN);
    return in_degrees ? mpfr_mul(r, x, radian, RZ) : mpfr_div(r, x, radian, RZ);
}

static int true_mix(mpfr_ptr r, mpfr_srcptr x, mpfr_srcptr y, mpfr_srcptr share)
{
    MPFR_DECL_INIT(gap, WORKING_PRECISION);

    mpfr_sub(gap, y, x, MPFR_RNDN);
    return mpfr_fma(r, gap, share, x, RZ);
}

static int true_smoothstep(mpfr_ptr r, mpfr_srcptr from, mpfr_srcptr to, mpfr_srcptr x)
{
    MPFR_DECL_INIT(t, WORKING_PRECISION);
    MPFR_DECL_INIT(factor, WORKING_PRECISION);

    if (mpfr_lessequal_p(x, from) || mpfr_greaterequal_p(x, to))
        return mpfr_set_ui(r, mpfr_greater_p(x, from) != 0, RZ);
    mpfr_sub(t, x, from, MPFR_RNDN);
    mpfr_sub(factor, to, from, MPFR_RNDN);
    mpfr_div(t, t, factor, MPFR_RNDN);
    mpfr_mul_si(factor, t, -2, MPFR_RNDN);
    mpfr_add_ui(factor, factor, 3, MPFR_RNDN);
    mpfr_sqr(t, t, MPFR_RNDN);
    return mpfr_mul(r, t, factor, RZ);
}

static int evaluate(const struct clv_math_case *subject, const double *operands, mpfr_ptr r,
                    mpfr_ptr s)
{
    const struct clv_type_info *type = subject->type;
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);
    MPFR_DECL_INIT(z, 53);

    mpfr_set_d(x, operands[0], RZ);
    mpfr_set_d(y, operands[1], RZ);
    mpfr_set_d(z, operands[2], RZ);
    switch ((clv_math_function)subject->math.function) {
#define ESTIMATED(id, name, signature, bounds, relaxed, traits, input_domain, estimate, wide,      \
                  reference)                                                                       \
    case CLV_MATH_##id:                                                                            \
        return (reference);
#define COMPUTED(id, name, signature, bounds, relaxed, traits, input_domain, exact, reference)     \
    case CLV_MATH_##id:                                                                            \
        return (reference);
#include "families/math/functions.def"
    }
    return 0;
}

/* Spoils `value`. */
static struct clv_real real_of(mpfr_ptr value)
{
    struct clv_real real = { 0 };
    mpfr_exp_t exponent;

    if (!mpfr_regular_p(value)) {
        real.high = copysign(mpfr_get_d(value, RZ), mpfr_signbit(value) ? -1 : 1);
        return real;
    }
    exponent = mpfr_get_exp(value);
    real.scale = exponent < -FAR_EXPONENT  ? -FAR_EXPONENT
                 : exponent > FAR_EXPONENT ? FAR_EXPONENT
                                           : (int)exponent;
    mpfr_set_exp(value, 0);
    real.high = mpfr_get_d(value, RZ);
    mpfr_sub_d(value, value, real.high, RZ);
    real.low = mpfr_get_d(value, RZ);
    return real;
}

struct clv_mpfr_state clv_enter_mpfr(void)
{
    struct clv_mpfr_state callers = { mpfr_get_emin(), mpfr_get_emax(), mpfr_flags_save() };

    mpfr_set_emin(MPFR_EMIN_DEFAULT);
    mpfr_set_emax(MPFR_EMAX_DEFAULT);
    return callers;
}

void clv_leave_mpfr(struct clv_mpfr_state callers)
{
    mpfr_set_emin(callers.least_exponent);
    mpfr_set_emax(callers.largest_exponent);
    mpfr_flags_restore(callers.flags, MPFR_FLAGS_ALL);
}

struct clv_reference clv_true_value(const struct clv_math_case *subject, const double *operands)
{
    struct clv_mpfr_state callers = clv_enter_mpfr();
    MPFR_DECL_INIT(r, PRECISION);
    MPFR_DECL_INIT(s, PRECISION);
    struct clv_reference reference = { .ref_error = 0 };

    round_to_odd(r, evaluate(subject, operands, r, s));
    reference.of[0] = real_of(r);
    reference.of[1] = real_of(s);
    clv_leave_mpfr(callers);
    return reference;
}

double clv_true_fma(double x, double y, double z)
{
    const struct clv_math_case subject = { .math.function = CLV_MATH_FMA };

    return clv_nearest_double(clv_true_value(&subject, (const double[]){ x, y, z }).of[0]);
}

double clv_true_log2(double x)
{
    struct clv_mpfr_state callers = clv_enter_mpfr();
    MPFR_DECL_INIT(value, 53);

    mpfr_set_d(value, x, RZ);
    mpfr_log2(value, value, MPFR_RNDN);
    x = mpfr_get_d(value, RZ);
    clv_leave_mpfr(callers);
    return x;
}

const char *clv_why_no_reference(void)
{
    return mpfr_buildopt_tls_p() ? NULL : "this MPFR was built without thread safety";
}

void clv_math_free_caches(void)
{
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}
