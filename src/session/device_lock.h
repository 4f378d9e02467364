/* How the workers of a run share one device. Each holds a part of it, and they are served in the
 * order in which they ask. But while one that needs all of it waits for a slow case, the smallest
 * parts are given out of turn, or every worker would wait for that case. Any thread. */
#ifndef CLV_SESSION_DEVICE_LOCK_H
#define CLV_SESSION_DEVICE_LOCK_H

#include "os/threads.h"

struct clv_device_waiter {
    size_t wanted;
    struct clv_device_waiter *next;
};

struct clv_device_hold {
    size_t part;
    bool is_out_of_turn;
};

struct clv_device_lock {
    struct clv_monitor monitor;
    size_t capacity, held;
    size_t held_in_turn;
    struct clv_device_waiter *first;
    double first_since;    /* by clv_seconds() */
    size_t searches;       /* for the case that took a worker down, under way */
    uint64_t guilty_count; /* found by those so far */
};

/* Lets go of `hold`, then waits until it has `wanted`. */
void clv_hold_device(struct clv_device_lock *lock, struct clv_device_hold *hold, size_t wanted);

/* A hang or a reset of a GPU can take other workers down with the guilty one. These tell when that
 * may have happened. The second ends a search, and waits for the others unless it found its own
 * case. Each gives how many guilty cases have been found. */
void clv_begin_search(struct clv_device_lock *lock);
uint64_t clv_end_search(struct clv_device_lock *lock, bool has_found);
uint64_t clv_guilty_count(struct clv_device_lock *lock);

#endif
