/* The program's signals and terminal, which the library leaves alone. */
#ifndef CLV_OS_PROGRAM_H
#define CLV_OS_PROGRAM_H

/* Calls `handle` on a thread of its own for SIGINT, SIGTERM and SIGHUP, which CPU drivers would
 * otherwise catch; on Windows, for Ctrl-C, Ctrl-Break and the closing of the console. It must come
 * before any other thread starts. */
int clv_watch_interrupts(void (*handle)(void));

/* The first call in main(). Afterwards the arguments are in UTF-8, lines on the standard error do
 * not mix with a worker's, and passing a limit on a file's size is an error like any full disk. */
void clv_prepare_program(int *count, char ***arguments);

/* 0 unless standard output is a terminal that can redraw a line. */
int clv_terminal_columns(void);

#endif
