#include "results/baseline/rows.h"

#include "base/json.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What editors put in unasked, and what was meant. */
static const struct {
    const char *typed;
    const char *plain;
} substitutes[] = {
    { "\r\r\n", "\n" }, { "\r\n", "\n" },   { "\r", "\n" },    { "\x1a", "" },    { "\f", "" },
    { "\ufeff", "" },   { "\u200b", "" },   { "\u00a0", " " }, { "\u202f", " " }, { "\u3000", " " },
    { "\u201c", "\"" }, { "\u201d", "\"" }, { "\u2018", "'" }, { "\u2019", "'" },
};

bool clv_text_file_load(struct clv_text_file *file, const char *flag, const char *path)
{
    FILE *stream = clv_open_to_read(path);
    char *bytes = stream ? clv_note_allocation(malloc(CLV_MOST_TEXT_FILE_BYTES + 1)) : NULL;
    bool is_read;

    *file =
        (struct clv_text_file){ path, bytes,
                                bytes ? fread(bytes, 1, CLV_MOST_TEXT_FILE_BYTES + 1, stream) : 0 };
    is_read = (bytes && !ferror(stream)) ||
              clv_refuse("cannot read %s, the file of --%s: %s", path, flag, strerror(errno));
    if (stream)
        fclose(stream);
    return is_read;
}

void clv_text_file_free(struct clv_text_file *file)
{
    free((void *)file->bytes);
}

static void substitute(char *text)
{
    char *out = text;

    while (*text) {
        size_t i = *text >= ' ' && *text <= '~' ? CLV_COUNT_OF(substitutes) : 0;

        while (i < CLV_COUNT_OF(substitutes) &&
               (*text != *substitutes[i].typed ||
                strncmp(text, substitutes[i].typed, strlen(substitutes[i].typed)) != 0))
            i++;
        if (i == CLV_COUNT_OF(substitutes)) {
            *out++ = *text++;
            continue;
        }
        text += strlen(substitutes[i].typed);
        if (*substitutes[i].plain)
            *out++ = *substitutes[i].plain;
    }
    *out = '\0';
}

static bool is_utf_8(const struct clv_text_file *file)
{
    if (file->size > CLV_MOST_TEXT_FILE_BYTES)
        return clv_refuse("%s is larger than the limit of %d MiB", file->name,
                          CLV_MOST_TEXT_FILE_BYTES >> 20);
    for (size_t at = 0, line = 1, length; at < file->size; at += length + 1, line++) {
        const char *start = file->bytes + at, *end = memchr(start, '\n', file->size - at);
        json_t *checked;

        length = end ? (size_t)(end - start) : file->size - at;
        checked = memchr(start, 0, length) ? NULL : json_stringn(start, length);
        if (!checked)
            return clv_refuse("%s, line %zu: it is not text in UTF-8, but has another encoding or "
                              "a zero byte. Save the file as UTF-8, or convert it with iconv -f "
                              "UTF-16 -t UTF-8, or -f WINDOWS-1252",
                              file->name, line);
        json_decref(checked);
    }
    return true;
}

size_t clv_line_length(const char *text)
{
    size_t length = strcspn(text, "\r\n");

    for (size_t i = 0; i < CLV_COUNT_OF(substitutes); i++)
        if (*substitutes[i].plain == '\n' &&
            !strncmp(text + length, substitutes[i].typed, strlen(substitutes[i].typed)))
            return length + strlen(substitutes[i].typed);
    return length + (text[length] != '\0');
}

struct splitter {
    struct clv_rows *rows;
    const char *in;
    char *out;
    char separator; /* 0 until the first field has ended */
};

bool clv_rows_refuse(struct clv_rows *rows, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    clv_refuse_line(rows->name, rows->line, format, arguments);
    va_end(arguments);
    rows->has_failed = true;
    return false;
}

bool clv_rows_warn(const struct clv_rows *rows, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    clv_refuse_line(rows->name, rows->line, format, arguments);
    va_end(arguments);
    clv_notice("%s", clv_last_error());
    return false;
}

void clv_rows_open(struct clv_rows *rows, const struct clv_text_file *file)
{
    memset(rows, 0, sizeof *rows);
    rows->name = file->name;
    if (is_utf_8(file))
        clv_text_add_bytes(&rows->whole, file->bytes, file->size);
    rows->unread = rows->whole.chars;
    rows->has_failed = !rows->unread;
    if (rows->unread)
        substitute(rows->unread);
}

bool clv_rows_close(struct clv_rows *rows)
{
    clv_text_free(&rows->whole);
    return !rows->has_failed;
}

static void skip_padding(struct splitter *splitter)
{
    splitter->in += strspn(splitter->in, splitter->separator == '\t' ? " " : " \t");
}

static bool is_free_text(const struct clv_rows *rows)
{
    return rows->count < 64 && rows->free_text >> rows->count & 1;
}

/* A comma or a semicolon after the first field separates them all; failing those, a tab. */
static bool is_at_separator(const struct splitter *splitter)
{
    if (splitter->separator)
        return *splitter->in == splitter->separator;
    return *splitter->in && strchr(",;\t", *splitter->in);
}

static bool copy_quoted(struct splitter *splitter)
{
    char quote = *splitter->in++;

    for (; *splitter->in != quote || splitter->in[1] == quote; splitter->in++) {
        if (!*splitter->in)
            return clv_rows_refuse(splitter->rows, "a quote (%c) is not closed", quote);
        splitter->in += *splitter->in == quote;
        *splitter->out++ = *splitter->in;
    }
    splitter->in++;
    splitter->in += strspn(splitter->in, " ");
    return !*splitter->in || *splitter->in == '#' || *splitter->in == '\t' ||
           is_at_separator(splitter) ||
           clv_rows_refuse(splitter->rows,
                           "text follows a closing quote; put a comma between fields");
}

/* The commas of a regular expression's [a,b] and {1,2} separate nothing. */
static void copy_bare(struct splitter *splitter)
{
    bool is_text = is_free_text(splitter->rows);

    while (*splitter->in && !is_at_separator(splitter) && (is_text || *splitter->in != '#')) {
        const char *close = is_text                ? NULL
                            : *splitter->in == '[' ? strchr(splitter->in, ']')
                            : *splitter->in == '{' ? strchr(splitter->in, '}')
                                                   : NULL;

        do
            *splitter->out++ = *splitter->in++;
        while (close && splitter->in <= close);
    }
}

static bool take_field(struct splitter *splitter)
{
    struct clv_rows *rows = splitter->rows;
    char *field = splitter->out;
    bool is_text = is_free_text(rows);

    skip_padding(splitter);
    if (*splitter->in != '"' && (*splitter->in != '\'' || is_text))
        copy_bare(splitter);
    else if (!copy_quoted(splitter))
        return false;
    while (splitter->out > field && isblank((unsigned char)splitter->out[-1]))
        splitter->out--;
    *splitter->out++ = '\0';
    field += strspn(field, " \t");
    if (*field == '#' && !is_text) { /* a spreadsheet has quoted a comment */
        rows->comment = field;
        return false;
    }
    rows->fields[rows->count++] = field;
    return true;
}

static bool take_separator(struct splitter *splitter)
{
    const char *next = splitter->in + strspn(splitter->in, " \t");

    if (splitter->separator ? *next == splitter->separator : *next == ',' || *next == ';')
        splitter->in = next;
    if (is_at_separator(splitter)) {
        splitter->separator = *splitter->in++;
        return true;
    }
    if (*next == '#')
        splitter->rows->comment = next;
    else if (*next)
        clv_rows_refuse(splitter->rows, "the fields have several kinds of separator; use commas");
    return false;
}

static void split(struct clv_rows *rows, const char *text, char *out)
{
    struct splitter splitter = { rows, text, out, 0 };

    rows->count = 0;
    rows->separator = 0;
    if (text[strspn(text, " \t")] == '#') {
        rows->comment = strchr(text, '#');
        return;
    }
    while (take_field(&splitter) && take_separator(&splitter))
        continue;
    rows->separator = splitter.separator;
    while (rows->count && !*rows->fields[rows->count - 1])
        rows->count--;
}

bool clv_rows_next(struct clv_rows *rows)
{
    size_t length;

    if (rows->has_failed || !*rows->unread)
        return false;
    rows->line++;
    rows->text = rows->unread;
    rows->comment = "";
    length = strcspn(rows->text, "\n");
    if (length > CLV_MOST_LINE_BYTES)
        return clv_rows_refuse(rows, "it is longer than the limit of %d bytes",
                               CLV_MOST_LINE_BYTES);
    rows->unread += length;
    if (*rows->unread)
        *rows->unread++ = '\0';
    if (!strncasecmp(rows->text, "sep=", strlen("sep=")) && length == strlen("sep=;"))
        rows->text = ""; /* a hint for Excel */
    split(rows, rows->text, rows->split[0]);
    /* A spreadsheet that expected another separator has made one cell of the whole line. */
    if (rows->count == 1 && *rows->text == '"')
        split(rows, rows->fields[0], rows->split[1]);
    return !rows->has_failed;
}

void clv_rows_go_to(struct clv_rows *rows, uint32_t line)
{
    for (; rows->line + 1 < line; rows->line++)
        rows->unread += strcspn(rows->unread, "\n") + 1;
    clv_rows_next(rows);
}

void clv_rows_split_at_spaces(struct clv_rows *rows)
{
    char *rest;

    if (rows->count != 1)
        return;
    rows->fields[0] = strtok_r(rows->fields[0], " ", &rest);
    while ((rows->fields[rows->count] = strtok_r(NULL, " ", &rest)))
        rows->count++;
}

const char *clv_rows_field(const struct clv_rows *rows, size_t column)
{
    return column < rows->count ? rows->fields[column] : "";
}

size_t clv_rows_next_filled(const struct clv_rows *rows, size_t column)
{
    while (column < rows->count && !*rows->fields[column])
        column++;
    return column < rows->count ? column : rows->count;
}

static bool is_among(const char *field, const char *words)
{
    char letters[32];
    size_t length = 0;

    for (; *field && length < sizeof letters; field++) {
        if (isalpha((unsigned char)*field))
            letters[length++] = (char)tolower((unsigned char)*field);
        else if (!strchr(" _-:", *field))
            return false;
    }
    for (size_t size; *words; words += size + (words[size] == ' ')) {
        size = strcspn(words, " ");
        if (size == length && !memcmp(words, letters, length))
            return true;
    }
    return false;
}

size_t clv_rows_find_heading(const struct clv_rows *rows, size_t column, const char *words)
{
    while (column < rows->count && !is_among(rows->fields[column], words))
        column++;
    return column < rows->count ? column : rows->count;
}
