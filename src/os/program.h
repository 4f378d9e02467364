/* The program's signals and terminal, which the library leaves alone. */
#ifndef CLV_OS_PROGRAM_H
#define CLV_OS_PROGRAM_H

/* Calls `handle` on a thread of its own for SIGINT, SIGTERM and SIGHUP, which CPU drivers would
 * otherwise catch. It must come before any other thread starts. */
int clv_watch_interrupts(void (*handle)(void));

/* Passing a limit on a file's size is then an error like any full disk. */
void clv_ignore_file_size_signal(void);

/* 0 unless standard output is a terminal that can redraw a line. */
int clv_terminal_columns(void);

#endif
