/* The cases of one run, from its results file or from all its shards, in catalogue order. Memory
 * holds an index alone; the records wait in a temporary file. */
#ifndef CLV_RESULTS_MERGED_H
#define CLV_RESULTS_MERGED_H

#include "families/catalogue.h"
#include "results/reader.h"
#include "results/status.h"

/* The files of a run. */
struct clv_shards {
    json_t *header;   /* the first file's */
    json_t *files;    /* their names */
    json_t *by_index; /* the same, under each shard's number */
    json_t *devices;  /* each name once, as keys */
    uint64_t planned; /* cases in these files */
};

struct clv_merged_case {
    char *name;
    clv_verdict verdict;
    clv_final_status final_status;
    double seconds;
    bool has_accuracy;
    bool has_outcomes;
    size_t family_rank, rank;
    size_t file; /* which one it came from, counted from 0 */
    uint64_t offset;
    size_t length;
};

struct clv_merged {
    struct clv_shards shards;
    struct clv_merged_case *cases;
    size_t count;
    json_t *gaps; /* a sentence for each file that is missing or incomplete */

    json_t *bugs; /* NULL, or as triage lists them */

    /* A file of another level, or with `joins_plans` of any other plan, goes to another run, which
     * joins this one at the end. */
    bool joins_levels, joins_plans;
    struct clv_merged *other;

    clv_case_list *catalogue; /* this release's */

    json_t *places; /* in `cases`, by name */
    FILE *spool;
    uint64_t spooled;
    int read_error;
    struct clv_arena names;
};

/* The caller frees `run` either way. */
bool clv_merged_start(struct clv_merged *run);

/* A folder stands for the files in it whose names end in .jsonl. */
bool clv_merged_add_path(struct clv_merged *run, const char *path);
bool clv_merged_add(struct clv_merged *run, struct clv_results_reader *reader);

/* The steps of that, for a run in progress, whose `reader` has only a name, a header and a record.
 * `first` is the place of the file's first case. */
bool clv_merged_begin_file(struct clv_merged *run, const struct clv_results_reader *reader);
bool clv_merged_add_case(struct clv_merged *run, const struct clv_results_reader *reader);
bool clv_merged_end_file(struct clv_merged *run, const struct clv_results_reader *reader,
                         size_t first);

/* Orders the cases, and lists the gaps, which are no failure. */
bool clv_merged_finish(struct clv_merged *run, bool needs_every_shard);
void clv_merged_tell_gaps(const struct clv_merged *run);
bool clv_merged_replace(struct clv_merged *run, struct clv_merged_case *entry,
                        const json_t *record);
void clv_merged_free(struct clv_merged *run);

/* NULL if there is no such case. */
const struct clv_merged_case *clv_merged_find(const struct clv_merged *run, const char *name);

/* For json_decref(). NULL reads as an empty record, so ask the second call before any is used. */
json_t *clv_merged_record(struct clv_merged *run, const struct clv_merged_case *entry);
bool clv_merged_was_read(const struct clv_merged *run);

/* The place after the last case of the family that starts at `first`. */
size_t clv_merged_family_end(const struct clv_merged *run, size_t first);

/* Counts the cases from `first` to `end` by their final status. */
void clv_merged_tally(const struct clv_merged *run, size_t first, size_t end,
                      size_t counts[CLV_FINAL_STATUS_COUNT]);

/* The cases of the whole plan, present or not. */
uint64_t clv_shards_plan_size(const struct clv_shards *shards);

#endif
