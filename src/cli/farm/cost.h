/* What a case is likely to cost, from a fixed table, so that every machine agrees. */
#ifndef CLI_FARM_COST_H
#define CLI_FARM_COST_H

#include "program.h"

/* In milliseconds of a reference machine; never 0. */
uint64_t estimated_cost(const char *name, const clv_options *options);

#endif
