#include "base/system.h"
#include "support/harness.h"

/* A host whose other cores are all taken cannot make a race. Such a run must own up to having seen
 * no contention, and is not one of the twenty. */
TEST(an_increment_that_is_not_atomic_is_caught_every_time)
{
    const struct rewrite racy[] = { { "atomic_inc(p)", "(*p)++", NULL }, { 0 } };
    clv_context *context = open_context(racy);
    bool can_race = clv_cpu_count() > 1 && clv_context_device(context)->compute_units > 1;
    clv_options options = at_level(CLV_STANDARD);
    int caught = 0;

    for (; caught < 20 && options.seed < (can_race ? 60 : 1); options.seed++) {
        clv_result *result = run_one(context, "atomic_inc_global_uint", &options);

        if (clv_result_verdict(result) == CLV_PASS) {
            ck_assert_int_eq(clv_result_contention(result), CLV_UNCONTENDED);
        } else {
            assert_breaks_only(result, "cross-group");
            caught++;
        }
        clv_result_destroy(result);
    }
    ck_assert_msg(caught == 20 || !can_race,
                  "only %d runs saw contention; this test needs two idle cores", caught);
    close_context(context);
}
