#include "engine/sweep/screening.h"

#include "base/random.h"

#include <float.h>
#include <string.h>

_Static_assert((int)CLV_RULE_COUNT <= (int)CLV_UNSURE, "a 32-bit mask has a bit for each");

enum { LEGAL = 1U << CLV_RULE_NONE };

/* True if the judge agrees with the screen, or the screen was unsure. */
static bool ask_judge(const struct clv_chunk *chunk, unsigned char *const *got, size_t lane,
                      struct clv_findings *findings)
{
    uint8_t found = findings->rules[lane];
    struct clv_ruling ruling;

    clv_chunk_rule_on(chunk, lane, clv_outputs_at(chunk, got, lane), &ruling);
    findings->rules[lane] = (uint8_t)ruling.rule;
    findings->remarks |= ruling.remarks;
    if (found != ruling.rule || findings->errors[lane] < 0)
        findings->errors[lane] =
            ruling.has_error && ruling.error <= FLT_MAX ? (float)ruling.error : CLV_NO_ERROR;
    return found == ruling.rule || found == CLV_UNSURE;
}

static size_t next_with(const struct clv_findings *findings, int rule, size_t from, size_t count)
{
    const uint8_t *at = memchr(findings->rules + from, rule, count - from);

    return at ? (size_t)(at - findings->rules) : count;
}

/* One seeded lane of each chunk of the edges, and of each share's first chunk after them. */
static bool passes_audit(const struct clv_chunk *chunk, unsigned char *const *got,
                         struct clv_findings *findings)
{
    const struct clv_block *block = chunk->block;
    uint64_t first = block->extent.first + chunk->from;

    if (first >= block->pass->schedule.side_end && chunk->from % CLV_SHARE)
        return true;
    return ask_judge(chunk, got, (size_t)(clv_random(block->sweep->base.key, first) % chunk->lanes),
                     findings);
}

static void judge_unsure_and_confirm(const struct clv_chunk *chunk, unsigned char *const *got,
                                     uint32_t *confirmed, struct clv_findings *findings)
{
    struct clv_pass *pass = chunk->block->pass;
    size_t count = chunk->lanes;
    uint32_t present = pass->engine->loops->present(findings->rules, count);
    bool is_sound = passes_audit(chunk, got, findings);

    for (int rule = CLV_RULE_NONE + 1; is_sound && rule < CLV_RULE_COUNT; rule++)
        if ((present & ~*confirmed) >> rule & 1)
            is_sound = ask_judge(chunk, got, next_with(findings, rule, 0, count), findings);
    *confirmed = is_sound ? *confirmed | present : 0;
    if (!is_sound) {
        atomic_store(&pass->screen_erred, true);
        memset(findings->rules, CLV_UNSURE, count);
    }
    for (size_t lane = 0; (lane = next_with(findings, CLV_UNSURE, lane, count)) < count;)
        ask_judge(chunk, got, lane, findings);
}

/* A launch's last lanes only fill it out. */
static void forget_unjudged(const struct clv_chunk *chunk, struct clv_findings *findings)
{
    const struct clv_extent *extent = &chunk->block->extent;
    uint64_t first = extent->first + chunk->from;

    if (first >= extent->judged.first && first + chunk->lanes <= extent->judged.end)
        return;
    for (size_t lane = 0; lane < chunk->lanes; lane++) {
        if (first + lane < extent->judged.first || first + lane >= extent->judged.end) {
            findings->rules[lane] = CLV_RULE_NONE;
            findings->errors[lane] = CLV_NO_ERROR;
        }
    }
}

uint32_t clv_find_rules(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed,
                        struct clv_findings *findings)
{
    const struct clv_block *block = chunk->block;
    struct clv_pass *pass = block->pass;
    struct clv_lanes lanes = { .loops = pass->engine->loops,
                               .width = block->shape->width,
                               .is_long_run =
                                   clv_is_in_long_run(&pass->inputs, block->extent.first),
                               .count = chunk->lanes };

    clv_chunk_need_operands(chunk);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        lanes.operands[k] = chunk->operands[k];
    for (size_t k = 0; k < block->sweep->output_count; k++)
        lanes.outputs[k] = got[k];
    findings->remarks = 0;
    block->sweep->rules->screen(block->sweep, &lanes, findings);
    judge_unsure_and_confirm(chunk, got, confirmed, findings);
    forget_unjudged(chunk, findings);
    clv_errors_add(&pass->errors, &lanes, block->extent.first + chunk->from, findings->errors);
    if (findings->remarks & ~atomic_load(&pass->remarks))
        atomic_fetch_or(&pass->remarks, findings->remarks);
    return lanes.loops->present(findings->rules, chunk->lanes) & ~(uint32_t)LEGAL;
}
