/* The worker: a second process of this program, which alone loads the driver. It sends the events
 * of audience.h down a pipe, one a line, and last of all {"end": true}. Its orders come the
 * other way: the cases, a line each, then a byte for each progress that awaits an answer. */
#ifndef CLI_WORKER_H
#define CLI_WORKER_H

#include "work.h"

#include <sys/types.h>

#define WORKER_COMMAND "--worker"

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

/* The worker's own side. */
int worker_command(int count, char **arguments);

#endif
