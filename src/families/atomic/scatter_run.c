/* Launching add_index and add_index_bin over a range of sizes, and judging each bin. */
#include "families/atomic/scatter.h"

#include "engine/contention/contest.h"
#include "engine/contention/exchange.h"
#include "engine/contention/meeting.h"
#include "engine/pace.h"

#include <stdio.h>
#include <string.h>

enum { COUNTS, SLOTS, BINS, MEETING, BUFFER_COUNT };
enum {
    BYTES_AN_ITEM = 16,
    DETAIL_SIZE = 200,
    FIRST_ITEMS = 1 << 10,
    PAIR_GROUP = 128,
    PAIR_ROUNDS = 32 /* its calls take so little time that one meeting may show no overlap */
};

static const struct {
    uint32_t group, items;
} largest[] = {
    [CLV_SMOKE] = { 8, 1 << 7 },
    [CLV_QUICK] = { 128, 1 << 15 },
    [CLV_STANDARD] = { 128, 1 << 19 },
    [CLV_EXHAUSTIVE] = { 128, 1 << 22 },
};

struct scattering {
    struct clv_scatter *scatter;
    struct clv_exchange exchange;
    struct clv_binning plan;
    struct clv_scratch scratch;
    uint32_t *due; /* for each bin, its members */
    bool *is_seen; /* for each work-item */
    bool breaks_in_a_group;
    bool is_faulty; /* in the latest launch */
};

struct fault {
    enum clv_rule rule;
    uint32_t got;
    char story[DETAIL_SIZE];
};

static clv_status prepare(struct scattering *run)
{
    const struct clv_binning *plan = &run->plan;
    size_t counts_size = plan->bins * sizeof(cl_uint);
    uint32_t *bins;

    run->exchange.count = BUFFER_COUNT;
    run->exchange.sizes[COUNTS] = counts_size;
    run->exchange.sizes[SLOTS] = counts_size * plan->room;
    run->exchange.sizes[BINS] = plan->items * sizeof(cl_uint);
    run->exchange.sizes[MEETING] = CLV_MEETING_WORDS * sizeof(cl_uint);
    CLV_TRY(clv_exchange_open(&run->exchange));
    memset(run->exchange.images[MEETING], 0, run->exchange.sizes[MEETING]);
    CLV_TRY(clv_scratch_reserve(&run->scratch, counts_size + plan->items * sizeof(bool)));
    memset(run->scratch.bytes, 0, counts_size + plan->items * sizeof(bool));
    memset(run->exchange.images[COUNTS], 0, counts_size);
    run->due = (uint32_t *)run->scratch.bytes;
    run->is_seen = (bool *)(run->due + plan->bins);
    bins = run->exchange.images[BINS];
    for (uint32_t id = 0; id < plan->items; id++) {
        bins[id] = clv_bin_of(run->scatter, plan, id);
        run->due[bins[id]]++;
    }
    return CLV_OK;
}

/* `patience` and `arrivals` are for a pair's meeting. */
static clv_status launch_shape(struct scattering *run, const struct clv_shape *shape,
                               uint32_t patience, cl_int arrivals)
{
    struct clv_launch launch = { .items = run->plan.items, .group = run->plan.group };
    struct clv_exchange *exchange = &run->exchange;

    CLV_TRY(prepare(run));
    ((cl_int *)exchange->images[MEETING])[CLV_MEETING_ARRIVALS] = arrivals;
    for (size_t i = 0; i < BUFFER_COUNT; i++)
        CLV_TRY(clv_exchange_send(exchange, i));
    clv_exchange_add_arguments(exchange, &launch);
    CLV_ARGUMENT(&launch, run->plan.room);
    CLV_ARGUMENT(&launch, patience);
    CLV_TRY(clv_exchange_launch(exchange, shape, &launch));
    if (patience)
        CLV_TRY(clv_exchange_fetch(exchange, MEETING));
    CLV_TRY(clv_exchange_fetch(exchange, COUNTS));
    return clv_exchange_fetch(exchange, SLOTS);
}

static uint32_t count_of(const struct scattering *run, uint32_t bin)
{
    return ((const uint32_t *)run->exchange.images[COUNTS])[bin];
}

static void blame_slot(struct fault *fault, enum clv_rule rule, uint32_t slot, uint32_t id,
                       const char *story)
{
    fault->rule = rule;
    fault->got = id;
    snprintf(fault->story, sizeof fault->story, "slot %u %s", slot, story);
}

/* A stranger, or a slot out of range, explains a gap better than a shared ticket does. */
static struct fault judge_bin(struct scattering *run, uint32_t bin)
{
    const uint32_t *slots = (uint32_t *)run->exchange.images[SLOTS] + (size_t)bin * run->plan.room;
    const uint32_t *bins = run->exchange.images[BINS];
    uint32_t due = run->due[bin], count = count_of(run, bin), filled = 0;
    struct fault fault = { .rule = CLV_RULE_NONE };

    for (uint32_t slot = 0; slot < run->plan.room; slot++) {
        uint32_t id = slots[slot];

        if (id == clv_exchange_poison(sizeof id)) {
            if (slot < due && !fault.rule)
                blame_slot(&fault, CLV_RULE_DUPLICATE_TICKET, slot, id,
                           "is empty, so a work-item is missing");
            continue;
        }
        filled++;
        if (slot >= due)
            blame_slot(&fault, CLV_RULE_IMPOSSIBLE_VALUE, slot, id, "should be unused");
        else if (id >= run->plan.items || bins[id] != bin || run->is_seen[id])
            blame_slot(&fault, CLV_RULE_IMPOSSIBLE_VALUE, slot, id, "holds no new member's id");
        else
            run->is_seen[id] = true;
    }
    if (due && !filled) {
        fault.rule = CLV_RULE_UNWRITTEN;
    } else if (count != due && fault.rule != CLV_RULE_IMPOSSIBLE_VALUE) {
        fault.rule = fault.rule && count < due ? CLV_RULE_LOST_UPDATE : CLV_RULE_FINAL_VALUE;
        fault.got = count;
        snprintf(fault.story, sizeof fault.story, "the count is wrong");
    }
    return fault;
}

static clv_status report(struct scattering *run, uint32_t bin, const struct fault *fault)
{
    const struct clv_binning *plan = &run->plan;
    struct clv_case *subject = &run->scatter->base;
    bool is_about_order = fault->rule > CLV_RULE_UNWRITTEN;
    char detail[2 * DETAIL_SIZE];
    const clv_mismatch mismatch = {
        .width = 1,
        .output_count = is_about_order,
        .expected_count =
            fault->rule == CLV_RULE_LOST_UPDATE || fault->rule == CLV_RULE_FINAL_VALUE,
        .output_types = { CLV_INT },
        .index = (uint64_t)plan->items << CLV_SCATTER_ITEMS_SHIFT |
                 plan->group << CLV_SCATTER_GROUP_SHIFT | bin,
        .expected = { { run->due[bin] } },
        .got = { fault->got },
        .variant = subject->shapes[0].variant,
        .call = "atomic_add(counts + bin, 1)",
        .detail = detail,
    };

    snprintf(
        detail, sizeof detail,
        "%s: %s, with %u work-items in groups of %u\nbin %u of %u has %u members and counted %u",
        clv_rules[fault->rule].name, fault->story, plan->items, plan->group, bin, plan->bins,
        run->due[bin], count_of(run, bin));
    run->is_faulty = true;
    subject->result->tally.is_racing = true;
    run->breaks_in_a_group |= is_about_order && plan->items == plan->group;
    return clv_tally_add(
        &subject->result->tally,
        is_about_order && !run->breaks_in_a_group ? CLV_RULE_CROSS_GROUP : fault->rule, &mismatch);
}

static clv_status launch_and_judge(struct scattering *run, uint32_t patience)
{
    static const struct fault overrun = { CLV_RULE_OVERRUN, 0, "the bytes after a buffer changed" };

    CLV_TRY(launch_shape(run, &run->scatter->base.shapes[0], patience, 0));
    run->is_faulty = false;
    if (clv_exchange_is_overrun(&run->exchange))
        CLV_TRY(report(run, 0, &overrun));
    for (uint32_t bin = 0; bin < run->plan.bins; bin++) {
        struct fault fault = judge_bin(run, bin);

        if (fault.rule)
            CLV_TRY(report(run, bin, &fault));
    }
    return CLV_OK;
}

/* What the twin shows across a CPU's groups holds only for its own launch. */
static clv_status run_size(struct scattering *run, const struct clv_shape *twin)
{
    struct clv_result *result = run->scatter->base.result;
    bool is_across_cpus = run->scatter->base.settings->device->info.type & CLV_DEVICE_CPU &&
                          run->plan.items > run->plan.group;

    if (twin && result->contention != CLV_CONTENDED && !is_across_cpus) {
        CLV_TRY(launch_shape(run, twin, 0, 0));
        for (uint32_t bin = 0; bin < run->plan.bins; bin++)
            if (judge_bin(run, bin).rule == CLV_RULE_LOST_UPDATE)
                result->contention = CLV_CONTENDED;
    }
    CLV_TRY(launch_and_judge(run, 0));
    result->input_count += run->plan.items;
    result->judged = true;
    atomic_store(&run->exchange.engine->inputs_done, result->input_count);
    return CLV_OK;
}

static clv_status try_patience(void *user, uint32_t polls, bool *gave_up)
{
    struct scattering *run = user;

    CLV_TRY(launch_shape(run, &run->scatter->base.shapes[0], polls, CLV_NEVER_MEETS));
    *gave_up = !clv_pair_met(run->exchange.images[MEETING]);
    return CLV_OK;
}

/* Launches two groups until they have met often enough, or are caught. */
static clv_status run_pairs(struct scattering *run, uint32_t group)
{
    struct clv_case *subject = &run->scatter->base;
    struct clv_patience patience = clv_patience_for(run->exchange.engine, 1);
    struct clv_attempt attempt = { .must_meet = true };
    bool goes_again = true;

    run->plan = clv_plan_bins(run->scatter, 2 * group, group);
    run->is_faulty = false;
    for (uint32_t met = 0; met < PAIR_ROUNDS && goes_again && !run->is_faulty;) {
        attempt.start = clv_seconds();
        CLV_TRY(launch_and_judge(run, patience.polls));
        if (clv_pair_met(run->exchange.images[MEETING])) {
            subject->result->contention = CLV_CONTENDED;
            met++;
            continue;
        }
        attempt.number++;
        attempt.launch_seconds = run->exchange.launch_seconds;
        CLV_TRY(clv_go_again(&patience, attempt, try_patience, run, &goes_again));
    }
    clv_conclude_meetings(&patience, subject->result);
    return CLV_OK;
}

static clv_status fit_group(struct scattering *run, size_t *group)
{
    const struct clv_case *subject = &run->scatter->base;
    struct clv_kernel kernel;

    for (size_t i = 0; i < subject->shape_count; i++) {
        if (!subject->shapes[i].placement.program)
            continue;
        CLV_TRY(clv_station_shape_kernel(run->exchange.station, &subject->shapes[i], &kernel));
        *group = clv_engine_group_size(run->exchange.engine, &kernel, *group);
    }
    return CLV_OK;
}

/* 1, 2, 4, 7, 11, ... groups, so that most sizes are not powers of two. */
static uint64_t next_size(uint64_t items, uint64_t group)
{
    return (items / group * 3 / 2 + 1) * group;
}

static clv_status run_sizes(struct scattering *run, struct clv_engine *engine)
{
    struct clv_case *subject = &run->scatter->base;
    const clv_options *options = &engine->settings.options;
    uint64_t most = clv_min(clv_min(largest[options->level].items, options->max_launch),
                            clv_exchange_room(&engine->settings) / BYTES_AN_ITEM);
    size_t group = (size_t)clv_min(largest[options->level].group, options->samples);
    size_t pair_group = (size_t)clv_min(PAIR_GROUP, most / 2);
    uint64_t first = clv_first_work(engine->settings.device, FIRST_ITEMS), total = 0;

    CLV_TRY(clv_engine_station(engine, 0, &run->exchange.station));
    CLV_TRY(fit_group(run, &group));
    CLV_TRY(fit_group(run, &pair_group));
    for (uint64_t items = group; items <= clv_min(most, options->samples - total);
         items = next_size(items, group))
        total += items;
    engine->progress.input_count = total;
    /* On a slow device the sizes stop growing, and the same work-items take more launches. */
    for (uint64_t items = group;
         subject->result->input_count < total && !clv_stops_at_failure(subject);) {
        uint64_t in_time;

        run->plan = clv_plan_bins(run->scatter, (uint32_t)items, (uint32_t)group);
        CLV_TRY(run_size(run, clv_twin_of(subject)));
        in_time = clv_max(first, clv_work_in_time(items, run->exchange.launch_seconds));
        items = clv_min(clv_min(next_size(items, group), clv_round_down(in_time, group)),
                        clv_min(clv_round_down(most, group), total - subject->result->input_count));
    }
    if (!clv_pair_must_meet(subject) || clv_stops_at_failure(subject))
        return CLV_OK;
    return run_pairs(run, (uint32_t)pair_group);
}

clv_status clv_run_scatter(struct clv_case *subject, struct clv_engine *engine)
{
    struct scattering run = { .scatter = (struct clv_scatter *)subject, .exchange.engine = engine };
    clv_status status;

    if (!clv_is_contestant(&subject->shapes[0]))
        return CLV_OK;
    subject->result->contention = CLV_UNCONTENDED;
    status = run_sizes(&run, engine);
    clv_scratch_free(&run.scratch);
    return status;
}
