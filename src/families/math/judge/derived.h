/* Relaxed math lets a driver derive some functions by a formula, whose steps are relaxed too. */
#ifndef CLV_FAMILIES_MATH_JUDGE_DERIVED_H
#define CLV_FAMILIES_MATH_JUDGE_DERIVED_H

#include "families/math/functions.h"

/* From minus to plus infinity where a step overflows or leaves its domain, so that anything goes,
 * even a NaN. */
struct clv_interval {
    double low, high;
};

/* Holds every float that the function's formula can give at these operands. */
struct clv_interval clv_derived_results(clv_math_function function, double x, double y);

#endif
