#include "results/reader.h"

#include "base/parse.h"
#include "results/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool is_one(const json_t *options, const char *flag)
{
    uint64_t number;

    return clv_read_number(clv_string_at(options, flag), &number) && number == 1;
}

/* That release gave the cause only in its message. */
static clv_skip_cause skip_cause_of(const json_t *record, const json_t *options)
{
    bool is_opencl_c_1 = strstr(clv_string_at(options, "cl-std"), "1.") ||
                         strstr(clv_string_at(options, "build-options"), "-cl-std=CL1.");
    const struct {
        const char *words;
        bool applies;
    } by_options[] = {
        { "was left out", true },
        { "the cap on samples", true },
        { "only one thread", is_one(options, "threads") || is_one(options, "driver-threads") },
        { "no scalar vloada_half", true },
        { "any and all of a scalar", true },
        { "the chosen language is older", true },
        { "generic address space", is_opencl_c_1 },
        { "before OpenCL C 2.0", is_opencl_c_1 },
        { "leave no room",
          is_one(options, "max-work-group") || *clv_string_at(options, "samples") },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(by_options); i++)
        if (by_options[i].applies && strstr(clv_string_at(record, "message"), by_options[i].words))
            return CLV_SKIPPED_BY_OPTIONS;
    return CLV_SKIPPED_BY_DEVICE;
}

static bool varies(const json_t *record, const char *rule)
{
    bool races = json_object_get(record, "contended") ||
                 !strcmp(clv_string_at(record, "case"), "device.threads");

    return (races && strcmp(rule, "build") != 0) || !strcmp(rule, "overrun") ||
           !strcmp(rule, "intermittent") || !strcmp(rule, "batch-only");
}

/* Gives a case from release 1.0 the keys that later ones rely on. True if that changed it. */
static bool upgrade_case(json_t *record, const json_t *header)
{
    const json_t *breaches = json_object_get(record, "breaches");
    bool has_changed = clv_verdict_of(record) == CLV_SKIP && !json_object_get(record, "skip_cause");

    if (has_changed)
        clv_put(
            record, "skip_cause",
            clv_json_text(
                clv_skip_cause_names[skip_cause_of(record, json_object_get(header, "options"))]));
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        json_t *breach = json_array_get(breaches, i);

        if (!json_is_object(breach) || json_object_get(breach, "varying"))
            continue;
        clv_put(breach, "varying",
                clv_json_count(varies(record, clv_string_at(breach, "rule"))
                                   ? clv_count_at(breach, "count")
                                   : 0));
        has_changed = true;
    }
    return has_changed;
}

CLV_PRINTF(2, 3) static bool refuse(struct clv_results_reader *reader, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    clv_refuse_line(reader->name, reader->line_number, format, arguments);
    va_end(arguments);
    reader->has_failed = true;
    return false;
}

static bool cannot_read(struct clv_results_reader *reader)
{
    reader->has_failed = true;
    return clv_refuse("cannot read the results file %s: %s", reader->name, strerror(errno));
}

/* Gives the length with the newline, or 0 at the end and on failure. getline() has no limit. */
static size_t read_line(struct clv_results_reader *reader)
{
    size_t length = 0;
    int c = 0;

    while (c != '\n' && (c = getc_unlocked(reader->file)) != EOF) {
        if (length == CLV_MOST_RESULTS_LINE_BYTES) {
            reader->line_number++;
            return refuse(reader, "it is longer than the limit of %d MiB",
                          CLV_MOST_RESULTS_LINE_BYTES >> 20);
        }
        if (length + 1 >= reader->capacity) {
            size_t capacity = reader->capacity ? 2 * reader->capacity : 4096;
            char *longer = clv_note_allocation(realloc(reader->line, capacity));

            if (!longer)
                return cannot_read(reader);
            reader->line = longer;
            reader->capacity = capacity;
        }
        reader->line[length++] = (char)c;
    }
    if (ferror(reader->file))
        return cannot_read(reader);
    if (length) {
        reader->line[length] = '\0';
        reader->line_number++;
    }
    return length;
}

static bool starts_with(const char *text, const char *prefix)
{
    return !strncmp(text, prefix, strlen(prefix));
}

/* A kill leaves the start of a line. A power cut can also leave zeros for any of its bytes. */
static bool looks_torn(struct clv_results_reader *reader, const char *text, size_t length)
{

    size_t before_zeros = strlen(text);

    if (text[length - 1] == '\n' && before_zeros == length)
        return false;
    if (ungetc(getc(reader->file), reader->file) != EOF)
        return false;
    if (reader->header)
        return true;
    /* Some other file must not pass for a torn header, which is there to be overwritten. */
    for (size_t i = before_zeros; i < length; i++)
        if (text[i])
            return false;
    return starts_with(text, CLV_RESULTS_START) || starts_with(CLV_RESULTS_START, text);
}

static bool refuse_syntax(struct clv_results_reader *reader, const char *cause)
{
    if (reader->header)
        return refuse(reader, "it is damaged: %s", cause);
    return refuse(reader,
                  "this is not a file from clverify run --results: %s. If it is compressed, unpack "
                  "it with gunzip; if it is in UTF-16, convert it with iconv -f UTF-16 -t UTF-8",
                  cause);
}

/* Passes over blank lines. */
static json_t *read_object(struct clv_results_reader *reader)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t length;

    while (!reader->has_failed && !reader->is_torn && (length = read_line(reader))) {
        size_t skipped = starts_with(reader->line, byte_order_mark) ? strlen(byte_order_mark) : 0;
        const char *text = reader->line + skipped;
        bool is_blank = skipped + strspn(text, " \t\r\n") == length;
        json_error_t error;
        json_t *value =
            is_blank ? NULL : json_loadb(text, length - skipped, JSON_REJECT_DUPLICATES, &error);

        if (is_blank)
            continue;
        if (json_is_object(value))
            return value;
        if (!value && json_error_code(&error) == json_error_out_of_memory) {
            reader->has_failed = !clv_note_allocation(NULL);
        } else if (value) {
            refuse_syntax(reader, "it is not a JSON object");
        } else if (!(reader->is_torn = looks_torn(reader, text, length - skipped))) {
            refuse_syntax(reader, error.text);
        }
        json_decref(value);
    }
    return NULL;
}

static bool has_count(const json_t *object, const char *key, json_int_t least, json_int_t most)
{
    const json_t *value = json_object_get(object, key);

    return json_is_integer(value) && json_integer_value(value) >= least &&
           json_integer_value(value) <= most;
}

static bool check_header(struct clv_results_reader *reader)
{
    const json_t *header = reader->header;
    const json_t *shard = json_object_get(header, "shard");

    if (!has_count(header, "format", 1, INT64_MAX))
        return refuse(reader, "this is not a file from clverify run --results: it gives no format");
    if (clv_count_at(header, "format") > CLV_RESULTS_FORMAT)
        return refuse(reader,
                      "the file is in format %" PRIu64 ", from clverify %.32s, and this release "
                      "reads up to format %d; use a newer one",
                      clv_count_at(header, "format"), clv_string_at(header, "version"),
                      CLV_RESULTS_FORMAT);
    if (!*clv_string_at(header, "plan"))
        return refuse(reader, "the header has no \"plan\"");
    if (!has_count(header, "case_count", 0, INT32_MAX))
        return refuse(reader, "the header's \"case_count\" is missing, or is not a count");
    if (shard && !(has_count(shard, "count", 1, UINT32_MAX) &&
                   has_count(shard, "index", 1, (json_int_t)clv_count_at(shard, "count"))))
        return refuse(reader, "the header's \"shard\" needs an \"index\" from 1 to its \"count\"");
    return true;
}

static bool check_record(struct clv_results_reader *reader)
{
    const json_t *record = reader->record;

    if (!json_object_get(record, "case"))
        return !json_object_get(record, "format") ||
               refuse(reader, "here is a second header; results files cannot be joined end to end");
    if (!*clv_string_at(record, "case"))
        return refuse(reader, "\"case\" is not a name");
    return *clv_string_at(record, "verdict") ||
           refuse(reader, "%.100s has no \"verdict\"", clv_string_at(record, "case"));
}

bool clv_results_reader_start(struct clv_results_reader *reader, const char *name, FILE *file)
{
    *reader = (struct clv_results_reader){ .name = name, .file = file };
    if (!file)
        return cannot_read(reader);
    reader->header = read_object(reader);
    return reader->header ? check_header(reader) : !reader->has_failed;
}

bool clv_results_reader_open(struct clv_results_reader *reader, const char *path)
{
    return clv_results_reader_start(reader, path, clv_open_to_read(path));
}

json_t *clv_results_reader_next(struct clv_results_reader *reader)
{
    json_decref(reader->record);
    reader->record = reader->header ? read_object(reader) : NULL;
    if (!reader->record || !check_record(reader))
        return NULL;
    reader->is_upgraded = upgrade_case(reader->record, reader->header);
    return reader->record;
}

void clv_results_reader_stop(struct clv_results_reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    reader->file = NULL;
}

bool clv_results_reader_close(struct clv_results_reader *reader)
{
    clv_results_reader_stop(reader);
    json_decref(reader->header);
    json_decref(reader->record);
    free(reader->line);
    reader->header = reader->record = NULL;
    reader->line = NULL;
    return !reader->has_failed;
}
