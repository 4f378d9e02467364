/* The arguments that strain a range reduction most. If m * 2^e is near a multiple of pi / 2, then
 * m * (2^e * 2 / pi) is near an integer, and the best such m below a limit is the denominator of a
 * convergent of that number's continued fraction. */
#include "families/math/inputs/inputs.h"

#include "families/math/judge/reference.h"

#include <mpfr.h>

enum { PI_BITS = 1400, WORKING_BITS = 192 };

/* Spoils `fraction`, which is between 0 and 1. */
static uint64_t best_denominator(mpfr_ptr fraction, uint64_t limit)
{
    uint64_t earlier = 0, latest = 1;

    for (;;) {
        uint64_t room = (limit - earlier) / latest, next;
        double term;

        mpfr_ui_div(fraction, 1, fraction, MPFR_RNDN);
        term = mpfr_get_d(fraction, MPFR_RNDZ);
        if (!(term < (double)(room + 1)))
            return latest;
        next = (uint64_t)term * latest + earlier;
        earlier = latest;
        latest = next;
        mpfr_frac(fraction, fraction, MPFR_RNDN);
    }
}

void clv_add_hard_angles(struct clv_values *edges, const struct clv_type_info *type)
{
    struct clv_mpfr_state callers = clv_enter_mpfr();
    int fraction_bits = (int)type->fraction_bits;
    MPFR_DECL_INIT(quarters, PI_BITS); /* of a turn, in one step of the spacing */
    MPFR_DECL_INIT(fraction, WORKING_BITS);

    mpfr_const_pi(quarters, MPFR_RNDN);
    mpfr_ui_div(quarters, 2, quarters, MPFR_RNDN);
    mpfr_div_2si(quarters, quarters, fraction_bits, MPFR_RNDN);
    for (int spacing = -fraction_bits; spacing <= clv_bias(type) - fraction_bits; spacing++) {
        struct clv_real angle = { .scale = spacing };

        mpfr_frac(fraction, quarters, MPFR_RNDN);
        angle.high = (double)best_denominator(fraction, 2 * clv_least_normal(type) - 1);
        clv_add_signed(edges, type, clv_round_real(type, angle, CLV_RTE));
        mpfr_mul_2si(quarters, quarters, 1, MPFR_RNDN);
    }
    clv_leave_mpfr(callers);
}
