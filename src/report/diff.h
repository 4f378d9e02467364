/* Comparing runs. */
#ifndef CLV_REPORT_DIFF_H
#define CLV_REPORT_DIFF_H

#include "report/reports.h"

struct clv_comparison {
    struct clv_merged *runs; /* the last two are the old one and the new one */
    size_t run_count;
    double max_slowdown; /* 0, or the ratio beyond which a slower case fails it */

    /* Once they are compared. */
    json_t *changes; /* as in docs/reports.md, by kind */
    enum clv_exit_status status;
};

void clv_compare_runs(struct clv_text *out, struct clv_comparison *comparison);
void clv_write_comparison_json(struct clv_text *out, const struct clv_comparison *comparison);
void clv_write_comparison_html(struct clv_text *out, const struct clv_comparison *comparison);

struct clv_time_move {
    struct clv_text words; /* empty if nothing moved beyond its noise */
    double ratio;          /* the largest of new time to old, among those that did */
};

struct clv_time_move clv_compare_times(const json_t *old, const json_t *new);

#endif
