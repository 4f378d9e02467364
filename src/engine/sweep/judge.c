#include "engine/sweep/judge.h"

#include "engine/sweep/mismatch.h"

#include <string.h>

/* One chunk of the current shape's results. */
struct chunk {
    struct clv_block *block;
    size_t from;
    size_t lanes;
    size_t lanes_per_result;
    size_t results;
    uint32_t sizes[CLV_MAX_OUTPUTS];
    uint32_t operand_sizes[CLV_MAX_OPERANDS];
    unsigned char *operands[CLV_MAX_OPERANDS];
    unsigned char *expected[CLV_MAX_OUTPUTS];
};

struct values {
    uint64_t of[CLV_MAX_OUTPUTS];
};

static struct chunk chunk_at(struct clv_block *block, size_t from, size_t to)
{
    struct chunk chunk = {
        .block = block,
        .from = from,
        .lanes = (size_t)clv_min(CLV_CHUNK, to - from),
        .lanes_per_result = clv_lanes_per_result(block),
    };

    chunk.results = chunk.lanes / chunk.lanes_per_result;
    for (size_t k = 0; k < block->sweep->output_count; k++)
        chunk.sizes[k] = clv_result_size(block, k);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        chunk.operand_sizes[k] = clv_operand_type(block->sweep, k)->size;
    clv_operands_at(block, block->operands, from, chunk.operands);
    clv_results_at(block, block->expected, from, chunk.expected);
    return chunk;
}

static bool is_as_expected(const struct chunk *chunk, unsigned char *const *got)
{
    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        if (memcmp(got[k], chunk->expected[k], chunk->results * chunk->sizes[k]) != 0)
            return false;
    return true;
}

static void copy_results(const struct chunk *chunk, unsigned char *const *to,
                         unsigned char *const *from)
{
    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        if (to[k] != from[k])
            memcpy(to[k], from[k], chunk->results * chunk->sizes[k]);
}

static struct values values_at(const struct chunk *chunk, unsigned char *const *arrays,
                               size_t result)
{
    struct values values = { { clv_load(arrays[0], chunk->sizes[0], result) } };

    if (chunk->block->sweep->output_count > 1)
        values.of[1] = clv_load(arrays[1], chunk->sizes[1], result);
    return values;
}

static bool are_equal(struct values a, struct values b)
{
    return a.of[0] == b.of[0] && a.of[1] == b.of[1];
}

static void rule_on(const struct chunk *chunk, size_t result, struct values got,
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

/* `expected` may hold another width's legal results by now, so it is folded too if need be. */
static bool folds_to_expected(const struct chunk *chunk, const unsigned char *got)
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

static bool each_is_legal(const struct chunk *chunk, unsigned char *const *got)
{
    for (size_t result = 0; result < chunk->results; result++) {
        struct values values = values_at(chunk, got, result);
        struct clv_ruling ruling;

        if (are_equal(values, values_at(chunk, chunk->expected, result)))
            continue;
        rule_on(chunk, result, values, &ruling);
        if (ruling.rule)
            return false;
    }
    return true;
}

static bool accept_if_legal(const struct chunk *chunk, unsigned char *const *got)
{
    if (is_as_expected(chunk, got))
        return true;
    if (!chunk->block->has_operands)
        clv_block_generate(chunk->block, chunk->from, chunk->lanes, chunk->operands);
    if (!folds_to_expected(chunk, got[0]) && !each_is_legal(chunk, got))
        return false;
    copy_results(chunk, chunk->expected, got);
    return true;
}

struct screening {
    unsigned char *const *got;
    bool poisons;
    struct clv_poison poison[CLV_MAX_OUTPUTS];
    atomic_bool is_clean;
};

static clv_status screen_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    struct screening *screening = argument;

    for (; from < to; from += CLV_CHUNK) {
        struct chunk chunk = chunk_at(block, from, to);
        unsigned char *got[CLV_MAX_OUTPUTS] = { 0 };
        unsigned char *kept[CLV_MAX_OUTPUTS] = { 0 };

        clv_results_at(block, screening->got, from, got);
        block->is_suspect[from / CLV_CHUNK] = !accept_if_legal(&chunk, got);
        if (block->is_suspect[from / CLV_CHUNK]) {
            atomic_store(&screening->is_clean, false);
            clv_results_at(block, block->first_run, from, kept);
            copy_results(&chunk, kept, got);
        }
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
    CLV_TRY(clv_block_for_shares(block, screen_share, &screening));
    *is_clean = atomic_load(&screening.is_clean);
    return CLV_OK;
}

/* A wrong value can equal the poison by chance, but then the other run has it too. */
static bool is_unwritten(const struct chunk *chunk, struct values got, struct values other,
                         bool in_second_run)
{
    for (size_t k = 0; k < chunk->block->sweep->output_count; k++) {
        uint64_t magnitude = clv_low_bits(8 * chunk->sizes[k] - 1);

        if (got.of[k] != other.of[k] &&
            !((got.of[k] ^
               clv_block_poison(chunk->block, chunk->block->shape, k, in_second_run).pattern) &
              magnitude))
            return true;
    }
    return false;
}

/* Rules on a result that the two runs disagree about, and gives the value to report. */
static struct values rule_on_disagreement(const struct chunk *chunk, size_t result,
                                          struct values first, struct values second,
                                          struct clv_ruling *ruling)
{
    const struct clv_block *block = chunk->block;
    struct clv_ruling other;

    rule_on(chunk, result, first, ruling);
    rule_on(chunk, result, second, &other);
    if (ruling->rule && is_unwritten(chunk, first, second, false))
        ruling->rule = CLV_RULE_UNWRITTEN;
    else if (ruling->rule && !other.rule)
        ruling->rule = CLV_RULE_INTERMITTENT;
    if (other.rule && is_unwritten(chunk, second, first, true))
        other.rule = CLV_RULE_UNWRITTEN;
    else if (other.rule && !ruling->rule)
        other.rule = CLV_RULE_INTERMITTENT;
    if (!other.rule ||
        (ruling->rule && !clv_is_waived(block->tally.waived, ruling->rule, block->variant)))
        return first;
    *ruling = other;
    return second;
}

static clv_status judge_chunk(const struct chunk *chunk, unsigned char *const *first_run,
                              unsigned char *const *second_run, struct clv_tally *tally)
{
    for (size_t result = 0; result < chunk->results; result++) {
        struct values got = values_at(chunk, first_run, result);
        struct values again = values_at(chunk, second_run, result);
        struct clv_ruling ruling;

        if (!are_equal(got, again))
            got = rule_on_disagreement(chunk, result, got, again, &ruling);
        else if (!are_equal(got, values_at(chunk, chunk->expected, result)))
            rule_on(chunk, result, got, &ruling);
        else
            continue;
        if (ruling.rule)
            CLV_TRY(clv_tally_result(chunk->block, tally,
                                     chunk->from + result * chunk->lanes_per_result, &ruling,
                                     got.of));
    }
    return CLV_OK;
}

static clv_status judge_share(struct clv_block *block, size_t from, size_t to, void *monitor)
{
    clv_status status = CLV_OK;
    struct clv_tally tally;

    clv_tally_init_like(&tally, &block->pass->result->tally);
    for (; status == CLV_OK && from < to; from += CLV_CHUNK) {
        bool is_suspect = block->is_suspect[from / CLV_CHUNK];
        struct chunk chunk = chunk_at(block, from, to);
        unsigned char *first[CLV_MAX_OUTPUTS] = { 0 };
        unsigned char *second[CLV_MAX_OUTPUTS] = { 0 };

        clv_results_at(block, is_suspect ? block->first_run : block->expected, from, first);
        clv_results_at(block, block->second_run, from, second);
        if (is_suspect || !accept_if_legal(&chunk, second))
            status = judge_chunk(&chunk, first, second, &tally);
    }
    clv_lock(monitor);
    if (clv_tally_merge(&block->tally, &tally) != CLV_OK)
        status = CLV_ENOMEM;
    clv_unlock(monitor);
    return status;
}

clv_status clv_judge_both_runs(struct clv_block *block)
{
    return clv_block_for_shares(block, judge_share, &block->pass->monitor);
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
