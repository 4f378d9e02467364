/* The totals of a run, and its exit status. */
#ifndef CLI_RESULTS_SUMMARY_H
#define CLI_RESULTS_SUMMARY_H

#include "results/standing.h"

enum { MOST_NAMED_FAILURES = 10 };

struct summary {
    uint64_t planned;
    uint64_t finished;
    uint64_t verdicts[CLV_TIMEOUT + 1];
    uint64_t inputs;
    uint64_t waived;
    uint64_t expectations[EXPECTATION_COUNT];
    uint64_t known_failures;
    uint64_t known_cut_short; /* among those */
    uint64_t known_with_caveat;
    uint64_t uncontended; /* among the passes */
    uint64_t gross_errors;
    char first_gross_errors[MOST_NAMED_FAILURES][96];
    uint64_t unchecked;
    uint64_t failures; /* the cases that fail the run */
    char first_failures[MOST_NAMED_FAILURES][96];
};

void summary_add(struct summary *summary, const json_t *record);
void summary_show(FILE *out, const struct summary *summary, double seconds);

/* Whether every planned case has its result. */
bool summary_is_whole(const struct summary *summary);
enum exit_status summary_status(const struct summary *summary);

#endif
