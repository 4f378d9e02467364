#include "engine/contention/contest.h"

#include "engine/contention/kernel.h"
#include "engine/contention/reproducer.h"
#include "engine/contention/runner.h"
#include "engine/language.h"

enum { EMBEDDED_SHARE = 4 };

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;

    contest->rules->write_preamble(contest, text);
}

static void write_call(const struct clv_case *subject, const struct clv_shape *shape,
                       struct clv_text *text)
{
    const struct clv_contest *contest = (const struct clv_contest *)subject;

    if (shape->form & CLV_FORM_TWIN)
        clv_text_add(text, "*p = %s", contest->rules->operation(contest, shape)->formula);
    else
        contest->rules->write_call(contest, shape, text);
}

static const struct clv_case_kind contest_kind = {
    .write_preamble = write_preamble,
    .write_head = clv_contest_write_head,
    .write_body = clv_contest_write_body,
    .write_tail = clv_contest_write_tail,
    .write_call = write_call,
    .write_reproducer = clv_contest_write_reproducer,
    .run = clv_contest_run,
};

struct clv_shape *clv_add_scalar_shape(struct clv_case *subject, const char *variant, uint32_t form)
{
    return clv_case_append_shape(subject, (struct clv_shape){ .variant = variant,
                                                              .width = 1,
                                                              .is_main = !subject->shape_count,
                                                              .form = form });
}

void clv_contest_complete(struct clv_contest *contest)
{
    struct clv_case *subject = &contest->base;

    subject->kind = &contest_kind;
    clv_require_type(subject, contest->type);
    if (contest->is_local && !subject->settings->device->info.local_memory)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device has no local memory");
}

const struct clv_shape *clv_twin_of(const struct clv_case *subject)
{
    for (size_t i = 0; i < subject->shape_count; i++)
        if (subject->shapes[i].form & CLV_FORM_TWIN && subject->shapes[i].placement.program)
            return &subject->shapes[i];
    return NULL;
}

bool clv_is_contestant(const struct clv_shape *shape)
{
    return shape->placement.program && !(shape->form & CLV_FORM_TWIN);
}

uint32_t clv_rounds_for(const struct clv_settings *settings, uint32_t rounds)
{
    return (uint32_t)clv_divide_up(rounds, settings->device->info.embedded ? EMBEDDED_SHARE : 1);
}

clv_status clv_keep_told_mismatch(struct clv_tally *tally, enum clv_rule rule,
                                  clv_mismatch *mismatch, struct clv_text *call,
                                  struct clv_text *detail)
{
    clv_status status;

    mismatch->call = clv_text_string(call);
    mismatch->detail = clv_text_string(detail);
    status = call->failed || detail->failed ? clv_out_of_memory()
                                            : clv_tally_keep(tally, rule, mismatch);
    clv_text_free(call);
    clv_text_free(detail);
    return status;
}
