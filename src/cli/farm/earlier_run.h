/* What a results file says of the run that --resume goes on with. */
#ifndef CLI_FARM_EARLIER_RUN_H
#define CLI_FARM_EARLIER_RUN_H

#include "json.h"
#include "plan.h"

struct earlier_case {
    bool is_finished;
    bool was_in_flight; /* when the machine went down */
    unsigned losses;    /* how often it was begun, and the run never heard of again */
    json_t *held;
};

struct earlier_run {
    json_t *header;             /* NULL if there is nothing to go on with */
    struct earlier_case *cases; /* by place; NULL unless the file was read */
    struct string kept;         /* the file, without what is torn or must run again */
    bool has_closing;           /* the driver was lost as it closed */
};

/* Sees each finished case, and may change its record. */
typedef void recall_case(void *listener, json_t *record);

/* Complains about a damaged file, or one from another plan. The request's seed, if it is random,
 * becomes the file's. The caller frees the run either way. */
bool earlier_run_read(struct earlier_run *earlier, struct request *request, const struct plan *plan,
                      recall_case *recall, void *listener);
void earlier_run_free(struct earlier_run *earlier, const struct plan *plan);

#endif
