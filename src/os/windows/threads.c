#include "os/threads.h"

#include "os/windows/win32.h"

#include <process.h>
#include <xmmintrin.h>

double clv_seconds(void)
{
    LARGE_INTEGER ticks, rate;

    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}

uint32_t clv_cpu_count(void)
{
    DWORD_PTR allowed = 0, all = 0;

    /* A mask covers only one group of 64. */
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed == all ? GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)
                          : (uint32_t)__builtin_popcountll(allowed);
}

/* Windows does not tell where another thread is running, so this is left to its scheduler. */
void clv_spread_threads(double deadline)
{
    (void)deadline;
}

struct start {
    void *(*run)(void *);
    void *argument;
};

/* Unlike Linux's, a new thread does not take its creator's modes. */
static unsigned __stdcall enter(void *argument)
{
    struct start start = *(struct start *)argument;
    struct clv_thread_modes unused;

    free(argument);
    clv_enter_default_modes(&unused);
    start.run(start.argument);
    return 0;
}

int clv_thread_start(clv_thread *thread, void *(*run)(void *), void *argument)
{
    struct start *start = malloc(sizeof *start);

    if (!start)
        return ENOMEM;
    *start = (struct start){ run, argument };
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    *thread = (HANDLE)_beginthreadex(NULL, 4 * CLV_LEAST_STACK, enter, start,
                                     STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!*thread)
        free(start);
    return *thread ? 0 : EAGAIN;
}

void clv_thread_join(clv_thread thread)
{
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

void clv_monitor_init(struct clv_monitor *monitor)
{
    *monitor = (struct clv_monitor){ 0 };
}

void clv_monitor_destroy(struct clv_monitor *monitor)
{
    (void)monitor;
}

void clv_lock(struct clv_monitor *monitor)
{
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->mutex);
}

void clv_unlock(struct clv_monitor *monitor)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->mutex);
}

static bool wait_for(struct clv_monitor *monitor, size_t condition, DWORD milliseconds)
{
    return SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->conditions[condition],
                                     (SRWLOCK *)&monitor->mutex, milliseconds, 0);
}

void clv_wait(struct clv_monitor *monitor, size_t condition)
{
    wait_for(monitor, condition, INFINITE);
}

/* A wait may end up to a tick of the clock early. */
bool clv_wait_until(struct clv_monitor *monitor, size_t condition, double deadline)
{
    return wait_for(monitor, condition, clv_milliseconds(deadline - clv_seconds())) ||
           clv_seconds() < deadline;
}

void clv_wake_all(struct clv_monitor *monitor, size_t condition)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->conditions[condition]);
}

/* Windows starts the x87 at 53 bits, and a long double needs 64. The locale is in locale.c. */
void clv_enter_default_modes(struct clv_thread_modes *callers)
{
    callers->sse = _mm_getcsr();
    __asm__ volatile("fnstcw %0" : "=m"(callers->x87));
    clv_restore_modes(&(struct clv_thread_modes){ .sse = _MM_MASK_MASK, .x87 = 0x37f });
}

void clv_restore_modes(const struct clv_thread_modes *callers)
{
    _mm_setcsr(callers->sse);
    __asm__ volatile("fnclex; fldcw %0" : : "m"(callers->x87));
}

void clv_write_utc_time(char text[32])
{
    SYSTEMTIME now;

    GetSystemTime(&now);
    snprintf(text, 32, "%04d-%02hhu-%02hhuT%02hhu:%02hhu:%02hhuZ", now.wYear, (BYTE)now.wMonth,
             (BYTE)now.wDay, (BYTE)now.wHour, (BYTE)now.wMinute, (BYTE)now.wSecond);
}

long clv_process_id(void)
{
    return (long)GetCurrentProcessId();
}

uint64_t clv_entropy(void)
{
    FILETIME now;

    GetSystemTimePreciseAsFileTime(&now);
    return ((uint64_t)now.dwHighDateTime << 32) + now.dwLowDateTime + __rdtsc() +
           ((uint64_t)GetCurrentProcessId() << 40);
}
