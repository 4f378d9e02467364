/* Whether a worker is so near a limit on its memory that a failure need not be the driver's fault.
 */
#ifndef CLI_RUN_SHORTAGE_H
#define CLI_RUN_SHORTAGE_H

#include "results/record.h"

#include <sys/types.h>

/* The limit, as "ulimit -v", or NULL. The process must still be running. */
const char *limit_at_hand(pid_t process);

/* For the worker itself. Near a limit, a case in which only builds and calls failed is an error. */
void excuse_shortage(json_t *record);

#endif
