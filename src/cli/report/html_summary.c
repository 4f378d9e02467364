/* The top of the page: what ran, and the totals. */
#include "report/html.h"
#include "report/wording.h"
#include "results/show_case.h"

#include <stdlib.h>

static void write_fact(FILE *out, const char *term, const char *text)
{
    if (*text)
        markup(out, "<div><dt>%s</dt><dd>%s</dd></div>", term, text);
}

static void write_heading(FILE *out, const struct merged *run, const size_t *counts)
{
    static const char *const facts[][2] = {
        { "Platform", "platform" }, { "Driver", "driver_version" }, { "Label", "label" },
        { "Started", "started" },   { "clverify", "version" },
    };
    bool is_whole = !json_array_size(run->gaps) && !counts[STANDING_UNCHECKED];
    enum standing overall = counts[STANDING_FAILED]                             ? STANDING_FAILED
                            : !is_whole                                         ? STANDING_UNCHECKED
                            : counts[STANDING_PASSED] || counts[STANDING_KNOWN] ? STANDING_PASSED
                            : counts[STANDING_UNCONTENDED] ? STANDING_UNCONTENDED
                            : counts[STANDING_UNJUDGED] || counts[STANDING_GROSS]
                                ? STANDING_UNJUDGED
                                : STANDING_SKIPPED;
    char *devices = device_names(run);
    char *arguments = run_arguments(run);

    markup(out, "<header><h1><span id=\"overall\" class=\"tag %s\">%s</span> %s</h1>\n<dl>",
           standings[overall].name,
           overall == STANDING_UNCHECKED ? "Incomplete" : standings[overall].title, devices);
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        write_fact(out, facts[i][0], text_at(run->shards.header, facts[i][1]));
    if (json_array_size(run->shards.files) > 1)
        fprintf(out, "<div><dt>Shards</dt><dd>%zu</dd></div>", json_array_size(run->shards.files));
    write_fact(out, "Arguments", arguments);
    fputs("</dl>\n", out);
    for (size_t i = 0; i < json_array_size(run->gaps); i++)
        markup(out, "<p class=\"gap\" role=\"alert\">%s</p>\n",
               text_of(json_array_get(run->gaps, i)));
    fputs("</header>\n", out);
    free(devices);
    free(arguments);
}

/* A column is left out where the whole run has nothing for it. */
static bool has_column(const size_t *totals, size_t standing)
{
    return totals[standing] || standing == STANDING_PASSED || standing == STANDING_FAILED;
}

static void write_row(FILE *out, const char *name, const size_t *counts, const size_t *totals)
{
    markup(out, "<tr><th scope=\"row\">%s</th>", name);
    for (size_t standing = STANDING_COUNT; standing--;) {
        if (!has_column(totals, standing))
            continue;
        markup(out, "<td class=\"%s\">", counts[standing] ? standings[standing].name : "none");
        show_count(out, counts[standing]);
        fputs("</td>", out);
    }
    fputs("<td><div class=\"bar\">", out);
    for (size_t standing = STANDING_COUNT; standing--;)
        if (counts[standing])
            fprintf(out, "<i class=\"%s\" style=\"flex:%zu\"></i>", standings[standing].name,
                    counts[standing]);
    fputs("</div></td></tr>\n", out);
}

static void write_families(FILE *out, const struct merged *run, const size_t *totals)
{
    fputs("<section id=\"summary\"><h2>Summary</h2><table><thead><tr><th>Family</th>", out);
    for (size_t standing = STANDING_COUNT; standing--;)
        if (has_column(totals, standing))
            markup(out, "<th>%s</th>", standings[standing].title);
    fputs("<th></th></tr></thead>\n<tbody>\n", out);
    for (size_t first = 0, end; first < run->count; first = end) {
        char *family = family_of(run->cases[first].name);
        size_t counts[STANDING_COUNT];

        merged_tally(run, first, end = merged_family_end(run, first), counts);
        write_row(out, family, counts, totals);
        free(family);
    }
    fputs("</tbody><tfoot>", out);
    write_row(out, "All", totals, totals);
    fputs("</tfoot></table></section>\n", out);
}

void html_summary(FILE *out, const struct merged *run)
{
    size_t totals[STANDING_COUNT];

    merged_tally(run, 0, run->count, totals);
    write_heading(out, run, totals);
    fputs("<div id=\"overview\">\n", out);
    write_families(out, run, totals);
    html_grid(out, run);
    fputs("</div>\n", out);
}
