/* Dealing a plan's cases out to shards of about equal cost. */
#ifndef CLI_FARM_SHARD_H
#define CLI_FARM_SHARD_H

#include "plan.h"

/* Sets `is_here`. It depends on nothing but the shard and what plan_hash() covers. */
void deal_shard(struct plan *plan, const struct request *request);

#endif
