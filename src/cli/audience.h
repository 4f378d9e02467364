/* Where a run's news goes: to the screen, the results file and the summary. */
#ifndef CLI_AUDIENCE_H
#define CLI_AUDIENCE_H

#include "progress_bar.h"
#include "request.h"
#include "results_file.h"
#include "summary.h"

struct audience {
    const struct request *request;
    struct results_file file;
    struct progress_bar bar;
    struct summary summary;
    bool has_begun;
    bool is_troubled; /* the run cannot go on */
};

void audience_open(struct audience *audience, const struct request *request, size_t case_count);

/* An event is an object whose one key is "header", "result", "progress", "log" or "trouble". False
 * if the run must stop. */
bool audience_tell(struct audience *audience, const json_t *event);

/* Shows the summary, and gives the exit status. */
enum exit_status audience_close(struct audience *audience);

#endif
