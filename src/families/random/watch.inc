#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_DEVICE = 102 };

static void tell_of_no_device(void)
{
    fflush(stdout);
    if (!device)
        _exit(NO_DEVICE);
}

/* main() runs in a child, so that a crash or a hang gives the status 1 too. Take this out to use a
 * debugger. */
__attribute__((constructor)) static void watch(void)
{
    int child = fork(), status = 0;

    if (child <= 0) {
        atexit(tell_of_no_device);
        alarm(PATIENCE);
        return;
    }
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        printf("expected the kernel to end, but it still runs after %d s\n", PATIENCE);
    else if (WIFSIGNALED(status))
        printf("expected the kernel to run, but the driver died of signal %d\n", WTERMSIG(status));
    fflush(stdout);
    _exit(WIFEXITED(status) && WEXITSTATUS(status) == NO_DEVICE ? 2 : status != 0);
}

/* Prints the first few that differ. A vector of three has a fourth lane of padding. */
static inline int compare(const char *name, const void *got, size_t size, size_t lanes,
                          size_t count, const unsigned long long *expected)
{
    size_t step = lanes == 3 ? 4 : lanes;
    int wrong = 0;

    for (size_t i = 0; i < count; i++)
        if (i % step < lanes && load(got, size, i) != expected[i] && wrong++ < 8)
            printf("%s[%zu], lane %zu: expected 0x%llx, got 0x%llx\n", name, i / step, i % step,
                   expected[i], load(got, size, i));
    return wrong;
}
