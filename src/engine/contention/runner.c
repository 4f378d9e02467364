#include "engine/contention/runner.h"

#include "base/system.h"
#include "engine/contention/heat.h"
#include "engine/contention/judge.h"
#include "engine/contention/kernel.h"
#include "engine/contention/meeting.h"
#include "engine/pace.h"

enum { BRIEF_SHARE = 4, FIRST_CALLS = 1 << 11 };

static const struct effort {
    uint32_t calls; /* in a launch */
    uint32_t group;
    uint32_t rounds;
    uint32_t brief_calls; /* for a brief shape */
} efforts[] = {
    [CLV_SMOKE] = { 1 << 6, 8, 1, 1 << 6 },
    [CLV_QUICK] = { 1 << 13, CLV_LARGEST_GROUP, 1, 1 << 11 },
    [CLV_STANDARD] = { 1 << 16, CLV_LARGEST_GROUP, 4, 1 << 12 },
    [CLV_EXHAUSTIVE] = { 1 << 17, CLV_LARGEST_GROUP, 64, 1 << 14 },
};

/* One shape in one formation. */
struct bout {
    struct clv_heat heat;
    uint64_t calls; /* in all its rounds */
    struct clv_layout_limits limits;
};

struct runner {
    struct clv_contest *contest;
    struct effort effort;
    struct clv_exchange exchange;
    struct clv_scratch scratch;
    struct clv_patience patience;
    bool has_pair_met;
    bool has_failed_weakly[CLV_MAX_SHAPES]; /* with the values equal */
    bool has_succeeded[CLV_MAX_SHAPES];
    bool breaks_in_a_group[CLV_MAX_SHAPES];
    struct bout bouts[CLV_FORMATION_COUNT * CLV_MAX_SHAPES];
    size_t bout_count;
};

static uint64_t calls_in_memory(const struct runner *runner, const struct clv_shape *shape)
{
    return clv_exchange_room(runner->contest->base.settings) /
           (CLV_INPUTS_A_CALL + clv_outputs_a_call(shape)) / clv_type_size(runner->contest->type);
}

static clv_status find_limits(struct runner *runner, const struct clv_shape *shape,
                              struct clv_layout_limits *limits)
{
    const struct clv_settings *settings = runner->contest->base.settings;
    uint32_t calls =
        shape->form & CLV_FORM_BRIEF ? runner->effort.brief_calls : runner->effort.calls;
    struct clv_kernel kernel;

    CLV_TRY(clv_station_shape_kernel(runner->exchange.station, shape, &kernel));
    *limits = (struct clv_layout_limits){
        .calls = clv_min(calls, calls_in_memory(runner, shape)),
        .items = settings->options.max_launch,
        .group = clv_engine_group_size(runner->exchange.engine, &kernel, runner->effort.group),
        .is_local = runner->contest->is_local,
    };
    return CLV_OK;
}

static void lengthen_pair(const struct runner *runner, struct bout *bout)
{
    bout->limits.calls =
        clv_max(bout->limits.calls, clv_min(UINT64_C(2) * CLV_LEAST_PAIR_STEPS,
                                            calls_in_memory(runner, bout->heat.shape)));
}

/* Takes `share` calls at most, and gives how many it took. */
static uint64_t add_bout(struct runner *runner, struct bout bout, uint64_t share)
{
    enum clv_formation formation = bout.heat.plan.formation;
    uint64_t rounds = clv_divide_up(runner->effort.rounds,
                                    bout.heat.shape->form & CLV_FORM_BRIEF ? BRIEF_SHARE : 1);
    uint64_t each;

    bout.limits.calls = clv_min(bout.limits.calls, share);
    bout.heat.plan = clv_arrange(formation, bout.limits);
    each = clv_call_count(&bout.heat.plan);
    if (!each)
        return 0;
    bout.calls = formation == CLV_ONE_ITEM ? clv_min(share, CLV_EDGE_CALLS)
                                           : each * clv_min(rounds, share / each);
    runner->bouts[runner->bout_count++] = bout;
    return bout.calls;
}

/* Calls whose scope does not take in all the sharers would be a data race, and prove nothing. */
static bool takes_part(const struct clv_contest *contest, const struct clv_shape *shape,
                       size_t formation)
{
    size_t widest = shape->form & CLV_FORM_ALONE          ? CLV_ONE_ITEM
                    : contest->is_local                   ? CLV_MANY_GROUPS
                    : shape->form & CLV_FORM_WITHIN_GROUP ? CLV_ONE_GROUP
                                                          : CLV_PAIR;

    return clv_is_contestant(shape) && formation <= widest;
}

/* The edges come first. Under a cap on samples, the other bouts share what those leave. */
static clv_status plan_bouts(struct runner *runner)
{
    const struct clv_case *subject = &runner->contest->base;
    uint64_t left = subject->settings->options.samples, waiting = 0;

    for (size_t formation = 0; formation < CLV_FORMATION_COUNT; formation++)
        for (size_t i = 0; i < subject->shape_count; i++)
            waiting += takes_part(runner->contest, &subject->shapes[i], formation);
    for (size_t formation = 0; formation < CLV_FORMATION_COUNT; formation++) {
        for (size_t i = 0; waiting && i < subject->shape_count; i++) {
            struct bout bout = { .heat = { .contest = runner->contest,
                                           .shape = &subject->shapes[i],
                                           .plan.formation = (enum clv_formation)formation } };

            if (!takes_part(runner->contest, bout.heat.shape, formation))
                continue;
            CLV_TRY(find_limits(runner, bout.heat.shape, &bout.limits));
            if (formation == CLV_PAIR && clv_groups_can_overlap(subject->settings->device))
                lengthen_pair(runner, &bout);
            left -= add_bout(runner, bout, formation == CLV_ONE_ITEM ? left : left / waiting);
            waiting--;
        }
    }
    runner->exchange.engine->progress.input_count = subject->settings->options.samples - left;
    return CLV_OK;
}

static clv_status judge(struct runner *runner, const struct clv_heat *heat,
                        struct clv_location *location)
{
    return clv_judge_location(heat, runner->exchange.images[CLV_HEAT_CELLS],
                              runner->exchange.images[CLV_HEAT_OLDS], &runner->scratch, location);
}

static clv_status catch_twin(struct runner *runner, const struct clv_heat *heat, bool *is_caught)
{
    struct clv_location location;

    CLV_TRY(clv_run_heat(heat, 0, &runner->exchange));
    for (location.cell = 0; !*is_caught && location.cell < clv_cell_count(&heat->plan);
         location.cell++) {
        CLV_TRY(judge(runner, heat, &location));
        *is_caught = location.finding.rule == CLV_RULE_LOST_UPDATE ||
                     location.finding.rule == CLV_RULE_DUPLICATE_TICKET;
    }
    return CLV_OK;
}

/* Runs the twin as the bout will run. What it shows across a CPU's groups holds only for that
 * launch, and a pair shows its own overlap. */
static clv_status seek_contention(struct runner *runner, const struct bout *bout)
{
    struct clv_case *subject = &runner->contest->base;
    struct clv_heat heat = { runner->contest, clv_twin_of(subject), bout->heat.plan, 0 };
    bool is_across_cpus =
        subject->settings->device->info.type & CLV_DEVICE_CPU && heat.plan.team > heat.plan.group;
    struct clv_layout_limits limits;
    bool is_caught = false;

    if (!heat.shape || clv_sharers(&heat.plan) == 1 || heat.plan.formation == CLV_PAIR ||
        is_across_cpus || subject->result->contention == CLV_CONTENDED)
        return CLV_OK;
    CLV_TRY(find_limits(runner, heat.shape, &limits));
    if (limits.group < heat.plan.group) {
        limits.calls = clv_call_count(&heat.plan);
        heat.plan = clv_arrange(heat.plan.formation, limits);
    }
    CLV_TRY(catch_twin(runner, &heat, &is_caught));
    if (is_caught)
        subject->result->contention = CLV_CONTENDED;
    return CLV_OK;
}

static enum clv_rule rule_for(struct runner *runner, const struct clv_heat *heat,
                              enum clv_rule rule)
{
    bool *breaks_in_a_group =
        &runner->breaks_in_a_group[heat->shape - runner->contest->base.shapes];

    if (rule == CLV_RULE_UNWRITTEN || !runner->contest->has_group_scope)
        return rule;
    *breaks_in_a_group |= heat->plan.team == heat->plan.group;
    return *breaks_in_a_group ? rule : CLV_RULE_CROSS_GROUP;
}

static void note_weak_calls(struct runner *runner, const struct clv_heat *heat,
                            const struct clv_location *location)
{
    size_t place = (size_t)(heat->shape - runner->contest->base.shapes);

    for (uint32_t rank = 0; rank < clv_crowd(&heat->plan); rank++) {
        runner->has_succeeded[place] |= location->reports[rank] == 1;
        runner->has_failed_weakly[place] |=
            !location->reports[rank] && clv_is_due_to_succeed(heat, location, rank);
    }
}

static clv_status judge_heat(struct runner *runner, const struct clv_heat *heat, bool *is_faulty)
{
    struct clv_location location = { .finding = { .rule = CLV_RULE_OVERRUN,
                                                  .story = "the bytes after a buffer changed" } };

    *is_faulty = clv_exchange_is_overrun(&runner->exchange);
    if (*is_faulty)
        CLV_TRY(clv_report_location(heat, &location, CLV_RULE_OVERRUN));
    for (; location.cell < clv_cell_count(&heat->plan); location.cell++) {
        CLV_TRY(judge(runner, heat, &location));
        if (heat->shape->form & CLV_FORM_MAY_FAIL)
            note_weak_calls(runner, heat, &location);
        if (!location.finding.rule)
            continue;
        *is_faulty = true;
        CLV_TRY(
            clv_report_location(heat, &location, rule_for(runner, heat, location.finding.rule)));
    }
    return CLV_OK;
}

struct trial {
    struct runner *runner;
    const struct clv_heat *heat;
};

static clv_status try_patience(void *user, uint32_t polls, bool *gave_up)
{
    const struct trial *trial = user;

    return clv_try_patience(trial->heat, polls, &trial->runner->exchange, gave_up);
}

/* A pair that failed to meet goes again with the same inputs, until it meets or is caught. */
static clv_status run_pair(struct runner *runner, const struct clv_heat *heat)
{
    struct clv_attempt attempt = { .must_meet = clv_pair_must_meet(&runner->contest->base) };
    bool is_faulty, goes_again = true;

    for (attempt.number = 1; goes_again; attempt.number++) {
        attempt.start = clv_seconds();
        CLV_TRY(clv_run_heat(heat, runner->patience.polls, &runner->exchange));
        CLV_TRY(judge_heat(runner, heat, &is_faulty));
        runner->has_pair_met |= clv_pair_met(runner->exchange.images[CLV_HEAT_MEETING]);
        if (is_faulty || clv_pair_met(runner->exchange.images[CLV_HEAT_MEETING]))
            break;
        attempt.launch_seconds = runner->exchange.launch_seconds;
        CLV_TRY(clv_go_again(&runner->patience, attempt, try_patience,
                             &(struct trial){ runner, heat }, &goes_again));
    }
    return CLV_OK;
}

static clv_status run_round(void *user)
{
    const struct trial *trial = user;
    bool is_faulty;

    if (trial->heat->plan.formation == CLV_PAIR)
        return run_pair(trial->runner, trial->heat);
    CLV_TRY(clv_run_heat(trial->heat, 0, &trial->runner->exchange));
    return judge_heat(trial->runner, trial->heat, &is_faulty);
}

/* On a slow device the same calls take more launches. A pair makes few, and paces its own waits. */
static clv_status pace_bout(struct runner *runner, struct bout *bout)
{
    struct clv_layout_limits small = bout->limits;
    struct clv_heat probe = bout->heat;
    uint64_t wanted = clv_call_count(&probe.plan);

    if (probe.plan.formation == CLV_PAIR)
        return CLV_OK;
    small.calls = clv_first_work(runner->contest->base.settings->device, FIRST_CALLS);
    probe.plan = clv_arrange(probe.plan.formation, small);
    CLV_TRY(clv_exchange_pace(&runner->exchange, run_round, &(struct trial){ runner, &probe },
                              small.calls, &wanted));
    if (wanted < clv_call_count(&bout->heat.plan)) {
        bout->limits.calls = wanted;
        bout->heat.plan = clv_arrange(probe.plan.formation, bout->limits);
    }
    return CLV_OK;
}

static clv_status run_bout(struct runner *runner, struct bout *bout)
{
    struct clv_case *subject = &runner->contest->base;
    struct clv_heat *heat = &bout->heat;

    for (; bout->calls && !clv_stops_at_failure(subject); heat->round++) {
        bout->limits.calls = clv_min(bout->limits.calls, bout->calls);
        heat->plan = clv_arrange(heat->plan.formation, bout->limits);
        CLV_TRY(run_round(&(struct trial){ runner, heat }));
        bout->calls -= clv_call_count(&heat->plan);
        subject->result->input_count += clv_call_count(&heat->plan);
        subject->result->judged = true;
        atomic_store(&runner->exchange.engine->inputs_done, subject->result->input_count);
    }
    return CLV_OK;
}

static clv_status run_bouts(struct runner *runner)
{
    enum clv_formation sought = CLV_ONE_ITEM;

    CLV_TRY(clv_engine_station(runner->exchange.engine, 0, &runner->exchange.station));
    CLV_TRY(plan_bouts(runner));
    for (size_t i = 0; i < runner->bout_count && !clv_stops_at_failure(&runner->contest->base);
         i++) {
        struct bout *bout = &runner->bouts[i];

        runner->contest->base.result->tally.is_racing = bout->heat.plan.formation != CLV_ONE_ITEM;
        CLV_TRY(pace_bout(runner, bout));
        if (bout->heat.plan.formation != sought)
            CLV_TRY(seek_contention(runner, bout));
        sought = bout->heat.plan.formation;
        CLV_TRY(run_bout(runner, bout));
    }
    return CLV_OK;
}

static bool has_brief_shapes(const struct clv_case *subject)
{
    for (size_t i = 0; i < subject->shape_count; i++)
        if (subject->shapes[i].form & CLV_FORM_BRIEF)
            return true;
    return false;
}

static void conclude(const struct runner *runner)
{
    const struct clv_case *subject = &runner->contest->base;

    if (runner->has_pair_met && clv_groups_can_overlap(subject->settings->device))
        subject->result->contention = CLV_CONTENDED;
    for (size_t i = 0; i < subject->shape_count; i++) {
        if (!runner->has_failed_weakly[i] || runner->has_succeeded[i])
            continue;
        subject->result->judged = false;
        clv_result_say(subject->result,
                       "no weak compare-exchange ever succeeded in the variant %s, which is legal, "
                       "but leaves its effect unchecked",
                       subject->shapes[i].variant);
        break;
    }
    clv_conclude_meetings(&runner->patience, subject->result);
}

clv_status clv_contest_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct runner runner = { .contest = (struct clv_contest *)subject,
                             .effort = efforts[engine->settings.options.level],
                             .exchange.engine = engine,
                             .patience = clv_patience_for(
                                 engine, has_brief_shapes(subject) ? BRIEF_SHARE : 1) };
    clv_status status;

    runner.effort.rounds = clv_rounds_for(&engine->settings, runner.effort.rounds);
    if (!(subject->shapes[0].form & CLV_FORM_ALONE))
        subject->result->contention = CLV_UNCONTENDED;
    status = run_bouts(&runner);
    if (status == CLV_OK)
        conclude(&runner);
    clv_scratch_free(&runner.scratch);
    return status;
}
