/* The places where the specification gives a function a second legal answer. */
#ifndef CLV_FAMILIES_MATH_JUDGE_ALTERNATIVES_H
#define CLV_FAMILIES_MATH_JUDGE_ALTERNATIVES_H

#include "families/math/case.h"

/* Whether `got` is legal for an output although `wanted`, the rounded truth, is something else. */
bool clv_is_alternative(const struct clv_math_case *subject, const double *operands, size_t output,
                        double wanted, double got);

#endif
