/* The runner for cases in which work-items race. A family lists its configurations, makes a job for
 * each round and checks it. The runner sizes the launches, keeps a pair of work-groups trying until
 * they overlap, and seeks proof of contention. */
#ifndef CLV_RACE_RUNNER_H
#define CLV_RACE_RUNNER_H

#include "engine/job.h"
#include "engine/rule.h"
#include "engine/settings.h"

enum clv_formation {
    CLV_ONE_ITEM,
    CLV_ONE_GROUP, /* those that race are in one */
    CLV_MANY_GROUPS,
    CLV_PAIR, /* two groups, kept in step by a spin barrier: all that overlaps on a CPU */
    CLV_FORMATION_COUNT
};

enum {
    /* In a variant's form: it lacks the atomicity or the order, to show that a race would be seen.
     */
    CLV_FORM_CONTROL = 1 << 2,
    CLV_LARGEST_GROUP = 128,
    /* With fewer, a pair can meet by mere turns on one core, and seldom loses an update. */
    CLV_LEAST_PAIR_STEPS = 1 << 10,
    /* llvmpipe ends a kernel's loops after 65535 iterations in all, and counts some twice. These
     * two leave it room for every wait and every retry. */
    CLV_PAIR_STEPS = 1 << 11,
    CLV_SAFE_SPINS = 1 << 13
};

/* Marks each line of a kernel that races on purpose. */
#define CLV_CONTROL_MARK "/* racy twin */"

/* One launch. With its case, it tells all of the job. */
struct clv_round {
    const struct clv_variant *variant;
    enum clv_formation formation;
    uint32_t number;
    uint32_t size;  /* the most inputs that it may have */
    uint32_t group; /* the largest work-group that it may have; a power of two */
};

/* One variant in one formation. */
struct clv_config {
    struct clv_round round;            /* the first */
    const struct clv_variant *control; /* runs just before it; may be NULL */
    uint32_t rounds;                   /* of that size, or more on a slow device */
    uint64_t inputs;                   /* in place of `rounds`, before any share of the samples */
    uint32_t owed_rounds;              /* so many of a pair's first must overlap */
    bool is_extra; /* only runs if nothing else can show overlap, and counts no inputs */
};

struct clv_round_result {
    bool is_faulty;
    bool shows_race;
    bool needs_no_retry; /* though its pair did not keep in step */
};

struct clv_race;

struct clv_race_rules {
    /* Calls clv_race_add(). */
    clv_status (*plan)(struct clv_race *race);

    /* How many inputs the round has; 0 if its limits leave no room. */
    uint32_t (*count_inputs)(const struct clv_case *subject, const struct clv_round *round);

    /* `max_spins` is 0 but for a pair. */
    clv_status (*make_job)(const struct clv_case *subject, const struct clv_round *round,
                           uint32_t max_spins, struct clv_job *job);

    /* Tallies what is wrong with race->job, but for an overrun. `result` starts as zero. */
    clv_status (*check)(struct clv_race *race, const struct clv_round *round,
                        struct clv_round_result *result);

    /* NULL, or told that the latest check was of a round's last attempt, and not of a probe. */
    void (*count_round)(struct clv_race *race, const struct clv_round *round);

    size_t barrier_argument;
    uint32_t first_size;    /* for each compute unit, before any time is known */
    uint32_t slowest_round; /* the number of one */

    /* Only a rare outcome shows a race. So a control runs all the rounds, and each configuration
     * has spare time of its own. */
    bool is_proven_by_outcome;
};

struct clv_race {
    struct clv_case *subject;
    struct clv_engine *engine;
    const struct clv_race_rules *rules;
    uint32_t spare_share; /* a family with many cases gives each only 1 / this of the spare time */
    struct clv_job job;
    struct clv_config *configs;
    size_t config_count;
};

/* A family's own struct for the run begins with `race`, of which it sets the first four fields. */
clv_status clv_run_race(struct clv_race *race);

/* Lowers its group to what the kernels and the options allow. */
clv_status clv_race_add(struct clv_race *race, struct clv_config config);

/* Races have no vectors, so the choice of widths never leaves this variant out. The first that is
 * added is the main one. */
void clv_add_scalar_variant(struct clv_case *subject, const char *variant, uint32_t form,
                            const char *feature_probe);

/* The case's control whose form has the same bits under `mask`, or NULL if none built. */
const struct clv_variant *clv_find_control(const struct clv_case *subject, uint32_t form,
                                           uint32_t mask);

/* An embedded device gets only a share of a level's rounds. */
uint32_t clv_rounds_for(const struct clv_settings *settings, uint32_t rounds);

/* False on one compute unit, on one of the host's CPUs, and on a simulator. */
bool clv_groups_can_overlap(const struct clv_device *device);

/* What a control shows across a CPU's work-groups holds for its own launch alone. */
static inline bool clv_is_cpu(const struct clv_case *subject)
{
    return subject->settings->device->info.type & CLV_DEVICE_CPU;
}

/* A statement for the top of a loop, in which all `items` wait for each other every `stay` values
 * of `step`. It uses up `max_spins`, and does nothing without any. */
void clv_write_spin_barrier(struct clv_text *text);

/* Its buffer, which the kernel calls `arrivals`. */
void clv_job_add_spin_barrier(struct clv_job *job, uint32_t max_spins);

/* A mismatch's index, from which a reproducer learns the round. Numbers rise with the formation. */
uint64_t clv_pack_round(const struct clv_round *round, uint32_t location);
struct clv_round clv_unpack_round(uint64_t index, const struct clv_variant *variant,
                                  uint32_t *location);

/* Counts a mismatch at a location of the round. True if it is worth clv_race_keep(). */
bool clv_race_count(struct clv_race *race, const struct clv_round *round, uint32_t location,
                    clv_rule rule, clv_mismatch *mismatch);

/* Adds the call, and frees `detail`. */
clv_status clv_race_keep(struct clv_race *race, const struct clv_round *round, clv_rule rule,
                         clv_mismatch *mismatch, struct clv_text *detail);

const char *clv_formation_name(enum clv_formation formation);

#endif
