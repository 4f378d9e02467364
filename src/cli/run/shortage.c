#include "run/shortage.h"

#include "results/standing.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* A compiler that is loaded, or a few threads that start, take this much between two looks. */
enum { MARGIN_KIB = 768 << 10 };

static uint64_t kib_in_status(pid_t process, const char *field)
{
    char line[256];
    uint64_t kib = 0;
    FILE *status;

    snprintf(line, sizeof line, "/proc/%ld/status", (long)process);
    status = fopen(line, "re");
    if (!status)
        return 0;
    while (fgets(line, sizeof line, status))
        if (!strncmp(line, field, strlen(field)))
            kib = strtoull(line + strlen(field), NULL, 10);
    fclose(status);
    return kib;
}

const char *limit_at_hand(pid_t process)
{
    static const struct {
        int resource;
        const char *field, *name;
    } limits[] = { { RLIMIT_AS, "VmPeak:", "ulimit -v" }, { RLIMIT_DATA, "VmData:", "ulimit -d" } };

    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit limit;

        if (getrlimit(limits[i].resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
            kib_in_status(process, limits[i].field) + MARGIN_KIB > limit.rlim_cur >> 10)
            return limits[i].name;
    }
    return NULL;
}

static bool has_wrong_result(const json_t *breaches)
{
    static const char *const refusals[] = { "build", "api-error", "batch-only", NULL };
    uint32_t place;

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (count_at(json_array_get(breaches, i), "count") &&
            !read_choice(text_at(json_array_get(breaches, i), "rule"), refusals, &place))
            return true;
    return false;
}

void excuse_shortage(json_t *record)
{
    const char *limit = verdict_of(record) == CLV_FAIL ? limit_at_hand(getpid()) : NULL;

    if (!limit || has_wrong_result(json_object_get(record, "breaches")))
        return;
    put(record, "verdict", text_value(clv_verdict_name(CLV_ERROR)));
    put(record, "message",
        json_sprintf("the driver gave up near the limit on its memory; raise %s", limit));
}
