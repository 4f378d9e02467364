#define _GNU_SOURCE
#include "base/system.h"

#include <sched.h>
#include <time.h>
#include <unistd.h>

double clv_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint32_t clv_cpu_count(void)
{
    cpu_set_t allowed;
    long online;

    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
    online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

void clv_monitor_init(struct clv_monitor *monitor)
{
    pthread_condattr_t attributes;

    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->changed, &attributes);
    pthread_condattr_destroy(&attributes);
}

void clv_monitor_destroy(struct clv_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void clv_lock(struct clv_monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void clv_unlock(struct clv_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void clv_wait(struct clv_monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

bool clv_wait_until(struct clv_monitor *monitor, double deadline)
{
    struct timespec end = { .tv_sec = (time_t)deadline };

    end.tv_nsec = (long)((deadline - (double)end.tv_sec) * 1e9);
    return pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &end) == 0;
}

void clv_wake_all(struct clv_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

void clv_fp_enter_default(struct clv_fp_state *callers)
{
    fegetenv(&callers->saved);
    fesetenv(FE_DFL_ENV);
}

void clv_fp_restore(const struct clv_fp_state *callers)
{
    fesetenv(&callers->saved);
}
