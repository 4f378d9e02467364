/* The stack of a worker that crashes. */
#define _GNU_SOURCE
#include "os/linux/children.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#else /* musl cannot unwind, so a crash has no frames */
#define backtrace(frames, most) ((void)(frames))
#define backtrace_symbols_fd(frames, count, descriptor) (count)
#endif

enum { MOST_FRAMES = 24, LONGEST_FRAME = 160, MOST_SECONDS = 5 };

static volatile sig_atomic_t fatal_signal, can_trace;

static void die(int unused)
{
    (void)unused;
    raise(fatal_signal);
}

/* NOLINTBEGIN(bugprone-signal-handler, cert-sig30-c): neither call allocates, once the first has
 * run. The alarm is for a crash that holds a lock of theirs. */
static void trace(int number)
{
    void *frames[MOST_FRAMES];

    fatal_signal = number;
    signal(SIGALRM, die);
    alarm(MOST_SECONDS);
    if (can_trace)
        backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), CLV_TRACE_CHANNEL);
    raise(number);
}
/* NOLINTEND(bugprone-signal-handler, cert-sig30-c) */

void clv_catch_crashes(void)
{
    static const int signals[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP };
    const struct sigaction action = { .sa_handler = trace,
                                      .sa_flags = (int)SA_RESETHAND | SA_NODEFER | SA_ONSTACK };
    struct sigaction earlier;

    /* A sanitizer's own report says more. */
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        if (sigaction(signals[i], NULL, &earlier) == 0 && earlier.sa_handler == SIG_DFL)
            sigaction(signals[i], &action, NULL);
}

void clv_trace_crashes(void)
{
    void *frame;

    backtrace(&frame, 1);
    can_trace = 1;
}

/* The frames of the handler, of a sanitizer and of abort(). */
static bool is_ours_or_runtimes(const char *frame)
{
    static const char *const starts[] = { "libc.so",        "libstdc++",    "libgcc_s",
                                          "libasan",        "libtsan",      "libclang_rt",
                                          "libclverify.so", CLV_WORKER_NAME };

    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (!strncmp(frame, starts[i], strlen(starts[i])))
            return true;
    return false;
}

void clv_read_frames(clv_channel channel, char frames[CLV_FRAMES_SIZE])
{
    char trace[1 << 14], *rest;
    ptrdiff_t size = clv_channel_receive_some(channel, trace, sizeof trace - 1);
    size_t length = 0, count = 0;

    trace[size > 0 ? size : 0] = frames[0] = '\0';
    for (char *line = strtok_r(trace, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        const char *slash = memrchr(line, '/', strcspn(line, "("));
        const char *frame = slash ? slash + 1 : line;

        line[strcspn(line, "[")] = '\0';
        /* A kernel's code lies in no file, or in one that is named anew for each program. */
        if (!*frame || strstr(frame, "clv_kernel_"))
            break;
        if (is_ours_or_runtimes(frame))
            continue;
        if (count++ == CLV_KEPT_FRAMES ||
            length + strnlen(frame, LONGEST_FRAME) + 2 > CLV_FRAMES_SIZE)
            break;
        length += (size_t)sprintf(frames + length, "%.*s\n", LONGEST_FRAME, frame);
    }
}
