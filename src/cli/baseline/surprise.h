/* How a case's result departs from what a baseline claims. */
#ifndef CLI_BASELINE_SURPRISE_H
#define CLI_BASELINE_SURPRISE_H

#include "baseline/claim.h"
#include "results/conditions.h"
#include "results/standing.h"

struct surprise {
    enum expectation kind; /* EXPECTATION_MET if there is no surprise */
    char *reason;          /* for free() */
    char *caveat;          /* likewise; NULL, or why a known failure could have grown unseen */
};

struct surprise surprise_of(const json_t *record, const struct claim *claim,
                            const struct conditions *run);

/* The widths at which the run would have shown what the claim says of a rule. */
uint32_t widths_that_show(const struct claim *claim, size_t rule, const json_t *record,
                          const struct conditions *run);

#endif
