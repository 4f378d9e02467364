#ifndef CLV_FAMILIES_MATH_MATH_H
#define CLV_FAMILIES_MATH_MATH_H

#include "engine/case.h"

#include <clverify/math.h>

extern const struct clv_family clv_math_family;

#endif
