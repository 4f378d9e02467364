#include "session/device_lock.h"

#include "support/test.h"

#include <sched.h>
#include <stdatomic.h>

enum { CAPACITY = 8 };

static struct clv_device_lock lock = { .capacity = CAPACITY };
static atomic_int served;

struct asker {
    size_t wanted;
    clv_thread thread;
    atomic_int place; /* in which it was served, from 1 */
};

static void *hold_and_let_go(void *argument)
{
    struct asker *asker = argument;
    struct clv_device_hold hold = { 0 };

    clv_hold_device(&lock, &hold, asker->wanted);
    asker->place = ++served;
    clv_hold_device(&lock, &hold, 0);
    return NULL;
}

static size_t count_waiters(void)
{
    size_t count = 0;

    clv_lock(&lock.monitor);
    for (const struct clv_device_waiter *waiter = lock.first; waiter; waiter = waiter->next)
        count++;
    clv_unlock(&lock.monitor);
    return count;
}

/* Returns once it waits, or has been served. */
static void ask(struct asker *asker)
{
    size_t before = count_waiters();

    ck_assert_int_eq(clv_thread_start(&asker->thread, hold_and_let_go, asker), 0);
    while (count_waiters() == before && !asker->place)
        sched_yield();
}

TEST(a_short_case_passes_a_race_only_while_an_earlier_case_keeps_that_waiting)
{
    struct asker race = { .wanted = CAPACITY }, sweep = { .wanted = 2 }, late = { .wanted = 1 };
    struct clv_device_hold slow = { 0 }, passing = { 0 };

    clv_monitor_init(&lock.monitor);
    clv_hold_device(&lock, &slow, 2);
    ask(&race);
    ask(&sweep);
    clv_hold_device(&lock, &passing, 1);
    clv_hold_device(&lock, &slow, 0);
    ask(&late);
    ck_assert_int_eq(served, 0);
    clv_hold_device(&lock, &passing, 0);
    clv_thread_join(race.thread);
    clv_thread_join(sweep.thread);
    clv_thread_join(late.thread);
    ck_assert_int_eq(race.place, 1);
    ck_assert_int_eq(served, 3);
    ck_assert_uint_eq(lock.held + lock.held_in_turn, 0);
    clv_monitor_destroy(&lock.monitor);
}
