#include "base/common.h"
#include "os/threads.h"
#include "support/harness.h"

#include <clverify/context.h>
#include <clverify/options.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 20, BUSY_LOOPS = 12 };

static const struct {
    clv_level level;
    size_t busy_loops;
} hosts[] = {
    { CLV_SMOKE, BUSY_LOOPS }, { CLV_QUICK, BUSY_LOOPS }, { CLV_QUICK, 1 }, { CLV_STANDARD, 0 }
};

static pid_t start_busy_loop(bool has_own_session)
{
    pid_t child = fork();

    if (child != 0)
        return child;
    /* The scheduler gives each session an equal share, so one loop there keeps a whole CPU. */
    if (has_own_session)
        setsid();
    for (prctl(PR_SET_PDEATHSIG, SIGKILL);;)
        getppid();
}

TABLE_TEST(an_increment_that_is_not_atomic_is_caught_every_time, CLV_COUNT_OF(hosts))
{
    const struct rewrite racy[] = { { "atomic_inc(p)", "(*p)++", NULL }, { 0 } };
    clv_context *context = open_context(racy);
    bool can_race = clv_cpu_count() > 1 && clv_context_device(context)->compute_units > 1;
    clv_options options = at_level(hosts[row].level);
    pid_t loops[BUSY_LOOPS] = { 0 };

    /* Fills the driver's cache while the host is idle. */
    clv_result_destroy(run_one(context, "atomic_inc_global_uint", &options));
    for (size_t i = 0; i < hosts[row].busy_loops; i++)
        loops[i] = start_busy_loop(hosts[row].busy_loops == 1);
    for (; options.seed < RUNS; options.seed++) {
        clv_result *result = run_one(context, "atomic_inc_global_uint", &options);

        if (can_race)
            assert_breaks_only(result, "cross-group");
        else
            ck_assert_int_eq(clv_result_contention(result), CLV_UNCONTENDED);
        clv_result_destroy(result);
    }
    for (size_t i = 0; i < hosts[row].busy_loops; i++)
        ck_assert(kill(loops[i], SIGKILL) == 0 && waitpid(loops[i], NULL, 0) == loops[i]);
    close_context(context);
}
