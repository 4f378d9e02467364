#include "sweep/pass.h"
#include "engine/pace.h"
#include "sweep/digest_run.h"
#include "sweep/kernel.h"
#include "sweep/paths.h"
#include "sweep/surroundings.h"

#include <inttypes.h>
#include <string.h>

enum {
    LEAST_PIECE = CLV_SMALL_GROUP * CLV_LANE_PERIOD,
    FIRST_LANES = 8 * LEAST_PIECE,
    /* Tiny and huge operands are often far cheaper than the rest, and lie in long runs. */
    UNEVENNESS = 2
};

/* A CPU has no watchdog, and its driver may compile a kernel again for each size of launch or of
 * group. So its pieces are whole granules, and once it has been seen to be fast, whole blocks. */
static bool is_cpu(const struct clv_engine *engine)
{
    return engine->settings.device->info.type & CLV_DEVICE_CPU;
}

/* The lanes that a pass's first launches may have. */
static uint64_t first_pace(const struct clv_engine *engine)
{
    return is_cpu(engine) && atomic_load(&engine->context->is_fast)
               ? UINT64_MAX
               : clv_first_work(engine->settings.device, FIRST_LANES);
}

static size_t piece_length(const struct clv_pass *pass, size_t done, size_t left)
{
    size_t granule = pass->schedule.granule;
    uint64_t pace = clv_max(atomic_load(&pass->pace), is_cpu(pass->engine) ? granule : LEAST_PIECE);

    if (pace >= granule && done % granule == 0)
        return (size_t)clv_min(clv_round_down(pace, granule), left);
    return (size_t)clv_min(clv_round_down(pace, LEAST_PIECE), granule - done % granule);
}

static clv_status verify(struct clv_block *block, bool by_digest)
{
    if (by_digest && block->pass->main_count)
        return block->pass->checker->verify_by_digest(block);
    if (block->pass->schedule.path == CLV_VERIFY_IN_PLACE)
        CLV_TRY(clv_verify_in_place(block));
    else
        CLV_TRY(clv_verify_by_readback(block));
    return clv_verify_extra_variants(block);
}

static void set_pace(const struct clv_block *block, size_t lanes)
{
    struct clv_pass *pass = block->pass;
    uint64_t pace = clv_work_in_time(lanes, block->thread_state->longest_launch) / UNEVENNESS;

    atomic_store(&pass->pace, pace);
    if (pace >= pass->schedule.block_length && pace >= CLV_SHARE)
        atomic_store(&pass->engine->context->is_fast, true);
}

/* Consecutive blocks that one driver thread takes. */
struct portion {
    uint64_t first;
    size_t count;
    struct clv_extent extent;
    uint64_t read_back_end; /* what follows goes by digest, on that path */
};

static bool can_digest(const struct clv_pass *pass)
{
    return pass->schedule.path == CLV_VERIFY_DIGEST && !atomic_load(&pass->digest_is_blind);
}

/* Timing a launch means waiting for it, so that is done only where the pace is in doubt: for a part
 * of a block, and after a piece that took long all in all. */
static clv_status verify_in_pieces(struct clv_block *block, const struct portion *portion)
{
    struct clv_thread_state *thread_state = block->thread_state;
    const struct clv_pass *pass = block->pass;
    const struct clv_extent whole = portion->extent;
    bool is_digested = portion->count > 1 || can_digest(pass);
    clv_status status = CLV_OK;

    for (size_t done = 0, lanes; status == CLV_OK && whole.first + done < whole.judged.end;
         done += lanes) {
        struct clv_extent piece = { .first = whole.first + done };
        bool is_read_back = piece.first < portion->read_back_end;
        double start = clv_seconds();

        lanes = piece_length(pass, done, whole.count - done);
        if (is_digested && is_read_back)
            lanes = (size_t)clv_min(
                lanes, clv_round_up(portion->read_back_end - whole.first, CLV_FULL_GRANULE) - done);
        piece.count = lanes;
        piece.judged.first = clv_max(piece.first, whole.judged.first);
        piece.judged.end = clv_min(piece.first + lanes, whole.judged.end);
        thread_state->times_launches =
            piece_length(pass, 0, whole.count) < whole.count || block->was_slow;
        thread_state->longest_launch = 0;
        block->may_be_recalled = lanes == whole.count && !is_read_back;
        block->is_in_doubt |= is_digested && !block->may_be_recalled;
        clv_block_move(block, piece);
        status = verify(block, is_digested && !is_read_back && lanes % CLV_FULL_GRANULE == 0);
        if (thread_state->times_launches)
            set_pace(block, lanes);
        block->was_slow = clv_seconds() - start > CLV_LAUNCH_SECONDS;
    }
    thread_state->times_launches = false;
    return status;
}

enum { DEFINED_PROBES = 4096 };

static bool take_blocks(struct clv_pass *pass, struct portion *portion)
{
    struct clv_extent last;

    clv_lock(&pass->monitor);
    while (pass->recall.judges_again && pass->blocks_taken < pass->schedule.block_count &&
           !pass->recall.blocks[pass->blocks_taken].was_recalled)
        pass->blocks_taken++;
    *portion = (struct portion){ .first = pass->blocks_taken };
    if (!pass->is_over && portion->first < pass->schedule.block_count) {
        if (can_digest(pass))
            portion->count = clv_digestible_blocks(&pass->schedule, &pass->inputs, portion->first);
        portion->count += !portion->count;
        pass->blocks_taken += portion->count;
    }
    clv_unlock(&pass->monitor);
    if (!portion->count)
        return false;
    portion->extent = clv_block_extent(&pass->schedule, &pass->inputs, portion->first);
    last = clv_block_extent(&pass->schedule, &pass->inputs, portion->first + portion->count - 1);
    portion->extent.count = (size_t)(last.first - portion->extent.first) + last.count;
    portion->extent.judged.end = last.judged.end;
    portion->read_back_end = clv_end_of_read_back(&pass->schedule, &pass->inputs, portion->first);
    return true;
}

/* To stop at the first failure, blocks settle in order, so that threads cannot change which it is.
 */
static clv_status settle(struct clv_block *block, const struct portion *portion, clv_status status)
{
    struct clv_pass *pass = block->pass;
    bool stops_at_failure = clv_flag(&pass->engine->settings, CLV_STOP_AT_FAILURE);
    uint64_t lanes = portion->extent.judged.end - portion->extent.judged.first;
    bool is_counted = !pass->recall.judges_again;
    clv_status merged = CLV_OK;

    clv_lock(&pass->monitor);
    if (pass->recall.is_on && status == CLV_OK)
        clv_settle_fingerprints(block);
    while (stops_at_failure && status == CLV_OK && !pass->is_over && is_counted &&
           pass->blocks_settled != portion->first)
        clv_wait(&pass->monitor, 0);
    if (!stops_at_failure || !pass->result->tally.count) {
        merged = clv_tally_merge(&pass->result->tally, &block->tally);
        if (status == CLV_OK && is_counted) {
            pass->blocks_settled += portion->count;
            atomic_fetch_add(&pass->engine->inputs_done,
                             pass->inputs.given ? lanes / CLV_LANE_PERIOD : lanes);
        }
    }
    pass->is_over |=
        status != CLV_OK || merged != CLV_OK || (stops_at_failure && pass->result->tally.count);
    clv_wake_all(&pass->monitor, 0);
    clv_unlock(&pass->monitor);
    clv_tally_clear(&block->tally);
    return status != CLV_OK ? status : merged;
}

static clv_status drive(void *argument, size_t thread_state_number)
{
    struct clv_pass *pass = argument;
    struct clv_block block = { 0 };
    clv_status status = CLV_OK;
    struct portion portion;

    while (status == CLV_OK && take_blocks(pass, &portion)) {
        if (!block.pass)
            status = clv_block_open(&block, pass, thread_state_number);
        block.number = portion.first;
        block.fingerprints = (struct clv_fingerprints){ { 0 } };
        block.hash_of_totals = 0;
        block.was_recalled = block.is_in_doubt = false;
        if (status == CLV_OK)
            status = verify_in_pieces(&block, &portion);
        status = settle(&block, &portion, status);
    }
    return status;
}

/* A run of nothing but undefined inputs proves nothing, and must not look like a pass. */
static bool has_defined_input(const struct clv_pass *pass)
{
    const struct clv_sweep *sweep = pass->sweep;
    uint32_t lanes = clv_lanes_judged_together(sweep, sweep->base.variants[0].width);
    const uint64_t got[CLV_MAX_OUTPUTS] = { 0 };

    for (size_t i = 0; i < CLV_COUNT_OF(pass->inputs.chosen); i++) {
        struct clv_span span = pass->inputs.chosen[i];
        uint64_t step = (span.end - span.first) / DEFINED_PROBES + 1;

        for (uint64_t index = span.first; index < span.end; index += step) {
            uint64_t operands[CLV_MAX_OPERANDS * CLV_MAX_LANES];
            struct clv_ruling ruling = { 0 };

            for (size_t k = 0; k < sweep->operand_count; k++)
                for (size_t lane = 0; lane < lanes; lane++)
                    operands[k * lanes + lane] =
                        clv_input_at(&pass->inputs, k, index - index % lanes + lane);
            sweep->rules->judge(sweep, lanes, operands, got, &ruling);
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
    CLV_TRY(clv_keep_digests(pass));
    if (pass->checker->report)
        CLV_TRY(pass->checker->report(pass));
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
    if (pass->checker->begin_pass)
        CLV_TRY(pass->checker->begin_pass(pass));
    if (pass->sweep->rules->leave_thread)
        CLV_TRY(clv_pool_on_leaving(engine->pool, pass->sweep->rules->leave_thread));
    engine->progress.input_count = pass->inputs.count;
    memcpy(pass->result->tally.level_ends, pass->inputs.level_ends, sizeof pass->inputs.level_ends);
    atomic_init(&pass->pace, first_pace(engine));
    clv_schedule_init(&pass->schedule, &pass->inputs);
    if (pass->schedule.path == CLV_VERIFY_DIGEST)
        CLV_TRY(clv_helpers_build(pass));
    CLV_TRY(clv_recall_open(pass));
    for (size_t i = 0; pass->schedule.must_economise && i < engine->settings.options.driver_threads;
         i++)
        clv_thread_state_release_buffers(&engine->thread_states[i]);
    /* Other threads may launch before the caller's does. */
    CLV_TRY(clv_engine_announce(engine, CLV_STAGE_LAUNCH));
    status = clv_pool_for(engine->pool, pass->schedule.thread_states, drive, pass);
    if (status == CLV_OK && !clv_recall_errors(pass)) {
        pass->recall.judges_again = true;
        pass->blocks_taken = 0;
        status = clv_pool_for(engine->pool, pass->schedule.thread_states, drive, pass);
    }
    pass->result->input_count = atomic_load(&engine->inputs_done);
    if (status == CLV_OK && !pass->is_over)
        status = clv_verify_uses(engine, &pass->inputs);
    return status == CLV_OK ? report(pass) : status;
}

clv_status clv_sweep_run(struct clv_case *subject, struct clv_engine *engine)
{
    struct clv_pass pass = { .engine = engine,
                             .sweep = (struct clv_sweep *)subject,
                             .checker = clv_checker_of((struct clv_sweep *)subject),
                             .result = subject->result };
    bool any_built = false;
    clv_status status;

    for (size_t i = 0; i < subject->variant_count; i++) {
        const struct clv_variant *variant = &subject->variants[i];

        any_built = any_built || variant->placement.program;
        if (variant->is_main && variant->placement.program)
            pass.main_variants[pass.main_count++] = variant;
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
    clv_recall_free(&pass.recall);
    return status;
}
