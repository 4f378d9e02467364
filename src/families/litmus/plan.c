#include "families/litmus/plan.h"

#include "base/random.h"
#include "engine/contention/layout.h"
#include "engine/contention/meeting.h"

enum {
    CROWD_STEPS = 4,
    PLAYERS_A_STRESSER = 4,
    SHARED_SCRATCH = 2 * CLV_LITMUS_LINE,
    WIDEST_STRIDE = 16,
    WIDEST_CROWD_STRIDE = 2
};

/* The fields of a packed instance, from the lowest bit. */
enum {
    STEPS_SHIFT = 24,
    GROUP_SHIFT = 29,
    INSTANCES_SHIFT = 34,
    ROUND_SHIFT = 39,
    FORMATION_SHIFT = 60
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

    return (words - clv_min(words, SHARED_SCRATCH + CLV_MEETING_WORDS)) / (2 * stride + 5);
}

struct clv_litmus_size clv_litmus_fit(enum clv_litmus_formation formation,
                                      struct clv_litmus_limits limits)
{
    bool is_pair = formation == CLV_LITMUS_PAIR;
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
        power_within(clv_min(limits.group, formation == CLV_LITMUS_IN_GROUPS ? 2 * seats : seats));
    size.group = power_within(clv_min(size.group, limits.local_bytes / sizeof(uint32_t)));
    if (size.group < (formation == CLV_LITMUS_IN_GROUPS ? 2 : 1))
        return size;
    size.steps =
        power_within(clv_min(size.steps, limits.local_bytes / sizeof(uint32_t) / size.group));
    size.instances = seats * size.steps;
    return size;
}

struct clv_litmus_plan clv_litmus_plan(struct clv_litmus_size size, uint32_t round, uint64_t key)
{
    struct tuning tuning = size.formation == CLV_LITMUS_PAIR
                               ? pair_tunings[round % CLV_COUNT_OF(pair_tunings)]
                               : crowd_tunings[round % CLV_COUNT_OF(crowd_tunings)];
    uint32_t players = 2 * size.instances / size.steps;
    uint32_t items = players + (uint32_t)clv_round_down(players / PLAYERS_A_STRESSER, size.group);

    return (struct clv_litmus_plan){
        .size = size,
        .round = round,
        .items = items,
        .team_instances =
            size.formation == CLV_LITMUS_IN_GROUPS ? size.group / 2 * size.steps : size.instances,
        .words = { 2 * size.instances * tuning.stride, 2 * size.instances, CLV_MEETING_WORDS,
                   (uint32_t)clv_max(items, SHARED_SCRATCH) },
        .players = players,
        .stay = tuning.stay,
        .stride = tuning.stride,
        .shuffle = tuning.shuffle,
        .stress = tuning.stress,
        .key = (uint32_t)clv_random(key, round),
    };
}

size_t clv_litmus_buffer_of(char name)
{
    return name == 'a' || name == 'b' ? CLV_LITMUS_SEEN : CLV_LITMUS_CELLS;
}

uint32_t clv_litmus_word_of(const struct clv_litmus_plan *plan, char name, uint32_t instance)
{
    uint32_t count = plan->team_instances, own = instance & (count - 1);

    if (clv_litmus_buffer_of(name) == CLV_LITMUS_SEEN)
        return instance + (name == 'b' ? plan->size.instances : 0);
    return (2 * (instance - own) + (name == 'y' ? count + own * plan->shuffle % count : own)) *
           plan->stride;
}

static uint64_t logarithm(uint32_t power)
{
    return (uint64_t)__builtin_ctz(power);
}

uint64_t clv_litmus_pack(const struct clv_litmus_plan *plan, uint32_t instance)
{
    const struct clv_litmus_size *size = &plan->size;

    return (uint64_t)size->formation << FORMATION_SHIFT | (uint64_t)plan->round << ROUND_SHIFT |
           logarithm(size->instances) << INSTANCES_SHIFT | logarithm(size->group) << GROUP_SHIFT |
           logarithm(size->steps) << STEPS_SHIFT | instance;
}

struct clv_litmus_plan clv_litmus_unpack(uint64_t index, uint64_t key)
{
    const struct clv_litmus_size size = {
        .formation = (enum clv_litmus_formation)(index >> FORMATION_SHIFT),
        .instances = 1U << clv_index_field(index, INSTANCES_SHIFT, ROUND_SHIFT),
        .group = 1U << clv_index_field(index, GROUP_SHIFT, INSTANCES_SHIFT),
        .steps = 1U << clv_index_field(index, STEPS_SHIFT, GROUP_SHIFT),
    };

    return clv_litmus_plan(size, clv_index_field(index, ROUND_SHIFT, FORMATION_SHIFT), key);
}
