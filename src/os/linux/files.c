#define _GNU_SOURCE
#include "os/files.h"

#include "os/linux/children.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdatomic.h>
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

bool clv_names_a_stream(const char *path)
{
    return !strncmp(path, "/dev/std", strlen("/dev/std")) ||
           !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
           !strncmp(path, "/proc/", strlen("/proc/"));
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

int clv_check_writable(const char *path)
{
    char copy[PATH_MAX];
    struct stat status;

    snprintf(copy, sizeof copy, "%s", path);
    if (stat(path, &status) != 0)
        return *path && errno == ENOENT && access(dirname(copy), W_OK) == 0 ? 0 : errno;
    return S_ISDIR(status.st_mode) ? EISDIR : access(path, W_OK) == 0 ? 0 : errno;
}

int clv_make_folder(const char *path)
{
    char partial[PATH_MAX];

    snprintf(partial, sizeof partial, "%s", path);
    for (char *slash = partial; *slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(partial, 0777);
    }
    if (mkdir(path, 0777) == 0)
        return 0;
    return errno == EEXIST && clv_file_status(path).is_folder && access(path, W_OK) == 0 ? 0
                                                                                         : errno;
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

static int write_all(int descriptor, const char *bytes, size_t size)
{
    for (ssize_t written; size; bytes += written, size -= (size_t)written) {
        written = CLV_RETRY(write(descriptor, bytes, size));
        if (written < 0)
            return errno;
    }
    return 0;
}

/* Makes a new name last through a power cut, where the file system can. */
static void sync_folder_of(const char *path)
{
    char target[PATH_MAX];
    int folder = realpath(path, target) ? open(dirname(target), O_RDONLY | O_CLOEXEC) : -1;

    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static int copy_file(const char *from, const char *to)
{
    int in = open(from, O_RDONLY | O_CLOEXEC), out = -1, error;
    struct stat status;
    char block[1 << 14];
    ssize_t got = -1;

    if (in >= 0 && fstat(in, &status) == 0)
        out = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777);
    while (out >= 0 && (got = read(in, block, sizeof block)) > 0 &&
           !write_all(out, block, (size_t)got))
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

int clv_keep_earlier_file(const char *path, bool moves, char **kept)
{
    char target[PATH_MAX], spare[PATH_MAX + 16];
    struct stat status;
    unsigned number = 0;

    *kept = NULL;
    if (!realpath(path, target))
        return errno;
    do
        snprintf(spare, sizeof spare, "%s.%u", target, ++number);
    while (lstat(spare, &status) == 0);
    *kept = malloc(strlen(spare) + 1);
    if (!*kept)
        return ENOMEM;
    memcpy(*kept, spare, strlen(spare) + 1);
    return !moves ? copy_file(target, spare) : rename(target, spare) == 0 ? 0 : errno;
}

static int finish_new_file(struct clv_new_file *file, int error)
{
    if (error && file->draft)
        unlink(file->draft);
    free(file->target);
    *file = (struct clv_new_file){ 0 };
    return error;
}

int clv_new_file_open(struct clv_new_file *file, const char *path)
{
    static atomic_uint drafts;
    struct stat status;
    bool exists = stat(path, &status) == 0;

    *file = (struct clv_new_file){ 0 };
    if (exists && (!S_ISREG(status.st_mode) || clv_names_a_stream(path)))
        return (file->file = clv_open_to_append(path)) ? 0 : errno;
    if (exists && access(path, W_OK) != 0)
        return errno;
    file->target = malloc(2 * PATH_MAX + 64);
    if (!file->target)
        return ENOMEM;
    if (!realpath(path, file->target))
        snprintf(file->target, PATH_MAX, "%s", path);
    file->draft = memcpy(file->target + PATH_MAX, file->target, PATH_MAX);
    snprintf(file->draft + strlen(file->draft), 64, ".%ld-%u.part", (long)getpid(),
             atomic_fetch_add(&drafts, 1));
    file->file = fopen(file->draft, "we");
    if (file->file && exists)
        fchmod(fileno(file->file), status.st_mode & 0777);
    return file->file ? 0 : finish_new_file(file, errno);
}

int clv_new_file_commit(struct clv_new_file *file, bool is_durable)
{
    /* The cause of an earlier error is gone, so one more byte brings it back. */
    bool is_written = (!ferror(file->file) || fputc('\n', file->file) != EOF) &&
                      fflush(file->file) == 0 && !ferror(file->file) &&
                      (!file->draft || !is_durable || fsync(fileno(file->file)) == 0);
    int error = is_written ? 0 : errno ? errno : EIO;

    if (fclose(file->file) != 0 && !error)
        error = errno;
    if (!error && file->draft && rename(file->draft, file->target) != 0)
        error = errno;
    return finish_new_file(file, error);
}

void clv_new_file_abandon(struct clv_new_file *file)
{
    fclose(file->file);
    finish_new_file(file, ECANCELED);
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
    sync_folder_of(path);
    /* Some network file systems have no locks, and must do without. Another process may also have
     * moved the file since it was opened. */
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return EWOULDBLOCK;
    return clv_file_status(path).inode == status.st_ino ? 0 : EWOULDBLOCK;
}

int clv_locked_file_append(struct clv_locked_file *file, const char *bytes, size_t size)
{
    int error = write_all(file->descriptor, bytes, size);

    if (!error)
        file->length += size;
    else if (file->is_regular && ftruncate(file->descriptor, (off_t)file->length) != 0)
        return errno;
    return error;
}

static bool starts_with(int descriptor, const char *bytes, size_t size)
{
    char block[1 << 14];

    for (size_t done = 0; done < size;) {
        ssize_t got = pread(descriptor, block,
                            size - done < sizeof block ? size - done : sizeof block, (off_t)done);

        if (got <= 0 || memcmp(block, bytes + done, (size_t)got) != 0)
            return false;
        done += (size_t)got;
    }
    return true;
}

int clv_locked_file_replace(struct clv_locked_file *file, const char *path, const char *bytes,
                            size_t size)
{
    struct clv_locked_file next = { 0 };
    struct clv_new_file draft;
    int error;

    if (starts_with(file->descriptor, bytes, size)) {
        file->length = size;
        return ftruncate(file->descriptor, (off_t)size) == 0 ? 0 : errno;
    }
    error = clv_new_file_open(&draft, path);
    if (error)
        return error;
    error = draft.draft ? clv_locked_file_open(&next, draft.draft) : EINVAL;
    if (!error)
        error = clv_locked_file_append(&next, bytes, size);
    if (error)
        clv_new_file_abandon(&draft);
    else
        error = clv_new_file_commit(&draft, true);
    clv_locked_file_close(error ? &next : file);
    if (!error)
        *file = next;
    sync_folder_of(path);
    return error;
}

int clv_locked_file_sync(const struct clv_locked_file *file)
{
    return !file->is_regular || fdatasync(file->descriptor) == 0 || errno == EINVAL ? 0 : errno;
}

int clv_locked_file_close(struct clv_locked_file *file)
{
    int error = !file->is_open || close(file->descriptor) == 0 ? 0 : errno;

    *file = (struct clv_locked_file){ 0 };
    return error;
}

char *clv_working_folder(void)
{
    return getcwd(NULL, 0);
}

int clv_set_working_folder(const char *path)
{
    return chdir(path) == 0 ? 0 : errno;
}
