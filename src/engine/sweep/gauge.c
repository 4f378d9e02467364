#include "engine/sweep/gauge.h"

#include "engine/sweep/mismatch.h"
#include "engine/sweep/screening.h"
#include "engine/sweep/two_runs.h"

#include <string.h>

/* Nobody knew the answers when the poison was chosen, so it may be a legal one. */
static bool holds_poison(const struct clv_chunk *chunk, unsigned char *const *got)
{
    struct clv_outputs poison = clv_chunk_poison(chunk, false);

    for (size_t k = 0; k < chunk->block->sweep->output_count; k++)
        if (chunk->block->pass->engine->loops->occurrences(poison.of[k],
                                                           clv_low_bits(8 * chunk->sizes[k] - 1),
                                                           chunk->sizes[k], got[k], chunk->lanes))
            return true;
    return false;
}

/* Mostly wrong, in ways that second runs have confirmed at this width. One more would only cost. */
static bool is_known_flood(const struct clv_chunk *chunk, uint32_t broken)
{
    const struct clv_block *block = chunk->block;

    return !(broken & ~block->floods) &&
           block->pass->engine->loops->occurrences(CLV_RULE_NONE, UINT8_MAX, 1,
                                                   block->rules + chunk->from,
                                                   chunk->lanes) < chunk->lanes / 2;
}

/* Gives the rules that are still broken. */
static uint32_t excuse_expected(const struct clv_chunk *chunk, unsigned char *const *got,
                                uint8_t *rules)
{
    uint32_t broken = 0;

    for (size_t lane = 0; lane < chunk->lanes; lane++) {
        if (clv_outputs_equal(clv_outputs_at(chunk, got, lane),
                              clv_outputs_at(chunk, chunk->expected, lane)))
            rules[lane] = CLV_RULE_NONE;
        if (rules[lane])
            broken |= 1U << rules[lane];
    }
    return broken;
}

bool clv_gauge_first_run(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed)
{
    struct clv_block *block = chunk->block;
    struct clv_findings findings;
    uint32_t broken;

    if (block->is_gauged && clv_chunk_is_as_expected(chunk, got))
        return false;
    broken = clv_find_rules(chunk, got, confirmed, &findings);
    if (broken && block->is_gauged && block->excuses_expected)
        broken = excuse_expected(chunk, got, findings.rules);
    block->broken[chunk->from / CLV_CHUNK] = broken;
    if (broken)
        memcpy(block->rules + chunk->from, findings.rules, chunk->lanes);
    clv_chunk_copy(chunk, chunk->expected, got);
    return (broken && !is_known_flood(chunk, broken)) || holds_poison(chunk, got);
}

/* One share's tally. */
struct count {
    struct clv_tally tally;
    uint32_t sated; /* a bit for each rule of which enough earlier mismatches are kept */
    uint32_t confirmed;
    enum clv_rerun rerun;
};

static clv_status count_one(struct count *count, struct clv_chunk *chunk, size_t lane,
                            enum clv_rule rule, struct clv_outputs got)
{
    const struct clv_block *block = chunk->block;
    struct clv_ruling ruling;

    if (!clv_is_judged(block, block->extent.first + chunk->from + lane))
        return CLV_OK;
    if (count->sated >> rule & 1) {
        clv_tally_count_more(&count->tally, rule, block->shape->width, block->variant,
                             block->extent.first + chunk->from + lane, 1);
        return CLV_OK;
    }
    clv_chunk_need_operands(chunk);
    clv_chunk_rule_on(chunk, lane, got, &ruling);
    if (rule == CLV_RULE_UNWRITTEN || (rule == CLV_RULE_INTERMITTENT && ruling.rule))
        ruling.rule = rule;
    if (ruling.rule != rule)
        atomic_store(&block->pass->screen_erred, true);
    if (!ruling.rule)
        return CLV_OK;
    CLV_TRY(clv_tally_result(block, &count->tally, chunk->from + lane, &ruling, got.of));
    if (clv_tally_has_enough(&count->tally, rule, block->shape->width, block->variant, UINT64_MAX))
        count->sated |= 1U << rule;
    return CLV_OK;
}

static bool can_count_at_once(const struct clv_chunk *chunk, const struct clv_tally *tally)
{
    const struct clv_block *block = chunk->block;
    uint64_t first = block->extent.first + chunk->from;

    return !block->pass->inputs.given && clv_is_judged(block, first) &&
           clv_is_judged(block, first + chunk->lanes - 1) &&
           !clv_level_ends_within(tally, first, chunk->lanes);
}

static clv_status count_rule(struct count *count, struct clv_chunk *chunk, enum clv_rule rule)
{
    const struct clv_block *block = chunk->block;
    const uint8_t *rules = block->rules + chunk->from;
    bool is_whole = can_count_at_once(chunk, &count->tally);
    size_t lane = 0;

    for (; lane < chunk->lanes && !(is_whole && count->sated >> rule & 1); lane++)
        if (rules[lane] == rule)
            CLV_TRY(
                count_one(count, chunk, lane, rule, clv_outputs_at(chunk, chunk->expected, lane)));
    clv_tally_count_more(&count->tally, rule, block->shape->width, block->variant,
                         block->extent.first + chunk->from,
                         block->pass->engine->loops->occurrences(rule, UINT8_MAX, 1, rules + lane,
                                                                 chunk->lanes - lane));
    return CLV_OK;
}

/* Any value of a first output is owed, but a second one only where its value is demanded. */
static void find_unwritten(const struct clv_chunk *chunk, const struct clv_outputs got[2],
                           const struct clv_outputs poison[2], struct clv_run_finding runs[2])
{
    for (size_t run = 0; run < 2; run++)
        runs[run].is_unwritten = clv_has_unwritten(chunk, got[run], got[!run], poison[run]);
    if (clv_is_unwritten(chunk, got[0], got[1], poison[0], 0) &&
        clv_is_unwritten(chunk, got[1], got[0], poison[1], 0))
        runs[0].rule = CLV_RULE_UNWRITTEN;
}

static clv_status count_differing_runs(struct count *count, struct clv_chunk *chunk,
                                       unsigned char *const *second)
{
    const struct clv_block *block = chunk->block;
    const struct clv_outputs poison[2] = { clv_chunk_poison(chunk, false),
                                           clv_chunk_poison(chunk, count->rerun ==
                                                                       CLV_RERUN_ON_OTHER_POISON) };
    bool first_is_legal = !block->broken[chunk->from / CLV_CHUNK];
    struct clv_findings findings;

    clv_find_rules(chunk, second, &count->confirmed, &findings);
    for (size_t lane = 0; lane < chunk->lanes; lane++) {
        const struct clv_outputs got[2] = { clv_outputs_at(chunk, chunk->expected, lane),
                                            clv_outputs_at(chunk, second, lane) };
        struct clv_run_finding runs[2] = {
            { .rule = first_is_legal ? CLV_RULE_NONE : block->rules[chunk->from + lane] },
            { .rule = findings.rules[lane] },
        };
        size_t blamed = 0;

        if (!clv_outputs_equal(got[0], got[1])) {
            find_unwritten(chunk, got, poison, runs);
            blamed = clv_blame_a_run(runs, count->tally.waived, block->variant);
        }
        if (runs[blamed].rule)
            CLV_TRY(count_one(count, chunk, lane, runs[blamed].rule, got[blamed]));
    }
    return CLV_OK;
}

static clv_status count_chunk(struct count *count, struct clv_chunk *chunk)
{
    uint32_t broken = chunk->block->broken[chunk->from / CLV_CHUNK];
    unsigned char *second[CLV_MAX_OUTPUTS] = { 0 };

    clv_results_at(chunk->block, chunk->block->second_run, chunk->from, second);
    if (count->rerun && !clv_chunk_is_as_expected(chunk, second))
        return count_differing_runs(count, chunk, second);
    for (int rule = 0; broken >> rule; rule++)
        if (broken >> rule & 1)
            CLV_TRY(count_rule(count, chunk, (enum clv_rule)rule));
    return CLV_OK;
}

struct counting {
    enum clv_rerun rerun;
    uint32_t sated;
};

static clv_status count_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    const struct counting *counting = argument;
    struct count count = { .sated = counting->sated, .rerun = counting->rerun };
    clv_status status = CLV_OK;

    clv_tally_init_like(&count.tally, &block->pass->result->tally);
    for (; status == CLV_OK && from < to; from += CLV_CHUNK) {
        struct clv_chunk chunk = clv_chunk_at(block, from, to);

        status = count_chunk(&count, &chunk);
    }
    return clv_block_take_tally(block, &count.tally, status);
}

static uint32_t sated_rules(const struct clv_block *block)
{
    struct clv_pass *pass = block->pass;
    uint32_t sated = 0;

    clv_lock(&pass->monitor);
    for (int rule = CLV_RULE_NONE + 1; !pass->inputs.given && rule < CLV_RULE_COUNT; rule++)
        if (clv_tally_has_enough(&pass->result->tally, (enum clv_rule)rule, block->shape->width,
                                 block->variant, block->extent.first))
            sated |= 1U << rule;
    clv_unlock(&pass->monitor);
    return sated;
}

/* Under a waiver the second run stays, or the waiver would cover an intermittent fault too. */
uint32_t clv_known_floods(const struct clv_block *block)
{
    uint32_t floods = sated_rules(block);

    for (int rule = CLV_RULE_NONE + 1; floods >> rule; rule++)
        if (clv_is_waived(block->tally.waived, (enum clv_rule)rule, block->variant))
            floods &= ~(1U << rule);
    return floods;
}

clv_status clv_tally_gauged(struct clv_block *block, enum clv_rerun rerun)
{
    struct counting counting = { .rerun = rerun };
    bool has_work = rerun != CLV_NO_RERUN;

    for (size_t from = 0; !has_work && from < block->extent.count; from += CLV_CHUNK)
        has_work = block->broken[from / CLV_CHUNK] != 0;
    if (!has_work)
        return CLV_OK;
    counting.sated = sated_rules(block);
    return clv_block_for_shares(block, count_share, &counting);
}
