/* Runs an agenda in workers, so that a driver that crashes or hangs costs only the guilty case. */
#ifndef CLI_SUPERVISOR_H
#define CLI_SUPERVISOR_H

#include "audience.h"

void supervise(struct audience *audience, int signals);

#endif
