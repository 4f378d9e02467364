#include "session/device_lock.h"

/* In seconds. Most cases end sooner, and a race would then only wait for those that passed it. */
static const double slow_case = 1;

/* Holds that were given in turn can only end, so the first waiter is never passed for ever. */
static bool may_pass(const struct clv_device_lock *lock, size_t wanted)
{
    return wanted == 1 && lock->first->wanted == lock->capacity && lock->held_in_turn;
}

/* Gives whether it passed the first waiter. */
static bool wait_for_part(struct clv_device_lock *lock, const struct clv_device_waiter *waiter)
{
    for (;;) {
        if (lock->held + waiter->wanted > lock->capacity ||
            (waiter != lock->first && !may_pass(lock, waiter->wanted)))
            clv_wait(&lock->monitor, 0);
        else if (waiter == lock->first || clv_seconds() >= lock->first_since + slow_case)
            return waiter != lock->first;
        else
            clv_wait_until(&lock->monitor, 0, lock->first_since + slow_case);
    }
}

/* The link that leads to it; for NULL, the queue's end. */
static struct clv_device_waiter **link_to(struct clv_device_lock *lock,
                                          const struct clv_device_waiter *waiter)
{
    struct clv_device_waiter **link = &lock->first;

    while (*link != waiter)
        link = &(*link)->next;
    return link;
}

static void set_link(struct clv_device_lock *lock, struct clv_device_waiter **link,
                     struct clv_device_waiter *waiter)
{
    *link = waiter;
    if (link == &lock->first)
        lock->first_since = clv_seconds();
}

void clv_hold_device(struct clv_device_lock *lock, struct clv_device_hold *hold, size_t wanted)
{
    struct clv_device_waiter waiter = { .wanted = wanted };

    clv_lock(&lock->monitor);
    lock->held -= hold->part;
    lock->held_in_turn -= hold->is_out_of_turn ? 0 : hold->part;
    clv_wake_all(&lock->monitor, 0);
    *hold = (struct clv_device_hold){ .part = wanted };
    if (wanted) {
        set_link(lock, link_to(lock, NULL), &waiter);
        hold->is_out_of_turn = wait_for_part(lock, &waiter);
        set_link(lock, link_to(lock, &waiter), waiter.next);
        clv_wake_all(&lock->monitor, 0);
    }
    lock->held += wanted;
    lock->held_in_turn += hold->is_out_of_turn ? 0 : wanted;
    clv_unlock(&lock->monitor);
}

void clv_begin_search(struct clv_device_lock *lock)
{
    clv_lock(&lock->monitor);
    lock->searches++;
    clv_unlock(&lock->monitor);
}

uint64_t clv_end_search(struct clv_device_lock *lock, bool has_found)
{
    uint64_t count;

    clv_lock(&lock->monitor);
    lock->searches--;
    lock->guilty_count += has_found;
    clv_wake_all(&lock->monitor, 0);
    while (!has_found && lock->searches)
        clv_wait(&lock->monitor, 0);
    count = lock->guilty_count;
    clv_unlock(&lock->monitor);
    return count;
}

uint64_t clv_guilty_count(struct clv_device_lock *lock)
{
    uint64_t count;

    clv_lock(&lock->monitor);
    count = lock->guilty_count;
    clv_unlock(&lock->monitor);
    return count;
}
