/* Worker processes, the channels to them, and the program's own signals and terminal. */
#ifndef CLV_OS_PROCESSES_H
#define CLV_OS_PROCESSES_H


#include <stdbool.h>
#include <stddef.h>

#define CLV_WORKER_NAME "clverify-worker"

/* One end of a two-way stream of bytes, or CLV_NO_CHANNEL. */
typedef int clv_channel;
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

/* A worker is two processes. One loads the driver. Its parent, the monitor, reports how it ended,
 * and ends it and whatever it started when the harness is gone. So nothing depends on what the
 * harness does with SIGCHLD, or on which of its threads started the worker. Zero is no process. */
struct clv_process {
    long monitor, worker, owner;
    clv_channel channel; /* to the worker */
    clv_channel control; /* to the monitor */
};

struct clv_process_end {
    int signal; /* or 0, and then it exited */
    int exit_status;
    bool came_from_outside; /* no fault in a process raises that signal */
    bool may_reach_us;      /* a scheduler or a shutdown sends it to every process */
};

/* The path of this program, for a static library that is its own worker. */
extern const char clv_own_program[];

int clv_process_start(struct clv_process *process, const char *path);

/* Bits of what clv_process_wait() finds. */
enum { CLV_CAN_RECEIVE = 1, CLV_CAN_SEND = 2, CLV_HAS_ENDED = 4, CLV_OTHER_CAN_RECEIVE = 8 };

/* `other` may be CLV_NO_CHANNEL. */
unsigned clv_process_wait(const struct clv_process *process, bool wants_to_send, clv_channel other, double seconds);
bool clv_process_is_suspended(const struct clv_process *process);

/* Kills what is left of it, and makes it zero. */
struct clv_process_end clv_process_stop(struct clv_process *process);

/* "ulimit -v" or the like if the worker is near that limit on its memory; else NULL. Without a
 * process, it looks at this one. */
const char *clv_memory_limit_at_hand(const struct clv_process *process);

/* For a program that clv_process_start() has started. Returns only in the process that is to load
 * the driver; CLV_NO_CHANNEL if the program was started in another way. */
clv_channel clv_become_worker(int argument_count, char **arguments);

/* "SIGSEGV" */
const char *clv_signal_name(int number);
void clv_sleep(double seconds);

/* The rest are for a program, and not for the library. */

/* Calls `handle` on a thread of its own for SIGINT, SIGTERM and SIGHUP, which CPU drivers would
 * otherwise catch. It must come before any other thread starts. */
int clv_watch_interrupts(void (*handle)(int number));

/* Passing a limit on a file's size is then an error like any full disk. */
void clv_ignore_file_size_signal(void);

/* 0 unless standard output is a terminal that can redraw a line. */
int clv_terminal_columns(void);

#endif
