/* What two runs of one kernel, on the same inputs and different poison, say about a result. */
#ifndef CLV_ENGINE_SWEEP_TWO_RUNS_H
#define CLV_ENGINE_SWEEP_TWO_RUNS_H

#include "engine/waiver.h"

struct clv_run_finding {
    enum clv_rule rule; /* that its value breaks */
    bool is_unwritten;
};

/* Gives the run to report, and mends its rule, which is none if both are legal. A waived fault in
 * the first never hides one in the second. */
static inline size_t clv_blame_a_run(struct clv_run_finding runs[2],
                                     const struct clv_waived *waived, const char *variant)
{
    bool is_in_both = runs[0].rule && runs[1].rule;

    for (size_t run = 0; run < 2; run++)
        if (runs[run].rule && (runs[run].is_unwritten || !is_in_both))
            runs[run].rule = runs[run].is_unwritten ? CLV_RULE_UNWRITTEN : CLV_RULE_INTERMITTENT;
    return runs[1].rule && (!runs[0].rule || clv_is_waived(waived, runs[0].rule, variant));
}

#endif
