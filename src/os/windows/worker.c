/* What runs in a worker, and never in a harness. */
#include "os/threads.h"
#include "os/windows/win32.h"

#include <string.h>

enum { MOST_FRAMES = 48, MOST_SECONDS = 5 };

static struct clv_last_words *last_words;

void clv_call_if_worker(void (*function)(int argument_count, char **arguments))
{
    (void)function; /* that is for a static library */
}

bool clv_was_started_as_worker(int argument_count, char **arguments)
{
    return argument_count == 2 && !strcmp(arguments[0], CLV_WORKER_NAME) &&
           GetFileType(ULongToHandle(strtoul(arguments[1], NULL, 10))) == FILE_TYPE_PIPE;
}

/* The harness decides what Ctrl-Break means. */
static BOOL WINAPI ignore_keys(DWORD event)
{
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

clv_channel clv_become_worker(char **arguments)
{
    char *rest;
    HANDLE pipe = ULongToHandle(strtoul(arguments[1], &rest, 10));
    HANDLE memory = ULongToHandle(strtoul(rest + (*rest == ','), NULL, 10));
    clv_channel channel = clv_channel_of(pipe);
    long id = clv_process_id();

    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetConsoleCtrlHandler(ignore_keys, TRUE);
    SetHandleInformation(pipe, HANDLE_FLAG_INHERIT, 0);
    last_words = MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0);
    CloseHandle(memory);
    if (!last_words || channel == CLV_NO_CHANNEL || !clv_relay_output())
        ExitProcess(2);
    clv_channel_send(channel, &id, sizeof id);
    return channel;
}

/* This runs as the DLL is detached, whichever C library's exit() was called. */
__attribute__((destructor)) static void tell_of_exit(void)
{
    if (last_words) {
        last_words->is_exiting = true;
        clv_flush_relay();
    }
}

static bool is_ours_or_runtimes(const char *name)
{
    static const char *const starts[] = { "ntdll.", "kernel32.", "kernelbase.",  "ucrtbase.",
                                          "msvc",   "vcruntime", "libclverify.", CLV_WORKER_NAME };

    for (size_t i = 0; i < ARRAYSIZE(starts); i++)
        if (!_strnicmp(name, starts[i], strlen(starts[i])))
            return true;
    return false;
}

/* Stops at a kernel's code, which lies in no file. */
static void write_frames(CONTEXT *context, char frames[CLV_FRAMES_SIZE])
{
    char path[CLV_PATH_SIZE], frame[MAX_PATH + 32];

    for (size_t depth = 0, count = 0; depth < MOST_FRAMES && count < CLV_KEPT_FRAMES; depth++) {
        DWORD64 base = 0, unused;
        RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(context->Rip, &base, NULL);
        void *module, *handler_data;

        /* NOLINTBEGIN(performance-no-int-to-ptr): registers hold addresses as numbers. */
        if (!RtlPcToFileHeader((void *)context->Rip, &module) || !clv_module_path(module, path))
            return;
        if (!is_ours_or_runtimes(clv_base_name(path))) {
            snprintf(frame, sizeof frame, "%.*s(+0x%llx)\n", MAX_PATH, clv_base_name(path),
                     context->Rip - (DWORD64)module);
            if (strlen(frames) + strlen(frame) >= CLV_FRAMES_SIZE)
                return;
            memcpy(frames + strlen(frames), frame, strlen(frame) + 1);
            count++;
        }
        if (function) {
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, context->Rip, function, context,
                             &handler_data, &unused, NULL);
        } else { /* a leaf */
            context->Rip = *(DWORD64 *)context->Rsp;
            context->Rsp += sizeof context->Rip;
        }
        /* NOLINTEND(performance-no-int-to-ptr) */
    }
}

static struct {
    struct clv_monitor monitor; /* one crash at a time */
    HANDLE has_come, is_traced;
    CONTEXT context;
    DWORD tracer;
} crash;

static void *await_crashes(void *unused)
{
    while (WaitForSingleObject(crash.has_come, INFINITE) == WAIT_OBJECT_0) {
        *last_words->frames = '\0';
        write_frames(&crash.context, last_words->frames);
        clv_flush_relay();
        SetEvent(crash.is_traced);
    }
    return unused;
}

/* Another thread does the work, since this one may have no stack left, or hold a lock. If that one
 * crashes on a spoilt stack, it must not take the first crash's place. */
static void trace(const EXCEPTION_POINTERS *exception)
{
    if (GetCurrentThreadId() == crash.tracer) {
        SetEvent(crash.is_traced);
        Sleep(INFINITE);
    }
    clv_lock(&crash.monitor);
    crash.context = *exception->ContextRecord;
    SetEvent(crash.has_come);
    WaitForSingleObject(crash.is_traced, MOST_SECONDS * 1000);
    clv_unlock(&crash.monitor);
}

static LONG WINAPI die(EXCEPTION_POINTERS *exception)
{
    trace(exception);
    last_words->is_exiting = true;
    TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* A driver's LLVM takes die()'s place, so a fault is traced as it happens, though the driver may
 * yet recover. No handler has room to run after a stack overflow. */
static LONG WINAPI notice(EXCEPTION_POINTERS *exception)
{
    DWORD code = exception->ExceptionRecord->ExceptionCode;

    if (code == EXCEPTION_STACK_OVERFLOW)
        die(exception);
    if (code >> 16 == 0xc000 || code == EXCEPTION_BREAKPOINT)
        trace(exception);
    return EXCEPTION_CONTINUE_SEARCH;
}

void clv_catch_crashes(void)
{
    clv_thread tracer;

    crash.has_come = CreateEventW(NULL, FALSE, FALSE, NULL);
    crash.is_traced = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (crash.has_come && crash.is_traced && clv_thread_start(&tracer, await_crashes, NULL) == 0) {
        crash.tracer = GetThreadId(tracer);
        SetUnhandledExceptionFilter(die);
    }
}

void clv_trace_crashes(void)
{
    if (crash.tracer)
        AddVectoredExceptionHandler(FALSE, notice);
}
