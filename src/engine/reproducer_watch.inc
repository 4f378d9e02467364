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
