/* The cases of one run, from its results file or from all its shards, in catalogue order. Memory
 * holds an index alone; the records wait in a temporary file. */
#ifndef CLI_RESULTS_MERGED_H
#define CLI_RESULTS_MERGED_H

#include "results/reader.h"
#include "results/shards.h"
#include "results/standing.h"

#include <sys/types.h>

struct merged_case {
    char *name;
    clv_verdict verdict;
    enum standing standing;
    double seconds;
    bool has_accuracy;
    bool has_outcomes;
    size_t family_rank, rank;
    size_t file; /* which one it came from, counted from 0 */
    off_t offset;
    size_t length;
};

struct merged {
    struct shards shards;
    struct merged_case *cases;
    size_t count;
    json_t *gaps; /* a sentence for each file that is missing or incomplete */

    void (*revise)(void *user, json_t *record); /* may be set; it sees each case as it is read */
    void *user;

    json_t *places; /* in `cases`, by name */
    FILE *spool;
    off_t spooled;
};

/* Each of these complains about its failure. The caller frees `run` either way. */
bool merged_start(struct merged *run);

/* A folder stands for the files in it whose names end in .jsonl. */
bool merged_add_path(struct merged *run, const char *path);
bool merged_add(struct merged *run, struct results_reader *reader);

/* Orders the cases, and notes what is missing. Gaps are complained of, but are no failure. */
bool merged_finish(struct merged *run, bool needs_every_shard);
void merged_free(struct merged *run);

/* NULL if there is no such case. */
const struct merged_case *merged_find(const struct merged *run, const char *name);

/* For json_decref(). */
json_t *merged_record(const struct merged *run, const struct merged_case *entry);

/* The place after the last case of the family that starts at `first`. */
size_t merged_family_end(const struct merged *run, size_t first);

/* Counts the cases from `first` to `end` by their standing. */
void merged_tally(const struct merged *run, size_t first, size_t end,
                  size_t counts[STANDING_COUNT]);

#endif
