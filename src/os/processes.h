/* Worker processes, and the channels to them. */
#ifndef CLV_OS_PROCESSES_H
#define CLV_OS_PROCESSES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CLV_WORKER_NAME "clverify-worker"

/* From the library's folder. A Windows program finds its DLLs beside itself. */
#ifdef _WIN32
#define CLV_WORKER_PATH CLV_WORKER_NAME ".exe"
#else
#define CLV_WORKER_PATH "libclverify/" CLV_WORKER_NAME
#endif

/* One end of a two-way stream of bytes, or CLV_NO_CHANNEL. */
#ifdef _WIN32
typedef intptr_t clv_channel;
#else
typedef int clv_channel;
#endif
enum { CLV_NO_CHANNEL = -1 };

int clv_channel_pair(clv_channel ends[2]);

/* Also wakes a thread that is waiting on it, unless the other end is closed already. */
void clv_channel_hang_up(clv_channel channel);
void clv_channel_close(clv_channel *channel);

/* Each is false once the other end is gone. The first two move every byte. */
bool clv_channel_send(clv_channel channel, const void *bytes, size_t size);
bool clv_channel_receive(clv_channel channel, void *bytes, size_t size);
bool clv_channel_send_channel(clv_channel channel, clv_channel sent);
bool clv_channel_receive_channel(clv_channel channel, clv_channel *received);

/* These do not wait. They give how many bytes they moved, or -1 once the other end is gone. */
ptrdiff_t clv_channel_send_some(clv_channel channel, const void *bytes, size_t size);
ptrdiff_t clv_channel_receive_some(clv_channel channel, void *bytes, size_t size);

/* On Linux a worker is two processes. One loads the driver. Its parent, the monitor, reports how it
 * ended, and ends it and whatever it started when the harness is gone. So nothing depends on what
 * the harness does with SIGCHLD, or on which of its threads started the worker. On Windows a job
 * object does the monitor's work. Zero is no process. */
struct clv_process {
    long worker, owner;
    clv_channel channel; /* to the worker */
#ifdef _WIN32
    void *handle, *job;
    struct clv_last_words *last_words;
#else
    long monitor;
    clv_channel control; /* to the monitor */
    clv_channel trace;   /* from the worker, as it crashes */
#endif
};

enum { CLV_FRAMES_SIZE = 1024, CLV_KEPT_FRAMES = 12 };

struct clv_process_end {
    int signal; /* or 0, and then it exited; on Windows, an exception's code */
    int exit_status;
    bool came_from_outside; /* no fault in a process raises that signal */
    bool may_reach_us;      /* a scheduler or a shutdown sends it to every process */
    /* A line for each of the top frames at a crash, down to a kernel's own code. */
    char frames[CLV_FRAMES_SIZE];
};

/* The path of this program, for a static library that is its own worker. */
extern const char clv_own_program[];

int clv_process_start(struct clv_process *process, const char *path);

/* Not in a forked copy of the harness, where the worker is still the original's. */
bool clv_process_is_ours(const struct clv_process *process);

/* Bits of what clv_process_wait() finds. */
enum { CLV_CHANNEL_IS_READY = 1, CLV_HAS_ENDED = 2 };

unsigned clv_process_wait(const struct clv_process *process, bool wants_to_send, double seconds);
bool clv_process_await_end(const struct clv_process *process, double seconds);
bool clv_process_is_suspended(const struct clv_process *process);

/* Kills what is left of it, and makes it zero. */
struct clv_process_end clv_process_stop(struct clv_process *process);

/* "ulimit -v" or the like if the worker is near that limit on its memory; else NULL. Without a
 * process, it looks at this one. */
const char *clv_memory_limit_at_hand(const struct clv_process *process);

/* The bytes that new processes could take, within the limits of this one's control group. */
uint64_t clv_available_memory(void);

/* Claims one of this thread's CPUs, from 0, against every other claim on the machine. It lasts
 * until the channel is closed. False if another has it. */
bool clv_claim_cpu(size_t number, clv_channel *claim);

/* Whether clv_process_start() has started this program. If so, the second call returns only in the
 * process that is to load the driver. */
bool clv_was_started_as_worker(int argument_count, char **arguments);
clv_channel clv_become_worker(char **arguments);

/* Before the driver is loaded. From then on its output goes to a file of that name in the folder,
 * and so do its temporary files, as far as they can be steered. It caches no program and dumps no
 * core. */
#define CLV_OUTPUT_NAME "output"
void clv_confine_worker(const char *folder);

/* A worker calls the first before it loads the driver, whose own handlers then come first. It calls
 * the second afterwards, since that loads the unwinder, and a driver may bring a newer one. */
void clv_catch_crashes(void);
void clv_trace_crashes(void);

/* Defines a function that runs before main() and the program's own constructors, with main()'s
 * arguments, if the program has a worker's name. */
#define CLV_BEFORE_MAIN(name)                                                                      \
    static void name(int argument_count, char **arguments);                                        \
    __attribute__((constructor(102))) static void call_##name(void)                                \
    {                                                                                              \
        clv_call_if_worker(name);                                                                  \
    }                                                                                              \
    static void name(int argument_count, char **arguments)

void clv_call_if_worker(void (*function)(int argument_count, char **arguments));

/* "SIGSEGV", or "EXCEPTION_ACCESS_VIOLATION" */
const char *clv_signal_name(int number);
void clv_sleep(double seconds);

#endif
