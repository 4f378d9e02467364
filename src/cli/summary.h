/* The totals of a run, and its exit status. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "json.h"

enum { MOST_NAMED_FAILURES = 10 };

struct summary {
    uint64_t planned;
    uint64_t finished;
    uint64_t verdicts[CLV_TIMEOUT + 1];
    uint64_t inputs;
    uint64_t waived;
    char first_failures[MOST_NAMED_FAILURES][80];
};

void summary_add(struct summary *summary, const json_t *record);
void summary_show(FILE *out, const struct summary *summary, double seconds);
enum exit_status summary_status(const struct summary *summary);

#endif
