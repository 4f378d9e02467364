/* The parts of the page. It is whole without its script, which only filters and copies. Whatever
 * the filter acts on has the class "item", a standing's name as another, and its words in
 * data-find. */
#ifndef CLI_REPORT_HTML_H
#define CLI_REPORT_HTML_H

#include "report/markup.h"
#include "results/merged.h"

extern const char page_style[];
extern const char page_script[];

void html_summary(FILE *out, const struct merged *run);
void html_grid(FILE *out, const struct merged *run);
void html_failures(FILE *out, const struct merged *run);
void html_accuracy(FILE *out, const struct merged *run);
void html_litmus(FILE *out, const struct merged *run);
void html_cases(FILE *out, const struct merged *run);

/* Opens an element for the filter to act on. */
void html_item(FILE *out, const char *element, const struct merged_case *entry,
               const json_t *record);

void html_verdict(FILE *out, const struct merged_case *entry, const json_t *record);

/* The case's name, as a link if it is among the failures. */
void html_name(FILE *out, const struct merged *run, const struct merged_case *entry);

/* Whether html_failures() tells of it, under the id "case-INDEX". */
bool html_is_detailed(const struct merged_case *entry);

#endif
