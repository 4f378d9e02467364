/* The worker: a second process of this program, which alone loads the driver. It sends the events
 * of audience.h down a pipe, one a line, and last of all {"end": true}. */
#ifndef CLI_WORKER_H
#define CLI_WORKER_H

#include "json.h"
#include "request.h"

#include <sys/types.h>

#define WORKER_COMMAND "--worker"

/* Consecutive cases of the plan. */
struct assignment {
    size_t first;
    size_t count;
    bool alone; /* one case in flight at a time, and one shape in a kernel */
};

struct worker {
    pid_t process; /* it leads a group, which takes in whatever the driver starts */
    int events;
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

/* Kills whatever is left of it, and gives its wait status. Its last events can still be taken. */
int worker_stop(struct worker *worker);
void worker_free(struct worker *worker);

/* The worker's own side. */
int worker_command(int count, char **arguments);

#endif
