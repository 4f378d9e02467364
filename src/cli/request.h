/* What `clverify run` was asked to do. */
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "program.h"

struct flag;

/* A flag as it was typed. */
struct given_flag {
    const struct flag *flag;
    const char *value; /* NULL for a switch */
};

enum {
    SWITCH_VERBOSE = 1 << 0,
    SWITCH_IN_PROCESS = 1 << 1,
    SWITCH_RESUME = 1 << 2,
    SWITCH_RANDOM_SEED = 1 << 3,
    SWITCH_STOP_AT_FAILURE = 1 << 4
};

/* Its strings are the command line's. */
struct request {
    clv_options options;
    const char *device;
    const char *device_index; /* of the one that the environment chose, once that is known */
    const char *opencl_library;
    const char *results;
    const char *label;
    const char *dump;
    const char *reproducers;
    const char *baseline;
    const char *write_baseline;
    const char *cases; /* the last of each of these three; `given` has them all */
    const char *skips;
    const char *flakes;
    uint32_t shard_index; /* from 1 */
    uint32_t shard_count; /* 0: not sharded */
    double timeout;       /* seconds; 0: none */
    uint32_t switches;
    char **arguments;
    int argument_count;
    const char **patterns;
    size_t pattern_count;
    struct given_flag *given;
    size_t given_count;
};

/* Complains about a bad command line. The caller frees the request either way. */
bool request_parse(struct request *request, int count, char **arguments);
void request_free(struct request *request);

#endif
