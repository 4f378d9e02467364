/* Where a run's news goes: to the baseline, the screen, the results file and the summary. */
#ifndef CLI_RUN_AUDIENCE_H
#define CLI_RUN_AUDIENCE_H

#include "baseline/expectations.h"
#include "farm/journal.h"
#include "results/summary.h"
#include "run/agenda.h"
#include "run/command.h"
#include "run/progress_bar.h"

struct audience {
    struct request *request;
    const struct plan *plan;
    record_taker *take; /* NULL: the screen */
    void *taker;

    json_t *header; /* NULL until a worker has opened the device */
    struct expectations expectations;
    struct earlier_run earlier;
    struct agenda agenda;
    size_t next; /* in the agenda */
    struct results_file file;
    struct journal journal;
    struct progress_bar bar;
    struct summary summary;
    bool has_begun;
    bool has_seen_enough; /* under --stop-at-failure */
    bool is_troubled;     /* the run cannot go on */
};

/* Reads the baseline and any earlier run, which may give the request its seed, and draws up the
 * agenda. The caller has set `take`, and closes the audience even after a complaint. */
bool audience_open(struct audience *audience, struct request *request, const struct plan *plan);

/* An event is an object whose one key is "device", "result", "progress", "log" or "trouble". False
 * if the run must stop. */
bool audience_tell(struct audience *audience, const json_t *event);

/* The next case has run, but its result will be told later. If `is_final`, a kill cannot lose it.
 */
bool audience_hold(struct audience *audience, const json_t *record, bool is_final);

/* Shows the summary, and gives the exit status. */
enum exit_status audience_close(struct audience *audience);

#endif
