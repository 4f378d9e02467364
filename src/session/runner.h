/* Some of a run's cases, one at a time, in this process or in the context's worker. */
#ifndef CLV_SESSION_RUNNER_H
#define CLV_SESSION_RUNNER_H

#include "engine/run.h"
#include "results/record.h"
#include "session/worker.h"

struct clv_runner {
    struct clv_context *context;
    const struct clv_flags *flags;
    const clv_hooks *hooks; /* for progress and for programs */
    const json_t *header;   /* NULL, or one with the driver's build that each worker must have */
    unsigned cancellations; /* the context's, when the run began */
    const char *stopped_by; /* NULL, or why the run is cancelled */
    struct clv_engine_run *local; /* NULL unless its cases run in this process */
    unsigned checked_start;
    size_t workers;        /* that share the device */
    double deadline;       /* 0, or when it is cancelled, by clv_seconds() */
    double launch_timeout; /* 0, or a shorter one than the context's, in seconds */
    /* What the digest file has of the next case, and afterwards what it should have. */
    struct clv_text digests;

    /* After a loss, what was last heard to be in flight. */
    struct clv_loss loss;
    struct clv_text building; /* separated by spaces */
    uint64_t inputs_done;
    uint32_t stage;
};

static inline bool clv_is_out_of_time(const struct clv_runner *runner)
{
    return runner->deadline > 0 && clv_seconds() >= runner->deadline;
}

/* Whether the run is cancelled; `stopped_by` then says why. */
bool clv_runner_is_stopped(struct clv_runner *runner);

/* Starts its worker, if that is not running. */
clv_status clv_runner_prepare(struct clv_runner *runner);

/* Whether it has cases left. It has none after a loss, or once another run has taken the worker. */
bool clv_runner_is_assigned(const struct clv_runner *runner);

/* `alone` has one case in flight at a time, and one variant in a kernel. After either of these two
 * gives CLV_OK, `loss` says whether the worker was lost, and there is then no record. */
clv_status clv_runner_assign(struct clv_runner *runner, const struct clv_case_id *ids, size_t count,
                             bool alone);
clv_status clv_runner_next(struct clv_runner *runner, json_t **record);

/* Drops the cases that are left. */
void clv_runner_release(struct clv_runner *runner);

void clv_runner_free(struct clv_runner *runner);

/* Ends an idle worker, and sets `loss`. */
void clv_runner_close_device(struct clv_runner *runner);

#endif
