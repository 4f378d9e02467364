/* The operating system and the processor: time, locks, CPUs and floating-point state. */
#ifndef CLV_BASE_SYSTEM_H
#define CLV_BASE_SYSTEM_H

#include "base/common.h"

#include <fenv.h>
#include <pthread.h>

/* On a clock that never goes back. */
double clv_seconds(void);

/* The CPUs that this thread may run on. */
uint32_t clv_cpu_count(void);

/* Waits until two other threads of the process are running on one CPU, and moves one to a CPU that
 * has none; their affinity masks stay as they were. Gives up at `deadline`, and then moves this
 * thread aside too. Where another session
 * or container keeps the other CPUs busy, the scheduler itself never parts them. */
void clv_spread_threads(double deadline);

/* A lock, and a condition to wait on while holding it. */
struct clv_monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

void clv_monitor_init(struct clv_monitor *monitor);
void clv_monitor_destroy(struct clv_monitor *monitor);
void clv_lock(struct clv_monitor *monitor);
void clv_unlock(struct clv_monitor *monitor);
void clv_wait(struct clv_monitor *monitor);

/* False once clv_seconds() has passed `deadline`. */
bool clv_wait_until(struct clv_monitor *monitor, double deadline);
void clv_wake_all(struct clv_monitor *monitor);

/* CPU drivers compute in their caller's rounding and flushing modes, and threads inherit them, so
 * the library works in the default state and gives the caller's back. */
struct clv_fp_state {
    fenv_t saved;
};

void clv_fp_enter_default(struct clv_fp_state *callers);
void clv_fp_restore(const struct clv_fp_state *callers);

#endif
