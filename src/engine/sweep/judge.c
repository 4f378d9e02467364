#include "engine/sweep/judge.h"

#include "engine/sweep/gauge.h"
#include "engine/sweep/mismatch.h"
#include "engine/sweep/two_runs.h"

#include <string.h>

/* `expected` may hold another width's legal results by now, so it is folded too if need be. */
static bool folds_to_expected(const struct clv_chunk *chunk, const unsigned char *got)
{
    const struct clv_sweep *sweep = chunk->block->sweep;
    const struct clv_loops *loops = chunk->block->pass->engine->loops;
    size_t bytes = chunk->results * chunk->sizes[0];
    uint64_t folded[CLV_CHUNK];

    if (!sweep->fold.operands || sweep->output_count > 1)
        return false;
    clv_fold_results(loops, &sweep->fold, chunk->operand_sizes[0],
                     (const void *const *)chunk->operands, chunk->sizes[0], got, folded,
                     chunk->results);
    if (!memcmp(folded, chunk->expected[0], bytes))
        return true;
    clv_fold_results(loops, &sweep->fold, chunk->operand_sizes[0],
                     (const void *const *)chunk->operands, chunk->sizes[0], chunk->expected[0],
                     chunk->expected[0], chunk->results);
    return !memcmp(folded, chunk->expected[0], bytes);
}

static bool each_is_legal(const struct clv_chunk *chunk, unsigned char *const *got)
{
    for (size_t result = 0; result < chunk->results; result++) {
        struct clv_outputs values = clv_outputs_at(chunk, got, result);
        struct clv_ruling ruling;

        if (clv_outputs_equal(values, clv_outputs_at(chunk, chunk->expected, result)))
            continue;
        clv_chunk_rule_on(chunk, result, values, &ruling);
        if (ruling.rule)
            return false;
    }
    return true;
}

static bool accept_if_legal(struct clv_chunk *chunk, unsigned char *const *got)
{
    if (clv_chunk_is_as_expected(chunk, got))
        return true;
    clv_chunk_need_operands(chunk);
    if (!folds_to_expected(chunk, got[0]) && !each_is_legal(chunk, got))
        return false;
    clv_chunk_copy(chunk, chunk->expected, got);
    return true;
}

struct screening {
    unsigned char *const *got;
    bool poisons;
    struct clv_poison poison[CLV_MAX_OUTPUTS];
    atomic_bool is_clean;
};

/* True if the chunk needs a second run. */
static bool screen_chunk(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed)
{
    unsigned char *kept[CLV_MAX_OUTPUTS] = { 0 };

    if (clv_is_bounded(chunk->block->sweep))
        return clv_gauge_first_run(chunk, got, confirmed);
    if (accept_if_legal(chunk, got))
        return false;
    clv_results_at(chunk->block, chunk->block->first_run, chunk->from, kept);
    clv_chunk_copy(chunk, kept, got);
    return true;
}

/* The common case in one pass: the chunk is as expected, and the next shape needs its poison. */
static bool repoisons(const struct screening *screening, const struct clv_chunk *chunk,
                      unsigned char *got)
{
    const struct clv_block *block = chunk->block;

    return screening->poisons && block->sweep->output_count == 1 &&
           (block->is_gauged || !clv_is_bounded(block->sweep)) &&
           block->pass->engine->loops->repoison(screening->poison[0], chunk->expected[0], got,
                                                chunk->results * chunk->sizes[0]);
}

static clv_status screen_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    struct screening *screening = argument;
    uint32_t confirmed = 0;

    for (; from < to; from += CLV_CHUNK) {
        struct clv_chunk chunk = clv_chunk_at(block, from, to);
        unsigned char *got[CLV_MAX_OUTPUTS] = { 0 };

        clv_results_at(block, screening->got, from, got);
        block->is_suspect[from / CLV_CHUNK] = false;
        if (repoisons(screening, &chunk, got[0]))
            continue;
        block->is_suspect[from / CLV_CHUNK] = screen_chunk(&chunk, got, &confirmed);
        if (block->is_suspect[from / CLV_CHUNK])
            atomic_store(&screening->is_clean, false);
        for (size_t k = 0; screening->poisons && k < block->sweep->output_count; k++)
            block->pass->engine->loops->poison(screening->poison[k], chunk.expected[k], got[k],
                                               chunk.results * chunk.sizes[k]);
    }
    return CLV_OK;
}

clv_status clv_screen(struct clv_block *block, unsigned char *const *got,
                      const struct clv_shape *next, bool *is_clean)
{
    struct screening screening = { .got = got, .poisons = next != NULL, .is_clean = true };

    for (size_t k = 0; next && k < block->sweep->output_count; k++)
        screening.poison[k] = clv_block_poison(block, next, k, false);
    block->floods = clv_is_bounded(block->sweep) ? clv_known_floods(block) : 0;
    CLV_TRY(clv_block_for_shares(block, screen_share, &screening));
    block->is_gauged = clv_is_bounded(block->sweep);
    *is_clean = atomic_load(&screening.is_clean);
    return CLV_OK;
}

/* Rules on a result that the two runs disagree about, and gives the value to report. */
static struct clv_outputs rule_on_disagreement(const struct clv_chunk *chunk, size_t result,
                                               const struct clv_outputs got[2],
                                               struct clv_ruling *ruling)
{
    struct clv_ruling rulings[2];
    struct clv_run_finding runs[2];
    size_t blamed;

    for (size_t run = 0; run < 2; run++) {
        clv_chunk_rule_on(chunk, result, got[run], &rulings[run]);
        runs[run].rule = rulings[run].rule;
        runs[run].is_unwritten =
            clv_has_unwritten(chunk, got[run], got[!run], clv_chunk_poison(chunk, run));
    }
    blamed = clv_blame_a_run(runs, chunk->block->tally.waived, chunk->block->variant);
    *ruling = rulings[blamed];
    ruling->rule = runs[blamed].rule;
    return got[blamed];
}

static clv_status judge_chunk(const struct clv_chunk *chunk, unsigned char *const *first_run,
                              unsigned char *const *second_run, struct clv_tally *tally)
{
    for (size_t result = 0; result < chunk->results; result++) {
        struct clv_outputs got = clv_outputs_at(chunk, first_run, result);
        struct clv_outputs again = clv_outputs_at(chunk, second_run, result);
        struct clv_ruling ruling;

        if (!clv_outputs_equal(got, again))
            got =
                rule_on_disagreement(chunk, result, (struct clv_outputs[]){ got, again }, &ruling);
        else if (!clv_outputs_equal(got, clv_outputs_at(chunk, chunk->expected, result)))
            clv_chunk_rule_on(chunk, result, got, &ruling);
        else
            continue;
        if (ruling.rule)
            CLV_TRY(clv_tally_result(chunk->block, tally,
                                     chunk->from + result * chunk->lanes_per_result, &ruling,
                                     got.of));
    }
    return CLV_OK;
}

static clv_status judge_share(struct clv_block *block, size_t from, size_t to, void *unused)
{
    clv_status status = CLV_OK;
    struct clv_tally tally;

    (void)unused;
    clv_tally_init_like(&tally, &block->pass->result->tally);
    for (; status == CLV_OK && from < to; from += CLV_CHUNK) {
        bool is_suspect = block->is_suspect[from / CLV_CHUNK];
        struct clv_chunk chunk = clv_chunk_at(block, from, to);
        unsigned char *first[CLV_MAX_OUTPUTS] = { 0 };
        unsigned char *second[CLV_MAX_OUTPUTS] = { 0 };

        clv_results_at(block, is_suspect ? block->first_run : block->expected, from, first);
        clv_results_at(block, block->second_run, from, second);
        if (is_suspect || !accept_if_legal(&chunk, second))
            status = judge_chunk(&chunk, first, second, &tally);
    }
    return clv_block_take_tally(block, &tally, status);
}

clv_status clv_judge_both_runs(struct clv_block *block)
{
    if (clv_is_bounded(block->sweep))
        return clv_tally_gauged(block, CLV_RERUN_ON_OTHER_POISON);
    return clv_block_for_shares(block, judge_share, NULL);
}

clv_status clv_judge_one_run(struct clv_block *block)
{
    return clv_is_bounded(block->sweep) ? clv_tally_gauged(block, CLV_NO_RERUN) : CLV_OK;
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
