#include "base/text.h"
#include "support/harness.h"

#include <clverify/run.h>
#include <string.h>

enum { CASES = 4 };

static const char *const four_cases = "int_rt?_float";

/* The cases are rte, rtp, rtn and rtz. */
static void run_four(const clv_options *options, const struct rewrite *rewrites,
                     clv_result *results[CASES])
{
    clv_context *context = open_context(rewrites);
    clv_run *run;

    ASSERT_OK(clv_run_create(&run, context, &four_cases, 1, options));
    for (size_t i = 0; i < CASES; i++)
        ASSERT_OK(clv_run_next(run, &results[i]));
    clv_run_destroy(run);
    close_context(context);
}

static void assert_only_failure(clv_result *results[CASES], size_t guilty, const char *rule)
{
    for (size_t i = 0; i < CASES; i++) {
        if (i == guilty)
            assert_breaks_only(results[i], rule);
        else
            assert_verdict(results[i], CLV_PASS);
        clv_result_destroy(results[i]);
    }
}

TEST(a_failed_build_is_pinned_on_one_overload)
{
    static const struct rewrite fault[] = { { "convert_int8_rtn", "no_such_function", NULL },
                                            { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *results[CASES];
    const clv_mismatch *mismatch;

    run_four(&options, fault, results);
    mismatch = clv_result_kept(results[2], 0);
    ck_assert_uint_eq(clv_result_mismatch_count(results[2]), 1);
    ck_assert_uint_eq(clv_result_input_count(results[2]), 288);
    ck_assert_uint_eq(mismatch->width, 8);
    ck_assert_str_eq(mismatch->call, "convert_int8_rtn(x)");
    ASSERT_CONTAINS(mismatch->detail, "no_such_function");
    assert_only_failure(results, 2, "build");
}

TEST(what_fails_to_build_only_in_company_is_batch_only)
{
    static const struct rewrite fault[] = { { "case 20:", "case 20 oops:", NULL }, { 0 } };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *results[CASES];

    run_four(&options, fault, results);
    assert_only_failure(results, 0, "batch-only");
}

TABLE_TEST(an_opencl_error_ends_its_own_case_alone, 2)
{
    /* A launch is refused: for a kernel of one case, or only for that kernel in the batch. */
#define ODD_GROUP "__attribute__((reqd_work_group_size(7, 1, 1))) "
    static const struct rewrite faults[][2] = {
        { { "int_rtp_float, width 2, plain */", "*/" ODD_GROUP, NULL } },
        { { "__kernel void clv_kernel_3_", ODD_GROUP "__kernel void clv_kernel_3_", NULL } },
    };
    clv_options options = at_level(CLV_STANDARD);
    clv_result *results[CASES];

    options.samples = 288;
    options.widths = CLV_WIDTH(1) | CLV_WIDTH(2);
    run_four(&options, faults[row], results);
    ASSERT_CONTAINS(clv_result_kept(results[1], 0)->detail, "CL_INVALID_");
    assert_only_failure(results, 1, row ? "batch-only" : "api-error");
}

static int note_first_kernel(void *user, const clv_program_info *program, const char **source,
                             const char **options)
{
    const char *name = strstr(program->source, "__kernel void ") + strlen("__kernel void ");
    char word[64];

    (void)source;
    (void)options;
    snprintf(word, sizeof word, "%.*s", (int)strcspn(name, "("), name);
    ck_assert_msg(!clv_has_word(clv_text_string(user), word), "two programs have %s", word);
    clv_text_add(user, "%s ", word);
    return 0;
}

TEST(no_two_programs_share_a_kernel_name)
{
    static const char *const cases[] = { "int_rte_float",
                                         "int_rtz_float",
                                         "atomic_inc_local_int",
                                         "atomic_dec_local_int",
                                         "litmus.mp_acq_rel",
                                         "litmus.sb_acq_rel",
                                         "add_index",
                                         "add_index_bin" };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_hooks hooks = CLV_HOOKS_INIT;
    struct clv_text names = { 0 };

    hooks.user = &names;
    hooks.edit_program = note_first_kernel;
    options.widths = CLV_WIDTH(1);
    ASSERT_OK(clv_context_set_hooks(context, &hooks));
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++)
        clv_result_destroy(run_one(context, cases[i], &options));
    options.build_options = "-cl-opt-disable";
    clv_result_destroy(run_one(context, cases[0], &options));
    ck_assert_uint_gt(names.length, CLV_COUNT_OF(cases) * strlen("clv_kernel_0_"));
    clv_text_free(&names);
    close_context(context);
}

TEST(a_bad_build_option_is_not_the_drivers_fault)
{
    static const char *const bad[] = { "-cl-no-such-option", "-D__kernel=oops" };
    clv_options options = at_level(CLV_SMOKE);

    for (size_t i = 0; i < CLV_COUNT_OF(bad); i++) {
        clv_result *result;

        options.build_options = bad[i];
        result = run_rewritten("int_float", &options, NULL);
        assert_verdict(result, CLV_ERROR);
        ASSERT_CONTAINS(clv_result_message(result), bad[i]);
        clv_result_destroy(result);
    }
}

struct census {
    size_t programs;
    size_t kernels;
    uint64_t hashes;
};

static int count_program(void *user, const clv_program_info *program, const char **source,
                         const char **options)
{
    struct census *census = user;

    (void)options;
    census->programs++;
    census->hashes = 31 * census->hashes + program->hash;
    for (const char *at = *source; (at = strstr(at, "__kernel")); at++)
        census->kernels++;
    return 0;
}

static const struct {
    clv_level level;
    uint32_t batch_size;
    size_t programs, kernels;
} groupings[] = {
    { CLV_QUICK, 0, 1, 2 },
    { CLV_QUICK, 3, 2, 4 },
    { CLV_QUICK, 1, 4, 36 },
    { CLV_STANDARD, 0, 1, 26 },
};

TABLE_TEST(the_level_and_the_batch_size_set_the_grouping_whatever_the_threads,
           CLV_COUNT_OF(groupings))
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(groupings[row].level);
    struct census census[2] = { { 0 } };

    options.batch_size = groupings[row].batch_size;
    options.flags = CLV_BUILD_ONLY;
    for (size_t i = 0; i < 2; i++) {
        clv_hooks hooks = { .size = sizeof hooks,
                            .user = &census[i],
                            .edit_program = count_program };
        clv_result *result;
        clv_run *run;

        options.threads = i ? 5 : 1;
        ASSERT_OK(clv_context_set_hooks(context, &hooks));
        ASSERT_OK(clv_run_create(&run, context, &four_cases, 1, &options));
        while (clv_run_next(run, &result) == CLV_OK && result) {
            assert_verdict(result, CLV_UNJUDGED);
            clv_result_destroy(result);
        }
        clv_run_destroy(run);
        ck_assert_uint_eq(census[i].programs, groupings[row].programs);
        ck_assert_uint_eq(census[i].kernels, groupings[row].kernels);
    }
    ck_assert_uint_eq(census[0].hashes, census[1].hashes);
    close_context(context);
}
