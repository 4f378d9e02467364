/* Every path must give the same verdicts and the same mismatches. */
#include "base/common.h"
#include "support/harness.h"

#include <clverify/context.h>
#include <clverify/options.h>

static const struct fault {
    const char *name;
    const char *rule;
    uint32_t width;
    struct rewrite rewrites[2];
} faults[] = {
    { "int_float",
      "value",
      4,
      { { "convert_int4(x)", "convert_int4(x) ^ ((as_int4(x) & 0xffff) == 0x1234)", NULL } } },
    { "uchar_uint",
      "value",
      16,
      { { "convert_uchar16(x)", "convert_uchar16(x + ((x & 0x3ff) == 77 ? (uint16)3 : (uint16)0))",
          NULL } } },
    { "float_double",
      "signed-zero",
      2,
      { { "convert_float2(x)", "convert_float2(x) + 0.0f", NULL } } },
    { "short_sat_float",
      "sat-nan",
      8,
      { { "r = convert_short8_sat(x)", "r = convert_short8_sat(fmin(x, 1e9f))", NULL } } },
    { "short_long", "signed-wrap", 8, { { "convert_short8(x)", "convert_short8_sat(x)", NULL } } },
    { "uchar_int",
      "unwritten",
      1,
      { { "convert_uchar(x);", "convert_uchar(x); if ((x & 0xff00) == 0x1200) return;", NULL } } },
    { "long_rtp_float",
      "unwritten",
      2,
      { { "convert_long2_rtp(x);", "convert_long2_rtp(x); if (i % 64 == 9) return;", NULL } } },
};

TABLE_TEST(the_paths_and_thread_counts_agree_on_a_fault, CLV_COUNT_OF(faults))
{
    const struct fault *fault = &faults[row];
    clv_context *context = open_context(fault->rewrites);
    clv_options options = on_path(CLV_VERIFY_READBACK);
    clv_result *read_back;

    options.widths = CLV_WIDTH(fault->width) | CLV_WIDTH(1);
    options.keep = 200;
    options.threads = 1;
    read_back = run_one(context, fault->name, &options);
    assert_breaks_only(read_back, fault->rule);
    ck_assert_uint_eq(clv_result_breach_count(read_back), 1);
    ck_assert_uint_eq(clv_result_breach(read_back, 0)->width, fault->width);
    for (uint32_t i = 0; i < 6; i++) {
        clv_result *result;

        options.verify = CLV_VERIFY_DIGEST + i % 3;
        options.threads = i < 3 ? 2 : 7;
        options.driver_threads = i < 3 ? 1 : 3;
        result = run_one(context, fault->name, &options);
        assert_same_mismatches(result, read_back);
        ck_assert_uint_eq(clv_result_note_count(result), 0);
        clv_result_destroy(result);
    }
    clv_result_destroy(read_back);
    close_context(context);
}

/* Some widths share a fault, one has another besides, and one has none. */
TEST(widths_with_one_digest_get_the_mismatches_that_reading_back_gives)
{
    static const struct rewrite fault[] = {
        { "r = convert_short_sat(x)", "r = convert_short_sat(fmin(x, 1e9f))", NULL },
        { "r = convert_short2_sat(x)", "r = convert_short2_sat(fmin(x, 1e9f))", NULL },
        { "r = convert_short4_sat(x)", "r = convert_short4_sat(fmin(x, 32000.0f))", NULL },
        { "r = convert_short8_sat(x)", "r = convert_short8_sat(fmin(x, 1e9f))", NULL },
        { "r = convert_short16_sat(x)", "r = convert_short16_sat(fmin(x, 1e9f))", NULL },
        { 0 }
    };
    clv_options options = on_path(CLV_VERIFY_READBACK);
    clv_result *read_back, *result;

    options.first_index = 1 << 18;
    read_back = run_rewritten("short_sat_float", &options, fault);
    options.verify = CLV_VERIFY_DIGEST;
    result = run_rewritten("short_sat_float", &options, fault);
    ck_assert_uint_eq(clv_result_breach_count(read_back), 6);
    assert_same_mismatches(result, read_back);
    clv_result_destroy(result);
    clv_result_destroy(read_back);
}

/* Each size of operand and result, with each kind of rule. A digest that differed would leave a
 * note. */
static const char *const sound_cases[] = {
    "char_uint",    "ushort_rte_double", "long_rtn_float", "float_rtp_double",
    "double_float", "float_ulong",       "int_short",
};

TABLE_TEST(a_sound_driver_passes_on_its_digests_alone, CLV_COUNT_OF(sound_cases))
{
    clv_context *context = open_context(NULL);
    clv_options options = on_path(CLV_VERIFY_DIGEST);

    options.widths = CLV_WIDTH(3) | CLV_WIDTH(16);
    for (int i = 0; i < 3; i++) {
        clv_result *result;

        options.flush = i == 1 ? CLV_FLUSH_ALLOW : CLV_FLUSH_AUTO;
        if (i == 2 && row < 6) { /* into the long run, with several blocks to a digest */
            options.level = CLV_EXHAUSTIVE;
            options.first_index = 1 << 25;
            options.samples = 1 << 22;
            options.max_launch = 0;
        }
        result = run_one(context, sound_cases[row], &options);
        assert_verdict(result, CLV_PASS);
        ck_assert_msg(!clv_result_note_count(result), "%s", clv_result_note(result, 0));
        clv_result_destroy(result);
    }
    close_context(context);
}

/* Drivers differ on a factor beyond 24 bits, so a single one would have its block read back. */
static const char *const cases_of_24_bits[] = { "integer.mul24_uint", "integer.mad24_uint" };

TABLE_TEST(sampled_factors_of_24_bits_pass_on_their_digests_alone, CLV_COUNT_OF(cases_of_24_bits))
{
    clv_context *context = open_context(NULL);
    clv_options options = on_path(CLV_VERIFY_DIGEST);
    clv_result *result;

    options.widths = CLV_WIDTH(4);
    options.samples = 1 << 21; /* past those that are crafted */
    result = run_one(context, cases_of_24_bits[row], &options);
    assert_verdict(result, CLV_PASS);
    ck_assert_msg(!clv_result_note_count(result), "%s", clv_result_note(result, 0));
    clv_result_destroy(result);
    close_context(context);
}

TABLE_TEST(one_wrong_input_in_the_full_sweep_is_found, 3)
{
    static const struct rewrite fault[] = {
        { "convert_int8_rte(x)", "convert_int8_rte(x) ^ (as_int8(x) == 0x41345679)", NULL }, { 0 }
    };
    clv_options options = at_level(CLV_EXHAUSTIVE);
    const clv_mismatch *mismatch;
    clv_result *result;

    options.verify = CLV_VERIFY_DIGEST + row;
    options.widths = CLV_WIDTH(8);
    options.first_index = 0x41000000 + (1 << 25);
    options.index_count = 1 << 23;
    result = run_rewritten("int_rte_float", &options, fault);
    mismatch = clv_result_kept(result, 0);
    assert_breaks_only(result, "value");
    ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
    ck_assert_uint_eq(clv_result_input_count(result), 1 << 23);
    ck_assert_uint_eq(mismatch->input[0], 0x41345679);
    ck_assert_uint_eq(mismatch->lane, 1);
    ck_assert_uint_eq(mismatch->vector[0][7], 0x4134567f);
    ck_assert_uint_eq(mismatch->expected[0][0], 11);
    ck_assert_uint_eq(mismatch->got[0], (uint32_t)~11);
    ck_assert_str_eq(mismatch->call, "convert_int8_rte(x)");
    clv_result_destroy(result);
}

TABLE_TEST(a_write_past_a_triple_is_an_overrun, 3)
{
    static const struct rewrite fault[] = {
        { "vstore3(r, i, out0);",
          "vstore3(r, i, out0); if (i + 1 == get_global_size(0)) out0[3 * i + 3] = 0;", NULL },
        { 0 },
    };
    clv_options options = on_path(CLV_VERIFY_DIGEST + row);
    clv_result *result;

    options.widths = CLV_WIDTH(3);
    options.first_index = 1 << 18;
    result = run_rewritten("short_int", &options, fault);
    assert_breaks_only(result, "overrun");
    /* One a launch, and a block may be cut into several. */
    ck_assert_uint_ge(clv_result_mismatch_count(result), clv_divide_up(options.samples, 49152));
    ck_assert_uint_eq(clv_result_breach(result, 0)->varying, clv_result_mismatch_count(result));
    clv_result_destroy(result);
}

/* The kernel spoils its input, so the fault is gone once the host has written that afresh. */
TABLE_TEST(a_fault_that_does_not_come_back_is_intermittent, 2)
{
    static const struct rewrite fault[] = {
        { "convert_uint(x);", "convert_uint(x); if (i == 5) ((__global int *)in0)[i] ^= 1;", NULL },
        { 0 }
    };
    clv_options options = on_path(CLV_VERIFY_IN_PLACE + row);
    clv_result *result;

    options.widths = CLV_WIDTH(1) | CLV_WIDTH(2);
    options.first_index = 48 << 12;
    result = run_rewritten("uint_int", &options, fault);
    assert_breaks_only(result, "intermittent");
    ck_assert_uint_eq(clv_result_kept(result, 0)->width, 2);
    clv_result_destroy(result);
}

static const struct {
    struct rewrite rewrite;
    const char *note;
} broken_helpers[] = {
    { { "ulong value = clv_sample_next(sampler, first + i, &sample, !use);",
        "ulong value = clv_sample_next(sampler, first + i, &sample, !use) ^ (i == 7);", NULL },
      "digests differed" },
    { { "plain += word[r];", "plain += 3 * word[r];", NULL }, "digests differed" },
    { { "word[r] = words[at + r * CLV_TILE_COLUMNS];", "word[r] = 0;", NULL },
      "missed a planted error" },
    { { "void clv_fill_", "oops clv_fill_", NULL }, "did not build" },
};

TABLE_TEST(a_broken_helper_leaves_a_note_and_changes_no_verdict, CLV_COUNT_OF(broken_helpers))
{
    const struct rewrite alone[] = { broken_helpers[row].rewrite, { 0 } };
    const struct rewrite with_fault[] = { broken_helpers[row].rewrite,
                                          faults[0].rewrites[0],
                                          { 0 } };
    clv_options options = on_path(CLV_VERIFY_DIGEST);
    clv_result *result, *wanted;

    options.widths = CLV_WIDTH(4);
    result = run_rewritten("int_float", &options, alone);
    assert_verdict(result, CLV_PASS);
    ck_assert_uint_eq(clv_result_note_count(result), 1);
    ASSERT_CONTAINS(clv_result_note(result, 0), broken_helpers[row].note);
    clv_result_destroy(result);

    result = run_rewritten("int_float", &options, with_fault);
    wanted = run_rewritten("int_float", &options, faults[0].rewrites);
    assert_breaks_only(result, "value");
    assert_same_mismatches(result, wanted);
    clv_result_destroy(result);
    clv_result_destroy(wanted);
}

TABLE_TEST(every_way_of_moving_and_filling_sees_each_unwritten_byte, 2 * CLV_TRANSFER_EVENT)
{
    static const struct rewrite fault[] = {
        { "convert_uchar(x);", "convert_uchar(x); if (i % 2) return;", NULL }, { 0 }
    };
    clv_options options = at_level(CLV_QUICK);
    clv_result *result;

    options.transfer = CLV_TRANSFER_COPY + row / 2;
    options.fill = CLV_FILL_HOST + row % 2;
    options.widths = CLV_WIDTH(1);
    result = run_rewritten("uchar_ushort", &options, fault);
    assert_breaks_only(result, "unwritten");
    ck_assert_uint_eq(clv_result_mismatch_count(result), clv_result_input_count(result) / 2);
    clv_result_destroy(result);
}
