/* Between Windows's errors, strings and paths and the library's. */
#include "os/windows/win32.h"

#include <string.h>

#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX L"\\\\?\\UNC"

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT:
    case ERROR_NO_SYSTEM_RESOURCES:
        return ENOMEM;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_PARAMETER:
    case ERROR_INVALID_FUNCTION:
        return EINVAL;
    case ERROR_BAD_EXE_FORMAT:
    case ERROR_EXE_MACHINE_TYPE_MISMATCH:
        return ENOEXEC;
    case ERROR_DIRECTORY:
        return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER:
        return ENAMETOOLONG;
    case ERROR_NO_UNICODE_TRANSLATION:
        return EILSEQ;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return EPIPE;
    default:
        return EIO;
    }
}

int clv_last_errno(void)
{
    return errno = errno_of(GetLastError());
}

wchar_t *clv_widen(const char *text)
{
    int count = (int)strlen(text) + 1;
    wchar_t *wide = malloc((size_t)count * sizeof *wide);

    if (wide && !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, count)) {
        free(wide);
        errno = EILSEQ;
        return NULL;
    }
    return wide;
}

char *clv_narrow(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);

    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

bool clv_wide_path(const char *path, wchar_t wide[CLV_PATH_SIZE])
{
    enum { LONGEST_PLAIN = MAX_PATH - 13, ROOM = CLV_PATH_SIZE - 16 };
    wchar_t *given = clv_widen(path), whole[ROOM];
    DWORD length = given && *given ? GetFullPathNameW(given, ROOM, whole, NULL) : 0;
    bool is_share;

    if (given)
        errno = length ? ENAMETOOLONG : *given ? clv_last_errno() : ENOENT;
    free(given);
    if (!length || length >= ROOM)
        return false;
    is_share = whole[0] == '\\';
    if (length <= LONGEST_PLAIN || (is_share && wcschr(L"?.", whole[2])))
        wcscpy(wide, whole);
    else
        wcscat(wcscpy(wide, is_share ? LONG_SHARE_PREFIX : LONG_PREFIX), whole + is_share);
    return true;
}

bool clv_narrow_path(const wchar_t *wide, char path[CLV_PATH_SIZE])
{
    bool is_share = !wcsncmp(wide, LONG_SHARE_PREFIX L"\\", wcslen(LONG_SHARE_PREFIX) + 1);

    if (!wcsncmp(wide, LONG_PREFIX, wcslen(LONG_PREFIX)))
        wide += wcslen(is_share ? LONG_SHARE_PREFIX : LONG_PREFIX);
    *path = '/';
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path + is_share, CLV_PATH_SIZE - 1, NULL,
                             NULL)) {
        *path = '\0';
        return !clv_last_errno();
    }
    while ((path = strchr(path, '\\')))
        *path = '/';
    return true;
}

HANDLE clv_copy_handle(HANDLE handle, bool is_inherited)
{
    HANDLE self = GetCurrentProcess(), copy;

    if (handle == INVALID_HANDLE_VALUE) /* which is also this process's */
        return NULL;
    return DuplicateHandle(self, handle, self, &copy, 0, is_inherited, DUPLICATE_SAME_ACCESS)
               ? copy
               : NULL;
}

DWORD clv_milliseconds(double seconds)
{
    return (DWORD)ceil(fmin(fmax(seconds * 1000, 0), INFINITE - 1));
}

char *clv_get_variable(const char *name)
{
    wchar_t *wide = clv_widen(name), value[1 << 15];
    DWORD length;

    SetLastError(0);
    *value = 0;
    length = wide ? GetEnvironmentVariableW(wide, value, ARRAYSIZE(value)) : 0;
    if (!wide || length >= ARRAYSIZE(value) || GetLastError() == ERROR_ENVVAR_NOT_FOUND) {
        free(wide);
        return NULL;
    }
    free(wide);
    return clv_narrow(value);
}

void clv_set_variable(const char *name, const char *value)
{
    wchar_t *wide_name = clv_widen(name), *wide_value = clv_widen(value);

    if (wide_name && wide_value)
        _wputenv_s(wide_name, wide_value);
    free(wide_name);
    free(wide_value);
}
