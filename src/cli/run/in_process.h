/* Runs an agenda with no worker, so that a debugger sees the driver. */
#ifndef CLI_RUN_IN_PROCESS_H
#define CLI_RUN_IN_PROCESS_H

#include "run/audience.h"

void run_in_process(struct audience *audience, int signals);

#endif
