/* The exact checker: a reference foresees each result, and the family's judge sees only those that
 * differ. A chunk of legal results replaces the reference's, so that later widths compare equal. */
#include "sweep/checker.h"
#include "sweep/mismatch.h"
#include "sweep/paths.h"

#include <string.h>

/* `known` may hold another width's legal results by now, so it is made canonical too if need be. */
static bool is_canonically_known(const struct clv_chunk *chunk, const unsigned char *got)
{
    const struct clv_sweep *sweep = chunk->block->sweep;
    const struct clv_loops *loops = chunk->block->pass->engine->loops;
    size_t bytes = chunk->results * chunk->sizes[0];
    uint64_t canonical[CLV_CHUNK];

    if (!sweep->canonical_rule.operands || sweep->output_count > 1)
        return false;
    clv_canonicalise_results(loops, &sweep->canonical_rule, chunk->operand_sizes[0],
                             (const void *const *)chunk->operands, chunk->sizes[0], got, canonical,
                             chunk->results);
    if (!memcmp(canonical, chunk->known[0], bytes))
        return true;
    clv_canonicalise_results(loops, &sweep->canonical_rule, chunk->operand_sizes[0],
                             (const void *const *)chunk->operands, chunk->sizes[0], chunk->known[0],
                             chunk->known[0], chunk->results);
    return !memcmp(canonical, chunk->known[0], bytes);
}

static bool each_is_legal(const struct clv_chunk *chunk, unsigned char *const *got)
{
    for (size_t result = 0; result < chunk->results; result++) {
        struct clv_outputs values = clv_outputs_at(chunk, got, result);
        struct clv_ruling ruling;

        if (clv_outputs_equal(values, clv_outputs_at(chunk, chunk->known, result)) ||
            clv_is_usual(chunk, result, values))
            continue;
        clv_chunk_rule_on(chunk, result, values, &ruling);
        if (ruling.rule)
            return false;
    }
    return true;
}

static bool accept_if_legal(struct clv_chunk *chunk, unsigned char *const *got)
{
    if (clv_chunk_equals(chunk, got, chunk->usual[0] ? chunk->usual : chunk->known))
        return true;
    clv_chunk_need_operands(chunk);
    if (!is_canonically_known(chunk, got[0]) && !each_is_legal(chunk, got))
        return false;
    if (!chunk->usual[0])
        clv_chunk_copy(chunk, chunk->known, got);
    return true;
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
    blamed = clv_blame_a_run(runs, chunk->block->tally.rules, chunk->block->variant_name);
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
        else if (!clv_outputs_equal(got, clv_outputs_at(chunk, chunk->known, result)) &&
                 !clv_is_usual(chunk, result, got))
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

        clv_outputs_from(block, is_suspect || block->usual[0] ? block->first_run : block->known,
                         from, first);
        clv_outputs_from(block, block->second_run, from, second);
        if (is_suspect || !accept_if_legal(&chunk, second))
            status = judge_chunk(&chunk, first, second, &tally);
    }
    return clv_block_take_tally(block, &tally, status);
}

static bool screen_chunk(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed)
{
    unsigned char *kept[CLV_MAX_OUTPUTS] = { 0 };

    (void)confirmed;
    if (accept_if_legal(chunk, got))
        return false;
    clv_outputs_from(chunk->block, chunk->block->first_run, chunk->from, kept);
    clv_chunk_copy(chunk, kept, got);
    return true;
}

static clv_status tally(struct clv_block *block, enum clv_rerun rerun)
{
    return rerun ? clv_block_for_shares(block, judge_share, NULL) : CLV_OK;
}

static unsigned char *const *screened_results(const struct clv_block *block, size_t from)
{
    return block->is_suspect[from / CLV_CHUNK] ? block->first_run : block->known;
}

const struct clv_checker clv_exact_checker = {
    .has_reference = true,
    .shared_block_mib = 4,
    .blocks_per_digest = CLV_MOST_BLOCKS_PER_DIGEST,
    .screen_chunk = screen_chunk,
    .tally = tally,
    .screened_results = screened_results,
    .verify_by_digest = clv_verify_by_digest,
};
