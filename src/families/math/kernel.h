/* The text of a math case's calls, and its other overloads. */
#ifndef CLV_FAMILIES_MATH_KERNEL_H
#define CLV_FAMILIES_MATH_KERNEL_H

#include "families/math/case.h"

/* Adds a shape for each: scalars beside vectors, and the out pointer's address spaces. */
void clv_math_add_overloads(struct clv_math_case *subject);

void clv_math_write_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                         struct clv_text *text);
void clv_math_write_before_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                                struct clv_text *text);
void clv_math_write_after_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                               struct clv_text *text);

#endif
