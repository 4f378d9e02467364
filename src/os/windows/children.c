/* What workers and commands share. */
#include "os/windows/win32.h"

#ifndef PROC_THREAD_ATTRIBUTE_JOB_LIST /* older headers lack it */
#define PROC_THREAD_ATTRIBUTE_JOB_LIST (PROC_THREAD_ATTRIBUTE_INPUT | 13)
#endif

/* The child is born in its job, so that it cannot outlive a parent that is killed just then. */
int clv_start_child(struct clv_child *child, const wchar_t *program, wchar_t *command_line,
                    HANDLE *handles, size_t handle_count, DWORD flags)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
    };
    void *attributes[32];
    STARTUPINFOEXW start = { .StartupInfo = { .cb = sizeof start,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = handles[0],
                                              .hStdOutput = handles[1],
                                              .hStdError = handles[2] },
                             .lpAttributeList = (void *)attributes };
    PROCESS_INFORMATION started = { 0 };
    HANDLE job = CreateJobObjectW(NULL, NULL);
    int error = 0;

    /* Or a harness without a console would see one open. */
    flags |= EXTENDED_STARTUPINFO_PRESENT | (GetConsoleCP() ? 0 : DETACHED_PROCESS);
    if (!job)
        return clv_last_errno();
    InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &(SIZE_T){ sizeof attributes });
    if (!SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) ||
        !UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                   (void *)handles, handle_count * sizeof *handles, NULL, NULL) ||
        !UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST,
                                   (void *)&job, sizeof job, NULL, NULL) ||
        !CreateProcessW(program, command_line, NULL, NULL, TRUE, flags, NULL, NULL,
                        &start.StartupInfo, &started))
        error = clv_last_errno();
    DeleteProcThreadAttributeList(start.lpAttributeList);
    CloseHandle(error ? job : started.hThread);
    *child = (struct clv_child){ started.hProcess, error ? NULL : job };
    return error;
}

HANDLE clv_inheritable(HANDLE handle)
{
    HANDLE copy = handle ? clv_copy_handle(handle, true) : NULL;

    if (handle)
        CloseHandle(handle);
    return copy;
}

HANDLE clv_inheritable_null(void)
{
    return clv_inheritable(clv_open_handle("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, 0));
}

void clv_close_handles(HANDLE *handles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (handles[i])
            CloseHandle(handles[i]);
}

bool clv_is_exception(DWORD code)
{
    /* Codes such as exit(-1)'s have a bit set that every exception's has clear. */
    return code >> 31 && !(code & 1 << 28);
}
