#include "baseline/rows.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct splitter {
    struct rows *rows;
    const char *in;
    char *out;
    char separator; /* 0 until the first field has ended */
};

bool rows_refuse(struct rows *rows, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    complain_of_line(rows->name, rows->line, format, arguments);
    va_end(arguments);
    rows->has_failed = true;
    return false;
}

bool rows_warn(const struct rows *rows, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    complain_of_line(rows->name, rows->line, format, arguments);
    va_end(arguments);
    return false;
}

struct rows *rows_open(const struct typed_file *file)
{
    struct rows *rows = need(calloc(1, sizeof *rows));

    rows->name = file->name;
    rows->unread = rows->whole = typed_file_text(file);
    rows->has_failed = !rows->whole;
    return rows;
}

bool rows_close(struct rows *rows)
{
    bool has_failed = rows->has_failed;

    free(rows->whole);
    free(rows);
    return !has_failed;
}

static void skip_padding(struct splitter *splitter)
{
    splitter->in += strspn(splitter->in, splitter->separator == '\t' ? " " : " \t");
}

static bool is_free_text(const struct rows *rows)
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
            return rows_refuse(splitter->rows, "a quote (%c) is not closed", quote);
        splitter->in += *splitter->in == quote;
        *splitter->out++ = *splitter->in;
    }
    splitter->in++;
    splitter->in += strspn(splitter->in, " ");
    return !*splitter->in || *splitter->in == '#' || *splitter->in == '\t' ||
           is_at_separator(splitter) ||
           rows_refuse(splitter->rows, "text follows a closing quote; put a comma between fields");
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
    struct rows *rows = splitter->rows;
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
        rows_refuse(splitter->rows, "the fields have several kinds of separator; use commas");
    return false;
}

static void split(struct rows *rows, const char *text, char *out)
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

bool rows_next(struct rows *rows)
{
    size_t length;

    if (rows->has_failed || !*rows->unread)
        return false;
    rows->line++;
    rows->text = rows->unread;
    rows->comment = "";
    length = strcspn(rows->text, "\n");
    if (length > MOST_LINE_BYTES)
        return rows_refuse(rows, "it is longer than the limit of %d bytes", MOST_LINE_BYTES);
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

void rows_go_to(struct rows *rows, uint32_t line)
{
    for (; rows->line + 1 < line; rows->line++)
        rows->unread += strcspn(rows->unread, "\n") + 1;
    rows_next(rows);
}

void rows_split_at_spaces(struct rows *rows)
{
    char *rest;

    if (rows->count != 1)
        return;
    rows->fields[0] = strtok_r(rows->fields[0], " ", &rest);
    while ((rows->fields[rows->count] = strtok_r(NULL, " ", &rest)))
        rows->count++;
}

const char *rows_field(const struct rows *rows, size_t column)
{
    return column < rows->count ? rows->fields[column] : "";
}

size_t rows_next_filled(const struct rows *rows, size_t column)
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

size_t rows_find_heading(const struct rows *rows, size_t column, const char *words)
{
    while (column < rows->count && !is_among(rows->fields[column], words))
        column++;
    return column < rows->count ? column : rows->count;
}
