#include "results/joining.h"

#include "results/header.h"

#include <errno.h>
#include <string.h>

/* The seed and the options must be the same, or no baseline could judge both runs. */
bool clv_is_another_run(const struct clv_merged *run, const json_t *header)
{
    const json_t *first = run->shards.header;

    if (!header || !first || !strcmp(clv_string_at(header, "plan"), clv_string_at(first, "plan")))
        return false;
    return run->joins_plans ||
           (run->joins_levels && clv_level_of(header) != clv_level_of(first) &&
            clv_conditions_of(header).seed == clv_conditions_of(first).seed &&
            clv_conditions_of(header).options == clv_conditions_of(first).options);
}

static int weight_of(const struct clv_merged_case *entry)
{
    return clv_is_driver_fault(entry->verdict)
               ? 2
               : entry->verdict != CLV_SKIP && entry->verdict != CLV_CANCELLED;
}

static bool take_case(struct clv_merged *run, const struct clv_merged_case *entry)
{
    struct clv_merged *other = run->other;
    struct clv_merged_case *own = (struct clv_merged_case *)clv_merged_find(run, entry->name);
    uint32_t level = clv_level_of(other->shards.header);
    json_t *record;
    bool is_taken;

    if (own && weight_of(own) >= weight_of(entry))
        return true;
    record = clv_merged_record(other, entry);
    if (level != clv_level_of(run->shards.header) && !json_object_get(record, CLV_LEVEL_KEY))
        clv_put(record, CLV_LEVEL_KEY, json_string(clv_level_name(level)));
    is_taken = record &&
               (own ? clv_merged_replace(run, own, record)
                    : clv_merged_add_case(run, &(struct clv_results_reader){ .record = record }));
    json_decref(record);
    return clv_merged_was_read(other) && is_taken;
}

static uint64_t planned_cases_in(const struct clv_merged *run)
{
    return run->count - (clv_merged_find(run, CLV_CLOSING_CASE) != NULL);
}

bool clv_join_other_run(struct clv_merged *run)
{
    struct clv_merged *other = run->other;
    uint64_t missing;

    if (clv_level_of(other->shards.header) > clv_level_of(run->shards.header)) {
        struct clv_merged first = *run;

        first.other = other->other;
        *run = *other;
        *other = first;
        run->other = other;
    }
    missing = clv_max(clv_shards_plan_size(&run->shards) - planned_cases_in(run),
                      clv_shards_plan_size(&other->shards) - planned_cases_in(other));
    if (fflush(other->spool) != 0)
        other->read_error = errno;
    for (size_t i = 0; i < other->count; i++)
        if (!take_case(run, &other->cases[i]))
            return false;
    run->shards.planned = planned_cases_in(run) + missing;
    return clv_note_allocation(
        json_array_extend(run->gaps, other->gaps) ||
                json_object_update(run->shards.devices, other->shards.devices)
            ? NULL
            : run);
}
