/* The signals that end a run or a worker. */
#ifndef CLI_RUN_SIGNALS_H
#define CLI_RUN_SIGNALS_H

#include "program.h"

/* Blocks the signals that end a run, and gives a descriptor to read them from, or complains. */
int watch_signals(void);

/* "SIGSEGV" */
const char *signal_name(int number);

#endif
