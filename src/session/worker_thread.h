/* A thread of the harness that supervises one of a run's workers. It takes slices from the
 * dispatcher, and has the calling thread make its calls of hooks. */
#ifndef CLV_SESSION_WORKER_THREAD_H
#define CLV_SESSION_WORKER_THREAD_H

#include "session/dispatcher.h"

struct clv_worker_thread {
    struct clv_dispatcher *dispatcher;
    clv_thread thread;
    struct clv_context *context;
    struct clv_supervisor supervisor;
    clv_hooks hooks;
    bool wants_progress;
    struct clv_text edits[2];      /* a hook's source and build options, until they are sent */
    clv_channel cpu;               /* its claim on one */
    const struct clv_slice *slice; /* that it has taken, or NULL */
    double taken_at;
    bool is_idle; /* under the monitor: its worker is up, and has no slice */
};

/* The first two are for under the dispatcher's monitor. False if it could not be started. */
bool clv_worker_thread_start(struct clv_worker_thread *thread, struct clv_dispatcher *dispatcher);
void clv_worker_thread_interrupt(struct clv_worker_thread *thread);
void clv_worker_thread_join(struct clv_worker_thread *thread);

#endif
