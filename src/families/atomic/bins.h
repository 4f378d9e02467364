/* How work-items fall into bins, and whether each bin came out right. Reproducers hold this file
 * after history.h, so it uses nothing else of the library. */
#ifndef CLV_FAMILIES_ATOMIC_BINS_H
#define CLV_FAMILIES_ATOMIC_BINS_H

#include "race/history.h"

#include <string.h>

struct clv_bins {
    uint32_t items;
    uint32_t count;
    uint32_t room; /* slots in each bin; more than any of them needs */
    uint32_t salt;
};

/* Each run of `count` work-items starts at a random bin and takes every second one. So a bin gets
 * two of the run or none, and they may be in different groups. */
static inline uint32_t clv_bin_of(const struct clv_bins *bins, uint32_t id)
{
    return ((id / bins->count + bins->salt) * 2654435761U / 65536 + id % bins->count * 2) %
           bins->count;
}

/* A finished launch. */
struct clv_binning {
    struct clv_bins bins;
    const uint32_t *bin_of, *counts, *slots;
    uint32_t poison;
    uint32_t *due; /* for each bin, its members */
    bool *is_seen; /* for each work-item */
};

/* Comes before the bins are judged, each once. */
static inline void clv_count_members(const struct clv_binning *binning)
{
    memset(binning->due, 0, binning->bins.count * sizeof *binning->due);
    memset(binning->is_seen, 0, binning->bins.items * sizeof *binning->is_seen);
    for (uint32_t id = 0; id < binning->bins.items; id++)
        binning->due[binning->bin_of[id]]++;
}

/* The witness, if there is one, is a slot. A foreign id, or one in a slot out of range, is the
 * likelier cause of an empty slot than two work-items with one ticket, so it is reported first. */
static inline struct clv_finding clv_judge_bin(const struct clv_binning *binning, uint32_t bin)
{
    const uint32_t *slots = binning->slots + (size_t)bin * binning->bins.room;
    uint32_t due = binning->due[bin], count = binning->counts[bin], filled = 0;
    struct clv_finding finding = { .rule = CLV_RULE_NONE };

    for (uint32_t slot = 0; slot < binning->bins.room; slot++) {
        uint32_t id = slots[slot];
        bool is_empty = id == binning->poison;
        const char *story = NULL;

        filled += !is_empty;
        if (is_empty)
            story = slot < due && !finding.rule ? "is empty, so a work-item is missing" : NULL;
        else if (slot >= due)
            story = "should be unused";
        else if (id >= binning->bins.items || binning->bin_of[id] != bin || binning->is_seen[id])
            story = "holds no new member's id";
        else
            binning->is_seen[id] = true;
        if (story)
            finding = (struct clv_finding){ is_empty ? CLV_RULE_DUPLICATE_TICKET
                                                     : CLV_RULE_IMPOSSIBLE_VALUE,
                                            story,
                                            1,
                                            { slot },
                                            .got = id };
    }
    if (due && !filled)
        finding.rule = CLV_RULE_UNWRITTEN;
    else if (count != due && finding.rule != CLV_RULE_IMPOSSIBLE_VALUE)
        finding = (struct clv_finding){ finding.rule && count < due ? CLV_RULE_LOST_UPDATE
                                                                    : CLV_RULE_FINAL_VALUE,
                                        "the count is wrong", .has_expected = true, .expected = due,
                                        .got = count };
    return finding;
}

#endif
