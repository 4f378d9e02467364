/* A libcheck suite with a test for each case.
 *
 *     cc check_suite.c $(pkg-config --cflags --libs clverify check) -o check_suite
 */
#include <clverify/clverify.h>

#include <check.h>
#include <stdio.h>

static clv_case_list *cases;

/* Each test runs in a process of its own, so a driver that crashes fails that test alone. Drivers
 * do not survive a fork, so the context is made here and not in main(). */
START_TEST(conforms)
{
    clv_options options = CLV_OPTIONS_INIT;
    clv_context *context;
    clv_result *result;
    clv_verdict verdict;

    options.level = CLV_QUICK;
    ck_assert_msg(clv_context_create(&context, NULL) == CLV_OK, "%s", clv_last_error());
    ck_assert_msg(clv_test_case(context, clv_case_list_name(cases, _i), &options, &result) ==
                      CLV_OK,
                  "%s", clv_last_error());
    verdict = clv_result_verdict(result);
    ck_assert_msg(verdict == CLV_PASS || verdict == CLV_SKIP || verdict == CLV_UNJUDGED, "%.2000s",
                  clv_result_summary(result));
    puts(clv_result_summary(result)); /* libcheck knows no skips, so say which this was */
    clv_result_destroy(result);
    clv_context_destroy(context);
}
END_TEST

int main(void)
{
    const char *patterns[] = { "conversion.int_sat_float", "isnan_*" };
    Suite *suite;
    SRunner *runner;
    int failed;

    if (clv_case_list_create(&cases, patterns, 2) != CLV_OK) { /* this loads no driver */
        fprintf(stderr, "%s\n", clv_last_error());
        return 2;
    }
    suite = suite_create("OpenCL");
    for (int i = 0; i < (int)clv_case_list_count(cases); i++) {
        TCase *named = tcase_create(clv_case_list_name(cases, i));

        tcase_set_timeout(named, 600);
        tcase_add_loop_test(named, conforms, i, i + 1);
        suite_add_tcase(suite, named);
    }
    runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    clv_case_list_destroy(cases);
    return failed != 0;
}
