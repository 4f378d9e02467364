/* Which work-items of a launch meet at which locations.
 *
 * The work-items form teams, and each team has locations of its own. It is dealt over `lanes` of
 * them, and every `stay` steps it moves on to fresh ones, so that no history is long. */
#ifndef CLV_RACE_LAYOUT_H
#define CLV_RACE_LAYOUT_H

#include "race/runner.h"

#include "base/common.h"

enum {
    CLV_MOST_LOCAL_CELLS = 64, /* half of the least local memory */

    CLV_LARGEST_CROWD = 2 * CLV_LARGEST_GROUP,
    CLV_ONE_ITEM_STEPS = 48
};

struct clv_layout_limits {
    uint64_t calls;
    uint64_t items;
    uint64_t group; /* a power of two */
    bool is_local;
};

struct clv_arrangement {
    enum clv_formation formation;
    uint32_t items; /* 0 if the limits leave no room */
    uint32_t group;
    uint32_t team;
    uint32_t lanes;
    uint32_t steps;
    uint32_t stay;
};

struct clv_arrangement clv_arrange(enum clv_formation formation, struct clv_layout_limits limits);

static inline uint32_t clv_call_count(const struct clv_arrangement *plan)
{
    return plan->items * plan->steps;
}

/* How many work-items use each location. */
static inline uint32_t clv_sharers(const struct clv_arrangement *plan)
{
    return plan->team / plan->lanes;
}

/* How many calls each location gets. */
static inline uint32_t clv_crowd(const struct clv_arrangement *plan)
{
    return clv_sharers(plan) * plan->stay;
}

/* How many locations each team has. */
static inline uint32_t clv_span(const struct clv_arrangement *plan)
{
    return plan->steps / plan->stay * plan->lanes;
}

static inline uint32_t clv_cell_count(const struct clv_arrangement *plan)
{
    return plan->items / plan->team * clv_span(plan);
}

/* Calls are numbered step * items + work-item. This is the first on a location; its later sharers
 * follow at intervals of `lanes`, and its later steps at intervals of `items`. */
static inline uint32_t clv_first_call(const struct clv_arrangement *plan, uint32_t cell)
{
    uint32_t span = clv_span(plan);

    return cell % span / plan->lanes * plan->stay * plan->items + cell / span * plan->team +
           cell % plan->lanes;
}

#endif
