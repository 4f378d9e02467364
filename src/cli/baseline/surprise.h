/* How a case's result departs from what a baseline claims. */
#ifndef CLI_BASELINE_SURPRISE_H
#define CLI_BASELINE_SURPRISE_H

#include "baseline/claim.h"
#include "results/standing.h"

struct surprise {
    enum expectation kind; /* EXPECTATION_MET if there is no surprise */
    char *reason;          /* for free() */
};

struct surprise surprise_of(const json_t *record, const struct claim *claim,
                            const clv_options *options);

/* The widths at which a known failure had no chance to show. */
uint32_t widths_not_tried(const json_t *record, const clv_options *options);

#endif
