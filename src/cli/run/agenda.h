/* What is left to do of a plan, after the skips and an earlier run. */
#ifndef CLI_RUN_AGENDA_H
#define CLI_RUN_AGENDA_H

#include "farm/earlier_run.h"

struct agenda {
    const char **names; /* to run, in the catalogue's order */
    size_t count;
    size_t alone_count; /* the first so many were in flight when a machine went down */
    json_t *settled;    /* the records of the cases that need no driver */
};

void agenda_create(struct agenda *agenda, const struct request *request, const struct plan *plan,
                   const struct earlier_run *earlier);
void agenda_free(struct agenda *agenda);

#endif
