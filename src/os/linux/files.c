#define _GNU_SOURCE
#include "os/files.h"

#include "os/common/primitives.h"
#include "os/linux/children.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

struct clv_file_status clv_file_status(const char *path)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return (struct clv_file_status){ 0 };
    return (struct clv_file_status){ true,
                                     S_ISREG(status.st_mode),
                                     S_ISDIR(status.st_mode),
                                     (uint64_t)status.st_size,
                                     status.st_dev,
                                     status.st_ino };
}

FILE *clv_open_to_read(const char *path)
{
    return fopen(path, "re");
}

FILE *clv_open_to_append(const char *path)
{
    return fopen(path, "ae");
}

const char *clv_temporary_folder(void)
{
    /* Android and small containers have no /tmp. */
    static const char *const usual[] = { "/tmp", "/var/tmp", "/data/local/tmp" };
    const char *folder = getenv("TMPDIR");

    if (folder && *folder)
        return folder;
    for (size_t i = 0; i < sizeof usual / sizeof *usual; i++)
        if (access(usual[i], W_OK | X_OK) == 0)
            return usual[i];
    return ".";
}

FILE *clv_open_unnamed(void)
{
    char path[PATH_MAX];
    int descriptor;
    FILE *file;

    snprintf(path, sizeof path, "%s/clverify-XXXXXX", clv_temporary_folder());
    descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    unlink(path);
    file = fdopen(descriptor, "w+");
    if (!file)
        close(descriptor);
    return file;
}

int clv_make_temporary_folder(char **path)
{
    int error;

    if (asprintf(path, "%s/clverify-XXXXXX", clv_temporary_folder()) < 0)
        *path = NULL;
    if (*path && mkdtemp(*path))
        return 0;
    error = errno;
    free(*path);
    *path = NULL;
    return error;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind;
    if (place->level)
        remove(path);
    return 0;
}

void clv_empty_folder(const char *path, bool removes_folder)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    if (removes_folder)
        rmdir(path);
}

int clv_read_at(FILE *file, uint64_t offset, void *bytes, size_t size)
{
    ssize_t got = fflush(file) == 0 ? pread(fileno(file), bytes, size, (off_t)offset) : -1;

    return got < 0 ? errno : (size_t)got == size ? 0 : EIO;
}

int clv_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    bool goes_on = true;

    if (count < 0)
        return errno;
    for (int i = 0; i < count; i++) {
        goes_on = goes_on && (*entries[i]->d_name == '.' || visit(user, entries[i]->d_name));
        free(entries[i]);
    }
    free((void *)entries);
    return 0;
}

int clv_write_all(int descriptor, const char *bytes, size_t size)
{
    for (ssize_t written; size; bytes += written, size -= (size_t)written) {
        written = CLV_RETRY(write(descriptor, bytes, size));
        if (written < 0)
            return errno;
    }
    return 0;
}

void clv_sync_folder_of(const char *path)
{
    char target[PATH_MAX];
    int folder = realpath(path, target) ? open(dirname(target), O_RDONLY | O_CLOEXEC) : -1;

    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

int clv_copy_file(const char *from, const char *to)
{
    int in = open(from, O_RDONLY | O_CLOEXEC), out = -1, error;
    struct stat status;
    char block[1 << 14];
    ssize_t got = -1;

    if (in >= 0 && fstat(in, &status) == 0)
        out = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777);
    while (out >= 0 && (got = read(in, block, sizeof block)) > 0 &&
           !clv_write_all(out, block, (size_t)got))
        continue;
    error = got == 0 && fsync(out) == 0 ? 0 : errno;
    if (error && out >= 0)
        unlink(to);
    if (out >= 0)
        close(out);
    if (in >= 0)
        close(in);
    return error;
}

int clv_locked_file_open(struct clv_locked_file *file, const char *path)
{
    struct clv_file_status before = clv_file_status(path);
    int access = before.exists && !before.is_regular ? O_WRONLY : O_RDWR;
    int descriptor = open(path, access | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    struct stat status;

    if (descriptor < 0)
        return errno;
    *file = (struct clv_locked_file){ .is_open = true, .descriptor = descriptor };
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    file->is_regular = true;
    file->length = (uint64_t)status.st_size;
    clv_sync_folder_of(path);
    /* Some network file systems have no locks, and must do without. Another process may also have
     * moved the file since it was opened. */
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return EWOULDBLOCK;
    return clv_file_status(path).inode == status.st_ino ? 0 : EWOULDBLOCK;
}

char *clv_working_folder(void)
{
    return getcwd(NULL, 0);
}

int clv_set_working_folder(const char *path)
{
    return chdir(path) == 0 ? 0 : errno;
}

const char *clv_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

bool clv_is_absolute(const char *path)
{
    return *path == '/';
}

int clv_remove_file(const char *path)
{
    return unlink(path) == 0 ? 0 : errno;
}

int clv_resolve_path(const char *path, char real[CLV_PATH_SIZE])
{
    return realpath(path, real) ? 0 : errno;
}

int clv_check_name(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 ? 0 : errno;
}

int clv_check_access(const char *path)
{
    return access(path, W_OK) == 0 ? 0 : errno;
}

int clv_make_one_folder(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int clv_rename_file(const char *from, const char *to)
{
    return rename(from, to) == 0 ? 0 : errno;
}

FILE *clv_open_draft(const char *path, const char *earlier)
{
    FILE *file = fopen(path, "we");
    struct stat status;

    if (file && stat(earlier, &status) == 0)
        fchmod(fileno(file), status.st_mode & 0777);
    return file;
}

ptrdiff_t clv_read_some_at(int descriptor, uint64_t offset, void *bytes, size_t size)
{
    return pread(descriptor, bytes, size, (off_t)offset);
}

int clv_truncate(int descriptor, uint64_t size)
{
    return ftruncate(descriptor, (off_t)size) == 0 ? 0 : errno;
}

int clv_sync(int descriptor, bool is_new)
{
    return (is_new ? fsync : fdatasync)(descriptor) == 0 ? 0 : errno;
}
