/* Capturing a worker's standard output. Each C library in a process remembers the handle that it
 * started with, and a driver may have one linked in, out of reach. So before the driver is loaded,
 * that handle is made to stand for a pipe, which is relayed to wherever the output is wanted. */
#include "os/threads.h"
#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>

enum { RELAY_SIZE = 1 << 22, RELAY_MILLISECONDS = 20 };

static const wchar_t *const runtimes[] = { L"msvcrt.dll", L"ucrtbase.dll", L"ucrtbased.dll" };

static struct {
    struct clv_monitor monitor;
    HANDLE pipe, capture;
} relay;

/* Through void (*)(void), which matches every type of function. */
#define FUNCTION(module, name) ((__typeof__(&(name)))(void (*)(void))GetProcAddress(module, #name))

static void flush_runtimes(void)
{
    for (size_t i = 0; i < ARRAYSIZE(runtimes); i++) {
        HMODULE runtime = GetModuleHandleW(runtimes[i]);

        if (runtime)
            FUNCTION(runtime, fflush)(NULL);
    }
}

/* A new handle takes a value that is free, so one of the next few takes this one. */
static bool repoint(HANDLE value, HANDLE to)
{
    HANDLE others[1024], copy = NULL;
    size_t count = 0;

    CloseHandle(value);
    while (count < ARRAYSIZE(others) && (copy = clv_copy_handle(to, true)) && copy != value)
        others[count++] = copy;
    clv_close_handles(others, count);
    return copy == value;
}

static void drain(void)
{
    char bytes[1 << 14];

    for (DWORD size; PeekNamedPipe(relay.pipe, NULL, 0, NULL, &size, NULL) && size &&
                     ReadFile(relay.pipe, bytes, min(size, sizeof bytes), &size, NULL);)
        WriteFile(relay.capture ? relay.capture : GetStdHandle(STD_ERROR_HANDLE), bytes, size,
                  &size, NULL);
}

/* As the process ends, the thread that holds the lock may be gone. */
void clv_flush_relay(void)
{
    if (!TryAcquireSRWLockExclusive((SRWLOCK *)&relay.monitor.mutex))
        return;
    drain();
    clv_unlock(&relay.monitor);
}

static void *keep_relaying(void *unused)
{
    for (;; Sleep(RELAY_MILLISECONDS))
        clv_flush_relay();
    return unused;
}

static void relay_to(HANDLE capture)
{
    flush_runtimes();
    clv_lock(&relay.monitor);
    drain();
    relay.capture = capture;
    clv_unlock(&relay.monitor);
}

bool clv_relay_output(void)
{
    clv_thread thread;
    HANDLE inlet;
    bool is_relayed;

    if (!CreatePipe(&relay.pipe, &inlet, NULL, RELAY_SIZE))
        return false;
    is_relayed = repoint(GetStdHandle(STD_OUTPUT_HANDLE), inlet);
    CloseHandle(inlet);
    return is_relayed && clv_thread_start(&thread, keep_relaying, NULL) == 0;
}

void clv_silence_process(const char *log)
{
    HANDLE file = clv_open_handle(log, FILE_APPEND_DATA | SYNCHRONIZE, OPEN_ALWAYS, 0);

    if (file) {
        repoint(GetStdHandle(STD_ERROR_HANDLE), file);
        CloseHandle(file);
    }
}

int clv_capture_output(struct clv_capture *capture)
{
    if (!relay.pipe)
        return ENOTSUP;
    capture->file = clv_open_unnamed();
    if (!capture->file)
        return errno;
    relay_to(
        (HANDLE)_get_osfhandle(_fileno(capture->file))); /* NOLINT(performance-no-int-to-ptr) */
    return 0;
}

void clv_end_capture(struct clv_capture *capture)
{
    relay_to(NULL);
    /* Reading it as text takes away the carriage returns that the driver's C library put in. */
    _setmode(_fileno(capture->file), _O_TEXT);
    rewind(capture->file);
}
