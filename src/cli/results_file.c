#define _XOPEN_SOURCE 700 /* for realpath() */
#include "results_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(const char *action, const char *path, int error)
{
    bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;

    return complain("cannot %s the results file %s: %s; %s", action, path, strerror(error),
                    is_full ? "make room, or give --results another place"
                            : "give --results a file that can be written");
}

static bool set_aside(const char *path)
{
    struct string spare = { 0 };
    struct stat status;
    bool moved;

    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    if (access(path, W_OK) != 0)
        return cannot("write", path, errno);
    for (unsigned number = 1; !spare.chars || lstat(spare.chars, &status) == 0; number++) {
        free(spare.chars);
        fprintf(string_open(&spare), "%s.%u", path, number);
        string_close(&spare);
    }
    moved = rename(path, spare.chars) == 0 || cannot("set aside", path, errno);
    if (moved)
        complain("the earlier %s is kept as %s", path, spare.chars);
    free(spare.chars);
    return moved;
}

bool results_file_open(struct results_file *file, const char *path)
{
    char *target = path && strncmp(path, "/dev/", 5) != 0 ? realpath(path, NULL) : NULL;
    bool is_free = !target || set_aside(target);

    free(target);
    *file = (struct results_file){ 0 };
    if (!path || !is_free)
        return is_free;
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (file->descriptor < 0)
        return cannot("create", path, errno);
    file->path = path;
    file->length = lseek(file->descriptor, 0, SEEK_END);
    return true;
}

static bool write_all(int descriptor, const char *bytes, size_t size)
{
    while (size) {
        ssize_t written = write(descriptor, bytes, size);

        if (written < 0 && errno != EINTR)
            return false;
        bytes += written < 0 ? 0 : written;
        size -= written < 0 ? 0 : (size_t)written;
    }
    return true;
}

bool results_file_write(struct results_file *file, const json_t *record)
{
    char *line;
    bool is_written;

    if (!file->path)
        return true;
    line = json_line(record);
    is_written =
        write_all(file->descriptor, line, strlen(line)) || cannot("write", file->path, errno);
    if (is_written)
        file->length += (off_t)strlen(line);
    else if (ftruncate(file->descriptor, file->length) != 0 && errno != EINVAL)
        complain("its last line may be torn: %s", strerror(errno));
    free(line);
    return is_written;
}

bool results_file_close(struct results_file *file)
{
    return !file->path || close(file->descriptor) == 0 || cannot("write", file->path, errno);
}
