/* Running cases through the library, and telling what happens as the events of audience.h. */
#ifndef CLI_WORK_H
#define CLI_WORK_H

#include "json.h"
#include "request.h"

struct work {
    const struct request *request;
    const clv_case_list *plan; /* the whole run */
    size_t first;              /* the part to do now */
    size_t count;
    bool alone;                                        /* with batching and fusing off */
    bool (*tell)(void *listener, const json_t *event); /* false stops the work */
    void *listener;
};

/* Complains about whatever keeps a case from having a result. */
void do_work(const struct work *work);

#endif
