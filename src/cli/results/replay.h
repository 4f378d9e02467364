/* The shell command that brings a mismatch back. */
#ifndef CLI_RESULTS_REPLAY_H
#define CLI_RESULTS_REPLAY_H

#include "json.h"
#include "request.h"

/* For free(). `mismatch` may be NULL, to replay the whole case. */
char *replay_command(const struct request *request, const char *case_name,
                     const clv_mismatch *mismatch);

/* The command for all the cases of a run, for a fault that needs company. For free(). */
char *company_replay_command(const struct request *request);

/* A run's patterns and flags, each after a space. Without `whole`, none that is about its output.
 */
void write_arguments(FILE *out, const json_t *header, bool whole);

/* A space, then the word, quoted for the shell if it needs to be. */
void write_word(FILE *out, const char *word);

#endif
