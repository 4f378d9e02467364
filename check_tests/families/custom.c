/* Custom cases that are exact, and what all custom cases share. */
#include "base/common.h"
#include "support/harness.h"

#include <clverify/catalogue.h>
#include <clverify/custom.h>
#include <math.h>
#include <pthread.h>
#include <string.h>

#define REFERENCE(name, in, out, ...)                                                              \
    static int name(void *user, const clv_reference_block *block)                                  \
    {                                                                                              \
        const in *x = block->operands[0], *y = block->operands[1];                                 \
        out *r = block->results;                                                                   \
                                                                                                   \
        (void)user, (void)y;                                                                       \
        for (uint32_t i = 0; i < block->count; i++)                                                \
            __VA_ARGS__;                                                                           \
        return 0;                                                                                  \
    }

REFERENCE(halving_add, uint32_t, uint32_t, r[i] = ((uint64_t)x[i] + y[i]) / 2)
REFERENCE(identity, uint32_t, uint32_t, r[i] = x[i])
REFERENCE(is_positive, float, int32_t, r[i] = x[i] > 0)
REFERENCE(divide, uint8_t, uint8_t, y[i] ? (r[i] = x[i] / y[i]) : (block->undefined[i] = 1))
REFERENCE(nothing_is_defined, uint32_t, uint32_t, block->undefined[i] = 1, r[i] = ~x[i])

static int mixed_sum(void *user, const clv_reference_block *block)
{
    (void)user;
    for (uint32_t i = 0; i < block->count; i++)
        ((int64_t *)block->results)[i] = (int64_t)((const int8_t *)block->operands[0])[i] +
                                         ((const uint32_t *)block->operands[1])[i] +
                                         ((const int16_t *)block->operands[2])[i];
    return 0;
}

#define CUSTOM(...)                                                                                \
    {                                                                                              \
        .size = sizeof(clv_custom), .name = "mine", __VA_ARGS__                                    \
    }
#define HADD                                                                                       \
    .operand_types = { CLV_UINT, CLV_UINT }, .output_type = CLV_UINT, .reference = halving_add
#define COPY .operand_types = { CLV_FLOAT }, .output_type = CLV_FLOAT, .reference = identity
#define FLUSHED "isnormal(x) || !isfinite(x) ? x : (float$N)0"
#define OTHER_NAN "isnan(x) ? (float$N)as_float(0x7fc12345) : x"

static const clv_custom hadd = CUSTOM(HADD, .expression = "hadd(x, y)");

static clv_result *test_custom(const clv_custom *custom, const clv_options *options)
{
    clv_context *context = open_context(NULL);
    clv_result *result;

    ASSERT_OK(clv_test_custom(context, custom, options, &result));
    close_context(context);
    return result;
}

static const struct {
    clv_custom custom;
    clv_verdict verdict;
    const char *says; /* in the summary */
    uint32_t flush;
} verdicts[] = {
    { CUSTOM(HADD, .expression = "(x + y) / 2"), CLV_FAIL, "value: (x + y) / 2 [width 1, plain] of",
      0 },
    { CUSTOM(HADD, .expression = "mean$N(x, y)", .extensions = " cl_khr_fp64  __opencl_c_int64",
             .preamble = "uint$N mean$N(uint$N a, uint$N b) { return (a & b) + (a ^ b) / 2; }"),
      CLV_PASS, "custom.mine: pass", 0 },
    { CUSTOM(.operand_types = { CLV_CHAR, CLV_UINT, CLV_SHORT }, .output_type = CLV_LONG,
             .expression = "L(x, $N) + L(y, $N) + L(z, $N)", .reference = mixed_sum,
             .preamble = "#define L(v, n) convert_long##n(v)"),
      CLV_PASS, "pass", 0 },
    { CUSTOM(.operand_types = { CLV_UCHAR, CLV_UCHAR }, .output_type = CLV_UCHAR,
             .expression = "x / max(y, (uchar$N)1)", .reference = divide),
      CLV_PASS, "exhaustive", 0 },
    { CUSTOM(.operand_types = { CLV_UINT }, .output_type = CLV_UINT, .expression = "x",
             .reference = nothing_is_defined),
      CLV_UNJUDGED, "unjudged", 0 },
    { CUSTOM(COPY, .expression = OTHER_NAN), CLV_PASS, "pass", 0 },
    { CUSTOM(COPY, .expression = OTHER_NAN, .flags = CLV_CUSTOM_BITWISE), CLV_FAIL, "0x7fc12345",
      0 },
    { CUSTOM(COPY, .expression = "x + 0.0f"), CLV_FAIL, "signed-zero", 0 },
    { CUSTOM(COPY, .expression = "x + 0.0f", .flags = CLV_CUSTOM_ANY_ZERO_SIGN), CLV_PASS, "pass",
      0 },
    { CUSTOM(COPY, .expression = "copysign(" FLUSHED ", x)"), CLV_FAIL, "value", 0 },
    { CUSTOM(COPY, .expression = "copysign(" FLUSHED ", x)"), CLV_PASS, "pass", CLV_FLUSH_ALLOW },
    { CUSTOM(.operand_types = { CLV_FLOAT }, .output_type = CLV_INT, .reference = is_positive,
             .expression = "(x >= FLT_MIN) & 1"),
      CLV_PASS, "pass", CLV_FLUSH_ALLOW },
    { CUSTOM(.operand_types = { CLV_FLOAT }, .output_type = CLV_INT, .reference = is_positive,
             .expression = "(x > FLT_MIN) & 1"),
      CLV_FAIL, "of 0x00800000", CLV_FLUSH_ALLOW },
    { CUSTOM(HADD, .expression = "no_such(x, y)", .widths = CLV_WIDTH(1)), CLV_FAIL,
      "build: no_such", 0 },
    { CUSTOM(HADD, .expression = "x", .extensions = "cl_khr_fp64 cl_acme"), CLV_SKIP,
      "lacks cl_acme", 0 },
    { CUSTOM(HADD, .expression = "x", .language = 400), CLV_SKIP, "version of OpenCL C", 0 },
    { CUSTOM(HADD, .expression = "x", .widths = CLV_WIDTH(16)), CLV_SKIP, "chosen widths", 0 },
};

TABLE_TEST(a_custom_case_gets_its_verdict, CLV_COUNT_OF(verdicts))
{
    clv_options options = at_level(CLV_QUICK);
    clv_result *result;

    options.widths = CLV_WIDTH(1) | CLV_WIDTH(3);
    options.flush = verdicts[row].flush;
    result = test_custom(&verdicts[row].custom, &options);
    assert_verdict(result, verdicts[row].verdict);
    ASSERT_CONTAINS(clv_result_summary(result), verdicts[row].says);
    clv_result_destroy(result);
}

TEST(its_own_edges_come_first_and_every_path_finds_them)
{
    const uint64_t edges[] = { 1, 2, 0x12345678, 0x9abcdef0 };
    clv_custom custom =
        CUSTOM(HADD, .expression = "hadd(x, y) + as_uint$N((x == 0x12345678) & 1)", .edges = edges,
               .edge_count = 2, .widths = CLV_WIDTH(2) | CLV_WIDTH(4));
    clv_options options = on_path(CLV_VERIFY_READBACK);
    clv_result *read_back = test_custom(&custom, &options);
    const clv_mismatch *first = clv_result_kept(read_back, 0);

    assert_breaks_only(read_back, "value");
    ck_assert(first->index == 1 && first->input[1] == edges[3] && first->width == 2);
    ASSERT_CONTAINS(clv_result_reproducer(read_back, 0), "as_uint2((x == 0x12345678)");
    for (options.verify = CLV_VERIFY_DIGEST; options.verify < CLV_VERIFY_READBACK;
         options.verify++) {
        clv_result *result = test_custom(&custom, &options);

        assert_same_mismatches(result, read_back);
        clv_result_destroy(result);
    }
    clv_result_destroy(read_back);
}

TEST(registered_cases_are_copied_and_keep_their_preambles_apart)
{
    const char *patterns[] = { "custom", "conversion.int_short" };
    const char *names[] = { "conversion.int_short", "custom.right", "custom.wrong" };
    const char *waiver = "value:custom.wrong";
    clv_context *context = open_context(NULL);
    clv_options options = at_level(CLV_SMOKE);
    char text[] = "#define MEAN hadd";
    clv_custom custom = CUSTOM(HADD, .expression = "MEAN(x, y)", .preamble = text);
    clv_case_list *list;
    clv_result *result;
    clv_run *run;

    custom.name = "right";
    ASSERT_OK(clv_context_add_custom(context, &custom));
    ASSERT_FAILS(clv_context_add_custom(context, &custom), CLV_EINVAL, "custom.right already");
    memcpy(strstr(text, "hadd"), "max", sizeof "max");
    custom.name = "wrong";
    ASSERT_OK(clv_context_add_custom(context, &custom));
    ASSERT_FAILS(clv_case_list_create(&list, patterns, 1), CLV_EINVAL, "no case matches");
    ASSERT_FAILS(clv_test_case(context, "rihgt", NULL, &result), CLV_EINVAL, "is custom.right");
    ASSERT_FAILS(clv_test_case(context, "custom", NULL, &result), CLV_EINVAL, "matches 2 cases");
    ASSERT_OK(clv_case_list_create_in(&list, context, patterns, 2));
    ASSERT_OK(clv_run_create(&run, context, patterns, 2, &options));
    options.waivers = &waiver;
    options.waiver_count = 1;
    ASSERT_OK(clv_test_case(context, "wrong", &options, &result));
    ck_assert(clv_result_verdict(result) == CLV_PASS && clv_result_breach(result, 0)->waived);
    clv_result_destroy(result);
    close_context(context);
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) {
        ASSERT_OK(clv_run_next(run, &result));
        ck_assert_str_eq(clv_result_name(result), names[i]);
        ck_assert_str_eq(clv_case_list_name(list, i), names[i]);
        assert_verdict(result, i == 2 ? CLV_FAIL : CLV_PASS);
        clv_result_destroy(result);
    }
    clv_run_destroy(run);
    clv_case_list_destroy(list);
}

struct patience {
    pthread_t caller;
    _Atomic int calls_left;
    _Atomic bool left_the_caller;
};

static int run_out_of_patience(void *user, const clv_reference_block *block)
{
    struct patience *patience = user;

    patience->left_the_caller |= !pthread_equal(pthread_self(), patience->caller);
    return --patience->calls_left < 0 || halving_add(NULL, block);
}

TABLE_TEST(a_reference_that_gives_up_cancels_and_blames_nobody, 2)
{
    struct patience patience = { pthread_self(), 50, false };
    clv_options options = at_level(CLV_EXHAUSTIVE);
    clv_custom custom = hadd;
    clv_result *result;

    custom.reference = run_out_of_patience;
    custom.user = &patience;
    options.widths = CLV_WIDTH(4);
    options.threads = row ? 4 : 1;
    result = test_custom(&custom, &options);
    assert_verdict(result, CLV_CANCELLED);
    ASSERT_CONTAINS(clv_result_message(result), "the reference cancelled");
    ck_assert_int_ge(patience.calls_left, -(int)options.threads);
    ck_assert(row || !patience.left_the_caller);
    clv_result_destroy(result);
}

static const struct {
    clv_custom custom;
    const char *cause;
} mistakes[] = {
    { CLV_CUSTOM_INIT, "clv_custom.name" },
    { { .size = sizeof(clv_custom), .name = "custom.mine" }, "without \"custom.\"" },
    { { .size = sizeof(clv_custom),
        .name = "a123456789b123456789c123456789d123456789e123456789f123456" },
      "1 to 56" },
    { CUSTOM(HADD, .expression = " "), "expression is empty" },
    { CUSTOM(HADD, .expression = "x * count", .preamble = "constant int count = 3;"),
      "the preamble's \"count\"" },
    { CUSTOM(.expression = "x"), "operand_types[0] is 0" },
    { CUSTOM(.expression = "x", .operand_types = { CLV_INT, 0, CLV_INT }),
      "operand_types[1] is 0" },
    { CUSTOM(.expression = "x", .operand_types = { CLV_INT }, .output_type = 12),
      "output_type is 12" },
    { CUSTOM(.expression = "x", .operand_types = { CLV_INT }, .output_type = CLV_INT),
      "reference" },
    { CUSTOM(HADD, .expression = "x", .widths = CLV_WIDTH(5)), "widths" },
    { CUSTOM(HADD, .expression = "x", .language = 2), "language is 2" },
    { CUSTOM(HADD, .expression = "x", .max_ulp = 1), "floating output" },
    { CUSTOM(COPY, .expression = "x", .max_ulp = 0.4), "at least 0.5" },
    { CUSTOM(COPY, .expression = "x", .max_ulp = NAN), "finite" },
    { CUSTOM(COPY, .expression = "x", .max_ulp = 1, .flags = CLV_CUSTOM_BITWISE), "no bound" },
    { CUSTOM(COPY, .expression = "x", .lowest_binade = 1), "must rise" },
    { CUSTOM(COPY, .expression = "x", .edge_count = 1), "edges is NULL" },
    { CUSTOM(COPY, .expression = "x", .edge_count = 1, .edges = (const uint64_t[]){ 1ULL << 32 }),
      "more bits than the type float" },
};

TEST(a_bad_description_is_refused)
{
    clv_context *context = open_context(NULL);
    clv_result *result;

    for (size_t i = 0; i < CLV_COUNT_OF(mistakes); i++) {
        ASSERT_FAILS(clv_test_custom(context, &mistakes[i].custom, NULL, &result), CLV_EINVAL,
                     mistakes[i].cause);
        ASSERT_FAILS(clv_context_add_custom(context, &mistakes[i].custom), CLV_EINVAL,
                     mistakes[i].cause);
    }
    close_context(context);
}
