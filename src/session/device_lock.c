#include "session/device_lock.h"

void clv_hold_device(struct clv_device_lock *lock, size_t *held, size_t wanted)
{
    clv_lock(&lock->monitor);
    lock->held -= *held;
    clv_wake_all(&lock->monitor, 0);
    if (wanted) {
        uint64_t ticket = lock->asked++;

        while (lock->served != ticket || lock->held + wanted > lock->capacity)
            clv_wait(&lock->monitor, 0);
        lock->served++;
        clv_wake_all(&lock->monitor, 0);
    }
    lock->held += *held = wanted;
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
