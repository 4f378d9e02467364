/* What runs in a worker's processes, and never in a harness. */
#define _GNU_SOURCE
#include "os/processes.h"

#include "os/linux/children.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

/* The harness's end of the channel may live on in a process that it forked, so its pid is watched
 * too. */
static _Noreturn void monitor(pid_t worker, pid_t owner, int child_signals)
{
    struct pollfd sources[] = { { CLV_CONTROL_CHANNEL, POLLIN, 0 }, { child_signals, POLLIN, 0 } };
    struct signalfd_siginfo signal_info;
    siginfo_t ended = { 0 };
    int status = 0;

    close(CLV_WORKER_CHANNEL);
    setpgid(worker, worker);
    clv_channel_send(CLV_CONTROL_CHANNEL, &worker, sizeof worker);
    while (!ended.si_pid && !sources[0].revents && getppid() == owner) {
        if (poll(sources, 2, 200) > 0 && sources[1].revents &&
            read(child_signals, &signal_info, sizeof signal_info) < 0)
            break;
        waitid(P_PID, (id_t)worker, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    kill(-worker, SIGKILL);
    waitpid(worker, &status, 0);
    while (waitpid(-worker, NULL, 0) > 0) /* its orphans, which have come to this process */
        continue;
    clv_channel_send(CLV_CONTROL_CHANNEL, &status, sizeof status);
    _exit(0);
}

bool clv_was_started_as_worker(int argument_count, char **arguments)
{
    /* A worker loads any library that it is told to, which a set-user-ID program must not. */
    return argument_count == 2 && !strcmp(arguments[0], CLV_WORKER_NAME) && !getauxval(AT_SECURE) &&
           fcntl(CLV_WORKER_CHANNEL, F_SETFD, FD_CLOEXEC) == 0;
}

/* Only glibc hands a constructor the arguments. */
void clv_call_if_worker(void (*function)(int argument_count, char **arguments))
{
    char line[64] = "", *arguments[] = { line, line + sizeof CLV_WORKER_NAME, NULL };
    ssize_t size;
    int file;

    if (strcmp(program_invocation_name, CLV_WORKER_NAME) != 0)
        return;
    file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    size = read(file, line, sizeof line - 1);
    close(file);
    if (size == (ssize_t)(sizeof CLV_WORKER_NAME + strlen(arguments[1]) + 1))
        function(2, arguments);
}

clv_channel clv_become_worker(char **arguments)
{
    pid_t self = getpid(), worker;
    sigset_t child_signal;

    clv_close_from(CLV_FIRST_FREE_CHANNEL);
    signal(SIGTTOU, SIG_IGN); /* it is in the terminal's background, and may print all the same */
    signal(SIGXFSZ, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, NULL);
    worker = fork();
    if (worker > 0)
        monitor(worker, (pid_t)strtol(arguments[1], NULL, 10), signalfd(-1, &child_signal, 0));
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (worker < 0 || getppid() != self)
        _exit(2);
    setpgid(0, 0);
    sigprocmask(SIG_UNBLOCK, &child_signal, NULL);
    close(CLV_CONTROL_CHANNEL);
    fcntl(CLV_TRACE_CHANNEL, F_SETFD, FD_CLOEXEC);
    return CLV_WORKER_CHANNEL;
}
