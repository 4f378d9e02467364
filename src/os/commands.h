/* Other programs, run to their end. */
#ifndef CLV_OS_COMMANDS_H
#define CLV_OS_COMMANDS_H

/* Runs arguments[0], found on the PATH, with no shell and no input; its standard output and error
 * go to the file `log`. Gives 0 or an errno (ENOENT if there is no such program). `*status` is its
 * exit status, or 128 plus the signal. */
int clv_run_command(const char *const *arguments, const char *log, int *status);

#endif
