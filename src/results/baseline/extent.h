/* How far a fault reaches. An extent is a JSON object:
 *
 *   inputs    how many the case ran, after the smaller counts at which lower levels end
 *   counts    under "RULE@WIDTH", the mismatches among each of those. What varies from one run to
 *             the next is left out, so all are 0 for a race
 *   worst     the largest error in ULP, if that is beyond the bound
 *   seed, release, options    as in struct clv_conditions */
#ifndef CLV_RESULTS_BASELINE_EXTENT_H
#define CLV_RESULTS_BASELINE_EXTENT_H

#include "results/header.h"

enum { CLV_MOST_STEPS = CLV_LOWER_LEVELS + 1, CLV_EXTENT_KEY_SIZE = 64, CLV_CAVEAT_SIZE = 128 };

const char *clv_extent_key(char key[CLV_EXTENT_KEY_SIZE], const char *rule, uint64_t width);
uint64_t clv_step_at(const json_t *steps, size_t index);
uint64_t clv_last_step(const json_t *steps);

/* For json_decref(). NULL unless the record's inputs are a level's, from the first on. */
json_t *clv_extent_of(const json_t *record, const struct clv_conditions *run);

/* The first of a list of extents that counts the key, or NULL. */
json_t *clv_extent_with(const json_t *extents, const char *key);

/* Whether a fault within the extent, under that key, would have shown in the run. */
bool clv_extent_is_reached(const json_t *extent, const char *key, const json_t *record,
                           const struct clv_conditions *run);

struct clv_growth {
    json_t *keys;                 /* an object; those under which there are more mismatches */
    json_t *clauses;              /* what has grown, in words */
    char caveat[CLV_CAVEAT_SIZE]; /* why some growth could go unseen, or "" */
};

/* Sets a failure beside the extents known for its case, which may be NULL. */
struct clv_growth clv_growth_of(const json_t *record, const struct clv_conditions *run,
                                const json_t *extents);
void clv_growth_free(struct clv_growth *growth);

#endif
