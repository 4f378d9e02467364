#include "engine/implementation.h"

#include "base/file_text.h"
#include "engine/build.h"
#include "engine/engine.h"
#include "os/files.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#define LINE_ONE "#line 1 \""

enum { MOST_KIB = 1024, LONGEST_LOG = 4000 };

static bool is_in_name(char c)
{
    return c == '_' || (c > 0 && isalnum(c));
}

static bool has_name(const char *source, const char *name)
{
    for (const char *at = source; (at = strstr(at, name)); at++)
        if ((at == source || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

static clv_status read_source(struct clv_text *text, const char *path)
{
    int error = clv_read_file(text, path, MOST_KIB << 10);

    if (error == EFBIG)
        return clv_fail(CLV_EFILE, "the implementation %s is larger than %d KiB", path, MOST_KIB);
    if (error)
        return clv_fail(CLV_EFILE, "cannot read the implementation %s: %s", path, strerror(error));
    if (strlen(clv_text_string(text)) != text->length)
        return clv_fail(CLV_EFILE,
                        "the implementation %s has zero bytes, as UTF-16 does; save it as UTF-8",
                        path);
    return clv_text_status(text);
}

static void write_source(struct clv_text *out, const char *path, const char *source)
{
    clv_text_put(out, LINE_ONE);
    for (path = clv_base_name(path); *path; path++)
        clv_text_add_char(out, (unsigned char)*path < ' ' || strchr("\"\\?", *path) ? '_' : *path);
    /* The blank line ends a last one that has a backslash. */
    clv_text_add(out, "\"\n%s\n\n#line 1 \"clverify's kernel\"\n",
                 source + (strncmp(source, "\ufeff", 3) ? 0 : 3));
}

clv_status clv_implementation_read(struct clv_implementation *implementation, const char *option)
{
    const char *colon = option ? strrchr(option, ':') : NULL;
    struct clv_text path, text = { 0 };
    bool is_name = colon && colon > option && colon[1];
    clv_status status;

    *implementation = (struct clv_implementation){ 0 };
    if (!option)
        return CLV_OK;
    for (const char *c = is_name ? colon + 1 : ""; *c; c++)
        is_name = is_name && is_in_name(*c);
    if (!is_name)
        return clv_fail(CLV_EINVAL,
                        "--implementation cannot be \"%.200s\"; give FILE:FUNCTION, such as "
                        "my_exp.cl:my_exp",
                        option);
    implementation->function = colon + 1;
    path = clv_format("%.*s", (int)(colon - option), option);
    status = path.failed ? clv_out_of_memory() : read_source(&text, path.chars);
    /* Or the driver's built-in of that name would pass for the user's. */
    if (status == CLV_OK && !has_name(clv_text_string(&text), implementation->function))
        status =
            clv_fail(CLV_EINVAL, "%s has no function %s", path.chars, implementation->function);
    if (status == CLV_OK)
        write_source(&implementation->source, path.chars, clv_text_string(&text));
    clv_text_free(&path);
    clv_text_free(&text);
    return status == CLV_OK ? clv_text_status(&implementation->source) : status;
}

clv_status clv_check_replaceable(struct clv_case *subject)
{
    if (clv_case_is_skipped(subject) ||
        (subject->kind->call_implementation &&
         subject->kind->call_implementation(subject, CLV_ALL_WIDTHS)))
        return CLV_OK;
    return clv_fail(CLV_EINVAL,
                    "%s makes no call on values that a function could stand in for; give "
                    "--implementation with cases such as math.exp_float",
                    subject->name);
}

/* Oclgrind's compiler ignores #line. */
static void explain_line_numbers(struct clv_text *log, const char *source)
{
    const char *name = strstr(source, LINE_ONE) + strlen(LINE_ONE);
    struct clv_text own = clv_format("%.*s", (int)strcspn(name, "\""), name);
    size_t before = 1;

    for (; source < name; source++)
        before += *source == '\n';
    if (!strstr(clv_text_string(log), clv_text_string(&own)))
        clv_text_add(log, "\nFor the lines of %s, take %zu from these numbers.",
                     clv_text_string(&own), before);
    clv_text_free(&own);
}

/* Without a variant, it builds the file alone. The first log of a failure is kept. */
static clv_status try_build(struct clv_engine *engine, struct clv_case *subject,
                            struct clv_variant *variant, struct clv_text *log)
{
    struct clv_build build = { .engine = engine };
    clv_status status = CLV_OK;

    if (variant) {
        status =
            clv_write_program(&build.source, &(struct clv_piece){ subject, variant }, 1, false);
    } else {
        subject->kind->write_preamble(subject, &build.source);
        clv_text_put(&build.source, "__kernel void clv_empty_" CLV_TAG "(void) {}\n");
    }
    clv_write_build_options(&build.options, subject);
    if (status == CLV_OK && (status = clv_build_start(&build)) == CLV_OK)
        status = clv_build_finish(&build);
    if (status == CLV_EBUILD && !log->length)
        clv_text_add(log, "%.*s", LONGEST_LOG, clv_text_string(&build.log));
    if (status == CLV_EBUILD && !variant && strstr(clv_text_string(&build.source), LINE_ONE))
        explain_line_numbers(log, build.source.chars);
    clv_build_free(&build);
    return status;
}

/* Only an overloadable function can have a second signature. */
static clv_status find_overloads(struct clv_engine *engine, struct clv_case *subject,
                                 uint32_t *widths, struct clv_text *log)
{
    bool tries_all =
        !subject->goes_by_lane ||
        strstr(clv_text_string(&engine->settings.implementation.source), "overloadable");

    for (size_t place = 0; place < CLV_WIDTH_COUNT && (tries_all || !*widths); place++) {
        struct clv_variant variant = subject->variants[0];
        clv_status status;

        variant.width = clv_width_at(place);
        if (place && subject->goes_by_lane &&
            !(engine->settings.options.widths & CLV_WIDTH(variant.width)))
            continue;
        status = try_build(engine, subject, &variant, log);
        CLV_TRY(status == CLV_EBUILD ? CLV_OK : status);
        *widths |= status == CLV_OK ? CLV_WIDTH(variant.width) : 0;
    }
    return CLV_OK;
}

static clv_status note_widths(struct clv_case *subject, const char *words, uint32_t widths)
{
    struct clv_text list = { 0 };
    clv_status status = CLV_OK;

    clv_write_widths(&list, widths, ", ");
    if (widths)
        status = clv_result_add_note(subject->result, "%s %s at width %s",
                                     subject->settings->implementation.function, words,
                                     clv_text_string(&list));
    clv_text_free(&list);
    return status;
}

static uint32_t widths_of(const struct clv_case *subject)
{
    uint32_t widths = 0;

    for (size_t i = 0; i < subject->variant_count; i++)
        widths |= CLV_WIDTH(subject->variants[i].width);
    return widths;
}

static clv_status adopt(struct clv_engine *engine, struct clv_case *subject, struct clv_text *log)
{
    const char *option = engine->settings.options.implementation;
    const char *function = engine->settings.implementation.function;
    uint32_t own = 0, wanted;
    clv_status status;

    CLV_TRY(clv_check_replaceable(subject));
    wanted = widths_of(subject);
    status = try_build(engine, subject, NULL, log);
    if (status == CLV_EBUILD)
        return clv_fail(CLV_EINVAL, "%.*s does not compile", (int)(function - option - 1), option);
    CLV_TRY(status);
    CLV_TRY(find_overloads(engine, subject, &own, log));
    subject->kind->call_implementation(subject, own);
    if (!subject->variant_count)
        return clv_fail(CLV_EINVAL, "%.*s has no function %s that takes this case's operands",
                        (int)(function - option - 1), option, function);
    clv_text_clear(log);
    CLV_TRY(
        note_widths(subject, "is called lane by lane", widths_of(subject) & ~subject->own_widths));
    return note_widths(subject, "has no overload, and so is not tested,",
                       wanted & ~widths_of(subject));
}

clv_status clv_adopt_implementation(struct clv_engine *engine, struct clv_case *subject)
{
    struct clv_text log = { 0 };
    struct clv_failure failure = { 0 };

    if (!engine->settings.implementation.function || !subject->variant_count)
        return CLV_OK;
    clv_failure_save(&failure, adopt(engine, subject, &log));
    if (log.length)
        clv_result_add_note(subject->result, "%s", log.chars);
    subject->variant_count = failure.status == CLV_OK ? subject->variant_count : 0;
    clv_text_free(&log);
    return clv_failure_raise(&failure);
}
