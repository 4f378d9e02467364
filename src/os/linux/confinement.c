/* A worker whose driver is expected to crash often. */
#define _GNU_SOURCE
#include "os/processes.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

void clv_confine_worker(const char *folder)
{
    static const char *const settings[][2] = {
        { "POCL_KERNEL_CACHE", "0" },  { "MESA_SHADER_CACHE_DISABLE", "true" },
        { "CUDA_CACHE_DISABLE", "1" }, { "NEO_CACHE_PERSISTENT", "0" },
        { "POCL_CACHE_DIR", NULL },    { "TMPDIR", NULL }
    };
    char path[PATH_MAX];
    int output;

    snprintf(path, sizeof path, "%s/" CLV_OUTPUT_NAME, folder);
    output = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        setenv(settings[i][0], settings[i][1] ? settings[i][1] : folder, 1);
}
