/* For a test that is linked to the layer. Call these while no OpenCL call is in progress. */
#ifndef FAULTS_CONTROL_H
#define FAULTS_CONTROL_H

#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))

/* Of the calls whose names start so, the one with this number, counted from 1 as of now, gives
 * `error`. With 0, none does. */
EXPORTED void layer_fail_call(const char *prefix, uint64_t number, int error);

/* The function that was made to fail since then, or NULL. */
EXPORTED const char *layer_failed_call(void);

/* Contexts, queues, buffers, programs, kernels and events that have yet to be released. */
EXPORTED long layer_live_objects(void);

/* From now on one context serves all, and each source is built once, so that runs are quick. */
EXPORTED void layer_reuse_programs(void);

#endif
