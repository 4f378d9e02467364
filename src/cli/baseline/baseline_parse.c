#include "baseline/baseline.h"

#include "baseline/extent_words.h"
#include "baseline/rows.h"
#include "results/record.h"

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
    struct baseline *baseline;
    const struct catalogue *catalogue;
    struct rows *rows;
    struct columns columns;
    size_t foreign_count;
};

/* Some rules, and the widths that follow them. */
struct narrowing {
    uint64_t rules;
    uint32_t widths;
};

bool baseline_place(const struct catalogue *catalogue, const char *name, size_t *place)
{
    *place = catalogue->count;
    return !strcasecmp(name, CLOSING_CASE) || catalogue_find(catalogue, name, place) == 1;
}

const char *baseline_name(const struct catalogue *catalogue, size_t place)
{
    return place < catalogue->count ? catalogue_name(catalogue, place) : CLOSING_CASE;
}

static void keep_line(struct parser *parser, size_t place, const struct claim *claim)
{
    struct baseline *baseline = parser->baseline;
    struct baseline_line line = { claim->line, place, parser->columns, claim_text(claim), 0, 0 };

    for (size_t rule = 0; rule < RULE_SLOTS; rule++) {
        line.rules |= (uint64_t)(claim->widths[rule] != 0) << rule;
        line.widths |= claim->widths[rule] & ANY_WIDTH ? UINT32_MAX : claim->widths[rule];
    }
    baseline->lines = append(baseline->lines, &baseline->line_count, &line, sizeof line);
}

static size_t find_column(const struct rows *rows, const char *words)
{
    size_t column = rows_find_heading(rows, 0, words);

    return column < rows->count ? column : NO_COLUMN;
}

static bool take_heading(struct parser *parser)
{
    struct rows *rows = parser->rows;
    struct columns columns = { .name = find_column(rows, CASE_HEADINGS), .status = NO_COLUMN };

    if (columns.name != NO_COLUMN)
        columns.status = find_column(rows, STATUS_HEADINGS);
    if (columns.status == NO_COLUMN)
        return false;
    columns.rule = find_column(rows, "rule rules");
    columns.width = find_column(rows, "width widths");
    columns.extent = find_column(rows, "extent extents");
    columns.count = rows->count;
    rows->free_text = 0;
    for (size_t i = 0; i < rows->count && i < 64; i++)
        if (!strcmp(rows->fields[i], "") ? i < columns.name && i < columns.status
                                         : rows_find_heading(rows, i, REMARK_HEADINGS) == i)
            rows->free_text |= UINT64_C(1) << i;
    columns.free_text = rows->free_text;
    parser->baseline->last_columns = parser->columns = columns;
    parser->baseline->last_separator = rows->separator;
    return true;
}

static void end_narrowing(struct claim *claim, struct narrowing *narrowing)
{
    uint64_t rules = narrowing->rules ? narrowing->rules : narrowing->widths != 0;

    for (size_t rule = 0; rule < RULE_SLOTS; rule++)
        if (rules >> rule & 1)
            claim->widths[rule] |= narrowing->widths ? narrowing->widths : ANY_WIDTH;
    *narrowing = (struct narrowing){ 0 };
}

static bool refuse_word(struct rows *rows, const char *word, size_t length)
{
    struct string rules;

    string_open(&rules);
    for (size_t i = 0; clv_rule_name(i); i++)
        fprintf(rules.file, " %s", clv_rule_name(i));
    rows_refuse(rows,
                "\"%.*s\" is neither a rule nor a width; put a # before a remark. The widths are 1 "
                "2 3 4 8 16, and the rules%s",
                (int)(length < 60 ? length : 60), word, string_close(&rules));
    free(rules.chars);
    return false;
}

static bool take_narrowing(struct rows *rows, const char *field, struct claim *claim,
                           struct narrowing *narrowing)
{
    bool is_first = true;

    for (size_t length; *(field += strspn(field, WORD_BREAKS)); field += length, is_first = false) {
        const char *error;
        size_t rule;

        length = strcspn(field, WORD_BREAKS);
        rule = rule_number(field, length);
        if (rule || (*field == '*' && length == 1)) {
            if (is_first || narrowing->widths)
                end_narrowing(claim, narrowing);
            narrowing->rules |= UINT64_C(1) << rule;
        } else if (width_bit(field, length)) {
            narrowing->widths |= width_bit(field, length);
        } else if (!memchr(field, '=', length)) {
            return refuse_word(rows, field, length);
        } else if ((error = read_extent_word(claim, field, length))) {
            return rows_refuse(rows, "cannot read \"%.*s\": %s", (int)(length < 60 ? length : 60),
                               field, error);
        }
    }
    return true;
}

/* deqp-runner's results.csv has the seconds where we have the rule. */
static bool is_duration(const char *field)
{
    return *field && !field[strspn(field, "0123456789.,e-")] && strchr("0123456789", *field);
}

static bool take_narrowings(struct parser *parser, struct claim *claim)
{
    struct rows *rows = parser->rows;
    const struct columns *columns = &parser->columns;
    const char *rule = rows_field(rows, columns->rule);
    struct narrowing narrowing = { 0 };
    uint32_t any = 0;

    if (is_duration(rule) && *rule != '0' && !strchr(rule, '.') && width_bit(rule, strlen(rule)))
        return rows_refuse(rows,
                           "%s may be a width or seconds; write a width after a rule, or "
                           "after * for any rule",
                           rule);
    if (!take_narrowing(rows, is_duration(rule) ? "" : rule, claim, &narrowing) ||
        !take_narrowing(rows, rows_field(rows, columns->width), claim, &narrowing))
        return false;
    for (size_t i = 0; i < rows->count; i++)
        if (i != columns->name && i != columns->status && i != columns->rule &&
            i != columns->width && !(i < 64 && rows->free_text >> i & 1) &&
            !take_narrowing(rows, rows->fields[i], claim, &narrowing))
            return false;
    end_narrowing(claim, &narrowing);
    for (size_t i = 0; i < RULE_SLOTS; i++)
        any |= claim->widths[i];
    if (claim->status == STATUS_FAIL && !any)
        claim->widths[ANY_RULE] = ANY_WIDTH;
    finish_extents(claim);
    return claim->status == STATUS_FAIL || (!any && !claim->extents) ||
           rows_refuse(rows, "only Fail can have a rule, a width or an extent, not %s",
                       status_name(claim->status));
}

/* A line that is given twice adds nothing. */
static void add_extent(json_t *extents, json_t *extent)
{
    for (size_t i = 0; i < json_array_size(extents); i++)
        if (json_equal(json_array_get(extents, i), extent))
            return;
    push(extents, json_incref(extent));
}

static bool merge(struct parser *parser, size_t place, const struct claim *claim)
{
    struct claim *known = &parser->baseline->claims[place];

    if (known->status && known->status != claim->status)
        return rows_refuse(parser->rows, "%s is %s here, but %s on line %u; keep one of them",
                           baseline_name(parser->catalogue, place), status_name(claim->status),
                           status_name(known->status), known->line);
    if (!known->status)
        *known =
            (struct claim){ claim->status, .line = claim->line, .extents = need(json_array()) };
    known->may_crash |= claim->may_crash;
    for (size_t rule = 0; rule < RULE_SLOTS; rule++)
        known->widths[rule] |= claim->widths[rule];
    for (size_t i = 0; i < json_array_size(claim->extents); i++)
        add_extent(known->extents, json_array_get(claim->extents, i));
    keep_line(parser, place, claim);
    return json_array_size(known->extents) <= MOST_EXTENTS ||
           rows_refuse(parser->rows, "the limit is %d extents for a case", MOST_EXTENTS);
}

/* One file often serves several suites: dEQP-GLES2.info.vendor, spec@arb_foo@bar, printf. A name
 * that is nearly one of ours is more likely a slip. */
static bool is_foreign(const struct catalogue *catalogue, const char *name)
{
    size_t family = strcspn(name, ".");

    if (strpbrk(name, "@/"))
        return true;
    return family && !strpbrk(name, "*?[") && !catalogue_has_family(catalogue, name, family) &&
           !catalogue_is_near(catalogue, name);
}

static bool refuse_name(struct parser *parser, const char *name)
{
    clv_case_list *matches;
    clv_status status = clv_case_list_create(&matches, &name, 1);

    if (status != CLV_OK)
        return rows_refuse(parser->rows, "%s", clv_last_error());
    rows_refuse(parser->rows,
                "\"%.100s\" is not one case; give each its own line, by a name like %s", name,
                clv_case_list_name(matches, 0));
    clv_case_list_destroy(matches);
    return false;
}

/* As a comment, it would leave the line wider than it was meant to be. */
static bool is_broken_cell(const char *comment)
{
    static const char *const errors[] = {
        "#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!"
    };

    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (!strncmp(comment, errors[i], strlen(errors[i])))
            return true;
    return false;
}

static bool take_entry(struct parser *parser)
{
    struct rows *rows = parser->rows;
    const char *name = rows_field(rows, parser->columns.name);
    const char *status = rows_field(rows, parser->columns.status);
    struct claim claim = { .line = rows->line };
    size_t place;

    if (is_broken_cell(rows->comment))
        return rows_refuse(rows, "a cell holds a spreadsheet's error, %.8s", rows->comment);
    if (!*status || !*name)
        return rows_refuse(rows, "it needs a case and a status, as in conversion.int_float,Fail; "
                                 "put a # before a remark");
    if (!read_status(status, &claim.status))
        return rows_refuse(rows,
                           "\"%.60s\" is not a status; give Fail, Crash, Timeout, Skip, "
                           "Flake or Pass, or put a # before a remark",
                           status);
    claim.may_crash = !strcasecmp(status, FAIL_OR_CRASH);
    if (baseline_place(parser->catalogue, name, &place)) {
        bool is_taken = take_narrowings(parser, &claim) && merge(parser, place, &claim);

        claim_free(&claim);
        return is_taken;
    }
    if (!is_foreign(parser->catalogue, name))
        return refuse_name(parser, name);
    if (!parser->foreign_count++)
        rows_warn(rows, "\"%.100s\" is in no family of clverify's, and is passed over", name);
    return true;
}

bool baseline_parse(struct baseline *baseline, const struct catalogue *catalogue,
                    const struct typed_file *file)
{
    struct parser parser = { .baseline = baseline,
                             .catalogue = catalogue,
                             .rows = rows_open(file) };
    struct rows *rows = parser.rows;

    *baseline = (struct baseline){ .claims = catalogue_table(catalogue, sizeof(struct claim)),
                                   .claim_count = catalogue->count + 1 };
    while (rows_next(rows)) {
        rows_split_at_spaces(rows);
        if (rows->count && !take_heading(&parser)) {
            size_t name = rows_next_filled(rows, 0), status = rows_next_filled(rows, name + 1);

            if (!parser.columns.count) {
                parser.columns =
                    (struct columns){ name, status, status + 1, status + 2, NO_COLUMN, 0, 0 };
                baseline->last_separator = rows->separator;
            }
            take_entry(&parser);
        }
    }
    if (parser.foreign_count > 1 && !rows->has_failed)
        complain("%s: %zu lines in all are passed over", file->name, parser.foreign_count);
    return rows_close(rows);
}

void baseline_free(struct baseline *baseline)
{
    for (size_t i = 0; i < baseline->line_count; i++)
        free(baseline->lines[i].claim);
    for (size_t i = 0; i < baseline->claim_count; i++)
        claim_free(&baseline->claims[i]);
    free(baseline->lines);
    free(baseline->claims);
}
