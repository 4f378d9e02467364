/* A harness with habits of its own, which an isolated context must leave alone. Its argument names
 * the habit. It prints each verdict, and exits with 1 if the library was a bad guest. */
#define _GNU_SOURCE
#include <clverify/clverify.h>

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define DEMAND(truth) demand(truth, #truth)

enum { CHILD_STATUS = 42, THREADS = 16 };

static void demand(int truth, const char *text)
{
    if (truth)
        return;
    printf("false: %s (%s)\n", text, clv_last_error());
    exit(1);
}

static void *open_isolated(void *unused)
{
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;
    clv_context *context;

    (void)unused;
    options.isolated = 1;
    DEMAND(clv_context_create(&context, &options) == CLV_OK);
    return context;
}

/* The planted faults strike the first of these. */
static void *verify(void *context)
{
    const uint32_t modes[] = { CLV_RTP, CLV_RTE };
    clv_options options = CLV_OPTIONS_INIT;
    clv_conversion conversion = CLV_CONVERSION_INIT;
    clv_result *result;

    options.level = CLV_SMOKE;
    conversion.dest = CLV_INT;
    conversion.src = CLV_FLOAT;
    for (size_t i = 0; i < 2; i++) {
        conversion.rounding = modes[i];
        DEMAND(clv_test_conversion(context, &conversion, &options, &result) == CLV_OK);
        puts(clv_verdict_name(clv_result_verdict(result)));
        clv_result_destroy(result);
    }
    clv_context_destroy(context);
    return NULL;
}

static void reap_every_child(int number)
{
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
}

static void with_handler(void (*handler)(int))
{
    struct sigaction before[NSIG] = { 0 }, after;

    sigaction(SIGCHLD, &(struct sigaction){ .sa_handler = handler }, NULL);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, NULL, &before[number]);
    verify(open_isolated(NULL));
    for (int number = 1; number < NSIG; number++)
        DEMAND(sigaction(number, NULL, &after) != 0 ||
               after.sa_handler == before[number].sa_handler);
}

static void with_child(void)
{
    pid_t child = fork();
    int status;

    if (child == 0)
        _exit(CHILD_STATUS);
    verify(open_isolated(NULL));
    DEMAND(waitpid(child, &status, 0) == child && WEXITSTATUS(status) == CHILD_STATUS);
    DEMAND(waitpid(-1, NULL, WNOHANG) == -1);
}

static atomic_bool is_over;

static void *hold_the_allocators_locks(void *unused)
{
    while (!is_over) {
        void *volatile memory = malloc(1 << 16);

        free(memory);
        usleep(100);
    }
    return unused;
}

/* The thread that starts a worker is gone before the worker is used. */
static void with_threads(void)
{
    pthread_t busy[THREADS], users[2];
    void *contexts[2];

    for (size_t i = 0; i < THREADS; i++)
        pthread_create(&busy[i], NULL, hold_the_allocators_locks, NULL);
    for (size_t i = 0; i < 2; i++)
        pthread_create(&users[i], NULL, open_isolated, NULL);
    for (size_t i = 0; i < 2; i++)
        pthread_join(users[i], &contexts[i]);
    for (size_t i = 0; i < 2; i++)
        pthread_create(&users[i], NULL, verify, contexts[i]);
    for (size_t i = 0; i < 2; i++)
        pthread_join(users[i], NULL);
    is_over = 1;
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(busy[i], NULL);
}

static void without_standard_input(void)
{
    close(STDIN_FILENO);
    close(STDERR_FILENO);
    verify(open_isolated(NULL));
}

int main(int count, char **arguments)
{
    const char *habit = count == 2 ? arguments[1] : "";

    if (!strcmp(habit, "reaps"))
        with_handler(reap_every_child);
    else if (!strcmp(habit, "ignores"))
        with_handler(SIG_IGN);
    else if (!strcmp(habit, "child"))
        with_child();
    else if (!strcmp(habit, "threads"))
        with_threads();
    else if (!strcmp(habit, "closes"))
        without_standard_input();
    DEMAND(!dlopen("libpocl.so.2", RTLD_NOW | RTLD_NOLOAD));
    return 0;
}
