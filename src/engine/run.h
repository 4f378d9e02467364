/* A run in this process: a list of cases, taken one at a time while later batches build. The caller
 * has entered the context, and announces each result. */
#ifndef CLV_ENGINE_RUN_H
#define CLV_ENGINE_RUN_H

#include "engine/batch.h"
#include "engine/engine.h"

struct clv_engine_run {
    struct clv_engine engine;
    const struct clv_case_id *ids;
    size_t count;
    size_t done;               /* cases whose results have been given */
    size_t batched;            /* cases that have been put in a batch */
    size_t slice_end;          /* of the latest batch's slice */
    struct clv_batch *batches; /* the current one first */
    size_t done_in_batch;
    bool is_over;
};

/* Borrows `ids`, the hooks and what the options point to. */
clv_status clv_engine_run_open(struct clv_engine_run **run, struct clv_context *context,
                               const struct clv_case_id *ids, size_t count,
                               const clv_options *options, const clv_hooks *hooks);
clv_status clv_engine_run_next(struct clv_engine_run *run, struct clv_result **result);
void clv_engine_run_close(struct clv_engine_run *run);

#endif
