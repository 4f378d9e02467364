/* The lines of a results file that say what was under way, so that --resume can tell what took a
 * machine down. They reach the disk before the driver is called. */
#ifndef CLI_FARM_JOURNAL_H
#define CLI_FARM_JOURNAL_H

#include "results/writer.h"

#define JOURNAL_BEGIN "begin"
#define JOURNAL_BUILDING "building"
#define JOURNAL_UNFINISHED "unfinished"

struct journal {
    struct results_file *file;
    const char *begun; /* the case that has begun and not ended, or NULL */
    json_t *building;  /* the last of the cases being built, or NULL */
};

/* Each gives false, after a complaint, if the file cannot be written. */
bool journal_begin(struct journal *journal, const char *name);
bool journal_progress(struct journal *journal, const json_t *progress);

/* The run lets go of the begun case, if any, in good order. `result` is NULL, or a record that is
 * final but cannot be written yet. */
bool journal_let_go(struct journal *journal, const json_t *result);

/* The record that such a line holds, for json_decref(), or NULL. */
json_t *journal_held_result(const json_t *line);

#endif
