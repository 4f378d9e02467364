/* The shell command that brings a mismatch back. */
#ifndef CLI_RESULTS_REPLAY_H
#define CLI_RESULTS_REPLAY_H

#include "request.h"

/* For free(). `mismatch` may be NULL, to replay the whole case. */
char *replay_command(const struct request *request, const char *case_name,
                     const clv_mismatch *mismatch);

/* A space, then the word, quoted for the shell if it needs to be. */
void write_word(FILE *out, const char *word);

#endif
