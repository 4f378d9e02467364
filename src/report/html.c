/* One self-contained page. */
#include "report/html.h"

#include "report/bugs.h"

#include <string.h>

/* Whether the page tells of it in full, under the id "case-INDEX". */
static bool is_detailed(const struct clv_merged_case *entry)
{
    return entry->final_status >= CLV_FINAL_KNOWN;
}

/* The family that is a grid of types, with a row for each source and a column for each destination.
 */

enum { TYPE_END = CLV_DOUBLE + 1 };

struct cell {
    size_t counts[CLV_FINAL_STATUS_COUNT];
    clv_final_status worst;
    size_t first_worst;        /* the index of a case */
    struct clv_case_info info; /* of one of its cases; zeros if it has none */
};

/* Gives the grid's title, or NULL if the case is in none. */
static const char *add_to_grid(struct cell cells[TYPE_END][TYPE_END], struct clv_merged *run,
                               size_t index)
{
    const struct clv_merged_case *entry = &run->cases[index];
    struct clv_case_info info;
    struct cell *cell;
    size_t place;

    if (!clv_catalogue_find(run->catalogue, entry->name, &place))
        return NULL;
    info = clv_case_info(run->catalogue->cases[place].id);
    if (!info.from)
        return NULL;
    cell = &cells[info.from][info.to];
    cell->counts[entry->final_status]++;
    if (!cell->info.from || entry->final_status > cell->worst) {
        cell->worst = entry->final_status;
        cell->first_worst = index;
    }
    cell->info = info;
    return run->catalogue->cases[place].id.family->grid_title;
}

static void write_cell(struct clv_text *out, struct clv_merged *run, const struct cell *cell,
                       const char *source, const char *destination)
{
    size_t total = 0;

    if (!cell->info.from) {
        clv_text_put(out, "<td></td>");
        return;
    }
    clv_markup(out, "<td class=\"%s\" data-pair=\"%s\" title=\"%s to %s",
               clv_final_statuses[cell->worst].name, cell->info.cell_pattern, source, destination);
    for (size_t final_status = CLV_FINAL_STATUS_COUNT; final_status--;) {
        total += cell->counts[final_status];
        if (cell->counts[final_status])
            clv_text_add(out, "&#10;%s: %zu", clv_final_statuses[final_status].title,
                         cell->counts[final_status]);
    }
    if (is_detailed(&run->cases[cell->first_worst]))
        clv_text_add(out, "\"><a href=\"#case-%zu\">%zu/%zu</a></td>", cell->first_worst,
                     cell->counts[cell->worst], total);
    else
        clv_text_add(out, "\">%s</td>", cell->worst == CLV_FINAL_PASSED ? "&#10003;" : "&ndash;");
}

static void write_grid(struct clv_text *out, struct clv_merged *run)
{
    struct cell cells[TYPE_END][TYPE_END] = { 0 };
    const char *title = NULL;

    for (size_t i = 0; i < run->count; i++) {
        const char *own = add_to_grid(cells, run, i);

        title = own ? own : title;
    }
    if (!title)
        return;
    clv_markup(out,
               "<section id=\"grid\"><h2>%s <small>failing cases for each pair of types"
               "</small></h2><table><thead><tr><th>from \\ to</th>",
               title);
    for (uint32_t destination = CLV_CHAR; destination < TYPE_END; destination++)
        clv_markup(out, "<th>%s</th>", clv_type_name(destination));
    clv_text_put(out, "</tr></thead>\n<tbody>\n");
    for (uint32_t source = CLV_CHAR; source < TYPE_END; source++) {
        clv_markup(out, "<tr><th scope=\"row\">%s</th>", clv_type_name(source));
        for (uint32_t destination = CLV_CHAR; destination < TYPE_END; destination++)
            write_cell(out, run, &cells[source][destination], clv_type_name(source),
                       clv_type_name(destination));
        clv_text_put(out, "</tr>\n");
    }
    clv_text_put(out, "</tbody></table></section>\n");
}

/* The top of the page: what ran, and the totals. */

static void write_fact(struct clv_text *out, const char *term, const char *text)
{
    if (*text)
        clv_markup(out, "<div><dt>%s</dt><dd>%s</dd></div>", term, text);
}

static void write_heading(struct clv_text *out, struct clv_merged *run, const size_t *counts)
{
    static const char *const facts[][2] = {
        { "Platform", "platform" }, { "Driver", "driver_version" }, { "Label", "label" },
        { "Started", "started" },   { "clverify", "version" },
    };
    bool is_whole = !json_array_size(run->gaps) && !counts[CLV_FINAL_UNCHECKED];
    clv_final_status overall =
        counts[CLV_FINAL_FAILED]                                ? CLV_FINAL_FAILED
        : !is_whole                                             ? CLV_FINAL_UNCHECKED
        : counts[CLV_FINAL_PASSED] || counts[CLV_FINAL_KNOWN]   ? CLV_FINAL_PASSED
        : counts[CLV_FINAL_UNCONTENDED]                         ? CLV_FINAL_UNCONTENDED
        : counts[CLV_FINAL_UNJUDGED] || counts[CLV_FINAL_GROSS] ? CLV_FINAL_UNJUDGED
                                                                : CLV_FINAL_SKIPPED;
    struct clv_text devices = clv_device_names(run);
    struct clv_text arguments = clv_run_arguments(run);

    clv_markup(out, "<header><h1><span id=\"overall\" class=\"tag %s\">%s</span> %s</h1>\n<dl>",
               clv_final_statuses[overall].name,
               overall == CLV_FINAL_UNCHECKED ? "Incomplete" : clv_final_statuses[overall].title,
               clv_text_string(&devices));
    for (size_t i = 0; i < CLV_COUNT_OF(facts); i++)
        write_fact(out, facts[i][0], clv_string_at(run->shards.header, facts[i][1]));
    if (json_array_size(run->shards.files) > 1)
        clv_text_add(out, "<div><dt>Shards</dt><dd>%zu</dd></div>",
                     json_array_size(run->shards.files));
    write_fact(out, "Arguments", clv_text_string(&arguments));
    clv_text_put(out, "</dl>\n");
    for (size_t i = 0; i < json_array_size(run->gaps); i++)
        clv_markup(out, "<p class=\"gap\" role=\"alert\">%s</p>\n",
                   clv_string_of(json_array_get(run->gaps, i)));
    clv_text_put(out, "</header>\n");
    clv_text_free(&devices);
    clv_text_free(&arguments);
}

/* A column is left out where the whole run has nothing for it. */
static bool has_column(const size_t *totals, size_t final_status)
{
    return totals[final_status] || final_status == CLV_FINAL_PASSED ||
           final_status == CLV_FINAL_FAILED;
}

static void write_family_row(struct clv_text *out, const char *name, const size_t *counts,
                             const size_t *totals)
{
    clv_markup(out, "<tr><th scope=\"row\">%s</th>", name);
    for (size_t final_status = CLV_FINAL_STATUS_COUNT; final_status--;) {
        if (!has_column(totals, final_status))
            continue;
        clv_markup(out, "<td class=\"%s\">",
                   counts[final_status] ? clv_final_statuses[final_status].name : "none");
        clv_show_count(out, counts[final_status]);
        clv_text_put(out, "</td>");
    }
    clv_text_put(out, "<td><div class=\"bar\">");
    for (size_t final_status = CLV_FINAL_STATUS_COUNT; final_status--;)
        if (counts[final_status])
            clv_text_add(out, "<i class=\"%s\" style=\"flex:%zu\"></i>",
                         clv_final_statuses[final_status].name, counts[final_status]);
    clv_text_put(out, "</div></td></tr>\n");
}

static void write_families(struct clv_text *out, struct clv_merged *run, const size_t *totals)
{
    clv_text_put(out, "<section id=\"summary\"><h2>Summary</h2><table><thead><tr><th>Family</th>");
    for (size_t final_status = CLV_FINAL_STATUS_COUNT; final_status--;)
        if (has_column(totals, final_status))
            clv_markup(out, "<th>%s</th>", clv_final_statuses[final_status].title);
    clv_text_put(out, "<th></th></tr></thead>\n<tbody>\n");
    for (size_t first = 0, end; first < run->count; first = end) {
        struct clv_text family = clv_family_of(run->cases[first].name);
        size_t counts[CLV_FINAL_STATUS_COUNT];

        clv_merged_tally(run, first, end = clv_merged_family_end(run, first), counts);
        write_family_row(out, clv_text_string(&family), counts, totals);
        clv_text_free(&family);
    }
    clv_text_put(out, "</tbody><tfoot>");
    write_family_row(out, "All", totals, totals);
    clv_text_put(out, "</tfoot></table></section>\n");
}

void clv_html_item(struct clv_text *out, const char *element, const struct clv_merged_case *entry,
                   const json_t *record)
{
    struct clv_text rules = clv_broken_rules(record);

    clv_markup(out, "<%s class=\"item %s\" data-find=\"%s %s %s %s\">", element,
               clv_final_statuses[entry->final_status].name, entry->name,
               clv_string_at(record, "verdict"), clv_text_string(&rules),
               clv_string_at(record, "expectation"));
    clv_text_free(&rules);
}

static void html_verdict(struct clv_text *out, const struct clv_merged_case *entry,
                         const json_t *record)
{
    clv_markup(out, "<span class=\"tag %s\">%s</span>",
               clv_final_statuses[entry->final_status].name, clv_string_at(record, "verdict"));
}

void clv_html_name(struct clv_text *out, struct clv_merged *run,
                   const struct clv_merged_case *entry)
{
    if (is_detailed(entry))
        clv_text_add(out, "<a href=\"#case-%td\">", entry - run->cases);
    clv_markup(out, "%s", entry->name);
    clv_text_put(out, is_detailed(entry) ? "</a>" : "");
}

/* The failures in full. */

/* Of more failures than this, all but the first start folded. */
enum { MOST_UNFOLDED = 10 };

static void write_replay(struct clv_text *out, const char *command)
{
    if (*command)
        clv_markup(out, "<div class=\"replay\"><code>%s</code></div>", command);
}

/* The command for each rule's first mismatch, apart from the details so that it is copied whole. */
static void write_replays(struct clv_text *out, const json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");

    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const json_t *mismatch = json_array_get(mismatches, i);

        if (!i || strcmp(clv_string_at(mismatch, "rule"),
                         clv_string_at(json_array_get(mismatches, i - 1), "rule")) != 0)
            write_replay(out, clv_string_at(mismatch, "replay"));
    }
    write_replay(out, clv_string_at(record, "replay"));
}

static struct clv_text details_without_replays(const json_t *record)
{
    json_t *copy = clv_note_allocation(json_deep_copy(record));
    const json_t *mismatches = json_object_get(copy, "mismatches");
    struct clv_text details;

    json_object_del(copy, "replay");
    for (size_t i = 0; i < json_array_size(mismatches); i++)
        json_object_del(json_array_get(mismatches, i), "replay");
    details = clv_case_text(copy);
    json_decref(copy);
    return details;
}

static void write_failure(struct clv_text *out, struct clv_merged *run, size_t index,
                          bool is_unfolded)
{
    const struct clv_merged_case *entry = &run->cases[index];
    json_t *record = clv_merged_record(run, entry);
    struct clv_text reason = clv_case_reason(record);
    struct clv_text details = details_without_replays(record);
    const char *after_headline = strchr(clv_text_string(&details), '\n');

    clv_html_item(out, "div", entry, record);
    clv_text_add(out, "<details id=\"case-%zu\"%s><summary>", index, is_unfolded ? " open" : "");
    html_verdict(out, entry, record);
    clv_markup(out, " <b>%s</b> <span class=\"why\">%s</span></summary>", entry->name,
               clv_text_string(&reason));
    if (after_headline && *++after_headline)
        clv_markup(out, "<pre>%s</pre>", after_headline);
    write_replays(out, record);
    clv_text_put(out, "</details></div>\n");
    clv_text_free(&reason);
    clv_text_free(&details);
    json_decref(record);
}

static void write_failures(struct clv_text *out, struct clv_merged *run)
{
    size_t counts[CLV_FINAL_STATUS_COUNT];

    clv_merged_tally(run, 0, run->count, counts);
    for (size_t final_status = CLV_FINAL_STATUS_COUNT; final_status-- > CLV_FINAL_KNOWN;) {
        if (!counts[final_status])
            continue;
        clv_markup(out, "<section id=\"%s\"><h2>%s</h2>\n", clv_final_statuses[final_status].name,
                   clv_final_statuses[final_status].title);
        for (size_t i = 0, written = 0; i < run->count; i++)
            if (run->cases[i].final_status == final_status)
                write_failure(out, run, i,
                              final_status != CLV_FINAL_KNOWN &&
                                  (counts[final_status] <= MOST_UNFOLDED || !written++));
        clv_text_put(out, "</section>\n");
    }
}

/* A histogram of outcomes for each litmus test. */

static void write_histogram(struct clv_text *out, const json_t *outcomes)
{
    const char *heading = "";
    double most = 1;

    for (size_t i = 0; i < json_array_size(outcomes); i++)
        if ((double)clv_count_at(json_array_get(outcomes, i), "count") > most)
            most = (double)clv_count_at(json_array_get(outcomes, i), "count");
    clv_text_put(out, "<table>");
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        const json_t *outcome = json_array_get(outcomes, i);
        const char *variant = clv_string_at(outcome, "variant");
        bool is_forbidden = json_is_true(json_object_get(outcome, "forbidden"));
        uint64_t count = clv_count_at(outcome, "count");

        if (!count && !is_forbidden)
            continue;
        if (strcmp(variant, heading) != 0)
            clv_markup(out, "<tr><th colspan=\"3\">%s</th></tr>", heading = variant);
        clv_markup(out, "<tr class=\"%s\"><td>%s%s</td><td>",
                   is_forbidden && count ? "failed" : "legal", clv_string_at(outcome, "name"),
                   is_forbidden ? " (forbidden)" : "");
        clv_show_count(out, count);
        clv_text_put(out, "</td><td>");
        if (count)
            clv_text_add(out, "<i style=\"width:%.0f%%\"></i>", 100 * (double)count / most);
        clv_text_put(out, "</td></tr>");
    }
    clv_text_put(out, "</table>");
}

static void write_litmus(struct clv_text *out, struct clv_merged *run)
{
    bool has_begun = false;

    for (size_t i = 0; i < run->count; i++) {
        const struct clv_merged_case *entry = &run->cases[i];
        json_t *record;

        if (!entry->has_outcomes)
            continue;
        if (!has_begun)
            clv_text_put(
                out, "<section id=\"litmus\" class=\"gallery\"><h2>Litmus tests <small>how often "
                     "each outcome was seen; without contention, a pass proves little</small></h2>"
                     "<div class=\"cards\">\n");
        has_begun = true;
        record = clv_merged_record(run, entry);
        clv_html_item(out, "figure", entry, record);
        clv_text_put(out, "<figcaption><b>");
        clv_html_name(out, run, entry);
        clv_markup(out, "</b><span>%s</span></figcaption>", clv_contention_words(record));
        write_histogram(out, json_object_get(record, "outcomes"));
        clv_text_put(out, "</figure>\n");
        json_decref(record);
    }
    clv_text_put(out, has_begun ? "</div></section>\n" : "");
}

/* The table of every case. */

static void write_case_row(struct clv_text *out, struct clv_merged *run,
                           const struct clv_merged_case *entry)
{
    json_t *record = clv_merged_record(run, entry);
    struct clv_text reason = clv_case_reason(record);
    struct clv_text notes = clv_joined(json_object_get(record, "notes"), "; ");
    const char *const remarks[] = { clv_text_string(&reason),
                                    json_is_true(json_object_get(record, "exhaustive"))
                                        ? "exhaustive"
                                        : "",
                                    clv_contention_words(record), clv_text_string(&notes) };
    const char *separator = "";

    clv_html_item(out, "tr", entry, record);
    clv_text_put(out, "<td>");
    html_verdict(out, entry, record);
    clv_text_put(out, "</td><td>");
    clv_html_name(out, run, entry);
    clv_text_put(out, "</td><td>");
    clv_show_count(out, clv_count_at(record, "inputs"));
    clv_text_add(out, "</td><td>%.2f</td><td>", entry->seconds);
    for (size_t i = 0; i < CLV_COUNT_OF(remarks); i++) {
        if (*remarks[i]) {
            clv_markup(out, "%s%s", separator, remarks[i]);
            separator = "; ";
        }
    }
    clv_text_put(out, "</td></tr>\n");
    clv_text_free(&reason);
    clv_text_free(&notes);
    json_decref(record);
}

static void write_cases(struct clv_text *out, struct clv_merged *run)
{
    clv_text_put(
        out,
        "<section id=\"cases\"><h2>All cases</h2><table><thead><tr><th>Verdict</th><th>Case</th>"
        "<th>Inputs</th><th>Seconds</th><th>Remarks</th></tr></thead>\n<tbody>\n");
    for (size_t i = 0; i < run->count; i++)
        write_case_row(out, run, &run->cases[i]);
    clv_text_put(out, "</tbody></table></section>\n");
}

void clv_html_filter(struct clv_text *out, const size_t counts[CLV_FINAL_STATUS_COUNT])
{
    clv_text_put(
        out,
        "<form id=\"filter\" role=\"search\" hidden>"
        "<input id=\"words\" type=\"search\" aria-label=\"Filter\" autocomplete=\"off\" "
        "placeholder=\"Filter by name or rule: sin float, sat-nan, int_*_half\">"
        "<select id=\"standing\" aria-label=\"Result\"><option value=\"\">All results</option>");
    for (size_t final_status = CLV_FINAL_STATUS_COUNT; final_status--;)
        if (counts[final_status])
            clv_markup(out, "<option value=\"%s\">%s</option>",
                       clv_final_statuses[final_status].name,
                       clv_final_statuses[final_status].title);
    clv_text_put(out, "</select><output id=\"shown\"></output></form>\n");
}

void clv_html_open(struct clv_text *out, const char *title)
{
    clv_markup(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<title>clverify: %s</title>\n",
               title);
    clv_text_add(out, "<style>\n%s</style>\n</head>\n<body>\n", clv_page_style);
}

void clv_html_close(struct clv_text *out)
{
    clv_text_add(out, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", clv_page_script);
}

void clv_write_html(struct clv_text *out, struct clv_merged *run)
{
    struct clv_text devices = clv_device_names(run);
    size_t totals[CLV_FINAL_STATUS_COUNT];

    clv_merged_tally(run, 0, run->count, totals);
    clv_html_open(out, clv_text_string(&devices));
    write_heading(out, run, totals);
    clv_html_bugs(out, run);
    clv_text_put(out, "<div id=\"overview\">\n");
    write_families(out, run, totals);
    write_grid(out, run);
    clv_text_put(out, "</div>\n<main>\n");
    clv_html_filter(out, totals);
    clv_html_accuracy(out, run);
    write_failures(out, run);
    write_litmus(out, run);
    write_cases(out, run);
    clv_html_close(out);
    clv_text_free(&devices);
}
