/* How a case counts in a report: its verdict, seen through the baseline if there was one. */
#ifndef CLI_RESULTS_STANDING_H
#define CLI_RESULTS_STANDING_H

#include "json.h"

/* From the best to the worst, so that a group stands as the greatest of its members. */
enum standing {
    STANDING_SKIPPED,
    STANDING_UNJUDGED,
    STANDING_PASSED,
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

enum standing standing_of(const json_t *record);

/* Whether the driver was at fault, whatever was expected. */
bool is_driver_fault(clv_verdict verdict);

#endif
