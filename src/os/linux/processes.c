#define _GNU_SOURCE
#include "os/processes.h"

#include "os/linux/children.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

const char clv_own_program[] = "/proc/self/exe";

int clv_channel_pair(clv_channel ends[2])
{
    int pair[2], error = 0;

    ends[0] = ends[1] = CLV_NO_CHANNEL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
        return errno;
    /* Clear of the numbers that a new worker gives its own, and of closed standard streams. */
    for (size_t i = 0; i < 2; i++) {
        ends[i] = fcntl(pair[i], F_DUPFD_CLOEXEC, CLV_FIRST_FREE_CHANNEL);
        error = ends[i] < 0 ? errno : error;
        /* Room for a whole question about references, as far as the system allows. */
        setsockopt(pair[i], SOL_SOCKET, SO_SNDBUF, &(int){ 1 << 20 }, sizeof(int));
        close(pair[i]);
    }
    return error;
}

void clv_channel_hang_up(clv_channel channel)
{
    shutdown(channel, SHUT_RDWR);
}

void clv_channel_close(clv_channel *channel)
{
    if (*channel != CLV_NO_CHANNEL)
        close(*channel);
    *channel = CLV_NO_CHANNEL;
}

bool clv_channel_send(clv_channel channel, const void *bytes, size_t size)
{
    for (ssize_t sent; size; bytes = (const char *)bytes + sent, size -= (size_t)sent)
        if ((sent = CLV_RETRY(send(channel, bytes, size, MSG_NOSIGNAL))) <= 0)
            return false;
    return true;
}

bool clv_channel_receive(clv_channel channel, void *bytes, size_t size)
{
    for (ssize_t got; size; bytes = (char *)bytes + got, size -= (size_t)got)
        if ((got = CLV_RETRY(recv(channel, bytes, size, 0))) <= 0)
            return false;
    return true;
}

static bool move_channel(clv_channel channel, clv_channel *moved, bool sends)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof *moved)] = { 0 };
    struct msghdr message = { .msg_iov = &(struct iovec){ &(char){ 0 }, 1 },
                              .msg_iovlen = 1,
                              .msg_control = control,
                              .msg_controllen = sizeof control };
    struct cmsghdr *header = (struct cmsghdr *)control;

    *header = (struct cmsghdr){ .cmsg_len = CMSG_LEN(sizeof *moved),
                                .cmsg_level = SOL_SOCKET,
                                .cmsg_type = SCM_RIGHTS };
    memcpy(CMSG_DATA(header), moved, sizeof *moved);
    if (CLV_RETRY(sends ? sendmsg(channel, &message, MSG_NOSIGNAL)
                        : recvmsg(channel, &message, MSG_CMSG_CLOEXEC)) != 1 ||
        !message.msg_controllen)
        return false;
    memcpy(moved, CMSG_DATA(header), sizeof *moved);
    return true;
}

bool clv_channel_send_channel(clv_channel channel, clv_channel sent)
{
    return move_channel(channel, &sent, true);
}

bool clv_channel_receive_channel(clv_channel channel, clv_channel *received)
{
    *received = CLV_NO_CHANNEL;
    return move_channel(channel, received, false);
}

static ptrdiff_t moved_or_gone(ssize_t moved)
{
    return moved > 0 ? moved : moved < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : -1;
}

ptrdiff_t clv_channel_send_some(clv_channel channel, const void *bytes, size_t size)
{
    return moved_or_gone(send(channel, bytes, size, MSG_NOSIGNAL | MSG_DONTWAIT));
}

ptrdiff_t clv_channel_receive_some(clv_channel channel, void *bytes, size_t size)
{
    return moved_or_gone(recv(channel, bytes, size, MSG_DONTWAIT));
}

/* In a group of its own, so that a terminal's Ctrl-C goes to the harness alone. */
static int spawn(pid_t *child, const char *path, clv_channel channel, clv_channel control,
                 clv_channel trace)
{
    char owner[24], *arguments[] = { CLV_WORKER_NAME, owner, NULL };
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int error;

    snprintf(owner, sizeof owner, "%ld", (long)getpid());
    clv_init_spawn_attributes(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_init(&actions);
    if (fcntl(STDERR_FILENO, F_GETFD) >= 0) /* drivers print */
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, CLV_WORKER_CHANNEL);
    posix_spawn_file_actions_adddup2(&actions, control, CLV_CONTROL_CHANNEL);
    posix_spawn_file_actions_adddup2(&actions, trace, CLV_TRACE_CHANNEL);
    error = posix_spawn(child, path, &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

int clv_process_start(struct clv_process *process, const char *path)
{
    clv_channel channel[2], control[2] = { CLV_NO_CHANNEL, CLV_NO_CHANNEL };
    clv_channel trace[2] = { CLV_NO_CHANNEL, CLV_NO_CHANNEL };
    pid_t monitor = 0, worker = 0;
    int error = clv_channel_pair(channel);

    if (!error)
        error = clv_channel_pair(control);
    if (!error)
        error = clv_channel_pair(trace);
    if (!error)
        error = spawn(&monitor, path, channel[1], control[1], trace[1]);
    clv_channel_close(&trace[1]);
    clv_channel_close(&channel[1]);
    clv_channel_close(&control[1]);
    if (error) {
        clv_channel_close(&channel[0]);
        clv_channel_close(&control[0]);
        clv_channel_close(&trace[0]);
        return error;
    }
    /* Without an answer it has ended, which the first wait will find. */
    clv_channel_receive(control[0], &worker, sizeof worker);
    *process = (struct clv_process){ worker, getpid(), channel[0], monitor, control[0], trace[0] };
    return 0;
}

unsigned clv_process_wait(const struct clv_process *process, bool wants_to_send, double seconds)
{
    struct pollfd sources[] = { { process->channel, wants_to_send ? POLLOUT : POLLIN, 0 },
                                { process->control, POLLIN, 0 } };

    if (poll(sources, 2, (int)(seconds * 1000)) <= 0)
        return 0;
    return (sources[0].revents ? CLV_CHANNEL_IS_READY : 0U) |
           (sources[1].revents ? CLV_HAS_ENDED : 0U);
}

bool clv_process_await_end(const struct clv_process *process, double seconds)
{
    return poll(&(struct pollfd){ process->control, POLLIN, 0 }, 1, (int)(seconds * 1000)) > 0;
}

/* What follows the field's name in /proc/PID/status, or "". */
static const char *status_field(long process, const char *name, char line[256])
{
    FILE *status;
    bool is_found = false;

    snprintf(line, 256, "/proc/%ld/status", process);
    status = fopen(line, "re");
    while (status && !is_found && fgets(line, 256, status))
        is_found = !strncmp(line, name, strlen(name));
    if (status)
        fclose(status);
    return is_found ? line + strlen(name) : "";
}

bool clv_process_is_suspended(const struct clv_process *process)
{
    char line[256];

    return tolower(*status_field(process->worker, "State:\t", line)) == 't';
}

const char *clv_memory_limit_at_hand(const struct clv_process *process)
{
    /* A compiler that is loaded, or a few threads that start, take this much between two looks. */
    enum { MARGIN_KIB = 768 << 10 };
    static const struct {
        unsigned char resource; /* the C libraries differ on its type */
        const char *field, *name;
    } limits[] = { { RLIMIT_AS, "VmPeak:", "ulimit -v" }, { RLIMIT_DATA, "VmData:", "ulimit -d" } };
    long id = process ? process->worker : getpid();
    struct rlimit limit;
    char line[256];

    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (getrlimit(limits[i].resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
            strtoull(status_field(id, limits[i].field, line), NULL, 10) + MARGIN_KIB >
                limit.rlim_cur >> 10)
            return limits[i].name;
    return NULL;
}

static struct clv_process_end end_of(int status)
{
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    bool is_shared = number == SIGTERM || number == SIGINT || number == SIGHUP;

    return (struct clv_process_end){ number, WEXITSTATUS(status),
                                     is_shared || number == SIGKILL || number == SIGQUIT ||
                                         number == SIGUSR1 || number == SIGUSR2 ||
                                         number == SIGXCPU,
                                     is_shared, "" };
}

struct clv_process_end clv_process_stop(struct clv_process *process)
{
    int status = SIGKILL, monitors = SIGKILL;
    struct clv_process_end end = end_of(SIGKILL);

    if (clv_process_is_ours(process)) {
        bool is_reported;

        shutdown(process->control, SHUT_WR);
        while (!clv_process_await_end(process, 0.1))
            kill((pid_t)process->monitor, SIGCONT);
        is_reported = clv_channel_receive(process->control, &status, sizeof status);
        /* This fails harmlessly if the harness's own handler has reaped it. */
        CLV_RETRY(waitpid((pid_t)process->monitor, &monitors, 0));
        end = end_of(is_reported ? status : monitors);
        clv_read_frames(process->trace, end.frames);
    }
    if (process->owner) {
        clv_channel_close(&process->channel);
        clv_channel_close(&process->control);
        clv_channel_close(&process->trace);
    }
    *process = (struct clv_process){ 0 };
    return end;
}

bool clv_process_is_ours(const struct clv_process *process)
{
    return process->owner == getpid();
}

const char *clv_signal_name(int number)
{
#define NAMED(signal) [signal] = #signal
    static const char *const names[NSIG] = { NAMED(SIGHUP),  NAMED(SIGINT),  NAMED(SIGQUIT),
                                             NAMED(SIGILL),  NAMED(SIGTRAP), NAMED(SIGABRT),
                                             NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGKILL),
                                             NAMED(SIGSEGV), NAMED(SIGPIPE), NAMED(SIGALRM),
                                             NAMED(SIGTERM), NAMED(SIGXCPU), NAMED(SIGSYS) };

    return number < NSIG && names[number] ? names[number] : strsignal(number);
}

void clv_sleep(double seconds)
{
    poll(NULL, 0, (int)(seconds * 1000));
}
