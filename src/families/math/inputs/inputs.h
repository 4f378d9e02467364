/* The inputs that try a math function hardest. They come from IEEE arithmetic and MPFR alone, so
 * that every host makes the same ones. */
#ifndef CLV_FAMILIES_MATH_INPUTS_INPUTS_H
#define CLV_FAMILIES_MATH_INPUTS_INPUTS_H

#include "families/math/case.h"

void clv_math_list_edges(const struct clv_sweep *sweep, struct clv_values *edges);
void clv_math_choose_samplers(struct clv_math_case *subject);
void clv_math_craft(const struct clv_sweep *sweep, uint64_t random, uint64_t *operands);

#endif
