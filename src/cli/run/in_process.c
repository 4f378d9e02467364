#include "run/in_process.h"

#include "run/work.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Static, since the thread that watches for signals lives until the process ends. */
static struct {
    int signals;
    atomic_bool is_interrupted;
} in_process;

/* The first signal cancels the run; a second is for a driver that never comes back. */
static void *await_signals(void *unused)
{
    struct signalfd_siginfo info;

    while (read(in_process.signals, &info, sizeof info) == sizeof info)
        if (info.ssi_signo != SIGCHLD && atomic_exchange(&in_process.is_interrupted, true))
            _Exit(EXIT_TROUBLE);
    return unused;
}

static bool tell_audience(void *audience, const json_t *event)
{
    bool may_cancel = json_object_get(event, "progress");

    return audience_tell(audience, event) &&
           !(may_cancel && atomic_load(&in_process.is_interrupted));
}

void run_in_process(struct audience *audience, int signals)
{
    const struct agenda *agenda = &audience->agenda;
    struct work work = { .request = audience->request,
                         .tell = tell_audience,
                         .listener = audience };
    pthread_t watcher;

    in_process.signals = fcntl(signals, F_DUPFD_CLOEXEC, 0);
    if (pthread_create(&watcher, NULL, await_signals, NULL) != 0) {
        complain("cannot start a thread to watch for signals");
        return;
    }
    pthread_detach(watcher);
    work.assignment = (struct assignment){ agenda->names, agenda->alone_count, true };
    if (agenda->alone_count)
        do_work(&work);
    work.assignment = (struct assignment){ agenda->names + agenda->alone_count,
                                           agenda->count - agenda->alone_count, false };
    if (audience->next == agenda->alone_count)
        do_work(&work);
}
