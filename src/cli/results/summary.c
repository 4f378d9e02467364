#include "results/summary.h"

#include "results/record.h"
#include "results/show_case.h"

#include <inttypes.h>
#include <string.h>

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

static const struct {
    const char *name;
    const char *one, *many;
    bool fails;
} expectations[EXPECTATION_COUNT] = {
    [EXPECTATION_MET] = { "expected", "as expected", "as expected", false },
    [EXPECTATION_NEW_FAILURE] = { "new-failure", "new failure", "new failures", true },
    [EXPECTATION_UNEXPECTED_PASS] = { "unexpected-pass", "unexpected pass", "unexpected passes",
                                      true },
    [EXPECTATION_UNEXPECTED_SKIP] = { "unexpected-skip", "unexpected skip", "unexpected skips",
                                      true },
    [EXPECTATION_FLAKE] = { "flake", "flake", "flakes", false },
};

static enum expectation expectation_of(const json_t *record)
{
    for (enum expectation i = EXPECTATION_MET; i < EXPECTATION_COUNT; i++)
        if (!strcmp(expectations[i].name, text_at(record, "expectation")))
            return i;
    return EXPECTATION_NONE;
}

bool fails_the_run(const json_t *record)
{
    enum expectation expectation = expectation_of(record);

    return expectation ? expectations[expectation].fails
                       : outcomes[verdict_of(record)].status == EXIT_FAILED;
}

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
    enum expectation expectation = expectation_of(record);
    clv_verdict verdict = verdict_of(record);

    if (fails_the_run(record) && summary->failures++ < MOST_NAMED_FAILURES)
        snprintf(summary->first_failures[summary->failures - 1], sizeof *summary->first_failures,
                 "%s%s%s", text_at(record, "case"), expectation ? ": " : "",
                 expectation ? expectations[expectation].one : "");
    summary->expectations[expectation]++;
    summary->known_failures +=
        expectation == EXPECTATION_MET && outcomes[verdict].status == EXIT_FAILED;
    summary->finished++;
    summary->verdicts[verdict]++;
    summary->inputs += count_at(record, "inputs");
    for (size_t i = 0; i < json_array_size(breaches); i++)
        summary->waived += count_at(json_array_get(breaches, i), "waived");
}

static void show_expectations(FILE *out, const struct summary *summary)
{
    const char *separator = "Against the baseline: ";

    for (enum expectation i = EXPECTATION_MET; i < EXPECTATION_COUNT; i++) {
        uint64_t count = summary->expectations[i];

        if (!count)
            continue;
        fprintf(out, "%s%" PRIu64 " %s", separator, count,
                count == 1 ? expectations[i].one : expectations[i].many);
        if (i == EXPECTATION_MET && summary->known_failures)
            fprintf(out, " (%" PRIu64 " known to fail)", summary->known_failures);
        separator = ", ";
    }
    fputs(*separator == ',' ? "\n" : "", out);
}

void summary_show(FILE *out, const struct summary *summary, double seconds)
{
    uint64_t failures = summary->failures;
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
    show_expectations(out, summary);
}

enum exit_status summary_status(const struct summary *summary)
{
    if (summary->failures)
        return EXIT_FAILED;
    if (count_with(summary, EXIT_TROUBLE) || summary->finished < summary->planned)
        return EXIT_TROUBLE;
    /* A shard can be empty. */
    return summary->planned && summary->verdicts[CLV_SKIP] == summary->planned ? EXIT_SKIPPED
                                                                               : EXIT_PASSED;
}
