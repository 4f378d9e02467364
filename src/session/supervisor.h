/* Runs a list of cases so that a driver that crashes or hangs costs only the guilty one.
 *
 * When a worker is lost, the cases that were in flight run again one at a time, and their results
 * are held back. The first to take a worker down alone is the guilty one. If none does, the fault
 * needs company or luck, and the one that was running takes the verdict all the same. A worker that
 * was killed from outside is nobody's fault. */
#ifndef CLV_SESSION_SUPERVISOR_H
#define CLV_SESSION_SUPERVISOR_H

#include "results/digest_file.h"
#include "results/writer.h"
#include "session/device_lock.h"
#include "session/runner.h"

/* A sweep that runs so long, in milliseconds, keeps every core busy. */
enum { CLV_LONG_RUN = 8000 };
enum { CLV_LONG_RUNS_AT_ONCE = 4 };

/* Cases to run in order, at one level. */
struct clv_work_list {
    const struct clv_case_id *ids;
    const char *const *names;
    size_t count;
    uint32_t level;
    bool runs_alone; /* each, since they were in flight when a machine went down */
};

struct clv_supervisor {
    struct clv_runner runner;
    struct clv_flags flags; /* borrows the run's, but for the level */
    struct clv_journal journal;
    struct clv_digest_file *digest_file;
    const char *const *patterns; /* of the whole run; ends with NULL */

    struct clv_device_lock *device; /* NULL unless other workers share it */
    struct clv_device_hold hold;
    double waited; /* seconds, for the device, since the case began */
    bool is_searching;

    struct clv_work_list cases;
    json_t *finished;           /* records, for the caller to take */
    struct clv_failure trouble; /* a file could not be written, which ends the run */
    size_t done;                /* cases with a record, held back or not */
    size_t slice_first, slice_end;
    size_t assigned_end;
    bool is_assigned_alone;
    double case_started;
};

/* The first `done` cases are finished already. */
void clv_supervisor_load(struct clv_supervisor *supervisor, struct clv_work_list cases,
                         size_t done);

/* Finds what is wrong with the options before anything is written. */
clv_status clv_supervisor_start(struct clv_supervisor *supervisor);

/* For its runner's progress hook: keeps the journal, and waits for the device. False to cancel. */
bool clv_supervisor_watch(struct clv_supervisor *supervisor, const clv_progress *progress);

/* Finishes a case, and perhaps more. */
clv_status clv_supervisor_step(struct clv_supervisor *supervisor);

/* After a step whose records will not be written at once. */
void clv_supervisor_let_go(struct clv_supervisor *supervisor);

/* If the driver is lost as it closes, or `earlier` says that another worker's was, that is one more
 * record. */
void clv_supervisor_close_device(struct clv_supervisor *supervisor, struct clv_loss earlier);

/* Gives `is_saved` back. */
bool clv_check_saved(struct clv_supervisor *supervisor, bool is_saved);

#endif
