/* Which cases a run selects, and which of those are this shard's. */
#ifndef CLV_SESSION_PLAN_H
#define CLV_SESSION_PLAN_H

#include "families/catalogue.h"
#include "session/session.h"

struct clv_plan {
    clv_case_list *catalogue; /* this shard's cases are selected in it */
    size_t place_count;       /* a baseline may add names after these */
    size_t count;
    size_t whole_count; /* these two are of all shards together */
    uint64_t hash;      /* of what decides the results, and not of what only decides the speed */
};

/* `context` may be NULL. The caller destroys the catalogue, after a failure too. */
clv_status clv_plan_create(struct clv_plan *plan, const struct clv_context *context,
                           const struct clv_selection *selection, const struct clv_flags *flags);

static inline bool clv_is_planned(const struct clv_plan *plan, size_t place)
{
    return place < plan->place_count && plan->catalogue->cases[place].marks[CLV_SELECTED];
}

#endif
