#include "results/upgrade.h"

#include "results/standing.h"
#include "values.h"

#include <string.h>

static bool is_one(const json_t *options, const char *flag)
{
    uint64_t number;

    return read_number(text_at(options, flag), &number) && number == 1;
}

/* That release gave the cause only in its message. */
static clv_skip_cause skip_cause_of(const json_t *record, const json_t *options)
{
    uint32_t language;
    bool is_opencl_c_1 = (read_language(text_at(options, "cl-std"), &language) && language < 200) ||
                         strstr(text_at(options, "build-options"), "-cl-std=CL1.");
    const struct {
        const char *words;
        bool applies;
    } by_options[] = {
        { "was left out", true },
        { "the cap on samples", true },
        { "only one thread", is_one(options, "threads") || is_one(options, "driver-threads") },
        { "no scalar vloada_half", true },
        { "any and all of a scalar", true },
        { "the chosen language is older", true },
        { "generic address space", is_opencl_c_1 },
        { "before OpenCL C 2.0", is_opencl_c_1 },
        { "leave no room", is_one(options, "max-work-group") || *text_at(options, "samples") },
    };

    for (size_t i = 0; i < COUNT_OF(by_options); i++)
        if (by_options[i].applies && strstr(text_at(record, "message"), by_options[i].words))
            return CLV_SKIPPED_BY_OPTIONS;
    return CLV_SKIPPED_BY_DEVICE;
}

static bool varies(const json_t *record, const char *rule)
{
    bool races =
        json_object_get(record, "contended") || !strcmp(text_at(record, "case"), "device.threads");

    return (races && strcmp(rule, "build") != 0) || !strcmp(rule, "overrun") ||
           !strcmp(rule, "intermittent") || !strcmp(rule, "batch-only");
}

bool upgrade_case(json_t *record, const json_t *header)
{
    const json_t *breaches = json_object_get(record, "breaches");
    bool has_changed = verdict_of(record) == CLV_SKIP && !json_object_get(record, "skip_cause");

    if (has_changed)
        put(record, "skip_cause",
            text_value(
                skip_cause_names[skip_cause_of(record, json_object_get(header, "options"))]));
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        json_t *breach = json_array_get(breaches, i);

        if (!json_is_object(breach) || json_object_get(breach, "varying"))
            continue;
        put(breach, "varying",
            count_value(varies(record, text_at(breach, "rule")) ? count_at(breach, "count") : 0));
        has_changed = true;
    }
    return has_changed;
}
