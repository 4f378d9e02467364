/* A command is the child of a forked copy of this process, which waits for it and reports through a
 * pipe. So the status arrives whatever the harness does with SIGCHLD. */
#define _GNU_SOURCE
#include "os/commands.h"

#include "os/linux/children.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REPORT_PIPE = STDERR_FILENO + 1 };

struct report {
    int error, status;
};

/* Each new descriptor takes the lowest number that is free. */
static int redirect_streams(const char *log)
{
    int input[2];

    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        close(stream);
    if (pipe(input) != 0 || close(input[1]) != 0)
        return errno;
    if (open(log, O_WRONLY | O_CREAT | O_TRUNC, 0666) < 0 || dup(STDOUT_FILENO) < 0)
        return errno == ENOENT ? ENOTDIR : errno; /* ENOENT would blame the program */
    return 0;
}

static _Noreturn void run_and_report(const char *const *arguments, const char *log, int report_pipe)
{
    posix_spawnattr_t attributes;
    struct report report = { 0 };
    pid_t child;

    signal(SIGCHLD, SIG_DFL);
    dup2(report_pipe, REPORT_PIPE);
    fcntl(REPORT_PIPE, F_SETFD, FD_CLOEXEC);
    clv_close_from(REPORT_PIPE + 1);
    clv_init_spawn_attributes(&attributes, 0);
    report.error = redirect_streams(log);
    if (!report.error)
        report.error = posix_spawnp(&child, arguments[0], NULL, &attributes,
                                    (char *const *)arguments, environ);
    if (!report.error && CLV_RETRY(waitpid(child, &report.status, 0)) < 0)
        report.error = errno;
    _exit(write(REPORT_PIPE, &report, sizeof report) != sizeof report);
}

int clv_run_command(const char *const *arguments, const char *log, int *status)
{
    struct report report = { 0 };
    sigset_t all, callers;
    pid_t reporter;
    int ends[2];

    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    /* The harness's handlers must not run in the copy. */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    reporter = fork();
    if (reporter == 0)
        run_and_report(arguments, log, ends[1]);
    report.error = reporter < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    close(ends[1]);
    if (reporter > 0) {
        if (CLV_RETRY(read(ends[0], &report, sizeof report)) != sizeof report)
            report.error = EINTR; /* something killed the copy */
        CLV_RETRY(waitpid(reporter, NULL, 0));
    }
    close(ends[0]);
    *status =
        WIFSIGNALED(report.status) ? 128 + WTERMSIG(report.status) : WEXITSTATUS(report.status);
    return report.error;
}
