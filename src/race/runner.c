#include "race/runner.h"
#include "engine/pace.h"

#include <math.h>
#include <stdlib.h>

enum {
    EMBEDDED_SHARE = 4,
    PROBES = 3, /* a first launch may include compiling, and any launch a wait for a busy host */
    POLLS_A_SPIN = 16, /* iterations are scarce (see CLV_SAFE_SPINS) */
    LEAST_SPINS = 1 << 6,
    LONG_SPINS = 1 << 17, /* outlasts a few of a busy host's time slices */
    SHORT_ATTEMPTS = 4,   /* before the limit grows to that */
    OWED_SECONDS = 30,
    OWED_AFTER_A_MISS = 2 /* so that a run ends on a host where no pair ever meets */
};

/* The words of a spin barrier's buffer. */
enum { ARRIVALS, GAVE_UP, BARRIER_WORDS };

/* The fields of a packed round, from the lowest bit. */
enum { GROUP_SHIFT = 19, SIZE_SHIFT = 22, NUMBER_SHIFT = 45, FORMATION_SHIFT = 61 };

/* For pairs that fail to overlap, and need not. */
static const double spare_seconds[] = {
    [CLV_SMOKE] = 0, [CLV_QUICK] = 0.04, [CLV_STANDARD] = 0.3, [CLV_EXHAUSTIVE] = 3
};

/* Work-groups need not overlap, so all of a work-item's waits draw on one limit. */
void clv_write_spin_barrier(struct clv_text *text)
{
    clv_text_put(text, "    if (max_spins && step % stay == 0) {\n"
                       "        int due = (step / stay + 1) * items;\n"
                       "        atomic_inc(arrivals);\n"
                       "        while (");
    for (int i = 0; i < POLLS_A_SPIN; i++)
        clv_text_add(text, "atomic_add(arrivals, 0) < due &&%s", i % 2 ? "\n               " : " ");
    clv_text_add(text,
                 "--max_spins) {}\n"
                 "        if (!max_spins)\n"
                 "            atomic_inc(arrivals + %d);\n"
                 "    }\n",
                 GAVE_UP);
}

void clv_job_add_spin_barrier(struct clv_job *job, uint32_t max_spins)
{
    clv_job_add_buffer(job, max_spins ? CLV_IN_OUT : CLV_IDLE, CLV_INT, BARRIER_WORDS);
}

bool clv_groups_can_overlap(const struct clv_device *device)
{
    return device->info.compute_units > 1 && !device->quirks.is_simulator &&
           (!(device->info.type & CLV_DEVICE_CPU) || clv_cpu_count() > 1);
}

uint32_t clv_rounds_for(const struct clv_settings *settings, uint32_t rounds)
{
    return (uint32_t)clv_divide_up(rounds, settings->device->info.embedded ? EMBEDDED_SHARE : 1);
}

const char *clv_formation_name(enum clv_formation formation)
{
    static const char *const names[] = { "one work-item", "one work-group", "many work-groups",
                                         "a pair of work-groups" };

    return names[formation];
}

void clv_add_scalar_variant(struct clv_case *subject, const char *variant, uint32_t form,
                            const char *feature_probe)
{
    clv_case_append_variant(subject, (struct clv_variant){ .name = variant,
                                                           .width = 1,
                                                           .is_main = !subject->variant_count,
                                                           .form = form,
                                                           .feature_probe = feature_probe });
}

const struct clv_variant *clv_find_control(const struct clv_case *subject, uint32_t form,
                                           uint32_t mask)
{
    for (const struct clv_variant *variant = subject->variants;
         variant < subject->variants + subject->variant_count; variant++)
        if (variant->form & CLV_FORM_CONTROL && !((variant->form ^ form) & mask) &&
            variant->placement.program)
            return variant;
    return NULL;
}

uint64_t clv_pack_round(const struct clv_round *round, uint32_t location)
{
    return (uint64_t)round->formation << FORMATION_SHIFT | (uint64_t)round->number << NUMBER_SHIFT |
           (uint64_t)round->size << SIZE_SHIFT |
           (uint64_t)__builtin_ctz(round->group) << GROUP_SHIFT | location;
}

static uint32_t field_of(uint64_t index, uint32_t from, uint32_t to)
{
    return (uint32_t)((index & clv_low_bits(to)) >> from);
}

struct clv_round clv_unpack_round(uint64_t index, const struct clv_variant *variant,
                                  uint32_t *location)
{
    *location = field_of(index, 0, GROUP_SHIFT);
    return (struct clv_round){ variant, (enum clv_formation)(index >> FORMATION_SHIFT),
                               field_of(index, NUMBER_SHIFT, FORMATION_SHIFT),
                               field_of(index, SIZE_SHIFT, NUMBER_SHIFT),
                               1U << field_of(index, GROUP_SHIFT, SIZE_SHIFT) };
}

bool clv_race_count(struct clv_race *race, const struct clv_round *round, uint32_t location,
                    clv_rule rule, clv_mismatch *mismatch)
{
    mismatch->width = round->variant->width;
    mismatch->variant = round->variant->name;
    mismatch->index = clv_pack_round(round, location);
    return clv_tally_count(&race->subject->result->tally, rule, mismatch->width, mismatch->variant,
                           mismatch->index);
}

clv_status clv_race_keep(struct clv_race *race, const struct clv_round *round, clv_rule rule,
                         clv_mismatch *mismatch, struct clv_text *detail)
{
    struct clv_text call = { 0 };
    clv_status status;

    race->subject->kind->write_call(race->subject, round->variant, &call);
    mismatch->call = clv_text_string(&call);
    mismatch->detail = clv_text_string(detail);
    status = call.failed || detail->failed
                 ? clv_out_of_memory()
                 : clv_tally_keep(&race->subject->result->tally, rule, mismatch);
    clv_text_free(&call);
    clv_text_free(detail);
    return status;
}

clv_status clv_race_add(struct clv_race *race, struct clv_config config)
{
    size_t group = config.round.group;

    CLV_TRY(clv_fit_group(race->engine, config.round.variant, &group));
    if (config.control)
        CLV_TRY(clv_fit_group(race->engine, config.control, &group));
    config.round.group = (uint32_t)group;
    return CLV_APPEND(race->configs, race->config_count, config) ? CLV_OK : clv_out_of_memory();
}

/* How hard the case still tries to make its pair overlap, and what it has seen. */
struct runner {
    struct clv_race *race;
    struct clv_pair_record *record; /* the run's */
    uint32_t max_spins;
    double owed_seconds, spare_seconds;
    bool has_missed;
    bool pair_kept_step;            /* in most rounds of the latest configuration that has one */
    const struct clv_config *paced; /* the latest one, */
    uint64_t fitting;               /* and how many of its inputs fit into a launch's time */
};

/* What came of a variant's rounds. */
struct evidence {
    bool shows_race;
    uint32_t rounds,
        rounds_met; /* in the latter, the sides are not known to have missed each other */
};

static uint32_t inputs_of(const struct clv_race *race, const struct clv_round *round)
{
    return race->rules->count_inputs(race->subject, round);
}

/* Under a cap on samples, the configurations share what those with a count of their own leave. */
static void share_samples(struct clv_race *race)
{
    uint64_t samples = race->engine->settings.options.samples, left = samples;

    for (size_t i = 0; i < race->config_count; i++) {
        struct clv_config *config = &race->configs[i];
        uint64_t share = config->is_extra ? UINT64_MAX
                         : config->inputs ? left
                                          : left / (race->config_count - i),
                 each;

        config->round.size = (uint32_t)clv_min(config->round.size, share);
        each = inputs_of(race, &config->round);
        config->inputs = !each            ? 0
                         : config->inputs ? clv_min(config->inputs, share)
                                          : each * clv_min(config->rounds, share / each);
        left -= config->is_extra ? 0 : config->inputs;
    }
    race->engine->progress.input_count = samples - left;
}

static clv_status launch(struct clv_race *race, const struct clv_round *round, uint32_t max_spins,
                         cl_int arrivals)
{
    CLV_TRY(race->rules->make_job(race->subject, round, max_spins, &race->job));
    if (max_spins)
        ((cl_int *)clv_job_contents(&race->job, race->rules->barrier_argument))[ARRIVALS] =
            arrivals;
    return clv_run_job(race->engine, &race->job);
}

static bool pair_met(const struct clv_race *race)
{
    return !(
        (const cl_int *)clv_job_results(&race->job, race->rules->barrier_argument, 0))[GAVE_UP];
}

static clv_status attempt(struct clv_race *race, const struct clv_round *round, uint32_t max_spins,
                          struct clv_round_result *result)
{
    struct clv_text detail = { 0 };
    clv_mismatch overrun = { 0 };

    *result = (struct clv_round_result){ 0 };
    CLV_TRY(launch(race, round, max_spins, 0));
    CLV_TRY(race->rules->check(race, round, result));
    if (!race->job.is_overrun ||
        (round->variant->form & CLV_FORM_CONTROL && !race->rules->is_proven_by_outcome))
        return CLV_OK;
    result->is_faulty = true;
    if (!clv_race_count(race, round, 0, CLV_RULE_OVERRUN, &overrun))
        return CLV_OK;
    clv_text_add(&detail, "the bytes after a buffer changed, with %s",
                 clv_formation_name(round->formation));
    return clv_race_keep(race, round, CLV_RULE_OVERRUN, &overrun, &detail);
}

static uint32_t spins_up_to(const struct clv_pair_record *record, uint32_t most)
{
    return (uint32_t)clv_max(clv_min(record->spins_in_time, most), LEAST_SPINS);
}

/* Whether the case cannot pass unless its pair overlaps. On a CPU, groups overlap only while the
 * host has cores to spare, so no other launch can answer for the pair's. */
static bool needs_pair(const struct clv_case *subject)
{
    return clv_groups_can_overlap(subject->settings->device) &&
           (clv_is_cpu(subject) || subject->result->contention != CLV_CONTENDED);
}

/* After a pair's attempt `number`, from 1, has shown no overlap. It waits longer as it goes on, as
 * far as its launches stay short and the driver lets a loop run long. */
static clv_status prepare_retry(struct runner *runner, const struct clv_round *round,
                                uint32_t number, bool must_meet, bool has_time)
{
    struct clv_pair_record *record = runner->record;
    double seconds = runner->race->job.seconds;

    record->spins_in_time = clv_floor_power_of_two(clv_work_in_time(runner->max_spins, seconds));
    if (number >= SHORT_ATTEMPTS && !record->was_tried && record->spins_in_time >= LONG_SPINS) {
        /* These arrivals never reach what is due. A loop that the driver cuts short has spins left,
         * so this pair says that it gave up only if it was allowed to use them all. */
        record->was_tried = true;
        CLV_TRY(launch(runner->race, round, LONG_SPINS, INT32_MIN));
        record->may_be_long = !pair_met(runner->race);
    }
    /* Some drivers run a work-group on the thread that waits for them, so every second attempt
     * does not hold that thread back. */
    record->spreads = must_meet && number > SHORT_ATTEMPTS;
    record->spread_seconds = number % 2 ? 0 : fmin(seconds, CLV_LAUNCH_SECONDS / 4);
    /* Once the time is spent, the launches that are left must not each wait that long. */
    runner->max_spins = spins_up_to(
        record,
        record->may_be_long && number >= SHORT_ATTEMPTS && has_time ? LONG_SPINS : CLV_SAFE_SPINS);
    return CLV_OK;
}

/* A pair that failed to overlap goes again with the same inputs, until it does or is caught. */
static clv_status run_pair(struct runner *runner, const struct clv_round *round, bool must_meet,
                           struct clv_round_result *result, bool *gave_up)
{
    double *left = must_meet ? &runner->owed_seconds : &runner->spare_seconds;
    struct clv_race *race = runner->race;

    for (uint32_t number = 1;; number++) {
        double start = clv_seconds();

        CLV_TRY(attempt(race, round, runner->max_spins, result));
        if (pair_met(race) && !race->rules->is_proven_by_outcome &&
            clv_groups_can_overlap(race->engine->settings.device))
            race->subject->result->contention = CLV_CONTENDED;
        if (pair_met(race) || result->is_faulty || result->needs_no_retry)
            return CLV_OK;
        *gave_up = *left <= 0;
        runner->has_missed |= *gave_up && must_meet;
        if (*gave_up)
            return CLV_OK;
        /* An attempt that took longer was held up: the process was stopped, or the kernel compiled.
         */
        *left -= fmin(clv_seconds() - start, 1);
        CLV_TRY(prepare_retry(runner, round, number, must_meet, *left > 0));
    }
}

static double spare_time(const struct clv_race *race)
{
    const struct clv_settings *settings = &race->engine->settings;

    return clv_groups_can_overlap(settings->device)
               ? spare_seconds[settings->options.level] / race->spare_share
               : 0;
}

static clv_status run_rounds(struct runner *runner, const struct clv_config *config,
                             const struct clv_variant *variant, uint64_t inputs,
                             struct evidence *evidence)
{
    struct clv_race *race = runner->race;
    struct clv_result *result = race->subject->result;
    struct clv_round round = config->round;
    bool is_control = variant == config->control;

    round.variant = variant;
    if (race->rules->is_proven_by_outcome)
        runner->spare_seconds = spare_time(race);
    for (uint32_t done; inputs && !clv_stops_at_failure(race->subject);
         inputs -= done, round.number++) {
        struct clv_round_result found;
        bool gave_up = false;

        round.size = (uint32_t)clv_min(round.size, inputs);
        if (!(done = inputs_of(race, &round)))
            break;
        if (round.formation == CLV_PAIR)
            CLV_TRY(run_pair(runner, &round,
                             !is_control && round.number < config->owed_rounds &&
                                 needs_pair(race->subject),
                             &found, &gave_up));
        else
            CLV_TRY(attempt(race, &round, 0, &found));
        if (race->rules->count_round)
            race->rules->count_round(race, &round);
        evidence->shows_race |= found.shows_race;
        evidence->rounds++;
        evidence->rounds_met += !gave_up;
        if (config->is_extra && (gave_up || found.is_faulty))
            break;
        if (is_control || config->is_extra)
            continue;
        runner->fitting = clv_max(runner->fitting, clv_work_in_time(done, race->job.seconds));
        result->judged = true;
        atomic_store(&race->engine->inputs_done, result->input_count += done);
    }
    return CLV_OK;
}

/* On a slow device the same inputs take more launches. A pair makes few, and paces its own waits.
 */
static clv_status pace(struct runner *runner, struct clv_config *config)
{
    struct clv_race *race = runner->race;
    struct clv_round probe = config->round;
    uint32_t wanted = inputs_of(race, &probe);
    struct clv_round_result found;

    probe.number = race->rules->slowest_round;
    probe.size = (uint32_t)clv_first_work(race->engine->settings.device, race->rules->first_size);
    if (!runner->paced || runner->paced->round.variant != probe.variant ||
        runner->paced->round.formation != probe.formation)
        runner->fitting = probe.size;
    runner->paced = config;
    for (int i = 0; probe.formation != CLV_PAIR && i < PROBES && runner->fitting < wanted; i++) {
        CLV_TRY(attempt(race, &probe, 0, &found));
        runner->fitting = clv_max(runner->fitting, clv_work_in_time(probe.size, race->job.seconds));
    }
    if (probe.formation != CLV_PAIR && runner->fitting < wanted)
        config->round.size = (uint32_t)clv_floor_power_of_two(runner->fitting);
    return CLV_OK;
}

/* That the control's sides met does not mean that the real ones did. A pair must have kept in step.
 * On a CPU, the pair, which runs first, answers for the many groups too. */
static bool had_same_chance(const struct runner *runner, enum clv_formation formation)
{
    return runner->pair_kept_step || formation == CLV_ONE_GROUP ||
           (formation == CLV_MANY_GROUPS && !clv_is_cpu(runner->race->subject));
}

static clv_status run_config(struct runner *runner, struct clv_config *config)
{
    struct clv_race *race = runner->race;
    struct clv_result *result = race->subject->result;
    bool is_by_outcome = race->rules->is_proven_by_outcome;
    struct evidence control = { 0 }, own = { 0 };

    if (!config->inputs || (config->is_extra && !needs_pair(race->subject)))
        return CLV_OK;
    result->tally.is_racing = config->round.formation != CLV_ONE_ITEM;
    CLV_TRY(pace(runner, config));
    if (config->control && (is_by_outcome || result->contention != CLV_CONTENDED))
        CLV_TRY(run_rounds(runner, config, config->control,
                           is_by_outcome ? config->inputs : inputs_of(race, &config->round),
                           &control));
    CLV_TRY(run_rounds(runner, config, config->round.variant, config->inputs, &own));
    if (config->round.formation == CLV_PAIR)
        runner->pair_kept_step = 2 * own.rounds_met > own.rounds;
    if (!config->control)
        control = own;
    if (control.shows_race &&
        (!is_by_outcome || own.shows_race || had_same_chance(runner, config->round.formation)))
        result->contention = CLV_CONTENDED;
    return CLV_OK;
}

/* Makes the case an error if a pair had to overlap and did not. */
static void conclude(const struct runner *runner)
{
    struct clv_result *result = runner->race->subject->result;

    if (!runner->has_missed) {
        runner->record->has_missed &= result->contention != CLV_CONTENDED;
        return;
    }
    clv_result_say(result,
                   "two work-groups were not seen to overlap in %d seconds of trying, though the "
                   "device can run two at once; run it again on a less busy host",
                   runner->record->has_missed ? OWED_AFTER_A_MISS : OWED_SECONDS);
    result->verdict = CLV_ERROR;
    result->contention = CLV_UNCONTENDED;
    runner->record->has_missed = true;
}

clv_status clv_run_race(struct clv_race *race)
{
    struct clv_pair_record *record = &race->engine->pairs;
    struct runner runner = { race, record, spins_up_to(record, CLV_SAFE_SPINS),
                             record->has_missed ? OWED_AFTER_A_MISS : OWED_SECONDS,
                             .spare_seconds = spare_time(race) };
    clv_status status = race->rules->plan(race);

    if (status == CLV_OK)
        share_samples(race);
    for (size_t i = 0;
         status == CLV_OK && i < race->config_count && !clv_stops_at_failure(race->subject); i++)
        status = run_config(&runner, &race->configs[i]);
    if (status == CLV_OK)
        conclude(&runner);
    clv_job_free(&race->job);
    free(race->configs);
    return status;
}
