/* What the files of this folder share. */
#ifndef CLV_OS_WINDOWS_WIN32_H
#define CLV_OS_WINDOWS_WIN32_H

#include "os/common/primitives.h"
#include "os/processes.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* GetLastError() as an errno, which errno gets too. */
int clv_last_errno(void);

/* Between UTF-8 and UTF-16, for free(). NULL with the cause in errno. */
wchar_t *clv_widen(const char *text);
char *clv_narrow(const wchar_t *text);

/* A whole path, in the form that may be longer than MAX_PATH if it is. False with errno. */
bool clv_wide_path(const char *path, wchar_t wide[CLV_PATH_SIZE]);

/* Back again, with forward slashes. */
bool clv_narrow_path(const wchar_t *wide, char path[CLV_PATH_SIZE]);

/* Others may read, write, move and delete it meanwhile, as on Linux. NULL with errno. */
HANDLE clv_open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags);

/* A name in the temporary folder that nothing is likely to have. */
void clv_name_temporary(char path[CLV_PATH_SIZE]);

/* Or NULL. */
HANDLE clv_copy_handle(HANDLE handle, bool is_inherited);

DWORD clv_milliseconds(double seconds);

/* Takes over the handle, even when it gives CLV_NO_CHANNEL. */
clv_channel clv_channel_of(HANDLE handle);
HANDLE clv_channel_handle(clv_channel channel);

/* Names the process at the other end, to which clv_channel_send_channel() hands handles. */
void clv_channel_set_peer(clv_channel channel, HANDLE process);

/* An event that is set once the channel is ready. */
HANDLE clv_channel_event(clv_channel channel, bool wants_to_send);

/* A program in a job, which kills it and all that it starts once the job's handle is closed. */
struct clv_child {
    HANDLE process, job;
};

/* The child inherits only these, which must be inheritable: input, output, error, then any more. */
int clv_start_child(struct clv_child *child, const wchar_t *program, wchar_t *command_line,
                    HANDLE *handles, size_t handle_count, DWORD flags);

/* For those handles. The first takes over one that may be NULL, and the second opens NUL. */
HANDLE clv_inheritable(HANDLE handle);
HANDLE clv_inheritable_null(void);
void clv_close_handles(HANDLE *handles, size_t count);

/* Whether an exit code is that of a crash. */
bool clv_is_exception(DWORD code);

/* Memory that a worker shares with its harness, which reads it once the worker has ended. */
struct clv_last_words {
    bool is_exiting; /* of its own accord */
    char frames[CLV_FRAMES_SIZE];
};

/* Of a DLL that is loaded. */
bool clv_module_path(HMODULE module, char path[CLV_PATH_SIZE]);

/* From then on a worker's standard output goes through a pipe, to the standard error or a capture.
 */
bool clv_relay_output(void);
void clv_flush_relay(void);

#endif
