#include "farm/same_run.h"

#include "farm/driver_build.h"
#include "results/record.h"

#include <stdlib.h>

struct field {
    const char *key;
    const char *words;
};

static void write_value(FILE *out, const json_t *value)
{
    if (json_is_object(value))
        fprintf(out, "%lld/%lld", json_integer_value(json_object_get(value, "index")),
                json_integer_value(json_object_get(value, "count")));
    else if (!value || json_is_true(value))
        fputs(value ? "given" : "not given", out);
    else
        json_dumpf(value, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
}

static void compare(FILE *out, const json_t *earlier, const json_t *now, const struct field *fields,
                    size_t count)
{
    for (const struct field *field = fields; field < fields + count; field++) {
        const json_t *was = json_object_get(earlier, field->key);
        const json_t *is = json_object_get(now, field->key);

        if (was == is || json_equal(was, is))
            continue;
        fprintf(out, "%s%s was ", ftell(out) ? "; " : "", field->words);
        write_value(out, was);
        fputs(" and is now ", out);
        write_value(out, is);
    }
}

static bool conclude(struct string *differences, const struct request *request, const char *what)
{
    bool is_same = !*string_close(differences);

    if (!is_same)
        complain("cannot resume %s, which is from another %s: %s. Without --resume it is set aside",
                 request->results, what, differences->chars);
    free(differences->chars);
    return is_same;
}

static void explain_hash(FILE *out, const json_t *earlier, const json_t *now)
{
    static const struct field selection[] = {
        { "seed", "the seed" },
        { "patterns", "the list of patterns" },
        { "plan_case_count", "the number of cases" },
    };
#define FLAG(name)                                                                                 \
    {                                                                                              \
        name, "--" name                                                                            \
    }
    static const struct field options[] = {
        FLAG("level"),         FLAG("samples"),      FLAG("widths"),  FLAG("range"),
        FLAG("input"),         FLAG("no-double"),    FLAG("no-half"), FLAG("transfer"),
        FLAG("fill"),          FLAG("cl-std"),       FLAG("flush"),   FLAG("denorms-are-zero"),
        FLAG("build-options"), FLAG("relaxed-math"), FLAG("waive"),   FLAG("build-only"),
        FLAG("timing"),        FLAG("cases"),        FLAG("skips"),   FLAG("not-derived"),
    };

    compare(out, earlier, now, selection, COUNT_OF(selection));
    compare(out, json_object_get(earlier, "options"), json_object_get(now, "options"), options,
            COUNT_OF(options));
    if (!ftell(out))
        fputs("the options are the same, but not the cases that are selected or skipped", out);
}

bool is_same_plan(const json_t *earlier, const struct request *request, const struct plan *plan)
{
    static const struct field fields[] = { { "version", "clverify's version" },
                                           { "shard", "the shard" },
                                           { "label", "the label" } };
    json_t *now = header_record(request, plan, NULL);
    struct string differences;
    FILE *out = string_open(&differences);

    compare(out, earlier, now, fields, COUNT_OF(fields));
    if (!json_equal(json_object_get(earlier, "plan"), json_object_get(now, "plan")))
        explain_hash(out, earlier, now);
    json_decref(now);
    return conclude(&differences, request, "plan");
}

bool is_same_device(const json_t *earlier, const struct request *request, const json_t *header)
{
    static const struct field device[] = { { "device", "the device" },
                                           { "platform", "the platform" } };
    static const struct field driver[] = { { "driver_version", "the driver version" },
                                           { "device_version", "the OpenCL version" } };
    struct string differences;
    FILE *out = string_open(&differences);
    const char *what;

    compare(out, earlier, header, device, COUNT_OF(device));
    what = ftell(out) ? "device" : "driver version";
    compare(out, earlier, header, driver, COUNT_OF(driver));
    if (!ftell(out) && differing_library(earlier, header)) {
        what = "build of the driver";
        fprintf(out, "%s has changed", differing_library(earlier, header));
    }
    return conclude(&differences, request, what);
}
