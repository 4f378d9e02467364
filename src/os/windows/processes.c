/* The harness's side of a worker. */
#include "os/threads.h"
#include "os/windows/win32.h"

#include <psapi.h>
#include <string.h>

/* No exception has this code. */
enum { KILLED = 0x1c1e0001 };

/* There is no static library, so no program is its own worker. */
const char clv_own_program[] = CLV_WORKER_PATH;

/* In a group of its own, so that Ctrl-C goes to the harness alone. Drivers print, so its standard
 * output is the harness's standard error. */
static int spawn(struct clv_child *child, const char *path, clv_channel channel, HANDLE memory)
{
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    HANDLE handles[] = { clv_inheritable_null(), clv_copy_handle(errors, true),
                         clv_copy_handle(errors, true),
                         clv_copy_handle(clv_channel_handle(channel), true),
                         clv_copy_handle(memory, true) };
    wchar_t program[CLV_PATH_SIZE], line[64];
    int error;

    for (size_t i = 1; i < 3; i++)
        handles[i] = handles[i] ? handles[i] : clv_inheritable_null();
    swprintf(line, ARRAYSIZE(line), L"" CLV_WORKER_NAME " %lu,%lu", HandleToULong(handles[3]),
             HandleToULong(handles[4]));
    error = clv_wide_path(path, program)
                ? clv_start_child(child, program, line, handles, ARRAYSIZE(handles),
                                  CREATE_NEW_PROCESS_GROUP)
                : errno;
    clv_close_handles(handles, ARRAYSIZE(handles));
    return error;
}

int clv_process_start(struct clv_process *process, const char *path)
{
    HANDLE memory = CreateFileMappingW(INVALID_HANDLE_VALUE, NULL, PAGE_READWRITE, 0,
                                       sizeof(struct clv_last_words), NULL);
    struct clv_last_words *words = memory ? MapViewOfFile(memory, FILE_MAP_READ, 0, 0, 0) : NULL;
    clv_channel ends[2] = { CLV_NO_CHANNEL, CLV_NO_CHANNEL };
    int error = words ? clv_channel_pair(ends) : ENOMEM;
    struct clv_child child = { 0 };

    if (!error)
        error = spawn(&child, path, ends[1], memory);
    clv_channel_close(&ends[1]);
    clv_close_handles(&memory, 1);
    if (error) {
        clv_channel_close(&ends[0]);
        if (words)
            UnmapViewOfFile(words);
        return error;
    }
    clv_channel_set_peer(ends[0], child.process);
    *process =
        (struct clv_process){ 0, clv_process_id(), ends[0], child.process, child.job, words };
    /* Without an answer it has ended, which the first wait will find. */
    if (clv_process_wait(process, false, INFINITY) & CLV_CHANNEL_IS_READY)
        clv_channel_receive(ends[0], &process->worker, sizeof process->worker);
    return 0;
}

bool clv_process_is_ours(const struct clv_process *process)
{
    return process->owner;
}

bool clv_process_await_end(const struct clv_process *process, double seconds)
{
    return WaitForSingleObject(process->handle, clv_milliseconds(seconds)) == WAIT_OBJECT_0;
}

/* The end is looked at first, so that what the worker sent before it is not missed. */
unsigned clv_process_wait(const struct clv_process *process, bool wants_to_send, double seconds)
{
    HANDLE sources[] = { clv_channel_event(process->channel, wants_to_send), process->handle };
    unsigned found;

    WaitForMultipleObjects(ARRAYSIZE(sources), sources, FALSE, clv_milliseconds(seconds));
    found = clv_process_await_end(process, 0) ? CLV_HAS_ENDED : 0;
    return found | (WaitForSingleObject(sources[0], 0) == WAIT_OBJECT_0 ? CLV_CHANNEL_IS_READY : 0);
}

bool clv_process_is_suspended(const struct clv_process *process)
{
    BOOL is_debugged = FALSE;

    return CheckRemoteDebuggerPresent(process->handle, &is_debugged) && is_debugged;
}

const char *clv_memory_limit_at_hand(const struct clv_process *process)
{
    const size_t margin = (size_t)768 << 20; /* what a compiler takes as it is loaded */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job = { 0 };
    PROCESS_MEMORY_COUNTERS used = { 0 };

    QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL);
    if (!(job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_PROCESS_MEMORY))
        return NULL;
    GetProcessMemoryInfo(process ? process->handle : GetCurrentProcess(), &used, sizeof used);
    return used.PeakPagefileUsage + margin > job.ProcessMemoryLimit ? "the job's limit on a process"
                                                                    : NULL;
}

/* Task Manager and taskkill leave an ordinary code, but give the worker no time to say that it is
 * exiting. */
static struct clv_process_end end_of(DWORD code, const struct clv_last_words *words)
{
    struct clv_process_end end = { .exit_status = (int)code };

    end.may_reach_us = code == STATUS_CONTROL_C_EXIT || code == DBG_TERMINATE_PROCESS;
    end.came_from_outside = end.may_reach_us || (!clv_is_exception(code) && !words->is_exiting);
    end.signal = clv_is_exception(code) ? (int)code : end.came_from_outside ? KILLED : 0;
    if (clv_is_exception(code))
        snprintf(end.frames, sizeof end.frames, "%.*s", CLV_FRAMES_SIZE - 1, words->frames);
    if (*end.frames && end.frames[strlen(end.frames) - 1] != '\n') /* the crash has spoilt them */
        *end.frames = '\0';
    return end;
}

struct clv_process_end clv_process_stop(struct clv_process *process)
{
    struct clv_process_end end = { .signal = KILLED, .came_from_outside = true };
    DWORD code = KILLED;

    if (process->owner) {
        TerminateJobObject(process->job, KILLED);
        WaitForSingleObject(process->handle, INFINITE);
        GetExitCodeProcess(process->handle, &code);
        end = end_of(code, process->last_words);
        clv_channel_close(&process->channel);
        UnmapViewOfFile(process->last_words);
        CloseHandle(process->handle);
        CloseHandle(process->job);
    }
    *process = (struct clv_process){ 0 };
    return end;
}

const char *clv_signal_name(int number)
{
#define NAMED(code)                                                                                \
    {                                                                                              \
        code, #code                                                                                \
    }
    static const struct {
        DWORD code;
        const char *name;
    } names[] = { NAMED(EXCEPTION_ACCESS_VIOLATION),
                  NAMED(EXCEPTION_BREAKPOINT),
                  NAMED(EXCEPTION_DATATYPE_MISALIGNMENT),
                  NAMED(EXCEPTION_ILLEGAL_INSTRUCTION),
                  NAMED(EXCEPTION_IN_PAGE_ERROR),
                  NAMED(EXCEPTION_INT_DIVIDE_BY_ZERO),
                  NAMED(EXCEPTION_INT_OVERFLOW),
                  NAMED(EXCEPTION_PRIV_INSTRUCTION),
                  NAMED(EXCEPTION_STACK_OVERFLOW),
                  NAMED(STATUS_CONTROL_C_EXIT),
                  NAMED(STATUS_STACK_BUFFER_OVERRUN),
                  { 0xc0000374, "STATUS_HEAP_CORRUPTION" },
                  { 0xe06d7363, "an uncaught C++ exception" },
                  { KILLED, "TerminateProcess" } };
    static _Thread_local char other[32];

    for (size_t i = 0; i < ARRAYSIZE(names); i++)
        if (names[i].code == (DWORD)number)
            return names[i].name;
    snprintf(other, sizeof other, "exception 0x%08X", (unsigned)number);
    return other;
}

void clv_sleep(double seconds)
{
    Sleep(clv_milliseconds(seconds));
}
