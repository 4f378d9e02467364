#include "engine/sweep/pass.h"

#include "engine/sweep/helpers.h"
#include "engine/sweep/pieces.h"

#include <inttypes.h>
#include <string.h>

enum { DEFINED_PROBES = 4096 };

/* Consecutive blocks that one driver thread takes. */
struct claim {
    uint64_t first;
    size_t count;
    bool by_digest;
    struct clv_extent extent;
};

static bool claim_blocks(struct clv_pass *pass, struct claim *claim)
{
    struct clv_extent last;

    clv_lock(&pass->monitor);
    *claim = (struct claim){ .first = pass->blocks_claimed };
    if (!pass->is_over && claim->first < pass->schedule.block_count) {
        if (!atomic_load(&pass->digest_is_blind))
            claim->count = clv_digestible_blocks(&pass->schedule, &pass->inputs, claim->first);
        claim->by_digest = claim->count != 0;
        claim->count += !claim->by_digest;
        pass->blocks_claimed += claim->count;
    }
    clv_unlock(&pass->monitor);
    if (!claim->count)
        return false;
    claim->extent = clv_block_extent(&pass->schedule, &pass->inputs, claim->first);
    last = clv_block_extent(&pass->schedule, &pass->inputs, claim->first + claim->count - 1);
    claim->extent.count = (size_t)(last.first - claim->extent.first) + last.count;
    claim->extent.judged.end = last.judged.end;
    return true;
}

/* To stop at the first failure, blocks settle in order, so that threads cannot change which it is.
 */
static clv_status settle(struct clv_block *block, const struct claim *claim, clv_status status)
{
    struct clv_pass *pass = block->pass;
    bool stops_at_failure = clv_flag(&pass->engine->settings, CLV_STOP_AT_FAILURE);
    uint64_t lanes = claim->extent.judged.end - claim->extent.judged.first;
    clv_status merged = CLV_OK;

    clv_lock(&pass->monitor);
    while (stops_at_failure && status == CLV_OK && !pass->is_over &&
           pass->blocks_settled != claim->first)
        clv_wait(&pass->monitor);
    if (!stops_at_failure || !pass->result->tally.count) {
        merged = clv_tally_merge(&pass->result->tally, &block->tally);
        if (status == CLV_OK) {
            pass->blocks_settled += claim->count;
            atomic_fetch_add(&pass->engine->inputs_done,
                             pass->inputs.given ? lanes / CLV_LANE_PERIOD : lanes);
        }
    }
    pass->is_over |=
        status != CLV_OK || merged != CLV_OK || (stops_at_failure && pass->result->tally.count);
    clv_wake_all(&pass->monitor);
    clv_unlock(&pass->monitor);
    clv_tally_clear(&block->tally);
    return status != CLV_OK ? status : merged;
}

static clv_status drive(void *argument, size_t station_number)
{
    struct clv_pass *pass = argument;
    struct clv_block block = { 0 };
    clv_status status = CLV_OK;
    struct claim claim;

    while (status == CLV_OK && claim_blocks(pass, &claim)) {
        if (!block.pass)
            status = clv_block_open(&block, pass, station_number);
        if (status == CLV_OK)
            status = clv_verify_in_pieces(&block, claim.extent, claim.by_digest);
        status = settle(&block, &claim, status);
    }
    return status;
}

/* A run of nothing but undefined inputs proves nothing, and must not look like a pass. */
static bool has_defined_input(const struct clv_pass *pass)
{
    const struct clv_sweep *sweep = pass->sweep;
    const uint64_t got[CLV_MAX_OUTPUTS] = { 0 };

    for (size_t i = 0; i < CLV_COUNT_OF(pass->inputs.chosen); i++) {
        struct clv_span span = pass->inputs.chosen[i];
        uint64_t step = (span.end - span.first) / DEFINED_PROBES + 1;

        for (uint64_t index = span.first; index < span.end; index += step) {
            uint64_t operands[CLV_MAX_OPERANDS];
            struct clv_ruling ruling = { 0 };

            for (size_t k = 0; k < sweep->operand_count; k++)
                operands[k] = clv_input_at(&pass->inputs, k, index);
            sweep->rules->judge(sweep, 1, operands, got, &ruling);
            if (!ruling.is_undefined)
                return true;
        }
    }
    return false;
}

static void report_timings(struct clv_pass *pass)
{
    const clv_device_info *device = &pass->engine->settings.device->info;
    double clocks_per_ns = device->clock_mhz * 1e-3 * device->compute_units;

    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        clv_timing timing = pass->timings[place];

        if (!timing.launches)
            continue;
        timing.size = sizeof timing;
        timing.width = clv_width_at(place);
        timing.mean_ns = timing.seconds * 1e9 / (double)timing.elements;
        timing.best_clocks = timing.best_ns * clocks_per_ns;
        timing.mean_clocks = timing.mean_ns * clocks_per_ns;
        pass->result->timings[pass->result->timing_count++] = timing;
    }
}

static clv_status report_gauging(struct clv_pass *pass)
{
    uint32_t remarks = atomic_load(&pass->remarks) & ~CLV_GROSS_ERROR;

    pass->result->has_gross_error = atomic_load(&pass->remarks) & CLV_GROSS_ERROR;
    for (size_t bit = 0; remarks >> bit; bit++)
        if (remarks >> bit & 1)
            CLV_TRY(clv_result_add_note(pass->result, "%s", pass->sweep->rules->remarks[bit]));
    if (atomic_load(&pass->screen_erred))
        CLV_TRY(clv_result_add_note(
            pass->result,
            "an audit overruled the fast reference, so the results near it were judged one by one; "
            "the host's math libraries may be at fault"));
    return clv_errors_report(&pass->errors, pass->result);
}

static clv_status report(struct clv_pass *pass)
{
    struct clv_result *result = pass->result;
    uint64_t false_alarms = atomic_load(&pass->false_alarms);

    result->cut_short = pass->blocks_settled != pass->schedule.block_count;
    result->exhaustive = pass->inputs.exhaustive && !result->cut_short;
    result->judged = has_defined_input(pass);
    if (result->cut_short)
        clv_result_say(result, "stopped at the first failure");
    else if (!result->judged)
        clv_result_say(result, "the specification demands nothing of these inputs");
    report_timings(pass);
    if (clv_is_bounded(pass->sweep))
        CLV_TRY(report_gauging(pass));
    if (atomic_load(&pass->digest_is_blind))
        CLV_TRY(clv_result_add_note(
            result, "the digest kernel missed a planted error, so the results were read back"));
    if (false_alarms)
        CLV_TRY(clv_result_add_note(
            result,
            "%" PRIu64 " digests differed though the results, read back, were legal: "
            "the helper kernels are miscompiled, or the results vary legally",
            false_alarms));
    return CLV_OK;
}

static clv_status run_pass(struct clv_pass *pass)
{
    struct clv_engine *engine = pass->engine;
    clv_status status;

    CLV_TRY(clv_inputs_init(&pass->inputs, pass->sweep, engine->loops));
    if (clv_is_bounded(pass->sweep))
        CLV_TRY(clv_errors_init(&pass->errors, pass->sweep, &pass->monitor));
    if (pass->sweep->rules->leave_thread)
        CLV_TRY(clv_pool_on_leaving(engine->pool, pass->sweep->rules->leave_thread));
    engine->progress.input_count = pass->inputs.count;
    memcpy(pass->result->tally.level_ends, pass->inputs.level_ends, sizeof pass->inputs.level_ends);
    atomic_init(&pass->pace, clv_first_pace(engine));
    clv_schedule_init(&pass->schedule, &pass->inputs);
    if (pass->schedule.path == CLV_VERIFY_DIGEST)
        CLV_TRY(clv_helpers_build(pass));
    for (size_t i = 0; pass->schedule.must_economise && i < engine->settings.options.driver_threads;
         i++)
        clv_station_release_buffers(&engine->stations[i]);
    /* Other threads may launch before the caller's does. */
    CLV_TRY(clv_engine_announce(engine, CLV_STAGE_LAUNCH));
    status = clv_pool_for(engine->pool, pass->schedule.stations, drive, pass);
    pass->result->input_count = atomic_load(&engine->inputs_done);
    return status == CLV_OK ? report(pass) : status;
}

clv_status clv_sweep_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct clv_pass pass = { .engine = engine,
                             .sweep = (struct clv_sweep *)subject,
                             .result = subject->result };
    bool any_built = false;
    clv_status status;

    for (size_t i = 0; i < subject->shape_count; i++) {
        const struct clv_shape *shape = &subject->shapes[i];

        any_built = any_built || shape->placement.program;
        if (shape->is_main && shape->placement.program)
            pass.main_shapes[pass.main_count++] = shape;
    }
    if (!any_built) {
        clv_result_say(pass.result, "none of its kernels built");
        return CLV_OK;
    }
    clv_monitor_init(&pass.monitor);
    status = run_pass(&pass);
    clv_monitor_destroy(&pass.monitor);
    clv_inputs_free(&pass.inputs);
    clv_errors_free(&pass.errors);
    return status;
}
