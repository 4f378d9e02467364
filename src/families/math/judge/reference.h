/* The references for one input at a time, from the fastest to the last word. */
#ifndef CLV_FAMILIES_MATH_JUDGE_REFERENCE_H
#define CLV_FAMILIES_MATH_JUDGE_REFERENCE_H

#include "families/math/case.h"
#include "numeric/ulp.h"

struct clv_reference {
    struct clv_real of[CLV_MAX_OUTPUTS];
    double ref_error; /* how far off it may be, in ULP of the case's type */
};

static inline double clv_nearest_double(struct clv_real real)
{
    return clv_with_bits(clv_round_real(clv_type_info(CLV_DOUBLE), real, CLV_RTE));
}

/* `operands` has CLV_MAX_OPERANDS values. */
typedef struct clv_reference clv_reference_function(const struct clv_math_case *subject,
                                                    const double *operands);

/* From the C library, in long double, for an ESTIMATED row. Ask clv_trusts_wide() first. */
clv_reference_function clv_wide_estimate;

/* In a double's ULP: 128 ULP of a 64-bit significand. The worst that glibc has shown is about 20.
 */
#define CLV_WIDE_REF_ERROR 0x1p-4

/* Whether this host's clv_wide_estimate() agrees with MPFR for the case's function and type. The
 * first call for each finds out, in some milliseconds. */
bool clv_trusts_wide(const struct clv_math_case *subject);

/* From MPFR, with no error. */
clv_reference_function clv_true_value;

/* Correctly rounded, from MPFR. */
double clv_true_fma(double x, double y, double z);
double clv_true_log2(double x);

/* A harness may use MPFR too, and its settings are the thread's. */
struct clv_mpfr_state {
    long least_exponent, largest_exponent;
    unsigned flags;
};

struct clv_mpfr_state clv_enter_mpfr(void);
void clv_leave_mpfr(struct clv_mpfr_state callers);

/* NULL if MPFR can serve. */
const char *clv_why_no_reference(void);

/* Those that MPFR keeps for this thread. */
void clv_math_free_caches(void);

#endif
