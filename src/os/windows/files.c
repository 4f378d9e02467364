#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

HANDLE clv_open_handle(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t wide[CLV_PATH_SIZE];
    HANDLE file;

    if (!strcmp(path, "/dev/stdout") || !strcmp(path, "/dev/stderr"))
        file = clv_copy_handle(
            GetStdHandle(strcmp(path, "/dev/stdout") ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE),
            false);
    else if (clv_wide_path(path, wide))
        file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           NULL, disposition, flags, NULL);
    else
        return NULL;
    if (file && file != INVALID_HANDLE_VALUE)
        return file;
    if (clv_last_errno() == EACCES && !(flags & FILE_FLAG_BACKUP_SEMANTICS))
        errno = clv_file_status(path).is_folder ? EISDIR : EACCES;
    return NULL;
}

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

/* These two take over the handle, which may be NULL. */
static int descriptor_of(HANDLE file, int flags)
{
    int descriptor = file ? _open_osfhandle((intptr_t)file, flags | _O_NOINHERIT) : -1;

    if (file && descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

static FILE *stream_of(HANDLE file, const char *mode)
{
    int descriptor = descriptor_of(file, *mode == 'a' ? _O_APPEND : 0);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, mode);

    if (descriptor >= 0 && !stream)
        _close(descriptor);
    return stream;
}

static struct clv_file_status status_of(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION info;
    bool is_folder;

    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info))
        return (struct clv_file_status){ .exists = true };
    is_folder = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (struct clv_file_status){ true,
                                     !is_folder,
                                     is_folder,
                                     (uint64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                                     info.dwVolumeSerialNumber,
                                     (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow };
}

static HANDLE open_to_ask(const char *path, DWORD access, DWORD flags)
{
    return clv_open_handle(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

struct clv_file_status clv_file_status(const char *path)
{
    struct clv_file_status status = { 0 };
    HANDLE file;

    /* To open a pipe would use it up. */
    if (!_strnicmp(path, "\\\\.\\pipe\\", strlen("\\\\.\\pipe\\")))
        return (struct clv_file_status){ .exists = true };
    file = open_to_ask(path, FILE_READ_ATTRIBUTES, 0);
    if (file) {
        status = status_of(file);
        CloseHandle(file);
    }
    return status;
}

static int check_opens(HANDLE file)
{
    return file && CloseHandle(file) ? 0 : errno;
}

int clv_check_name(const char *path)
{
    return check_opens(open_to_ask(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT));
}

int clv_check_access(const char *path)
{
    struct clv_file_status status = clv_file_status(path);

    if (status.exists && !status.is_regular && !status.is_folder)
        return 0;
    return check_opens(open_to_ask(path, FILE_WRITE_DATA, 0));
}

int clv_resolve_path(const char *path, char real[CLV_PATH_SIZE])
{
    HANDLE file = open_to_ask(path, FILE_READ_ATTRIBUTES, 0);
    wchar_t wide[CLV_PATH_SIZE];
    DWORD length;

    if (!file)
        return errno;
    length = GetFinalPathNameByHandleW(file, wide, CLV_PATH_SIZE, 0);
    CloseHandle(file);
    /* Some RAM disks cannot tell. */
    if ((!length || length >= CLV_PATH_SIZE) && !clv_wide_path(path, wide))
        return errno;
    return clv_narrow_path(wide, real) ? 0 : errno;
}

const char *clv_base_name(const char *path)
{
    const char *name = *path && path[1] == ':' ? path + 2 : path;

    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    return name;
}

bool clv_is_absolute(const char *path)
{
    return *path && (strchr("/\\", *path) || path[1] == ':');
}

FILE *clv_open_to_read(const char *path)
{
    return stream_of(clv_open_handle(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
}

FILE *clv_open_to_append(const char *path)
{
    return stream_of(clv_open_handle(path, GENERIC_WRITE, OPEN_ALWAYS, 0), "ab");
}

/* Permissions come from the folder. */
FILE *clv_open_draft(const char *path, const char *earlier)
{
    (void)earlier;
    return stream_of(clv_open_handle(path, GENERIC_WRITE, CREATE_ALWAYS, 0), "wb");
}

FILE *clv_open_unnamed(void)
{
    char path[CLV_PATH_SIZE];

    clv_name_temporary(path);
    return stream_of(clv_open_handle(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                                     FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE),
                     "w+b");
}

/* A read moves the file's one position, so that is put back. */
int clv_read_at(FILE *file, uint64_t offset, void *bytes, size_t size)
{
    int64_t position;
    bool is_read;

    _lock_file(file);
    errno = EIO;
    position = ftello64(file);
    is_read = position >= 0 && fseeko64(file, (int64_t)offset, SEEK_SET) == 0 &&
              fread(bytes, 1, size, file) == size;
    is_read &= fseeko64(file, position, SEEK_SET) == 0;
    _unlock_file(file);
    return is_read ? 0 : errno;
}

/* The descriptor appends, so its position does not matter. */
ptrdiff_t clv_read_some_at(int descriptor, uint64_t offset, void *bytes, size_t size)
{
    return _lseeki64(descriptor, (int64_t)offset, SEEK_SET) < 0
               ? -1
               : _read(descriptor, bytes, (unsigned)size);
}

int clv_write_all(int descriptor, const char *bytes, size_t size)
{
    for (int written; size; bytes += written, size -= (size_t)written) {
        written = _write(descriptor, bytes, size < INT_MAX ? (unsigned)size : INT_MAX);
        if (written <= 0)
            return written ? errno : ENOSPC;
    }
    return 0;
}

int clv_truncate(int descriptor, uint64_t size)
{
    if (_lseeki64(descriptor, (int64_t)size, SEEK_SET) < 0)
        return errno;
    return SetEndOfFile(handle_of(descriptor)) ? 0 : clv_last_errno();
}

int clv_sync(int descriptor, bool is_new)
{
    (void)is_new;
    return FlushFileBuffers(handle_of(descriptor)) ? 0 : clv_last_errno();
}

/* Flushing a file, or moving it with MOVEFILE_WRITE_THROUGH, has written its name. */
void clv_sync_folder_of(const char *path)
{
    (void)path;
}

int clv_copy_file(const char *from, const char *to)
{
    wchar_t wide_from[CLV_PATH_SIZE], wide_to[CLV_PATH_SIZE];
    HANDLE copy;
    int error;

    if (!clv_wide_path(from, wide_from) || !clv_wide_path(to, wide_to))
        return errno;
    if (!CopyFileW(wide_from, wide_to, TRUE))
        return clv_last_errno();
    copy = open_to_ask(to, GENERIC_WRITE, 0);
    if (!copy)
        return errno;
    error = FlushFileBuffers(copy) ? 0 : clv_last_errno();
    CloseHandle(copy);
    return error;
}

/* A virus scanner opens each new file for a moment, and then it cannot be moved or replaced. */
int clv_rename_file(const char *from, const char *to)
{
    enum { TRIES = 20, MILLISECONDS_BETWEEN = 50 };
    wchar_t wide_from[CLV_PATH_SIZE], wide_to[CLV_PATH_SIZE];

    if (!clv_wide_path(from, wide_from) || !clv_wide_path(to, wide_to))
        return errno;
    for (int tries = TRIES;
         !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         Sleep(MILLISECONDS_BETWEEN))
        if ((clv_last_errno() != EACCES && errno != EBUSY) || !--tries)
            return errno;
    return 0;
}

int clv_remove_file(const char *path)
{
    wchar_t wide[CLV_PATH_SIZE];

    return !clv_wide_path(path, wide) ? errno : DeleteFileW(wide) ? 0 : clv_last_errno();
}

int clv_locked_file_open(struct clv_locked_file *file, const char *path)
{
    struct clv_file_status status = clv_file_status(path);
    DWORD access = GENERIC_WRITE | (status.exists && !status.is_regular ? 0 : GENERIC_READ);
    int descriptor = descriptor_of(clv_open_handle(path, access, OPEN_ALWAYS, 0), _O_APPEND);
    /* A lock keeps readers out, so it is on a byte far past the end. */
    OVERLAPPED place = { .OffsetHigh = 1 << 30 };

    if (descriptor < 0)
        return errno;
    status = status_of(handle_of(descriptor));
    *file = (struct clv_locked_file){ true, status.is_regular, descriptor, status.size };
    if (!status.is_regular)
        return 0;
    if (!LockFileEx(handle_of(descriptor), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0,
                    1, 0, &place) &&
        GetLastError() == ERROR_LOCK_VIOLATION)
        return EWOULDBLOCK;
    return clv_file_status(path).inode == status.inode ? 0 : EWOULDBLOCK;
}
