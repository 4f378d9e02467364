/* Rounding and errors in ULP, against the definitions worked in MPFR. */
#include "numeric/ulp.h"

#include "base/random.h"
#include "support/test.h"

#include <math.h>
#include <mpfr.h>

enum { EXACT_BITS = 2400, TRIALS = 4000 };

static void set_real(mpfr_ptr value, struct clv_real real)
{
    mpfr_set_d(value, real.high, MPFR_RNDN);
    mpfr_add_d(value, value, real.low, MPFR_RNDN);
    mpfr_mul_2si(value, value, real.scale, MPFR_RNDN);
}

/* Infinity is the step after the largest number. */
static void set_result(mpfr_ptr value, const struct clv_type_info *type, uint64_t bits)
{
    long field = (long)(clv_magnitude(type, bits) >> type->fraction_bits);
    uint64_t whole = bits % clv_least_normal(type) + (field ? clv_least_normal(type) : 0);

    mpfr_set_d(value, bits & clv_top_bit(type) ? -(double)whole : (double)whole, MPFR_RNDN);
    mpfr_mul_2si(value, value, clv_least_exponent(type) + (field ? field - 1 : 0), MPFR_RNDN);
}

static long ulp_exponent(const struct clv_type_info *type, mpfr_srcptr real)
{
    long binade = mpfr_get_exp(real) - 1 - (mpfr_min_prec(real) == 1);

    binade = binade < 1 - clv_bias(type) ? 1 - clv_bias(type)
             : binade > clv_bias(type)   ? clv_bias(type)
                                         : binade;
    return binade - (long)type->fraction_bits;
}

/* On, just beside or half way between the type's numbers, at powers of two and at its ends. */
static struct clv_real hard_real(const struct clv_type_info *type, uint64_t key)
{
    const int binades[] = { clv_least_exponent(type) - 2,
                            clv_least_exponent(type) - 1,
                            clv_least_exponent(type) + 2,
                            -clv_bias(type),
                            1 - clv_bias(type),
                            0,
                            5,
                            clv_bias(type),
                            clv_bias(type) + 1 };
    double step = ldexp(1, -(int)type->fraction_bits);
    double starts[] = { 1, 2 - 4 * step, 1.25 };
    double sign = clv_random(key, 0) % 2 ? -1 : 1;

    return (struct clv_real){
        .high = sign * (starts[clv_random(key, 1) % 3] + step * (double)(clv_random(key, 2) % 5)),
        .low = step / 2 * (double)(clv_random(key, 3) % 2) +
               ldexp(step, -40) * ((double)(clv_random(key, 4) % 3) - 1),
        .scale = binades[clv_random(key, 5) % CLV_COUNT_OF(binades)],
    };
}

TABLE_TEST(errors_and_bounds_follow_the_definition, 3)
{
    const struct clv_type_info *type = clv_type_info(CLV_HALF + row);
    mpfr_t real, error;
    size_t on_the_bound = 0;

    mpfr_inits2(EXACT_BITS, real, error, (mpfr_ptr)NULL);
    for (uint64_t key = 0; key < TRIALS; key++) {
        struct clv_real given = hard_real(type, key);
        struct clv_yardstick yardstick = clv_yardstick_for(type, given);
        uint64_t nearest = clv_round_real(type, given, CLV_RTE);
        uint64_t magnitude =
            clv_min(clv_max(clv_magnitude(type, nearest) + key % 9, 4) - 4, clv_infinity(type));
        uint64_t got = (nearest & clv_top_bit(type)) | magnitude;

        set_real(real, given);
        set_result(error, type, got);
        if (magnitude == clv_infinity(type) && mpfr_cmpabs(real, error) > 0)
            mpfr_set(error, real, MPFR_RNDN);
        mpfr_sub(error, error, real, MPFR_RNDN);
        mpfr_abs(error, error, MPFR_RNDN);
        mpfr_div_2si(error, error, ulp_exponent(type, real), MPFR_RNDN);
        ASSERT_QUIETLY(fabs(clv_ulp_error(&yardstick, got) / (1 + mpfr_get_d(error, MPFR_RNDN)) +
                            1 / (1 + mpfr_get_d(error, MPFR_RNDN)) - 1) < 1e-12,
                       "trial %d: %g, not %g", (int)key, clv_ulp_error(&yardstick, got),
                       mpfr_get_d(error, MPFR_RNDN));
        for (int halves = 1; halves <= 8; halves++) {
            int side = mpfr_cmp_d(error, halves / 2.0);

            on_the_bound += !side;
            ASSERT_QUIETLY(clv_is_within(&yardstick, got, halves / 2.0) == (side <= 0),
                           "trial %d, bound %g", (int)key, halves / 2.0);
        }
    }
    ck_assert_uint_gt(on_the_bound, TRIALS / 20);
    mpfr_clears(real, error, (mpfr_ptr)NULL);
}

TABLE_TEST(rounding_follows_the_definition, 6)
{
    const struct clv_type_info *type = clv_type_info(CLV_HALF + row % 3);
    clv_rounding rounding = row < 3 ? CLV_RTE : CLV_RTZ;
    mpfr_t real, got, largest;

    mpfr_inits2(EXACT_BITS, real, got, largest, (mpfr_ptr)NULL);
    set_result(largest, type, clv_infinity(type) - (rounding == CLV_RTZ));
    for (uint64_t key = 0; key < TRIALS; key++) {
        struct clv_real given = hard_real(type, key);
        long exponent;

        set_real(real, given);
        exponent = ulp_exponent(type, real);
        mpfr_div_2si(real, real, exponent, MPFR_RNDN);
        mpfr_rint(real, real, rounding == CLV_RTE ? MPFR_RNDN : MPFR_RNDZ);
        mpfr_mul_2si(real, real, exponent, MPFR_RNDN);
        if (mpfr_cmpabs(real, largest) > 0)
            mpfr_copysign(real, largest, real, MPFR_RNDN);
        set_result(got, type, clv_round_real(type, given, rounding));
        ASSERT_QUIETLY(mpfr_equal_p(real, got) && !mpfr_signbit(real) == !mpfr_signbit(got),
                       "trial %d", (int)key);
    }
    mpfr_clears(real, got, largest, (mpfr_ptr)NULL);
}

TEST(the_legal_range_crosses_zero_and_reaches_infinity)
{
    const struct clv_type_info *type = clv_type_info(CLV_FLOAT);
    struct clv_yardstick tiny = clv_yardstick_for(type, (struct clv_real){ 1, 0, -149 });
    struct clv_yardstick huge = clv_yardstick_for(type, (struct clv_real){ 0x1.fffffcp127, 0, 0 });

    ck_assert_uint_eq(clv_furthest_within(&tiny, 1, 3, false), 0x80000002);
    ck_assert_uint_eq(clv_furthest_within(&tiny, 1, 3, true), 4);
    ck_assert_uint_eq(clv_furthest_within(&huge, 0x7f7ffffe, 2, true), 0x7f800000);
    ck_assert_uint_eq(clv_furthest_within(&huge, 0x7f7ffffe, 1.5, true), 0x7f7fffff);
}
