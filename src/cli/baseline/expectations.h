/* Holding a run to its baseline and flakes, and writing the next baseline. */
#ifndef CLI_BASELINE_EXPECTATIONS_H
#define CLI_BASELINE_EXPECTATIONS_H

#include "baseline/baseline.h"
#include "request.h"

struct expectations {
    const struct request *request;
    const struct catalogue *catalogue;
    struct typed_file file;
    struct baseline baseline;
    uint32_t *flaky;                /* by place */
    struct correction *corrections; /* likewise */
};

/* Complains about a bad file. The caller frees the expectations either way. */
bool expectations_load(struct expectations *expectations, const struct request *request,
                       const struct catalogue *catalogue);
void expectations_free(struct expectations *expectations);

/* Gives a case's record its "expectation", "surprise" and "caveat", in place of any that it had. */
void expectations_judge(struct expectations *expectations, const json_t *header, json_t *record);

/* The file of --write-baseline, if any. Complains about a failure, and about part of a run, which
 * would make a baseline that only looks whole. */
bool expectations_save(const struct expectations *expectations, bool is_whole_run);

#endif
