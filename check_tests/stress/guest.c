/* The library as a guest in a process that has other things going on. */
#include "base/common.h"
#include "os/threads.h"
#include "support/harness.h"

#include <clverify/run.h>
#include <locale.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

/* Wrong for one subnormal alone, so that a state that flushes it would show either way. */
static const struct rewrite one_fault[] = {
    { "convert_float2_rtp(x)", "convert_float2_rtp(x) * (x.x == 0x1p-149 ? 2 : 1)", NULL }, { 0 }
};

static void *verify_in_own_context(void *path)
{
    static const char *const patterns[] = { "device.threads", "int_sat_rt?_float",
                                            "folding.conversion_int_float" };
    clv_options options = on_path(*(clv_verify *)path);
    clv_context *context;
    clv_result *result;
    clv_run *run;
    size_t passed = 0;

    options.threads = 4;
    options.driver_threads = 2;
    options.batch_size = 2;
    options.widths = CLV_WIDTH(3);
    if (clv_context_create(&context, NULL) != CLV_OK ||
        clv_run_create(&run, context, patterns, CLV_COUNT_OF(patterns), &options) != CLV_OK)
        return NULL;
    for (; clv_run_next(run, &result) == CLV_OK && result; clv_result_destroy(result))
        passed += clv_result_verdict(result) == CLV_PASS;
    clv_run_destroy(run);
    clv_context_destroy(context);
    return passed == 6 ? path : NULL;
}

TEST(two_contexts_in_two_threads_never_meet)
{
    clv_verify paths[] = { CLV_VERIFY_DIGEST, CLV_VERIFY_IN_PLACE };
    clv_context *first = open_context(NULL); /* PoCL's start-up is not thread-safe */
    pthread_t threads[2];

    for (size_t i = 0; i < 2; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, verify_in_own_context, &paths[i]), 0);
    for (size_t i = 0; i < 2; i++) {
        void *outcome;

        pthread_join(threads[i], &outcome);
        ck_assert_ptr_eq(outcome, &paths[i]);
    }
    close_context(first);
}

static void flush_to_zero(void)
{
#if defined(__SSE__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | 1 << 24);
#endif
}

static void round_down(void)
{
    fesetround(FE_DOWNWARD);
    feraiseexcept(FE_DIVBYZERO);
}

static void use_decimal_comma(void)
{
    setenv("LOCPATH", LOCALE_FOLDER, 1);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}

static void (*const disturbances[])(void) = { flush_to_zero, round_down, use_decimal_comma };

/* The state is set before the driver starts its threads, which inherit it. */
TABLE_TEST(the_callers_state_changes_nothing_and_is_kept, CLV_COUNT_OF(disturbances))
{
    clv_options options = at_level(CLV_QUICK);
    char text[CLV_VALUE_TEXT_SIZE], point;
    clv_result *disturbed, *calm;
    fenv_t before, after;

    disturbances[row]();
    point = *localeconv()->decimal_point;
    fegetenv(&before);
    disturbed = run_rewritten("float_rtp_double", &options, one_fault);
    ASSERT_OK(clv_value_format(text, sizeof text, CLV_FLOAT, 1));
    fegetenv(&after);
    ck_assert_mem_eq(&before, &after, sizeof before);
    ck_assert_int_eq(*localeconv()->decimal_point, point);
    ck_assert_str_eq(text, "1.40129846e-45");

    fesetenv(FE_DFL_ENV);
    setlocale(LC_ALL, "C");
    calm = run_rewritten("float_rtp_double", &options, one_fault);
    assert_breaks_only(calm, "value");
    assert_same_mismatches(disturbed, calm);
    ck_assert_str_eq(clv_result_reproducer(disturbed, 0), clv_result_reproducer(calm, 0));
    clv_result_destroy(disturbed);
    clv_result_destroy(calm);
}
