#include "base/common.h"
#include "support/harness.h"

#include <clverify/run.h>

/* Two faults in one kernel: NaN gives the limit, and 2 gives 3. */
static const struct rewrite two_faults[] = {
    { "convert_int2_sat(x)", "convert_int2_sat(x == 2.0f ? 3.0f : fmin(x, 1e10f))", NULL },
    { 0 },
};

static const struct {
    const char *waivers[2];
    const char *rule; /* that is left; NULL: none; "": both */
} waivings[] = {
    { { "sat-nan" }, "value" },
    { { "beyond-cts" }, "value" },
    { { "value:*_float" }, "sat-nan" },
    { { "value:*_double" }, "" },
    { { "value", "sat-nan:conversion" }, NULL },
};

TABLE_TEST(a_waiver_counts_its_own_rule_and_hides_no_other, CLV_COUNT_OF(waivings))
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *plain = run_rewritten("int_sat_float", &options, two_faults), *result;
    const char *rule = waivings[row].rule;
    uint64_t waived = 0;

    options.waivers = waivings[row].waivers;
    options.waiver_count = waivings[row].waivers[1] ? 2 : 1;
    result = run_rewritten("int_sat_float", &options, two_faults);
    if (!rule)
        assert_verdict(result, CLV_PASS);
    else if (*rule)
        assert_breaks_only(result, rule);
    ck_assert_uint_eq(clv_result_breach_count(result), 2);
    for (size_t i = 0; i < 2; i++)
        waived += clv_result_breach(result, i)->waived;
    ck_assert_uint_eq(waived + clv_result_mismatch_count(result), clv_result_mismatch_count(plain));
    ck_assert_uint_eq(clv_result_note_count(result), !rule ? 2 : *rule ? 1 : 0);
    clv_result_destroy(plain);
    clv_result_destroy(result);
}

TEST(the_first_few_are_kept_for_each_rule_and_a_range_finds_one_again)
{
    clv_options options = at_level(CLV_QUICK);
    clv_result *many, *few, *one;

    options.keep = 20;
    many = run_rewritten("int_sat_float", &options, two_faults);
    options.keep = 2;
    few = run_rewritten("int_sat_float", &options, two_faults);
    ck_assert_uint_eq(clv_result_kept_count(many), 40);
    ck_assert_uint_eq(clv_result_kept_count(few), 4);
    ck_assert_uint_eq(clv_result_mismatch_count(few), clv_result_mismatch_count(many));
    ck_assert_uint_eq(clv_result_kept(few, 3)->index, clv_result_kept(many, 21)->index);
    for (size_t i = 1; i < 20; i++)
        ck_assert_uint_lt(clv_result_kept(many, i - 1)->index, clv_result_kept(many, i)->index);

    options.first_index = clv_result_kept(many, 19)->index;
    options.index_count = 1;
    one = run_rewritten("int_sat_float", &options, two_faults);
    ck_assert_uint_eq(clv_result_input_count(one), 1);
    ck_assert_uint_eq(clv_result_mismatch_count(one), 1);
    ck_assert_mem_eq(clv_result_kept(one, 0), clv_result_kept(many, 19),
                     offsetof(clv_mismatch, work_item));
    clv_result_destroy(many);
    clv_result_destroy(few);
    clv_result_destroy(one);
}

TEST(given_inputs_fill_every_lane_or_pick_the_width)
{
    clv_input inputs[2] = { CLV_INPUT_INIT, CLV_INPUT_INIT };
    clv_options options = at_level(CLV_QUICK);
    clv_result *result;

    inputs[0].bits[0][0] = 0x3f800000;
    inputs[1].bits[0][0] = 0x40000000;
    options.inputs = inputs;
    options.input_count = 2;
    result = run_rewritten("int_sat_float", &options, two_faults);
    ck_assert_uint_eq(clv_result_input_count(result), 2);
    ck_assert_uint_eq(clv_result_mismatch_count(result), 2);
    ck_assert_uint_eq(clv_result_kept(result, 1)->index, 1);
    clv_result_destroy(result);

    inputs[0].width = 2;
    inputs[0].bits[0][1] = 0xffc00000;
    options.input_count = 1;
    result = run_rewritten("int_sat_float", &options, two_faults);
    assert_breaks_only(result, "sat-nan");
    ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
    ck_assert_uint_eq(clv_result_kept(result, 0)->lane, 1);
    clv_result_destroy(result);
}

TEST(a_range_past_the_level_is_an_error)
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.first_index = 288;
    result = run_rewritten("int_float", &options, NULL);
    assert_verdict(result, CLV_ERROR);
    ASSERT_CONTAINS(clv_result_message(result), "end at 288");
    clv_result_destroy(result);
}

TEST(stopping_at_a_failure_ends_the_run_the_same_way_on_any_threads)
{
    const char *pattern = "int_sat*_float";
    clv_context *context = open_context(two_faults);
    clv_options options = on_path(CLV_VERIFY_AUTO);
    clv_result *results[2], *next;

    options.flags = CLV_STOP_AT_FAILURE;
    options.widths = CLV_WIDTH(2);
    for (size_t i = 0; i < 2; i++) {
        clv_run *run;

        options.threads = i ? 6 : 1;
        ASSERT_OK(clv_run_create(&run, context, &pattern, 1, &options));
        ASSERT_OK(clv_run_next(run, &results[i]));
        ASSERT_OK(clv_run_next(run, &next));
        ck_assert_ptr_null(next);
        clv_run_destroy(run);
    }
    assert_verdict(results[0], CLV_FAIL);
    ck_assert(clv_result_count_is_lower_bound(results[0]));
    ck_assert_uint_lt(clv_result_input_count(results[0]), options.samples);
    assert_same_mismatches(results[0], results[1]);
    clv_result_destroy(results[0]);
    clv_result_destroy(results[1]);
    close_context(context);
}

TABLE_TEST(the_caps_reach_every_launch_and_change_no_result, 3)
{
    /* The kernel gives up if its launch or its group is bigger than allowed. */
    static const char *const guards[] = { "get_global_size(0) > 100", "get_local_size(0) > 1",
                                          "get_global_size(0) > 2048" };
    char guarded[100];
    const struct rewrite rewrites[] = { two_faults[0],
                                        { "size_t i = get_global_id(0);", guarded, NULL },
                                        { 0 } };
    clv_options options = at_level(CLV_STANDARD);
    clv_result *free_run, *capped;

    snprintf(guarded, sizeof guarded, "size_t i = get_global_id(0); if (%s) return;", guards[row]);
    options.samples = 50000;
    options.widths = CLV_WIDTH(1) | CLV_WIDTH(2);
    free_run = run_rewritten("int_sat_float", &options, two_faults);
    options.max_launch = row == 0 ? 100 : 0;
    options.max_work_group = row == 1 ? 1 : 0;
    options.max_memory = row == 2 ? 1 << 14 : 0;
    capped = run_rewritten("int_sat_float", &options, rewrites);
    assert_same_mismatches(capped, free_run);
    clv_result_destroy(free_run);
    clv_result_destroy(capped);
}

TEST(the_language_and_the_build_options_reach_the_compiler)
{
    static const struct rewrite check[] = {
        { "convert_int(x)", "convert_int(x) + __OPENCL_C_VERSION__ - WANTED", NULL }, { 0 }
    };
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.language = 110;
    options.build_options = "-DWANTED=110";
    result = run_rewritten("int_short", &options, check);
    assert_verdict(result, CLV_PASS);
    clv_result_destroy(result);
}

TABLE_TEST(timing_covers_each_chosen_width_once, 2)
{
    clv_options options = on_path(row ? CLV_VERIFY_DIGEST : CLV_VERIFY_AUTO);
    clv_result *result;

    options.flags = CLV_TIME_KERNELS;
    options.widths = CLV_WIDTH(3) | CLV_WIDTH(16);
    result = run_rewritten("char_uint", &options, NULL);
    assert_verdict(result, CLV_PASS);
    ck_assert_uint_eq(clv_result_timing_count(result), 2);
    for (size_t i = 0; i < 2; i++) {
        const clv_timing *timing = clv_result_timing(result, i);

        ck_assert_uint_eq(timing->width, i ? 16 : 3);
        ck_assert_uint_eq(timing->elements, clv_round_up(options.samples, 24576));
        ck_assert(timing->best_ns > 0 && timing->best_ns <= timing->mean_ns &&
                  timing->best_clocks <= timing->mean_clocks);
    }
    clv_result_destroy(result);
}
