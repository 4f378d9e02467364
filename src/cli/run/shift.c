#include "run/shift.h"

#include "run/shortage.h"
#include "run/signals.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SHARED_SIGNAL_SECONDS = 2 };

static const double longest_wait = 0.25;

static bool has_ended(const struct worker *worker)
{
    siginfo_t info = { 0 };

    return waitid(P_PID, (id_t)worker->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid;
}

static bool is_stopped(const struct worker *worker)
{
    siginfo_t info = { 0 };

    return waitid(P_PID, (id_t)worker->process, &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 &&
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

/* Time without progress is counted in short waits. One that took much longer than it should was
 * spent suspended, and counts for little. */
static void watch(struct shift *shift, struct worker *worker, bool *said_end)
{
    struct pollfd sources[] = { { shift->signals, POLLIN, 0 }, { worker->events, POLLIN, 0 } };
    double patience = shift->request->timeout;
    double wait = patience > 0 ? fmin(patience / 8, longest_wait) : longest_wait, idle = 0;

    while (shift->end == SHIFT_FINISHED && !has_ended(worker)) {
        double start = seconds_now();
        int ready = poll(sources, COUNT_OF(sources), milliseconds_until(start + wait));

        idle += is_stopped(worker) ? 0 : fmin(seconds_now() - start, 2 * wait + 0.002);
        shift->limit = shift->limit ? shift->limit : limit_at_hand(worker->process);
        if (ready > 0 && sources[0].revents)
            take_signal(shift);
        if (!worker_receive(worker))
            sources[1].fd = -1;
        if (pass_on_events(shift, worker, said_end))
            idle = 0;
        if (shift->end == SHIFT_FINISHED && patience > 0 && idle > patience) {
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

/* No fault in a process raises these. */
static bool comes_from_outside(int number)
{
    return number == SIGKILL || number == SIGTERM || number == SIGINT || number == SIGHUP ||
           number == SIGQUIT || number == SIGUSR1 || number == SIGUSR2 || number == SIGXCPU;
}

static void explain_death(struct shift *shift, int status)
{
    shift->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    shift->end = comes_from_outside(shift->signal) ? SHIFT_KILLED : SHIFT_CRASHED;
    if (shift->end == SHIFT_KILLED)
        snprintf(shift->cause, sizeof shift->cause,
                 "the driver's process was killed from outside by %s%s", signal_name(shift->signal),
                 shift->signal == SIGKILL ? ", as when the host runs out of memory" : "");
    else if (shift->signal)
        snprintf(shift->cause, sizeof shift->cause, "the driver's process died of %s",
                 signal_name(shift->signal));
    else
        snprintf(shift->cause, sizeof shift->cause, "the driver's process exited with status %d",
                 WEXITSTATUS(status));
}

static void explain_shortage(struct shift *shift)
{
    size_t length = strlen(shift->cause);

    if (!shift->limit || (shift->end != SHIFT_CRASHED && shift->end != SHIFT_TIMED_OUT))
        return;
    shift->end = SHIFT_KILLED;
    snprintf(shift->cause + length, sizeof shift->cause - length,
             " near the limit on its memory; raise %s", shift->limit);
}

void work_shift(struct shift *shift, struct assignment assignment)
{
    struct worker worker;
    bool said_end = false;
    int status;

    shift->end = SHIFT_ABANDONED;
    shift->has_opened_device = false;
    shift->signal = 0;
    shift->limit = NULL;
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    if (!worker_start(&worker, shift->request, assignment))
        return;
    shift->end = SHIFT_FINISHED;
    watch(shift, &worker, &said_end);
    status = worker_stop(&worker);
    pass_on_events(shift, &worker, &said_end);
    worker_free(&worker);
    if (shift->end == SHIFT_FINISHED && said_end && status == 0)
        return;
    await_same_signal(shift, status);
    if (shift->end == SHIFT_FINISHED)
        explain_death(shift, status);
    explain_shortage(shift);
}
