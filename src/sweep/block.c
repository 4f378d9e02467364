#include "sweep/block.h"
#include "base/random.h"
#include "engine/job.h"
#include "sweep/checker.h"
#include "sweep/kernel.h"
#include "sweep/surroundings.h"

#include <string.h>

enum {
    CACHE_LINE = 64,
    /* One size for every fused launch, since some drivers compile a kernel again for each. */
    FUSED_GROUP = 16,
    SCALAR_OPERANDS = 7 * CLV_FORM_SCALAR_OPERAND
};

static unsigned char *carve(unsigned char *memory, size_t *used, size_t bytes)
{
    size_t start = *used;

    /* The extra line keeps arrays of equal length out of each other's cache sets. */
    *used += (size_t)clv_round_up(bytes, CACHE_LINE) + 5 * (size_t)CACHE_LINE;
    return memory ? memory + start : NULL;
}

/* On the digest path a checker with no reference reads a whole width back, and a GPU copies several
 * times faster into memory that its driver allocated. */
static bool pins_known(const struct clv_block *block)
{
    const struct clv_schedule *schedule = &block->pass->schedule;

    return !block->pass->checker->has_reference && schedule->path == CLV_VERIFY_DIGEST &&
           !schedule->must_economise;
}

static clv_status pin_known(struct clv_block *block, size_t output)
{
    struct clv_buffer *buffer = &block->thread_state->buffers[CLV_FIRST_PINNED_BUFFER + output];
    const struct clv_queue *queue = &block->thread_state->queue;

    if (!pins_known(block) || output >= block->sweep->output_count) {
        clv_buffer_release(queue, buffer);
        return CLV_OK;
    }
    CLV_TRY(clv_buffer_reserve(queue, buffer, CLV_TRANSFER_HOST_PTR,
                               block->pass->schedule.block_length *
                                   clv_widest_output(block->sweep, output)));
    if (!buffer->mapped)
        CLV_TRY(clv_buffer_map(queue, buffer, 0, buffer->capacity, CL_MAP_READ | CL_MAP_WRITE));
    block->known[output] = buffer->mapped;
    return CLV_OK;
}

/* Gives the bytes that the arrays need. */
static size_t lay_out_arrays(struct clv_block *block, unsigned char *memory)
{
    const struct clv_schedule *schedule = &block->pass->schedule;
    size_t length = schedule->block_length;
    /* Padded 3-vectors pass through these arrays too. */
    size_t extra_length =
        (size_t)clv_min(length, clv_round_up(schedule->extra_end, schedule->granule));
    size_t padded = (size_t)clv_max(length, extra_length / 3 * 4);
    size_t used = 0;

    for (size_t i = 0; i < block->pass->main_count; i++)
        if (block->pass->main_variants[i]->form & CLV_FORM_PADDED)
            padded = length / 3 * 4;
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        block->operands[k] = carve(memory, &used, padded * clv_operand_type(block->sweep, k)->size);
    for (size_t k = 0; k < block->sweep->output_count; k++) {
        size_t size = clv_widest_output(block->sweep, k);

        block->known[k] = carve(memory, &used, pins_known(block) ? 0 : length * size);
        block->first_run[k] = carve(memory, &used, padded * size + CLV_GUARD_BYTES);
        block->second_run[k] = carve(memory, &used, padded * size + CLV_GUARD_BYTES);
    }
    block->is_suspect = (bool *)carve(memory, &used, length / CLV_CHUNK + 1);
    block->rules = carve(memory, &used, length * block->pass->checker->bytes_a_lane);
    block->broken =
        (uint32_t *)(void *)carve(memory, &used, (length / CLV_CHUNK + 1) * sizeof *block->broken);
    return used;
}

clv_status clv_block_open(struct clv_block *block, struct clv_pass *pass,
                          size_t thread_state_number)
{
    *block = (struct clv_block){ .pass = pass,
                                 .sweep = pass->sweep,
                                 .expects_flushing = pass->sweep->may_flush };
    clv_tally_init_like(&block->tally, &pass->result->tally);
    CLV_TRY(clv_engine_thread_state(pass->engine, thread_state_number, &block->thread_state));
    CLV_TRY(clv_scratch_reserve(&block->thread_state->memory, lay_out_arrays(block, NULL)));
    lay_out_arrays(block, block->thread_state->memory.bytes);
    for (size_t k = 0; k < CLV_MAX_OUTPUTS; k++)
        CLV_TRY(pin_known(block, k));
    return CLV_OK;
}

void clv_block_move(struct clv_block *block, struct clv_extent extent)
{
    clv_transfer chosen = (clv_transfer)block->pass->engine->settings.options.transfer;

    block->extent = extent;
    block->key = clv_random(block->sweep->base.key ^ extent.first, extent.count);
    block->variant = NULL;
    block->has_known = block->has_operands = block->has_uploaded = false;
    block->mode = block->pass->schedule.path == CLV_VERIFY_IN_PLACE ? CLV_TRANSFER_HOST_PTR
                  : chosen                                          ? chosen
                                                                    : CLV_TRANSFER_COPY;
}

static bool operands_agree(const struct clv_variant *a, const struct clv_variant *b)
{
    uint32_t scalars = a->form & SCALAR_OPERANDS;

    return scalars == (b->form & SCALAR_OPERANDS) && (!scalars || a->width == b->width) &&
           clv_literal_operand(a) == clv_literal_operand(b) && a->literal == b->literal;
}

bool clv_variants_agree(const struct clv_sweep *sweep, const struct clv_variant *a,
                        const struct clv_variant *b)
{
    if (!operands_agree(a, b))
        return false;
    if (sweep->by_width == CLV_SCALAR_DIFFERS)
        return (a->width == 1) == (b->width == 1);
    return sweep->by_width == CLV_SAME_AT_EVERY_WIDTH || a->width == b->width;
}

void clv_block_choose(struct clv_block *block, const struct clv_variant *variant)
{
    const struct clv_variant *last = block->variant;

    if (last) {
        block->has_known &= clv_variants_agree(block->sweep, last, variant);
        block->has_operands &= operands_agree(last, variant);
        block->has_uploaded &=
            operands_agree(last, variant) &&
            !((last->form ^ variant->form) & (CLV_FORM_PADDED | CLV_FORM_SHIFTED));
    }
    block->variant = variant;
    block->variant_name = variant->name;
}

uint32_t clv_result_size(const struct clv_block *block, size_t output)
{
    return clv_type_info(clv_output_type(block->sweep, output, block->variant->width))->size;
}

size_t clv_lanes_per_result(const struct clv_block *block)
{
    return block->sweep->by_width == CLV_ONE_RESULT_A_VECTOR ? block->variant->width : 1;
}

size_t clv_result_bytes(const struct clv_block *block, size_t output, size_t lanes)
{
    size_t per_result = clv_lanes_per_result(block);

    return (per_result == 1 ? lanes : lanes / per_result) * clv_result_size(block, output);
}

struct shares {
    struct clv_block *block;
    clv_share_work *work;
    void *argument;
};

static clv_status run_share(void *argument, size_t number)
{
    const struct shares *shares = argument;
    size_t from = number * CLV_SHARE;

    return shares->work(shares->block, from,
                        (size_t)clv_min(from + CLV_SHARE, shares->block->extent.count),
                        shares->argument);
}

clv_status clv_block_for_shares(struct clv_block *block, clv_share_work *work, void *argument)
{
    struct shares shares = { block, work, argument };
    struct clv_engine *engine = block->pass->engine;
    /* Where every thread has a block of its own, there is nobody to share with. */
    bool has_helpers = engine->settings.options.threads > block->pass->schedule.thread_states;

    return clv_pool_for(has_helpers ? engine->pool : NULL,
                        (size_t)clv_divide_up(block->extent.count, CLV_SHARE), run_share, &shares);
}

clv_status clv_block_take_tally(struct clv_block *block, struct clv_tally *tally, clv_status status)
{
    clv_lock(&block->pass->monitor);
    if (clv_tally_merge(&block->tally, tally) != CLV_OK)
        status = CLV_ENOMEM;
    clv_unlock(&block->pass->monitor);
    return status;
}

void clv_block_generate(const struct clv_block *block, size_t from, size_t count,
                        unsigned char *const *operands)
{
    for (size_t k = 0; k < block->sweep->operand_count; k++) {
        uint32_t size = clv_operand_type(block->sweep, k)->size;

        clv_inputs_generate(&block->pass->inputs, k, block->extent.first + from, count,
                            operands[k]);
        if (k == clv_literal_operand(block->variant))
            for (size_t i = 0; i < count; i++)
                clv_store(operands[k], size, i, block->variant->literal);
        else if (clv_is_scalar_operand(block->variant, k))
            for (size_t i = 0; i < count; i++)
                clv_store(operands[k], size, i,
                          clv_load(operands[k], size, i - i % block->variant->width));
    }
}

void clv_block_expect(const struct clv_block *block, size_t count, unsigned char *const *operands,
                      unsigned char *const *outputs)
{
    struct clv_lanes lanes = {
        .loops = block->pass->engine->loops,
        .width = block->variant->width,
        .flushed = block->expects_flushing,
        .count = count,
    };

    for (size_t k = 0; k < block->sweep->operand_count; k++)
        lanes.operands[k] = operands[k];
    for (size_t k = 0; k < block->sweep->output_count; k++)
        lanes.outputs[k] = outputs[k];
    block->sweep->rules->expect(block->sweep, &lanes);
}

void clv_operands_from(const struct clv_block *block, unsigned char *const *arrays, size_t from,
                       unsigned char **at)
{
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        at[k] = arrays[k] + from * clv_operand_type(block->sweep, k)->size;
}

void clv_outputs_from(const struct clv_block *block, unsigned char *const *arrays, size_t from,
                      unsigned char **at)
{
    for (size_t k = 0; k < block->sweep->output_count; k++)
        at[k] = arrays[k] + clv_result_bytes(block, k, from);
}

static clv_status prepare_share(struct clv_block *block, size_t from, size_t to, void *unused)
{
    (void)unused;
    for (; from < to; from += CLV_CHUNK) {
        size_t count = (size_t)clv_min(CLV_CHUNK, to - from);
        unsigned char *operands[CLV_MAX_OPERANDS] = { 0 };
        unsigned char *expected[CLV_MAX_OUTPUTS] = { 0 };

        clv_operands_from(block, block->operands, from, operands);
        clv_outputs_from(block, block->known, from, expected);
        if (!block->has_operands)
            clv_block_generate(block, from, count, operands);
        if (clv_lacks_reference(block))
            clv_block_expect(block, count, operands, expected);
    }
    return CLV_OK;
}

clv_status clv_block_prepare(struct clv_block *block)
{
    if (!block->has_operands || clv_lacks_reference(block))
        CLV_TRY(clv_block_for_shares(block, prepare_share, NULL));
    block->has_operands = true;
    block->has_known |= block->pass->checker->has_reference;
    return CLV_OK;
}

void clv_poison_chunk(const struct clv_block *block, struct clv_poison poison, size_t output,
                      size_t from, size_t lanes, unsigned char *results)
{
    static const uint64_t zeros[CLV_CHUNK];
    const unsigned char *answers = block->usual[output] ? block->usual[output]
                                   : block->has_known || block->pass->checker->has_reference
                                       ? block->known[output]
                                       : NULL;

    block->pass->engine->loops->poison(
        poison, answers ? (const void *)(answers + clv_result_bytes(block, output, from)) : zeros,
        results, clv_result_bytes(block, output, lanes));
}

struct clv_poison clv_block_poison(const struct clv_block *block, const struct clv_variant *variant,
                                   size_t output, bool second_run)
{
    uint64_t place = (uint64_t)(variant - block->sweep->base.variants);
    /* Neighbouring variants differ by two in each byte, and their second runs by one. */
    uint64_t step = (2 * place + second_run) % 64 * UINT64_C(0x0101010101010101);

    return clv_poison_for(
        clv_random(block->key, output) ^ step,
        clv_type_info(clv_output_type(block->sweep, output, variant->width))->size);
}

struct clv_buffer_set clv_block_buffers(const struct clv_block *block, clv_transfer mode)
{
    struct clv_buffer *first = &block->thread_state->buffers[(size_t)mode * CLV_SET_SIZE];

    return (struct clv_buffer_set){ first, first + CLV_MAX_OPERANDS };
}

static void add_timing(struct clv_block *block, double seconds)
{
    clv_timing *timing = &block->pass->timings[clv_width_place(block->variant->width)];
    double ns = seconds * 1e9 / (double)block->extent.count;

    if (!timing->launches++ || ns < timing->best_ns)
        timing->best_ns = ns;
    timing->elements += block->extent.count;
    timing->seconds += seconds;
}

/* A piece of less than a granule needs smaller groups, to be whole ones at every width. */
static size_t plain_group(const struct clv_block *block)
{
    size_t periods = block->extent.count / CLV_LANE_PERIOD;

    return (size_t)clv_min(block->pass->schedule.group_size, periods & (0 - periods));
}

clv_status clv_block_launch(struct clv_block *block, struct clv_buffer_set buffers, bool counted)
{
    struct clv_engine *engine = block->pass->engine;
    const struct clv_placement *placement = &block->variant->placement;
    bool is_timed = counted && clv_flag(&engine->settings, CLV_TIME_KERNELS);
    cl_uint items = (cl_uint)(block->extent.count / block->variant->width);
    struct clv_launch launch = { 0 };
    struct clv_kernel kernel;
    double seconds = 0;
    size_t group;

    CLV_TRY(clv_thread_state_variant_kernel(block->thread_state, block->variant, &kernel));
    group = clv_engine_group_size(
        engine, &kernel,
        clv_variant_group(block->variant, placement->fused ? FUSED_GROUP : plain_group(block)));
    launch.range = clv_linear_range((size_t)clv_round_up(items, group), group);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        clv_add_buffer(&launch, &buffers.operands[k]);
    for (size_t k = 0; k < block->sweep->output_count; k++)
        clv_add_buffer(&launch, &buffers.outputs[k]);
    if (placement->fused) {
        CLV_ARGUMENT(&launch, items);
        CLV_ARGUMENT(&launch, placement->selector);
    }
    CLV_TRY(clv_engine_launch(engine, block->thread_state, &kernel, &launch,
                              is_timed ? &seconds : NULL));
    if (is_timed)
        add_timing(block, seconds);
    return CLV_OK;
}

struct clv_chunk clv_chunk_at(struct clv_block *block, size_t from, size_t to)
{
    struct clv_chunk chunk = {
        .block = block,
        .from = from,
        .lanes = (size_t)clv_min(CLV_CHUNK, to - from),
        .lanes_per_result = clv_lanes_per_result(block),
        .has_operands = block->has_operands,
    };

    chunk.results = chunk.lanes / chunk.lanes_per_result;
    for (size_t k = 0; k < block->sweep->output_count; k++)
        chunk.sizes[k] = clv_result_size(block, k);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        chunk.operand_sizes[k] = clv_operand_type(block->sweep, k)->size;
    /* Operands that are made again reuse one chunk of their share, which stays in the cache. */
    clv_operands_from(block, block->operands, block->has_operands ? from : from - from % CLV_SHARE,
                      chunk.operands);
    clv_outputs_from(block, block->known, from, chunk.known);
    if (block->usual[0])
        clv_outputs_from(block, block->usual, from, chunk.usual);
    return chunk;
}

bool clv_chunk_equals(const struct clv_chunk *chunk, unsigned char *const *a,
                      unsigned char *const *b)
{
    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        if (memcmp(a[k], b[k], chunk->results * chunk->sizes[k]) != 0)
            return false;
    return true;
}

void clv_chunk_copy(const struct clv_chunk *chunk, unsigned char *const *to,
                    unsigned char *const *from)
{
    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        if (to[k] != from[k])
            memcpy(to[k], from[k], chunk->results * chunk->sizes[k]);
}

void clv_chunk_rule_on(const struct clv_chunk *chunk, size_t result, struct clv_outputs got,
                       struct clv_ruling *ruling)
{
    const struct clv_sweep *sweep = chunk->block->sweep;
    uint32_t width = chunk->block->variant->width;
    size_t lanes = clv_lanes_judged_together(sweep, width),
           first = result * chunk->lanes_per_result;
    uint64_t operands[CLV_MAX_OPERANDS * CLV_MAX_LANES];
    uint32_t place = lanes > 1 ? (uint32_t)(first % lanes) : 0;

    for (size_t k = 0; k < sweep->operand_count; k++)
        for (size_t lane = 0; lane < lanes; lane++)
            operands[k * lanes + lane] =
                clv_load(chunk->operands[k], chunk->operand_sizes[k], first - place + lane);
    *ruling = (struct clv_ruling){ .lane = place };
    sweep->rules->judge(sweep, width, operands, got.of, ruling);
}

void clv_chunk_need_operands(struct clv_chunk *chunk)
{
    if (!chunk->has_operands)
        clv_block_generate(chunk->block, chunk->from, chunk->lanes, chunk->operands);
    chunk->has_operands = true;
}

struct clv_outputs clv_chunk_poison(const struct clv_chunk *chunk, bool second_run)
{
    struct clv_outputs poison = { { 0 } };

    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        poison.of[k] = clv_block_poison(chunk->block, chunk->block->variant, k, second_run).pattern;
    return poison;
}
