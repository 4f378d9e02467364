#include "race/layout.h"

enum {
    SHORT_STAY = 2,
    PAIR_STAY = 16,
    ONE_GROUP_STEPS = 64,
    MANY_GROUPS_STEPS = 4,
    GLOBAL_SHARERS = 16,
    LOCAL_LANES = 4
};

static uint32_t fit(uint64_t wanted, uint64_t limit)
{
    return limit ? (uint32_t)clv_floor_power_of_two(clv_min(wanted, limit)) : 0;
}

static void arrange_many_groups(struct clv_arrangement *plan, struct clv_layout_limits limits)
{
    uint32_t items = fit(limits.items, limits.calls / MANY_GROUPS_STEPS);

    if (items < 2)
        return;
    plan->items = items;
    plan->steps = MANY_GROUPS_STEPS;
    plan->group = fit(limits.group, items / 2);
    plan->team = limits.is_local ? plan->group : items;
    plan->lanes = (uint32_t)clv_max(
        limits.is_local ? clv_min(LOCAL_LANES, plan->group / 2) : items / GLOBAL_SHARERS, 1);
}

struct clv_arrangement clv_arrange(enum clv_formation formation, struct clv_layout_limits limits)
{
    struct clv_arrangement plan = { formation, .group = 1, .team = 1, .lanes = 1,
                                    .stay = SHORT_STAY };

    switch (formation) {
    case CLV_ONE_ITEM:
        plan.steps = (uint32_t)clv_min(limits.calls, CLV_ONE_ITEM_STEPS);
        plan.items = plan.steps != 0;
        plan.stay = 1;
        break;
    case CLV_ONE_GROUP:
        plan.items = plan.group = plan.team = fit(limits.group, limits.calls / SHORT_STAY);
        plan.steps = plan.items ? fit(ONE_GROUP_STEPS, limits.calls / plan.items) : 0;
        break;
    case CLV_MANY_GROUPS:
        arrange_many_groups(&plan, limits);
        break;
    default:
        if (limits.is_local || limits.calls / 2 < PAIR_STAY)
            break;
        plan.items = plan.team = 2;
        plan.steps = fit(CLV_PAIR_STEPS, limits.calls / 2);
        plan.stay = PAIR_STAY;
    }
    return plan;
}
