/* The ULP checker. Each distinct chunk of results goes through the family's fast filter once, and
 * the judge confirms each kind of fault that it finds. A later variant that gives the same results
 * has the same faults, so a fault that is everywhere costs little more than none. */
#include "base/random.h"
#include "sweep/checker.h"
#include "sweep/mismatch.h"
#include "sweep/paths.h"

#include <float.h>
#include <string.h>

_Static_assert((int)CLV_RULE_COUNT <= (int)CLV_UNSURE, "a 32-bit mask has a bit for each");

enum { LEGAL = 1U << CLV_RULE_NONE };

/* True if the judge agrees with the screen, or the screen was unsure. An audit that agrees adds no
 * error, since which lanes are audited depends on where the launches end. */
static bool ask_judge(const struct clv_chunk *chunk, unsigned char *const *got, size_t lane,
                      struct clv_findings *findings)
{
    uint8_t found = findings->rules[lane];
    struct clv_ruling ruling;

    clv_chunk_rule_on(chunk, lane, clv_outputs_at(chunk, got, lane), &ruling);
    findings->rules[lane] = (uint8_t)ruling.rule;
    findings->remarks |= ruling.remarks;
    if (found != ruling.rule)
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

    if (first >= block->pass->schedule.extra_end && chunk->from % CLV_SHARE)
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

/* Finds the rule that each of the chunk's results breaks, and records their errors. Gives a bit for
 * each rule. `confirmed` has one for each that the judge has agreed with in this share. */
static uint32_t find_rules(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed,
                           struct clv_findings *findings)
{
    const struct clv_block *block = chunk->block;
    struct clv_pass *pass = block->pass;
    uint64_t first = block->extent.first + chunk->from;
    struct clv_lanes lanes = { .loops = pass->engine->loops,
                               .width = block->variant->width,
                               .first = first,
                               .is_long_run = clv_is_in_long_run(&pass->inputs, first),
                               .count = chunk->lanes };

    if (block->has_operands && !block->has_known)
        lanes.following =
            (size_t)clv_min(clv_round_up(chunk->from + 1, CLV_SHARE), block->extent.count) -
            chunk->from - chunk->lanes;
    clv_chunk_need_operands(chunk);
    for (size_t k = 0; k < block->sweep->operand_count; k++)
        lanes.operands[k] = chunk->operands[k];
    for (size_t k = 0; k < block->sweep->output_count; k++)
        lanes.outputs[k] = got[k];
    findings->remarks = 0;
    block->sweep->rules->screen(block->sweep, &lanes, findings);
    judge_unsure_and_confirm(chunk, got, confirmed, findings);
    forget_unjudged(chunk, findings);
    clv_errors_add(&pass->errors, &lanes, block->number, first, findings);
    return lanes.loops->present(findings->rules, chunk->lanes) & ~(uint32_t)LEGAL;
}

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
static bool is_saturated(const struct clv_chunk *chunk, uint32_t broken)
{
    const struct clv_block *block = chunk->block;

    return !(broken & ~block->saturated_rules) &&
           block->pass->engine->loops->occurrences(CLV_RULE_NONE, UINT8_MAX, 1,
                                                   block->rules + chunk->from,
                                                   chunk->lanes) < chunk->lanes / 2;
}

/* Gives the rules that are still broken. */
static uint32_t excuse_usual(const struct clv_chunk *chunk, unsigned char *const *got,
                             uint8_t *rules)
{
    uint32_t broken = 0;

    for (size_t lane = 0; lane < chunk->lanes; lane++) {
        if (clv_is_usual(chunk, lane, clv_outputs_at(chunk, got, lane)))
            rules[lane] = CLV_RULE_NONE;
        if (rules[lane])
            broken |= 1U << rules[lane];
    }
    return broken;
}

/* Makes `got` the known results, with the rule that each breaks. */
static bool screen_chunk(struct clv_chunk *chunk, unsigned char *const *got, uint32_t *confirmed)
{
    struct clv_block *block = chunk->block;
    struct clv_findings findings;
    uint32_t broken;

    if (chunk->usual[0] && clv_chunk_equals(chunk, got, chunk->usual)) {
        block->broken[chunk->from / CLV_CHUNK] = 0;
        clv_chunk_copy(chunk, chunk->known, got);
        return false;
    }
    if (block->has_known && clv_chunk_equals(chunk, got, chunk->known))
        return false;
    broken = find_rules(chunk, got, confirmed, &findings);
    if (broken && chunk->usual[0])
        broken = excuse_usual(chunk, got, findings.rules);
    block->broken[chunk->from / CLV_CHUNK] = broken;
    if (broken)
        memcpy(block->rules + chunk->from, findings.rules, chunk->lanes);
    clv_chunk_copy(chunk, chunk->known, got);
    return (broken && !is_saturated(chunk, broken)) || holds_poison(chunk, got);
}

struct taking {
    unsigned char *const *got;
    atomic_bool holds_poison;
    bool copies;
};

static clv_status take_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    struct taking *taking = argument;

    for (; from < to; from += CLV_CHUNK) {
        struct clv_chunk chunk = clv_chunk_at(block, from, to);
        unsigned char *got[CLV_MAX_OUTPUTS] = { 0 };

        clv_outputs_from(block, taking->got, from, got);
        if (taking->copies) {
            clv_chunk_copy(&chunk, chunk.known, got);
            block->broken[from / CLV_CHUNK] = 0;
        } else if (holds_poison(&chunk, got)) {
            atomic_store(&taking->holds_poison, true);
        }
    }
    return CLV_OK;
}

static clv_status take_as_legal(struct clv_block *block, unsigned char *const *got)
{
    struct taking taking = { .got = got };

    CLV_TRY(clv_block_for_shares(block, take_share, &taking));
    if (atomic_load(&taking.holds_poison))
        return CLV_OK;
    taking.copies = block->has_known = block->was_recalled = true;
    return clv_block_for_shares(block, take_share, &taking);
}

/* One share's tally. */
struct count {
    struct clv_tally tally;
    uint32_t full; /* a bit for each rule of which enough earlier mismatches are kept */
    uint32_t confirmed;
    enum clv_rerun rerun;
};

static clv_status count_one(struct count *count, struct clv_chunk *chunk, size_t lane,
                            clv_rule rule, struct clv_outputs got)
{
    const struct clv_block *block = chunk->block;
    struct clv_ruling ruling;

    if (!clv_is_judged(block, block->extent.first + chunk->from + lane))
        return CLV_OK;
    if (count->full >> rule & 1) {
        clv_tally_count_more(&count->tally, rule, block->variant->width, block->variant_name,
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
    if (clv_tally_has_enough(&count->tally, rule, block->variant->width, block->variant_name,
                             UINT64_MAX))
        count->full |= 1U << rule;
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

static clv_status count_rule(struct count *count, struct clv_chunk *chunk, clv_rule rule)
{
    const struct clv_block *block = chunk->block;
    const uint8_t *rules = block->rules + chunk->from;
    bool is_whole = can_count_at_once(chunk, &count->tally);
    size_t lane = 0;

    for (; lane < chunk->lanes && !(is_whole && count->full >> rule & 1); lane++)
        if (rules[lane] == rule)
            CLV_TRY(count_one(count, chunk, lane, rule, clv_outputs_at(chunk, chunk->known, lane)));
    clv_tally_count_more(&count->tally, rule, block->variant->width, block->variant_name,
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

    find_rules(chunk, second, &count->confirmed, &findings);
    for (size_t lane = 0; lane < chunk->lanes; lane++) {
        const struct clv_outputs got[2] = { clv_outputs_at(chunk, chunk->known, lane),
                                            clv_outputs_at(chunk, second, lane) };
        struct clv_run_finding runs[2] = {
            { .rule = first_is_legal ? CLV_RULE_NONE : block->rules[chunk->from + lane] },
            { .rule = findings.rules[lane] },
        };
        size_t blamed = 0;

        if (!clv_outputs_equal(got[0], got[1])) {
            find_unwritten(chunk, got, poison, runs);
            blamed = clv_blame_a_run(runs, count->tally.rules, block->variant_name);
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

    clv_outputs_from(chunk->block, chunk->block->second_run, chunk->from, second);
    if (count->rerun && !clv_chunk_equals(chunk, second, chunk->known))
        return count_differing_runs(count, chunk, second);
    for (int rule = 0; broken >> rule; rule++)
        if (broken >> rule & 1)
            CLV_TRY(count_rule(count, chunk, (clv_rule)rule));
    return CLV_OK;
}

struct counting {
    enum clv_rerun rerun;
    uint32_t full;
};

static clv_status count_share(struct clv_block *block, size_t from, size_t to, void *argument)
{
    const struct counting *counting = argument;
    struct count count = { .full = counting->full, .rerun = counting->rerun };
    clv_status status = CLV_OK;

    clv_tally_init_like(&count.tally, &block->pass->result->tally);
    for (; status == CLV_OK && from < to; from += CLV_CHUNK) {
        struct clv_chunk chunk = clv_chunk_at(block, from, to);

        status = count_chunk(&count, &chunk);
    }
    return clv_block_take_tally(block, &count.tally, status);
}

static uint32_t full_rules(const struct clv_block *block)
{
    struct clv_pass *pass = block->pass;
    uint32_t full = 0;

    clv_lock(&pass->monitor);
    for (int rule = CLV_RULE_NONE + 1; !pass->inputs.given && rule < CLV_RULE_COUNT; rule++)
        if (clv_tally_has_enough(&pass->result->tally, (clv_rule)rule, block->variant->width,
                                 block->variant_name, block->extent.first))
            full |= 1U << rule;
    clv_unlock(&pass->monitor);
    return full;
}

/* Finds the rules that earlier blocks have failed the case on at this width, with all the
 * mismatches that will be kept. Under a waiver the second run stays, or the waiver would cover an
 * intermittent fault too. */
static void find_saturated_rules(struct clv_block *block)
{
    block->saturated_rules = full_rules(block);
    for (clv_rule rule = CLV_RULE_NONE + 1; block->saturated_rules >> rule; rule++)
        if (clv_is_waived(block->tally.rules, rule, block->variant_name))
            block->saturated_rules &= ~(1U << rule);
}

static clv_status tally(struct clv_block *block, enum clv_rerun rerun)
{
    struct counting counting = { .rerun = rerun };
    bool has_work = rerun != CLV_NO_RERUN;

    for (size_t from = 0; !has_work && from < block->extent.count; from += CLV_CHUNK)
        has_work = block->broken[from / CLV_CHUNK] != 0;
    if (!has_work)
        return CLV_OK;
    counting.full = full_rules(block);
    return clv_block_for_shares(block, count_share, &counting);
}

static clv_status begin_pass(struct clv_pass *pass)
{
    return clv_errors_init(&pass->errors, pass->sweep, &pass->monitor);
}

static clv_status report(struct clv_pass *pass)
{
    uint32_t remarks = clv_remarks_of(&pass->errors) & ~CLV_GROSS_ERROR;

    pass->result->has_gross_error = clv_remarks_of(&pass->errors) & CLV_GROSS_ERROR;
    for (size_t bit = 0; remarks >> bit; bit++)
        if (remarks >> bit & 1)
            CLV_TRY(clv_result_add_note(pass->result, "%s", pass->sweep->rules->remarks[bit]));
    if (atomic_load(&pass->screen_erred))
        CLV_TRY(clv_result_add_note(
            pass->result,
            "an audit overruled the fast reference, so the results near it were judged one by one; "
            "a library of the host's may be at fault"));
    return clv_errors_report(&pass->errors, pass->result);
}

static unsigned char *const *screened_results(const struct clv_block *block, size_t from)
{
    (void)from;
    return block->known;
}

const struct clv_checker clv_ulp_checker = {
    .bytes_a_lane = 1,
    .shared_block_mib = 8,  /* most of its arrays lie idle while it passes */
    .blocks_per_digest = 1, /* its digests come from the host's copy of a block */
    .begin_pass = begin_pass,
    .report = report,
    .begin_screen = find_saturated_rules,
    .take_as_legal = take_as_legal,
    .screen_chunk = screen_chunk,
    .tally = tally,
    .screened_results = screened_results,
    .verify_by_digest = clv_verify_ulp_by_digest,
};
