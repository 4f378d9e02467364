/* One self-contained page. */
#include "report/html.h"

#include <string.h>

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

void clv_html_verdict(struct clv_text *out, const struct clv_merged_case *entry,
                      const json_t *record)
{
    clv_markup(out, "<span class=\"tag %s\">%s</span>",
               clv_final_statuses[entry->final_status].name, clv_string_at(record, "verdict"));
}

bool clv_html_is_detailed(const struct clv_merged_case *entry)
{
    return entry->final_status >= CLV_FINAL_KNOWN;
}

void clv_html_name(struct clv_text *out, struct clv_merged *run,
                   const struct clv_merged_case *entry)
{
    if (clv_html_is_detailed(entry))
        clv_text_add(out, "<a href=\"#case-%td\">", entry - run->cases);
    clv_markup(out, "%s", entry->name);
    clv_text_put(out, clv_html_is_detailed(entry) ? "</a>" : "");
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
    clv_html_verdict(out, entry, record);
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
    clv_html_verdict(out, entry, record);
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

static void write_filter(struct clv_text *out, struct clv_merged *run)
{
    size_t counts[CLV_FINAL_STATUS_COUNT];

    clv_merged_tally(run, 0, run->count, counts);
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

void clv_write_html(struct clv_text *out, struct clv_merged *run)
{
    struct clv_text devices = clv_device_names(run);

    clv_markup(out,
               "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
               "<title>clverify: %s</title>\n",
               clv_text_string(&devices));
    clv_text_add(out, "<style>\n%s</style>\n</head>\n<body>\n", clv_page_style);
    clv_html_summary(out, run);
    clv_text_put(out, "<main>\n");
    write_filter(out, run);
    clv_html_accuracy(out, run);
    write_failures(out, run);
    write_litmus(out, run);
    write_cases(out, run);
    clv_text_add(out, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", clv_page_script);
    clv_text_free(&devices);
}
