/* Making one launch of a litmus test, and judging its instances. */
#ifndef CLV_FAMILIES_LITMUS_LAUNCH_H
#define CLV_FAMILIES_LITMUS_LAUNCH_H

#include "engine/contention/exchange.h"
#include "families/litmus/case.h"
#include "families/litmus/plan.h"

struct clv_litmus_launch {
    const struct clv_litmus_case *subject;
    const struct clv_shape *shape;
    struct clv_litmus_plan plan;
    struct clv_exchange *exchange; /* with its engine and station set */
};

struct clv_litmus_tally {
    uint64_t counts[CLV_OUTCOME_COUNT];
    bool is_faulty;
};

/* Leaves the outputs in the exchange's images. `patience` and `arrivals` are for a pair's meeting.
 */
clv_status clv_litmus_launch(const struct clv_litmus_launch *launch, uint32_t patience,
                             int32_t arrivals);

/* Counts the outcomes, and reports each forbidden one as a mismatch. */
clv_status clv_litmus_judge(const struct clv_litmus_launch *launch, struct clv_litmus_tally *tally);

#endif
