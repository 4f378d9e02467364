/* One self-contained page. */
#include "report/html.h"

#include "report/formats.h"
#include "report/wording.h"

#include <stdlib.h>

void html_item(FILE *out, const char *element, const struct merged_case *entry,
               const json_t *record)
{
    char *rules = broken_rules(record);

    markup(out, "<%s class=\"item %s\" data-find=\"%s %s %s %s\">", element,
           standings[entry->standing].name, entry->name, text_at(record, "verdict"), rules,
           text_at(record, "expectation"));
    free(rules);
}

void html_verdict(FILE *out, const struct merged_case *entry, const json_t *record)
{
    markup(out, "<span class=\"tag %s\">%s</span>", standings[entry->standing].name,
           text_at(record, "verdict"));
}

bool html_is_detailed(const struct merged_case *entry)
{
    return entry->standing >= STANDING_KNOWN;
}

void html_name(FILE *out, const struct merged *run, const struct merged_case *entry)
{
    if (html_is_detailed(entry))
        fprintf(out, "<a href=\"#case-%td\">", entry - run->cases);
    markup(out, "%s", entry->name);
    fputs(html_is_detailed(entry) ? "</a>" : "", out);
}

static void write_filter(FILE *out, const struct merged *run)
{
    size_t counts[STANDING_COUNT];

    merged_tally(run, 0, run->count, counts);
    fputs("<form id=\"filter\" role=\"search\" hidden>"
          "<input id=\"words\" type=\"search\" aria-label=\"Filter\" autocomplete=\"off\" "
          "placeholder=\"Filter by name or rule: sin float, sat-nan, int_*_half\">"
          "<select id=\"standing\" aria-label=\"Result\"><option value=\"\">All results</option>",
          out);
    for (size_t standing = STANDING_COUNT; standing--;)
        if (counts[standing])
            markup(out, "<option value=\"%s\">%s</option>", standings[standing].name,
                   standings[standing].title);
    fputs("</select><output id=\"shown\"></output></form>\n", out);
}

void write_html(FILE *out, const struct merged *run)
{
    char *devices = device_names(run);

    markup(out,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<title>clverify: %s</title>\n",
           devices);
    fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", page_style);
    html_summary(out, run);
    fputs("<main>\n", out);
    write_filter(out, run);
    html_accuracy(out, run);
    html_failures(out, run);
    html_litmus(out, run);
    html_cases(out, run);
    fprintf(out, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", page_script);
    free(devices);
}
