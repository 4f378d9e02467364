/* What a run's header says about which of a case's faults could show, and how often. */
#ifndef CLI_RESULTS_CONDITIONS_H
#define CLI_RESULTS_CONDITIONS_H

#include "json.h"

enum { RELEASE_SIZE = 24 };

struct conditions {
    uint64_t seed;
    char release[RELEASE_SIZE]; /* "1.1" */
    uint32_t options; /* a hash of the flags that change kernels or rules; 0: none given */
    uint64_t first_index;
    uint32_t untried_widths;
    bool has_given_inputs;
    bool has_fewer_inputs; /* than the level */
    bool has_caps;
    bool builds_only;
};

struct conditions conditions_of(const json_t *header);

/* The first two numbers of a version. */
void release_of(char release[RELEASE_SIZE], const char *version);

#endif
