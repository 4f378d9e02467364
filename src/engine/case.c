#include "engine/case.h"

#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>

clv_status clv_case_name(struct clv_case_id id, char name[CLV_NAME_SIZE])
{
    struct clv_text own = { 0 };
    clv_status status;

    id.family->name_case(id.family, id.row, &own);
    snprintf(name, CLV_NAME_SIZE, "%s.%s", id.family->name, clv_text_string(&own));
    status = clv_text_status(&own);
    clv_text_free(&own);
    return status;
}

static clv_status describe(struct clv_case *subject, struct clv_case_id id,
                           const struct clv_settings *settings)
{
    CLV_TRY(clv_case_name(id, subject->name));
    subject->id = id;
    subject->settings = settings;
    subject->key = clv_hash_text(settings->options.seed, subject->name);
    subject->result = clv_result_new(subject->name, settings);
    if (!subject->result)
        return clv_out_of_memory();
    id.family->describe(id.family, id.row, subject);
    if (clv_case_is_skipped(subject))
        subject->shape_count = 0;
    return CLV_OK;
}

clv_status clv_case_create(struct clv_case **out, struct clv_case_id id,
                           const struct clv_settings *settings)
{
    struct clv_case *subject = calloc(1, id.family->case_size);
    clv_status status = subject ? describe(subject, id, settings) : clv_out_of_memory();

    if (status != CLV_OK)
        clv_case_destroy(subject);
    *out = status == CLV_OK ? subject : NULL;
    return status;
}

void clv_case_destroy(struct clv_case *subject)
{
    if (!subject)
        return;
    if (subject->kind && subject->kind->release)
        subject->kind->release(subject);
    clv_result_free(subject->result);
    free(subject);
}

struct clv_shape *clv_case_append_shape(struct clv_case *subject, struct clv_shape shape)
{
    if (subject->shape_count < CLV_MAX_SHAPES)
        subject->shape_count++;
    else
        clv_failure_save(&subject->failure,
                         clv_fail(CLV_ENOTSUP, "%s has more than the limit of %d kernel shapes",
                                  subject->name, CLV_MAX_SHAPES));
    subject->shapes[subject->shape_count - 1] = shape;
    return &subject->shapes[subject->shape_count - 1];
}

void clv_case_add_shape(struct clv_case *subject, struct clv_shape shape)
{
    if (!shape.width || (subject->settings->options.widths & CLV_WIDTH(shape.width)))
        clv_case_append_shape(subject, shape);
}

void clv_case_keep_widths(struct clv_case *subject, uint32_t widths, const char *reason)
{
    size_t kept = 0;

    for (size_t i = 0; i < subject->shape_count; i++)
        if (widths & CLV_WIDTH(subject->shapes[i].width))
            subject->shapes[kept++] = subject->shapes[i];
    subject->shape_count = kept;
    if (!kept)
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, reason);
}

void clv_case_skip(struct clv_case *subject, clv_skip_cause cause, const char *reason)
{
    clv_skip_cause earlier = subject->result->skip_cause;

    if (!reason || earlier == CLV_SKIPPED_BY_DEVICE || (earlier && cause != CLV_SKIPPED_BY_DEVICE))
        return;
    subject->result->verdict = CLV_SKIP;
    subject->result->skip_cause = cause;
    clv_result_say(subject->result, "%s", reason);
}

void clv_case_require_extension(struct clv_case *subject, const char *name)
{
    char reason[CLV_MESSAGE_SIZE];

    if (clv_device_has_extension(subject->settings->device, name))
        return;
    snprintf(reason, sizeof reason, "the device lacks %s", name);
    clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, reason);
}

bool clv_case_is_skipped(const struct clv_case *subject)
{
    return subject->result->verdict == CLV_SKIP;
}

clv_status clv_case_check_input(const struct clv_case *subject, const clv_input *input)
{
    if (!subject->kind)
        return CLV_OK;
    if (!subject->kind->check_input)
        return clv_fail(CLV_EINVAL, "%s takes no given inputs; select other cases", subject->name);
    return subject->kind->check_input(subject, input);
}

bool clv_stops_at_failure(struct clv_case *subject)
{
    if (subject->result->tally.count && clv_flag(subject->settings, CLV_STOP_AT_FAILURE))
        subject->result->cut_short = true;
    return subject->result->cut_short;
}
