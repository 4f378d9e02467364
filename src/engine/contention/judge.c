#include "engine/contention/judge.h"

#include "engine/contention/exchange.h"

#include <inttypes.h>

static void gather_calls(const struct clv_heat *heat, const void *olds,
                         struct clv_location *location)
{
    const struct clv_type_info *type = clv_type_info(heat->contest->type);
    const struct clv_operation *operation = clv_heat_operation(heat);
    const struct clv_arrangement *plan = &heat->plan;
    uint32_t first = clv_first_call(plan, location->cell), sharers = clv_sharers(plan), rank = 0;
    uint64_t poison = clv_exchange_poison(type->size);
    bool reports = heat->shape->form & CLV_FORM_REPORTS;

    location->first_poisoned = UINT32_MAX;
    for (uint32_t step = 0; step < plan->stay; step++) {
        for (uint32_t sharer = 0; sharer < sharers; sharer++, rank++) {
            uint32_t call = first + step * plan->items + sharer * plan->lanes;
            uint64_t raw = clv_load(olds, type->size, call);
            uint64_t old = clv_domain_fold(operation->domain, type, raw);
            uint64_t stored =
                clv_domain_fold(operation->domain, type,
                                operation->apply(type, old, location->script.operands[rank]));

            location->reports[rank] =
                reports ? clv_load(olds, type->size, clv_call_count(plan) + call) : 1;
            location->calls[rank] =
                (struct clv_call){ sharer, old, location->reports[rank] ? stored : old };
            if (raw == poison || location->reports[rank] == poison)
                location->first_poisoned = (uint32_t)clv_min(location->first_poisoned, rank);
        }
    }
}

/* All that can be asked where the returned values were discarded. */
static void judge_last_value(const struct clv_heat *heat, struct clv_location *location)
{
    uint32_t crowd = clv_crowd(&heat->plan);
    bool is_legal = location->last == location->script.last;

    for (uint32_t rank = crowd - clv_sharers(&heat->plan); rank < crowd; rank++)
        is_legal |=
            clv_heat_operation(heat)->overwrites && location->last == location->calls[rank].stored;
    location->finding = (struct clv_finding){
        .rule = is_legal ? CLV_RULE_NONE : CLV_RULE_FINAL_VALUE,
        .story = "no order of the calls leaves this value",
        .witness_count = crowd == 1,
        .has_expected = true,
        .expected = location->script.last,
        .got = location->last,
    };
}

static bool blame_call(struct clv_location *location, uint32_t rank, enum clv_rule rule,
                       const char *story, uint64_t got)
{
    location->finding = (struct clv_finding){
        .rule = rule, .story = story, .witness_count = 1, .witnesses = { rank }, .got = got
    };
    return true;
}

/* A load sees its work-item's store just before it, or another work-item's. */
static bool find_stale_load(const struct clv_heat *heat, struct clv_location *location)
{
    const struct clv_call *calls = location->calls;
    uint32_t crowd = clv_crowd(&heat->plan);

    for (uint32_t rank = 0; rank < crowd; rank++) {
        bool is_legal = calls[rank].returned == calls[rank].stored;

        for (uint32_t other = 0; !is_legal && other < crowd; other++)
            is_legal = calls[other].caller != calls[rank].caller &&
                       calls[other].stored == calls[rank].returned;
        if (!is_legal)
            return blame_call(location, rank, CLV_RULE_IMPOSSIBLE_VALUE,
                              "a load saw neither the store before it nor another work-item's",
                              calls[rank].returned);
    }
    return false;
}

bool clv_is_due_to_succeed(const struct clv_heat *heat, const struct clv_location *location,
                           uint32_t rank)
{
    return clv_heat_operation(heat)->operand_count < 2 ||
           location->calls[rank].returned == location->script.operands[rank].x;
}

/* NULL if the call's answer fits what it left in `expected`, which counts as the value returned. */
static const char *why_false_report(const struct clv_heat *heat,
                                    const struct clv_location *location, uint32_t rank)
{
    uint64_t found = location->calls[rank].returned, report = location->reports[rank];
    bool is_loop = clv_heat_operation(heat)->operand_count < 2,
         is_alone = clv_crowd(&heat->plan) == 1;
    bool is_due = clv_is_due_to_succeed(heat, location, rank);

    if (report > 1)
        return "it returned neither true nor false";
    if (report && is_alone && !is_loop &&
        location->script.operands[rank].x != location->script.first)
        return "it succeeded, though the bits differed";
    if (report)
        return is_due ? NULL : "it succeeded, but changed `expected`";
    if (is_alone && found != location->script.first)
        return "it failed, and did not write the value found back to `expected`";
    if (!is_due || heat->shape->form & CLV_FORM_MAY_FAIL)
        return NULL;
    if (is_loop)
        return "a loop of strong ones failed more often than others succeeded";
    return is_alone ? "it failed, though the values were equal"
                    : "it failed for no reason, or did not write back to `expected`";
}

static bool find_false_report(const struct clv_heat *heat, struct clv_location *location)
{
    for (uint32_t rank = 0; rank < clv_crowd(&heat->plan); rank++) {
        const char *story = why_false_report(heat, location, rank);

        if (story)
            return blame_call(location, rank, CLV_RULE_COMPARE_EXCHANGE, story,
                              location->calls[rank].returned);
    }
    return false;
}

static clv_status judge_history(const struct clv_heat *heat, struct clv_scratch *scratch,
                                struct clv_location *location)
{
    bool has_sure_end =
        !clv_heat_operation(heat)->overwrites && !(heat->shape->form & CLV_FORM_MAY_FAIL);
    const struct clv_history history = {
        .first = clv_heat_fold(heat, location->script.first),
        .last = location->last,
        .calls = location->calls,
        .count = clv_crowd(&heat->plan),
        .is_known_short = has_sure_end && location->last != location->script.last,
    };

    return clv_check_history(&history, scratch, &location->finding);
}

clv_status clv_judge_location(const struct clv_heat *heat, const void *cells, const void *olds,
                              struct clv_scratch *scratch, struct clv_location *location)
{
    uint32_t size = clv_type_size(heat->contest->type), form = heat->shape->form;

    clv_draw_script(heat, location->cell, &location->script);
    location->last = clv_heat_fold(heat, clv_load(cells, size, location->cell));
    gather_calls(heat, olds, location);
    if (form & (CLV_FORM_DISCARDS | CLV_FORM_READS_BACK)) {
        if (!(form & CLV_FORM_READS_BACK && find_stale_load(heat, location)))
            judge_last_value(heat, location);
    } else if (!(form & CLV_FORM_REPORTS && find_false_report(heat, location))) {
        CLV_TRY(judge_history(heat, scratch, location));
    }
    /* A call may return the poison by right, so that counts only in a history that is illegal. */
    if (location->first_poisoned != UINT32_MAX &&
        (location->finding.rule || form & CLV_FORM_DISCARDS ||
         clv_heat_operation(heat)->domain == CLV_TRUTHS))
        blame_call(location, location->first_poisoned, CLV_RULE_UNWRITTEN,
                   "a work-item left no result", clv_exchange_poison(size));
    return CLV_OK;
}

static void tell_call(const struct clv_heat *heat, const struct clv_location *location,
                      uint32_t rank, struct clv_text *detail)
{
    const struct clv_arrangement *plan = &heat->plan;
    const struct clv_call *call = &location->calls[rank];
    uint32_t first = clv_first_call(plan, location->cell);
    uint32_t item = first % plan->items + call->caller * plan->lanes;

    clv_text_add(detail, "\nwork-item %u of group %u, step %u", item, item / plan->group,
                 first / plan->items + rank / clv_sharers(plan));
    if (clv_heat_operation(heat)->operand_count > 0)
        clv_text_add(detail, ", x = 0x%" PRIx64, location->script.operands[rank].x);
    if (clv_heat_operation(heat)->operand_count > 1)
        clv_text_add(detail, ", y = 0x%" PRIx64, location->script.operands[rank].y);
    if (heat->shape->form & CLV_FORM_DISCARDS || location->finding.rule == CLV_RULE_UNWRITTEN)
        return;
    if (heat->shape->form & CLV_FORM_REPORTS)
        clv_text_add(detail, ": returned %s, with 0x%" PRIx64 " in `expected`",
                     location->reports[rank] ? "true" : "false", call->returned);
    else if (heat->shape->form & CLV_FORM_READS_BACK)
        clv_text_add(detail, ": read back 0x%" PRIx64, call->returned);
    else
        clv_text_add(detail, ": returned 0x%" PRIx64 ", so should leave 0x%" PRIx64, call->returned,
                     call->stored);
}

static void tell_story(const struct clv_heat *heat, const struct clv_location *location,
                       struct clv_text *detail)
{
    const struct clv_finding *finding = &location->finding;
    uint32_t crowd = clv_crowd(&heat->plan);

    clv_text_add(detail, "%s: %s, with %s", clv_rules[finding->rule].name, finding->story,
                 clv_formation_name(heat->plan.formation));
    if (finding->rule == CLV_RULE_OVERRUN)
        return;
    clv_text_add(detail, "\nlocation %u went from 0x%" PRIx64 " to 0x%" PRIx64 " in %u call%s",
                 location->cell, location->script.first, location->last, crowd,
                 crowd == 1 ? "" : "s");
    if (finding->rule == CLV_RULE_LOST_UPDATE)
        clv_text_add(detail, ", and not to 0x%" PRIx64, location->script.last);
    for (uint32_t i = 0; i < finding->witness_count; i++)
        tell_call(heat, location, finding->witnesses[i], detail);
}

clv_status clv_report_location(const struct clv_heat *heat, const struct clv_location *location,
                               enum clv_rule rule)
{
    const struct clv_contest *contest = heat->contest;
    struct clv_tally *tally = &contest->base.result->tally;
    struct clv_text call = { 0 }, detail = { 0 };
    clv_mismatch mismatch = {
        .width = heat->shape->width,
        .output_count = rule != CLV_RULE_OVERRUN,
        .expected_count = location->finding.has_expected,
        .output_types = { contest->type },
        .index = clv_pack_location(&heat->plan, heat->round, location->cell),
        .expected = { { location->finding.expected } },
        .got = { location->finding.got },
        .variant = heat->shape->variant,
    };

    if (!clv_tally_count(tally, rule, mismatch.width, mismatch.variant, mismatch.index))
        return CLV_OK;
    contest->rules->write_call(contest, heat->shape, &call);
    tell_story(heat, location, &detail);
    return clv_keep_told_mismatch(tally, rule, &mismatch, &call, &detail);
}
