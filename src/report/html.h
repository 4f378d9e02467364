/* The parts of the page. It is whole without its script, which only filters and copies. Whatever
 * the filter acts on has the class "item", a final status's name as another, and its words in
 * data-find. */
#ifndef CLV_REPORT_HTML_H
#define CLV_REPORT_HTML_H

#include "report/reports.h"

extern const char clv_page_style[];
extern const char clv_page_script[];

/* The second closes <main> too. */
void clv_html_open(struct clv_text *out, const char *title);
void clv_html_close(struct clv_text *out);

/* It offers each final status that has a count. */
void clv_html_filter(struct clv_text *out, const size_t counts[CLV_FINAL_STATUS_COUNT]);

void clv_html_accuracy(struct clv_text *out, struct clv_merged *run);

/* Opens an element for the filter to act on. */
void clv_html_item(struct clv_text *out, const char *element, const struct clv_merged_case *entry,
                   const json_t *record);

/* The case's name, as a link if it is among the failures. */
void clv_html_name(struct clv_text *out, struct clv_merged *run,
                   const struct clv_merged_case *entry);

#endif
