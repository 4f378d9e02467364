#include "baseline/baseline.h"

#include "baseline/extent_words.h"
#include "baseline/rows.h"

#include <stdlib.h>
#include <string.h>

struct editor {
    const struct baseline *earlier;
    const struct catalogue *catalogue;
    const struct correction *corrections;
    struct rows *rows;
    FILE *out;
    char newline[4];
    bool *is_written;    /* by place */
    struct claim *parts; /* by line of `earlier` */
};

/* A row's cells, each for free() or NULL. */
struct cells {
    char *of[MOST_LINE_BYTES + 4];
    size_t count;
};

static void set_cell(struct cells *cells, size_t column, char *text)
{
    struct string both;

    if (cells->of[column] && *cells->of[column]) {
        fprintf(string_open(&both), "%s%s%s", cells->of[column], *text ? " " : "", text);
        free(text);
        text = string_close(&both);
    }
    free(cells->of[column]);
    cells->of[column] = text;
    cells->count = *text && column >= cells->count ? column + 1 : cells->count;
}

static void write_cells(FILE *out, struct cells *cells, char separator)
{
    for (size_t i = 0; i < cells->count; i++) {
        const char *text = cells->of[i] ? cells->of[i] : "";
        bool is_quoted = strchr(text, separator) || strchr(text, '"');

        fprintf(out, "%.*s%s", i != 0, &separator, is_quoted ? "\"" : "");
        for (; *text; text++)
            fprintf(out, *text == '"' ? "%c\"" : "%c", *text);
        fputs(is_quoted ? "\"" : "", out);
    }
    for (size_t i = 0; i < COUNT_OF(cells->of); i++)
        free(cells->of[i]);
}

/* Under a heading there is one cell for all the rules, so those for any width come last. */
static void set_rules(struct cells *cells, const struct columns *columns, const struct claim *claim)
{
    size_t rule_column = columns->rule != NO_COLUMN ? columns->rule : columns->count;
    size_t column = columns->status + 1, count = 0;

    for (size_t rule = 0; rule < RULE_SLOTS; rule++)
        count += claim->widths[rule] != 0;
    for (size_t turn = 0; turn < (size_t)2 * RULE_SLOTS; turn++) {
        size_t rule = turn % RULE_SLOTS;
        uint32_t widths = claim->widths[rule];
        bool is_last = columns->count && widths & ANY_WIDTH;
        struct string list;

        if (!widths || is_last != (turn >= RULE_SLOTS) || (rule == ANY_RULE && widths & ANY_WIDTH))
            continue;
        write_widths(string_open(&list), widths & ANY_WIDTH ? 0 : widths, " ");
        set_cell(cells, columns->count ? rule_column : column++,
                 need(strdup(rule == ANY_RULE ? "*" : clv_rule_name(rule - 1))));
        set_cell(cells,
                 !columns->count                             ? column++
                 : count == 1 && columns->width != NO_COLUMN ? columns->width
                                                             : rule_column,
                 string_close(&list));
    }
    set_cell(cells,
             !columns->count                ? (column > columns->status + 1 ? column : column + 2)
             : columns->extent != NO_COLUMN ? columns->extent
                                            : rule_column,
             extent_words(claim));
}

static bool is_remark(const struct columns *columns, size_t column)
{
    return column < 64 && columns->free_text >> column & 1;
}

static bool has_remarks(const struct rows *rows, const struct columns *columns)
{
    for (size_t i = 0; i < rows->count; i++)
        if (is_remark(columns, i) && *rows->fields[i])
            return true;
    return *rows->comment;
}

/* `rows` is at the line that is being replaced, or NULL for a new one. */
static void write_case(FILE *out, const char *name, const struct claim *claim,
                       const struct columns *columns, const struct rows *rows, char separator)
{
    struct cells *cells = need(calloc(1, sizeof *cells));

    for (size_t i = 0; rows && i < rows->count; i++)
        if (is_remark(columns, i))
            set_cell(cells, i, need(strdup(rows->fields[i])));
    set_cell(cells, columns->name, need(strdup(name)));
    set_cell(cells, columns->status, need(strdup(status_word(claim))));
    set_rules(cells, columns, claim);
    cells->count = cells->count > columns->count ? cells->count : columns->count;
    write_cells(out, cells, (char)(separator ? separator : ','));
    /* deqp-runner reads up to the second comma, so a remark must come after that. */
    if (rows && *rows->comment)
        fprintf(out, "%s %s", separator == ',' || !separator ? "," : "", rows->comment);
    free(cells);
}

/* Each line keeps the rules and widths that it named, and the first of a case takes what is new. */
static void share_out(struct editor *editor)
{
    const struct baseline *earlier = editor->earlier;
    struct claim *left = catalogue_table(editor->catalogue, sizeof *left);

    for (size_t place = 0; place <= editor->catalogue->count; place++)
        left[place] = editor->corrections[place].claim;
    for (size_t i = earlier->line_count; i--;) {
        const struct baseline_line *line = &earlier->lines[i];
        struct claim *part = &editor->parts[i], *whole = &left[line->place];
        bool is_first = line->number == earlier->claims[line->place].line;

        *part = *whole;
        part->status = is_first || !whole->status ? whole->status : STATUS_PASS;
        for (size_t rule = 0; !is_first && rule < RULE_SLOTS; rule++) {
            part->widths[rule] &= line->rules >> rule & 1 ? line->widths : 0;
            whole->widths[rule] &= ~part->widths[rule];
            part->status = part->widths[rule] ? whole->status : part->status;
        }
    }
    free(left);
}

/* Without remarks of its own, a line with a new status leaves the reason above it behind. */
static void edit_line(struct editor *editor, size_t index, const char *bytes, size_t length)
{
    const struct baseline_line *line = &editor->earlier->lines[index];
    const struct claim *part = &editor->parts[index];
    struct rows *rows = editor->rows;
    char *text = claim_text(part);
    size_t end = strcspn(bytes, "\r\n");

    if (!part->status || !strcmp(text, line->claim)) {
        fwrite(bytes, 1, length, editor->out);
        editor->is_written[line->place] = true;
    } else if (part->status != STATUS_PASS) {
        rows->free_text = line->columns.free_text;
        rows_go_to(rows, line->number);
        rows_split_at_spaces(rows);
        if (part->status == editor->earlier->claims[line->place].status ||
            has_remarks(rows, &line->columns)) {
            write_case(editor->out, rows_field(rows, line->columns.name), part, &line->columns,
                       rows, rows->separator);
            fwrite(bytes + end, 1, length - end, editor->out);
            editor->is_written[line->place] = true;
        }
    }
    free(text);
}

static bool is_new(const struct editor *editor, size_t place)
{
    return !editor->is_written[place] && editor->corrections[place].claim.status > STATUS_PASS;
}

/* The new cases from `first` on that have its reason. */
static void write_group(struct editor *editor, size_t first)
{
    const char *reason = editor->corrections[first].reason;
    const struct baseline *earlier = editor->earlier;
    const struct columns plain = { .status = 1 };

    fprintf(editor->out, "%s# ", ftell(editor->out) ? editor->newline : "");
    for (const char *c = reason; *c; c++)
        fputc(*c >= ' ' && *c <= '~' ? *c : '?', editor->out);
    fputs(editor->newline, editor->out);
    for (size_t place = first; place <= editor->catalogue->count; place++) {
        if (!is_new(editor, place) || strcmp(editor->corrections[place].reason, reason) != 0)
            continue;
        write_case(editor->out, baseline_name(editor->catalogue, place),
                   &editor->corrections[place].claim,
                   earlier->last_columns.count ? &earlier->last_columns : &plain, NULL,
                   earlier->last_separator);
        fputs(editor->newline, editor->out);
        editor->is_written[place] = true;
    }
}

static void edit(struct editor *editor, const char *text)
{
    size_t next = 0, first_end = strcspn(text, "\r\n");
    bool lacks_newline = *text && !strchr("\r\n", text[strlen(text) - 1]);

    if (text[first_end])
        snprintf(editor->newline, sizeof editor->newline, "%.*s",
                 (int)(typed_line_length(text) - first_end), text + first_end);
    for (uint32_t number = 1; *text; text += typed_line_length(text), number++) {
        if (next < editor->earlier->line_count && editor->earlier->lines[next].number == number)
            edit_line(editor, next++, text, typed_line_length(text));
        else
            fwrite(text, 1, typed_line_length(text), editor->out);
    }
    for (size_t place = 0; place <= editor->catalogue->count; place++) {
        if (!is_new(editor, place))
            continue;
        fputs(lacks_newline ? editor->newline : "", editor->out);
        lacks_newline = false;
        write_group(editor, place);
    }
}

struct string baseline_text(const struct baseline *earlier, const struct typed_file *file,
                            const struct catalogue *catalogue, const struct correction *corrections)
{
    char *decoded = need(typed_file_decode(file));
    size_t mark = strncmp(decoded, "\ufeff", strlen("\ufeff")) ? 0 : strlen("\ufeff");
    struct string text;
    struct editor editor = {
        .earlier = earlier,
        .catalogue = catalogue,
        .corrections = corrections,
        .rows = rows_open(file),
        .out = string_open(&text),
        .newline = "\n",
        .is_written = catalogue_table(catalogue, sizeof *editor.is_written),
        .parts = need(calloc(earlier->line_count + 1, sizeof *editor.parts)),
    };

    fwrite(decoded, 1, mark, editor.out);
    share_out(&editor);
    edit(&editor, decoded + mark);
    string_close(&text);
    rows_close(editor.rows);
    free(editor.is_written);
    free(editor.parts);
    free(decoded);
    return text;
}
