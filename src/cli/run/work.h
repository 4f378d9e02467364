/* Running cases through the library, and telling what happens as the events of audience.h. */
#ifndef CLI_RUN_WORK_H
#define CLI_RUN_WORK_H

#include "json.h"
#include "request.h"

/* With no cases, the work is to say what the device is. */
struct assignment {
    const char *const *names;
    size_t count;
    bool alone; /* one case in flight at a time, and one shape in a kernel */
};

struct work {
    const struct request *request;
    struct assignment assignment;
    bool (*tell)(void *listener, const json_t *event); /* false stops the work */
    void *listener;
};

/* Whether `tell` must not return until the audience has had the event. */
bool awaits_answer(const json_t *event);

/* Complains about whatever keeps a case from having a result. */
void do_work(const struct work *work);

#endif
