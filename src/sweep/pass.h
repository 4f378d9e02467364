/* One pass over a sweep's inputs: the driver threads take blocks in turn. */
#ifndef CLV_SWEEP_PASS_H
#define CLV_SWEEP_PASS_H

#include "engine/engine.h"
#include "sweep/recall.h"

struct clv_pass {
    struct clv_engine *engine;
    const struct clv_sweep *sweep;
    const struct clv_checker *checker;
    struct clv_result *result;
    struct clv_inputs inputs;
    struct clv_schedule schedule;
    const struct clv_variant
        *main_variants[CLV_WIDTH_COUNT]; /* those that built, narrowest first */
    size_t main_count;
    struct clv_shared_program helpers[2]
                                     [CLV_MAX_OUTPUTS]; /* for the scalar form and the vectors' */
    clv_timing timings[CLV_WIDTH_COUNT];

    struct clv_errors errors;
    struct clv_recall recall;
    atomic_bool screen_erred; /* the judge has overruled it */

    _Atomic uint64_t pace;         /* the lanes that fit into a launch's time */
    _Atomic uint64_t false_alarms; /* digests that differed though nothing was wrong */
    atomic_bool digest_is_blind;
    struct clv_monitor monitor; /* guards the rest, and the result's tally */
    uint64_t blocks_taken;
    uint64_t blocks_settled;
    bool is_over;
};

clv_status clv_sweep_run(struct clv_case *subject, struct clv_engine *engine);

#endif
