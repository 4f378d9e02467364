/* The integer and operator sweeps, and the call's surroundings, on PoCL. */
#include "support/harness.h"

static const struct {
    const char *name, *rule, *variant, *call;
    struct rewrite rewrites[2];
} faults[] = {
    { "integer.max_ushort",
      "result-use",
      "used",
      "(long)(max(x, y))",
      { { "(long)(max(x, y))", "(long)(short)(max(x, y))", NULL } } },
    { "folding.integer_mul_hi_int",
      "value",
      "literal-y",
      "mul_hi(x, 8)",
      { { "mul_hi(x, 8)", "(x >> 30)", NULL } } },
    { "operator.remainder_long_by_literal",
      "value",
      "literal",
      "x % (long)0x281",
      { { "% 641L", "% 640L", NULL } } },
    { "geometric.length_float",
      "ulp",
      "plain",
      "length(x)",
      { { "r = length(x)", "r = 1.00001f * length(x)", NULL } } },
};

TABLE_TEST(a_fault_names_its_call_and_has_a_reproducer, CLV_COUNT_OF(faults))
{
    clv_options options = at_level(CLV_QUICK);
    const clv_mismatch *mismatch;
    clv_result *result;

    options.widths = CLV_WIDTH(1);
    options.keep = 1;
    result = run_rewritten(faults[row].name, &options, faults[row].rewrites);
    assert_breaks_only(result, faults[row].rule);
    mismatch = clv_result_kept(result, 0);
    ck_assert_str_eq(mismatch->variant, faults[row].variant);
    ASSERT_CONTAINS(mismatch->call, faults[row].call);
    ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    clv_result_destroy(result);
}

/* It has two outputs, and its scalar form is promoted. */
TEST(a_compound_assignment_is_judged_by_digest)
{
    static const struct rewrite fault[] = {
        { "(s = x, s += y)", "(s = x, s += y, s ^= (ushort)(x % 4093 == 77), (ushort)0 + x + y)",
          NULL },
        { 0 }
    };
    clv_options options[] = { on_path(CLV_VERIFY_DIGEST), on_path(CLV_VERIFY_READBACK) };
    clv_result *results[2];

    for (size_t i = 0; i < 2; i++) {
        options[i].widths = CLV_WIDTH(1);
        results[i] = run_rewritten("operator.add_assign_ushort", &options[i], fault);
    }
    ck_assert_uint_gt(clv_result_mismatch_count(results[0]), 1);
    assert_same_mismatches(results[0], results[1]);
    clv_result_destroy(results[0]);
    clv_result_destroy(results[1]);
}

TEST(the_typed_calls_refuse_what_opencl_c_lacks)
{
    clv_context *context = open_context(NULL);
    clv_integer integer = { sizeof integer, CLV_INTEGER_UPSAMPLE, CLV_LONG };
    clv_geometric geometric = { sizeof geometric, CLV_GEOMETRIC_FAST_LENGTH, CLV_DOUBLE, 0 };
    clv_result *result;

    ASSERT_FAILS(clv_test_integer(context, &integer, NULL, &result), CLV_EINVAL, "up to 32 bits");
    integer.function = CLV_INTEGER_DOT_ACC_SAT_4X8PACKED_SU + 1;
    ASSERT_FAILS(clv_test_integer(context, &integer, NULL, &result), CLV_EINVAL, "function is");
    ASSERT_FAILS(clv_test_geometric(context, &geometric, NULL, &result), CLV_EINVAL, "only float");
    ASSERT_FAILS(clv_test_case(context, "integer.mul24_long", NULL, &result), CLV_EINVAL,
                 "only int and uint");
    close_context(context);
}

TEST(a_name_that_two_families_have_keeps_its_first_meaning)
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(1);
    ASSERT_OK(clv_test_case(context, "vload_half", &options, &result));
    ck_assert_str_eq(clv_result_name(result), "storage.vload_half");
    clv_result_destroy(result);
    ASSERT_FAILS(clv_test_case(context, "vload_h*", &options, &result), CLV_EINVAL, "matches");
    close_context(context);
}
