#include "families/litmus/plan.h"

#include "base/random.h"
#include "race/layout.h"

enum {
    BARRIER_WORDS = 2,
    CROWD_STEPS = 4,
    PLAYERS_A_STRESSER = 4,
    SHARED_SCRATCH = 2 * CLV_LITMUS_LINE,
    WIDEST_STRIDE = 16,
    WIDEST_CROWD_STRIDE = 2
};

/* Which spacing shows a weak outcome differs from one machine to the next, so the rounds take
 * turns. */
static const struct tuning {
    uint32_t stay, stride, shuffle, stress;
} pair_tunings[CLV_LITMUS_TUNINGS] = {
    { 16, 1, 1, 0 },
    { 4, WIDEST_STRIDE, 1, 2 },
    { 4, 1, 419, 0 },
    { 16, WIDEST_STRIDE, 419, 4 },
}, crowd_tunings[CLV_LITMUS_TUNINGS] = {
    { 1, 1, 419, 8 },
    { 1, WIDEST_CROWD_STRIDE, 1, 2 },
    { 1, 1, 1, 0 },
    { 1, WIDEST_CROWD_STRIDE, 419, 32 },
};

static uint32_t power_within(uint64_t limit)
{
    return limit ? (uint32_t)clv_floor_power_of_two(limit) : 0;
}

/* An instance takes two locations, two registers, and a word of scratch for each of up to three
 * work-items. */
static uint64_t instances_within(uint64_t bytes, uint32_t stride)
{
    uint64_t words = bytes / sizeof(uint32_t);

    return (words - clv_min(words, SHARED_SCRATCH + BARRIER_WORDS)) / (2 * stride + 5);
}

struct clv_litmus_size clv_litmus_fit(enum clv_formation formation, struct clv_litmus_limits limits)
{
    bool is_pair = formation == CLV_PAIR;
    uint32_t most = power_within(
        clv_min(limits.instances,
                instances_within(limits.bytes, is_pair ? WIDEST_STRIDE : WIDEST_CROWD_STRIDE)));
    struct clv_litmus_size size = { formation, .group = 1, .steps = 1 };
    uint32_t seats; /* on each side */

    if (!most)
        return size;
    if (is_pair) {
        size.instances = size.steps = (uint32_t)clv_min(most, CLV_PAIR_STEPS);
        return size;
    }
    size.steps = (uint32_t)clv_min(most, CROWD_STEPS);
    seats = power_within(clv_min(most / size.steps, limits.items / 3));
    size.group =
        power_within(clv_min(limits.group, formation == CLV_ONE_GROUP ? 2 * seats : seats));
    size.group = power_within(clv_min(size.group, limits.local_bytes / sizeof(uint32_t)));
    if (size.group < (formation == CLV_ONE_GROUP ? 2 : 1))
        return size;
    size.steps =
        power_within(clv_min(size.steps, limits.local_bytes / sizeof(uint32_t) / size.group));
    size.instances = seats * size.steps;
    return size;
}

struct clv_litmus_plan clv_litmus_plan(struct clv_litmus_size size, uint32_t round, uint64_t key)
{
    struct tuning tuning = size.formation == CLV_PAIR
                               ? pair_tunings[round % CLV_COUNT_OF(pair_tunings)]
                               : crowd_tunings[round % CLV_COUNT_OF(crowd_tunings)];
    uint32_t players = 2 * size.instances / size.steps;
    uint32_t items = players + (uint32_t)clv_round_down(players / PLAYERS_A_STRESSER, size.group);

    return (struct clv_litmus_plan){
        .size = size,

        .items = items,
        .team_instances =
            size.formation == CLV_ONE_GROUP ? size.group / 2 * size.steps : size.instances,
        .words = { 2 * size.instances * tuning.stride, 2 * size.instances, BARRIER_WORDS,
                   (uint32_t)clv_max(items, SHARED_SCRATCH) },
        .players = players,
        .stay = tuning.stay,
        .stride = tuning.stride,
        .shuffle = tuning.shuffle,
        .stress = tuning.stress,
        .key = (uint32_t)clv_random(key, round),
    };
}
