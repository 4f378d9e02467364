/* Which work-items of a launch meet at which locations.
 *
 * The work-items form teams, and each team has locations of its own. It is dealt over `lanes` of
 * them, and every `stay` steps it moves on to fresh ones, so that no history is long. */
#ifndef CLV_ENGINE_CONTENTION_LAYOUT_H
#define CLV_ENGINE_CONTENTION_LAYOUT_H

#include "base/common.h"

enum clv_formation {
    CLV_ONE_ITEM,
    CLV_ONE_GROUP,
    CLV_MANY_GROUPS,
    CLV_PAIR, /* two groups of one, kept in step: all that contends on a CPU */
    CLV_FORMATION_COUNT
};

enum {
    CLV_MOST_LOCAL_CELLS = 64, /* half of the least local memory */
    CLV_LARGEST_GROUP = 128,
    CLV_LARGEST_CROWD = 2 * CLV_LARGEST_GROUP,
    CLV_ONE_ITEM_STEPS = 48,
    /* With fewer, a pair can meet by mere turns on one core, and seldom loses an update. */
    CLV_LEAST_PAIR_STEPS = 1 << 10,
    /* llvmpipe ends a kernel's loops after 65535 iterations in all, and counts some twice. These
     * two leave it room for every wait and every retry. */
    CLV_PAIR_STEPS = 1 << 11,
    CLV_SAFE_PATIENCE = 1 << 13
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
const char *clv_formation_name(enum clv_formation formation);

/* A mismatch's index, from which a reproducer learns the launch. Numbers rise with the formation.
 */
uint64_t clv_pack_location(const struct clv_arrangement *plan, uint32_t round, uint32_t cell);
struct clv_arrangement clv_unpack_location(uint64_t index, bool is_local, uint32_t *round,
                                           uint32_t *cell);

/* The bits of a packed index from `from` up to `to`. */
static inline uint32_t clv_index_field(uint64_t index, uint32_t from, uint32_t to)
{
    return (uint32_t)((index & clv_low_bits(to)) >> from);
}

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
