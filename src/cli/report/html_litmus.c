/* A histogram of outcomes for each litmus test. */
#include "report/html.h"
#include "results/show_case.h"

#include <string.h>

static void write_histogram(FILE *out, const json_t *outcomes)
{
    const char *heading = "";
    double most = 1;

    for (size_t i = 0; i < json_array_size(outcomes); i++)
        if ((double)count_at(json_array_get(outcomes, i), "count") > most)
            most = (double)count_at(json_array_get(outcomes, i), "count");
    fputs("<table>", out);
    for (size_t i = 0; i < json_array_size(outcomes); i++) {
        const json_t *outcome = json_array_get(outcomes, i);
        const char *variant = text_at(outcome, "variant");
        bool is_forbidden = json_is_true(json_object_get(outcome, "forbidden"));
        uint64_t count = count_at(outcome, "count");

        if (!count && !is_forbidden)
            continue;
        if (strcmp(variant, heading) != 0)
            markup(out, "<tr><th colspan=\"3\">%s</th></tr>", heading = variant);
        markup(out, "<tr class=\"%s\"><td>%s%s</td><td>",
               is_forbidden && count ? "failed" : "legal", text_at(outcome, "name"),
               is_forbidden ? " (forbidden)" : "");
        show_count(out, count);
        fputs("</td><td>", out);
        if (count)
            fprintf(out, "<i style=\"width:%.0f%%\"></i>", 100 * (double)count / most);
        fputs("</td></tr>", out);
    }
    fputs("</table>", out);
}

void html_litmus(FILE *out, const struct merged *run)
{
    bool has_begun = false;

    for (size_t i = 0; i < run->count; i++) {
        const struct merged_case *entry = &run->cases[i];
        json_t *record;

        if (!entry->has_outcomes)
            continue;
        if (!has_begun)
            fputs("<section id=\"litmus\" class=\"gallery\"><h2>Litmus tests <small>how often "
                  "each outcome was seen; without contention, a pass proves little</small></h2>"
                  "<div class=\"cards\">\n",
                  out);
        has_begun = true;
        record = merged_record(run, entry);
        html_item(out, "figure", entry, record);
        fputs("<figcaption><b>", out);
        html_name(out, run, entry);
        markup(out, "</b><span>%s</span></figcaption>", contention_words(record));
        write_histogram(out, json_object_get(record, "outcomes"));
        fputs("</figure>\n", out);
        json_decref(record);
    }
    fputs(has_begun ? "</div></section>\n" : "", out);
}
