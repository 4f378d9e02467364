#include "sweep/checker.h"
#include "sweep/mismatch.h"

#include <string.h>

struct screening {
    unsigned char *const *got;
    bool poisons;
    struct clv_poison poison[CLV_MAX_OUTPUTS];
    atomic_bool is_clean;
};

/* The common case in one pass: the chunk is as expected, and the next variant needs its poison. */
static bool repoisons(const struct screening *screening, const struct clv_chunk *chunk,
                      unsigned char *got)
{
    const struct clv_block *block = chunk->block;

    return screening->poisons && block->sweep->output_count == 1 && block->has_known &&
           block->pass->engine->loops->repoison(screening->poison[0], chunk->known[0], got,
                                                chunk->results * chunk->sizes[0]);
}

static clv_status screen_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    struct screening *screening = argument;
    uint32_t confirmed = 0;

    for (; from < to; from += CLV_CHUNK) {
        struct clv_chunk chunk = clv_chunk_at(block, from, to);
        unsigned char *got[CLV_MAX_OUTPUTS] = { 0 };

        clv_outputs_from(block, screening->got, from, got);
        block->is_suspect[from / CLV_CHUNK] = false;
        if (repoisons(screening, &chunk, got[0]))
            continue;
        block->is_suspect[from / CLV_CHUNK] =
            block->pass->checker->screen_chunk(&chunk, got, &confirmed);
        if (block->is_suspect[from / CLV_CHUNK])
            atomic_store(&screening->is_clean, false);
        for (size_t k = 0; screening->poisons && k < block->sweep->output_count; k++)
            block->pass->engine->loops->poison(screening->poison[k], chunk.known[k], got[k],
                                               chunk.results * chunk.sizes[k]);
    }
    return CLV_OK;
}

clv_status clv_screen(struct clv_block *block, unsigned char *const *got,
                      const struct clv_variant *next, bool *is_clean)
{
    struct screening screening = { .got = got, .poisons = next != NULL, .is_clean = true };

    for (size_t k = 0; next && k < block->sweep->output_count; k++)
        screening.poison[k] = clv_block_poison(block, next, k, false);
    if (block->sweep->looks_ahead && !block->has_known)
        CLV_TRY(clv_block_prepare(block));
    if (block->pass->checker->begin_screen)
        block->pass->checker->begin_screen(block);
    CLV_TRY(clv_block_for_shares(block, screen_share, &screening));
    block->has_known = true;
    *is_clean = atomic_load(&screening.is_clean);
    return CLV_OK;
}

void clv_write_guard(unsigned char *guard, struct clv_poison poison)
{
    for (size_t at = 0; at < CLV_GUARD_BYTES; at += sizeof poison.pattern)
        memcpy(guard + at, &poison.pattern, sizeof poison.pattern);
}

clv_status clv_check_guard(struct clv_block *block, size_t output, const unsigned char *guard,
                           struct clv_poison poison, bool *is_whole)
{
    uint32_t size = clv_result_size(block, output);
    uint64_t wanted = poison.pattern & clv_low_bits(8 * size);

    for (size_t i = 0; *is_whole && i < CLV_GUARD_BYTES / size; i++) {
        *is_whole = clv_load(guard, size, i) == wanted;
        if (!*is_whole)
            return clv_tally_overrun(block, output, i, wanted, clv_load(guard, size, i));
    }
    return CLV_OK;
}

const struct clv_checker *clv_checker_of(const struct clv_sweep *sweep)
{
    return clv_is_bounded(sweep) ? &clv_ulp_checker : &clv_exact_checker;
}
