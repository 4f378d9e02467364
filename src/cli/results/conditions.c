#include "results/conditions.h"

#include "values.h"

#include <string.h>

void release_of(char release[RELEASE_SIZE], const char *version)
{
    size_t length = strspn(version, "0123456789");

    if (version[length] == '.')
        length += 1 + strspn(version + length + 1, "0123456789");
    snprintf(release, RELEASE_SIZE, "%.*s", (int)length, version);
}

static bool is_given(const json_t *options, const char *flag)
{
    return json_object_get(options, flag) && strcmp(text_at(options, flag), "auto") != 0;
}

static uint32_t hash_of(const json_t *options)
{
    static const char *const changes[] = { "build-options", "cl-std",      "denorms-are-zero",
                                           "relaxed-math",  "not-derived", "flush",
                                           "transfer",      "fill" };
    uint64_t hash = 0;

    for (size_t i = 0; i < COUNT_OF(changes); i++)
        if (is_given(options, changes[i]))
            hash = hash_text(hash_text(hash, changes[i]), text_at(options, changes[i]));
    return (uint32_t)hash;
}

struct conditions conditions_of(const json_t *header)
{
    const json_t *options = json_object_get(header, "options");
    struct conditions conditions = {
        .seed = count_at(header, "seed"),
        .options = hash_of(options),
        .has_given_inputs = is_given(options, "input"),
        .has_fewer_inputs = is_given(options, "input") || is_given(options, "samples") ||
                            is_given(options, "range"),
        .has_caps = is_given(options, "max-work-group") || is_given(options, "max-launch") ||
                    is_given(options, "max-memory") || is_given(options, "transfer") ||
                    is_given(options, "fill"),
        .builds_only = is_given(options, "build-only"),
    };
    uint32_t widths;
    uint64_t count;

    release_of(conditions.release, text_at(header, "version"));
    if (read_widths(text_at(options, "widths"), &widths))
        conditions.untried_widths = ALL_WIDTHS & ~widths;
    if (!read_range(text_at(options, "range"), &conditions.first_index, &count))
        conditions.first_index = 0;
    return conditions;
}
