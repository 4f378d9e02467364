#include "help.h"
#include "program.h"
#include "worker.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int count, char **arguments);
} commands[] = {
    { "devices", devices_command },
    { "list", list_command },
    { "run", run_command },
    { WORKER_COMMAND, worker_command },
};

static bool has_argument(int count, char **arguments, const char *wanted)
{
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (!strcmp(arguments[i], wanted))
            return true;
    return false;
}

static int dispatch(int count, char **arguments)
{
    if (!count) {
        print_help(stderr);
        return EXIT_TROUBLE;
    }
    if (!strcmp(arguments[0], "help") || has_argument(count, arguments, "--help") ||
        has_argument(count, arguments, "-h")) {
        print_help(stdout);
        return EXIT_PASSED;
    }
    if (!strcmp(arguments[0], "--version")) {
        printf("clverify %s\n", clv_version());
        return EXIT_PASSED;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(arguments[0], commands[i].name))
            return commands[i].run(count - 1, arguments + 1);
    complain("there is no command \"%s\"; use devices, list or run, or see clverify --help",
             arguments[0]);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    int status;

    signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then an error like any full disk */
    status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return status == EXIT_FAILED ? EXIT_FAILED : EXIT_TROUBLE;
    }
    return status;
}
