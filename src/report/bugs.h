/* The probable bugs that triage lists, as text, Markdown, JSON and a part of the page. */
#ifndef CLV_REPORT_BUGS_H
#define CLV_REPORT_BUGS_H

#include "results/merged.h"

/* The first few that no baseline knows, in two lines each. */
void clv_show_new_bugs(struct clv_text *out, const json_t *bugs);

/* As clv_results_triage(). It reads only the run's header, gaps and bugs. */
clv_status clv_give_bugs(struct clv_merged *run, uint32_t form, char **text);

void clv_write_bug_markdown(struct clv_text *out, const json_t *bug, const json_t *header);

void clv_write_markdown(struct clv_text *out, struct clv_merged *run);
void clv_write_bugs_json(struct clv_text *out, struct clv_merged *run);
void clv_html_bugs(struct clv_text *out, struct clv_merged *run);

#endif
