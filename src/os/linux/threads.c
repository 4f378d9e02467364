#define _GNU_SOURCE
#include "os/threads.h"

#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* glibc has gettid() only from 2.30. */
static pid_t own_thread_id(void)
{
    return (pid_t)syscall(SYS_gettid);
}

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

/* The CPU on which the thread is running or waiting to, or -1. */
static int cpu_of_runnable(long thread)
{
    enum { FIELDS_FROM_STATE_TO_CPU = 36 };
    char line[1024];
    const char *field = NULL;
    FILE *file;

    snprintf(line, sizeof line, "/proc/self/task/%ld/stat", thread);
    file = fopen(line, "re");
    if (file && fgets(line, sizeof line, file))
        field = strrchr(line, ')');
    if (file)
        fclose(file);
    if (!field || strncmp(field, ") R", 3) != 0)
        return -1;
    for (int i = 0; field && i <= FIELDS_FROM_STATE_TO_CPU; i++)
        field = strchr(field + 1, ' ');
    return field ? (int)strtol(field, NULL, 10) : -1;
}

static bool move_off(pid_t thread, const cpu_set_t *taken)
{
    cpu_set_t allowed, spare;

    if (sched_getaffinity(thread, sizeof allowed, &allowed) != 0)
        return false;
    CPU_XOR(&spare, &allowed, taken);
    CPU_AND(&spare, &spare, &allowed);
    return sched_setaffinity(thread, sizeof spare, &spare) == 0 &&
           sched_setaffinity(thread, sizeof allowed, &allowed) == 0;
}

/* Moves one of two other threads that are running on one CPU, if there are such. `taken` gets the
 * CPUs that it saw in use. */
static bool part_others(cpu_set_t *taken)
{
    DIR *threads = opendir("/proc/self/task");
    bool has_moved = false;

    CPU_ZERO(taken);
    for (const struct dirent *entry; threads && !has_moved && (entry = readdir(threads));) {
        long thread = strtol(entry->d_name, NULL, 10);
        int cpu = thread && thread != own_thread_id() ? cpu_of_runnable(thread) : -1;

        if (cpu < 0)
            continue;
        has_moved = CPU_ISSET((size_t)cpu, taken) && move_off((pid_t)thread, taken);
        CPU_SET((size_t)cpu, taken);
    }
    if (threads)
        closedir(threads);
    return has_moved;
}

void clv_spread_threads(double deadline)
{
    cpu_set_t taken;

    while (!part_others(&taken) && clv_seconds() < deadline)
        nanosleep(&(struct timespec){ .tv_nsec = 100000 }, NULL);
    if (CPU_ISSET((size_t)sched_getcpu(), &taken))
        move_off(own_thread_id(), &taken);
}

int clv_thread_start(clv_thread *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    size_t size = 0;
    int error;

    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &size);
    if (size < CLV_LEAST_STACK) /* musl's is 128 KiB */
        pthread_attr_setstacksize(&attributes, CLV_LEAST_STACK);
    error = pthread_create(thread, &attributes, run, argument);
    pthread_attr_destroy(&attributes);
    return error;
}

void clv_thread_join(clv_thread thread)
{
    pthread_join(thread, NULL);
}

void clv_monitor_init(struct clv_monitor *monitor)
{
    pthread_condattr_t attributes;

    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&monitor->conditions[0], &attributes);
    pthread_cond_init(&monitor->conditions[1], &attributes);
    pthread_condattr_destroy(&attributes);
}

void clv_monitor_destroy(struct clv_monitor *monitor)
{
    pthread_cond_destroy(&monitor->conditions[0]);
    pthread_cond_destroy(&monitor->conditions[1]);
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

void clv_wait(struct clv_monitor *monitor, size_t condition)
{
    pthread_cond_wait(&monitor->conditions[condition], &monitor->mutex);
}

bool clv_wait_until(struct clv_monitor *monitor, size_t condition, double deadline)
{
    struct timespec end = { .tv_sec = (time_t)deadline };

    end.tv_nsec = (long)((deadline - (double)end.tv_sec) * 1e9);
    return pthread_cond_timedwait(&monitor->conditions[condition], &monitor->mutex, &end) == 0;
}

void clv_wake_all(struct clv_monitor *monitor, size_t condition)
{
    pthread_cond_broadcast(&monitor->conditions[condition]);
}

void clv_enter_default_modes(struct clv_thread_modes *callers)
{
    fegetenv(&callers->floating_point);
    fesetenv(FE_DFL_ENV);
    callers->locale = uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void clv_restore_modes(const struct clv_thread_modes *callers)
{
    fesetenv(&callers->floating_point);
    freelocale(uselocale(callers->locale));
}

void clv_write_utc_time(char text[32])
{
    time_t now = time(NULL);
    struct tm utc;

    if (!gmtime_r(&now, &utc) || !strftime(text, 32, "%Y-%m-%dT%H:%M:%SZ", &utc))
        *text = 0;
}

long clv_process_id(void)
{
    return getpid();
}

uint64_t clv_entropy(void)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000007 + (uint64_t)now.tv_nsec + ((uint64_t)getpid() << 20);
}
