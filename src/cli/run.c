#include "evidence.h"
#include "shift.h"
#include "supervisor.h"
#include "work.h"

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

static void run_in_process(const struct request *request, const clv_case_list *plan,
                           struct audience *audience, int signals)
{
    const struct work work = {
        .request = request,
        .plan = plan,
        .count = clv_case_list_count(plan),
        .tell = tell_audience,
        .listener = audience,
    };
    pthread_t watcher;

    in_process.signals = signals;
    if (pthread_create(&watcher, NULL, await_signals, NULL) != 0) {
        complain("cannot start a thread to watch for signals");
        return;
    }
    pthread_detach(watcher);
    do_work(&work);
}

static enum exit_status run_plan(const struct request *request, const clv_case_list *plan)
{
    int signals = watch_signals();
    struct audience audience;

    if (signals < 0 || !prepare_folders(request))
        return EXIT_TROUBLE;
    audience_open(&audience, request, clv_case_list_count(plan));
    (request->switches & SWITCH_IN_PROCESS ? run_in_process : supervise)(request, plan, &audience,
                                                                         signals);
    return audience_close(&audience);
}

int run_command(int count, char **arguments)
{
    enum exit_status status = EXIT_TROUBLE;
    struct request request;
    clv_case_list *plan = NULL;

    if (request_parse(&request, count, arguments) &&
        succeeded(clv_case_list_create(&plan, request.patterns, request.pattern_count)))
        status = run_plan(&request, plan);
    clv_case_list_destroy(plan);
    request_free(&request);
    return (int)status;
}
