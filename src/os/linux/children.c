#define _GNU_SOURCE
#include "os/linux/children.h"

#include <signal.h>
#include <unistd.h>

void clv_init_spawn_attributes(posix_spawnattr_t *attributes, int flags)
{
    sigset_t signals;

    posix_spawnattr_init(attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes,
                             (short)(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | flags));
}

void clv_close_from(int first)
{
    /* Linux has had close_range since 5.9, under this number on every architecture but Alpha. */
    enum { CLOSE_RANGE = 436, MOST_DESCRIPTORS = 1 << 16 };

    if (syscall(CLOSE_RANGE, first, ~0U, 0) == 0)
        return;
    for (long i = first, end = sysconf(_SC_OPEN_MAX); i < end && i < MOST_DESCRIPTORS; i++)
        close((int)i);
}
