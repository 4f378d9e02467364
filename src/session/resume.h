/* What a results file says of the run that --resume goes on with. */
#ifndef CLV_SESSION_RESUME_H
#define CLV_SESSION_RESUME_H

#include "results/reader.h"
#include "session/plan.h"

struct clv_earlier_case {
    bool is_finished;
    bool was_in_flight; /* when the machine went down */
    unsigned losses;    /* how often it was begun, and the run never heard of again */
    json_t *held;
};

/* The caller opens the reader, whose header is NULL if there is nothing to go on with. */
struct clv_earlier_run {
    struct clv_results_reader reader;
    void (*recall)(void *listener, json_t *record); /* sees each finished case, and may change it */
    void *listener;

    struct clv_earlier_case *cases; /* by place */
    size_t case_count;
    struct clv_text kept; /* the file, without what is torn or must run again */
    size_t given;         /* bytes of that */
    bool has_closing;     /* the driver was lost as it closed */
};

/* Refuses a damaged file, and one whose plan or driver is not that of the header `now`. */
bool clv_earlier_run_read(struct clv_earlier_run *earlier, const struct clv_plan *plan,
                          const json_t *now);

/* The next finished case, for json_decref(); NULL after the last. */
json_t *clv_earlier_run_next(struct clv_earlier_run *earlier);
void clv_earlier_run_free(struct clv_earlier_run *earlier);

#endif
