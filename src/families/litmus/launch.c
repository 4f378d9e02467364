#include "families/litmus/launch.h"

#include "engine/contention/contest.h"
#include "engine/contention/meeting.h"

#include <string.h>

static clv_status launch_kernel(const struct clv_litmus_launch *launch, uint32_t patience)
{
    const struct clv_litmus_plan *plan = &launch->plan;
    struct clv_exchange *exchange = launch->exchange;
    const uint32_t numbers[] = { plan->players, plan->size.steps, plan->stay, plan->stride,
                                 plan->shuffle, plan->stress,     plan->key,  patience };
    struct clv_launch call = { .items = plan->items, .group = plan->size.group };

    clv_exchange_add_arguments(exchange, &call);
    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++)
        CLV_ARGUMENT(&call, numbers[i]);
    if (launch->shape->form & CLV_LITMUS_IN_LOCAL)
        clv_add_argument(&call, 2 * sizeof(cl_uint) * plan->team_instances, NULL);
    return clv_exchange_launch(exchange, launch->shape, &call);
}

clv_status clv_litmus_launch(const struct clv_litmus_launch *launch, uint32_t patience,
                             int32_t arrivals)
{
    struct clv_exchange *exchange = launch->exchange;

    exchange->count = CLV_LITMUS_BUFFERS;
    for (size_t i = 0; i < CLV_LITMUS_BUFFERS; i++)
        exchange->sizes[i] = sizeof(cl_uint) * launch->plan.words[i];
    CLV_TRY(clv_exchange_open(exchange));
    for (size_t i = 0; i < CLV_LITMUS_BUFFERS; i++)
        if (i != CLV_LITMUS_SEEN)
            memset(exchange->images[i], 0, exchange->sizes[i]);
    ((cl_int *)exchange->images[CLV_LITMUS_MEETING])[CLV_MEETING_ARRIVALS] = arrivals;
    for (size_t i = 0; i < CLV_LITMUS_BUFFERS; i++)
        CLV_TRY(clv_exchange_send(exchange, i));
    CLV_TRY(launch_kernel(launch, patience));
    for (size_t i = 0; i < CLV_LITMUS_SCRATCH; i++)
        CLV_TRY(clv_exchange_fetch(exchange, i));
    return CLV_OK;
}

static uint32_t legal_outcomes(const struct clv_litmus_launch *launch)
{
    return clv_legal_outcomes(launch->subject->test,
                              clv_litmus_ordering_of(launch->subject, launch->shape));
}

static void tell_story(const struct clv_litmus_launch *launch, enum clv_rule rule,
                       const clv_mismatch *mismatch, uint32_t instance, struct clv_text *detail)
{
    static const char *const formations[] = { "each within a work-group", "across many work-groups",
                                              "across a pair of work-groups" };
    const char *names = launch->subject->test->observed;

    if (rule == CLV_RULE_OVERRUN)
        clv_text_add(detail, "the bytes after a buffer changed, in a launch");
    else
        clv_text_add(detail, "%c=%u %c=%u in instance %u", names[0], (uint32_t)mismatch->got[0],
                     names[1], (uint32_t)mismatch->got[1], instance);
    clv_text_add(detail, " of %u, %s", launch->plan.size.instances,
                 formations[launch->plan.size.formation]);
}

static clv_status report(const struct clv_litmus_launch *launch, enum clv_rule rule,
                         uint32_t instance, const uint32_t got[2])
{
    const struct clv_case *subject = &launch->subject->base;
    struct clv_text call = { 0 }, detail = { 0 };
    clv_mismatch mismatch = {
        .width = launch->shape->width,
        .output_count = rule == CLV_RULE_OVERRUN ? 0 : 2,
        .output_types = { CLV_UINT, CLV_UINT },
        .index = clv_litmus_pack(&launch->plan, instance),
        .got = { got[0], got[1] },
        .variant = launch->shape->variant,
    };

    if (!clv_tally_count(&subject->result->tally, rule, mismatch.width, mismatch.variant,
                         mismatch.index))
        return CLV_OK;
    for (uint32_t outcome = 0; mismatch.output_count && outcome < CLV_OTHER_OUTCOME; outcome++) {
        if (!(legal_outcomes(launch) >> outcome & 1))
            continue;
        mismatch.expected[mismatch.expected_count][0] = outcome / CLV_LITMUS_VALUES;
        mismatch.expected[mismatch.expected_count++][1] = outcome % CLV_LITMUS_VALUES;
    }
    clv_litmus_write_call(subject, launch->shape, &call);
    tell_story(launch, rule, &mismatch, instance, &detail);
    return clv_keep_told_mismatch(&subject->result->tally, rule, &mismatch, &call, &detail);
}

static uint32_t observe(const struct clv_litmus_launch *launch, size_t which, uint32_t instance)
{
    char name = launch->subject->test->observed[which];
    const uint32_t *words = launch->exchange->images[clv_litmus_buffer_of(name)];

    return words[clv_litmus_word_of(&launch->plan, name, instance)];
}

clv_status clv_litmus_judge(const struct clv_litmus_launch *launch, struct clv_litmus_tally *tally)
{
    uint64_t poison = clv_exchange_poison(sizeof(cl_uint));
    uint32_t legal = legal_outcomes(launch);

    *tally = (struct clv_litmus_tally){ .is_faulty = clv_exchange_is_overrun(launch->exchange) };
    if (tally->is_faulty)
        CLV_TRY(report(launch, CLV_RULE_OVERRUN, 0, (const uint32_t[2]){ 0 }));
    for (uint32_t instance = 0; instance < launch->plan.size.instances; instance++) {
        const uint32_t got[2] = { observe(launch, 0, instance), observe(launch, 1, instance) };
        uint32_t outcome = got[0] < CLV_LITMUS_VALUES && got[1] < CLV_LITMUS_VALUES
                               ? CLV_OUTCOME(got[0], got[1])
                               : CLV_OTHER_OUTCOME;

        tally->counts[outcome]++;
        if (legal >> outcome & 1)
            continue;
        tally->is_faulty = true;
        CLV_TRY(report(launch,
                       got[0] == poison || got[1] == poison ? CLV_RULE_UNWRITTEN
                                                            : CLV_RULE_FORBIDDEN_OUTCOME,
                       instance, got));
    }
    return CLV_OK;
}
