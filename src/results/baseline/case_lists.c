#include "results/baseline/case_lists.h"

#include "results/baseline/entry.h"

#include <ctype.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* One of PCRE2's, which ignores letter case and matches anywhere in a name. Zero is an empty one.
 */
struct expression {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *context;
    uint64_t steps;    /* the work so far, for the caller to bound */
    bool has_given_up; /* on some name */
    char error[160];
};

enum { MATCH_LIMIT = 1 << 20, STEPS_AN_ITEM = 4 };

/* The match limit holds for one place in one name, so this counts the work over all of them. */
static int count_item(pcre2_callout_block *block, void *expression)
{
    (void)block;
    ((struct expression *)expression)->steps += STEPS_AN_ITEM;
    return 0;
}

/* Takes the place of an earlier one. Gives NULL, or what is wrong with the text. */
static const char *compile(struct expression *expression, const char *text)
{
    PCRE2_SIZE offset;
    int error;

    if (!expression->context)
        expression->context = clv_note_allocation(pcre2_match_context_create(NULL));
    if (!expression->match)
        expression->match = clv_note_allocation(pcre2_match_data_create(1, NULL));
    if (!expression->context || !expression->match)
        return "memory is short";
    pcre2_set_match_limit(expression->context, MATCH_LIMIT);
    pcre2_set_callout(expression->context, count_item, expression);
    pcre2_code_free(expression->code);
    expression->has_given_up = false;
    expression->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                     PCRE2_CASELESS | PCRE2_AUTO_CALLOUT, &error, &offset, NULL);
    if (expression->code)
        return NULL;
    if (error == PCRE2_ERROR_QUANTIFIER_INVALID)
        return "it repeats nothing; in a regular expression, any text is .*";
    pcre2_get_error_message(error, (PCRE2_UCHAR *)expression->error, sizeof expression->error);
    return expression->error;
}

static bool matches(struct expression *expression, const char *name)
{
    int outcome = expression->has_given_up
                      ? PCRE2_ERROR_MATCHLIMIT
                      : pcre2_match(expression->code, (PCRE2_SPTR)name, PCRE2_ZERO_TERMINATED, 0, 0,
                                    expression->match, expression->context);

    expression->steps += STEPS_AN_ITEM;
    expression->has_given_up = outcome < PCRE2_ERROR_NOMATCH;
    return outcome >= 0;
}

static void free_expression(struct expression *expression)
{
    pcre2_code_free(expression->code);
    pcre2_match_data_free(expression->match);
    pcre2_match_context_free(expression->context);
}

#define LIST_HEADINGS                                                                              \
    CLV_CASE_HEADINGS " pattern patterns regex regexp expression skip skips flake flakes"

/* A file that names every case of the catalogue is well within the steps allowed. */
enum { MOST_PATTERNS = 1000, MOST_STEPS_A_LINE = 1 << 26, MOST_STEPS_A_FILE = 1 << 30 };

struct list {
    clv_case_list *catalogue;
    enum clv_mark mark;
    struct clv_rows *rows;
    bool has_heading;
    size_t column; /* under the heading */
    size_t entry_count;
    size_t pattern_count;
};

/* Passes over comments and headings, and gives the column where the row's entry is. */
static bool next_entry(struct list *list, size_t *column)
{
    struct clv_rows *rows = list->rows;

    while (clv_rows_next(rows)) {
        size_t heading =
            list->entry_count ? rows->count : clv_rows_find_heading(rows, 0, LIST_HEADINGS);

        if (heading < rows->count && !list->has_heading) {
            list->has_heading = true;
            list->column = heading;
            rows->free_text = heading < 64 ? ~(UINT64_C(1) << heading) : 0;
        } else if (rows->count) {
            *column = list->has_heading ? list->column : clv_rows_next_filled(rows, 0);
            list->entry_count++;
            return *clv_rows_field(rows, *column) ||
                   clv_rows_refuse(rows, "there is nothing in the column of the cases");
        }
    }
    return false;
}

static void pick_pattern(struct list *list, const char *text, size_t length)
{
    char pattern[CLV_MOST_LINE_BYTES + 1] = "";
    size_t place;

    for (size_t i = 0; i < length; i++)
        pattern[i] = (char)tolower((unsigned char)text[i]);
    if (clv_catalogue_find(list->catalogue, pattern, &place))
        list->catalogue->cases[place].marks[CLV_SELECTED] = list->rows->line;
    else if (++list->pattern_count > MOST_PATTERNS)
        clv_rows_refuse(list->rows, "the limit is %d patterns, besides the names", MOST_PATTERNS);
    else if (clv_catalogue_match(list->catalogue, pattern, list->rows->line, &place) != CLV_OK)
        clv_rows_refuse(list->rows, "%s", clv_last_error());
}

static void pick_words(struct list *list, const char *text)
{
    while (*text && !list->rows->has_failed) {
        size_t length = strcspn(text, " ");

        pick_pattern(list, text, length);
        text += length + strspn(text + length, " ");
    }
}

static bool read_names(struct list *list)
{
    enum clv_baseline_status status;
    size_t column;

    /* A status ends the row, so that a baseline can serve as a list. */
    while (next_entry(list, &column)) {
        do
            pick_words(list, clv_rows_field(list->rows, column++));
        while (!list->has_heading && column < list->rows->count &&
               !clv_read_baseline_status(clv_rows_field(list->rows, column), &status));
    }
    return clv_rows_close(list->rows) &&
           (list->entry_count ||
            clv_refuse("%s lists no case; give a name or a pattern a line", list->rows->name));
}

/* Gives whether it matches any case. */
static bool pick_matches(struct list *list, struct expression *expression, const char *text)
{
    uint64_t limit = expression->steps + MOST_STEPS_A_LINE;
    const char *error = compile(expression, text);
    bool is_used = false;

    if (error)
        return clv_rows_refuse(list->rows, "\"%.100s\" is not a regular expression: %s", text,
                               error);
    for (size_t place = 0; place < list->catalogue->count; place++) {
        if (!(is_used && list->catalogue->cases[place].marks[list->mark]) &&
            matches(expression, list->catalogue->cases[place].name)) {
            list->catalogue->cases[place].marks[list->mark] = list->rows->line;
            is_used = true;
        }
        if (expression->steps > limit || expression->has_given_up)
            return clv_rows_refuse(list->rows, "it is past the limit of work for one regular "
                                               "expression; make it simpler, or split it");
        if (expression->steps > MOST_STEPS_A_FILE)
            return clv_rows_refuse(list->rows,
                                   "the regular expressions so far are past the limit of "
                                   "work for one file; use fewer or simpler ones");
    }
    return is_used;
}

/* Whether the fields after the first are columns, and not the rest of an expression with a comma in
 * it. They are if the first, alone, picks some of our cases. */
static bool has_columns(const struct list *list, struct expression *expression, size_t column)
{
    size_t matched = 0;

    if (compile(expression, clv_rows_field(list->rows, column)))
        return false;
    for (size_t place = 0; place < list->catalogue->count; place++) {
        matched += matches(expression, list->catalogue->cases[place].name);
        if ((matched && matched <= place) || expression->steps > MOST_STEPS_A_FILE)
            return true;
    }
    return false;
}

/* The fields from `column` on, as they were before the row was split. */
static const char *rejoined(const struct clv_rows *rows, size_t column,
                            char text[CLV_MOST_LINE_BYTES + 1])
{
    size_t length = 0;

    for (size_t i = column; i < rows->count && length < CLV_MOST_LINE_BYTES; i++)
        length += (size_t)snprintf(text + length, CLV_MOST_LINE_BYTES + 1 - length, "%.*s%s",
                                   i > column, &rows->separator, rows->fields[i]);
    return text;
}

static bool read_expressions(struct list *list)
{
    struct expression expression = { 0 };
    size_t column, unused = 0;

    while (next_entry(list, &column)) {
        bool has_several = !list->has_heading && column + 1 < list->rows->count;
        char whole[CLV_MOST_LINE_BYTES + 1];
        const char *text =
            has_several ? rejoined(list->rows, column, whole) : clv_rows_field(list->rows, column);

        if (has_several && has_columns(list, &expression, column))
            clv_rows_refuse(list->rows,
                            "it has several fields; give one regular expression a line, and "
                            "a # before any remark");
        else if (!pick_matches(list, &expression, text) && !list->rows->has_failed && !unused++)
            clv_rows_warn(list->rows, "the regular expression \"%.100s\" matches no case", text);
    }
    free_expression(&expression);
    if (unused > 1 && !list->rows->has_failed)
        clv_notice("%s: %zu lines in all match no case", list->rows->name, unused);
    return clv_rows_close(list->rows);
}

bool clv_read_case_list(clv_case_list *catalogue, enum clv_mark mark,
                        const struct clv_text_file *file)
{
    struct clv_rows rows;
    struct list list = { catalogue, mark, .rows = &rows };

    clv_rows_open(&rows, file);
    return mark == CLV_SELECTED ? read_names(&list) : read_expressions(&list);
}

bool clv_read_case_lists(clv_case_list *catalogue, enum clv_mark mark, const char *const *paths)
{
    static const char *const flags[CLV_MARK_COUNT] = { "cases", "skips", "flakes" };
    bool are_read = true;

    for (; are_read && paths && *paths; paths++) {
        struct clv_text_file file;

        are_read = clv_text_file_load(&file, flags[mark], *paths) &&
                   clv_read_case_list(catalogue, mark, &file);
        clv_text_file_free(&file);
    }
    return are_read;
}
