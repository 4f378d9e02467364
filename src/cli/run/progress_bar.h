/* A progress bar on the terminal's last line. In a pipe it draws nothing. */
#ifndef CLI_RUN_PROGRESS_BAR_H
#define CLI_RUN_PROGRESS_BAR_H

#include "program.h"

struct progress_bar {
    bool is_wanted;
    bool is_shown;
    double started;
    double drawn;
    uint64_t cases_before; /* an earlier run did these, so they say nothing of the pace */
    uint64_t inputs_before;
};

struct position {
    const char *activity; /* "building" or "running" */
    const char *case_name;
    double cases_done; /* with the running case's fraction */
    uint64_t case_count;
    uint64_t inputs_done; /* in the whole run */
};

void progress_bar_start(struct progress_bar *bar);
void progress_bar_draw(struct progress_bar *bar, const struct position *position);

/* Before anything else is printed. */
void progress_bar_clear(struct progress_bar *bar);

#endif
