/* The memory and the CPUs that more workers could have. */
#define _GNU_SOURCE
#include "os/processes.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* What follows `key` on the first line that has it, or "". */
static char *text_after(const char *path, const char *key, char line[PATH_MAX])
{
    FILE *file = fopen(path, "re");
    char *found = NULL;

    while (file && !found && fgets(line, PATH_MAX, file))
        found = strstr(line, key);
    if (file)
        fclose(file);
    if (!found) {
        line[0] = '\0';
        return line;
    }
    found[strcspn(found, "\n")] = '\0';
    return found + strlen(key);
}

/* A limit may be on any group above the process's own. */
static uint64_t group_limit(const char *key, const char *root, const char *name)
{
    char group_line[PATH_MAX], line[PATH_MAX], path[2 * PATH_MAX];
    char *group = text_after("/proc/self/cgroup", key, group_line);
    uint64_t least = UINT64_MAX;

    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        uint64_t limit;

        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", root, group, name);
        limit = strtoull(text_after(path, "", line), NULL, 10);
        least = limit && limit < least ? limit : least;
    }
    return least;
}

uint64_t clv_available_memory(void)
{
    char line[PATH_MAX];
    const uint64_t limits[] = {
        strtoull(text_after("/proc/meminfo", "MemAvailable:", line), NULL, 10) << 10,
        group_limit("0::", "/sys/fs/cgroup", "memory.max"),
        group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
    };
    uint64_t least = UINT64_MAX;

    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        least = limits[i] < least ? limits[i] : least;
    return least;
}

/* An abstract socket's name leaves no file, and goes with its process. Nothing listens on it. */
bool clv_claim_cpu(size_t number, clv_channel *claim)
{
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    cpu_set_t allowed;
    size_t cpu = 0;

    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        CPU_ZERO(&allowed);
    for (size_t left = number; cpu < CPU_SETSIZE && (!CPU_ISSET(cpu, &allowed) || left--);)
        cpu++;
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "clverify-cpu-%zu",
             cpu < CPU_SETSIZE ? cpu : cpu + number);
    *claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(*claim, (struct sockaddr *)&address, sizeof address) == 0 || errno != EADDRINUSE)
        return true;
    clv_channel_close(claim);
    return false;
}
