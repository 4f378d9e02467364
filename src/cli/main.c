#include "cts/command.h"
#include "devices.h"
#include "diff/diff.h"
#include "help.h"
#include "list.h"
#include "program.h"
#include "report/command.h"
#include "run/command.h"
#include "run/worker_command.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int count, char **arguments);
} commands[] = {
    { "devices", devices_command }, { "list", list_command }, { "run", run_command },
    { "report", report_command },   { "diff", diff_command }, { "cts", cts_command },
};

static bool has_argument(int count, char **arguments, const char *wanted)
{
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++)
        if (!strcmp(arguments[i], wanted))
            return true;
    return false;
}

/* The suite whose program this one is linked as, or NULL. */
static const struct cts_suite *suite_of_link(const char *program)
{
    const char *slash = strrchr(program, '/');
    const char *name = slash ? slash + 1 : program;

    return strncmp(name, CTS_PROGRAM_PREFIX, strlen(CTS_PROGRAM_PREFIX)) ? NULL
                                                                         : find_cts_suite(name);
}

static bool wants_help(int count, char **arguments)
{
    if (count > 1 && !strcmp(arguments[0], "cts") && find_cts_suite(arguments[1]))
        return false; /* each suite has its own */
    return !strcmp(arguments[0], "help") || has_argument(count, arguments, "--help") ||
           has_argument(count, arguments, "-h");
}

static int dispatch(const char *program, int count, char **arguments)
{
    if (count && !strcmp(arguments[0], WORKER_COMMAND))
        return worker_command(count - 1, arguments + 1);
    if (suite_of_link(program))
        return cts_program(suite_of_link(program), program, count, arguments);
    if (!count) {
        print_help(stderr);
        return EXIT_TROUBLE;
    }
    if (wants_help(count, arguments)) {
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
    complain("there is no command \"%s\"; use devices, list, run, report, diff or cts, or see "
             "clverify --help",
             arguments[0]);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    int status;

    setvbuf(stderr, NULL, _IOLBF, 0); /* so that a worker's lines and ours do not mix */
    signal(SIGXFSZ, SIG_IGN);         /* a file-size limit is then an error like any full disk */
    status = argc ? dispatch(argv[0], argc - 1, argv + 1) : EXIT_TROUBLE;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return status == EXIT_FAILED ? EXIT_FAILED : EXIT_TROUBLE;
    }
    return status;
}
