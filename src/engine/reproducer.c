#include "engine/reproducer.h"

#include "engine/source.h"

#include <stdlib.h>
#include <string.h>

/* The build embeds reproducer_frame.inc. */
extern const char clv_reproducer_frame[];

void clv_write_c_string(struct clv_text *text, const char *string)
{
    clv_text_add(text, "\"");
    for (; *string; string++) {
        unsigned char c = (unsigned char)*string;

        if (c == '\n')
            clv_text_add(text, "\\n%s", string[1] ? "\"\n    \"" : "");
        else if (c == '"' || c == '\\' || (c == '?' && string[1] == '?'))
            clv_text_add(text, c == '?' ? "%c\"\"" : "\\%c", c);
        else
            clv_text_add(text, c < ' ' || c > '~' ? "\\%03o" : "%c", c);
    }
    clv_text_add(text, "\"");
}

static void write_constant(struct clv_text *text, const char *name, const char *value)
{
    clv_text_add(text, "static const char *%s =%s", name, strchr(value, '\n') ? "\n    " : " ");
    clv_write_c_string(text, value);
    clv_text_add(text, ";\n");
}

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

static clv_status write_file(struct clv_text *text, struct clv_case *subject,
                             const clv_mismatch *mismatch)
{
    struct clv_piece piece = { subject, shape_of(subject, mismatch) };
    struct clv_text source = { 0 }, options = { 0 };
    clv_status status = CLV_OK;

    if (piece.shape)
        status = clv_write_program(&source, &piece, 1, false);
    else
        clv_text_add(&source, "__kernel void " CLV_KERNEL_NAME "(void) {}", 0);
    clv_write_build_options(&options, subject);
    clv_text_add(
        text,
        "/* %s breaks the rule \"%s\".\n * Found by libclverify. Build and run it so:\n *\n"
        " *     cc this.c -lOpenCL && ./a.out [PART OF A DEVICE'S NAME]\n *\n"
        " * It exits with 1 while the fault is there, and with 0 once it is gone.\n */\n",
        subject->name, mismatch->rule);
    write_constant(text, "device_name", subject->settings->device->info.name);
    write_constant(text, "build_options", clv_text_string(&options));
    write_constant(text, "source", clv_text_string(&source));
    clv_text_add(text, "\n%s\n", clv_reproducer_frame);
    subject->kind->write_reproducer(subject, piece.shape, mismatch, text);
    text->failed |= source.failed || options.failed;
    clv_text_free(&source);
    clv_text_free(&options);
    return status == CLV_OK ? clv_text_status(text) : status;
}

/* Describes the case afresh, so that its placements stay as they are. A kernel that holds its
 * inputs then shrinks to the guilty vector. */
static clv_status write_for(struct clv_text *text, const struct clv_case *original,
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
    status = write_file(text, subject, mismatch);
    clv_case_destroy(subject);
    return status;
}

clv_status clv_write_reproducers(struct clv_case *subject)
{
    struct clv_result *result = subject->result;
    size_t count = 0;

    while (clv_kept_mismatch(result, count))
        count++;
    if (!count || !subject->kind->write_reproducer)
        return CLV_OK;
    result->reproducers = calloc(count, sizeof *result->reproducers);
    if (!result->reproducers)
        return clv_out_of_memory();
    result->reproducer_count = count;
    for (size_t i = 0; i < count; i++) {
        const clv_mismatch *mismatch = clv_kept_mismatch(result, i);

        if (mismatch->rule != clv_rules[CLV_RULE_BATCH_ONLY].name)
            CLV_TRY(write_for(&result->reproducers[i], subject, mismatch));
    }
    return CLV_OK;
}
