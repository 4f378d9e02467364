/* What each case is likely to cost, from a fixed table, so that every machine agrees. */
#ifndef CLI_FARM_COST_H
#define CLI_FARM_COST_H

#include "catalogue.h"

/* By place, for free(). In milliseconds of one reference core; never 0. */
uint32_t *estimate_costs(const struct catalogue *catalogue, const clv_options *options);

#endif
