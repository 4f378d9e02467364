#include "evidence.h"
#include "shift.h"
#include "supervisor.h"
#include "work.h"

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

static void run_in_process(struct audience *audience, int signals)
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

static enum exit_status run_plan(struct audience *audience, struct request *request,
                                 const struct plan *plan)
{
    int signals = -1;

    /* Until the files are read, which may be terminals, a signal just ends the program. */
    if (audience_open(audience, request, plan) && prepare_folders(request))
        signals = watch_signals();
    if (signals >= 0) {
        (request->switches & SWITCH_IN_PROCESS ? run_in_process : supervise)(audience, signals);
        close(signals);
    }
    return audience_close(audience);
}

int run_for(int count, char **arguments, record_taker *take, void *taker)
{
    struct audience audience = { .take = take, .taker = taker };
    enum exit_status status = EXIT_TROUBLE;
    struct request request;
    struct plan plan = { 0 };

    if (request_parse(&request, count, arguments) && plan_create(&plan, &request))
        status = run_plan(&audience, &request, &plan);
    plan_free(&plan);
    request_free(&request);
    return (int)status;
}

int run_command(int count, char **arguments)
{
    return run_for(count, arguments, NULL, NULL);
}
