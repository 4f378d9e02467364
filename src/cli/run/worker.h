/* The supervisor's hold on a worker: starting it, hearing it and stopping it. */
#ifndef CLI_RUN_WORKER_H
#define CLI_RUN_WORKER_H

#include "run/work.h"

#include <sys/types.h>

struct worker {
    pid_t process; /* it leads a group, which takes in whatever the driver starts */
    int events;
    int orders;
    char *unread;
    size_t unread_length;
};

/* Complains about a failure. */
bool worker_start(struct worker *worker, const struct request *request,
                  struct assignment assignment);

/* Takes in what has arrived, without waiting. False once nothing more can. */
bool worker_receive(struct worker *worker);

/* The next whole event that has been received, or NULL. */
json_t *worker_next_event(struct worker *worker);

/* Lets a worker that awaits an answer go on. */
void worker_answer(struct worker *worker);

/* Kills whatever is left of it, and gives its wait status. Its last events can still be taken. */
int worker_stop(struct worker *worker);
void worker_free(struct worker *worker);

#endif
