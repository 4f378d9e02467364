#define _GNU_SOURCE /* for mkostemp() */
#include "results/writer.h"

#include "output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(const char *action, const char *path)
{
    return output_cannot(action, "results", path, errno);
}

static bool open_file(struct results_file *file, const char *path, int access)
{
    struct stat status, now;

    file->descriptor = open(path, access | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        return cannot("create", path);
    file->path = path;
    file->is_regular = fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    file->length = file->is_regular ? status.st_size : 0;
    if (!file->is_regular)
        return true;
    sync_folder_of(path);
    /* Some network file systems have no locks, and must do without. Another run may also have set
     * the file aside since it was opened. */
    return ((flock(file->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
            stat(path, &now) == 0 && now.st_ino == status.st_ino) ||
           complain("another run is writing %s; wait for it, or give --results another file", path);
}

bool results_file_create(struct results_file *file, const char *path)
{
    struct results_file earlier;
    bool is_open;

    if (!path)
        return true;
    if (!open_file(file, path, O_WRONLY))
        return false;
    if (!output_has_content(path))
        return true;
    earlier = *file;
    *file = (struct results_file){ 0 };
    is_open = output_set_aside("results", path) && open_file(file, path, O_WRONLY);
    close(earlier.descriptor);
    return is_open;
}

bool results_file_adopt(struct results_file *file, const char *path)
{
    return open_file(file, path, O_RDWR) &&
           (file->is_regular || complain("--resume needs a plain file, which %s is not", path));
}

/* The old content stays until the new is whole on the disk. */
static bool replace(struct results_file *file, const char *target, const char *text, size_t length)
{
    struct string spare;
    struct stat status;
    int descriptor;
    bool is_replaced;

    fprintf(string_open(&spare), "%s.XXXXXX", target);
    descriptor = mkostemp(string_close(&spare), O_APPEND | O_CLOEXEC);
    if (descriptor >= 0 && fstat(file->descriptor, &status) == 0) {
        fchmod(descriptor, status.st_mode & 0777);
        flock(descriptor, LOCK_EX | LOCK_NB);
    }
    is_replaced = (descriptor >= 0 && write_all(descriptor, text, length) &&
                   fdatasync(descriptor) == 0 && rename(spare.chars, target) == 0) ||
                  cannot("rewrite", file->path);
    if (is_replaced) {
        close(file->descriptor);
        file->descriptor = descriptor;
        sync_folder_of(target);
    } else if (descriptor >= 0) {
        close(descriptor);
        unlink(spare.chars);
    }
    free(spare.chars);
    return is_replaced;
}

bool results_file_restart(struct results_file *file, const char *text, size_t length)
{
    char *target;
    bool is_replaced;

    file->length = (off_t)length;
    if (file_starts_with(file->descriptor, text, length))
        return ftruncate(file->descriptor, file->length) == 0 || cannot("cut", file->path);
    target = realpath(file->path, NULL);
    is_replaced = target ? replace(file, target, text, length) : cannot("find", file->path);
    free(target);
    return is_replaced;
}

bool results_file_write(struct results_file *file, const json_t *record)
{
    char *line;
    bool is_written;

    if (!file->path)
        return true;
    line = json_line(record);
    is_written = write_all(file->descriptor, line, strlen(line)) || cannot("write", file->path);
    if (is_written)
        file->length += (off_t)strlen(line);
    else if (file->is_regular && ftruncate(file->descriptor, file->length) != 0)
        complain("its last line may be torn: %s", strerror(errno));
    file->is_unsynced = file->is_regular;
    free(line);
    return is_written;
}

bool results_file_sync(struct results_file *file)
{
    if (!file->is_unsynced)
        return true;
    file->is_unsynced = false;
    return fdatasync(file->descriptor) == 0 || errno == EINVAL || cannot("write", file->path);
}

bool results_file_close(struct results_file *file)
{
    bool is_synced = results_file_sync(file);

    return (!file->path || close(file->descriptor) == 0 || cannot("write", file->path)) &&
           is_synced;
}
