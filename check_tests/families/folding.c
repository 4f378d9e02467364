#include "base/common.h"
#include "support/harness.h"

#include <clverify/context.h>
#include <clverify/options.h>
#include <stdlib.h>
#include <string.h>

static int keep_source(void *user, const clv_program_info *program, const char **source,
                       const char **options)
{
    (void)source;
    (void)options;
    *(char **)user = strdup(program->source);
    return 0;
}

static const struct {
    const char *name;
    const char *present;
    const char *absent;
} literals[] = {
    { "folding.conversion_int_sat_rtz_float", "convert_int_sat_rtz(as_float(0x7fc00000U))", " x" },
    { "folding.conversion_int_float", "(float2)(as_float(0x00000000U), as_float(0x80000000U))",
      "0x7fc00000" },
    { "folding.conversion_char_uint", "as_uint(0x0000007fU)", "as_uint(0x00000080U)" },
    { "folding.conversion_uchar_char", "as_char((uchar)0x80U)", " x" },
    { "folding.relational_isless_double", "isless(as_double(0x0000000000000000UL), as_double(",
      " y" },
    { "folding.math_fabs_float", "fabs((-0x1.fffffep+127f))", "as_float(0xff7fffffU)" },
    { "folding.math_fabs_double", "fabs(0x1p-1022)", "0x0.0000000000001p-1022" },
};

TABLE_TEST(edges_are_literals_unless_their_result_is_left_open, CLV_COUNT_OF(literals))
{
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    char *source = NULL;
    clv_hooks hooks = { .size = sizeof hooks,
                        .user = (void *)&source,
                        .edit_program = keep_source };
    clv_result *result;

    ASSERT_OK(clv_context_set_hooks(context, &hooks));
    result = run_one(context, literals[row].name, &options);
    assert_verdict(result, CLV_PASS);
    ck_assert_uint_gt(clv_result_input_count(result), 16);
    ck_assert_ptr_nonnull(strstr(source, literals[row].present));
    ck_assert_ptr_null(strstr(source, literals[row].absent));
    free(source);
    clv_result_destroy(result);
    close_context(context);
}

TEST(a_double_keeps_its_bits_where_constants_are_floats)
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.build_options = "-cl-single-precision-constant";
    result = run_rewritten("folding.math_fabs_double", &options, NULL);
    assert_verdict(result, CLV_PASS);
    clv_result_destroy(result);
}

static const struct {
    const char *name;
    const char *rule;
    uint32_t width;
    struct rewrite rewrites[2];
} faults[] = {
    { "conversion_int_rtp_float",
      "value",
      8,
      { { "convert_int8_rtp", "convert_int8_rtz", NULL } } },
    { "conversion_uchar_int",
      "unwritten",
      3,
      { { "vstore3(r, 1,", "if (0) vstore3(r, 1,", NULL } } },
    { "conversion_uint_int",
      "overrun",
      16,
      { { "(out + 400))[2] = r;", "(out + 400))[2] = ((__global uint16 *)(out + 400))[3] = r;",
          NULL } } },
    { "relational_any_int", "value", 4, { { "any((int4)", "all((int4)", NULL } } },
};

TABLE_TEST(a_fault_in_folding_is_named_by_rule_and_width, 2 * CLV_COUNT_OF(faults))
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.batch_size = row % 2; /* a kernel for each width, or one for all */
    result = run_rewritten(faults[row / 2].name, &options, faults[row / 2].rewrites);
    assert_breaks_only(result, faults[row / 2].rule);
    ck_assert_uint_eq(clv_result_breach_count(result), 1);
    ck_assert_uint_eq(clv_result_breach(result, 0)->width, faults[row / 2].width);
    clv_result_destroy(result);
}

TEST(a_given_input_is_folded_only_if_it_is_defined)
{
    static const struct rewrite fault[] = { { "convert_int4(", "convert_int4_rtp(", NULL }, { 0 } };
    clv_input input = {
        .size = sizeof input, .operand_count = 1, .width = 4, .bits = { { 0, 0, 0x3fc00000, 0 } }
    };
    clv_options options = { .size = sizeof options, .inputs = &input, .input_count = 1 };
    clv_result *result = run_rewritten("conversion_int_float", &options, fault);

    assert_breaks_only(result, "value");
    ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
    ck_assert_uint_eq(clv_result_kept(result, 0)->lane, 2);
    clv_result_destroy(result);
    input.bits[0][0] = 0x7fc00000;
    result = run_rewritten("conversion_int_float", &options, NULL);
    assert_verdict(result, CLV_UNJUDGED);
    clv_result_destroy(result);
}

/* An overrun shows only in the kernel that has it, so its reproducer must launch that one. */
TEST(a_function_with_long_code_has_several_kernels_a_width)
{
    static const struct rewrite fault[] = {
        { "(out + 640))[5] = r;", "(out + 640))[5] = ((__global double16 *)(out + 640))[6] = r;",
          NULL },
        { 0 }
    };
    clv_options options = at_level(CLV_QUICK);
    clv_result *result;

    options.widths = CLV_WIDTH(3) | CLV_WIDTH(16);
    result = run_rewritten("math_cos_double", &options, fault);
    assert_breaks_only(result, "overrun");
    ck_assert_uint_eq(clv_result_input_count(result), 96);
    ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
    ck_assert_str_eq(clv_result_kept(result, 0)->call,
                     "cos(x), in the kernel that starts at input 48");
    ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    clv_result_destroy(result);
}

struct programs {
    size_t count, longest;
};

static int note_program(void *user, const clv_program_info *program, clv_status status,
                        const char *log)
{
    struct programs *programs = user;

    (void)status;
    (void)log;
    programs->count++;
    programs->longest = (size_t)clv_max(programs->longest, strlen(program->source));
    return 0;
}

static struct programs programs_at(clv_level level, uint64_t inputs)
{
    struct programs programs = { 0 };
    clv_hooks hooks = { .size = sizeof hooks, .user = &programs, .program_built = note_program };
    clv_context *context = open_context(NULL);
    clv_options options = at_level(level);
    clv_result *result;

    ASSERT_OK(clv_context_set_hooks(context, &hooks));
    result = run_one(context, "folding.integer_rotate_int", &options);
    assert_verdict(result, CLV_PASS);
    ck_assert_uint_eq(clv_result_input_count(result), inputs);
    clv_result_destroy(result);
    close_context(context);
    return programs;
}

TEST(more_edges_make_more_programs_and_not_longer_ones)
{
    struct programs standard = programs_at(CLV_STANDARD, 288);
    struct programs exhaustive = programs_at(CLV_EXHAUSTIVE, 718);

    ck_assert_uint_eq(standard.count, 1);
    ck_assert_uint_eq(exhaustive.count, 3);
    ck_assert_uint_lt(exhaustive.longest, standard.longest * 11 / 10);
}

static const struct {
    const char *rule;
    struct rewrite rewrites[2];
} last_program_faults[] = {
    { "value", { { "(out + 0))[717] = r;", "(out + 0))[717] = ~r;", NULL } } },
    { "build", { { "(out + 0))[717] = r;", "(out + 0))[717] = undeclared;", NULL } } },
};

TABLE_TEST(a_fault_in_the_last_program_is_found, CLV_COUNT_OF(last_program_faults))
{
    clv_options options = at_level(CLV_EXHAUSTIVE);
    clv_result *result;

    options.widths = CLV_WIDTH(1) | CLV_WIDTH(16);
    result = run_rewritten("integer_rotate_int", &options, last_program_faults[row].rewrites);
    assert_breaks_only(result, last_program_faults[row].rule);
    ck_assert_uint_eq(clv_result_mismatch_count(result), 1);
    ck_assert_int_eq(run_reproducer(clv_result_reproducer(result, 0)), 1);
    clv_result_destroy(result);
}
