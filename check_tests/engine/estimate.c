#include "session/estimate.h"

#include "families/catalogue.h"
#include "os/threads.h"
#include "support/test.h"

/* So long that the time which the test itself takes does not count. */
static const double elapsed = 1e6;

/* Four workers have twelve like cases, and one may have finished its first. */
static double seconds_left_with(double building, bool has_result)
{
    struct clv_estimate estimate = {
        .workers = 4, .cores = 4, .building = building, .started = clv_seconds() - elapsed
    };
    clv_options options = CLV_OPTIONS_INIT;
    struct clv_case_id id;

    ck_assert(clv_find_case("folding.math_sin_double", &id));
    clv_estimate_add(&estimate, id, &options, 12);
    if (has_result)
        clv_estimate_learn(&estimate, id, &options, elapsed);
    return clv_seconds_left(&estimate);
}

TEST(workers_in_long_builds_are_not_taken_for_idle)
{
    ck_assert_double_eq_tol(seconds_left_with(0, true) / seconds_left_with(3 * elapsed, true), 4,
                            0.01);
}

TEST(long_builds_leave_the_first_guess_as_it_is_until_a_result_comes)
{
    ck_assert_double_eq_tol(seconds_left_with(0, false) / seconds_left_with(4 * elapsed, false), 1,
                            0.01);
}

TEST(the_time_left_grows_while_a_build_outlasts_its_cost)
{
    const struct clv_estimate estimate = {
        .workers = 2, .cores = 2, .building = 300, .oldest_build = 300, .started = clv_seconds()
    };

    ck_assert_double_eq(clv_seconds_left(&estimate), 150);
}
