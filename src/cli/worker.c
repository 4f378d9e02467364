#define _GNU_SOURCE /* for pipe2() and environ */
#include "worker.h"

#include "values.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The numbers that come before the run's own arguments. */
enum { COUNT, ALONE, SEED, SUPERVISOR, EVENTS, ORDERS, NUMBER_COUNT };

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
    const uint64_t numbers[NUMBER_COUNT] = {
        [COUNT] = assignment.count,     [ALONE] = assignment.alone,
        [SEED] = request->options.seed, [SUPERVISOR] = (uint64_t)getpid(),
        [EVENTS] = (uint64_t)events,    [ORDERS] = (uint64_t)orders,
    };
    char **arguments = (char **)need(
        calloc(NUMBER_COUNT + 3 + (size_t)request->argument_count, sizeof *arguments));
    char texts[NUMBER_COUNT][24];
    int error;

    arguments[1] = WORKER_COMMAND;
    for (size_t i = 0; i < NUMBER_COUNT; i++) {
        snprintf(texts[i], sizeof texts[i], "%" PRIu64, numbers[i]);
        arguments[2 + i] = texts[i];
    }
    for (int i = 0; i < request->argument_count; i++)
        arguments[2 + NUMBER_COUNT + i] = request->arguments[i];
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

struct lines {
    FILE *events;
    FILE *orders;
};

static bool await_answer(FILE *orders)
{
    int answer;

    do /* a driver may have handlers for signals of its own */
        clearerr(orders);
    while ((answer = getc(orders)) == EOF && ferror(orders) && errno == EINTR);
    return answer != EOF;
}

static bool send_event(void *listener, const json_t *event)
{
    const struct lines *lines = listener;
    char *line = json_line(event);
    bool is_sent = fputs(line, lines->events) != EOF && fflush(lines->events) == 0;

    free(line);
    return is_sent && (!awaits_answer(event) || await_answer(lines->orders));
}

static void work_on(struct request *request, const uint64_t *numbers, struct lines *lines)
{
    struct work work = { .request = request, .tell = send_event, .listener = lines };
    char **names = (char **)need(calloc((size_t)numbers[COUNT] + 1, sizeof *names));
    size_t count = 0;
    json_t *end;

    for (size_t room = 0;
         count < numbers[COUNT] && getline(&names[count], &room, lines->orders) > 0;
         count++, room = 0)
        names[count][strcspn(names[count], "\n")] = '\0';
    request->options.seed = numbers[SEED];
    work.assignment = (struct assignment){ (const char *const *)names, count, numbers[ALONE] };
    do_work(&work);
    for (size_t i = 0; i <= count; i++)
        free(names[i]);
    free((void *)names);
    end = need(json_pack("{sb}", "end", true));
    send_event(lines, end);
    json_decref(end);
}

static FILE *open_inherited(uint64_t descriptor, const char *mode)
{
    fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
    return fdopen((int)descriptor, mode);
}

int worker_command(int count, char **arguments)
{
    uint64_t numbers[NUMBER_COUNT];
    struct request request;
    struct lines lines = { 0 };
    int parsed = 0;

    while (parsed < NUMBER_COUNT && parsed < count &&
           read_number(arguments[parsed], &numbers[parsed]))
        parsed++;
    /* Even a supervisor that is killed outright leaves no worker behind. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (parsed == NUMBER_COUNT && numbers[SUPERVISOR] == (uint64_t)getppid())
        lines = (struct lines){ open_inherited(numbers[EVENTS], "w"),
                                open_inherited(numbers[ORDERS], "r") };
    if (!lines.events || !lines.orders) {
        complain(WORKER_COMMAND " is for clverify run alone");
        return EXIT_TROUBLE;
    }
    signal(SIGTTOU, SIG_IGN); /* it is in the terminal's background, and may print all the same */
    if (request_parse(&request, count - NUMBER_COUNT, arguments + NUMBER_COUNT))
        work_on(&request, numbers, &lines);
    request_free(&request);
    return EXIT_PASSED; /* the pipe closes with the process, after the driver's own clean-up */
}
