/* The references for one input at a time, from the fastest to the last word. */
#ifndef CLV_FAMILIES_MATH_JUDGE_REFERENCE_H
#define CLV_FAMILIES_MATH_JUDGE_REFERENCE_H

#include "families/math/case.h"
#include "numeric/ulp.h"

struct clv_reference {
    struct clv_real of[CLV_MAX_OUTPUTS];
    double ref_error; /* how far off it may be, in ULP of the case's type */
};

/* `operands` has CLV_MAX_OPERANDS values. */
typedef struct clv_reference clv_reference_function(const struct clv_math_case *subject,
                                                    const double *operands);

/* In long double, for an ESTIMATED row on doubles. Its error is infinite where that type is short.
 */
clv_reference_function clv_wide_estimate;

/* From MPFR, with no error. */
clv_reference_function clv_true_value;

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
