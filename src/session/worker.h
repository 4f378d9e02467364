/* The harness's hold on a worker: starting it, talking to it and stopping it. */
#ifndef CLV_SESSION_WORKER_H
#define CLV_SESSION_WORKER_H

#include "base/json.h"
#include "session/references.h"
#include "session/session.h"

/* How a worker was lost. */
struct clv_loss {
    clv_verdict verdict; /* 0 if it was not; CLV_ERROR if it was killed from outside, or starved */
    int signal;          /* that killed it, or 0 */
    char cause[192];
    char frames[CLV_FRAMES_SIZE];
    uint32_t stage; /* a clv_stage, or 0 if it was in no case */
    double waited;  /* the seconds without progress that made it a timeout */
};

static inline bool clv_is_drivers_loss(const struct clv_loss *loss)
{
    return loss->verdict == CLV_CRASH || loss->verdict == CLV_TIMEOUT;
}

/* Gives a case's record the "signal", the "stage" and the "frames". */
void clv_describe_loss(json_t *record, const struct clv_loss *loss);

struct clv_worker {
    struct clv_context *context;        /* NULL in one that only lists devices */
    const struct clv_context *original; /* whose device it must find: that one, or its original */
    const struct clv_flags *settings;
    char *program;
    const char *folder; /* NULL, or for clv_confine_worker() */
    char *scratch; /* NULL, or for an offline compiler, whose files a crash would leave behind */
    struct clv_process process; /* zero once it is lost */
    unsigned start_count;
    struct clv_message message;
    struct clv_reference_servers references;
    const void *client; /* the run that it is serving, or NULL */
    bool is_busy;       /* that has begun, so the driver may be building */

    /* Asked while it is waited for; may be NULL. */
    int (*should_stop)(void *user);
    void *should_stop_user;
    double timeout, idle;  /* in seconds */
    double launch_timeout; /* 0, or a shorter one for what it is doing now */
    unsigned answered;     /* references, when it was last looked at */
    const char *limit;     /* on memory, that it has come near, or NULL */
    bool is_closing;       /* it has said so, and may now exit */
    struct clv_loss loss;
};

/* A context for another thread, with the original's options and a worker that is not started yet.
 * The caller releases it, after a failure too. */
clv_status clv_clone_context(struct clv_context **clone, const struct clv_context *original);

/* A clone's own `driver.device` is empty, so what may be given a clone asks here. */
const clv_device_info *clv_device_of(const struct clv_context *context);

/* Moves an idle process to a worker that has none. Otherwise does nothing. */
void clv_move_process(struct clv_worker *to, struct clv_worker *from);

/* Has an idle worker with the context's device, unless `loss` says that this was cancelled. */
clv_status clv_worker_prepare(struct clv_worker *worker);

/* Each moves `message`. False, with `loss` set, if the worker is lost. */
bool clv_worker_send(struct clv_worker *worker);
bool clv_worker_receive(struct clv_worker *worker);

/* CLV_OK unless the message is a CLV_SAYS_FAILURE. */
clv_status clv_worker_status(struct clv_worker *worker);

/* Kills it, if there is one. `cause` may be NULL if there is no verdict. */
void clv_worker_kill(struct clv_worker *worker, clv_verdict verdict, const char *cause);

/* Has it close the device and exit. `loss` says whether it did. */
void clv_worker_finish(struct clv_worker *worker);

#endif
