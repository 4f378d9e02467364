/* Runs a list of cases so that a driver that crashes or hangs costs only the guilty one.
 *
 * When a worker is lost, the cases that were in flight run again one at a time, and their results
 * are held back. The first to take a worker down alone is the guilty one. If none does, the fault
 * needs company or luck, and the one that was running takes the verdict all the same. A worker that
 * was killed from outside is nobody's fault. */
#ifndef CLV_SESSION_SUPERVISOR_H
#define CLV_SESSION_SUPERVISOR_H

#include "results/writer.h"
#include "session/runner.h"

struct clv_supervisor {
    struct clv_runner runner;
    struct clv_results_writer *writer;
    const char *const *patterns; /* of the whole run; ends with NULL */
    struct clv_case_id *ids;
    const char **names;
    size_t count;
    size_t alone_count; /* the first so many were in flight when a machine went down */

    json_t *finished;           /* records, for the caller to take */
    struct clv_failure trouble; /* a file could not be written, which ends the run */
    size_t done;                /* cases with a record, held back or not */
    size_t assigned_end;
    bool is_assigned_alone;
    double case_started;
};

/* Finds what is wrong with the options before anything is written. */
clv_status clv_supervisor_start(struct clv_supervisor *supervisor);

/* Finishes a case, and perhaps more. */
clv_status clv_supervisor_step(struct clv_supervisor *supervisor);

/* If the driver is lost as it closes, that is one more record. */
void clv_supervisor_close_device(struct clv_supervisor *supervisor);

/* Gives `is_saved` back. */
bool clv_check_saved(struct clv_supervisor *supervisor, bool is_saved);

#endif
