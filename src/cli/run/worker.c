#define _GNU_SOURCE /* for pipe2() and environ */
#include "run/worker.h"

#include "run/worker_command.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

static int spawn(pid_t *process, char **arguments)
{
    char program[PATH_MAX] = "";
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    int error;

    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        return errno;
    arguments[0] = program;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO); /* drivers print */
    /* By this name it is still the same program if a rebuild has replaced the file. */
    error = posix_spawn(process, access(program, X_OK) == 0 ? program : "/proc/self/exe", &actions,
                        &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    arguments[0] = NULL;
    return error;
}

static int spawn_with(pid_t *process, const struct request *request, struct assignment assignment,
                      int events, int orders)
{
    const uint64_t numbers[WORKER_NUMBERS] = {
        [WORKER_CASES] = assignment.count,     [WORKER_ALONE] = assignment.alone,
        [WORKER_SEED] = request->options.seed, [WORKER_SUPERVISOR] = (uint64_t)getpid(),
        [WORKER_EVENTS] = (uint64_t)events,    [WORKER_ORDERS] = (uint64_t)orders,
    };
    char **arguments = (char **)need(
        calloc(WORKER_NUMBERS + 3 + (size_t)request->argument_count, sizeof *arguments));
    char texts[WORKER_NUMBERS][24];
    int error;

    arguments[1] = WORKER_COMMAND;
    for (size_t i = 0; i < WORKER_NUMBERS; i++) {
        snprintf(texts[i], sizeof texts[i], "%" PRIu64, numbers[i]);
        arguments[2 + i] = texts[i];
    }
    for (int i = 0; i < request->argument_count; i++)
        arguments[2 + WORKER_NUMBERS + i] = request->arguments[i];
    error = spawn(process, arguments);
    free((void *)arguments);
    return error;
}

/* A worker that has died is found out by its shift. */
static void send_orders(struct worker *worker, const char *bytes, size_t size)
{
    for (ssize_t sent; size && (sent = send(worker->orders, bytes, size, MSG_NOSIGNAL)) > 0;) {
        bytes += sent;
        size -= (size_t)sent;
    }
}

static void send_names(struct worker *worker, struct assignment assignment)
{
    struct string names;

    string_open(&names);
    for (size_t i = 0; i < assignment.count; i++)
        fprintf(names.file, "%s\n", assignment.names[i]);
    string_close(&names);
    send_orders(worker, names.chars, names.length);
    free(names.chars);
}

bool worker_start(struct worker *worker, const struct request *request,
                  struct assignment assignment)
{
    int events[2] = { -1, -1 }, orders[2] = { -1, -1 };
    int error;

    *worker = (struct worker){ 0 };
    if (pipe2(events, O_CLOEXEC | O_NONBLOCK) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, orders) != 0) {
        error = errno;
    } else {
        fcntl(events[1], F_SETFL, 0);
        fcntl(events[1], F_SETFD, 0);
        fcntl(orders[1], F_SETFD, 0);
        error = spawn_with(&worker->process, request, assignment, events[1], orders[1]);
    }
    worker->events = events[0];
    worker->orders = orders[0];
    close(events[1]);
    close(orders[1]);
    if (error) {
        worker_free(worker);
        return complain("cannot start the worker: %s; --in-process does without one",
                        strerror(error));
    }
    send_names(worker, assignment);
    return true;
}

void worker_answer(struct worker *worker)
{
    send_orders(worker, "\n", 1);
}

bool worker_receive(struct worker *worker)
{
    ssize_t got;

    do {
        worker->unread = need(realloc(worker->unread, worker->unread_length + READ_SIZE));
        got = read(worker->events, worker->unread + worker->unread_length, READ_SIZE);
        worker->unread_length += got > 0 ? (size_t)got : 0;
    } while (got == READ_SIZE);
    return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

json_t *worker_next_event(struct worker *worker)
{
    json_t *event = NULL;
    char *end;

    while (!event && worker->unread &&
           (end = memchr(worker->unread, '\n', worker->unread_length))) {
        size_t length = (size_t)(end - worker->unread) + 1;

        event = json_loadb(worker->unread, length, 0, NULL);
        memmove(worker->unread, end + 1, worker->unread_length -= length);
    }
    return event;
}

int worker_stop(struct worker *worker)
{
    int status = 0;

    kill(-worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    while (waitpid(-worker->process, NULL, 0) > 0) /* its orphans, which have come to us */
        continue;
    worker_receive(worker);
    return status;
}

void worker_free(struct worker *worker)
{
    close(worker->events);
    close(worker->orders);
    free(worker->unread);
}
