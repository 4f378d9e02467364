#include "engine/sweep/chunk.h"

#include <string.h>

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
    clv_operands_at(block, block->operands, block->has_operands ? from : from - from % CLV_SHARE,
                    chunk.operands);
    clv_results_at(block, block->expected, from, chunk.expected);
    return chunk;
}

bool clv_chunk_is_as_expected(const struct clv_chunk *chunk, unsigned char *const *got)
{
    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        if (memcmp(got[k], chunk->expected[k], chunk->results * chunk->sizes[k]) != 0)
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
    size_t lanes = chunk->lanes_per_result;
    uint64_t operands[CLV_MAX_LANES];

    for (size_t k = 0; k < sweep->operand_count; k++)
        for (size_t lane = 0; lane < lanes; lane++)
            operands[k * lanes + lane] =
                clv_load(chunk->operands[k], chunk->operand_sizes[k], result * lanes + lane);
    *ruling = (struct clv_ruling){ 0 };
    sweep->rules->judge(sweep, chunk->block->shape->width, operands, got.of, ruling);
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
        poison.of[k] = clv_block_poison(chunk->block, chunk->block->shape, k, second_run).pattern;
    return poison;
}
