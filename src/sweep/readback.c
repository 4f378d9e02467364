#include "sweep/paths.h"

#include "engine/job.h"
#include "sweep/kernel.h"

#include <string.h>

static bool is_padded(const struct clv_block *block)
{
    return block->variant->form & CLV_FORM_PADDED;
}

/* Spreads packed triples out in place, repeating each one's last element as its padding. */
static void pad(unsigned char *array, uint32_t size, size_t lanes)
{
    for (size_t i = lanes / 3 * 4; i--;)
        clv_store(array, size, i, clv_load(array, size, i / 4 * 3 + (size_t)clv_min(i % 4, 2)));
}

static void unpad(unsigned char *array, uint32_t size, size_t lanes)
{
    for (size_t i = 0; i < lanes; i++)
        clv_store(array, size, i, clv_load(array, size, i / 3 * 4 + i % 3));
}

static clv_status upload_operands(struct clv_block *block, struct clv_buffer *buffers)
{
    const struct clv_queue *queue = &block->thread_state->queue;
    size_t lanes = block->extent.count;

    for (size_t k = 0; k < block->sweep->operand_count; k++) {
        uint32_t size = clv_operand_type(block->sweep, k)->size;
        size_t bytes = (is_padded(block) ? lanes / 3 * 4 : lanes) * size;
        size_t start = clv_operand_shift(block->variant, k) * size;

        if (is_padded(block))
            pad(block->operands[k], size, lanes);
        CLV_TRY(clv_buffer_reserve(queue, &buffers[k], block->mode, start + bytes));
        CLV_TRY(clv_buffer_write(queue, &buffers[k], start, block->operands[k], bytes));
        if (is_padded(block))
            unpad(block->operands[k], size, lanes);
    }
    block->has_uploaded = true;
    return CLV_OK;
}

struct attempt {
    bool is_second;
    bool fills_on_device;
    bool counted;
    bool guards_whole;
    unsigned char *const *results;
};

static bool has_padded_results(const struct clv_block *block)
{
    return is_padded(block) && clv_lanes_per_result(block) == 1;
}

static size_t output_bytes(const struct clv_block *block, size_t output)
{
    size_t bytes = clv_result_bytes(block, output, block->extent.count);

    return has_padded_results(block) ? bytes / 3 * 4 : bytes;
}

static size_t output_start(const struct clv_block *block, size_t output)
{
    return clv_output_shift(block->variant, output) * clv_result_size(block, output);
}

static clv_status poison_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    const struct attempt *attempt = argument;

    for (size_t k = 0; k < block->sweep->output_count; k++) {
        struct clv_poison poison = clv_block_poison(block, block->variant, k, attempt->is_second);

        for (size_t at = from; at < to; at += CLV_CHUNK)
            clv_poison_chunk(block, poison, k, at, (size_t)clv_min(CLV_CHUNK, to - at),
                             attempt->results[k] + clv_result_bytes(block, k, at));
    }
    return CLV_OK;
}

static clv_status poison_outputs(struct clv_block *block, struct clv_buffer *buffers,
                                 struct attempt *attempt)
{
    const struct clv_queue *queue = &block->thread_state->queue;

    if (!attempt->fills_on_device)
        CLV_TRY(clv_block_for_shares(block, poison_share, attempt));
    for (size_t k = 0; k < block->sweep->output_count; k++) {
        struct clv_poison poison = clv_block_poison(block, block->variant, k, attempt->is_second);
        size_t start = output_start(block, k);
        size_t bytes = output_bytes(block, k);

        CLV_TRY(
            clv_buffer_reserve(queue, &buffers[k], block->mode, start + bytes + CLV_GUARD_BYTES));
        if (attempt->fills_on_device) {
            CLV_TRY(clv_buffer_fill(queue, &buffers[k], &poison.pattern, clv_result_size(block, k),
                                    start + bytes + CLV_GUARD_BYTES));
            continue;
        }
        if (has_padded_results(block))
            pad(attempt->results[k], clv_result_size(block, k), block->extent.count);
        clv_write_guard(attempt->results[k] + bytes, poison);
        CLV_TRY(clv_buffer_write(queue, &buffers[k], start, attempt->results[k],
                                 bytes + CLV_GUARD_BYTES));
    }
    return CLV_OK;
}

static clv_status run_once(struct clv_block *block, struct attempt *attempt)
{
    struct clv_buffer_set buffers = clv_block_buffers(block, block->mode);

    CLV_TRY(clv_block_prepare(block));
    if (!block->has_uploaded)
        CLV_TRY(upload_operands(block, buffers.operands));
    CLV_TRY(poison_outputs(block, buffers.outputs, attempt));
    CLV_TRY(clv_block_launch(block, buffers, attempt->counted));
    for (size_t k = 0; k < block->sweep->output_count; k++) {
        size_t bytes = output_bytes(block, k);

        CLV_TRY(clv_buffer_read(&block->thread_state->queue, &buffers.outputs[k],
                                output_start(block, k), attempt->results[k],
                                bytes + CLV_GUARD_BYTES));
        CLV_TRY(clv_check_guard(block, k, attempt->results[k] + bytes,
                                clv_block_poison(block, block->variant, k, attempt->is_second),
                                &attempt->guards_whole));
        if (has_padded_results(block))
            unpad(attempt->results[k], clv_result_size(block, k), block->extent.count);
    }
    return CLV_OK;
}

clv_status clv_run_again(struct clv_block *block, bool fills_on_device, bool guards_whole)
{
    struct attempt attempt = {
        .is_second = true,
        .fills_on_device = fills_on_device,
        .guards_whole = guards_whole,
        .results = block->second_run,
    };

    block->is_in_doubt = true;
    CLV_TRY(run_once(block, &attempt));
    return clv_tally_block(block, CLV_RERUN_ON_OTHER_POISON);
}

clv_status clv_read_back_variant(struct clv_block *block, bool fills_on_device, bool counted)
{
    struct attempt attempt = {
        .fills_on_device = fills_on_device,
        .counted = counted,
        .guards_whole = true,
        .results = block->first_run,
    };
    bool is_clean;

    CLV_TRY(run_once(block, &attempt));
    if (counted)
        CLV_TRY(clv_recall_results(block, block->first_run));
    CLV_TRY(clv_screen(block, block->first_run, NULL, &is_clean));
    block->has_uploaded &= is_clean; /* a stray write may have reached the inputs */
    /* A fill is one value, which may be some lane's answer, so it takes two to be sure. */
    return is_clean && !fills_on_device
               ? clv_tally_block(block, CLV_NO_RERUN)
               : clv_run_again(block, fills_on_device, attempt.guards_whole);
}

clv_status clv_verify_by_readback(struct clv_block *block)
{
    const struct clv_pass *pass = block->pass;

    for (size_t i = 0; i < pass->main_count; i++) {
        clv_block_choose(block, pass->main_variants[i]);
        CLV_TRY(clv_read_back_variant(block, pass->engine->settings.options.fill == CLV_FILL_DEVICE,
                                      true));
    }
    return CLV_OK;
}
