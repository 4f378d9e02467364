#include "run/shift.h"

#include "run/signals.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHARED_SIGNAL_SECONDS = 2 };

static bool has_ended(const struct worker *worker)
{
    siginfo_t info = { 0 };

    return waitid(P_PID, (id_t)worker->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid;
}

/* Gives whether there were any. */
static bool pass_on_events(struct shift *shift, struct worker *worker, bool *said_end)
{
    bool any = false;

    for (json_t *event; (event = worker_next_event(worker)); json_decref(event)) {
        any = any || !json_object_get(event, "log"); /* a stuck driver can still chatter */
        shift->has_opened_device |= json_object_get(event, "device") != NULL;
        if (json_object_get(event, "end"))
            *said_end = true;
        else if (shift->end != SHIFT_ABANDONED && !shift->tell(shift->listener, event))
            shift->end = SHIFT_ABANDONED;
        if (shift->end == SHIFT_FINISHED && awaits_answer(event))
            worker_answer(worker);
    }
    return any;
}

static void take_signal(struct shift *shift)
{
    struct signalfd_siginfo info;

    if (read(shift->signals, &info, sizeof info) != sizeof info || info.ssi_signo == SIGCHLD)
        return;
    shift->end = SHIFT_INTERRUPTED;
    shift->signal = (int)info.ssi_signo;
    snprintf(shift->cause, sizeof shift->cause, "interrupted by %s", signal_name(shift->signal));
}

static int milliseconds_until(double deadline)
{
    double left = (deadline - seconds_now()) * 1000 + 1;

    return left < 0 ? 0 : left > INT_MAX ? INT_MAX : (int)left;
}

static void watch(struct shift *shift, struct worker *worker, bool *said_end)
{
    struct pollfd sources[] = { { shift->signals, POLLIN, 0 }, { worker->events, POLLIN, 0 } };
    double patience = shift->request->timeout;
    double deadline = seconds_now() + patience;

    while (shift->end == SHIFT_FINISHED && !has_ended(worker)) {
        int ready =
            poll(sources, COUNT_OF(sources), patience > 0 ? milliseconds_until(deadline) : -1);

        if (ready > 0 && sources[0].revents)
            take_signal(shift);
        if (!worker_receive(worker))
            sources[1].fd = -1;
        if (pass_on_events(shift, worker, said_end))
            deadline = seconds_now() + patience;
        if (shift->end == SHIFT_FINISHED && patience > 0 && seconds_now() > deadline) {
            shift->end = SHIFT_TIMED_OUT;
            snprintf(shift->cause, sizeof shift->cause, "the driver made no progress for %g s",
                     patience);
        }
    }
}

/* A scheduler or a shutdown signals every process, and the worker may be the first to know. */
static void await_same_signal(struct shift *shift, int status)
{
    struct pollfd source = { shift->signals, POLLIN, 0 };
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    bool may_be_shared = number == SIGTERM || number == SIGINT || number == SIGHUP;
    double deadline = seconds_now() + (may_be_shared ? SHARED_SIGNAL_SECONDS : 0);

    while (shift->end == SHIFT_FINISHED && poll(&source, 1, milliseconds_until(deadline)) > 0)
        take_signal(shift);
}

void work_shift(struct shift *shift, struct assignment assignment)
{
    struct worker worker;
    bool said_end = false;
    int status;

    shift->end = SHIFT_ABANDONED;
    shift->has_opened_device = false;
    shift->signal = 0;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (!worker_start(&worker, shift->request, assignment))
        return;
    shift->end = SHIFT_FINISHED;
    watch(shift, &worker, &said_end);
    status = worker_stop(&worker);
    pass_on_events(shift, &worker, &said_end);
    worker_free(&worker);
    if (shift->end != SHIFT_FINISHED || (said_end && status == 0))
        return;
    await_same_signal(shift, status);
    if (shift->end == SHIFT_INTERRUPTED)
        return;
    shift->end = SHIFT_CRASHED;
    shift->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (shift->signal)
        snprintf(shift->cause, sizeof shift->cause, "the driver's process died of %s",
                 signal_name(shift->signal));
    else
        snprintf(shift->cause, sizeof shift->cause, "the driver's process exited with status %d",
                 WEXITSTATUS(status));
}
