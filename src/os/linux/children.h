/* What workers and commands share. */
#ifndef CLV_OS_LINUX_CHILDREN_H
#define CLV_OS_LINUX_CHILDREN_H

#include "os/processes.h"

#include <errno.h>
#include <spawn.h>

/* Where a new worker finds its channels. */
enum { CLV_WORKER_CHANNEL = 3, CLV_CONTROL_CHANNEL, CLV_TRACE_CHANNEL, CLV_FIRST_FREE_CHANNEL };

void clv_read_frames(clv_channel channel, char frames[CLV_FRAMES_SIZE]);

/* Makes a system call again for as long as a signal interrupts it. */
#define CLV_RETRY(call)                                                                            \
    __extension__({                                                                                \
        __typeof__(call) outcome;                                                                  \
                                                                                                   \
        while ((outcome = (call)) == -1 && errno == EINTR)                                         \
            continue;                                                                              \
        outcome;                                                                                   \
    })

/* For a child with no signal blocked or ignored. `flags` are more of POSIX_SPAWN_*. */
void clv_init_spawn_attributes(posix_spawnattr_t *attributes, int flags);

/* Closes this descriptor and every higher one. It is safe after fork(). */
void clv_close_from(int first);

#endif
