#include "report/reports.h"

#include "base/parse.h"
#include "report/bugs.h"
#include "results/files.h"

#include <errno.h>
#include <string.h>

static const struct format {
    const char *flag;
    size_t offset; /* of its path in the options */
    void (*write)(struct clv_text *out, struct clv_merged *run);
} formats[] = {
    { "junit", offsetof(clv_options, junit), clv_write_junit },
    { "html", offsetof(clv_options, html), clv_write_html },
    { "cts-json", offsetof(clv_options, cts_json), clv_write_cts_json },
    { "csv", offsetof(clv_options, csv), clv_write_csv },
    { "json", offsetof(clv_options, json), clv_write_bugs_json },
    { "markdown", offsetof(clv_options, markdown), clv_write_markdown },
};

static const char *path_of(const clv_options *options, size_t format)
{
    return *(const char *const *)(const void *)((const char *)options + formats[format].offset);
}

static bool is_standard_output(const char *path)
{
    return !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
}

/* After `--junit *.jsonl`, the first shard would be taken for the output. */
static bool holds_results(const char *path)
{
    FILE *file = clv_file_status(path).is_regular ? clv_open_to_read(path) : NULL;
    char start[16] = "";
    json_t *first;
    bool holds;

    if (!file)
        return false;
    start[fread(start, 1, sizeof start - 1, file)] = '\0';
    fseek(file, (long)strcspn(start, "{"), SEEK_SET);
    first = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL);
    holds = strstr(start, CLV_RESULTS_START) || json_object_get(first, "format");
    json_decref(first);
    fclose(file);
    return holds;
}

/* A folder stands for each of its files whose name ends in .jsonl, however damaged. */
static bool is_read_from(const char *path, const char *folder)
{
    struct clv_text member = clv_format("%s/%s", folder, clv_base_name(path));
    bool is_read = clv_glob("*.jsonl", path) && clv_are_one_file(path, member.chars);

    clv_text_free(&member);
    return is_read;
}

static bool is_among(const char *path, const char *const *others)
{
    for (; others && *others; others++)
        if (clv_are_one_file(path, *others) || is_read_from(path, *others))
            return true;
    return false;
}

static bool spares_other_files(const clv_options *options, size_t format, const char *const *inputs)
{
    const char *path = path_of(options, format);
    bool is_used = is_among(path, inputs) || is_among(path, options->flakes) ||
                   is_among(path, options->skips) || is_among(path, options->cases) ||
                   clv_are_one_file(path, options->results) ||
                   clv_are_one_file(path, options->baseline) ||
                   clv_are_one_file(path, options->write_baseline);

    if (!is_standard_output(path) && (is_used || holds_results(path)))
        return clv_refuse("--%s would overwrite %s, which %s; give the report a name of its own",
                          formats[format].flag, path,
                          is_used ? "has another use here" : "holds results");
    for (size_t i = 0; i < format; i++)
        if (clv_are_one_file(path, path_of(options, i)))
            return clv_refuse("--%s and --%s both name %s", formats[i].flag, formats[format].flag,
                              path);
    return true;
}

bool clv_check_report_paths(const clv_options *options, const char *const *inputs)
{
    for (size_t i = 0; i < CLV_COUNT_OF(formats); i++)
        if (path_of(options, i) && !spares_other_files(options, i, inputs))
            return false;
    return true;
}

bool clv_can_save_reports(const clv_options *options)
{
    for (size_t i = 0; i < CLV_COUNT_OF(formats); i++)
        if (path_of(options, i) && !is_standard_output(path_of(options, i)) &&
            !clv_can_be_saved("report", path_of(options, i)))
            return false;
    return true;
}

bool clv_wants_reports(const clv_options *options)
{
    for (size_t i = 0; i < CLV_COUNT_OF(formats); i++)
        if (path_of(options, i))
            return true;
    return false;
}

static bool write_report(struct clv_merged *run, const struct format *format, const char *path)
{
    struct clv_new_file file = { .file = stdout };
    int error = is_standard_output(path) ? 0 : clv_new_file_open(&file, path);
    bool is_whole;

    if (error)
        return clv_refuse("cannot write %s: %s", path, strerror(error));
    format->write(&(struct clv_text){ .file = file.file }, run);
    is_whole = clv_check_shortage() == CLV_OK && clv_merged_was_read(run);
    if (is_standard_output(path))
        error = fflush(stdout) == 0 ? 0 : errno;
    else if (is_whole)
        error = clv_new_file_commit(&file, true);
    else
        clv_new_file_abandon(&file);
    return is_whole && (!error || clv_refuse("cannot write %s: %s", path, strerror(error)));
}

bool clv_save_report(const char *path, const struct clv_text *text)
{
    if (!is_standard_output(path))
        return clv_save("report", path, text);
    fputs(clv_text_string(text), stdout);
    return fflush(stdout) == 0 || clv_refuse("cannot write %s: %s", path, strerror(errno));
}

bool clv_write_reports(struct clv_merged *run, const clv_options *options)
{
    struct clv_failure last = { 0 };

    for (size_t i = 0; i < CLV_COUNT_OF(formats); i++)
        if (path_of(options, i) && !write_report(run, &formats[i], path_of(options, i)))
            clv_keep_last_failure(&last, CLV_EFILE);
    return clv_failure_raise(&last) == CLV_OK;
}

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static const char *const references[128] = {
    ['&'] = "&amp;",  ['<'] = "&lt;",  ['>'] = "&gt;",   ['"'] = "&quot;",
    ['\''] = "&#39;", ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
};

/* XML has no way to write most control characters, U+FFFE or U+FFFF. */
static void write_escaped(struct clv_text *out, const char *text)
{
    const char *unwritten = text;

    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        bool is_no_character = byte == 0xef && (!strncmp(text + 1, "\xbf\xbe", 2) ||
                                                !strncmp(text + 1, "\xbf\xbf", 2));
        const char *reference = byte < 128 ? references[byte] : NULL;

        if (!reference && byte >= ' ' && !is_no_character)
            continue;
        clv_text_add_bytes(out, unwritten, (size_t)(text - unwritten));
        clv_text_put(out, reference ? reference : REPLACEMENT_CHARACTER);
        text += is_no_character ? 2 : 0;
        unwritten = text + 1;
    }
    clv_text_put(out, unwritten);
}

void clv_markup(struct clv_text *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    for (const char *slot; (slot = strstr(format, "%s")); format = slot + 2) {
        clv_text_add_bytes(out, format, (size_t)(slot - format));
        write_escaped(out, va_arg(arguments, const char *));
    }
    clv_text_put(out, format);
    va_end(arguments);
}
