#include "summary.h"

#include "record.h"
#include "show_case.h"

#include <inttypes.h>

static const struct {
    const char *words;
    bool is_always_shown;
    enum exit_status status;
} outcomes[CLV_TIMEOUT + 1] = {
    [0] = { "unknown", false, EXIT_TROUBLE },
    [CLV_PASS] = { "passed", true, EXIT_PASSED },
    [CLV_FAIL] = { "failed", true, EXIT_FAILED },
    [CLV_SKIP] = { "skipped", true, EXIT_PASSED },
    [CLV_UNJUDGED] = { "unjudged", false, EXIT_PASSED },
    [CLV_ERROR] = { "could not be checked", false, EXIT_TROUBLE },
    [CLV_CANCELLED] = { "cancelled", false, EXIT_TROUBLE },
    [CLV_CRASH] = { "crashed", false, EXIT_FAILED },
    [CLV_TIMEOUT] = { "timed out", false, EXIT_FAILED },
};

static uint64_t count_with(const struct summary *summary, enum exit_status status)
{
    uint64_t count = 0;

    for (size_t verdict = 0; verdict < COUNT_OF(outcomes); verdict++)
        count += outcomes[verdict].status == status ? summary->verdicts[verdict] : 0;
    return count;
}

void summary_add(struct summary *summary, const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    uint64_t failures = count_with(summary, EXIT_FAILED);
    clv_verdict verdict = verdict_of(record);

    if (outcomes[verdict].status == EXIT_FAILED && failures < MOST_NAMED_FAILURES)
        snprintf(summary->first_failures[failures], sizeof *summary->first_failures, "%s",
                 text_at(record, "case"));
    summary->finished++;
    summary->verdicts[verdict]++;
    summary->inputs += count_at(record, "inputs");
    for (size_t i = 0; i < json_array_size(breaches); i++)
        summary->waived += count_at(json_array_get(breaches, i), "waived");
}

void summary_show(FILE *out, const struct summary *summary, double seconds)
{
    uint64_t failures = count_with(summary, EXIT_FAILED);
    const char *separator = ": ";

    fputc('\n', out);
    for (uint64_t i = 0; i < failures && i < MOST_NAMED_FAILURES; i++)
        fprintf(out, "%-8s%s\n", i ? "" : "Failed:", summary->first_failures[i]);
    if (failures > MOST_NAMED_FAILURES)
        fprintf(out, "%-8sand %" PRIu64 " more\n", "", failures - MOST_NAMED_FAILURES);
    fprintf(out, "%" PRIu64 " case%s", summary->planned, summary->planned == 1 ? "" : "s");
    for (size_t verdict = 0; verdict < COUNT_OF(outcomes); verdict++) {
        if (summary->verdicts[verdict] || outcomes[verdict].is_always_shown) {
            fprintf(out, "%s%" PRIu64 " %s", separator, summary->verdicts[verdict],
                    outcomes[verdict].words);
            separator = ", ";
        }
    }
    if (summary->finished < summary->planned)
        fprintf(out, ", %" PRIu64 " not run", summary->planned - summary->finished);
    if (summary->waived)
        fprintf(out, "; %" PRIu64 " mismatches waived", summary->waived);
    fputs("; ", out);
    show_count(out, summary->inputs);
    fprintf(out, " input%s in %.1f s\n", summary->inputs == 1 ? "" : "s", seconds);
}

enum exit_status summary_status(const struct summary *summary)
{
    if (count_with(summary, EXIT_FAILED))
        return EXIT_FAILED;
    if (count_with(summary, EXIT_TROUBLE) || summary->finished < summary->planned)
        return EXIT_TROUBLE;
    return summary->verdicts[CLV_SKIP] == summary->planned ? EXIT_SKIPPED : EXIT_PASSED;
}
