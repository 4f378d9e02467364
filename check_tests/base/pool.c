#define _GNU_SOURCE
#include "base/pool.h"

#include "os/threads.h"
#include "support/test.h"

#include <sched.h>

enum { COUNT = 1000 };

static const uint32_t thread_counts[] = { 1, 2, 7 };

struct visits {
    struct clv_pool *pool;
    atomic_int of[COUNT];
    pthread_t first;
};

static clv_status visit(void *argument, size_t index)
{
    struct visits *visits = argument;

    atomic_fetch_add(&visits->of[index], 1);
    return CLV_OK;
}

static clv_status visit_all(void *argument, size_t index)
{
    struct visits *visits = argument;

    if (index == 0)
        visits->first = pthread_self();
    return clv_pool_for(visits->pool, COUNT, visit, visits);
}

TABLE_TEST(nested_loops_visit_each_index_once, CLV_COUNT_OF(thread_counts))
{
    static struct visits visits;

    ASSERT_OK(clv_pool_create(&visits.pool, thread_counts[row]));
    ASSERT_OK(clv_pool_for(visits.pool, 50, visit_all, &visits));
    clv_pool_destroy(visits.pool);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_int_eq(visits.of[i], 50);
    ck_assert(pthread_equal(visits.first, pthread_self()));
}

static clv_status fail_from_300(void *unused, size_t index)
{
    (void)unused;
    return index < 300 ? CLV_OK : clv_fail(CLV_EOPENCL, "index %zu;", index);
}

TABLE_TEST(the_first_error_comes_back_with_its_message, CLV_COUNT_OF(thread_counts))
{
    struct clv_pool *pool;

    ASSERT_OK(clv_pool_create(&pool, thread_counts[row]));
    for (int i = 0; i < 200; i++)
        ASSERT_FAILS(clv_pool_for(pool, COUNT, fail_from_300, NULL), CLV_EOPENCL, "index 300;");
    clv_pool_destroy(pool);
}

static clv_status note_rounding(void *argument, size_t index)
{
    (void)index;
    atomic_store((atomic_int *)argument, fegetround() == FE_TONEAREST ? 1 : 2);
    return CLV_OK;
}

TEST(background_work_runs_unasked_and_in_the_default_state)
{
    atomic_int seen = 0;
    struct clv_pool *pool;
    struct clv_work work;

    fesetround(FE_UPWARD);
    ASSERT_OK(clv_pool_create(&pool, 2));
    clv_pool_start(pool, &work, note_rounding, &seen);
    while (!atomic_load(&seen))
        sched_yield();
    ASSERT_OK(clv_pool_finish(pool, &work));
    clv_pool_destroy(pool);
    ck_assert_int_eq(seen, 1);
}

static atomic_int tidied[2];

static void tidy_first(void)
{
    tidied[0]++;
}

static void tidy_second(void)
{
    tidied[1]++;
}

TEST(each_thread_calls_every_tidier_once)
{
    struct clv_pool *pool;

    ASSERT_OK(clv_pool_create(&pool, 4));
    ASSERT_OK(clv_pool_on_leaving(pool, tidy_first));
    ASSERT_OK(clv_pool_on_leaving(pool, tidy_second));
    ASSERT_OK(clv_pool_on_leaving(pool, tidy_first));
    clv_pool_destroy(pool);
    ck_assert(tidied[0] == 3 && tidied[1] == 3);
}

TEST(the_cpu_count_follows_the_affinity_mask)
{
    cpu_set_t one;

    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one, &one), 0);
    ck_assert_uint_eq(clv_cpu_count(), 1);
}
