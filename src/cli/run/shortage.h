/* Whether a worker is so near a limit on its memory that a crash need not be the driver's fault. */
#ifndef CLI_RUN_SHORTAGE_H
#define CLI_RUN_SHORTAGE_H

#include "program.h"

#include <sys/types.h>

/* The limit, as "ulimit -v", or NULL. The process must still be running. */
const char *limit_at_hand(pid_t process);

#endif
