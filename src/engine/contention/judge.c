#include "engine/contention/judge.h"

#include "engine/contention/exchange.h"

#include <inttypes.h>

static const struct clv_operation *operation_of(const struct clv_heat *heat)
{
    return heat->contest->rules->operation(heat->contest, heat->shape);
}

static void gather_calls(const struct clv_heat *heat, const void *olds,
                         struct clv_location *location)
{
    const struct clv_type_info *type = clv_type_info(heat->contest->type);
    const struct clv_operation *operation = operation_of(heat);
    const struct clv_arrangement *plan = &heat->plan;
    uint32_t first = clv_first_call(plan, location->cell), sharers = clv_sharers(plan), rank = 0;

    for (uint32_t step = 0; step < plan->stay; step++) {
        for (uint32_t sharer = 0; sharer < sharers; sharer++, rank++) {
            uint64_t old =
                clv_load(olds, type->size, first + step * plan->items + sharer * plan->lanes);
            uint64_t stored = operation->apply(type, old, location->script.operands[rank]);

            location->calls[rank] = (struct clv_call){ sharer, old, stored & clv_all_bits(type) };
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
            operation_of(heat)->overwrites && location->last == location->calls[rank].stored;
    location->finding = (struct clv_finding){
        .rule = is_legal ? CLV_RULE_NONE : CLV_RULE_FINAL_VALUE,
        .story = "no order of the calls leaves this value",
        .witness_count = crowd == 1,
        .has_expected = true,
        .expected = location->script.last,
        .got = location->last,
    };
}

/* A call may return the poison by right, so that counts only in a history that is illegal. */
static void look_for_poison(const struct clv_heat *heat, struct clv_location *location)
{
    uint64_t poison = clv_exchange_poison(clv_type_size(heat->contest->type));

    for (uint32_t rank = 0; rank < clv_crowd(&heat->plan); rank++) {
        if (location->calls[rank].returned != poison)
            continue;
        location->finding = (struct clv_finding){ .rule = CLV_RULE_UNWRITTEN,
                                                  .story = "a work-item left no result",
                                                  .witness_count = 1,
                                                  .witnesses = { rank },
                                                  .got = poison };
        return;
    }
}

clv_status clv_judge_location(const struct clv_heat *heat, const void *cells, const void *olds,
                              struct clv_scratch *scratch, struct clv_location *location)
{
    clv_draw_script(heat, location->cell, &location->script);
    location->last = clv_load(cells, clv_type_size(heat->contest->type), location->cell);
    gather_calls(heat, olds, location);
    if (heat->shape->form & CLV_FORM_DISCARDS) {
        judge_last_value(heat, location);
    } else {
        const struct clv_history history = {
            .first = location->script.first,
            .last = location->last,
            .calls = location->calls,
            .count = clv_crowd(&heat->plan),
            .is_known_short =
                !operation_of(heat)->overwrites && location->last != location->script.last,
        };

        CLV_TRY(clv_check_history(&history, scratch, &location->finding));
    }
    if (location->finding.rule || heat->shape->form & CLV_FORM_DISCARDS)
        look_for_poison(heat, location);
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
    if (operation_of(heat)->operand_count > 0)
        clv_text_add(detail, ", x = 0x%" PRIx64, location->script.operands[rank].x);
    if (operation_of(heat)->operand_count > 1)
        clv_text_add(detail, ", y = 0x%" PRIx64, location->script.operands[rank].y);
    if (!(heat->shape->form & CLV_FORM_DISCARDS) && location->finding.rule != CLV_RULE_UNWRITTEN)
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
    clv_status status;

    if (!clv_tally_count(tally, rule, mismatch.width, mismatch.variant, mismatch.index))
        return CLV_OK;
    contest->rules->write_call(contest, heat->shape, &call);
    tell_story(heat, location, &detail);
    mismatch.call = clv_text_string(&call);
    mismatch.detail = clv_text_string(&detail);
    status =
        call.failed || detail.failed ? clv_out_of_memory() : clv_tally_keep(tally, rule, &mismatch);
    clv_text_free(&call);
    clv_text_free(&detail);
    return status;
}
