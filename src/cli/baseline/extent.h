/* How far a fault reaches. An extent is a JSON object:
 *
 *   inputs    how many the case ran, after the smaller counts at which lower levels end
 *   counts    under "RULE@WIDTH", the mismatches among each of those. What varies from one run to
 *             the next is left out, so all are 0 for a race
 *   worst     the largest error in ULP, if that is beyond the bound
 *   seed, release, options    as in struct conditions
 */
#ifndef CLI_BASELINE_EXTENT_H
#define CLI_BASELINE_EXTENT_H

#include "results/conditions.h"

enum { MOST_STEPS = CLV_LOWER_LEVELS + 1, EXTENT_KEY_SIZE = 64 };

const char *extent_key(char key[EXTENT_KEY_SIZE], const char *rule, uint64_t width);
uint64_t step_at(const json_t *steps, size_t index);
uint64_t last_step(const json_t *steps);

/* For json_decref(). NULL unless the record's inputs are a level's, from the first on. */
json_t *extent_of(const json_t *record, const struct conditions *run);

/* The first of a list of extents that counts the key, or NULL. */
json_t *extent_with(const json_t *extents, const char *key);

/* Whether a fault within the extent, under that key, would have shown in the run. */
bool extent_is_reached(const json_t *extent, const char *key, const json_t *record,
                       const struct conditions *run);

struct growth {
    json_t *keys;     /* an object; those under which there are more mismatches */
    json_t *clauses;  /* what has grown, in words */
    char caveat[128]; /* why some growth could go unseen, or "" */
};

/* Sets a failure beside the extents known for its case, which may be NULL. */
struct growth growth_of(const json_t *record, const struct conditions *run, const json_t *extents);
void growth_free(struct growth *growth);

#endif
