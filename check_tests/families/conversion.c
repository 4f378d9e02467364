#include "families/conversion/conversion.h"

#include "engine/context.h"
#include "families/converting.h"
#include "support/harness.h"

static void set_up(struct fixture *fixture, clv_conversion conversion, uint64_t config,
                   clv_options options)
{
    struct clv_case_id id;

    ASSERT_OK(clv_find_conversion(&conversion, &id));
    set_up_case(fixture, id, fake_device(config), options);
}

#define CONVERT(to, from, ...)                                                                     \
    {                                                                                              \
        .dest = CLV_##to, .src = CLV_##from, __VA_ARGS__                                           \
    }

static const struct {
    clv_conversion conversion;
    uint32_t config, flush, flags;
    uint64_t x, got;
    clv_rule rule;
} rulings[] = {
    { CONVERT(INT, FLOAT, .saturate = 1), IEEE, 0, 0, 0xffc00000, 0x80000000, CLV_RULE_SAT_NAN },
    { CONVERT(INT, FLOAT, .saturate = 1), IEEE, 0, CLV_RELAXED_MATH, 0xffc00000, 0x80000000,
      CLV_RULE_NONE },
    { CONVERT(INT, FLOAT), IEEE, 0, 0, 0xffc00000, 0x12345678, CLV_RULE_NONE },
    { CONVERT(INT, FLOAT), IEEE, 0, 0, 0x4f000000, 0x12345678, CLV_RULE_NONE },
    { CONVERT(INT, FLOAT), IEEE, 0, 0, 0xcf000000, 0x12345678, CLV_RULE_VALUE },
    { CONVERT(UINT, FLOAT), IEEE, 0, 0, 0xbf000000, 1, CLV_RULE_OUT_OF_RANGE },
    { CONVERT(UINT, FLOAT, .rounding = CLV_RTP), IEEE, 0, 0, 0xbf000000, 1, CLV_RULE_OUT_OF_RANGE },
    { CONVERT(UINT, FLOAT, .rounding = CLV_RTP), IEEE, 0, 0, 0x3f000000, 0, CLV_RULE_VALUE },
    { CONVERT(UINT, FLOAT, .rounding = CLV_RTP, .saturate = 1), IEEE, 0, 0, 0xbf000000, 1,
      CLV_RULE_VALUE },
    { CONVERT(UINT, FLOAT, .rounding = CLV_RTN), IEEE, 0, 0, 0xbf000000, 1, CLV_RULE_NONE },
    { CONVERT(INT, FLOAT, .rounding = CLV_RTP), IEEE, 0, 0, 1, 0, CLV_RULE_VALUE },
    { CONVERT(INT, FLOAT, .rounding = CLV_RTP), FLUSHING, 0, 0, 1, 0, CLV_RULE_NONE },
    { CONVERT(INT, FLOAT, .rounding = CLV_RTP), FLUSHING, 0, 0, 1, 1, CLV_RULE_NONE },
    { CONVERT(INT, FLOAT, .rounding = CLV_RTP), FLUSHING, 0, 0, 0x00800000, 0, CLV_RULE_VALUE },
    { CONVERT(INT, FLOAT, .rounding = CLV_RTP), FLUSHING, CLV_FLUSH_FORBID, 0, 1, 0,
      CLV_RULE_VALUE },
    { CONVERT(INT, FLOAT, .rounding = CLV_RTP), IEEE, CLV_FLUSH_ALLOW, 0, 1, 0, CLV_RULE_NONE },
    { CONVERT(INT, DOUBLE, .rounding = CLV_RTP), IEEE, 0, CLV_DENORMS_ARE_ZERO, 1, 0,
      CLV_RULE_NONE },
    { CONVERT(INT, DOUBLE, .rounding = CLV_RTP), FLUSHING, 0, 0, 1, 0, CLV_RULE_VALUE },
    { CONVERT(INT, HALF, .rounding = CLV_RTP), IEEE, 0, CLV_DENORMS_ARE_ZERO, 1, 0,
      CLV_RULE_VALUE },
    /* Subnormal before rounding, and normal after it. */
    { CONVERT(FLOAT, DOUBLE), FLUSHING, 0, 0, 0x380fffffffffffff, 0x80000000, CLV_RULE_NONE },
    { CONVERT(FLOAT, DOUBLE), FLUSHING, 0, 0, 0x3810000000000000, 0, CLV_RULE_VALUE },
    { CONVERT(FLOAT, DOUBLE), FLUSHING, 0, 0, 0x8000000000000000, 0, CLV_RULE_SIGNED_ZERO },
    { CONVERT(FLOAT, DOUBLE), IEEE, 0, 0, 0x8000000000000001, 0, CLV_RULE_SIGNED_ZERO },
    { CONVERT(FLOAT, HALF), IEEE, 0, 0, 1, 0, CLV_RULE_VALUE },
    { CONVERT(DOUBLE, FLOAT), IEEE, 0, 0, 0x7f800001, 0xfff0000000000123, CLV_RULE_NONE },
    { CONVERT(DOUBLE, FLOAT), IEEE, 0, 0, 0x7f800000, 0x7ff8000000000000, CLV_RULE_VALUE },
    { CONVERT(FLOAT, INT), IEEE, 0, 0, 0, 0x80000000, CLV_RULE_SIGNED_ZERO },
    { CONVERT(FLOAT, INT), IEEE, 0, 0, 0x7fffffff, 0x4effffff, CLV_RULE_VALUE },
    { CONVERT(FLOAT, INT), TO_ZERO, 0, 0, 0x7fffffff, 0x4effffff, CLV_RULE_NONE },
    { CONVERT(FLOAT, INT), TO_ZERO, 0, 0, 0x7fffffff, 0x4f000000, CLV_RULE_VALUE },
    { CONVERT(FLOAT, INT, .rounding = CLV_RTE), TO_ZERO, 0, 0, 0x7fffffff, 0x4effffff,
      CLV_RULE_VALUE },
    { CONVERT(HALF, UINT), TO_ZERO, 0, 0, 100000, 0x7bff, CLV_RULE_NONE },
    { CONVERT(CHAR, INT), IEEE, 0, 0, 300, 127, CLV_RULE_SIGNED_WRAP },
    { CONVERT(CHAR, INT), IEEE, 0, 0, 100, 127, CLV_RULE_VALUE },
    { CONVERT(UCHAR, INT), IEEE, 0, 0, 300, 255, CLV_RULE_VALUE },
};

TABLE_TEST(results_are_judged_by_the_specification, CLV_COUNT_OF(rulings))
{
    struct fixture fixture;

    set_up(&fixture, rulings[row].conversion, rulings[row].config,
           (clv_options){ .flush = rulings[row].flush, .flags = rulings[row].flags });
    ck_assert_int_eq(rule_for(fixture.sweep, rulings[row].x, rulings[row].got), rulings[row].rule);
    tear_down(&fixture);
}

TABLE_TEST(nothing_illegal_gets_past_the_reference_and_the_fold, 3)
{
    for (uint32_t i = 0; i < 3 * 5 * CLV_TYPE_COUNT; i++) {
        clv_conversion conversion = { .dest = CLV_CHAR + i / 15,
                                      .src = CLV_HALF + i % 3,
                                      .rounding = i / 3 % 5 };
        struct fixture fixture;

        conversion.saturate = conversion.dest < CLV_HALF && conversion.rounding % 2;
        set_up(&fixture, conversion, row == 1 ? FLUSHING : IEEE,
               (clv_options){ .flags = row == 2 ? CLV_RELAXED_MATH : 0 });
        try_to_fool_the_fold_on_edges(fixture.sweep);
        tear_down(&fixture);
    }
}

static const struct {
    const char *name;
    const char *variant;
    struct rewrite rewrites[2];
} variant_faults[] = {
    { "int_float", "implicit", { { "/* implicit */ x", "rint(x)", NULL } } },
    { "int_float",
      "padded",
      { { "float3 x = in0[i];", "float3 x = vload3(i, (__global const float *)in0);", NULL } } },
    /* Rounding twice, and wrong only beside a neighbour of another size. */
    { "float_long", "plain", { { "convert_float(x)", "convert_float(convert_double(x))", NULL } } },
    { "int_sat_float",
      "plain",
      { { "convert_int2_sat(x)",
          "convert_int2_sat(x) ^ (int2)(fabs(x.x) < 1e-30f && fabs(x.y) > 1e30f, 0)", NULL } } },
};

TABLE_TEST(the_quick_level_reaches_each_variant_and_hard_input, CLV_COUNT_OF(variant_faults))
{
    clv_options options = at_level(CLV_QUICK);
    clv_result *result =
        run_rewritten(variant_faults[row].name, &options, variant_faults[row].rewrites);

    assert_breaks_only(result, "value");
    for (size_t i = 0; i < clv_result_kept_count(result); i++)
        ck_assert_str_eq(clv_result_kept(result, i)->variant, variant_faults[row].variant);
    clv_result_destroy(result);
}

TEST(an_undefined_input_alone_is_unjudged)
{
    clv_input nan = { .size = sizeof nan, .operand_count = 1, .bits = { { 0x7fc00000 } } };
    clv_options options = {
        .size = sizeof options, .level = CLV_SMOKE, .inputs = &nan, .input_count = 1
    };
    clv_result *result = run_rewritten("int_float", &options, NULL);

    assert_verdict(result, CLV_UNJUDGED);
    clv_result_destroy(result);
}

TEST(a_missing_or_unwanted_type_is_a_skip_with_its_reason)
{
    static const char *const cases[][2] = { { "int_half", "cl_khr_fp16" },
                                            { "double_int", "left out" },
                                            { "int_ulong", "cles_khr_int64" } };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);

    context->driver.device.info.has_long = context->driver.device.info.has_half = 0;
    options.flags = CLV_NO_DOUBLE;
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        clv_result *result = run_one(context, cases[i][0], &options);

        assert_verdict(result, CLV_SKIP);
        ASSERT_CONTAINS(clv_result_message(result), cases[i][1]);
        clv_result_destroy(result);
    }
    close_context(context);
}
