/* Running cases through the library, and telling what happens as the events of audience.h. */
#ifndef CLI_WORK_H
#define CLI_WORK_H

#include "json.h"
#include "request.h"

struct work {
    const struct request *request;
    const clv_case_list *plan; /* the whole run */
    const char *const *names;  /* the part to do now */
    size_t name_count;
    bool (*tell)(void *listener, const json_t *event); /* false stops the work */
    void *listener;
};

/* Complains, and gives false, if the cases could not be run. */
bool do_work(const struct work *work);

#endif
