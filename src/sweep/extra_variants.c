#include "sweep/kernel.h"
#include "sweep/paths.h"
#include "sweep/surroundings.h"

#include <string.h>

const struct clv_transfer_mode clv_transfer_modes[CLV_TRANSFER_MODE_COUNT] = {
    { "copy", CLV_TRANSFER_COPY, false },
    { "map", CLV_TRANSFER_MAP, false },
    { "host-ptr", CLV_TRANSFER_HOST_PTR, false },
    { "sub-buffer", CLV_TRANSFER_SUB_BUFFER, false },
    { "event", CLV_TRANSFER_EVENT, false },
    { CLV_DEVICE_FILL_VARIANT, CLV_TRANSFER_COPY, true },
};

static size_t result_bytes(const struct clv_block *block, size_t output)
{
    return clv_result_bytes(block, output, block->extent.count);
}

/* Copies what the kernel gave by the usual mode, right or wrong, one output after the other. */
static clv_status keep_usual_results(struct clv_block *block, struct clv_scratch *kept)
{
    size_t outputs = block->sweep->output_count;
    unsigned char *to;

    CLV_TRY(clv_scratch_reserve(kept, result_bytes(block, 0) +
                                          (outputs > 1 ? result_bytes(block, 1) : 0)));
    to = kept->bytes;
    for (size_t k = 0; k < outputs; to += result_bytes(block, k++)) {
        block->usual[k] = to;
        for (size_t from = 0; from < block->extent.count; from += CLV_CHUNK) {
            size_t start = clv_result_bytes(block, k, from);

            memcpy(
                to + start, block->pass->checker->screened_results(block, from)[k] + start,
                clv_result_bytes(block, k, (size_t)clv_min(CLV_CHUNK, block->extent.count - from)));
        }
    }
    return CLV_OK;
}

/* Such a kernel gives other results on every launch, so it can prove nothing about the modes. */
static bool strays_or_skips(const struct clv_block *block)
{
    return clv_tally_has(&block->tally, CLV_RULE_UNWRITTEN, block->variant->width) ||
           clv_tally_has(&block->tally, CLV_RULE_OVERRUN, block->variant->width);
}

static bool is_worth_trying(const struct clv_block *block, const struct clv_transfer_mode *mode,
                            clv_transfer usual)
{
    const struct clv_settings *settings = &block->pass->engine->settings;

    if (mode->fills_on_device)
        return settings->options.fill == CLV_FILL_AUTO &&
               settings->device->info.opencl_version >= 120;
    return mode->transfer != usual;
}

static clv_status try_mode(struct clv_block *block, const struct clv_transfer_mode *mode)
{
    struct clv_buffer *buffers = clv_block_buffers(block, mode->transfer).operands;
    clv_status status;

    block->mode = mode->transfer;
    block->variant_name = mode->variant;
    block->has_uploaded = false;
    status = clv_read_back_variant(block, mode->fills_on_device, false);
    if (status == CLV_EOPENCL)
        return clv_fail(status, "%s, while moving data by %s", clv_last_error(), mode->variant);
    for (size_t k = 0; block->pass->schedule.must_economise && k < CLV_SET_SIZE; k++)
        clv_buffer_release(&block->thread_state->queue, &buffers[k]);
    return status;
}

static clv_status try_other_transfer_modes(struct clv_block *block)
{
    clv_transfer usual = block->mode;
    struct clv_scratch kept = { 0 };
    clv_status status = keep_usual_results(block, &kept);

    for (size_t i = 0; status == CLV_OK && i < CLV_TRANSFER_MODE_COUNT; i++)
        if (is_worth_trying(block, &clv_transfer_modes[i], usual))
            status = try_mode(block, &clv_transfer_modes[i]);
    clv_scratch_free(&kept);
    block->mode = usual;
    block->usual[0] = block->usual[1] = NULL;
    block->has_uploaded = block->has_known = false;
    return status;
}

static clv_status verify_variant(struct clv_block *block, const struct clv_variant *variant)
{
    clv_block_choose(block, variant);
    return clv_read_back_variant(
        block, block->sweep->base.settings->options.fill == CLV_FILL_DEVICE, false);
}

/* Half of what the device offers, since the driver's own tables may need some. */
static size_t constant_bytes(const struct clv_block *block)
{
    const struct clv_device *device = block->sweep->base.settings->device;

    return (size_t)clv_max(clv_min(device->max_constant_buffer, UINT32_MAX) / 2, CLV_LEAST_MEMORY);
}

/* Whole work-groups, with room for padding. */
static size_t constant_lanes(const struct clv_block *block)
{
    uint64_t step =
        clv_min(block->pass->schedule.granule, (uint64_t)CLV_SMALL_GROUP * CLV_LANE_PERIOD);
    uint64_t lane_bytes = 0;

    for (size_t k = 0; k < block->sweep->operand_count; k++)
        lane_bytes += clv_operand_type(block->sweep, k)->size;
    return (size_t)clv_max(
        step, clv_round_down(constant_bytes(block) / 4 * 3 / clv_max(lane_bytes, 1), step));
}

/* A driver may refuse a constant argument for its buffer's size, however little of it is read. */
static clv_status verify_constant_variant(struct clv_block *block,
                                          const struct clv_variant *variant)
{
    struct clv_buffer *buffers = clv_block_buffers(block, block->mode).operands;
    const struct clv_extent whole = block->extent;
    size_t lanes = constant_lanes(block);

    for (size_t k = 0; k < block->sweep->operand_count; k++)
        if (buffers[k].capacity > constant_bytes(block))
            clv_buffer_release(&block->thread_state->queue, &buffers[k]);
    for (size_t from = 0; whole.first + from < whole.judged.end; from += lanes) {
        struct clv_extent piece = whole;

        piece.first += from;
        piece.count = (size_t)clv_min(lanes, whole.count - from);
        clv_block_move(block, piece);
        CLV_TRY(verify_variant(block, variant));
    }
    clv_block_move(block, whole);
    return CLV_OK;
}

/* There are many of these, so each gets the edges in only their first two arrangements. */
static clv_status verify_literal_variant(struct clv_block *block, const struct clv_variant *variant)
{
    const struct clv_inputs *inputs = &block->pass->inputs;
    const struct clv_extent whole = block->extent;
    const struct clv_span spans[] = {
        { 0, inputs->given ? inputs->edge_end : 2 * inputs->edge_count },
        { inputs->edge_end, whole.judged.end },
    };
    uint64_t step =
        clv_min(block->pass->schedule.granule, (uint64_t)CLV_SMALL_GROUP * CLV_LANE_PERIOD);

    for (size_t i = 0; i < CLV_COUNT_OF(spans); i++) {
        struct clv_extent piece = { .judged = { clv_max(spans[i].first, whole.judged.first),
                                                clv_min(spans[i].end, whole.judged.end) } };

        if (piece.judged.first >= piece.judged.end)
            continue;
        piece.first = whole.first + clv_round_down(piece.judged.first - whole.first, step);
        piece.count = (size_t)clv_round_up(piece.judged.end - piece.first, step);
        clv_block_move(block, piece);
        CLV_TRY(verify_variant(block, variant));
    }
    clv_block_move(block, whole);
    return CLV_OK;
}

clv_status clv_verify_extra_variants(struct clv_block *block)
{
    const struct clv_pass *pass = block->pass;
    const struct clv_case *subject = &block->sweep->base;
    const clv_options *options = &subject->settings->options;
    struct clv_extent *extent = &block->extent;

    if (extent->judged.first >= pass->schedule.extra_end)
        return CLV_OK;
    extent->judged.end = clv_min(extent->judged.end, pass->schedule.extra_end);
    extent->count = (size_t)clv_min(
        extent->count, clv_round_up(extent->judged.end - extent->first, pass->schedule.granule));
    if (pass->main_count && options->transfer == CLV_TRANSFER_AUTO && !pass->inputs.given &&
        !strays_or_skips(block))
        CLV_TRY(try_other_transfer_modes(block));
    for (size_t i = 0; i < subject->variant_count; i++) {
        const struct clv_variant *variant = &subject->variants[i];

        if (variant->is_main || variant->form & CLV_FORM_USED || !variant->placement.program)
            continue;
        if (clv_literal_operand(variant) < CLV_MAX_OPERANDS)
            CLV_TRY(verify_literal_variant(block, variant));
        else if (variant->form & CLV_FORM_CONSTANT)
            CLV_TRY(verify_constant_variant(block, variant));
        else
            CLV_TRY(verify_variant(block, variant));
    }
    return CLV_OK;
}
