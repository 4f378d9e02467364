#include "baseline/correction.h"

#include "baseline/extent.h"
#include "baseline/surprise.h"

static uint32_t corrected_widths(const struct claim *known, size_t rule, uint32_t seen,
                                 const json_t *record, const struct conditions *run)
{
    uint32_t had = known->widths[rule];
    uint32_t widths =
        seen | ((had & ANY_WIDTH ? ALL_WIDTHS : had) & ~widths_that_show(known, rule, record, run));

    if (had & ANY_WIDTH && seen == CLV_WIDTH(0))
        return ANY_WIDTH;
    return (widths & ALL_WIDTHS) == ALL_WIDTHS || widths == CLV_WIDTH(0) ? ANY_WIDTH : widths;
}

static uint64_t inputs_of(const json_t *extent)
{
    return last_step(json_object_get(extent, "inputs"));
}

static bool has_waivers(const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (count_at(json_array_get(breaches, i), "waived"))
            return true;
    return false;
}

/* Each count comes from the run, unless the known one has not grown and tells of more. */
static json_t *corrected_extents(const struct claim *known, const json_t *record,
                                 const struct conditions *run)
{
    struct growth growth = growth_of(record, run, known->extents);
    json_t *extents = need(known->extents ? json_deep_copy(known->extents) : json_array());
    json_t *fresh = extent_of(record, run), *counts = json_object_get(fresh, "counts"), *value;
    bool has_grown_whole = json_array_size(growth.clauses) && !json_object_size(growth.keys);
    bool is_narrow = has_waivers(record) || run->has_caps || run->builds_only;
    const char *key;
    void *next;

    json_object_foreach(growth.keys, key, value)
        json_object_del(json_object_get(extent_with(extents, key), "counts"), key);
    json_object_foreach_safe(counts, next, key, value)
    {
        json_t *old = extent_with(extents, key);

        if (old && !has_grown_whole && (is_narrow || inputs_of(old) > inputs_of(fresh)))
            json_object_del(counts, key);
        else
            json_object_del(json_object_get(old, "counts"), key);
    }
    for (size_t i = json_array_size(extents); i--;) {
        json_t *old = json_array_get(extents, i);

        if (has_grown_whole && !fresh)
            json_object_del(old, "worst");
        if (!json_object_size(json_object_get(old, "counts")) || i + 1 >= MOST_EXTENTS)
            json_array_remove(extents, i);
    }
    if (fresh)
        json_array_insert_new(extents, 0, fresh);
    growth_free(&growth);
    return extents;
}

struct claim corrected_claim(const struct claim *known, const json_t *record,
                             const struct conditions *run)
{
    struct claim claim = claim_of(record, known->status == STATUS_FAIL);

    if (claim.status > STATUS_FAIL)
        return claim;
    claim.status = STATUS_PASS;
    for (size_t rule = 0; rule < RULE_SLOTS; rule++) {
        claim.widths[rule] = corrected_widths(known, rule, claim.widths[rule], record, run);
        claim.status = claim.widths[rule] ? STATUS_FAIL : claim.status;
    }
    if (claim.status == STATUS_FAIL)
        claim.extents = corrected_extents(known, record, run);
    claim.may_crash = known->may_crash;
    return claim;
}
