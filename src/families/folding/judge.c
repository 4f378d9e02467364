/* Runs a folding case's kernels, twice each on different poison, and judges by the origin's rules.
 */
#include "families/folding/literals.h"

#include "base/random.h"
#include "engine/sweep/mismatch.h"
#include "engine/sweep/two_runs.h"

#include <string.h>

enum { RUNS = 2 };

struct trial {
    const struct clv_folding_case *subject;
    const struct clv_shape *plain; /* the origin's, for the width in hand */
    size_t words;
    uint64_t *results[RUNS];
};

static uint32_t result_size(const struct trial *trial, size_t output)
{
    return clv_type_info(clv_output_type(trial->subject->origin, output, trial->plain->width))
        ->size;
}

/* The same in every byte, so that it suits every type. */
static uint64_t poison_for(const struct trial *trial, size_t run, uint32_t size)
{
    return clv_poison_for(trial->subject->base.key ^ run, 1).pattern & clv_low_bits(8 * size);
}

static uint64_t result_at(const struct trial *trial, size_t run, size_t output, size_t result)
{
    return clv_load(trial->results[run] +
                        clv_region_start(trial->subject, trial->plain->width, output),
                    result_size(trial, output), result);
}

static clv_status tally(const struct trial *trial, size_t result, const struct clv_ruling *ruling,
                        const uint64_t *got)
{
    const struct clv_folding_case *subject = trial->subject;
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = trial->plain->width;
    uint32_t per_call = clv_results_per_call(subject, width);
    size_t first = clv_folded_lane(subject, width, result / per_call);
    struct clv_text call = { 0 };
    clv_mismatch mismatch = {
        .width = width,
        .lane = (uint32_t)(result % per_call),
        .operand_count = origin->operand_count,
        .output_count = origin->output_count,

        .is_replayable = ruling->rule != CLV_RULE_OVERRUN && ruling->rule != CLV_RULE_UNWRITTEN,
        .work_item = result,
        .variant = "literal",
    };
    char detail[CLV_RULING_DETAIL_SIZE];
    clv_status status;

    mismatch.index = subject->first_index + (first + mismatch.lane) / subject->lanes_per_input;
    for (size_t k = 0; k < origin->operand_count; k++) {
        mismatch.operand_types[k] = origin->operands[k];
        for (size_t lane = 0; lane < width; lane++)
            mismatch.vector[k][lane] = clv_literal(subject, k, first + lane);
        mismatch.input[k] = mismatch.vector[k][mismatch.lane];
    }
    for (size_t k = 0; k < origin->output_count; k++)
        mismatch.output_types[k] = clv_output_type(origin, k, width);
    clv_describe_ruling(origin, ruling, got, detail, &mismatch);
    origin->rules->write_call(origin, trial->plain, &call);
    mismatch.call = clv_text_string(&call);
    status = clv_tally_add(&subject->base.result->tally, ruling->rule, &mismatch);
    clv_text_free(&call);
    return status;
}

static clv_status judge_result(const struct trial *trial, size_t result)
{
    const struct clv_folding_case *subject = trial->subject;
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = trial->plain->width;
    uint32_t per_call = clv_results_per_call(subject, width);
    size_t first = clv_folded_lane(subject, width, result / per_call) + result % per_call;
    size_t lanes = width / per_call;
    uint64_t operands[CLV_MAX_LANES], got[RUNS][CLV_MAX_OUTPUTS] = { { 0 } };
    struct clv_ruling rulings[RUNS] = { { 0 } };
    struct clv_run_finding runs[RUNS];
    bool is_unwritten = false;
    size_t worse;

    for (size_t k = 0; k < origin->operand_count; k++)
        for (size_t lane = 0; lane < lanes; lane++)
            operands[k * lanes + lane] = clv_literal(subject, k, first + lane);
    for (size_t k = 0; k < origin->output_count && k < CLV_MAX_OUTPUTS; k++) {
        got[0][k] = result_at(trial, 0, k, result);
        got[1][k] = result_at(trial, 1, k, result);
        is_unwritten |= got[0][k] == poison_for(trial, 0, result_size(trial, k)) &&
                        got[1][k] == poison_for(trial, 1, result_size(trial, k));
    }
    for (size_t run = 0; run < RUNS; run++) {
        if (run && !memcmp(got[0], got[1], sizeof got[0]))
            rulings[1] = rulings[0];
        else
            origin->rules->judge(origin, width, operands, got[run], &rulings[run]);
        runs[run] = (struct clv_run_finding){ rulings[run].rule, is_unwritten };
    }
    subject->base.result->has_gross_error |= (rulings[0].remarks & CLV_GROSS_ERROR) != 0;
    worse = clv_blame_a_run(runs, &subject->base.result->waived, "literal");
    rulings[worse].rule = runs[worse].rule;
    if (!rulings[worse].rule || first >= subject->lane_count)
        return CLV_OK;
    return tally(trial, result, &rulings[worse], got[worse]);
}

static clv_status judge_width(const struct trial *trial)
{
    const struct clv_folding_case *subject = trial->subject;
    size_t results = clv_folded_calls(subject, trial->plain->width) *
                     clv_results_per_call(subject, trial->plain->width);

    for (size_t result = 0; result < results; result++)
        CLV_TRY(judge_result(trial, result));
    for (size_t result = results; result < results + CLV_MAX_LANES; result++) {
        struct clv_ruling overrun = { .rule = CLV_RULE_OVERRUN, .legal_count = 1 };
        uint64_t got[CLV_MAX_OUTPUTS] = { 0 };

        for (size_t k = 0; k < subject->origin->output_count && k < CLV_MAX_OUTPUTS; k++) {
            overrun.legal[0][k] = poison_for(trial, 0, result_size(trial, k));
            got[k] = result_at(trial, 0, k, result);
        }
        if (memcmp(got, overrun.legal[0], sizeof got) != 0)
            return tally(trial, result, &overrun, got);
    }
    return CLV_OK;
}

static clv_status run_shape(struct trial *trial, struct clv_engine *engine,
                            struct clv_station *station, const struct clv_shape *shape)
{
    size_t bytes = trial->words * sizeof(uint64_t);
    struct clv_launch launch = { .items = 1, .group = 1 };
    struct clv_buffer *buffer = station->buffers;
    struct clv_kernel kernel;

    CLV_TRY(clv_station_shape_kernel(station, shape, &kernel));
    CLV_TRY(clv_buffer_reserve(&station->queue, buffer, CLV_TRANSFER_COPY, bytes));
    clv_add_buffer(&launch, buffer);
    for (size_t run = 0; run < RUNS; run++) {
        memset(trial->results[run], (int)poison_for(trial, run, 1), bytes);
        CLV_TRY(clv_buffer_write(&station->queue, buffer, 0, trial->results[run], bytes));
        CLV_TRY(clv_engine_launch(engine, station, &kernel, &launch, NULL));
        CLV_TRY(clv_buffer_read(&station->queue, buffer, 0, trial->results[run], bytes));
    }
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        trial->plain = clv_folded_shape(trial->subject, shape, place);
        if (trial->plain)
            CLV_TRY(judge_width(trial));
    }
    return CLV_OK;
}

clv_status clv_folding_run(struct clv_case *base, struct clv_engine *engine)
{
    const struct clv_folding_case *subject = (const struct clv_folding_case *)base;
    struct trial trial = { .subject = subject,
                           .words = CLV_WIDTH_COUNT * subject->origin->output_count *
                                    clv_region_words(subject) };
    struct clv_station *station;

    if (!subject->lane_count) {
        clv_result_say(base->result,
                       "the result is undefined or implementation-defined for these inputs");
        return CLV_OK;
    }
    clv_find_folding_level_ends(subject, base->result->tally.level_ends);
    CLV_TRY(clv_engine_station(engine, 0, &station));
    CLV_TRY(clv_scratch_reserve(&station->memory, RUNS * trial.words * sizeof(uint64_t)));
    trial.results[0] = (uint64_t *)(void *)station->memory.bytes;
    trial.results[1] = trial.results[0] + trial.words;
    for (size_t i = 0; i < base->shape_count; i++) {
        if (!base->shapes[i].placement.program)
            continue;
        CLV_TRY(run_shape(&trial, engine, station, &base->shapes[i]));
        base->result->judged = true;
        base->result->input_count = subject->lane_count / subject->lanes_per_input;
    }
    return CLV_OK;
}
