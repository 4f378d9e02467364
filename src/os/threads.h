/* Threads, locks, clocks and CPUs. Throughout os/, an int that is returned is 0 or an errno. */
#ifndef CLV_OS_THREADS_H
#define CLV_OS_THREADS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#include "os/windows/thread_types.h"
#else
#include "os/linux/thread_types.h"
#endif

/* On a clock that never goes back. */
double clv_seconds(void);

/* The CPUs that this thread may run on. */
uint32_t clv_cpu_count(void);

/* Waits until two other threads of the process are running on one CPU, and moves one to a CPU that
 * has none; their affinity masks stay as they were. Gives up at `deadline`, and then moves this
 * thread aside too. Where another session
 * or container keeps the other CPUs busy, the scheduler itself never parts them. */
void clv_spread_threads(double deadline);

/* Drivers compile on their caller's stack. */
enum { CLV_LEAST_STACK = 2 << 20 };

int clv_thread_start(clv_thread *thread, void *(*run)(void *), void *argument);
void clv_thread_join(clv_thread thread);

/* A lock, and conditions to wait on while holding it. */
struct clv_monitor {
    clv_mutex mutex;
    clv_condition conditions[2];
};

void clv_monitor_init(struct clv_monitor *monitor);
void clv_monitor_destroy(struct clv_monitor *monitor);
void clv_lock(struct clv_monitor *monitor);
void clv_unlock(struct clv_monitor *monitor);
void clv_wait(struct clv_monitor *monitor, size_t condition);
void clv_wake_all(struct clv_monitor *monitor, size_t condition);

/* False once clv_seconds() has passed `deadline`. */
bool clv_wait_until(struct clv_monitor *monitor, size_t condition, double deadline);

/* The modes are a thread's floating-point modes and locale. CPU drivers compute in their caller's
 * modes, and files must not depend on a language, so the library works in the default ones. */
void clv_enter_default_modes(struct clv_thread_modes *callers);
void clv_restore_modes(const struct clv_thread_modes *callers);

/* "2026-04-12T08:00:00Z" */
void clv_write_utc_time(char text[32]);

long clv_process_id(void);

/* Differs from one call and one process to the next. */
uint64_t clv_entropy(void);

#endif
