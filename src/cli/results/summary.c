#include "results/summary.h"

#include "results/show_case.h"

#include <inttypes.h>

static const struct {
    const char *words;
    bool is_always_shown;
} outcomes[CLV_TIMEOUT + 1] = {
    [0] = { "unknown", false },
    [CLV_PASS] = { "passed", true },
    [CLV_FAIL] = { "failed", true },
    [CLV_SKIP] = { "skipped", true },
    [CLV_UNJUDGED] = { "unjudged", false },
    [CLV_ERROR] = { "could not be checked", false },
    [CLV_CANCELLED] = { "cancelled", false },
    [CLV_CRASH] = { "crashed", false },
    [CLV_TIMEOUT] = { "timed out", false },
};

void summary_add(struct summary *summary, const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    enum expectation expectation = expectation_of(record);
    enum standing standing = standing_of(record);
    clv_verdict verdict = verdict_of(record);

    if (standing == STANDING_FAILED && summary->failures++ < MOST_NAMED_FAILURES)
        snprintf(summary->first_failures[summary->failures - 1], sizeof *summary->first_failures,
                 "%s%s%s", text_at(record, "case"), expectation ? ": " : "",
                 expectation ? expectation_words[expectation].one : "");
    summary->expectations[expectation]++;
    summary->known_failures += expectation == EXPECTATION_MET && is_driver_fault(verdict);
    summary->known_cut_short += is_driver_fault(verdict) && standing == STANDING_UNCHECKED;
    summary->unchecked += standing == STANDING_UNCHECKED;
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
                count == 1 ? expectation_words[i].one : expectation_words[i].many);
        if (i == EXPECTATION_MET && summary->known_failures)
            fprintf(out, " (%" PRIu64 " known to fail)", summary->known_failures);
        separator = ", ";
    }
    if (summary->known_cut_short)
        fprintf(out, "; %" PRIu64 " cut short, which could hide a new failure",
                summary->known_cut_short);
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

bool summary_is_whole(const struct summary *summary)
{
    return summary->finished >= summary->planned && !summary->verdicts[CLV_CANCELLED];
}

enum exit_status summary_status(const struct summary *summary)
{
    if (summary->failures)
        return EXIT_FAILED;
    if (summary->unchecked || !summary_is_whole(summary))
        return EXIT_TROUBLE;
    /* A shard can be empty. */
    return summary->planned && summary->verdicts[CLV_SKIP] == summary->planned ? EXIT_SKIPPED
                                                                               : EXIT_PASSED;
}
