/* Running the chosen tests, and telling of them in the suite's lines. */
#include "cli/cts/cts.h"

#include "base/parse.h"
#include "os/threads.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { QUICK_SAMPLES = 1 << 16, FP_DENORM = 1 << 0 };

static void add_number(json_t *words, const char *flag, uint64_t number)
{
    clv_push(words, json_sprintf("--%s=%" PRIu64, flag, number));
}

static void add_level(json_t *words, const struct cts_args *args)
{
    const struct cts_suite *suite = args->suite;
    uint64_t samples = suite->wimpy_inputs / args->wimpy_factor;
    /* Before 2026, conversions too were swept whole unless wimpy. */
    bool is_exhaustive =
        suite->is_exhaustive || is_toggled(args, 'a') || (args->is_old && suite->takes_numbers);

    if (!args->is_wimpy && !getenv("CL_WIMPY_MODE"))
        clv_push(words, clv_json_text(is_exhaustive ? "--level=exhaustive" : "--level=standard"));
    else if (samples <= QUICK_SAMPLES)
        clv_push(words, clv_json_text("--level=quick"));
    else
        add_number(words, "samples", samples);
}

/* The words for `clverify run`. */
static json_t *run_flags(const struct cts_args *args)
{
    static const struct {
        char letter;
        const char *flag;
    } toggles[] = {
        { 'b', "--fill=host" },       { 'd', "--no-double" }, { 'l', "--build-only" },
        { 's', "--stop-at-failure" }, { 'v', "--verbose" },   { 'e', "--not-derived" },
    };
    json_t *words = clv_json_array();

    add_level(words, args);
    for (size_t i = 0; i < CLV_COUNT_OF(toggles); i++)
        if (is_toggled(args, toggles[i].letter))
            clv_push(words, clv_json_text(toggles[i].flag));

    if (args->is_timed)
        clv_push(words, clv_json_text("--timing"));
    if (args->width)
        add_number(words, "widths", args->width);
    if (args->is_single_threaded || getenv("CL_TEST_SINGLE_THREADED"))
        add_number(words, "threads", 1);
    else if (args->threads)
        add_number(words, "threads", args->threads);
    if (args->is_random)
        add_number(words, "seed", clv_entropy() >> 32);
    json_array_extend(words, args->own_flags);
    return words;
}

struct score {
    size_t failed, total;
};

struct session {
    const struct cts_args *args;
    json_t *flags;
    struct arguments arguments; /* from those */
    clv_context *context;
    const char *unannounced; /* the test, until its first line is out */
    bool has_device;
    bool is_interrupted;
    struct score cases, tests;
};

static void announce(struct session *session)
{
    if (session->unannounced)
        printf("%s...\n", session->unannounced);
    session->unannounced = NULL;
}

static void show_device(struct session *session, uint64_t seed)
{
    const clv_device_info *device = clv_context_device(session->context);

    if (session->has_device)
        return;
    printf("clverify %s; this is not a Khronos conformance test\nRandom seed: %" PRIu64
           "\nCompute Device Name = ",
           clv_version(), seed);
    print_plain(device->name);
    printf(", Compute Device Version = ");
    print_plain(device->version);
    putchar('\n');
    session->has_device = true;
}

/* Gives the exit status that `clverify run` would. */
static int show_run(struct session *session, clv_run *run)
{
    const clv_summary *summary;
    clv_result *result;
    bool is_well = succeeded(clv_run_summary(&summary, run));

    if (is_well)
        show_device(session, summary->seed);
    announce(session);
    fflush(stdout);
    if (was_interrupted())
        clv_cancel(session->context);
    while (is_well && (is_well = succeeded(clv_run_next(run, &result))) && result) {
        is_well = print_result(stdout, result, is_toggled(session->args, 'v'));
        session->cases.total += clv_result_verdict(result) != CLV_SKIP;
        session->cases.failed += clv_result_final_status(result) >= CLV_FINAL_UNCHECKED;
        session->is_interrupted |= clv_result_verdict(result) == CLV_CANCELLED;
        clv_result_destroy(result);
    }
    return is_well && succeeded(clv_run_summary(&summary, run)) ? (int)summary->exit_status
                                                                : EXIT_TROUBLE;
}

/* Gives the array that `arguments` points into, for free(), or NULL after a complaint. */
static char **parse_words(struct arguments *arguments, const json_t *words)
{
    char **list = (char **)clv_note_allocation(calloc(json_array_size(words) + 2, sizeof *list));

    check_memory();
    for (size_t i = 0; list && i <= json_array_size(words); i++)
        list[i] = i ? (char *)clv_string_of(json_array_get(words, i - 1)) : "cts";
    if (list && parse_arguments(arguments, (int)json_array_size(words) + 1, list, NULL))
        return list;
    free((void *)list);
    return NULL;
}

/* As late as it can be, so that a mistake in the arguments shows without a driver. */
static bool open_device(struct session *session)
{
    const json_t *device = session->args->device;
    const char *given[] = { json_string_value(json_object_get(device, "type")),
                            json_string_value(json_object_get(device, "platform")),
                            json_string_value(json_object_get(device, "index")) };
    char **list;
    bool is_open;

    if (session->context)
        return true;
    if (!given[PLATFORM_INDEX] && !getenv("CL_PLATFORM_INDEX"))
        given[PLATFORM_INDEX] = "0"; /* the suite looks no further */
    list = parse_words(&session->arguments, session->flags);
    is_open = list && open_context(&session->context, &session->arguments, given);
    free((void *)list);
    if (is_open && is_toggled(session->args, 'z'))
        json_array_insert_new(
            session->flags, 0,
            clv_json_text(clv_context_device(session->context)->float_config & FP_DENORM
                              ? "--denorms-are-zero"
                              : "--flush=forbid"));
    return is_open;
}

/* The suite leaves the sign of a zero to its test of edge cases, even where that has the function.
 */
static void waive_signs_beyond_cts(json_t *words, const json_t *flags)
{
    static const char waiver[] = "beyond-cts";

    for (size_t i = 0; i < json_array_size(flags); i++) {
        const char *word = clv_string_of(json_array_get(flags, i));

        word += strncmp(word, "--waive=", strlen("--waive=")) ? 0 : strlen("--waive=");
        if (!strncmp(word, waiver, strlen(waiver)))
            clv_push(words, json_sprintf("--waive=signed-zero%s", word + strlen(waiver)));
    }
}

/* True if nothing failed. `last_flag` may be NULL. */
static bool run_cases(struct session *session, const struct cts_work *work, json_t *cases,
                      const char *last_flag)
{
    json_t *words;
    struct arguments arguments = { 0 };
    int status = EXIT_TROUBLE;
    clv_run *run = NULL;
    char **list;

    if (!json_array_size(cases))
        return true;
    if (!open_device(session))
        return false;
    words = clv_note_allocation(json_copy(cases));
    json_array_extend(words, session->flags);
    if (work->ignores_zero_signs)
        waive_signs_beyond_cts(words, session->flags);
    if (last_flag)
        clv_push(words, clv_json_text(last_flag));
    list = parse_words(&arguments, words);
    if (list) {
        clv_options options = *clv_flags_options(arguments.flags);

        options.flags |= CLV_CLOSE_DEVICE;
        if (succeeded(clv_run_create(&run, session->context, (const char *const *)arguments.words,
                                     arguments.word_count, &options)))
            status = show_run(session, run);
    }
    /* Trouble that no case accounts for is a signal between two cases, or a device that is gone. */
    session->is_interrupted |= status == EXIT_TROUBLE && session->unannounced;
    clv_run_destroy(run);
    clv_flags_destroy(arguments.flags);
    free((void *)list);
    json_decref(words);
    return status == EXIT_PASSED || status == EXIT_SKIPPED;
}

static bool must_stop(const struct session *session, bool has_failed)
{
    return session->is_interrupted || (has_failed && is_toggled(session->args, 's'));
}

static bool do_test(struct session *session, const struct cts_work *work)
{
    bool has_passed;

    if (must_stop(session, session->tests.failed)) {
        announce(session);
        puts("Skipping function because of an earlier error.");
        return false;
    }
    if (!json_array_size(work->plain) && !json_array_size(work->relaxed)) {
        announce(session);
        puts("Skipping: the arguments leave none of its cases.");
    }
    has_passed = run_cases(session, work, work->plain, work->level);
    /* The specification bounds relaxed math only from 2.0 on. */
    if (!must_stop(session, !has_passed) && json_array_size(work->relaxed) &&
        (!open_device(session) || clv_context_device(session->context)->opencl_version >= 200))
        has_passed &= run_cases(session, work, work->relaxed, "--relaxed-math");
    return has_passed;
}

static void finish_test(struct session *session, json_t *results, const char *name,
                        const struct cts_work *work, bool has_passed)
{
    announce(session);
    printf("%s %s\n", name,
           work->is_unsupported ? "test not supported"
           : has_passed         ? "passed"
                                : "FAILED");
    clv_put(results, name,
            clv_json_text(work->is_unsupported ? "skip"
                          : has_passed         ? "pass"
                                               : "fail"));
    session->tests.total += !work->is_unsupported;
    session->tests.failed += !has_passed;
}

/* False if it could not start. */
static bool run_test(struct session *session, json_t *results, size_t test)
{
    const struct cts_suite *suite = session->args->suite;
    struct cts_work work = { .plain = clv_json_array(), .relaxed = clv_json_array() };
    bool has_started = suite->choose(&work, session->args, test);
    bool has_passed;

    session->unannounced = suite->tests[test];
    has_passed = has_started && (work.is_unsupported || do_test(session, &work));
    has_started = has_started && (has_passed || session->has_device);
    if (has_started)
        finish_test(session, results, suite->tests[test], &work, has_passed);
    json_decref(work.plain);
    json_decref(work.relaxed);
    return has_started;
}

static bool is_named(const struct cts_args *args, const char *test)
{
    for (size_t i = 0; i < json_array_size(args->names); i++)
        if (clv_glob(clv_string_of(json_array_get(args->names, i)), test))
            return true;
    return args->suite->names_cases || !json_array_size(args->names);
}

static bool are_names_known(const struct cts_args *args)
{
    for (size_t i = 0; !args->suite->names_cases && i < json_array_size(args->names); i++) {
        const char *name = clv_string_of(json_array_get(args->names, i));
        const char *const *test = args->suite->tests;

        while (*test && !clv_glob(name, *test))
            test++;
        if (!*test)
            return refuse_test_name(name);
    }
    return true;
}

static void show_score(struct score score, const char *noun)
{
    if (score.total > 1)
        printf("%s %zu of %zu %ss.\n", score.failed ? "FAILED" : "PASSED",
               score.failed ? score.failed : score.total, score.total, noun);
    else
        printf("%s %s.\n", score.failed ? "FAILED" : "PASSED", noun);
}

bool run_cts_tests(json_t *results, const struct cts_args *args, bool *has_failed)
{
    struct session session = { .args = args };
    bool has_started = are_names_known(args);

    session.flags = run_flags(args);
    for (size_t test = 0; has_started && args->suite->tests[test]; test++)
        if (is_named(args, args->suite->tests[test]))
            has_started = run_test(&session, results, test);
    json_decref(session.flags);
    if (session.context)
        close_context(session.context);
    clv_flags_destroy(session.arguments.flags);
    check_memory();
    if (has_started) {
        show_score(session.cases, "sub-test");
        show_score(session.tests, "test");
    }
    *has_failed = session.tests.failed;
    return has_started;
}
