/* The reports of a run, and what changed between two. */
#ifndef CLV_REPORT_REPORTS_H
#define CLV_REPORT_REPORTS_H

#include "report/text.h"

/* Refuses a report that would overwrite a file with another use: one of the options', one of
 * `inputs`, which ends with NULL, or any that holds results. */
bool clv_check_report_paths(const clv_options *options, const char *const *inputs);

/* For before a long run. */
bool clv_can_save_reports(const clv_options *options);
bool clv_wants_reports(const clv_options *options);

/* Writes all that it can. Each failure but the last is a notice. */
bool clv_write_reports(struct clv_merged *run, const clv_options *options);

bool clv_save_report(const char *path, const struct clv_text *text);

void clv_write_junit(struct clv_text *out, struct clv_merged *run);
void clv_write_html(struct clv_text *out, struct clv_merged *run);
void clv_write_cts_json(struct clv_text *out, struct clv_merged *run);
void clv_write_csv(struct clv_text *out, struct clv_merged *run);

/* Like clv_text_add() with only %s, each of which is escaped for XML and HTML, in content and in
 * attributes alike. Whatever comes from a results file goes through it. */
void clv_markup(struct clv_text *out, const char *format, ...) CLV_PRINTF(2, 3);

/* The case under which a report of an incomplete run fails. */
#define CLV_GAP_FAMILY "results"
#define CLV_GAP_NAME "complete"
#define CLV_GAP_CASE CLV_GAP_FAMILY "." CLV_GAP_NAME

#endif
