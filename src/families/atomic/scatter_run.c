/* Launching add_index and add_index_bin over a range of sizes, and judging each bin. */
#include "families/atomic/scatter.h"

#include "engine/contention/contest.h"
#include "engine/contention/exchange.h"

#include <stdio.h>
#include <string.h>

enum { COUNTS, SLOTS, BINS, BUFFER_COUNT };
enum { BYTES_AN_ITEM = 16, DETAIL_SIZE = 200 };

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
    CLV_TRY(clv_exchange_open(&run->exchange));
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

static clv_status launch_shape(struct scattering *run, const struct clv_shape *shape)
{
    struct clv_launch launch = { .items = run->plan.items, .group = run->plan.group };
    struct clv_exchange *exchange = &run->exchange;
    struct clv_kernel kernel;

    CLV_TRY(prepare(run));
    CLV_TRY(clv_station_shape_kernel(exchange->station, shape, &kernel));
    for (size_t i = 0; i < BUFFER_COUNT; i++)
        CLV_TRY(clv_exchange_send(exchange, i));
    clv_exchange_add_arguments(exchange, &launch);
    CLV_ARGUMENT(&launch, run->plan.room);
    if (shape->placement.fused)
        CLV_ARGUMENT(&launch, shape->placement.selector);
    CLV_TRY(clv_engine_launch(exchange->engine, exchange->station, &kernel, &launch, NULL));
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
    run->breaks_in_a_group |= is_about_order && plan->items == plan->group;
    return clv_tally_add(
        &subject->result->tally,
        is_about_order && !run->breaks_in_a_group ? CLV_RULE_CROSS_GROUP : fault->rule, &mismatch);
}

static clv_status run_size(struct scattering *run, const struct clv_shape *twin)
{
    static const struct fault overrun = { CLV_RULE_OVERRUN, 0, "the bytes after a buffer changed" };
    struct clv_result *result = run->scatter->base.result;

    if (twin && result->contention != CLV_CONTENDED) {
        CLV_TRY(launch_shape(run, twin));
        for (uint32_t bin = 0; bin < run->plan.bins; bin++)
            if (judge_bin(run, bin).rule == CLV_RULE_LOST_UPDATE)
                result->contention = CLV_CONTENDED;
    }
    CLV_TRY(launch_shape(run, &run->scatter->base.shapes[0]));
    if (clv_exchange_is_overrun(&run->exchange))
        CLV_TRY(report(run, 0, &overrun));
    for (uint32_t bin = 0; bin < run->plan.bins; bin++) {
        struct fault fault = judge_bin(run, bin);

        if (fault.rule)
            CLV_TRY(report(run, bin, &fault));
    }
    result->input_count += run->plan.items;
    result->judged = true;
    atomic_store(&run->exchange.engine->inputs_done, result->input_count);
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
    uint64_t total = 0;

    CLV_TRY(clv_engine_station(engine, 0, &run->exchange.station));
    for (size_t i = 0; i < subject->shape_count; i++) {
        struct clv_kernel kernel;

        if (!subject->shapes[i].placement.program)
            continue;
        CLV_TRY(clv_station_shape_kernel(run->exchange.station, &subject->shapes[i], &kernel));
        group = clv_engine_group_size(engine, &kernel, group);
    }
    for (uint64_t items = group; items <= clv_min(most, options->samples - total);
         items = next_size(items, group))
        total += items;
    engine->progress.input_count = total;
    for (uint64_t items = group;
         subject->result->input_count < total && !clv_stops_at_failure(subject);
         items = next_size(items, group)) {
        run->plan = clv_plan_bins(run->scatter, (uint32_t)items, (uint32_t)group);
        CLV_TRY(run_size(run, clv_twin_of(subject)));
    }
    return CLV_OK;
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
