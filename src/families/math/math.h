#ifndef CLV_FAMILIES_MATH_MATH_H
#define CLV_FAMILIES_MATH_MATH_H

#include "engine/case.h"

#include <clverify/math.h>

extern const struct clv_family clv_math_family;

/* Its first rows: those whose literals are worth a folding case. */
extern const struct clv_family clv_foldable_math_family;

clv_status clv_find_math(const clv_math *math, struct clv_case_id *id);

#endif
