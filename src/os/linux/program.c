#define _GNU_SOURCE
#include "os/program.h"

#include "os/threads.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static sigset_t interrupts;
static void (*handle_interrupt)(void);

static void *await_interrupts(void *unused)
{
    for (int number; sigwait(&interrupts, &number) == 0;)
        handle_interrupt();
    return unused;
}

int clv_watch_interrupts(void (*handle)(void))
{
    struct sigaction hang_up;
    pthread_t watcher;
    int error;

    handle_interrupt = handle;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    sigaddset(&interrupts, SIGTERM);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 &&
        hang_up.sa_handler != SIG_IGN) /* not under nohup */
        sigaddset(&interrupts, SIGHUP);
    sigprocmask(SIG_BLOCK, &interrupts, NULL);
    error = clv_thread_start(&watcher, await_interrupts, NULL);
    return error ? error : pthread_detach(watcher);
}

void clv_prepare_program(int *count,
                         char ***arguments) /* NOLINT(readability-non-const-parameter) */
{
    (void)count, (void)arguments;
    setvbuf(stderr, NULL, _IOLBF, 0);
    signal(SIGXFSZ, SIG_IGN);
}

int clv_terminal_columns(void)
{
    const char *terminal = getenv("TERM");
    struct winsize size;

    if (!isatty(STDOUT_FILENO) || (terminal && !strcmp(terminal, "dumb")))
        return 0;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}
