#include "cli/cts/cts.h"

#include "os/files.h"

#include <string.h>

static const struct {
    char letter; /* shown in the suites that have this flag; 0: in all */
    const char *text;
} help_lines[] = {
    { 0, "-w, --wimpy      fewer inputs" },
    { 0, "-m               no threads" },
    { 0, "-t N             use N threads" },
    { 0, "--list           list the tests" },
    { 'l', "-[N]             the factor of -w, a power of two" },
    { 'l', "-1 ... -16       only that vector size" },
    { 'l', "START [COUNT]    choose tests by number" },
    { 'l', "-l               build the kernels, and run none" },
    { 'a', "-a               all 2^32 inputs" },
    { 'f', "-f               toggle float" },
    { 'd', "-d               toggle double" },
    { 'g', "-g               toggle half" },
    { 'r', "-r               toggle relaxed math" },
    { 'e', "-e               toggle whether relaxed functions may be derived" },
    { 'z', "-z               toggle the flushing of subnormals" },
    { 's', "-s               stop at the first failure" },
    { 'b', "-b               fill buffers on the host" },
    { 'v', "-v               show every kept mismatch" },
    { 'l', CTS_OLD_FLAG "    -t and -a ask for timings, and a run without -w is exhaustive" },
};

/* Sorts the list itself. */
static struct clv_text sorted_and_joined(json_t *texts, const char *separator)
{
    for (size_t end = 1; end < json_array_size(texts); end++) {
        json_t *next = json_incref(json_array_get(texts, end));
        size_t at = end;

        while (at && strcmp(clv_string_of(json_array_get(texts, at - 1)), clv_string_of(next)) > 0)
            at--;
        json_array_remove(texts, end);
        json_array_insert_new(texts, at, next);
    }
    return clv_joined(texts, separator);
}

static void print_tests(const struct cts_suite *suite)
{
    json_t *tests = clv_json_array();
    struct clv_text text;

    for (const char *const *test = suite->tests; *test; test++)
        clv_push(tests, clv_json_text(*test));
    text = sorted_and_joined(tests, "\n\t");
    printf("\t%s\n", clv_text_string(&text));
    clv_text_free(&text);
    json_decref(tests);
}

static void print_suite_help(const struct cts_suite *suite, const char *program)
{
    printf("Usage: %s [FLAG...] [NAME...] [pid<N>] [id<N>] [cpu|gpu|accelerator|all]\n\n"
           "Runs clverify in place of the Khronos suite's " CTS_PROGRAM_PREFIX "%s.\n"
           "It is not a Khronos conformance test.%s\n\n",
           program, suite->name,
           suite->names_cases ? "\nA name is DEST[_sat][_rte|_rtp|_rtn|_rtz]_SOURCE." : "");
    for (size_t i = 0; i < CLV_COUNT_OF(help_lines); i++)
        if (strchr(suite->letters, help_lines[i].letter))
            printf("  %s\n", help_lines[i].text);
    fputs("\nThese flags of clverify run are passed on:\n ", stdout);
    for (size_t i = 0; cts_own_flags[i]; i++)
        printf("%s --%s", i && i % 6 == 0 ? "\n " : "", cts_own_flags[i]);
    puts("\n\n" CTS_FLAGS_VARIABLE " holds flags for every run, such as --waive beyond-cts.\n"
         "CL_CONFORMANCE_RESULTS_FILENAME names a file for the results as JSON.\n\nTest names:");
    print_tests(suite);
}

static bool save_results(const struct cts_args *args, const char *program, json_t *results)
{
    const char *name = getenv("CL_CONFORMANCE_RESULTS_FILENAME");
    const char *folder = getenv("BAZEL_TEST") ? getenv("TEST_UNDECLARED_OUTPUTS_DIR") : NULL;
    struct clv_text path, arguments;
    struct clv_new_file file;
    int error;

    if (!name || !*name)
        return true;
    folder = clv_is_absolute(name) ? NULL : folder;
    path = clv_format("%s%s%s", folder ? folder : "", folder ? "/" : "", name);
    arguments = sorted_and_joined(args->echo, " ");
    check_memory();
    error = clv_new_file_open(&file, path.chars);
    if (!error) {
        clv_write_tabbed_json(&(struct clv_text){ .file = file.file },
                              json_pack("{sososO}", "cmd", clv_json_text(program), "args",
                                        clv_json_text(clv_text_string(&arguments)), "results",
                                        results));
        error = clv_new_file_commit(&file, true);
    }
    if (error)
        complain("cannot write %s: %s", path.chars, strerror(error));
    printf(error ? "ERROR: Failed to open '%s' for writing results.\n"
                 : "Saving results to %s: success!\n",
           path.chars);
    clv_text_free(&arguments);
    clv_text_free(&path);
    return !error;
}

static bool carry_out(const struct cts_args *args, const char *program)
{
    json_t *results = clv_json_object();
    bool has_failed = false;
    bool is_done = true;

    if (args->wants_help)
        print_suite_help(args->suite, program);
    else if (args->wants_list)
        print_tests(args->suite);
    else
        is_done = run_cts_tests(results, args, &has_failed) && save_results(args, program, results);
    json_decref(results);
    return is_done && !has_failed;
}

int cts_program(const struct cts_suite *suite, const char *program, int count, char **arguments)
{
    struct cts_args args;
    bool has_passed = cts_args_parse(&args, suite, getenv(CTS_FLAGS_VARIABLE), count, arguments) &&
                      carry_out(&args, program);

    cts_args_free(&args);
    return has_passed ? EXIT_PASSED : EXIT_FAILED; /* the suite has no other status */
}

int cts_command(int count, char **arguments)
{
    const struct cts_suite *suite = count > 1 ? find_cts_suite(arguments[1]) : NULL;
    char program[64];

    if (!suite) {
        complain("cts needs the name of a program first: conversions, bruteforce, atomics, "
                 "integer_ops or geometrics");
        return EXIT_TROUBLE;
    }
    snprintf(program, sizeof program, "clverify cts %s", suite->name);
    return cts_program(suite, program, count - 2, arguments + 2);
}
