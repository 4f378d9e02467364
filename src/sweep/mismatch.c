#include "sweep/mismatch.h"
#include "sweep/kernel.h"
#include "sweep/paths.h"
#include "sweep/surroundings.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { REPRODUCER_GROUP = 64 };

/* Adds the operands, the types and the call for the vector that holds `index`. */
static clv_status keep(const struct clv_block *block, struct clv_tally *tally, clv_rule rule,
                       uint64_t index, clv_mismatch *mismatch)
{
    const struct clv_sweep *sweep = block->sweep;
    const struct clv_variant *variant = block->variant;
    struct clv_text call = { 0 };
    clv_status status;

    mismatch->width = variant->width;
    mismatch->lane = (uint32_t)(index % variant->width);
    mismatch->work_item = (index - block->extent.first) / variant->width;
    mismatch->variant = block->variant_name;
    mismatch->is_replayable =
        rule != CLV_RULE_OVERRUN && rule != CLV_RULE_UNWRITTEN && rule != CLV_RULE_INTERMITTENT;
    mismatch->operand_count = sweep->operand_count;
    mismatch->output_count = sweep->output_count;
    for (size_t k = 0; k < sweep->operand_count; k++) {
        bool is_scalar = clv_is_scalar_operand(variant, k);

        mismatch->operand_types[k] = sweep->operands[k];
        for (size_t lane = 0; lane < variant->width; lane++)
            mismatch->vector[k][lane] =
                k == clv_literal_operand(variant)
                    ? variant->literal
                    : clv_input_at(&block->pass->inputs, k,
                                   index - mismatch->lane + (is_scalar ? 0 : lane));
        mismatch->input[k] = mismatch->vector[k][mismatch->lane];
    }
    for (size_t k = 0; k < sweep->output_count; k++)
        mismatch->output_types[k] = clv_output_type(sweep, k, variant->width);
    clv_sweep_write_call(&sweep->base, variant, &call);
    mismatch->call = clv_text_string(&call);
    status = clv_tally_keep(tally, rule, mismatch);
    clv_text_free(&call);
    return status;
}

void clv_describe_ruling(const struct clv_sweep *sweep, const struct clv_ruling *ruling,
                         const uint64_t *got, char detail[CLV_RULING_DETAIL_SIZE],
                         clv_mismatch *mismatch)
{
    mismatch->expected_count = ruling->legal_count;
    mismatch->is_range = ruling->has_range;
    memcpy(mismatch->expected, ruling->legal, sizeof mismatch->expected);
    memcpy(mismatch->got, got, sizeof *got * sweep->output_count);
    mismatch->detail = detail;
    detail[0] = '\0';
    /* In whole numbers, which no locale changes. */
    if (ruling->rule == CLV_RULE_ULP && ruling->has_error && ruling->error < 1e15) {
        uint64_t thousandths = (uint64_t)ceil(ruling->error * 1000);

        snprintf(detail, CLV_RULING_DETAIL_SIZE, "the error is %" PRIu64 ".%03u ULP",
                 thousandths / 1000, (unsigned)(thousandths % 1000));
    }
}

/* A given input fills many lanes, and is known by its number. */
static uint64_t reported_index(const struct clv_block *block, uint64_t index)
{
    return block->pass->inputs.given ? index / CLV_LANE_PERIOD : index;
}

bool clv_is_judged(const struct clv_block *block, uint64_t index)
{
    if (block->pass->inputs.given && index % CLV_LANE_PERIOD >= block->variant->width)
        return false;
    return index >= block->extent.judged.first && index < block->extent.judged.end;
}

clv_status clv_tally_result(const struct clv_block *block, struct clv_tally *tally, size_t lane,
                            const struct clv_ruling *ruling, const uint64_t *got)
{
    uint64_t index = block->extent.first + lane;
    char detail[CLV_RULING_DETAIL_SIZE];
    clv_mismatch mismatch;

    if (!clv_is_judged(block, index) ||
        !clv_tally_count(tally, ruling->rule, block->variant->width, block->variant_name,
                         reported_index(block, index)))
        return CLV_OK;
    mismatch = (clv_mismatch){ .index = reported_index(block, index) };
    clv_describe_ruling(block->sweep, ruling, got, detail, &mismatch);
    return keep(block, tally, ruling->rule, index, &mismatch);
}

clv_status clv_tally_overrun(struct clv_block *block, size_t output, size_t distance,
                             uint64_t guard, uint64_t got)
{
    uint64_t last = block->extent.first + block->extent.count - 1;
    char detail[128];
    clv_mismatch mismatch = { .index = reported_index(block, last),
                              .expected_count = 1,
                              .detail = detail };

    if (!clv_tally_count(&block->tally, CLV_RULE_OVERRUN, block->variant->width,
                         block->variant_name, mismatch.index))
        return CLV_OK;
    snprintf(detail, sizeof detail,
             "element %zu past the end of the output, after this last vector", distance + 1);
    mismatch.expected[0][output] = guard;
    mismatch.got[output] = got;
    return keep(block, &block->tally, CLV_RULE_OVERRUN, last, &mismatch);
}

size_t clv_sweep_list_edges(const struct clv_case *subject, clv_input *inputs, size_t most)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;
    struct clv_values edges = { 0 };
    size_t count;

    sweep->rules->list_edges(sweep, &edges);
    count = edges.failed ? 0 : (size_t)clv_min(edges.count / sweep->operand_count, most);
    for (size_t i = 0; i < count; i++) {
        inputs[i] = (clv_input){ sizeof *inputs, .operand_count = (uint16_t)sweep->operand_count };
        for (size_t k = 0; k < sweep->operand_count; k++)
            inputs[i].bits[k][0] = edges.bits[i * sweep->operand_count + k];
    }
    clv_values_free(&edges);
    return count;
}

void clv_sweep_aim_at(const struct clv_case *subject, const struct clv_variant *variant,
                      clv_mismatch *mismatch)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;
    const clv_input *given = subject->settings->inputs;

    (void)variant;
    mismatch->detail = given ? "" : "no one edge does it by itself, so the reproducer may not";
    mismatch->is_replayable = given != NULL;
    mismatch->operand_count = given ? sweep->operand_count : 0;
    for (size_t k = 0; k < mismatch->operand_count; k++) {
        mismatch->operand_types[k] = sweep->operands[k];
        mismatch->input[k] = given->bits[k][0];
        for (size_t lane = 0; lane < mismatch->width; lane++)
            mismatch->vector[k][lane] = given->bits[k][given->width ? lane : 0];
    }
}

clv_status clv_sweep_make_reproducer(const struct clv_case *subject,
                                     const struct clv_variant *variant,
                                     const clv_mismatch *mismatch, struct clv_job *job,
                                     struct clv_expected *expected)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;
    bool reduces = sweep->by_width == CLV_ONE_RESULT_A_VECTOR;
    size_t stride = variant->form & CLV_FORM_PADDED ? 4 : variant->width;
    size_t group = clv_variant_group(variant, REPRODUCER_GROUP),
           items = (size_t)clv_round_up(mismatch->work_item + 1, group);

    if (variant->form & CLV_FORM_USED)
        return clv_make_use_reproducer(sweep, variant, mismatch, job, expected);
    clv_job_begin(job, variant, clv_linear_range(items, group));
    job->fills_on_device =
        subject->settings->options.fill == CLV_FILL_DEVICE && !subject->settings->options.transfer;
    for (const struct clv_transfer_mode *mode = clv_transfer_modes;
         mode < clv_transfer_modes + CLV_TRANSFER_MODE_COUNT; mode++) {
        if (strcmp(mode->variant, mismatch->variant) != 0)
            continue;
        job->transfer = mode->transfer;
        job->fills_on_device = mode->fills_on_device;
    }
    for (size_t k = 0; k < sweep->operand_count; k++) {
        size_t shift = clv_operand_shift(variant, k);

        clv_job_add_buffer(job, CLV_IN, sweep->operands[k], shift + items * stride);
        CLV_TRY(clv_job_status(job));
        for (size_t i = 0; i < shift + items * stride; i++)
            clv_store(clv_job_contents(job, k), clv_type_size(sweep->operands[k]), i,
                      mismatch->vector[k][(i + stride - shift) % stride]);
    }
    expected->may_shrink_group = true;
    expected->stride = reduces ? 1 : stride;
    for (size_t k = 0; k < sweep->output_count; k++) {
        expected->outputs[k].argument = job->argument_count;
        expected->outputs[k].first = clv_output_shift(variant, k) + (reduces ? 0 : mismatch->lane);
        clv_job_add_buffer(job, CLV_OUT, clv_output_type(sweep, k, variant->width),
                           clv_output_shift(variant, k) + items * expected->stride);
    }
    if (variant->placement.fused)
        clv_job_add_uint(job, (uint32_t)items);
    if (mismatch->expected_count && strcmp(mismatch->rule, clv_rules[CLV_RULE_OVERRUN].name) != 0)
        expected->count = items;
    return CLV_OK;
}
