#include "baseline/case_lists.h"

#include "baseline/baseline.h"
#include "baseline/expression.h"
#include "baseline/rows.h"
#include "flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LIST_HEADINGS                                                                              \
    CASE_HEADINGS " pattern patterns regex regexp expression skip skips flake flakes"

/* A file that names every case of the catalogue is well within the steps allowed. */
enum { MOST_PATTERNS = 1000, MOST_STEPS_A_LINE = 1 << 26, MOST_STEPS_A_FILE = 1 << 30 };

struct list {
    uint32_t *lines;
    const struct catalogue *catalogue;
    struct rows *rows;
    bool has_heading;
    size_t column; /* under the heading */
    size_t entry_count;
    size_t pattern_count;
};

/* Passes over comments and headings, and gives the column where the row's entry is. */
static bool next_entry(struct list *list, size_t *column)
{
    struct rows *rows = list->rows;

    while (rows_next(rows)) {
        size_t heading =
            list->entry_count ? rows->count : rows_find_heading(rows, 0, LIST_HEADINGS);

        if (heading < rows->count && !list->has_heading) {
            list->has_heading = true;
            list->column = heading;
            rows->free_text = heading < 64 ? ~(UINT64_C(1) << heading) : 0;
        } else if (rows->count) {
            *column = list->has_heading ? list->column : rows_next_filled(rows, 0);
            list->entry_count++;
            return *rows_field(rows, *column) ||
                   rows_refuse(rows, "there is nothing in the column of the cases");
        }
    }
    return false;
}

static void pick_pattern(struct list *list, const char *text, size_t length)
{
    char pattern[MOST_LINE_BYTES + 1] = "";
    size_t place;

    for (size_t i = 0; i < length; i++)
        pattern[i] = (char)tolower((unsigned char)text[i]);
    if (catalogue_find(list->catalogue, pattern, &place) == 1)
        list->lines[place] = list->rows->line;
    else if (++list->pattern_count > MOST_PATTERNS)
        rows_refuse(list->rows, "the limit is %d patterns, besides the names", MOST_PATTERNS);
    else if (catalogue_mark(list->catalogue, &(const char *){ pattern }, 1, list->lines,
                            list->rows->line) != CLV_OK)
        rows_refuse(list->rows, "%s", clv_last_error());
}

static void pick_words(struct list *list, const char *text)
{
    while (*text && !list->rows->has_failed) {
        size_t length = strcspn(text, " ");

        pick_pattern(list, text, length);
        text += length + strspn(text + length, " ");
    }
}

bool read_case_list(uint32_t *lines, const struct catalogue *catalogue,
                    const struct typed_file *file)
{
    struct list list = { .lines = lines, .catalogue = catalogue, .rows = rows_open(file) };
    enum status status;
    size_t column;

    /* A status ends the row, so that a baseline can serve as a list. */
    while (next_entry(&list, &column)) {
        do
            pick_words(&list, rows_field(list.rows, column++));
        while (!list.has_heading && column < list.rows->count &&
               !read_status(rows_field(list.rows, column), &status));
    }
    return rows_close(list.rows) &&
           (list.entry_count ||
            complain("%s lists no case; give a name or a pattern a line", file->name));
}

/* Gives whether it matches any case. */
static bool pick_matches(struct list *list, struct expression *expression, const char *text)
{
    uint64_t limit = expression->steps + MOST_STEPS_A_LINE;
    const char *error = expression_compile(expression, text);
    bool is_used = false;

    if (error)
        return rows_refuse(list->rows, "\"%.100s\" is not a regular expression: %s", text, error);
    for (size_t place = 0; place < list->catalogue->count; place++) {
        if (!(is_used && list->lines[place]) &&
            expression_matches(expression, catalogue_name(list->catalogue, place))) {
            list->lines[place] = list->rows->line;
            is_used = true;
        }
        if (expression->steps > limit || expression->has_given_up)
            return rows_refuse(list->rows, "it is past the limit of work for one regular "
                                           "expression; make it simpler, or split it");
        if (expression->steps > MOST_STEPS_A_FILE)
            return rows_refuse(list->rows, "the regular expressions so far are past the limit of "
                                           "work for one file; use fewer or simpler ones");
    }
    return is_used;
}

/* Whether the fields after the first are columns, and not the rest of an expression with a comma in
 * it. They are if the first, alone, picks some of our cases. */
static bool has_columns(const struct list *list, struct expression *expression, size_t column)
{
    size_t matched = 0;

    if (expression_compile(expression, rows_field(list->rows, column)))
        return false;
    for (size_t place = 0; place < list->catalogue->count; place++) {
        matched += expression_matches(expression, catalogue_name(list->catalogue, place));
        if ((matched && matched <= place) || expression->steps > MOST_STEPS_A_FILE)
            return true;
    }
    return false;
}

/* The fields from `column` on, as they were before the row was split. */
static const char *rejoined(const struct rows *rows, size_t column, char text[MOST_LINE_BYTES + 1])
{
    size_t length = 0;

    for (size_t i = column; i < rows->count && length < MOST_LINE_BYTES; i++)
        length += (size_t)snprintf(text + length, MOST_LINE_BYTES + 1 - length, "%.*s%s",
                                   i > column, &rows->separator, rows->fields[i]);
    return text;
}

bool read_expression_list(uint32_t *lines, const struct catalogue *catalogue,
                          const struct typed_file *file)
{
    struct list list = { .lines = lines, .catalogue = catalogue, .rows = rows_open(file) };
    struct expression expression = { 0 };
    size_t column, unused = 0;

    while (next_entry(&list, &column)) {
        bool has_several = !list.has_heading && column + 1 < list.rows->count;
        char whole[MOST_LINE_BYTES + 1];
        const char *text =
            has_several ? rejoined(list.rows, column, whole) : rows_field(list.rows, column);

        if (has_several && has_columns(&list, &expression, column))
            rows_refuse(list.rows, "it has several fields; give one regular expression a line, and "
                                   "a # before any remark");
        else if (!pick_matches(&list, &expression, text) && !list.rows->has_failed && !unused++)
            rows_warn(list.rows, "the regular expression \"%.100s\" matches no case", text);
    }
    expression_free(&expression);
    if (unused > 1 && !list.rows->has_failed)
        complain("%s: %zu lines in all match no case", file->name, unused);
    return rows_close(list.rows);
}

bool read_case_lists(uint32_t *lines, const struct catalogue *catalogue,
                     const struct request *request, const char *flag, case_list_reader *reader)
{
    bool are_read = true;

    for (size_t i = 0; are_read && i < request->given_count; i++) {
        struct typed_file file;

        if (strcmp(request->given[i].flag->name, flag) != 0)
            continue;
        are_read = typed_file_load(&file, flag, request->given[i].value) &&
                   reader(lines, catalogue, &file);
        typed_file_free(&file);
    }
    return are_read;
}
