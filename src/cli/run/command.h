/* clverify run */
#ifndef CLI_RUN_COMMAND_H
#define CLI_RUN_COMMAND_H

#include "json.h"

int run_command(int count, char **arguments);

/* run_command(), where `take` gets the header and each case's record in place of the screen. */
typedef void record_taker(void *taker, const json_t *record);
int run_for(int count, char **arguments, record_taker *take, void *taker);

#endif
