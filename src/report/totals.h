/* The totals of a run, and its exit status. */
#ifndef CLV_REPORT_TOTALS_H
#define CLV_REPORT_TOTALS_H

#include "results/status.h"
#include <clverify/reports.h>

enum { CLV_MOST_NAMED_FAILURES = 10 };

struct clv_totals {
    uint64_t planned;
    uint64_t finished;
    uint64_t verdicts[CLV_TIMEOUT + 1];
    uint64_t inputs;
    uint64_t waived;
    uint64_t expectations[CLV_EXPECTATION_COUNT];
    uint64_t known_failures;
    uint64_t known_cut_short; /* among those */
    uint64_t known_with_caveat;
    uint64_t uncontended; /* among the passes */
    uint64_t gross_errors;
    char first_gross_errors[CLV_MOST_NAMED_FAILURES][96];
    uint64_t unchecked;
    uint64_t left_out;                     /* among the skips */
    json_t *left_out_by_family, *by_level; /* NULL, or counts by name */
    uint64_t failures;                     /* the cases that fail the run */
    char first_failures[CLV_MOST_NAMED_FAILURES][96];

    clv_summary given;
    struct clv_text header, heading,
        text; /* what that points to; the heading is the caller's to add */
};

void clv_totals_add(struct clv_totals *totals, const json_t *record);

/* Brings `given` up to date. `bugs` may be NULL. */
clv_status clv_totals_give(struct clv_totals *totals, const json_t *header, const json_t *bugs,
                           double seconds);
void clv_totals_free(struct clv_totals *totals);

/* Whether every planned case has its result. */
bool clv_totals_are_whole(const struct clv_totals *totals);

#endif
