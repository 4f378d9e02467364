/* The texts that several reports share. Each is for free(). */
#ifndef CLI_REPORT_WORDING_H
#define CLI_REPORT_WORDING_H

#include "results/merged.h"

/* The part of a case's name before the dot. */
char *family_of(const char *name);

/* The rules that were broken and not waived, with spaces between. */
char *broken_rules(const json_t *record);

/* Why a case did not simply pass, in a sentence. */
char *case_reason(const json_t *record);

/* The case as `clverify run` shows it. */
char *case_story(const json_t *record);

/* The names of the run's devices. */
char *device_names(const struct merged *run);

/* The run's patterns and flags, as shell words. */
char *run_arguments(const struct merged *run);

/* The first command that replays the case, or "". Owned by the record. */
const char *first_replay(const json_t *record);

#endif
