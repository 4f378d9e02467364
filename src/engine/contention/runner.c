#include "engine/contention/runner.h"

#include "base/system.h"
#include "engine/contention/heat.h"
#include "engine/contention/judge.h"
#include "engine/contention/kernel.h"
#include "engine/contention/meeting.h"

enum { BRIEF_SHARE = 4 };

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
    bool is_twin_pair_caught;
    bool has_weak_calls;
    bool has_weak_success;
    bool breaks_in_a_group[CLV_MAX_SHAPES];
    struct bout bouts[CLV_FORMATION_COUNT * CLV_MAX_SHAPES];
    size_t bout_count;
};

static clv_status find_limits(struct runner *runner, const struct clv_shape *shape,
                              struct clv_layout_limits *limits)
{
    const struct clv_settings *settings = runner->contest->base.settings;
    uint64_t call_size = (uint64_t)(CLV_INPUTS_A_CALL + clv_outputs_a_call(shape)) *
                         clv_type_size(runner->contest->type);
    uint32_t calls =
        shape->form & CLV_FORM_BRIEF ? runner->effort.brief_calls : runner->effort.calls;
    struct clv_kernel kernel;

    CLV_TRY(clv_station_shape_kernel(runner->exchange.station, shape, &kernel));
    *limits = (struct clv_layout_limits){
        .calls = clv_min(calls, clv_exchange_room(settings) / call_size),
        .items = settings->options.max_launch,
        .group = clv_engine_group_size(runner->exchange.engine, &kernel, runner->effort.group),
        .is_local = runner->contest->is_local,
    };
    return CLV_OK;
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

static uint32_t patience_for(const struct runner *runner, const struct clv_heat *heat)
{
    return heat->plan.formation == CLV_PAIR ? runner->patience.polls : 0;
}

static clv_status catch_twin(struct runner *runner, const struct clv_heat *heat, bool *is_caught)
{
    struct clv_location location;

    CLV_TRY(clv_run_heat(heat, patience_for(runner, heat), &runner->exchange));
    for (location.cell = 0; !*is_caught && location.cell < clv_cell_count(&heat->plan);
         location.cell++) {
        CLV_TRY(judge(runner, heat, &location));
        *is_caught = location.finding.rule == CLV_RULE_LOST_UPDATE ||
                     location.finding.rule == CLV_RULE_DUPLICATE_TICKET;
    }
    return CLV_OK;
}

struct trial {
    const struct clv_heat *heat;
    struct clv_exchange *exchange;
};

static clv_status try_patience(void *user, uint32_t polls, bool *gave_up)
{
    const struct trial *trial = user;

    return clv_try_patience(trial->heat, polls, trial->exchange, gave_up);
}

/* After a launch that showed no overlap, only a pair can hope for better. */
static clv_status go_again(struct runner *runner, const struct clv_heat *heat, uint32_t attempts,
                           double start, bool *goes_again)
{
    *goes_again = false;
    if (heat->plan.formation != CLV_PAIR)
        return CLV_OK;
    return clv_go_again(&runner->patience, attempts, start, try_patience,
                        &(struct trial){ heat, &runner->exchange }, goes_again);
}

/* Runs the twin as the bout will run. */
static clv_status seek_contention(struct runner *runner, const struct bout *bout)
{
    struct clv_case *subject = &runner->contest->base;
    struct clv_heat heat = { runner->contest, clv_twin_of(subject), bout->heat.plan, 0 };
    bool is_caught = false, goes_again = true;
    struct clv_layout_limits limits;

    if (!heat.shape || clv_sharers(&heat.plan) == 1 || subject->result->contention == CLV_CONTENDED)
        return CLV_OK;
    CLV_TRY(find_limits(runner, heat.shape, &limits));
    if (limits.group < heat.plan.group) {
        limits.calls = clv_call_count(&heat.plan);
        heat.plan = clv_arrange(heat.plan.formation, limits);
    }
    for (uint32_t attempts = 1; !is_caught && goes_again; attempts++) {
        double start = clv_seconds();

        CLV_TRY(catch_twin(runner, &heat, &is_caught));
        if (!is_caught)
            CLV_TRY(go_again(runner, &heat, attempts, start, &goes_again));
    }
    if (is_caught && heat.plan.formation == CLV_PAIR)
        runner->is_twin_pair_caught = true;
    else if (is_caught)
        subject->result->contention = CLV_CONTENDED;
    runner->patience.spare_seconds = runner->patience.allowance;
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

static clv_status judge_heat(struct runner *runner, const struct clv_heat *heat, bool *is_faulty)
{
    struct clv_location location = { .finding = { .rule = CLV_RULE_OVERRUN,
                                                  .story = "the bytes after a buffer changed" } };

    *is_faulty = clv_exchange_is_overrun(&runner->exchange);
    if (*is_faulty)
        CLV_TRY(clv_report_location(heat, &location, CLV_RULE_OVERRUN));
    for (; location.cell < clv_cell_count(&heat->plan); location.cell++) {
        CLV_TRY(judge(runner, heat, &location));
        if (heat->shape->form & CLV_FORM_MAY_FAIL) {
            runner->has_weak_calls = true;
            runner->has_weak_success |= location.last != location.script.first;
        }
        if (!location.finding.rule)
            continue;
        *is_faulty = true;
        CLV_TRY(
            clv_report_location(heat, &location, rule_for(runner, heat, location.finding.rule)));
    }
    return CLV_OK;
}

/* That the twin overlapped does not mean that this launch did. So a pair that failed to meet goes
 * again with the same inputs, and only one that met, or was caught, counts as contended. */
static clv_status run_round(struct runner *runner, const struct clv_heat *heat)
{
    bool is_faulty, goes_again = true;

    for (uint32_t attempts = 1; goes_again; attempts++) {
        double start = clv_seconds();

        CLV_TRY(clv_run_heat(heat, patience_for(runner, heat), &runner->exchange));
        CLV_TRY(judge_heat(runner, heat, &is_faulty));
        if (is_faulty || heat->plan.formation != CLV_PAIR ||
            clv_pair_met(runner->exchange.images[CLV_HEAT_MEETING]))
            break;
        CLV_TRY(go_again(runner, heat, attempts, start, &goes_again));
    }
    if (goes_again && runner->is_twin_pair_caught && heat->shape == runner->contest->base.shapes)
        runner->contest->base.result->contention = CLV_CONTENDED;
    return CLV_OK;
}

static clv_status run_bout(struct runner *runner, struct bout *bout)
{
    struct clv_case *subject = &runner->contest->base;
    struct clv_heat *heat = &bout->heat;

    for (; bout->calls && !clv_stops_at_failure(subject); heat->round++) {
        bout->limits.calls = clv_min(bout->limits.calls, bout->calls);
        heat->plan = clv_arrange(heat->plan.formation, bout->limits);
        CLV_TRY(run_round(runner, heat));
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

clv_status clv_contest_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct runner runner = { .contest = (struct clv_contest *)subject,
                             .effort = efforts[engine->settings.options.level],
                             .exchange.engine = engine,
                             .patience = clv_patience_for(
                                 &engine->settings, has_brief_shapes(subject) ? BRIEF_SHARE : 1) };
    clv_status status;

    runner.effort.rounds = clv_rounds_for(&engine->settings, runner.effort.rounds);
    if (!(subject->shapes[0].form & CLV_FORM_ALONE))
        subject->result->contention = CLV_UNCONTENDED;
    status = run_bouts(&runner);
    if (status == CLV_OK && runner.has_weak_calls && !runner.has_weak_success)
        status = clv_result_add_note(
            subject->result,
            "no weak compare-exchange ever succeeded, which is legal, but proves little");
    clv_scratch_free(&runner.scratch);
    return status;
}
