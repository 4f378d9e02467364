#include "os/commands.h"

#include "os/windows/win32.h"

#include <signal.h>
#include <string.h>

/* As the C library splits a command line: backslashes are special only before a quote. */
static wchar_t *join(const char *const *arguments)
{
    size_t size = 1;
    char *line, *end;
    wchar_t *wide;

    for (size_t i = 0; arguments[i]; i++)
        size += 2 * strlen(arguments[i]) + 3;
    end = line = calloc(size, 1);
    if (!line)
        return NULL;
    for (size_t i = 0; arguments[i]; i++) {
        bool is_quoted = !*arguments[i] || strpbrk(arguments[i], " \t\n\"");

        end += sprintf(end, "%s%s", i ? " " : "", is_quoted ? "\"" : "");
        for (const char *c = arguments[i]; *c; *end++ = *c++)
            if (is_quoted && strchr("\"", c[strspn(c, "\\")])) /* a quote, or the end */
                *end++ = '\\';
        end += sprintf(end, "%s", is_quoted ? "\"" : "");
    }
    wide = clv_widen(line);
    free(line);
    return wide;
}

/* CreateProcess() itself would look in the working folder, and hand a batch file to the shell. */
static int find_program(const char *name, wchar_t found[CLV_PATH_SIZE])
{
    char *path = clv_base_name(name) == name ? getenv("PATH") : _strdup(".");
    wchar_t *folders = path ? clv_widen(path) : NULL, *wide = clv_widen(name);
    char with_ending[CLV_PATH_SIZE];
    DWORD length =
        folders && wide ? SearchPathW(folders, wide, L".exe", CLV_PATH_SIZE, found, NULL) : 0;

    /* Such as python3.12, which seems to have an ending. */
    free(wide);
    snprintf(with_ending, sizeof with_ending, "%s.exe", name);
    wide = clv_widen(with_ending);
    if (!length && folders && wide)
        length = SearchPathW(folders, wide, NULL, CLV_PATH_SIZE, found, NULL);
    free(wide);
    free(folders);
    free(path);
    if (length < 4 || length >= CLV_PATH_SIZE)
        return ENOENT;
    return _wcsicmp(found + length - 4, L".bat") != 0 && _wcsicmp(found + length - 4, L".cmd") != 0
               ? 0
               : ENOEXEC;
}

int clv_run_command(const char *const *arguments, const char *log, int *status)
{
    wchar_t program[CLV_PATH_SIZE], *line;
    HANDLE handles[3] = { 0 };
    struct clv_child child;
    DWORD code = 0;
    int error = find_program(arguments[0], program);

    if (error)
        return error;
    line = join(arguments);
    if (!line)
        return errno;
    handles[1] = clv_inheritable(clv_open_handle(log, GENERIC_WRITE, CREATE_ALWAYS, 0));
    error = handles[1] ? 0 : errno == ENOENT ? ENOTDIR : errno; /* ENOENT would blame the program */
    if (!error) {
        handles[0] = clv_inheritable_null();
        handles[2] = clv_copy_handle(handles[1], true);
        error = clv_start_child(&child, program, line, handles, ARRAYSIZE(handles), 0);
    }
    clv_close_handles(handles, ARRAYSIZE(handles));
    free(line);
    if (error)
        return error;
    WaitForSingleObject(child.process, INFINITE);
    GetExitCodeProcess(child.process, &code);
    CloseHandle(child.process);
    CloseHandle(child.job);
    *status = code == STATUS_CONTROL_C_EXIT ? 128 + SIGINT
              : clv_is_exception(code)      ? 128 + SIGSEGV
                                            : (int)code;
    return 0;
}
