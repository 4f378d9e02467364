#include "cts/command.h"

#include "cts/session.h"
#include "report/cts_json.h"
#include "report/output.h"

#include <stdlib.h>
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

static int compare_texts(const void *left, const void *right)
{
    return strcmp(text_of(*(json_t *const *)left), text_of(*(json_t *const *)right));
}

/* For free(). */
static char *sorted_and_joined(const json_t *texts, const char *separator)
{
    size_t count = json_array_size(texts);
    json_t **order = (json_t **)need(calloc(count + 1, sizeof(json_t *)));
    json_t *sorted = need(json_array());
    char *text;

    for (size_t i = 0; i < count; i++)
        order[i] = json_array_get(texts, i);
    qsort((void *)order, count, sizeof(json_t *), compare_texts);
    for (size_t i = 0; i < count; i++)
        push(sorted, json_incref(order[i]));
    text = joined(sorted, separator);
    json_decref(sorted);
    free((void *)order);
    return text;
}

static void print_tests(const struct cts_suite *suite)
{
    json_t *tests = need(json_array());
    char *text;

    for (const char *const *test = suite->tests; *test; test++)
        push(tests, text_value(*test));
    text = sorted_and_joined(tests, "\n\t");
    printf("\t%s\n", text);
    free(text);
    json_decref(tests);
}

static void print_suite_help(const struct cts_suite *suite, const char *program)
{
    printf("Usage: %s [FLAG...] [NAME...] [pid<N>] [id<N>] [cpu|gpu|accelerator|all]\n\n"
           "Runs clverify in place of the Khronos suite's " CTS_PROGRAM_PREFIX "%s.\n"
           "It is not a Khronos conformance test.%s\n\n",
           program, suite->name,
           suite->names_cases ? "\nA name is DEST[_sat][_rte|_rtp|_rtn|_rtz]_SOURCE." : "");
    for (size_t i = 0; i < COUNT_OF(help_lines); i++)
        if (strchr(suite->letters, help_lines[i].letter))
            printf("  %s\n", help_lines[i].text);
    fputs("\nThese flags of clverify run are passed on:\n ", stdout);
    for (size_t i = 0; cts_own_flags[i]; i++)
        printf("%s --%s", i && i % 6 == 0 ? "\n " : "", cts_own_flags[i]);
    puts("\n\n" CTS_FLAGS_VARIABLE " holds flags for every run, such as --waive beyond-cts.\n"
         "CL_CONFORMANCE_RESULTS_FILENAME names a file for the results as JSON.\n\nTest names:");
    print_tests(suite);
}

static bool save_results(const struct cts_order *order, const char *program, json_t *results)
{
    const char *name = getenv("CL_CONFORMANCE_RESULTS_FILENAME");
    const char *folder = getenv("BAZEL_TEST") ? getenv("TEST_UNDECLARED_OUTPUTS_DIR") : NULL;
    struct output output;
    struct string path;
    char *arguments;
    bool is_saved;

    if (!name || !*name)
        return true;
    folder = *name == '/' ? NULL : folder;
    fprintf(string_open(&path), "%s%s%s", folder ? folder : "", folder ? "/" : "", name);
    arguments = sorted_and_joined(order->echo, " ");
    is_saved = output_open(&output, string_close(&path));
    if (is_saved) {
        write_cts_results(output.file, program, arguments, results);
        is_saved = output_close(&output);
    }
    printf(is_saved ? "Saving results to %s: success!\n"
                    : "ERROR: Failed to open '%s' for writing results.\n",
           path.chars);
    free(arguments);
    free(path.chars);
    return is_saved;
}

static bool obey(const struct cts_order *order, const char *program)
{
    json_t *results = need(json_object());
    bool has_failed = false;
    bool is_done = true;

    if (order->wants_help)
        print_suite_help(order->suite, program);
    else if (order->wants_list)
        print_tests(order->suite);
    else
        is_done =
            run_cts_tests(results, order, &has_failed) && save_results(order, program, results);
    json_decref(results);
    return is_done && !has_failed;
}

int cts_program(const struct cts_suite *suite, const char *program, int count, char **arguments)
{
    struct cts_order order;
    bool has_passed =
        cts_order_parse(&order, suite, getenv(CTS_FLAGS_VARIABLE), count, arguments) &&
        obey(&order, program);

    cts_order_free(&order);
    return has_passed ? EXIT_PASSED : EXIT_FAILED; /* the suite has no other status */
}

int cts_command(int count, char **arguments)
{
    const struct cts_suite *suite = count ? find_cts_suite(arguments[0]) : NULL;
    char program[64];

    if (!suite) {
        complain("cts needs the name of a program first: conversions, bruteforce or atomics");
        return EXIT_TROUBLE;
    }
    snprintf(program, sizeof program, "clverify cts %s", suite->name);
    return cts_program(suite, program, count - 1, arguments + 1);
}
