#include "cts/session.h"

#include "cts/translate.h"
#include "results/plain.h"
#include "results/show_case.h"
#include "results/standing.h"
#include "run/command.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct score {
    size_t failed, total;
};

struct session {
    const struct cts_order *order;
    json_t *flags;
    const char *unannounced; /* the test, until its first line is out */
    bool has_device;
    bool is_opencl_1;
    bool is_interrupted;
    struct score cases, tests;
};

static void announce(struct session *session)
{
    if (session->unannounced)
        printf("%s...\n", session->unannounced);
    session->unannounced = NULL;
}

static void take_header(struct session *session, const json_t *header)
{
    static const char first_version[] = "OpenCL 1.";
    const char *version = text_at(header, "device_version");

    if (session->has_device)
        return;
    printf("clverify %s; this is not a Khronos conformance test\nRandom seed: %" PRIu64
           "\nCompute Device Name = ",
           clv_version(), count_at(header, "seed"));
    show_plain(stdout, text_at(header, "device"));
    fputs(", Compute Device Version = ", stdout);
    show_plain(stdout, version);
    fputc('\n', stdout);
    session->has_device = true;
    session->is_opencl_1 = !strncmp(version, first_version, strlen(first_version));
}

static void take_record(void *user, const json_t *record)
{
    struct session *session = user;

    if (json_object_get(record, "format"))
        take_header(session, record);
    announce(session);
    if (json_object_get(record, "case")) {
        show_case(stdout, record, is_toggled(session->order, 'v'));
        session->cases.total += verdict_of(record) != CLV_SKIP;
        session->cases.failed += standing_of(record) >= STANDING_UNCHECKED;
        session->is_interrupted |= verdict_of(record) == CLV_CANCELLED;
    }
    fflush(stdout);
}

/* The suite leaves the sign of a zero to its test of edge cases, even where that has the function.
 */
static void waive_signs_beyond_cts(json_t *words, const json_t *flags)
{
    static const char waiver[] = "beyond-cts";

    for (size_t i = 0; i < json_array_size(flags); i++) {
        const char *word = text_of(json_array_get(flags, i));

        word += strncmp(word, "--waive=", strlen("--waive=")) ? 0 : strlen("--waive=");
        if (!strncmp(word, waiver, strlen(waiver)))
            push(words, json_sprintf("--waive=signed-zero%s", word + strlen(waiver)));
    }
}

/* True if nothing failed. `last_flag` may be NULL. */
static bool run_cases(struct session *session, const struct cts_work *work, json_t *cases,
                      const char *last_flag)
{
    json_t *words;
    char **arguments;
    int status;

    if (!json_array_size(cases))
        return true;
    words = need(json_copy(cases));
    json_array_extend(words, session->flags);
    if (work->ignores_zero_signs)
        waive_signs_beyond_cts(words, session->flags);
    if (last_flag)
        push(words, text_value(last_flag));
    arguments = (char **)need(calloc(json_array_size(words) + 1, sizeof *arguments));
    for (size_t i = 0; i < json_array_size(words); i++)
        arguments[i] = (char *)text_of(json_array_get(words, i));
    status = run_for((int)json_array_size(words), arguments, take_record, session);
    /* Trouble that no case accounts for is a signal between two cases, or a device that is gone. */
    session->is_interrupted |= status == EXIT_TROUBLE && session->unannounced;
    free((void *)arguments);
    json_decref(words);
    return status == EXIT_PASSED || status == EXIT_SKIPPED;
}

static bool must_stop(const struct session *session, bool has_failed)
{
    return session->is_interrupted || (has_failed && is_toggled(session->order, 's'));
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
    has_passed =
        run_cases(session, work, work->plain, work->is_edges_only ? "--level=smoke" : NULL);
    /* The specification bounds relaxed math only from 2.0 on. */
    if (!must_stop(session, !has_passed) && !session->is_opencl_1)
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
    put(results, name, text_value(work->is_unsupported ? "skip" : has_passed ? "pass" : "fail"));
    session->tests.total += !work->is_unsupported;
    session->tests.failed += !has_passed;
}

/* False if it could not start. */
static bool run_test(struct session *session, json_t *results, size_t test)
{
    const struct cts_suite *suite = session->order->suite;
    struct cts_work work = { .plain = need(json_array()), .relaxed = need(json_array()) };
    bool has_started = suite->choose(&work, session->order, test);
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

static bool is_named(const struct cts_order *order, const char *test)
{
    for (size_t i = 0; i < json_array_size(order->names); i++)
        if (!fnmatch(text_of(json_array_get(order->names, i)), test, 0))
            return true;
    return order->suite->names_cases || !json_array_size(order->names);
}

static bool are_names_known(const struct cts_order *order)
{
    for (size_t i = 0; !order->suite->names_cases && i < json_array_size(order->names); i++) {
        const char *name = text_of(json_array_get(order->names, i));
        const char *const *test = order->suite->tests;

        while (*test && fnmatch(name, *test, 0) != 0)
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

bool run_cts_tests(json_t *results, const struct cts_order *order, bool *has_failed)
{
    struct session session = { .order = order };
    bool has_started = are_names_known(order);

    export_device(order);
    session.flags = run_flags(order);
    for (size_t test = 0; has_started && order->suite->tests[test]; test++)
        if (is_named(order, order->suite->tests[test]))
            has_started = run_test(&session, results, test);
    json_decref(session.flags);
    if (has_started) {
        show_score(session.cases, "sub-test");
        show_score(session.tests, "test");
    }
    *has_failed = session.tests.failed;
    return has_started;
}
