/* The worker: a second process of this program, which alone loads the driver. It sends the events
 * of audience.h down a pipe, one a line, and last of all {"end": true}. Its orders come the
 * other way: the cases, a line each, then a byte for each progress that awaits an answer. */
#ifndef CLI_RUN_WORKER_COMMAND_H
#define CLI_RUN_WORKER_COMMAND_H

#define WORKER_COMMAND "--worker"

/* The numbers that come before the run's own arguments. */
enum {
    WORKER_CASES,
    WORKER_ALONE,
    WORKER_SEED,
    WORKER_SUPERVISOR,
    WORKER_EVENTS,
    WORKER_ORDERS,
    WORKER_NUMBERS
};

int worker_command(int count, char **arguments);

#endif
