/* Counts every mismatch, and keeps the first few by index for each rule and width. What it keeps
 * does not depend on the order of arrival. */
#ifndef CLV_ENGINE_TALLY_H
#define CLV_ENGINE_TALLY_H

#include "engine/rule.h"
#include "engine/width.h"

#include <clverify/result.h>

struct clv_bucket {
    uint64_t count;
    uint64_t waived;
    uint64_t varying;
    uint64_t at_level[CLV_LOWER_LEVELS];
    clv_mismatch *kept; /* in order; owns each one's call, detail and attachments */
    size_t kept_count;
};

struct clv_tally {
    const struct clv_case_rules *rules;
    uint32_t keep;
    bool is_racing; /* what is counted now depends on timing */
    /* The index at which each lower level's inputs end, if these start with them; else 0. */
    uint64_t level_ends[CLV_LOWER_LEVELS];
    uint64_t count;                                                 /* not waived */
    struct clv_bucket buckets[CLV_RULE_COUNT][CLV_WIDTH_COUNT + 1]; /* width 0 first */
};

/* Makes `tally` empty, with the waivers, the limit and the levels of `model`. */
void clv_tally_init_like(struct clv_tally *tally, const struct clv_tally *model);
void clv_tally_clear(struct clv_tally *tally);

/* Counts a mismatch. True if it is worth describing to clv_tally_keep(). */
bool clv_tally_count(struct clv_tally *tally, clv_rule rule, uint32_t width, const char *variant,
                     uint64_t index);

/* Counts mismatches that nobody will describe, from `index` on. No level may end among them. */
void clv_tally_count_more(struct clv_tally *tally, clv_rule rule, uint32_t width,
                          const char *variant, uint64_t index, uint64_t count);
bool clv_level_ends_within(const struct clv_tally *tally, uint64_t first, uint64_t count);

/* True if one has been counted, and none from `index` on would be kept. */
bool clv_tally_has_enough(const struct clv_tally *tally, clv_rule rule, uint32_t width,
                          const char *variant, uint64_t index);

/* Copies the mismatch, its call, its detail and its attachments, each of which may be NULL.
 * The variant and the attachments' names must be static. */
clv_status clv_tally_keep(struct clv_tally *tally, clv_rule rule, const clv_mismatch *mismatch);

/* Whether any was counted, waived or not. */
bool clv_tally_has(const struct clv_tally *tally, clv_rule rule, uint32_t width);
bool clv_tally_is_empty(const struct clv_tally *tally);

/* Counts and keeps. */
clv_status clv_tally_add(struct clv_tally *tally, clv_rule rule, const clv_mismatch *mismatch);

/* Adds `from` to `tally`, and clears it. */
clv_status clv_tally_merge(struct clv_tally *tally, struct clv_tally *from);

#endif
