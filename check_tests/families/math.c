/* The math family on a real driver: the API, the worst errors, and faults on every path. */
#include "families/math/functions.h"
#include "support/harness.h"

#include <clverify/catalogue.h>
#include <math.h>
#include <string.h>

#define CALL "= log(x);"

/* Samples past the crafted ones, in several blocks, so that digests judge some. */
static clv_options far_along(clv_verify path)
{
    clv_options options = on_path(path);

    options.level = CLV_STANDARD;
    options.first_index = 48 * 25000;
    options.samples = 6 * 24576;
    options.max_launch = 24576;
    options.widths = CLV_WIDTH(1) | CLV_WIDTH(4);
    return options;
}

TEST(a_result_has_the_worst_error_and_its_input)
{
    clv_context *context = open_context(NULL);
    clv_options options = far_along(CLV_VERIFY_AUTO);
    clv_math math = CLV_MATH_INIT;
    const clv_accuracy *accuracy;
    double worst = 0, exact;
    clv_result *result;
    float x, got;

    math.function = CLV_MATH_LOG;
    math.type = CLV_FLOAT;
    ASSERT_OK(clv_test_math(context, &math, &options, &result));
    ck_assert_str_eq(clv_result_name(result), "math.log_float");
    assert_verdict(result, CLV_PASS);
    accuracy = clv_result_accuracy(result);
    memcpy(&x, &(uint32_t){ accuracy->input[0] }, sizeof x);
    memcpy(&got, &(uint32_t){ accuracy->got }, sizeof got);
    exact = log((double)x);
    ck_assert_double_eq_tol(accuracy->worst_ulp, ldexp(fabs(got - exact), 23 - ilogb(exact)), 1e-5);
    ck_assert(accuracy->worst_ulp > 0.49 && accuracy->bound_ulp == 3);
    ck_assert_uint_ge(clv_result_binade_count(result), 254);
    for (size_t i = 0; i < clv_result_binade_count(result); i++) {
        const clv_binade *binade = clv_result_binade(result, i);

        worst = fmax(worst, binade->worst_ulp);
        ck_assert(binade->exponent != ilogbf(x) || binade->is_negative ||
                  binade->worst_ulp == accuracy->worst_ulp);
    }
    ck_assert_double_eq(worst, accuracy->worst_ulp);
    clv_result_destroy(result);
    close_context(context);
}

static const struct {
    const char *name;
    struct rewrite fault[2];
    double least_worst;
} measured_doubles[] = {
    { "math.multiply_double", { { 0 } }, 0.49 },
    { "math.log_double", { { 0 } }, 0.49 },
    /* Each is wrong at many distances, and the second only in subnormals. */
    { "math.rint_double", { { "= rint(x);", "= trunc(x);", NULL } }, 1e15 },
    { "math.fabs_double", { { "= fabs(x);", "= fabs(x); r = r < DBL_MIN ? 0 : r;", NULL } }, 1e15 },
};

/* A slow or busy device gets shorter launches, and a baseline must hold all the same. */
TABLE_TEST(errors_do_not_depend_on_where_launches_end, CLV_COUNT_OF(measured_doubles))
{
    clv_options options = at_level(CLV_STANDARD);
    clv_result *results[2];

    options.samples = 200000;
    options.widths = CLV_WIDTH(1);
    for (size_t i = 0; i < 2; i++) {
        options.max_launch = i ? 3000 : 0;
        results[i] =
            run_rewritten(measured_doubles[row].name, &options, measured_doubles[row].fault);
    }
    ck_assert_double_ge(clv_result_accuracy(results[0])->worst_ulp,
                        measured_doubles[row].least_worst);
    ck_assert_uint_eq(clv_result_binade_count(results[0]), clv_result_binade_count(results[1]));
    for (size_t i = 0; i < clv_result_binade_count(results[0]); i++)
        ASSERT_QUIETLY(clv_result_binade(results[0], i)->worst_ulp ==
                           clv_result_binade(results[1], i)->worst_ulp,
                       "binade %zu", i);
    clv_result_destroy(results[0]);
    clv_result_destroy(results[1]);
}

TEST(a_native_function_is_measured_but_not_judged)
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(1);
    result = run_rewritten(
        "native_sqrt_float", &options,
        (struct rewrite[]){ { "native_sqrt(x)", "1.01f * native_sqrt(x)", NULL }, { 0 } });
    assert_verdict(result, CLV_UNJUDGED);
    ck_assert(clv_result_accuracy(result)->worst_ulp > 1e5 &&
              isinf(clv_result_accuracy(result)->bound_ulp));
    clv_result_destroy(result);
}

static const struct {
    const char *statement;
    const char *rule;
    uint64_t fewest, most;
} faults[] = {
    /* Every result at every width, which later widths inherit from the first. */
    { "= log(x) * 1.001f;", "ulp", 250000, 2 * 6 * 24576 },
    /* Only in vectors, and rarely. */
    { "= log(x); if (vec_step(x) > 1 && i % 1000 == 7) r *= 1.001f;", "ulp", 100, 200 },
    { "= log(x); if (i % 1000 == 7) return;", "unwritten", 318, 318 },
    { "= log(x); return;", "unwritten", 2 * 6 * 24576, 2 * 6 * 24576 },
};

TABLE_TEST(every_path_and_thread_count_finds_the_same, CLV_COUNT_OF(faults))
{
    const struct rewrite fault[] = { { CALL, faults[row].statement, NULL }, { 0 } };
    clv_options options = far_along(CLV_VERIFY_READBACK);
    clv_result *read_back;

    options.threads = 1;
    read_back = run_rewritten("math.log_float", &options, fault);
    assert_breaks_only(read_back, faults[row].rule);
    ck_assert_uint_ge(clv_result_mismatch_count(read_back), faults[row].fewest);
    ck_assert_uint_le(clv_result_mismatch_count(read_back), faults[row].most);
    for (clv_verify path = CLV_VERIFY_DIGEST; path <= CLV_VERIFY_IN_PLACE; path++) {
        clv_result *result;

        options = far_along(path);
        result = run_rewritten("math.log_float", &options, fault);
        assert_same_mismatches(result, read_back);
        ck_assert_uint_eq(clv_result_note_count(result), 0);
        clv_result_destroy(result);
    }
    clv_result_destroy(read_back);
}

TEST(a_waived_flood_hides_no_other_rule)
{
    static const char *const waivers[] = { "ulp" };
    const struct rewrite fault[] = { { CALL, "= log(x) * 1.001f; if (i == 5000) r = NAN;", NULL },
                                     { 0 } };
    clv_options options = far_along(CLV_VERIFY_AUTO);
    clv_result *result;

    options.waivers = waivers;
    options.waiver_count = 1;
    result = run_rewritten("math.log_float", &options, fault);
    assert_verdict(result, CLV_FAIL);
    ck_assert_str_eq(clv_result_kept(result, 0)->rule, "value");
    clv_result_destroy(result);
}

/* Width 1 spoils inputs that width 4 gets right, so only a second run shows what went wrong. */
static uint64_t intermittent_beside(const char *flood)
{
    static const char *const waivers[] = { "ulp" };
    clv_options options = far_along(CLV_VERIFY_IN_PLACE);
    char statement[256];
    clv_result *result;
    uint64_t count = 0;

    snprintf(statement, sizeof statement,
             CALL "%s if (vec_step(x) == 1 && i / 4 == 1000) ((__global int *)in0)[i] ^= 1 << 21;",
             flood);
    options.waivers = waivers;
    options.waiver_count = 1;
    options.threads = 1;
    result = run_rewritten("math.log_float", &options,
                           (struct rewrite[]){ { CALL, statement, NULL }, { 0 } });
    assert_breaks_only(result, "intermittent");
    for (size_t i = 0; i < clv_result_breach_count(result); i++)
        count += clv_result_breach(result, i)->count;
    clv_result_destroy(result);
    return count;
}

TEST(a_waived_flood_hides_no_intermittent_fault)
{
    ck_assert_uint_eq(intermittent_beside("if (i * vec_step(x) / 4 % 50) r *= 1.001f;"),
                      intermittent_beside(""));
}

TEST(ilogb_must_agree_with_the_devices_macros)
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result;

    options.widths = CLV_WIDTH(4);
    result =
        run_rewritten("math.ilogb_float", &options,
                      (struct rewrite[]){ { "ilogb(x)", "(ilogb(x) ^ isnan(x))", NULL }, { 0 } });
    assert_breaks_only(result, "special-value");
    ck_assert_str_eq(clv_result_kept(result, 0)->variant, "macros");
    clv_result_destroy(result);
}

static const struct {
    clv_math math;
    const char *cause;
} refusals[] = {
    { { sizeof(clv_math), 0, CLV_FLOAT, 0 }, "function is 0" },
    { { sizeof(clv_math), CLV_MATH_FUNCTION_END, CLV_FLOAT, 0 }, "set it to a clv_math_function" },
    { { sizeof(clv_math), CLV_MATH_SIN, 0, 0 }, "type is 0" },
    { { sizeof(clv_math), CLV_MATH_SIN, CLV_INT, 0 }, "only half, float and double" },
    { { sizeof(clv_math), CLV_MATH_SIN, CLV_FLOAT, 7 }, "form is 7" },
    { { sizeof(clv_math), CLV_MATH_SIN, CLV_DOUBLE, CLV_MATH_FORM_NATIVE }, "float alone" },
    { { sizeof(clv_math), CLV_MATH_ERF, CLV_FLOAT, CLV_MATH_FORM_HALF }, "no half_ or native_" },
    { { sizeof(clv_math), CLV_MATH_SIN, CLV_FLOAT, CLV_MATH_FORM_GENERIC }, "no pointer" },
};

TEST(a_case_that_does_not_exist_is_refused_with_the_cause)
{
    static const char *const pattern = "math.native_sin_double";
    clv_context *context = open_context(NULL);
    clv_case_list *list;
    clv_result *result;

    for (size_t i = 0; i < CLV_COUNT_OF(refusals); i++) {
        ASSERT_FAILS(clv_test_math(context, &refusals[i].math, NULL, &result), CLV_EINVAL,
                     refusals[i].cause);
        ck_assert_ptr_null(result);
    }
    ASSERT_FAILS(clv_case_list_create(&list, &pattern, 1), CLV_EINVAL, "float alone");
    close_context(context);
}
