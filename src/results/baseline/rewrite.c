#include "results/baseline/baseline.h"

#include "base/parse.h"

#include <stdlib.h>
#include <string.h>

struct editor {
    const struct clv_baseline *earlier;
    const clv_case_list *catalogue;
    const struct clv_correction *corrections;
    struct clv_rows *rows;
    struct clv_text *out;
    char newline[4];
    bool *is_written;                 /* by place */
    struct clv_baseline_entry *parts; /* by line of `earlier` */
};

/* A row's cells, as far as the last that is not empty. */
struct cells {
    struct clv_text *of;
    size_t count;
};

static void set_cell(struct cells *cells, size_t column, const char *text)
{
    if (*text && CLV_EXTEND(cells->of, cells->count, column + 1))
        clv_text_add(&cells->of[column], "%s%s", cells->of[column].length ? " " : "", text);
}

/* Frees them too. */
static void write_cells(struct clv_text *out, struct cells *cells, char separator)
{
    for (size_t i = 0; i < cells->count; i++) {
        const char *text = clv_text_string(&cells->of[i]);
        bool is_quoted = strchr(text, separator) || strchr(text, '"');

        clv_text_add(out, "%.*s%s", i != 0, &separator, is_quoted ? "\"" : "");
        for (; *text; text++)
            clv_text_add(out, *text == '"' ? "%c\"" : "%c", *text);
        clv_text_put(out, is_quoted ? "\"" : "");
        clv_text_free(&cells->of[i]);
    }
    free(cells->of);
}

/* Under a heading there is one cell for all the rules, so those for any width come last. */
static void set_rules(struct cells *cells, const struct clv_columns *columns,
                      const struct clv_baseline_entry *entry)
{
    size_t rule_column = columns->rule != CLV_NO_COLUMN ? columns->rule : columns->count;
    size_t column = columns->status + 1, count = 0;
    struct clv_text extents = clv_extent_words(entry);

    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++)
        count += entry->widths[rule] != 0;
    for (size_t turn = 0; turn < (size_t)2 * CLV_RULE_SLOTS; turn++) {
        size_t rule = turn % CLV_RULE_SLOTS;
        uint32_t widths = entry->widths[rule];
        bool is_last = columns->count && widths & CLV_ANY_WIDTH;
        struct clv_text list = { 0 };

        if (!widths || is_last != (turn >= CLV_RULE_SLOTS) ||
            (rule == CLV_ANY_RULE && widths & CLV_ANY_WIDTH))
            continue;
        clv_write_widths(&list, widths & CLV_ANY_WIDTH ? 0 : widths, " ");
        set_cell(cells, columns->count ? rule_column : column++,
                 rule == CLV_ANY_RULE ? "*" : clv_rule_name(rule - 1));
        set_cell(cells,
                 !columns->count                                 ? column++
                 : count == 1 && columns->width != CLV_NO_COLUMN ? columns->width
                                                                 : rule_column,
                 clv_text_string(&list));
        clv_text_free(&list);
    }
    set_cell(cells,
             !columns->count ? (column > columns->status + 1 ? column : column + 2)
             : columns->extent != CLV_NO_COLUMN ? columns->extent
                                                : rule_column,
             clv_text_string(&extents));
    clv_text_free(&extents);
}

static bool is_remark(const struct clv_columns *columns, size_t column)
{
    return column < 64 && columns->free_text >> column & 1;
}

static bool has_remarks(const struct clv_rows *rows, const struct clv_columns *columns)
{
    for (size_t i = 0; i < rows->count; i++)
        if (is_remark(columns, i) && *rows->fields[i])
            return true;
    return *rows->comment;
}

/* `rows` is at the line that is being replaced, or NULL for a new one. */
static void write_case(struct clv_text *out, const char *name,
                       const struct clv_baseline_entry *entry, const struct clv_columns *columns,
                       const struct clv_rows *rows, char separator)
{
    struct cells row = { 0 }, *cells = &row;

    for (size_t i = 0; rows && i < rows->count; i++)
        if (is_remark(columns, i))
            set_cell(cells, i, rows->fields[i]);
    set_cell(cells, columns->name, name);
    set_cell(cells, columns->status, clv_entry_status_word(entry));
    set_rules(cells, columns, entry);
    CLV_EXTEND(row.of, row.count, columns->count);
    write_cells(out, cells, (char)(separator ? separator : ','));
    /* deqp-runner reads up to the second comma, so a remark must come after that. */
    if (rows && *rows->comment)
        clv_text_add(out, "%s %s", separator == ',' || !separator ? "," : "", rows->comment);
}

/* Each line keeps the rules and widths that it named, and the first of a case takes what is new. */
static void share_out(struct editor *editor, struct clv_baseline_entry *left)
{
    const struct clv_baseline *earlier = editor->earlier;

    for (size_t place = 0; place < editor->catalogue->count; place++)
        left[place] = editor->corrections[place].entry;
    for (size_t i = earlier->line_count; i--;) {
        const struct clv_baseline_line *line = &earlier->lines[i];
        struct clv_baseline_entry *part = &editor->parts[i], *whole = &left[line->place];
        bool is_first = line->number == earlier->entries[line->place].line;

        *part = *whole;
        part->status = is_first || !whole->status ? whole->status : CLV_ENTRY_PASS;
        for (size_t rule = 0; !is_first && rule < CLV_RULE_SLOTS; rule++) {
            part->widths[rule] &= line->rules >> rule & 1 ? line->widths : 0;
            whole->widths[rule] &= ~part->widths[rule];
            part->status = part->widths[rule] ? whole->status : part->status;
        }
    }
}

/* Without remarks of its own, a line with a new status leaves the reason above it behind. */
static void edit_line(struct editor *editor, size_t index, const char *bytes, size_t length)
{
    const struct clv_baseline_line *line = &editor->earlier->lines[index];
    const struct clv_baseline_entry *part = &editor->parts[index];
    struct clv_rows *rows = editor->rows;
    struct clv_text text = clv_entry_text(part);
    size_t end = strcspn(bytes, "\r\n");

    if (!part->status || !strcmp(clv_text_string(&text), clv_text_string(&line->text))) {
        clv_text_add_bytes(editor->out, bytes, length);
        editor->is_written[line->place] = true;
    } else if (part->status != CLV_ENTRY_PASS) {
        rows->free_text = line->columns.free_text;
        clv_rows_go_to(rows, line->number);
        clv_rows_split_at_spaces(rows);
        if (part->status == editor->earlier->entries[line->place].status ||
            has_remarks(rows, &line->columns)) {
            write_case(editor->out, clv_rows_field(rows, line->columns.name), part, &line->columns,
                       rows, rows->separator);
            clv_text_add_bytes(editor->out, bytes + end, length - end);
            editor->is_written[line->place] = true;
        }
    }
    clv_text_free(&text);
}

static bool is_new(const struct editor *editor, size_t place)
{
    return !editor->is_written[place] && editor->corrections[place].entry.status > CLV_ENTRY_PASS;
}

/* The new cases from `first` on that have its reason. */
static void write_group(struct editor *editor, size_t first)
{
    const char *reason = clv_text_string(&editor->corrections[first].reason);
    const struct clv_baseline *earlier = editor->earlier;
    const struct clv_columns plain = { .status = 1 };

    clv_text_add(editor->out, "%s# ", editor->out->length ? editor->newline : "");
    for (const char *c = reason; *c; c++)
        clv_text_add_char(editor->out, *c >= ' ' && *c <= '~' ? *c : '?');
    clv_text_put(editor->out, editor->newline);
    for (size_t place = first; place < editor->catalogue->count; place++) {
        if (!is_new(editor, place) ||
            strcmp(clv_text_string(&editor->corrections[place].reason), reason) != 0)
            continue;
        write_case(editor->out, editor->catalogue->cases[place].name,
                   &editor->corrections[place].entry,
                   earlier->last_columns.count ? &earlier->last_columns : &plain, NULL,
                   earlier->last_separator);
        clv_text_put(editor->out, editor->newline);
        editor->is_written[place] = true;
    }
}

static void edit(struct editor *editor, const char *text)
{
    size_t next = 0, first_end = strcspn(text, "\r\n");
    bool lacks_newline = *text && !strchr("\r\n", text[strlen(text) - 1]);

    if (text[first_end])
        snprintf(editor->newline, sizeof editor->newline, "%.*s",
                 (int)(clv_line_length(text) - first_end), text + first_end);
    for (uint32_t number = 1; *text; text += clv_line_length(text), number++) {
        if (next < editor->earlier->line_count && editor->earlier->lines[next].number == number)
            edit_line(editor, next++, text, clv_line_length(text));
        else
            clv_text_add_bytes(editor->out, text, clv_line_length(text));
    }
    for (size_t place = 0; place < editor->catalogue->count; place++) {
        if (!is_new(editor, place))
            continue;
        clv_text_put(editor->out, lacks_newline ? editor->newline : "");
        lacks_newline = false;
        write_group(editor, place);
    }
}

struct clv_text clv_baseline_text(const struct clv_baseline *earlier,
                                  const struct clv_text_file *file, const clv_case_list *catalogue,
                                  const struct clv_correction *corrections)
{
    struct clv_text old = clv_format("%.*s", (int)file->size, file->size ? file->bytes : ""),
                    text = { 0 };
    const char *rest = clv_text_string(&old);
    struct clv_baseline_entry *left = clv_note_allocation(calloc(catalogue->count, sizeof *left));
    struct clv_rows rows;
    struct editor editor = {
        .earlier = earlier,
        .catalogue = catalogue,
        .corrections = corrections,
        .rows = &rows,
        .out = &text,
        .newline = "\n",
        .is_written = clv_note_allocation(calloc(catalogue->count, sizeof *editor.is_written)),
        .parts = clv_note_allocation(calloc(earlier->line_count + 1, sizeof *editor.parts)),
    };

    clv_rows_open(&rows, file);
    if (clv_take_prefix(&rest, "\ufeff"))
        clv_text_put(&text, "\ufeff");
    if (left && editor.is_written && editor.parts && !rows.has_failed) {
        share_out(&editor, left);
        edit(&editor, rest);
    }
    clv_rows_close(&rows);
    free(left);
    free(editor.is_written);
    free(editor.parts);
    clv_text_free(&old);
    return text;
}
