/* Running every shape of a litmus test, each just after its twin, and keeping the histogram. */
#include "base/system.h"
#include "engine/contention/contest.h"
#include "engine/contention/layout.h"
#include "engine/contention/meeting.h"
#include "engine/pace.h"
#include "families/litmus/launch.h"

#include <stdlib.h>

enum { FIRST_INSTANCES = 1 << 10 };

static const struct effort {
    uint32_t instances; /* in a launch */
    uint32_t group;
    uint32_t rounds;
    uint32_t pair_rounds;
} efforts[] = {
    [CLV_SMOKE] = { 1 << 6, 8, 1, 1 },
    [CLV_QUICK] = { 1 << 12, 128, 2, 4 },
    [CLV_STANDARD] = { 1 << 15, 128, 8, 32 },
    [CLV_EXHAUSTIVE] = { 1 << 17, 128, 64, 512 },
};

/* One shape in one formation. */
struct bout {
    const struct clv_shape *shape;
    struct clv_litmus_size size;
    uint32_t rounds;
    struct clv_litmus_limits limits;
};

/* What came of one. */
struct evidence {
    bool saw_telltale;
    uint32_t rounds_met; /* in which the sides are not known to have missed each other */
};

struct runner {
    struct clv_litmus_case *subject;
    struct effort effort;
    struct clv_exchange exchange;
    struct clv_patience patience;
    bool pair_kept_step;
    uint64_t counts[CLV_MAX_SHAPES][CLV_OUTCOME_COUNT];
    bool has_run[CLV_MAX_SHAPES];
    struct bout bouts[CLV_MAX_SHAPES];
    size_t bout_count;
};

/* NULL if the shape is relaxed already, or if its twin did not build. */
static const struct clv_shape *twin_of(const struct clv_case *subject,
                                       const struct clv_shape *shape)
{
    for (const struct clv_shape *twin = subject->shapes;
         twin < subject->shapes + subject->shape_count; twin++)
        if (twin->form == (shape->form | CLV_LITMUS_TWIN) && twin->placement.program)
            return twin;
    return NULL;
}

static clv_status shrink_group(struct runner *runner, const struct clv_shape *shape,
                               uint64_t *group)
{
    struct clv_kernel kernel;

    if (!shape)
        return CLV_OK;
    CLV_TRY(clv_station_shape_kernel(runner->exchange.station, shape, &kernel));
    *group = clv_engine_group_size(runner->exchange.engine, &kernel, (size_t)*group);
    return CLV_OK;
}

/* Takes `share` instances at most, at a size that suits the twin too. */
static clv_status size_bout(struct runner *runner, struct bout *bout, uint64_t share)
{
    const struct clv_case *subject = &runner->subject->base;
    const struct clv_settings *settings = subject->settings;
    bool is_pair = bout->size.formation == CLV_LITMUS_PAIR;
    uint32_t rounds =
        clv_rounds_for(settings, is_pair ? runner->effort.pair_rounds : runner->effort.rounds);
    uint64_t instances = is_pair && clv_groups_can_overlap(settings->device)
                             ? clv_max(runner->effort.instances, CLV_LEAST_PAIR_STEPS)
                             : runner->effort.instances;
    struct clv_litmus_limits limits = {
        .instances = clv_min(instances, share),
        .items = settings->options.max_launch,
        .group = runner->effort.group,
        .bytes = clv_exchange_room(settings),
        .local_bytes = bout->shape->form & CLV_LITMUS_IN_LOCAL
                           ? settings->device->info.local_memory / 2
                           : UINT32_MAX,
    };

    CLV_TRY(shrink_group(runner, bout->shape, &limits.group));
    CLV_TRY(shrink_group(runner, twin_of(subject, bout->shape), &limits.group));
    bout->limits = limits;
    bout->size = clv_litmus_fit(bout->size.formation, limits);
    bout->rounds =
        bout->size.instances ? (uint32_t)clv_min(rounds, share / bout->size.instances) : 0;
    return CLV_OK;
}

/* Under a cap on samples, the bouts share it. */
static clv_status plan_bouts(struct runner *runner)
{
    const struct clv_case *subject = &runner->subject->base;
    uint64_t left = subject->settings->options.samples;

    for (const struct clv_shape *shape = subject->shapes;
         shape < subject->shapes + subject->shape_count; shape++) {
        bool is_across = shape->form & CLV_LITMUS_ACROSS;

        if (shape->form & CLV_LITMUS_TWIN || !shape->placement.program)
            continue;
        if (is_across)
            runner->bouts[runner->bout_count++] =
                (struct bout){ shape, .size.formation = CLV_LITMUS_PAIR };
        runner->bouts[runner->bout_count++] =
            (struct bout){ shape, .size.formation =
                                      is_across ? CLV_LITMUS_MANY_GROUPS : CLV_LITMUS_IN_GROUPS };
    }
    for (size_t i = 0; i < runner->bout_count; i++) {
        struct bout *bout = &runner->bouts[i];

        CLV_TRY(size_bout(runner, bout, left / (runner->bout_count - i)));
        left -= (uint64_t)bout->rounds * bout->size.instances;
    }
    runner->exchange.engine->progress.input_count = subject->settings->options.samples - left;
    return CLV_OK;
}

static bool pair_met(const struct clv_litmus_launch *launch)
{
    return clv_pair_met(launch->exchange->images[CLV_LITMUS_MEETING]);
}

static clv_status try_patience(void *launch, uint32_t polls, bool *gave_up)
{
    CLV_TRY(clv_litmus_launch(launch, polls, CLV_NEVER_MEETS));
    *gave_up = !pair_met(launch);
    return CLV_OK;
}

/* On a CPU, once with each tuning. Elsewhere the many groups overlap without a pair's help. */
static bool must_meet(const struct clv_litmus_launch *launch)
{
    const struct clv_device *device = launch->subject->base.settings->device;

    return device->info.type & CLV_DEVICE_CPU && clv_groups_can_overlap(device) &&
           !(launch->shape->form & CLV_LITMUS_TWIN) && launch->plan.round < CLV_LITMUS_TUNINGS;
}

/* A pair that failed to meet, and showed nothing, goes again. Only its last attempt is counted. */
static clv_status run_round(struct runner *runner, struct clv_litmus_launch *launch,
                            struct evidence *evidence)
{
    const struct clv_litmus_test *test = runner->subject->test;
    size_t place = (size_t)(launch->shape - runner->subject->base.shapes);
    bool is_pair = launch->plan.size.formation == CLV_LITMUS_PAIR, goes_again = true;
    bool seeks_telltale =
        clv_litmus_ordering_of(runner->subject, launch->shape)->strength == CLV_RELAXED;
    struct clv_attempt attempt = { .must_meet = must_meet(launch) };
    struct clv_litmus_tally tally;

    for (attempt.number = 1; goes_again; attempt.number++) {
        attempt.start = clv_seconds();
        CLV_TRY(clv_litmus_launch(launch, is_pair ? runner->patience.polls : 0, 0));
        CLV_TRY(clv_litmus_judge(launch, &tally));
        if (!is_pair || tally.is_faulty || pair_met(launch) ||
            (seeks_telltale && tally.counts[test->telltale]))
            break;
        attempt.launch_seconds = runner->exchange.launch_seconds;
        CLV_TRY(clv_go_again(&runner->patience, attempt, try_patience, launch, &goes_again));
    }
    evidence->rounds_met += goes_again;
    evidence->saw_telltale |= tally.counts[test->telltale] != 0;
    runner->has_run[place] = true;
    for (size_t i = 0; i < CLV_OUTCOME_COUNT; i++)
        runner->counts[place][i] += tally.counts[i];
    return CLV_OK;
}

static clv_status run_rounds(struct runner *runner, const struct bout *bout,
                             const struct clv_shape *shape, struct evidence *evidence)
{
    struct clv_case *subject = &runner->subject->base;
    struct clv_litmus_launch launch = { runner->subject, shape, .exchange = &runner->exchange };

    runner->patience.spare_seconds = runner->patience.allowance;
    for (uint32_t round = 0; round < bout->rounds && !clv_stops_at_failure(subject); round++) {
        launch.plan = clv_litmus_plan(bout->size, round, subject->key);
        CLV_TRY(run_round(runner, &launch, evidence));
        if (shape != bout->shape)
            continue;
        subject->result->judged = true;
        subject->result->input_count += bout->size.instances;
        atomic_store(&runner->exchange.engine->inputs_done, subject->result->input_count);
    }
    return CLV_OK;
}

/* That the twin's sides met does not mean that the real ones did. A pair must have kept in step in
 * most of its rounds. On a CPU, groups overlap only while the host has cores to spare, so there the
 * pair, which runs first, answers for the many groups too. */
static bool had_same_chance(const struct runner *runner, const struct bout *bout)
{
    bool is_cpu = runner->subject->base.settings->device->info.type & CLV_DEVICE_CPU;

    return runner->pair_kept_step || bout->size.formation == CLV_LITMUS_IN_GROUPS ||
           (bout->size.formation == CLV_LITMUS_MANY_GROUPS && !is_cpu);
}

static clv_status run_probe(void *launch)
{
    struct clv_litmus_tally tally;

    CLV_TRY(clv_litmus_launch(launch, 0, 0));
    return clv_litmus_judge(launch, &tally);
}

/* On a slow device the same instances take more rounds. The last tuning has the most stress. */
static clv_status pace_bout(struct runner *runner, struct bout *bout)
{
    const struct clv_case *subject = &runner->subject->base;
    struct clv_litmus_launch probe = { runner->subject, bout->shape,
                                       .exchange = &runner->exchange };
    uint64_t first = clv_first_work(subject->settings->device, FIRST_INSTANCES);
    uint32_t planned = bout->size.instances;
    uint64_t wanted = planned;

    if (bout->size.formation == CLV_LITMUS_PAIR || planned <= first)
        return CLV_OK;
    bout->limits.instances = first;
    probe.plan = clv_litmus_plan(clv_litmus_fit(bout->size.formation, bout->limits),
                                 CLV_LITMUS_TUNINGS - 1, subject->key);
    CLV_TRY(clv_exchange_pace(&runner->exchange, run_probe, &probe, first, &wanted));
    bout->limits.instances = wanted;
    bout->size = clv_litmus_fit(bout->size.formation, bout->limits);
    bout->rounds *= planned / bout->size.instances;
    return CLV_OK;
}

static clv_status run_bout(struct runner *runner, struct bout *bout)
{
    const struct clv_shape *twin = twin_of(&runner->subject->base, bout->shape);
    struct evidence of_twin = { 0 }, own = { 0 };

    CLV_TRY(pace_bout(runner, bout));
    if (twin)
        CLV_TRY(run_rounds(runner, bout, twin, &of_twin));
    CLV_TRY(run_rounds(runner, bout, bout->shape, &own));
    if (bout->size.formation == CLV_LITMUS_PAIR)
        runner->pair_kept_step = 2 * own.rounds_met > bout->rounds;
    if (runner->subject->ordering->strength == CLV_RELAXED)
        of_twin = own;
    if (of_twin.saw_telltale && (own.saw_telltale || had_same_chance(runner, bout)))
        runner->subject->base.result->contention = CLV_CONTENDED;
    return CLV_OK;
}

/* Lists every outcome that the test is about, and any other that was seen. */
static clv_status write_histogram(const struct runner *runner)
{
    const struct clv_litmus_case *subject = runner->subject;
    const struct clv_litmus_test *test = subject->test;
    struct clv_result *result = subject->base.result;

    result->outcomes = calloc(subject->base.shape_count * CLV_OUTCOME_COUNT, sizeof(clv_outcome));
    if (!result->outcomes)
        return clv_out_of_memory();
    for (size_t place = 0; place < subject->base.shape_count; place++) {
        const struct clv_shape *shape = &subject->base.shapes[place];
        uint32_t legal = clv_legal_outcomes(test, clv_litmus_ordering_of(subject, shape));

        for (uint32_t i = 0; runner->has_run[place] && i < CLV_OUTCOME_COUNT; i++)
            if (runner->counts[place][i] || legal >> i & 1 || i == test->weak)
                result->outcomes[result->outcome_count++] = (clv_outcome){
                    .size = sizeof(clv_outcome),
                    .is_forbidden = !(legal >> i & 1),
                    .count = runner->counts[place][i],
                    .name = test->outcome_names[i],
                    .variant = shape->variant,
                };
    }
    return CLV_OK;
}

static clv_status run_bouts(struct runner *runner)
{
    CLV_TRY(clv_engine_station(runner->exchange.engine, 0, &runner->exchange.station));
    CLV_TRY(plan_bouts(runner));
    for (size_t i = 0; i < runner->bout_count; i++)
        CLV_TRY(run_bout(runner, &runner->bouts[i]));
    return CLV_OK;
}

static bool is_capped(const clv_options *options)
{
    return options->max_work_group < 2 || options->samples != UINT64_MAX;
}

clv_status clv_litmus_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct runner runner = { .subject = (struct clv_litmus_case *)subject,
                             .effort = efforts[engine->settings.options.level],
                             .exchange.engine = engine,
                             .patience = clv_patience_for(engine, 1) };

    subject->result->contention = CLV_UNCONTENDED;
    subject->result->tally.is_racing = true;
    CLV_TRY(run_bouts(&runner));
    clv_conclude_meetings(&runner.patience, subject->result);
    if (runner.bout_count && !subject->result->judged && !subject->result->tally.count) {
        subject->result->contention = CLV_CONTENTION_NOT_SOUGHT;
        clv_case_skip(subject,
                      is_capped(&engine->settings.options) ? CLV_SKIPPED_BY_OPTIONS
                                                           : CLV_SKIPPED_BY_DEVICE,
                      "the device's limits and the caps leave no room for two work-items to meet");
    }
    return write_histogram(&runner);
}
