/* Which cases a request selects, and which of those are this shard's. */
#ifndef CLI_PLAN_H
#define CLI_PLAN_H

#include "catalogue.h"
#include "request.h"

struct plan {
    struct catalogue catalogue;
    /* By place in the catalogue; 0 for no. */
    uint32_t *is_selected;
    uint32_t *skip_line; /* of --skips */
    bool *is_here;       /* in this shard */

    size_t whole_count;
    size_t count; /* in this shard */
};

/* Complains about a bad pattern or file. The caller frees the plan either way. */
bool plan_create(struct plan *plan, const struct request *request);
void plan_free(struct plan *plan);

/* Of all shards together. It covers what decides the results, and not what only decides the speed.
 */
uint64_t plan_hash(const struct plan *plan, const clv_options *options);

#endif
