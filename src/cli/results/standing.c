#include "results/standing.h"

#include "results/record.h"
#include "results/summary.h"

const struct standing_words standings[STANDING_COUNT] = {
    [STANDING_SKIPPED] = { "skipped", "Skipped", "skipped", "skip" },
    [STANDING_UNJUDGED] = { "unjudged", "Unjudged", "skipped", "skip" },
    [STANDING_PASSED] = { "passed", "Passed", NULL, "pass" },
    [STANDING_KNOWN] = { "known", "Known failures", "skipped", "skip" },
    [STANDING_UNCHECKED] = { "unchecked", "Not checked", "error", "fail" },
    [STANDING_FAILED] = { "failed", "Failed", "failure", "fail" },
};

bool is_driver_fault(clv_verdict verdict)
{
    return verdict == CLV_FAIL || verdict == CLV_CRASH || verdict == CLV_TIMEOUT;
}

enum standing standing_of(const json_t *record)
{
    clv_verdict verdict = verdict_of(record);

    if (fails_the_run(record))
        return STANDING_FAILED;
    if (is_driver_fault(verdict))
        return STANDING_KNOWN;
    return verdict == CLV_PASS       ? STANDING_PASSED
           : verdict == CLV_SKIP     ? STANDING_SKIPPED
           : verdict == CLV_UNJUDGED ? STANDING_UNJUDGED
                                     : STANDING_UNCHECKED;
}
