#define _GNU_SOURCE /* for pipe2() and environ */
#include "worker.h"

#include "values.h"
#include "work.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The numbers that come before the run's own arguments. */
enum { FIRST, COUNT, ALONE, SEED, SUPERVISOR, PIPE, NUMBER_COUNT };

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
                      int pipe_end)
{
    const uint64_t numbers[NUMBER_COUNT] = {
        [FIRST] = assignment.first,        [COUNT] = assignment.count,
        [ALONE] = assignment.alone,        [SEED] = request->options.seed,
        [SUPERVISOR] = (uint64_t)getpid(), [PIPE] = (uint64_t)pipe_end,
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

bool worker_start(struct worker *worker, const struct request *request,
                  struct assignment assignment)
{
    int ends[2];
    int error;

    *worker = (struct worker){ 0 };
    if (pipe2(ends, O_CLOEXEC) != 0)
        return complain("cannot make a pipe for the worker: %s", strerror(errno));
    worker->events = ends[0];
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFD, 0);
    error = spawn_with(&worker->process, request, assignment, ends[1]);
    close(ends[1]);
    if (error)
        close(ends[0]);
    return !error ||
           complain("cannot start the worker: %s; --in-process does without one", strerror(error));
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
    free(worker->unread);
}

static bool send_event(void *pipe, const json_t *event)
{
    char *line = json_line(event);
    bool is_sent = fputs(line, pipe) != EOF && fflush(pipe) == 0;

    free(line);
    return is_sent;
}

static void work_on(struct request *request, const uint64_t *numbers, FILE *pipe)
{
    struct work work = { .request = request, .tell = send_event, .listener = pipe };
    clv_case_list *plan;
    json_t *end;

    request->options.seed = numbers[SEED];
    if (succeeded(clv_case_list_create(&plan, request->patterns, request->pattern_count))) {
        work.plan = plan;
        work.first = (size_t)numbers[FIRST];
        work.count = (size_t)numbers[COUNT];
        work.alone = numbers[ALONE];
        do_work(&work);
        clv_case_list_destroy(plan);
    }
    end = need(json_pack("{sb}", "end", true));
    send_event(pipe, end);
    json_decref(end);
}

int worker_command(int count, char **arguments)
{
    uint64_t numbers[NUMBER_COUNT];
    struct request request;
    FILE *pipe = NULL;
    int parsed = 0;

    while (parsed < NUMBER_COUNT && parsed < count &&
           read_number(arguments[parsed], &numbers[parsed]))
        parsed++;
    /* Even a supervisor that is killed outright leaves no worker behind. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (parsed == NUMBER_COUNT && numbers[SUPERVISOR] == (uint64_t)getppid())
        pipe = fdopen((int)numbers[PIPE], "w");
    if (!pipe) {
        complain(WORKER_COMMAND " is for clverify run alone");
        return EXIT_TROUBLE;
    }
    fcntl(fileno(pipe), F_SETFD, FD_CLOEXEC);
    signal(SIGTTOU, SIG_IGN); /* it is in the terminal's background, and may print all the same */
    if (request_parse(&request, count - NUMBER_COUNT, arguments + NUMBER_COUNT))
        work_on(&request, numbers, pipe);
    request_free(&request);
    return EXIT_PASSED; /* the pipe closes with the process, after the driver's own clean-up */
}
