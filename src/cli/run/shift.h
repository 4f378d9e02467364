/* Watching one worker until it ends, hangs or is interrupted. */
#ifndef CLI_RUN_SHIFT_H
#define CLI_RUN_SHIFT_H

#include "run/worker.h"

enum shift_end {
    SHIFT_FINISHED, /* it said so, whether or not it did every case */
    SHIFT_CRASHED,
    SHIFT_TIMED_OUT,
    SHIFT_KILLED,      /* from outside, or for want of memory */
    SHIFT_INTERRUPTED, /* by a signal to this process */
    SHIFT_ABANDONED    /* it could not start, or the listener stopped it */
};

struct shift {
    const struct request *request;
    int signals; /* from watch_signals() */
    bool (*tell)(void *listener, const json_t *event);
    void *listener;

    enum shift_end end;
    bool has_opened_device;
    int signal;        /* that killed the worker or interrupted this process, or 0 */
    const char *limit; /* on memory, that the worker has come near, or NULL */
    char cause[192];   /* of any end but the first */
};

void work_shift(struct shift *shift, struct assignment assignment);

#endif
