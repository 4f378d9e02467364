/* How near a result must be, and where anything goes. */
#ifndef CLV_FAMILIES_MATH_LIMIT_H
#define CLV_FAMILIES_MATH_LIMIT_H

#include "engine/settings.h"
#include "families/math/functions.h"

#include <math.h>

struct clv_math_limit {
    struct clv_fp_mode fp_mode;
    double ulps; /* infinite if there is none; where it varies, what always passes */
    bool varies;
    bool has_formula;    /* relaxed math gives one, and narrows the domain; see derived.h */
    bool may_be_derived; /* so that whatever the formula can give is legal too */
    bool is_free;        /* nothing is demanded, not even at special values */
    uint32_t traits;     /* the row's, less the special values where those are waived */
    uint32_t language;   /* that relaxed limits need; 0 if they do not apply */

    double absolute; /* an error that passes where the first operand is in this range */
    double absolute_from, absolute_to;
    double ulps_per_unit; /* more are allowed as the first operand grows */
    double least_operand; /* anything goes unless each magnitude is between these */
    double largest_operand;
};

struct clv_math_limit clv_math_limit_for(const struct clv_settings *settings, clv_math math);

static inline bool clv_demands_one_result(const struct clv_math_limit *limit)
{
    return limit->ulps <= CLV_CORRECTLY_ROUNDED;
}

static inline bool clv_is_absolute_at(const struct clv_math_limit *limit, double x)
{
    return limit->absolute != 0 && x >= limit->absolute_from && x <= limit->absolute_to;
}

/* The error allowed at these operands, in a ULP of 2^ulp_exponent. */
double clv_math_tolerance(const struct clv_math_limit *limit, const double *operands,
                          int ulp_exponent);

/* These two have no branch on an operand, so that the filter's loops over them vectorise. */
static inline bool clv_is_outside_limit(const struct clv_math_limit *limit, double operand)
{
    double magnitude = fabs(operand);
    bool is_finite = magnitude < INFINITY;

    return (is_finite &
            ((magnitude < limit->least_operand) | (magnitude > limit->largest_operand))) |
           (!is_finite & limit->fp_mode.finite_only);
}

static inline bool clv_is_outside_domain(clv_math_function function, double x, double y, double z)
{
    switch (function) {
    case CLV_MATH_MAX:
    case CLV_MATH_MIN:
        return !((fabs(x) < INFINITY) & (fabs(y) < INFINITY));
    case CLV_MATH_CLAMP:
        return y > z;
    case CLV_MATH_MIX: /* further out, no float is as near as the limit asks */
        return !((fabs(x) <= 1000) & (fabs(y) <= 1000) & (z >= 0) & (z <= 1));
    case CLV_MATH_SMOOTHSTEP: /* further out, the specification's formula overflows or flushes */
        return !((y - x >= 0x1p-100) & (fabs(x) <= 0x1p100) & (fabs(y) <= 0x1p100) &
                 (fabs(z) <= 0x1p100));
    default:
        return false;
    }
}

/* Where no bound applies, whether even a rough approximation would have done better. */
static inline bool clv_is_gross_error(const double *operands, size_t count, double reference,
                                      double got)
{
    for (size_t k = 0; k < count; k++)
        if (!(fabs(operands[k]) >= 0x1p-4 && fabs(operands[k]) <= 4))
            return false;
    return fabs(reference) <= 16 && !(fabs(got - reference) <= fmax(fabs(reference), 1) / 16);
}

bool clv_math_is_undefined(const struct clv_math_limit *limit, clv_math_function function,
                           const double *operands, size_t count);

#endif
