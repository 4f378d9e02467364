/* The failures in full, the litmus histograms, and the table of every case. */
#include "report/html.h"
#include "report/wording.h"
#include "show_case.h"

#include <stdlib.h>
#include <string.h>

/* Of more failures than this, all but the first start folded. */
enum { MOST_UNFOLDED = 10 };

static void write_verdict(FILE *out, const struct merged_case *entry, const json_t *record)
{
    markup(out, "<span class=\"tag %s\">%s</span>", standings[entry->standing].name,
           text_at(record, "verdict"));
}

static void write_replay(FILE *out, const char *command)
{
    if (*command)
        markup(out, "<div class=\"replay\"><code>%s</code></div>", command);
}

/* The command for each rule's first mismatch, apart from the story so that it is copied whole. */
static void write_replays(FILE *out, const json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");

    for (size_t i = 0; i < json_array_size(mismatches); i++) {
        const json_t *mismatch = json_array_get(mismatches, i);

        if (!i || strcmp(text_at(mismatch, "rule"),
                         text_at(json_array_get(mismatches, i - 1), "rule")) != 0)
            write_replay(out, text_at(mismatch, "replay"));
    }
    write_replay(out, text_at(record, "replay"));
}

static char *story_without_replays(const json_t *record)
{
    json_t *copy = need(json_deep_copy(record));
    const json_t *mismatches = json_object_get(copy, "mismatches");
    char *story;

    json_object_del(copy, "replay");
    for (size_t i = 0; i < json_array_size(mismatches); i++)
        json_object_del(json_array_get(mismatches, i), "replay");
    story = case_story(copy);
    json_decref(copy);
    return story;
}

static void write_failure(FILE *out, const struct merged *run, size_t index, bool is_unfolded)
{
    const struct merged_case *entry = &run->cases[index];
    json_t *record = merged_record(run, entry);
    char *reason = case_reason(record);
    char *story = story_without_replays(record);
    const char *after_headline = story + strcspn(story, "\n") + 1;

    html_item(out, "div", entry, record);
    fprintf(out, "<details id=\"case-%zu\"%s><summary>", index, is_unfolded ? " open" : "");
    write_verdict(out, entry, record);
    markup(out, " <b>%s</b> <span class=\"why\">%s</span></summary>", entry->name, reason);
    if (*after_headline)
        markup(out, "<pre>%s</pre>", after_headline);
    write_replays(out, record);
    fputs("</details></div>\n", out);
    free(reason);
    free(story);
    json_decref(record);
}

void html_failures(FILE *out, const struct merged *run)
{
    size_t counts[STANDING_COUNT];

    merged_tally(run, 0, run->count, counts);
    for (size_t standing = STANDING_COUNT; standing-- > STANDING_KNOWN;) {
        if (!counts[standing])
            continue;
        markup(out, "<section id=\"%s\"><h2>%s</h2>\n", standings[standing].name,
               standings[standing].title);
        for (size_t i = 0, written = 0; i < run->count; i++)
            if (run->cases[i].standing == standing)
                write_failure(out, run, i,
                              standing != STANDING_KNOWN &&
                                  (counts[standing] <= MOST_UNFOLDED || !written++));
        fputs("</section>\n", out);
    }
}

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

static void write_case_row(FILE *out, const struct merged *run, const struct merged_case *entry)
{
    json_t *record = merged_record(run, entry);
    char *reason = case_reason(record);
    char *notes = joined(json_object_get(record, "notes"), "; ");
    const char *const remarks[] = {
        reason, json_is_true(json_object_get(record, "exhaustive")) ? "exhaustive" : "",
        contention_words(record), notes
    };
    const char *separator = "";

    html_item(out, "tr", entry, record);
    fputs("<td>", out);
    write_verdict(out, entry, record);
    fputs("</td><td>", out);
    html_name(out, run, entry);
    fputs("</td><td>", out);
    show_count(out, count_at(record, "inputs"));
    fprintf(out, "</td><td>%.2f</td><td>", entry->seconds);
    for (size_t i = 0; i < COUNT_OF(remarks); i++) {
        if (*remarks[i]) {
            markup(out, "%s%s", separator, remarks[i]);
            separator = "; ";
        }
    }
    fputs("</td></tr>\n", out);
    free(reason);
    free(notes);
    json_decref(record);
}

void html_cases(FILE *out, const struct merged *run)
{
    fputs("<section id=\"cases\"><h2>All cases</h2><table><thead><tr><th>Verdict</th><th>Case</th>"
          "<th>Inputs</th><th>Seconds</th><th>Remarks</th></tr></thead>\n<tbody>\n",
          out);
    for (size_t i = 0; i < run->count; i++)
        write_case_row(out, run, &run->cases[i]);
    fputs("</tbody></table></section>\n", out);
}
