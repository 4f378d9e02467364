enum { NO_DEVICE = 102 };

static void tell_of_no_device(void)
{
    fflush(stdout);
    if (!device)
        _Exit(NO_DEVICE);
}

/* main() runs in a child, so that a crash or a hang gives the status 1 too. Take this out to use a
 * debugger. */
#ifdef _WIN32
BEFORE_MAIN(watch)
{
    DWORD code;

    if (GetEnvironmentVariableA("CLVERIFY_IS_WATCHED", NULL, 0)) {
        atexit(tell_of_no_device);
        return;
    }
    SetEnvironmentVariableA("CLVERIFY_IS_WATCHED", "1");
    code = run_again(GetStdHandle(STD_OUTPUT_HANDLE), PATIENCE * 1000);
    if (code == WAIT_TIMEOUT)
        printf("expected the kernel to end, but it still runs after %d s\n", PATIENCE);
    else if (code > 1 && code != NO_DEVICE)
        printf("expected the kernel to run, but the driver died with the code 0x%lx\n", code);
    exit(code == NO_DEVICE ? 2 : code != 0);
}
#else
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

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
#endif
