/* The edges and samples of a built-in of which only the types are known. */
#ifndef CLV_FAMILIES_CUSTOM_INPUTS_H
#define CLV_FAMILIES_CUSTOM_INPUTS_H

#include "families/custom/case.h"

void clv_custom_list_edges(const struct clv_sweep *sweep, struct clv_values *edges);
struct clv_sampler clv_custom_sampler(const clv_custom *custom, size_t operand);

#endif
