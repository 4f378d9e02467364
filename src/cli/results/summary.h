/* The totals of a run, and its exit status. */
#ifndef CLI_RESULTS_SUMMARY_H
#define CLI_RESULTS_SUMMARY_H

#include "json.h"

enum { MOST_NAMED_FAILURES = 10 };

enum expectation {
    EXPECTATION_NONE,
    EXPECTATION_MET,
    EXPECTATION_NEW_FAILURE,
    EXPECTATION_UNEXPECTED_PASS,
    EXPECTATION_UNEXPECTED_SKIP,
    EXPECTATION_FLAKE,
    EXPECTATION_COUNT
};

struct summary {
    uint64_t planned;
    uint64_t finished;
    uint64_t verdicts[CLV_TIMEOUT + 1];
    uint64_t inputs;
    uint64_t waived;
    uint64_t expectations[EXPECTATION_COUNT];
    uint64_t known_failures;
    uint64_t failures; /* the cases that fail the run */
    char first_failures[MOST_NAMED_FAILURES][96];
};

/* By the case's expectation, or without one by its verdict. */
bool fails_the_run(const json_t *record);

void summary_add(struct summary *summary, const json_t *record);
void summary_show(FILE *out, const struct summary *summary, double seconds);
enum exit_status summary_status(const struct summary *summary);

#endif
