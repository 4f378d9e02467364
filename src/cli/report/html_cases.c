/* The table of every case. */
#include "report/html.h"
#include "report/wording.h"
#include "results/show_case.h"

#include <stdlib.h>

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
    html_verdict(out, entry, record);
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
