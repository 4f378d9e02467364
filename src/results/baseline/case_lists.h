/* Files that pick cases. Each case that is picked gets the number of a line as its mark. */
#ifndef CLV_RESULTS_BASELINE_CASE_LISTS_H
#define CLV_RESULTS_BASELINE_CASE_LISTS_H

#include "families/catalogue.h"
#include "results/baseline/rows.h"

/* A list that selects has names and patterns, as on the command line. The others have a regular
 * expression a line, as deqp-runner's skip and flake files do. */
bool clv_read_case_list(clv_case_list *catalogue, enum clv_mark mark,
                        const struct clv_text_file *file);

/* `paths` is NULL, or ends with NULL. */
bool clv_read_case_lists(clv_case_list *catalogue, enum clv_mark mark, const char *const *paths);

#endif
