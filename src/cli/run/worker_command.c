#include "run/worker_command.h"

#include "run/work.h"
#include "values.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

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
    char **names = (char **)need(calloc((size_t)numbers[WORKER_CASES] + 1, sizeof *names));
    size_t count = 0;
    json_t *end;

    for (size_t room = 0;
         count < numbers[WORKER_CASES] && getline(&names[count], &room, lines->orders) > 0;
         count++, room = 0)
        names[count][strcspn(names[count], "\n")] = '\0';
    request->options.seed = numbers[WORKER_SEED];
    work.assignment =
        (struct assignment){ (const char *const *)names, count, numbers[WORKER_ALONE] };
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
    uint64_t numbers[WORKER_NUMBERS];
    struct request request;
    struct lines lines = { 0 };
    int parsed = 0;

    while (parsed < WORKER_NUMBERS && parsed < count &&
           read_number(arguments[parsed], &numbers[parsed]))
        parsed++;
    /* Even a supervisor that is killed outright leaves no worker behind. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (parsed == WORKER_NUMBERS && numbers[WORKER_SUPERVISOR] == (uint64_t)getppid())
        lines = (struct lines){ open_inherited(numbers[WORKER_EVENTS], "w"),
                                open_inherited(numbers[WORKER_ORDERS], "r") };
    if (!lines.events || !lines.orders) {
        complain(WORKER_COMMAND " is for clverify run alone");
        return EXIT_TROUBLE;
    }
    signal(SIGTTOU, SIG_IGN); /* it is in the terminal's background, and may print all the same */
    if (request_parse(&request, count - WORKER_NUMBERS, arguments + WORKER_NUMBERS))
        work_on(&request, numbers, &lines);
    request_free(&request);
    return EXIT_PASSED; /* the pipe closes with the process, after the driver's own clean-up */
}
