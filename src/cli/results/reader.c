#include "results/reader.h"

#include "results/record.h"
#include "results/upgrade.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 2, 3))) static bool refuse(struct results_reader *reader,
                                                         const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    complain_of_line(reader->name, reader->line_number, format, arguments);
    va_end(arguments);
    reader->has_failed = true;
    return false;
}

static bool cannot_read(struct results_reader *reader)
{
    reader->has_failed = true;
    return complain("cannot read the results file %s: %s", reader->name, strerror(errno));
}

/* Gives the length with the newline, or 0 at the end and on failure. getline() has no limit. */
static size_t read_line(struct results_reader *reader)
{
    size_t length = 0;
    int c = 0;

    while (c != '\n' && (c = getc_unlocked(reader->file)) != EOF) {
        if (length == MOST_RESULTS_LINE_BYTES) {
            reader->line_number++;
            return refuse(reader, "it is longer than the limit of %d MiB",
                          MOST_RESULTS_LINE_BYTES >> 20);
        }
        if (length + 1 >= reader->capacity) {
            reader->capacity = reader->capacity ? 2 * reader->capacity : 4096;
            reader->line = need(realloc(reader->line, reader->capacity));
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
static bool looks_torn(struct results_reader *reader, const char *text, size_t length)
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
    return starts_with(text, RESULTS_START) || starts_with(RESULTS_START, text);
}

static bool refuse_syntax(struct results_reader *reader, const char *cause)
{
    if (reader->header)
        return refuse(reader, "it is damaged: %s", cause);
    return refuse(reader,
                  "this is not a file from clverify run --results: %s. If it is compressed, unpack "
                  "it with gunzip; if it is in UTF-16, convert it with iconv -f UTF-16 -t UTF-8",
                  cause);
}

/* Passes over blank lines. */
static json_t *read_object(struct results_reader *reader)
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

        if (is_blank || json_is_object(value)) {
            reader->whole_length += length;
            reader->lacks_newline = reader->line[length - 1] != '\n';
        } else if (value) {
            refuse_syntax(reader, "it is not a JSON object");
        } else if (!(reader->is_torn = looks_torn(reader, text, length - skipped))) {
            refuse_syntax(reader, error.text);
        }
        if (json_is_object(value))
            return value;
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

static bool check_header(struct results_reader *reader)
{
    const json_t *header = reader->header;
    const json_t *shard = json_object_get(header, "shard");

    if (!has_count(header, "format", 1, INT64_MAX))
        return refuse(reader, "this is not a file from clverify run --results: it gives no format");
    if (count_at(header, "format") > RESULTS_FORMAT)
        return refuse(reader,
                      "the file is in format %" PRIu64 ", from clverify %.32s, and this release "
                      "reads up to format %d; use a newer one",
                      count_at(header, "format"), text_at(header, "version"), RESULTS_FORMAT);
    if (!*text_at(header, "plan"))
        return refuse(reader, "the header has no \"plan\"");
    if (!has_count(header, "case_count", 0, INT32_MAX))
        return refuse(reader, "the header's \"case_count\" is missing, or is not a count");
    if (shard && !(has_count(shard, "count", 1, UINT32_MAX) &&
                   has_count(shard, "index", 1, (json_int_t)count_at(shard, "count"))))
        return refuse(reader, "the header's \"shard\" needs an \"index\" from 1 to its \"count\"");
    return true;
}

static bool check_record(struct results_reader *reader)
{
    const json_t *record = reader->record;

    if (!json_object_get(record, "case"))
        return !json_object_get(record, "format") ||
               refuse(reader, "here is a second header; results files cannot be joined end to end");
    if (!*text_at(record, "case"))
        return refuse(reader, "\"case\" is not a name");
    return *text_at(record, "verdict") ||
           refuse(reader, "%.100s has no \"verdict\"", text_at(record, "case"));
}

static bool start(struct results_reader *reader, const char *name, FILE *file)
{
    *reader = (struct results_reader){ .name = name, .file = file };
    if (!file)
        return cannot_read(reader);
    reader->header = read_object(reader);
    return reader->header ? check_header(reader) : !reader->has_failed;
}

bool results_reader_open(struct results_reader *reader, const char *path)
{
    return start(reader, path, fopen(path, "re"));
}

bool results_reader_open_memory(struct results_reader *reader, const char *name, const void *bytes,
                                size_t size)
{
    return start(reader, name, fmemopen((void *)(size ? bytes : ""), size, "r"));
}

json_t *results_reader_next(struct results_reader *reader)
{
    json_decref(reader->record);
    reader->record = reader->header ? read_object(reader) : NULL;
    if (!reader->record || !check_record(reader))
        return NULL;
    reader->is_upgraded = upgrade_case(reader->record, reader->header);
    return reader->record;
}

bool results_reader_close(struct results_reader *reader)
{
    if (reader->file)
        fclose(reader->file);
    json_decref(reader->header);
    json_decref(reader->record);
    free(reader->line);
    reader->file = NULL;
    reader->header = reader->record = NULL;
    reader->line = NULL;
    return !reader->has_failed;
}
