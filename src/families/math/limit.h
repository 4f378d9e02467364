/* How near a result must be, and where anything goes. */
#ifndef CLV_FAMILIES_MATH_LIMIT_H
#define CLV_FAMILIES_MATH_LIMIT_H

#include "engine/licence.h"
#include "families/math/functions.h"

struct clv_math_limit {
    struct clv_licence licence;
    double ulps; /* infinite if there is none; where it varies, what always passes */
    bool varies;
    bool is_advice;    /* beyond it is worth a note, and nothing is demanded */
    bool is_free;      /* nothing is demanded, not even at special values */
    uint32_t traits;   /* the row's, less the special values where those are waived */
    uint32_t language; /* that relaxed limits need; 0 if they do not apply */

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

bool clv_math_is_undefined(const struct clv_math_limit *limit, clv_math_function function,
                           const double *operands, size_t count);

#endif
