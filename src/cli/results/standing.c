#include "results/standing.h"

#include <string.h>

const struct standing_words standings[STANDING_COUNT] = {
    [STANDING_SKIPPED] = { "skipped", "Skipped", "skipped", "skip" },
    [STANDING_UNJUDGED] = { "unjudged", "Unjudged", "skipped", "skip" },
    [STANDING_UNCONTENDED] = { "uncontended", "Passed without contention", NULL, "pass" },
    [STANDING_PASSED] = { "passed", "Passed", NULL, "pass" },
    [STANDING_GROSS] = { "gross", "Gross errors", "skipped", "skip" },
    [STANDING_KNOWN] = { "known", "Known failures", "skipped", "skip" },
    [STANDING_UNCHECKED] = { "unchecked", "Not checked", "error", "fail" },
    [STANDING_FAILED] = { "failed", "Failed", "failure", "fail" },
};

const struct expectation_words expectation_words[EXPECTATION_COUNT] = {
    [EXPECTATION_MET] = { "expected", "as expected", "as expected", false },
    [EXPECTATION_NEW_FAILURE] = { "new-failure", "new failure", "new failures", true },
    [EXPECTATION_UNEXPECTED_PASS] = { "unexpected-pass", "unexpected pass", "unexpected passes",
                                      true },
    [EXPECTATION_UNEXPECTED_SKIP] = { "unexpected-skip", "unexpected skip", "unexpected skips",
                                      true },
    [EXPECTATION_FLAKE] = { "flake", "flake", "flakes", false },
};

const char *const skip_cause_names[] = {
    [CLV_SKIPPED_BY_DEVICE] = "device",
    [CLV_SKIPPED_BY_OPTIONS] = "options",
    [CLV_SKIPPED_BY_HOST] = "host",
};

bool is_skipped_by_device(const json_t *record)
{
    const char *cause = text_at(record, "skip_cause");

    return strcmp(cause, skip_cause_names[CLV_SKIPPED_BY_OPTIONS]) != 0 &&
           strcmp(cause, skip_cause_names[CLV_SKIPPED_BY_HOST]) != 0;
}

clv_verdict verdict_of(const json_t *record)
{
    for (uint32_t verdict = CLV_PASS; clv_verdict_name(verdict); verdict++)
        if (!strcmp(clv_verdict_name(verdict), text_at(record, "verdict")))
            return (clv_verdict)verdict;
    return (clv_verdict)0;
}

enum expectation expectation_of(const json_t *record)
{
    for (enum expectation i = EXPECTATION_MET; i < EXPECTATION_COUNT; i++)
        if (!strcmp(expectation_words[i].name, text_at(record, "expectation")))
            return i;
    return EXPECTATION_NONE;
}

bool is_driver_fault(clv_verdict verdict)
{
    return verdict == CLV_FAIL || verdict == CLV_CRASH || verdict == CLV_TIMEOUT;
}

/* The part that did not run could hold a new failure. An OpenCL error always ends its case. */
static bool could_hide_more(const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (!strcmp(text_at(json_array_get(breaches, i), "rule"), "api-error"))
            return false;
    return verdict_of(record) == CLV_FAIL && json_is_true(json_object_get(record, "lower_bound"));
}

enum standing standing_of(const json_t *record)
{
    enum expectation expectation = expectation_of(record);
    clv_verdict verdict = verdict_of(record);

    if (expectation ? expectation_words[expectation].fails : is_driver_fault(verdict))
        return STANDING_FAILED;
    if (is_driver_fault(verdict))
        return expectation == EXPECTATION_MET && could_hide_more(record) ? STANDING_UNCHECKED
                                                                         : STANDING_KNOWN;
    if (verdict == CLV_PASS && json_is_false(json_object_get(record, "contended")))
        return STANDING_UNCONTENDED;
    if (verdict == CLV_UNJUDGED && json_is_true(json_object_get(record, "gross_error")))
        return STANDING_GROSS;
    return verdict == CLV_PASS       ? STANDING_PASSED
           : verdict == CLV_SKIP     ? STANDING_SKIPPED
           : verdict == CLV_UNJUDGED ? STANDING_UNJUDGED
                                     : STANDING_UNCHECKED;
}
