#include "engine/reproducer.h"
#include "engine/build.h"
#include "engine/job_in_c.h"
#include "engine/source.h"

#include <string.h>

/* For all of one case's, since each may hold a whole batch's program. */
enum { MOST_REPRODUCER_MIB = 64 };

/* A variant that is a mode of transfer has no shape of its own, and uses the width's first. */
static struct clv_shape *shape_of(struct clv_case *subject, const clv_mismatch *mismatch)
{
    struct clv_shape *found = NULL;

    if (subject->kind->find_shape)
        return subject->kind->find_shape(subject, mismatch);
    for (size_t i = subject->shape_count; i--;) {
        struct clv_shape *shape = &subject->shapes[i];

        if (shape->width == mismatch->width && !strcmp(shape->variant, mismatch->variant))
            return shape;
        if (shape->width == mismatch->width || !found || found->width != mismatch->width)
            found = shape;
    }
    return found;
}

/* `code` holds the shape's kernel, unless that is NULL. */
static clv_status write_with(struct clv_text *text, const struct clv_case *subject,
                             const struct clv_shape *shape, const clv_mismatch *mismatch,
                             const struct clv_program_code *code)
{
    bool is_built = strcmp(mismatch->rule, clv_rules[CLV_RULE_BUILD].name) != 0;
    char name[CLV_KERNEL_NAME_SIZE] = "";
    struct clv_expected expected = { 0 };
    struct clv_job job = { 0 };
    clv_status status = CLV_OK;

    if (is_built || !shape)
        status = subject->kind->make_reproducer(subject, shape, mismatch, &job, &expected);
    if (shape)
        clv_shape_kernel_name(name, shape->placement.kernel, shape->placement.tag);
    if (status == CLV_OK && (status = clv_job_status(&job)) == CLV_OK)
        clv_write_job_in_c(
            text, &(struct clv_reproduction){ subject, mismatch, job.code ? job.code : code,
                                              !is_built || !job.range.dimensions ? NULL
                                              : job.code                         ? job.kernel_name
                                                                                 : name,
                                              &job, &expected });
    clv_text_free(&expected.code);
    clv_job_free(&job);
    return status == CLV_OK ? clv_text_status(text) : status;
}

/* The shape's kernel, in a program of its own. */
static clv_status write_alone(struct clv_text *text, struct clv_case *subject,
                              const clv_mismatch *mismatch)
{
    struct clv_piece piece = { subject, shape_of(subject, mismatch) };
    struct clv_text source = { 0 }, options = { 0 };
    clv_status status = CLV_OK;

    clv_write_build_options(&options, subject);
    if (piece.shape) {
        status = clv_write_program(&source, &piece, 1, false);
        piece.shape->placement.tag = clv_tag_program(&source, clv_text_string(&options));
    } else {
        clv_text_put(&source, "__kernel void nothing(void) {}");
    }
    if (status == CLV_OK && (source.failed || options.failed))
        status = clv_out_of_memory();
    if (status == CLV_OK)
        status = write_with(text, subject, piece.shape, mismatch,
                            &(struct clv_program_code){ CLV_CODE_SOURCE, source.chars,
                                                        source.length, options.chars });
    clv_text_free(&source);
    clv_text_free(&options);
    return status;
}

/* Describes the case afresh, so that its placements stay as they are. A kernel that holds its
 * inputs then shrinks to the guilty vector. */
static clv_status write_afresh(struct clv_text *text, const struct clv_case *original,
                               const clv_mismatch *mismatch)
{
    clv_input input = { .size = sizeof input,
                        .operand_count = (uint16_t)mismatch->operand_count,
                        .width = (uint16_t)mismatch->width };
    struct clv_settings settings = *original->settings;
    struct clv_case *subject;
    clv_status status;

    if (mismatch->is_replayable) {
        memcpy(input.bits, mismatch->vector, sizeof input.bits);
        settings.inputs = &input;
        settings.options.input_count = 1;
        settings.options.widths = CLV_WIDTH(mismatch->width);
    }
    CLV_TRY(clv_case_create(&subject, original->id, &settings));
    status = clv_failure_raise(&subject->failure);
    if (status == CLV_OK)
        status = write_alone(text, subject, mismatch);
    clv_case_destroy(subject);
    return status;
}

/* The very program that ran, whose kernels still hold all of their inputs. */
static clv_status write_altered(struct clv_text *text, const struct clv_case *subject,
                                const struct clv_shape *shape, clv_mismatch mismatch)
{
    struct clv_altered_program *altered = shape->placement.altered;

    if (altered->supplied && !altered->code.size) {
        clv_program_code_free(&altered->code);
        CLV_TRY(clv_program_code_read(altered->connection, altered->supplied, &altered->code));
    }
    mismatch.is_replayable = false;
    return write_with(text, subject, shape, &mismatch, &altered->code);
}

clv_status clv_write_reproducers(struct clv_case *subject)
{
    struct clv_result *result = subject->result;
    size_t bytes = 0;

    for (size_t i = 0; i < result->kept_count && subject->kind->make_reproducer; i++) {
        const clv_mismatch *mismatch = &result->kept[i].mismatch;
        const struct clv_shape *shape = shape_of(subject, mismatch);
        bool is_altered = shape && shape->placement.altered;
        struct clv_text text = { 0 };
        clv_status status;

        if (!strcmp(mismatch->rule, clv_rules[CLV_RULE_BATCH_ONLY].name))
            continue;
        if (is_altered && bytes >> 20 >= MOST_REPRODUCER_MIB)
            return clv_fail(CLV_ENOMEM, "with the harness's program in each, they are past %d MiB",
                            MOST_REPRODUCER_MIB);
        status = is_altered ? write_altered(&text, subject, shape, *mismatch)
                            : write_afresh(&text, subject, mismatch);
        bytes += text.length;
        text.failed |= status != CLV_OK;
        result->kept[i].reproducer = clv_result_take_text(result, &text);
        if (!result->kept[i].reproducer)
            return status == CLV_OK ? clv_out_of_memory() : status;
    }
    return CLV_OK;
}
