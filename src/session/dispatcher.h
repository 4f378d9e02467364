/* Shares a run's slices among its workers, and collects their records.
 *
 * Each worker has a thread and a supervisor in the harness. Where there is one worker or none, and
 * for custom cases, the calling thread's own supervisor does the work. Every function but the last
 * three is for the calling thread. */
#ifndef CLV_SESSION_DISPATCHER_H
#define CLV_SESSION_DISPATCHER_H

#include "session/estimate.h"
#include "session/supervisor.h"

struct clv_dispatcher;

struct clv_slice {
    struct clv_work_list cases;
    bool is_callers; /* no other runs beside it */
    bool races;
    uint64_t build_cost, run_cost;
    bool is_taken;
    size_t done;
    json_t *records; /* of those that are done, until they are given */
};

/* A hook's call that a worker's thread waits for. */
struct clv_hook_call {
    void (*make)(const struct clv_dispatcher *dispatcher, struct clv_hook_call *call);
    bool is_made;
};

struct clv_dispatcher {
    struct clv_supervisor *own; /* the calling thread's, and the model for the others */
    size_t worker_count;
    bool keeps_order;
    bool closes_devices; /* as the threads end */
    struct clv_worker_thread *threads;
    size_t thread_count;
    long process; /* that started them */
    struct clv_device_lock device;
    struct clv_monitor file_monitor;
    struct clv_loss closing_loss; /* of the first worker that was lost as it closed */

    struct clv_monitor monitor; /* guards the rest */
    struct clv_slice **slices;
    size_t slice_count, first_open; /* those before the first open one have given every record */
    size_t cases_done;
    struct clv_estimate estimate;
    size_t threads_at_work;
    struct clv_hook_call *call;
    clv_hooks hooks;            /* the own supervisor's, when it was last looked at */
    bool has_log, has_progress; /* the harness has those hooks */
    struct clv_failure trouble;
    bool is_stopping;
};

/* What the two kinds of thread wait for. */
enum { CLV_NEWS_FOR_CALLER, CLV_NEWS_FOR_THREADS };

/* The supervisor has been loaded with all the cases. The caller frees the dispatcher. */
void clv_dispatcher_init(struct clv_dispatcher *dispatcher, struct clv_supervisor *own);
void clv_dispatcher_free(struct clv_dispatcher *dispatcher);

/* Adds cases, whose arrays it borrows, and cuts them into slices. */
clv_status clv_dispatch(struct clv_dispatcher *dispatcher, struct clv_work_list cases);

/* Whether every record has been given. */
bool clv_dispatcher_is_idle(struct clv_dispatcher *dispatcher);

/* Waits for a record, and adds it to the list. It may add none, or several. */
clv_status clv_dispatcher_step(struct clv_dispatcher *dispatcher, json_t *list);

/* Forgets the slices that have not begun. */
void clv_dispatcher_drop_waiting(struct clv_dispatcher *dispatcher);

/* Ends the threads. An idle worker closes its device, and a busy one is killed. With a list, adds
 * the records that have not been given, whatever their order. */
void clv_dispatcher_stop(struct clv_dispatcher *dispatcher, json_t *list);

/* Copies of what the threads change. */
struct clv_estimate clv_dispatcher_estimate(struct clv_dispatcher *dispatcher);
size_t clv_dispatcher_cases_done(struct clv_dispatcher *dispatcher);

/* Under the monitor. The first gives NULL if no slice is ready for a thread. The second takes the
 * supervisor's records, which may be the slice's own list; false if memory is short. */
struct clv_slice *clv_next_slice(const struct clv_dispatcher *dispatcher);
bool clv_collect_records(struct clv_dispatcher *dispatcher, struct clv_slice *slice,
                         struct clv_supervisor *supervisor);

/* Has the supervisor go on with the slice. */
void clv_load_slice(struct clv_supervisor *supervisor, const struct clv_slice *slice);

#endif
