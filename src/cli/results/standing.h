/* How a case counts: its verdict, seen through the baseline if there was one. */
#ifndef CLI_RESULTS_STANDING_H
#define CLI_RESULTS_STANDING_H

#include "json.h"

/* How a case stands beside the baseline or the list of flakes. */
enum expectation {
    EXPECTATION_NONE,
    EXPECTATION_MET,
    EXPECTATION_NEW_FAILURE,
    EXPECTATION_UNEXPECTED_PASS,
    EXPECTATION_UNEXPECTED_SKIP,
    EXPECTATION_FLAKE,
    EXPECTATION_COUNT
};

struct expectation_words {
    const char *name; /* in a record */
    const char *one, *many;
    bool fails;
};

extern const struct expectation_words expectation_words[EXPECTATION_COUNT];

/* From the best to the worst, so that a group stands as the greatest of its members. */
enum standing {
    STANDING_SKIPPED,
    STANDING_UNJUDGED,
    STANDING_UNCONTENDED, /* it passed, but its work-items were not seen to overlap */
    STANDING_PASSED,
    STANDING_GROSS, /* unjudged, with a gross error */
    STANDING_KNOWN, /* it failed, as the baseline or the list of flakes allows */
    STANDING_UNCHECKED,
    STANDING_FAILED,
    STANDING_COUNT
};

struct standing_words {
    const char *name; /* one word */
    const char *title;
    const char *junit_element; /* NULL: none */
    const char *cts_result;
};

extern const struct standing_words standings[STANDING_COUNT];

/* 0 for a record with no verdict that this release knows. */
clv_verdict verdict_of(const json_t *record);
enum expectation expectation_of(const json_t *record);
enum standing standing_of(const json_t *record);

/* By clv_skip_cause. */
extern const char *const skip_cause_names[];

/* A skip that the options or the host caused says nothing about the driver. */
bool is_skipped_by_device(const json_t *record);

/* Whether the driver was at fault, whatever was expected. */
bool is_driver_fault(clv_verdict verdict);

#endif
