/* Runs an agenda in workers, so that a driver that crashes or hangs costs only the guilty case. */
#ifndef CLI_RUN_SUPERVISOR_H
#define CLI_RUN_SUPERVISOR_H

#include "run/audience.h"

void supervise(struct audience *audience, int signals);

#endif
