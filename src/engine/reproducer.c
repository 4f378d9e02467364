#include "engine/reproducer.h"

#include "engine/altered.h"
#include "engine/c_text.h"
#include "engine/source.h"

#include <stdlib.h>
#include <string.h>

/* For all of one case's, since each may hold a whole batch's program. */
enum { MOST_REPRODUCER_MIB = 64 };

/* The build embeds reproducer_frame.inc. */
extern const char clv_reproducer_frame[];

/* A variant that is a way of moving data has no shape of its own, and uses the width's first. */
static struct clv_shape *shape_of(struct clv_case *subject, const clv_mismatch *mismatch)
{
    struct clv_shape *found = NULL;

    for (struct clv_shape *shape = subject->shapes + subject->shape_count;
         shape-- > subject->shapes;) {
        if (shape->width == mismatch->width && !strcmp(shape->variant, mismatch->variant))
            return shape;
        if (shape->width == mismatch->width || !found || found->width != mismatch->width)
            found = shape;
    }
    return found;
}

/* Without a placement, it only builds `program`. */
static void write_frame(struct clv_text *text, const struct clv_case *subject,
                        const clv_mismatch *mismatch, const char *program,
                        const struct clv_placement *placement)
{
    char name[CLV_KERNEL_NAME_SIZE] = "";

    clv_text_add(
        text,
        "/* %s breaks the rule \"%s\".\n * Found by libclverify. Build and run it so:\n *\n"
        " *     cc this.c -lOpenCL && ./a.out [PART OF A DEVICE'S NAME]\n *\n"
        " * It exits with 1 while the fault is there, and with 0 once it is gone.\n */\n",
        subject->name, mismatch->rule);
    if (placement)
        clv_shape_kernel_name(name, placement->kernel, placement->tag);
    clv_write_c_constant(text, "device_name", subject->settings->device->info.name);
    clv_write_c_constant(text, "kernel_name", name);
    if (placement && placement->fused)
        clv_text_add(text, "#define SELECTOR %u\n", placement->selector);
    clv_text_add(text, "%s\n%s\n", program, clv_reproducer_frame);
}

/* The shape's kernel, in a program of its own. */
static clv_status write_alone(struct clv_text *text, struct clv_case *subject,
                              const clv_mismatch *mismatch)
{
    struct clv_piece piece = { subject, shape_of(subject, mismatch) };
    struct clv_text source = { 0 }, options = { 0 }, program = { 0 };
    struct clv_placement placement = { 0 };
    clv_status status = CLV_OK;

    if (piece.shape)
        status = clv_write_program(&source, &piece, 1, false);
    else
        clv_text_add(&source, "__kernel void " CLV_SHAPE_KERNEL "_" CLV_TAG "(void) {}", 0);
    clv_write_build_options(&options, subject);
    placement.tag = clv_tag_program(&source, clv_text_string(&options));
    clv_write_source_in_c(&program, &source, &options);
    write_frame(text, subject, mismatch, clv_text_string(&program), &placement);
    subject->kind->write_reproducer(subject, piece.shape, mismatch, text);
    text->failed |= program.failed;
    clv_text_free(&source);
    clv_text_free(&options);
    clv_text_free(&program);
    return status == CLV_OK ? clv_text_status(text) : status;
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
    status = write_alone(text, subject, mismatch);
    clv_case_destroy(subject);
    return status;
}

/* The very program that ran, whose kernels still hold all of their inputs. */
static clv_status write_altered(struct clv_text *text, const struct clv_case *subject,
                                const struct clv_shape *shape, clv_mismatch mismatch)
{
    const struct clv_placement *placement = shape->placement.program ? &shape->placement : NULL;
    const char *program;

    CLV_TRY(clv_altered_program_in_c(shape->placement.altered, &program));
    write_frame(text, subject, &mismatch, program, placement);
    mismatch.is_replayable = false;
    if (placement)
        subject->kind->write_reproducer(subject, shape, &mismatch, text);
    else
        clv_text_add(text, "static int reproduce(void)\n{\n"
                           "    return puts(\"the fault is gone\") < 0;\n}\n");
    return clv_text_status(text);
}

static clv_status write_one(struct clv_text *text, struct clv_case *subject,
                            const clv_mismatch *mismatch)
{
    const struct clv_shape *shape = shape_of(subject, mismatch);

    if (mismatch->rule == clv_rules[CLV_RULE_BATCH_ONLY].name)
        return CLV_OK;
    return shape && shape->placement.altered ? write_altered(text, subject, shape, *mismatch)
                                             : write_afresh(text, subject, mismatch);
}

clv_status clv_write_reproducers(struct clv_case *subject)
{
    struct clv_result *result = subject->result;
    size_t count = 0, bytes = 0;

    while (clv_kept_mismatch(result, count))
        count++;
    if (!count || !subject->kind->write_reproducer)
        return CLV_OK;
    result->reproducers = calloc(count, sizeof *result->reproducers);
    if (!result->reproducers)
        return clv_out_of_memory();
    result->reproducer_count = count;
    for (size_t i = 0; i < count; bytes += result->reproducers[i++].length) {
        const clv_mismatch *mismatch = clv_kept_mismatch(result, i);
        const struct clv_shape *shape = shape_of(subject, mismatch);

        if (shape && shape->placement.altered && bytes >> 20 >= MOST_REPRODUCER_MIB)
            return clv_fail(CLV_ENOMEM, "with the harness's program in each, they are past %d MiB",
                            MOST_REPRODUCER_MIB);
        CLV_TRY(write_one(&result->reproducers[i], subject, mismatch));
    }
    return CLV_OK;
}
