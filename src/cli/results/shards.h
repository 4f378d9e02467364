/* Whether some results files belong to one run, and make up the whole of it. */
#ifndef CLI_RESULTS_SHARDS_H
#define CLI_RESULTS_SHARDS_H

#include "json.h"

struct shards {
    json_t *header;   /* the first file's */
    json_t *files;    /* their names */
    json_t *by_index; /* the same, under each shard's number */
    json_t *devices;  /* each name once, as keys */
    uint64_t planned; /* cases in these files */
};

void shards_start(struct shards *shards);

/* Complains about a file that is doubled, or from another plan or driver. */
bool shards_add(struct shards *shards, const char *name, json_t *header);

/* Adds a sentence to `gaps` if the files fall short of the plan. */
void shards_note_missing(const struct shards *shards, json_t *gaps);

/* The cases of the whole plan, present or not. */
uint64_t shards_plan_size(const struct shards *shards);
void shards_free(struct shards *shards);

#endif
