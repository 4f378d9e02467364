#include "engine/sweep/sides.h"

#include "engine/sweep/readback.h"

#include <string.h>

static const struct way {
    const char *variant;
    clv_transfer transfer;
    bool fills_on_device;
} ways[] = {
    { "copy", CLV_TRANSFER_COPY, false },         { "map", CLV_TRANSFER_MAP, false },
    { "host-ptr", CLV_TRANSFER_HOST_PTR, false }, { "sub-buffer", CLV_TRANSFER_SUB_BUFFER, false },
    { "event", CLV_TRANSFER_EVENT, false },       { "device-fill", CLV_TRANSFER_COPY, true },
};

/* The kernel's own faults have been counted, and are not the fault of a way of moving data. */
static void expect_known_faults(struct clv_block *block)
{
    for (size_t from = 0; from < block->extent.count; from += CLV_CHUNK) {
        size_t lanes = (size_t)clv_min(CLV_CHUNK, block->extent.count - from);

        for (size_t k = 0; block->is_suspect[from / CLV_CHUNK] && k < block->sweep->output_count;
             k++) {
            size_t start = clv_result_bytes(block, k, from);

            memcpy(block->expected[k] + start, block->first_run[k] + start,
                   clv_result_bytes(block, k, lanes));
        }
    }
}

/* Such a kernel gives other results on every launch, so it can prove nothing about the ways. */
static bool strays_or_skips(const struct clv_block *block)
{
    return clv_tally_has(&block->tally, CLV_RULE_UNWRITTEN, block->shape->width) ||
           clv_tally_has(&block->tally, CLV_RULE_OVERRUN, block->shape->width);
}

static bool is_worth_trying(const struct clv_block *block, const struct way *way,
                            clv_transfer usual)
{
    const struct clv_settings *settings = &block->pass->engine->settings;

    if (way->fills_on_device)
        return settings->options.fill == CLV_FILL_AUTO &&
               settings->device->info.opencl_version >= 120;
    return way->transfer != usual;
}

static clv_status try_other_ways(struct clv_block *block)
{
    clv_transfer usual = block->way;

    expect_known_faults(block);
    for (const struct way *way = ways; way < ways + CLV_COUNT_OF(ways); way++) {
        struct clv_buffer *buffers = clv_block_buffers(block, way->transfer).operands;
        clv_status status;

        if (!is_worth_trying(block, way, usual))
            continue;
        block->way = way->transfer;
        block->variant = way->variant;
        block->has_uploaded = false;
        status = clv_read_back_shape(block, way->fills_on_device, false);
        if (status == CLV_EOPENCL)
            return clv_fail(status, "%s, while moving data by %s", clv_last_error(), way->variant);
        CLV_TRY(status);
        for (size_t k = 0; block->pass->schedule.must_economise && k < CLV_SET_SIZE; k++)
            clv_buffer_release(&block->station->queue, &buffers[k]);
    }
    block->way = usual;
    block->has_uploaded = block->has_expected = false;
    return CLV_OK;
}

clv_status clv_verify_sides(struct clv_block *block)
{
    const struct clv_pass *pass = block->pass;
    const struct clv_case *subject = &block->sweep->base;
    const clv_options *options = &subject->settings->options;
    struct clv_extent *extent = &block->extent;

    if (extent->judged.first >= pass->schedule.side_end)
        return CLV_OK;
    extent->judged.end = clv_min(extent->judged.end, pass->schedule.side_end);
    extent->count =
        (size_t)clv_round_up(extent->judged.end - extent->first, pass->schedule.granule);
    if (pass->main_count && options->transfer == CLV_TRANSFER_AUTO && !pass->inputs.given &&
        !strays_or_skips(block))
        CLV_TRY(try_other_ways(block));
    for (size_t i = 0; i < subject->shape_count; i++) {
        if (subject->shapes[i].is_main || !subject->shapes[i].placement.program)
            continue;
        clv_block_choose(block, &subject->shapes[i]);
        CLV_TRY(clv_read_back_shape(block, options->fill == CLV_FILL_DEVICE, false));
    }
    return CLV_OK;
}
