#include "support/test.h"

enum { SECONDS_A_TEST = 600 };

static Suite *suite;

/* Each test is a case of its own, so that CK_RUN_CASE can pick it. */
void register_test(const TTest *test, int rows)
{
    TCase *cases = tcase_create(test->name);

    if (!suite)
        suite = suite_create("clverify");
    tcase_set_timeout(cases, SECONDS_A_TEST);
    tcase_add_loop_test(cases, test, 0, rows);
    suite_add_tcase(suite, cases);
}

int main(void)
{
    SRunner *runner = srunner_create(suite);
    int status = check_preconditions ? check_preconditions() : 0;

    if (!status) {
        srunner_run_all(runner, CK_ENV);
        status = srunner_ntests_failed(runner) || !srunner_ntests_run(runner);
    }
    srunner_free(runner);
    return status;
}
