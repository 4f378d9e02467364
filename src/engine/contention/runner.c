#include "engine/contention/runner.h"

#include "engine/contention/heat.h"
#include "engine/contention/judge.h"

enum { LEAST_PATIENCE = 1 << 6, PATIENCE_GROWTH = 8, EMBEDDED_SHARE = 4 };

static const struct effort {
    uint32_t calls; /* in a launch */
    uint32_t group;
    uint32_t rounds;
    uint32_t attempts; /* at making a pair overlap */
} efforts[] = {
    [CLV_SMOKE] = { 1 << 6, 8, 1, 2 },
    [CLV_QUICK] = { 1 << 13, CLV_LARGEST_GROUP, 1, 12 },
    [CLV_STANDARD] = { 1 << 16, CLV_LARGEST_GROUP, 4, 32 },
    [CLV_EXHAUSTIVE] = { 1 << 17, CLV_LARGEST_GROUP, 64, 32 },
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
    bool pair_contends;
    bool breaks_in_a_group[CLV_MAX_SHAPES];
    struct bout bouts[CLV_FORMATION_COUNT * CLV_MAX_SHAPES];
    size_t bout_count;
};

static clv_status find_limits(struct runner *runner, const struct clv_shape *shape,
                              struct clv_layout_limits *limits)
{
    const struct clv_settings *settings = runner->contest->base.settings;
    uint64_t call_size = (uint64_t)CLV_WORDS_A_CALL * clv_type_size(runner->contest->type);
    struct clv_kernel kernel;

    CLV_TRY(clv_station_shape_kernel(runner->exchange.station, shape, &kernel));
    *limits = (struct clv_layout_limits){
        .calls = clv_min(runner->effort.calls, clv_exchange_room(settings) / call_size),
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
    uint64_t each;

    bout.limits.calls = clv_min(bout.limits.calls, share);
    bout.heat.plan = clv_arrange(formation, bout.limits);
    each = clv_call_count(&bout.heat.plan);
    if (!each)
        return 0;
    bout.calls = formation == CLV_ONE_ITEM ? clv_min(share, CLV_EDGE_CALLS)
                                           : each * clv_min(runner->effort.rounds, share / each);
    runner->bouts[runner->bout_count++] = bout;
    return bout.calls;
}

/* The edges come first. Under a cap on samples, the other bouts share what those leave. */
static clv_status plan_bouts(struct runner *runner)
{
    const struct clv_case *subject = &runner->contest->base;
    size_t formations = runner->contest->is_local ? CLV_PAIR : CLV_FORMATION_COUNT;
    uint64_t left = subject->settings->options.samples, waiting = 0;

    for (size_t i = 0; i < subject->shape_count; i++)
        waiting += formations * clv_is_contestant(&subject->shapes[i]);
    for (size_t formation = 0; formation < formations; formation++) {
        for (size_t i = 0; waiting && i < subject->shape_count; i++) {
            struct bout bout = { .heat = { .contest = runner->contest,
                                           .shape = &subject->shapes[i],
                                           .plan.formation = (enum clv_formation)formation } };

            if (!clv_is_contestant(bout.heat.shape))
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

static clv_status catch_twin(struct runner *runner, const struct clv_heat *heat, uint32_t patience,
                             bool *is_caught)
{
    struct clv_location location;

    CLV_TRY(clv_run_heat(heat, patience, &runner->exchange));
    for (location.cell = 0; !*is_caught && location.cell < clv_cell_count(&heat->plan);
         location.cell++) {
        CLV_TRY(judge(runner, heat, &location));
        *is_caught = location.finding.rule == CLV_RULE_LOST_UPDATE ||
                     location.finding.rule == CLV_RULE_DUPLICATE_TICKET;
    }
    return CLV_OK;
}

/* Runs the twin as the bout will run. A pair grows more patient until it is caught. */
static clv_status seek_contention(struct runner *runner, const struct bout *bout)
{
    struct clv_case *subject = &runner->contest->base;
    struct clv_heat heat = { runner->contest, clv_twin_of(subject), bout->heat.plan, 0 };
    bool is_pair = heat.plan.formation == CLV_PAIR, is_caught = false;
    bool may_overlap = is_pair && subject->settings->device->info.compute_units > 1;
    uint32_t patience = is_pair ? LEAST_PATIENCE : 0;
    struct clv_layout_limits limits;

    if (!heat.shape || clv_sharers(&heat.plan) == 1 ||
        (!is_pair && subject->result->contention == CLV_CONTENDED))
        return CLV_OK;
    CLV_TRY(find_limits(runner, heat.shape, &limits));
    if (limits.group < heat.plan.group) {
        limits.calls = clv_call_count(&heat.plan);
        heat.plan = clv_arrange(heat.plan.formation, limits);
    }
    for (; !is_caught && heat.round < (may_overlap ? runner->effort.attempts : 1); heat.round++) {
        CLV_TRY(catch_twin(runner, &heat, patience, &is_caught));
        patience = (uint32_t)clv_min((uint64_t)patience * PATIENCE_GROWTH, CLV_MOST_PATIENCE);
    }
    if (is_caught)
        subject->result->contention = CLV_CONTENDED;
    runner->pair_contends = is_pair && is_caught;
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
        if (!location.finding.rule)
            continue;
        *is_faulty = true;
        CLV_TRY(
            clv_report_location(heat, &location, rule_for(runner, heat, location.finding.rule)));
    }
    return CLV_OK;
}

/* That the twin overlapped does not mean that this launch did, so a pair that failed to meet goes
 * again with the same inputs. */
static clv_status run_round(struct runner *runner, const struct clv_heat *heat)
{
    bool is_pair = heat->plan.formation == CLV_PAIR, insists = is_pair && runner->pair_contends;
    uint32_t patience = insists ? CLV_MOST_PATIENCE : is_pair ? LEAST_PATIENCE : 0;
    bool is_faulty;

    for (uint32_t attempt = 0; attempt < runner->effort.attempts; attempt++) {
        CLV_TRY(clv_run_heat(heat, patience, &runner->exchange));
        CLV_TRY(judge_heat(runner, heat, &is_faulty));
        if (is_faulty || !insists || clv_pair_met(&runner->exchange))
            break;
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

clv_status clv_contest_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct runner runner = { .contest = (struct clv_contest *)subject,
                             .effort = efforts[engine->settings.options.level],
                             .exchange.engine = engine };
    clv_status status;

    if (engine->settings.device->info.embedded)
        runner.effort.rounds = (uint32_t)clv_divide_up(runner.effort.rounds, EMBEDDED_SHARE);
    subject->result->contention = CLV_UNCONTENDED;
    status = run_bouts(&runner);
    clv_scratch_free(&runner.scratch);
    return status;
}
