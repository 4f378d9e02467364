/* The best check that fits into a time: rounds over the cases, each at a deeper level than the
 * last. A case's result is its first failure, or else its deepest pass. */
#ifndef CLV_SESSION_BUDGET_H
#define CLV_SESSION_BUDGET_H

#include "results/baseline/baseline.h"
#include "session/dispatcher.h"
#include "session/plan.h"

struct clv_budget {
    struct clv_dispatcher *dispatcher;
    const struct clv_plan *plan;
    struct clv_budget_case {
        const char *name;
        bool is_pending; /* its result has not been given */
        bool is_suspect; /* it has failed before */
        uint32_t level;  /* of `record`, or 0 */
        json_t *record;
    } * cases; /* by place */
    size_t case_count, cases_reached;
    struct clv_arena arena; /* has the rounds' lists */
    json_t *incoming;

    uint32_t level, deepest; /* of this round, and of any */
    bool is_on_suspects;
    double suspects_until;
    bool is_over;
};

/* For the cases of the dispatcher's own supervisor. It reads the results file that the run is about
 * to replace. The caller frees the budget, after a failure too. */
clv_status clv_budget_init(struct clv_budget *budget, struct clv_dispatcher *dispatcher,
                           const struct clv_plan *plan, const struct clv_baseline *baseline,
                           double started);
void clv_budget_free(struct clv_budget *budget);

/* Works for a while, and adds any records that are final. */
clv_status clv_budget_step(struct clv_budget *budget, json_t *list);

#endif
