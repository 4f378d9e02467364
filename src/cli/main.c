#include "cli/program.h"

#include "cli/cts/cts.h"
#include "os/files.h"
#include "os/program.h"

#include <errno.h>
#include <string.h>

static const char introduction[] =
    "Verifies that an OpenCL driver computes what the specification demands.\n"
    "\n"
    "Usage:\n"
    "  clverify devices                      list the OpenCL devices; takes --opencl-library\n"
    "  clverify list [PATTERN...] [FLAG...]  list the cases, or those of a shard\n"
    "  clverify run [PATTERN...] [FLAG...]   verify them\n"
    "  clverify fuzz [MODE...] [FLAG...]     find compiler bugs with fresh random kernels,\n"
    "                                        and reduce them\n"
    "  clverify report FILE... [FLAG...]     merge results files, and write reports\n"
    "  clverify triage FILE... [FLAG...]     rank the probable bugs in results files\n"
    "  clverify diff [RUN...] OLD NEW        show what changed between two runs; takes --json,\n"
    "                                        --html and --max-slowdown RATIO\n"
    "  clverify cts PROGRAM [ARGUMENT...]    stand in for a program of the Khronos suite;\n"
    "                                        each has its own --help\n"
    "  clverify --help | --version\n"
    "\n"
    "A pattern is a shell glob over FAMILY.NAME. Without a dot, it matches a name in any\n"
    "family, or a whole family. No pattern means every case.\n"
    "\n"
    "Examples:\n"
    "  clverify run 'conversion.*_sat_*_float' --level quick\n"
    "  clverify run int_sat_rte_float --level exhaustive --device gpu\n"
    "  clverify run int_sat_float --input 0x7fc00000\n"
    "  clverify run conversion --results nightly.jsonl --waive sat-nan\n"
    "  clverify fuzz --time 10m --reproducers found\n"
    "  clverify report nightly.jsonl --html nightly.html --junit nightly.xml\n";

static const char conclusion[] =
    "\n"
    "A number may be written as 1000, 0x3e8, 2^20 or 64K (K, M and G are powers of 1024).\n"
    "Without --device, CL_DEVICE_TYPE, CL_PLATFORM_INDEX and CL_DEVICE_INDEX choose the device.\n"
    "\n"
    "Exit status: 0 nothing failed; 1 a case failed; 2 bad usage, no device, or a case could\n"
    "not be checked; 77 every case was skipped.\n";

static void print_flag(FILE *out, const char *name, const char *value_name, const char *help)
{
    char usage[64];

    snprintf(usage, sizeof usage, "--%s %s", name, value_name ? value_name : "");
    fprintf(out, "  %-24s %s\n", usage, help);
}

static void print_help(FILE *out)
{
    const clv_flag_info *flag;

    fputs(introduction, out);
    for (size_t i = 0; (flag = clv_flag_at(i)); i++) {
        if (flag->heading)
            fprintf(out, "\n%s:\n", flag->heading);
        print_flag(out, flag->name, flag->value_name, flag->help);
        if (strcmp(flag->name, "timing") != 0)
            continue;
        print_flag(out, "verbose", NULL, "show every kept mismatch, and the build logs");
        print_flag(out, "quiet", NULL, "show only the failures and the summary");
    }
    fputs(conclusion, out);
}

static const struct {
    const char *name;
    int (*run)(int count, char **arguments);
} commands[] = {
    { "devices", devices_command }, { "list", list_command },     { "run", run_command },
    { "fuzz", fuzz_command },       { "report", report_command }, { "diff", diff_command },
    { "triage", triage_command },   { "cts", cts_command },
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
    const char *name = clv_base_name(program);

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
    for (size_t i = 0; i < CLV_COUNT_OF(commands); i++)
        if (!strcmp(arguments[0], commands[i].name))
            return commands[i].run(count, arguments);
    complain("there is no command \"%s\"; use devices, list, run, fuzz, report, triage, diff or "
             "cts, or see "
             "clverify --help",
             arguments[0]);
    return EXIT_TROUBLE;
}

int main(int argc, char **argv)
{
    int status;

    clv_prepare_program(&argc, &argv);
    status = argc ? dispatch(argv[0], argc - 1, argv + 1) : EXIT_TROUBLE;
    check_memory();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return status == EXIT_FAILED ? EXIT_FAILED : EXIT_TROUBLE;
    }
    return status;
}
