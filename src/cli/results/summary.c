#include "results/summary.h"

#include "results/plain.h"
#include "results/record.h"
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
    if (standing == STANDING_GROSS && summary->gross_errors++ < MOST_NAMED_FAILURES)
        snprintf(summary->first_gross_errors[summary->gross_errors - 1],
                 sizeof *summary->first_gross_errors, "%s", text_at(record, "case"));
    summary->planned += is_closing(record);
    summary->uncontended += standing == STANDING_UNCONTENDED;
    summary->known_with_caveat += *text_at(record, "caveat") != '\0';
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
    if (summary->known_with_caveat)
        fprintf(out, "; in %" PRIu64 " the extent could not be compared in full",
                summary->known_with_caveat);
    fputs(*separator == ',' ? "\n" : "", out);
}

static void show_names(FILE *out, const char *label, const char (*names)[96], uint64_t count)
{
    for (uint64_t i = 0; i < count && i < MOST_NAMED_FAILURES; i++) {
        fprintf(out, "%-8s", i ? "" : label);
        show_plain(out, names[i]);
        fputc('\n', out);
    }
    if (count > MOST_NAMED_FAILURES)
        fprintf(out, "%-8sand %" PRIu64 " more\n", "", count - MOST_NAMED_FAILURES);
}

void summary_show(FILE *out, const struct summary *summary, double seconds)
{
    const char *separator = ": ";

    fputc('\n', out);
    show_names(out, "Gross:", summary->first_gross_errors, summary->gross_errors);
    show_names(out, "Failed:", summary->first_failures, summary->failures);
    fprintf(out, "%" PRIu64 " case%s", summary->planned, summary->planned == 1 ? "" : "s");
    for (size_t verdict = 0; verdict < COUNT_OF(outcomes); verdict++) {
        uint64_t apart = verdict == CLV_PASS ? summary->uncontended : 0;

        if (summary->verdicts[verdict] || outcomes[verdict].is_always_shown) {
            fprintf(out, "%s%" PRIu64 " %s", separator, summary->verdicts[verdict] - apart,
                    outcomes[verdict].words);
            separator = ", ";
        }
        if (apart)
            fprintf(out, ", %" PRIu64 " passed without contention", apart);
        if (verdict == CLV_UNJUDGED && summary->gross_errors)
            fprintf(out, " (%" PRIu64 " with a gross error)", summary->gross_errors);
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
