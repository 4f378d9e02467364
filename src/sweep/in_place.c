#include "sweep/paths.h"

#include "engine/job.h"

struct mapping {
    struct clv_buffer_set buffers;
    unsigned char *operands[CLV_MAX_OPERANDS]; /* NULL where the device has them already */
    unsigned char *outputs[CLV_MAX_OUTPUTS];
};

static clv_status map(struct clv_block *block, struct clv_buffer *buffer, size_t bytes,
                      cl_map_flags access, unsigned char **mapped)
{
    CLV_TRY(clv_buffer_reserve(&block->thread_state->queue, buffer, block->mode, bytes));
    CLV_TRY(clv_buffer_map(&block->thread_state->queue, buffer, 0, bytes, access));
    *mapped = buffer->mapped;
    return CLV_OK;
}

static clv_status map_outputs(struct clv_block *block, struct mapping *mapping, cl_map_flags access)
{
    for (size_t k = 0; k < block->sweep->output_count; k++)
        CLV_TRY(map(block, &mapping->buffers.outputs[k],
                    clv_result_bytes(block, k, block->extent.count) + CLV_GUARD_BYTES, access,
                    &mapping->outputs[k]));
    return CLV_OK;
}

static clv_status unmap_all(struct clv_block *block, struct mapping *mapping)
{
    for (size_t k = 0; k < CLV_SET_SIZE; k++)
        CLV_TRY(clv_buffer_unmap(&block->thread_state->queue, &mapping->buffers.operands[k]));
    mapping->operands[0] = NULL;
    return CLV_OK;
}

static unsigned char *guard_of(const struct clv_block *block, const struct mapping *mapping,
                               size_t output)
{
    return mapping->outputs[output] + clv_result_bytes(block, output, block->extent.count);
}

static clv_status set_up_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    const struct mapping *mapping = argument;
    struct clv_poison poison[CLV_MAX_OUTPUTS];
    unsigned char *operands[CLV_MAX_OPERANDS] = { 0 };

    for (size_t k = 0; k < block->sweep->output_count; k++)
        poison[k] = clv_block_poison(block, block->variant, k, false);
    /* Operands that only feed the reference reuse one chunk, which stays in the cache. */
    clv_operands_from(block, block->operands, from, operands);
    for (; from < to; from += CLV_CHUNK) {
        size_t count = (size_t)clv_min(CLV_CHUNK, to - from);
        unsigned char *expected[CLV_MAX_OUTPUTS] = { 0 };
        unsigned char *outputs[CLV_MAX_OUTPUTS] = { 0 };

        clv_outputs_from(block, block->known, from, expected);
        clv_outputs_from(block, mapping->outputs, from, outputs);
        if (mapping->operands[0])
            clv_operands_from(block, mapping->operands, from, operands);
        if (mapping->operands[0] || clv_lacks_reference(block))
            clv_block_generate(block, from, count, operands);
        if (clv_lacks_reference(block))
            clv_block_expect(block, count, operands, expected);
        for (size_t k = 0; k < block->sweep->output_count; k++)
            clv_poison_chunk(block, poison[k], k, from, count, outputs[k]);
    }
    return CLV_OK;
}

/* Makes whatever is missing of the inputs, the reference and the poison, in one pass. */
static clv_status set_up(struct clv_block *block, struct mapping *mapping)
{
    CLV_TRY(unmap_all(block, mapping));
    for (size_t k = 0; !block->has_uploaded && k < block->sweep->operand_count; k++)
        CLV_TRY(map(block, &mapping->buffers.operands[k],
                    block->extent.count * clv_operand_type(block->sweep, k)->size, CL_MAP_WRITE,
                    &mapping->operands[k]));
    CLV_TRY(map_outputs(block, mapping, CL_MAP_WRITE));
    block->has_operands = false;

    CLV_TRY(clv_block_for_shares(block, set_up_share, mapping));
    block->has_known |= block->pass->checker->has_reference;
    block->has_uploaded = true;
    return CLV_OK;
}

/* The outputs are mapped and poisoned on entry, and again on return if `*next` is still set. */
static clv_status verify_variant(struct clv_block *block, struct mapping *mapping,
                                 const struct clv_variant **next)
{
    bool guards_whole = true;
    bool is_clean;

    for (size_t k = 0; k < block->sweep->output_count; k++)
        clv_write_guard(guard_of(block, mapping, k),
                        clv_block_poison(block, block->variant, k, false));
    CLV_TRY(unmap_all(block, mapping));
    CLV_TRY(clv_block_launch(block, mapping->buffers, true));
    CLV_TRY(map_outputs(block, mapping, *next ? CL_MAP_READ | CL_MAP_WRITE : CL_MAP_READ));
    for (size_t k = 0; k < block->sweep->output_count; k++)
        CLV_TRY(clv_check_guard(block, k, guard_of(block, mapping, k),
                                clv_block_poison(block, block->variant, k, false), &guards_whole));
    CLV_TRY(clv_recall_results(block, mapping->outputs));
    CLV_TRY(clv_screen(block, mapping->outputs, *next, &is_clean));
    if (is_clean)
        return clv_tally_block(block, CLV_NO_RERUN);
    *next = NULL;
    block->has_uploaded = false; /* a stray write may have reached the inputs */
    CLV_TRY(unmap_all(block, mapping));
    return clv_run_again(block, false, guards_whole);
}

clv_status clv_verify_in_place(struct clv_block *block)
{
    const struct clv_pass *pass = block->pass;
    struct mapping mapping = { .buffers = clv_block_buffers(block, block->mode) };
    const struct clv_variant *poisoned_for = NULL;

    for (size_t i = 0; i < pass->main_count; i++)
        if (pass->main_variants[i]->form & CLV_FORM_PADDED)
            return clv_verify_by_readback(block);
    for (size_t i = 0; i < pass->main_count; i++) {
        const struct clv_variant *variant = pass->main_variants[i];

        clv_block_choose(block, variant);
        if (poisoned_for != variant)
            CLV_TRY(set_up(block, &mapping));
        poisoned_for = i + 1 < pass->main_count &&
                               clv_variants_agree(block->sweep, variant, pass->main_variants[i + 1])
                           ? pass->main_variants[i + 1]
                           : NULL;
        CLV_TRY(verify_variant(block, &mapping, &poisoned_for));
    }
    return unmap_all(block, &mapping);
}
