/* How a case's result departs from what a baseline says. */
#ifndef CLV_RESULTS_BASELINE_COMPARE_H
#define CLV_RESULTS_BASELINE_COMPARE_H

#include "results/baseline/entry.h"
#include "results/baseline/extent.h"

struct clv_baseline_diff {
    enum clv_expectation kind; /* CLV_EXPECTATION_MET if there is no surprise */
    struct clv_text reason;
    char caveat[CLV_CAVEAT_SIZE]; /* why a known failure could have grown unseen, or "" */
};

struct clv_baseline_diff clv_compare_with_entry(const json_t *record,
                                                const struct clv_baseline_entry *entry,
                                                const struct clv_conditions *run);

/* The widths at which the run would have shown what the entry says of a rule. */
uint32_t clv_widths_that_show(const struct clv_baseline_entry *entry, size_t rule,
                              const json_t *record, const struct clv_conditions *run);

/* What a baseline should say of a case, after a run. */

/* What the run could not have shown stays as `known` has it. For clv_entry_free(). */
struct clv_baseline_entry clv_corrected_entry(const struct clv_baseline_entry *known,
                                              const json_t *record,
                                              const struct clv_conditions *run);

#endif
