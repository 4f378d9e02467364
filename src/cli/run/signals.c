#include "run/signals.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>

#define NAMED(number)                                                                              \
    {                                                                                              \
        number, #number                                                                            \
    }

const char *signal_name(int number)
{
    static const struct {
        int number;
        const char *name;
    } names[] = {
        NAMED(SIGHUP),  NAMED(SIGINT),  NAMED(SIGQUIT), NAMED(SIGILL),  NAMED(SIGTRAP),
        NAMED(SIGABRT), NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGKILL), NAMED(SIGSEGV),
        NAMED(SIGPIPE), NAMED(SIGALRM), NAMED(SIGTERM), NAMED(SIGXCPU), NAMED(SIGSYS),
    };

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].number == number)
            return names[i].name;
    return strsignal(number);
}

int watch_signals(void)
{
    struct sigaction hang_up;
    sigset_t watched;
    int descriptor;

    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    sigaddset(&watched, SIGCHLD);
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 &&
        hang_up.sa_handler != SIG_IGN) /* not under nohup */
        sigaddset(&watched, SIGHUP);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &watched, NULL);
    descriptor = signalfd(-1, &watched, SFD_CLOEXEC);
    if (descriptor < 0)
        complain("cannot watch for signals: %s", strerror(errno));
    return descriptor;
}
