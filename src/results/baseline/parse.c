#include "results/baseline/baseline.h"

#include "base/parse.h"
#include "families/custom/custom.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define STATUS_HEADINGS                                                                            \
    "status result verdict outcome expected expectation expectedstatus expectedresult state"
/* Any other column narrows a failure, so that no rule is ever dropped unseen. */
#define REMARK_HEADINGS                                                                            \
    "reason comment comments note notes remark remarks description bug issue link url owner date " \
    "duration seconds time id index"
#define WORD_BREAKS " \t,;+|"

struct parser {
    struct clv_baseline *baseline;
    clv_case_list *catalogue;
    struct clv_rows *rows;
    struct clv_columns columns;
    size_t foreign_count;
};

/* Some rules, and the widths that follow them. */
struct narrowing {
    uint64_t rules;
    uint32_t widths;
};

bool clv_baseline_place(clv_case_list *catalogue, const char *name, size_t *place)
{
    const char *rest = name;

    if (!strcasecmp(name, CLV_CLOSING_CASE) ||
        (clv_take_prefix(&rest, CLV_CUSTOM_FAMILY ".") && *rest &&
         !rest[strspn(rest, CLV_CUSTOM_NAME_CHARACTERS)]))
        return clv_catalogue_add_name(catalogue, name, place);
    return clv_catalogue_find(catalogue, name, place);
}

const struct clv_baseline_entry *clv_baseline_entry_at(const struct clv_baseline *baseline,
                                                       size_t place)
{
    static const struct clv_baseline_entry none;

    return place < baseline->entry_count ? &baseline->entries[place] : &none;
}

static void keep_line(struct parser *parser, size_t place, const struct clv_baseline_entry *entry)
{
    struct clv_baseline *baseline = parser->baseline;
    struct clv_baseline_line line = { entry->line,           place, parser->columns,
                                      clv_entry_text(entry), 0,     0 };

    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++) {
        line.rules |= (uint64_t)(entry->widths[rule] != 0) << rule;
        line.widths |= entry->widths[rule] & CLV_ANY_WIDTH ? UINT32_MAX : entry->widths[rule];
    }
    if (!CLV_APPEND(baseline->lines, baseline->line_count, line))
        clv_text_free(&line.text);
}

static size_t find_column(const struct clv_rows *rows, const char *words)
{
    size_t column = clv_rows_find_heading(rows, 0, words);

    return column < rows->count ? column : CLV_NO_COLUMN;
}

static bool take_heading(struct parser *parser)
{
    struct clv_rows *rows = parser->rows;
    struct clv_columns columns = { .name = find_column(rows, CLV_CASE_HEADINGS),
                                   .status = CLV_NO_COLUMN };

    if (columns.name != CLV_NO_COLUMN)
        columns.status = find_column(rows, STATUS_HEADINGS);
    if (columns.status == CLV_NO_COLUMN)
        return false;
    columns.rule = find_column(rows, "rule rules");
    columns.width = find_column(rows, "width widths");
    columns.extent = find_column(rows, "extent extents");
    columns.count = rows->count;
    rows->free_text = 0;
    for (size_t i = 0; i < rows->count && i < 64; i++)
        if (!strcmp(rows->fields[i], "") ? i < columns.name && i < columns.status
                                         : clv_rows_find_heading(rows, i, REMARK_HEADINGS) == i)
            rows->free_text |= UINT64_C(1) << i;
    columns.free_text = rows->free_text;
    parser->baseline->last_columns = parser->columns = columns;
    parser->baseline->last_separator = rows->separator;
    return true;
}

static void end_narrowing(struct clv_baseline_entry *entry, struct narrowing *narrowing)
{
    uint64_t rules = narrowing->rules ? narrowing->rules : narrowing->widths != 0;

    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++)
        if (rules >> rule & 1)
            entry->widths[rule] |= narrowing->widths ? narrowing->widths : CLV_ANY_WIDTH;
    *narrowing = (struct narrowing){ 0 };
}

static bool refuse_word(struct clv_rows *rows, const char *word, size_t length)
{
    struct clv_text rules = { 0 };

    for (size_t i = 0; clv_rule_name(i); i++)
        clv_text_add(&rules, " %s", clv_rule_name(i));
    clv_rows_refuse(
        rows,
        "\"%.*s\" is neither a rule nor a width; put a # before a remark. The widths are 1 "
        "2 3 4 8 16, and the rules%s",
        (int)(length < 60 ? length : 60), word, clv_text_string(&rules));
    clv_text_free(&rules);
    return false;
}

static bool take_narrowing(struct clv_rows *rows, const char *field,
                           struct clv_baseline_entry *entry, struct narrowing *narrowing)
{
    bool is_first = true;

    for (size_t length; *(field += strspn(field, WORD_BREAKS)); field += length, is_first = false) {
        const char *error;
        size_t rule;

        length = strcspn(field, WORD_BREAKS);
        rule = clv_rule_number(field, length);
        if (rule || (*field == '*' && length == 1)) {
            if (is_first || narrowing->widths)
                end_narrowing(entry, narrowing);
            narrowing->rules |= UINT64_C(1) << rule;
        } else if (clv_width_bit(field, length)) {
            narrowing->widths |= clv_width_bit(field, length);
        } else if (!memchr(field, '=', length)) {
            return refuse_word(rows, field, length);
        } else if ((error = clv_read_extent_word(entry, field, length))) {
            return clv_rows_refuse(rows, "cannot read \"%.*s\": %s",
                                   (int)(length < 60 ? length : 60), field, error);
        }
    }
    return true;
}

/* deqp-runner's results.csv has the seconds where we have the rule. */
static bool is_duration(const char *field)
{
    return *field && !field[strspn(field, "0123456789.,e-")] && strchr("0123456789", *field);
}

static bool take_narrowings(struct parser *parser, struct clv_baseline_entry *entry)
{
    struct clv_rows *rows = parser->rows;
    const struct clv_columns *columns = &parser->columns;
    const char *rule = clv_rows_field(rows, columns->rule);
    struct narrowing narrowing = { 0 };
    uint32_t any = 0;

    if (is_duration(rule) && *rule != '0' && !strchr(rule, '.') &&
        clv_width_bit(rule, strlen(rule)))
        return clv_rows_refuse(rows,
                               "%s may be a width or seconds; write a width after a rule, or "
                               "after * for any rule",
                               rule);
    if (!take_narrowing(rows, is_duration(rule) ? "" : rule, entry, &narrowing) ||
        !take_narrowing(rows, clv_rows_field(rows, columns->width), entry, &narrowing))
        return false;
    for (size_t i = 0; i < rows->count; i++)
        if (i != columns->name && i != columns->status && i != columns->rule &&
            i != columns->width && !(i < 64 && rows->free_text >> i & 1) &&
            !take_narrowing(rows, rows->fields[i], entry, &narrowing))
            return false;
    end_narrowing(entry, &narrowing);
    for (size_t i = 0; i < CLV_RULE_SLOTS; i++)
        any |= entry->widths[i];
    if (entry->status == CLV_ENTRY_FAIL && !any)
        entry->widths[CLV_ANY_RULE] = CLV_ANY_WIDTH;
    clv_finish_extents(entry);
    return entry->status == CLV_ENTRY_FAIL || (!any && !entry->extents) ||
           clv_rows_refuse(rows, "only Fail can have a rule, a width or an extent, not %s",
                           clv_baseline_status_name(entry->status));
}

/* A line that is given twice adds nothing. */
static void add_extent(json_t *extents, json_t *extent)
{
    for (size_t i = 0; i < json_array_size(extents); i++)
        if (json_equal(json_array_get(extents, i), extent))
            return;
    clv_push(extents, json_incref(extent));
}

static bool merge(struct parser *parser, size_t place, const struct clv_baseline_entry *entry)
{
    struct clv_baseline_entry *known;

    if (!CLV_EXTEND(parser->baseline->entries, parser->baseline->entry_count, place + 1))
        return clv_rows_refuse(parser->rows, "memory is short");
    known = &parser->baseline->entries[place];

    if (known->status && known->status != entry->status)
        return clv_rows_refuse(parser->rows, "%s is %s here, but %s on line %u; keep one of them",
                               parser->catalogue->cases[place].name,
                               clv_baseline_status_name(entry->status),
                               clv_baseline_status_name(known->status), known->line);
    if (!known->status)
        *known = (struct clv_baseline_entry){ entry->status, .line = entry->line,
                                              .extents = clv_json_array() };
    known->may_crash |= entry->may_crash;
    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++)
        known->widths[rule] |= entry->widths[rule];
    for (size_t i = 0; i < json_array_size(entry->extents); i++)
        add_extent(known->extents, json_array_get(entry->extents, i));
    keep_line(parser, place, entry);
    return json_array_size(known->extents) <= CLV_MOST_EXTENTS ||
           clv_rows_refuse(parser->rows, "the limit is %d extents for a case", CLV_MOST_EXTENTS);
}

/* One file often serves several suites: dEQP-GLES2.info.vendor, spec@arb_foo@bar, printf. A name
 * that is nearly one of ours is more likely a slip. */
static bool is_foreign(clv_case_list *catalogue, const char *name)
{

    if (strpbrk(name, "@/"))
        return true;
    return *name != '.' && !strpbrk(name, "*?[") && !clv_catalogue_is_near(catalogue, name);
}

static bool refuse_name(struct parser *parser, const char *name)
{
    clv_case_list *matches;
    clv_status status = clv_select_cases(&matches, NULL, &name, 1);

    if (status != CLV_OK)
        return clv_rows_refuse(parser->rows, "%s", clv_last_error());
    clv_rows_refuse(parser->rows,
                    "\"%.100s\" is not one case; give each its own line, by a name like %s", name,
                    matches->cases[0].name);
    clv_case_list_destroy(matches);
    return false;
}

/* As a comment, it would leave the line wider than it was meant to be. */
static bool is_broken_cell(const char *comment)
{
    static const char *const errors[] = {
        "#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!"
    };

    for (size_t i = 0; i < CLV_COUNT_OF(errors); i++)
        if (!strncmp(comment, errors[i], strlen(errors[i])))
            return true;
    return false;
}

static bool take_entry(struct parser *parser)
{
    struct clv_rows *rows = parser->rows;
    const char *name = clv_rows_field(rows, parser->columns.name);
    const char *status = clv_rows_field(rows, parser->columns.status);
    struct clv_baseline_entry entry = { .line = rows->line };
    size_t place;

    if (is_broken_cell(rows->comment))
        return clv_rows_refuse(rows, "a cell holds a spreadsheet's error, %.8s", rows->comment);
    if (!*status || !*name)
        return clv_rows_refuse(rows,
                               "it needs a case and a status, as in conversion.int_float,Fail; "
                               "put a # before a remark");
    if (!clv_read_baseline_status(status, &entry.status))
        return clv_rows_refuse(rows,
                               "\"%.60s\" is not a status; give Fail, Crash, Timeout, Skip, "
                               "Flake or Pass, or put a # before a remark",
                               status);
    entry.may_crash = !strcasecmp(status, CLV_FAIL_OR_CRASH);
    if (clv_baseline_place(parser->catalogue, name, &place)) {
        bool is_taken = take_narrowings(parser, &entry) && merge(parser, place, &entry);

        clv_entry_free(&entry);
        return is_taken;
    }
    if (!is_foreign(parser->catalogue, name))
        return refuse_name(parser, name);
    if (!parser->foreign_count++)
        clv_rows_warn(rows, "\"%.100s\" is in no family of clverify's, and is passed over", name);
    return true;
}

bool clv_baseline_parse(struct clv_baseline *baseline, clv_case_list *catalogue,
                        const struct clv_text_file *file)
{
    struct clv_rows opened, *rows = &opened;
    struct parser parser = { .baseline = baseline, .catalogue = catalogue, .rows = rows };

    *baseline = (struct clv_baseline){ 0 };
    clv_rows_open(rows, file);
    while (clv_rows_next(rows)) {
        clv_rows_split_at_spaces(rows);
        if (rows->count && !take_heading(&parser)) {
            size_t name = clv_rows_next_filled(rows, 0),
                   status = clv_rows_next_filled(rows, name + 1);

            if (!parser.columns.count) {
                parser.columns = (struct clv_columns){ name,       status,        status + 1,
                                                       status + 2, CLV_NO_COLUMN, 0,
                                                       0 };
                baseline->last_separator = rows->separator;
            }
            take_entry(&parser);
        }
    }
    if (parser.foreign_count > 1 && !rows->has_failed)
        clv_notice("%s: %zu lines in all are passed over", file->name, parser.foreign_count);
    return clv_rows_close(rows);
}

void clv_baseline_free(struct clv_baseline *baseline)
{
    for (size_t i = 0; i < baseline->line_count; i++)
        clv_text_free(&baseline->lines[i].text);
    for (size_t i = 0; i < baseline->entry_count; i++)
        clv_entry_free(&baseline->entries[i]);
    free(baseline->lines);
    free(baseline->entries);
}
