/* Fails each OpenCL call of a short run in turn, and each allocation. */
#include "allocations.h"
#include "base/parse.h"
#include "device/opencl.h"
#include "layer/control.h"
#include "support/test.h"

#include <clverify/catalogue.h>
#include <clverify/run.h>
#include <stdlib.h>
#include <string.h>

enum { SOUND, FAULTY, MOST_CASES, DIGEST_BLOCK = 24576, QUICK_STRIDE = 7, NAMES_AT_EACH_END = 8 };

#define CONVERSIONS .cases = { "conversion.int_rte_uint", "conversion.int_rte_float" }

/* The faulty case, where there is one, comes second and has this planted in it. */
static const struct scenario {
    const char *cases[MOST_CASES];
    const char *fault;
    clv_options options;
    bool repeats; /* the same calls, as often as a busy host takes, before its last releases */
} scenarios[] = {
    { CONVERSIONS, "ties-go-away", { .level = CLV_SMOKE, .verify = CLV_VERIFY_IN_PLACE } },
    { CONVERSIONS,
      "ties-go-away",
      { .level = CLV_SMOKE,
        .transfer = CLV_TRANSFER_COPY,
        .batch_size = 1,
        .threads = 2,
        .flags = CLV_TIME_KERNELS } },
    { CONVERSIONS,
      "ties-go-away",
      { .level = CLV_QUICK,
        .verify = CLV_VERIFY_DIGEST,
        .max_launch = DIGEST_BLOCK,
        .first_index = DIGEST_BLOCK / 2,
        .index_count = 2 * DIGEST_BLOCK } },
    { { "atomic.atomic_sub_local_int", "atomic.atomic_sub_global_int" },
      "sub-returns-new-value",
      .options = { .level = CLV_SMOKE } },
    { { "atomic.add_index" }, "", { .level = CLV_SMOKE }, true },
    { { "litmus.sb_relaxed" }, "", .options = { .level = CLV_SMOKE } },
    { { "device.threads" }, "", .options = { .level = CLV_SMOKE, .threads = 2 } },
    { { "device.callbacks" }, "", .options = { .level = CLV_SMOKE } },
};

struct outcome {
    clv_status status;
    bool has_reason;
    struct {
        clv_verdict verdict;
        uint64_t inputs;
        uint64_t wrong_results;
        bool blames_a_call;
        bool has_note;
        bool was_cut_short;
    } cases[MOST_CASES];
};

static bool is_about_a_call(const char *rule)
{
    return !strcmp(rule, "api-error") || !strcmp(rule, "batch-only");
}

static void record(struct outcome *outcome, const struct scenario *scenario,
                   const clv_result *result)
{
    size_t which = strcmp(clv_result_name(result), scenario->cases[SOUND]) ? FAULTY : SOUND;
    const clv_breach *breach;

    outcome->cases[which].verdict = clv_result_verdict(result);
    outcome->cases[which].inputs = clv_result_input_count(result);
    outcome->cases[which].was_cut_short = clv_result_count_is_lower_bound(result);
    outcome->cases[which].has_note = clv_result_note_count(result);
    for (size_t i = 0; (breach = clv_result_breach(result, i)); i++) {
        if (is_about_a_call(breach->rule))
            outcome->cases[which].blames_a_call = true;
        else
            outcome->cases[which].wrong_results += breach->count;
    }
    if (clv_result_verdict(result) == CLV_ERROR && !*clv_result_message(result))
        outcome->has_reason = false;
}

/* Makes no assertion, since libcheck allocates. */
static struct outcome run(const struct scenario *scenario)
{
    struct outcome outcome = { .has_reason = true };
    clv_options options = scenario->options;
    clv_context *context;
    clv_result *result;
    clv_run *cases = NULL;

    options.size = sizeof options;
    options.widths = CLV_WIDTH(1) | CLV_WIDTH(3);
    options.threads = options.threads ? options.threads : 1;
    outcome.status = clv_context_create(&context, NULL);
    if (outcome.status == CLV_OK)
        outcome.status = clv_run_create(&cases, context, scenario->cases,
                                        scenario->cases[FAULTY] ? 2 : 1, &options);
    while (outcome.status == CLV_OK && (outcome.status = clv_run_next(cases, &result)) == CLV_OK &&
           result) {
        record(&outcome, scenario, result);
        clv_result_destroy(result);
    }
    if (outcome.status != CLV_OK && !*clv_last_error())
        outcome.has_reason = false;
    clv_run_destroy(cases);
    clv_context_destroy(context);
    return outcome;
}

static struct outcome run_undisturbed(const struct scenario *scenario)
{
    struct outcome usual;

    setenv("CLVERIFY_FAULT", scenario->fault, 1);
    layer_reuse_programs();
    usual = run(scenario);
    ASSERT_OK(usual.status);
    ck_assert_int_eq(usual.cases[SOUND].verdict, CLV_PASS);
    ck_assert(!scenario->cases[FAULTY] || usual.cases[FAULTY].wrong_results);
    return usual;
}

/* What is wrong with the outcome of a run in which something failed, or NULL. */
static const char *flaw_in(const struct outcome *got, const struct outcome *usual, bool is_shortage)
{
    if (got->status != CLV_OK && got->status != (is_shortage ? CLV_ENOMEM : CLV_EOPENCL))
        return "the wrong status";
    if (!got->has_reason)
        return "an error without a message";
    if (got->cases[SOUND].wrong_results)
        return "wrong results were invented";
    for (size_t i = 0; i < MOST_CASES; i++) {
        clv_verdict verdict = got->cases[i].verdict;

        if (!verdict && usual->cases[i].verdict && got->status == CLV_OK)
            return "a case went missing";
        if (verdict && verdict != CLV_PASS && verdict != CLV_FAIL && verdict != CLV_ERROR)
            return "an unfitting verdict";
        if (verdict == CLV_PASS && (i == FAULTY || got->cases[i].inputs != usual->cases[i].inputs))
            return "a false pass";
        if (verdict && !got->cases[i].was_cut_short &&
            got->cases[i].wrong_results != usual->cases[i].wrong_results)
            return "a count of mismatches is wrong, yet given as exact";
        if (is_shortage && got->cases[i].blames_a_call)
            return "a shortage was held against the driver";
        if (!is_shortage && verdict == CLV_ERROR)
            return "an error on legal arguments was not held against the driver";
    }
    return NULL;
}

static bool was_noticed(const struct outcome *got)
{
    for (size_t i = 0; i < MOST_CASES; i++)
        if (got->cases[i].blames_a_call || got->cases[i].has_note)
            return true;
    return got->status != CLV_OK;
}

/* These only tidy up or add detail, at least in some places. */
static bool may_go_unnoticed(const char *call)
{
    return clv_glob("clRelease*", call) ||
           strstr("clGetProgramBuildInfo clGetEventProfilingInfo clFinish clEnqueueUnmapMemObject",
                  call);
}

static uint64_t stride(void)
{
    return getenv("CLVERIFY_FULL_CHECK") ? 1 : QUICK_STRIDE;
}

/* Fails each call whose name starts so, up to the `most`th. Gives the count of attempts. */
static uint64_t fail_each_call(const struct scenario *scenario, const char *prefix, uint64_t most)
{
    const struct outcome usual = run_undisturbed(scenario);
    const long allocations = live_allocations();
    uint64_t attempt = 0;

    for (; attempt / 2 < most; attempt += stride()) {
        bool is_shortage = attempt % 2;
        const char *call, *flaw;
        struct outcome got;

        layer_fail_call(prefix, attempt / 2 + 1,
                        is_shortage ? CL_OUT_OF_RESOURCES : CL_INVALID_OPERATION);
        got = run(scenario);
        call = layer_failed_call();
        if (!call)
            break;
        flaw = flaw_in(&got, &usual, is_shortage);
        if (!is_shortage && !was_noticed(&got) && !may_go_unnoticed(call))
            flaw = "the error went unreported";
        if (layer_live_objects() || live_allocations() != allocations)
            flaw = "a leak";
        ASSERT_QUIETLY(!flaw, "%s, when call %d, %s, gave %s", flaw, (int)(attempt / 2 + 1), call,
                       is_shortage ? "a shortage" : "an error");
    }
    layer_fail_call("", 0, CL_SUCCESS);
    return attempt;
}

TABLE_TEST(each_opencl_call_fails_in_turn, CLV_COUNT_OF(scenarios))
{
    const struct scenario *scenario = &scenarios[row];

    ck_assert_uint_gt(fail_each_call(scenario, "", scenario->repeats ? 300 : UINT64_MAX), 100);
    if (scenario->repeats)
        ck_assert_uint_gt(fail_each_call(scenario, "clRelease", UINT64_MAX), 0);
}

struct stretch {
    uint64_t first, end;
};

/* Listing the catalogue makes one allocation for each name, thousands in a row. The first and the
 * last few stand for those between them, which this gives. */
static struct stretch find_alike_allocations(void)
{
    struct stretch alike;
    clv_case_list *list;
    clv_context *context;

    fail_allocation(0);
    clv_context_create(&context, NULL);
    alike.first = allocations_made() + NAMES_AT_EACH_END;
    clv_case_list_create(&list, NULL, 0);
    alike.end = allocations_made() - NAMES_AT_EACH_END;
    clv_case_list_destroy(list);
    clv_context_destroy(context);
    ck_assert_uint_lt(alike.first, alike.end);
    return alike;
}

TABLE_TEST(each_allocation_fails_in_turn, CLV_COUNT_OF(scenarios))
{
    const struct outcome usual = run_undisturbed(&scenarios[row]);
    const struct stretch alike = find_alike_allocations();
    const long allocations = live_allocations();
    uint64_t number = 1;

    for (;; number += stride()) {
        struct outcome got;
        const char *flaw;

        if (number >= alike.first && number < alike.end)
            number = alike.end;
        fail_allocation(number);
        got = run(&scenarios[row]);
        if (!stop_failing_allocations())
            break;
        flaw = flaw_in(&got, &usual, true);
        if (layer_live_objects() || live_allocations() != allocations)
            flaw = "a leak";
        ASSERT_QUIETLY(!flaw, "%s, when allocation %d failed", flaw, (int)number);
    }
    ck_assert_uint_gt(number, alike.end);
}
