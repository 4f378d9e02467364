/* The family that is a grid of types, with a row for each source and a column for each destination.
 */
#include "report/html.h"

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
    if (clv_html_is_detailed(&run->cases[cell->first_worst]))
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

void clv_html_summary(struct clv_text *out, struct clv_merged *run)
{
    size_t totals[CLV_FINAL_STATUS_COUNT];

    clv_merged_tally(run, 0, run->count, totals);
    write_heading(out, run, totals);
    clv_text_put(out, "<div id=\"overview\">\n");
    write_families(out, run, totals);
    write_grid(out, run);
    clv_text_put(out, "</div>\n");
}
