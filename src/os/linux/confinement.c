/* A worker whose driver is expected to crash often. */
#define _GNU_SOURCE
#include "os/processes.h"

#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_FRAMES = 12 };

/* NOLINTBEGIN(bugprone-signal-handler, cert-sig30-c): neither call allocates, once the first has
 * run. */
static void trace(int number)
{
    static const char heading[] = CLV_TRACE_HEADING "\n";
    void *frames[MOST_FRAMES];

    if (write(STDERR_FILENO, heading, sizeof heading - 1) > 0)
        backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    raise(number);
}
/* NOLINTEND(bugprone-signal-handler, cert-sig30-c) */

void clv_confine_worker(const char *folder)
{
    static const char *const settings[][2] = {
        { "POCL_KERNEL_CACHE", "0" },  { "MESA_SHADER_CACHE_DISABLE", "true" },
        { "CUDA_CACHE_DISABLE", "1" }, { "NEO_CACHE_PERSISTENT", "0" },
        { "POCL_CACHE_DIR", NULL },    { "TMPDIR", NULL }
    };
    static const int signals[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP };
    const struct sigaction action = { .sa_handler = trace,
                                      .sa_flags = (int)SA_RESETHAND | SA_ONSTACK };
    char path[PATH_MAX];
    void *frame;
    int output;

    snprintf(path, sizeof path, "%s/" CLV_OUTPUT_NAME, folder);
    output = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        setenv(settings[i][0], settings[i][1] ? settings[i][1] : folder, 1);
    backtrace(&frame, 1);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &action, NULL);
}
