#define _XOPEN_SOURCE 700 /* for realpath() */
#include "output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_cannot(const char *action, const char *what, const char *path, int error)
{
    bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;

    return complain("cannot %s the %s file %s: %s; %s", action, what, path, strerror(error),
                    is_full ? "make room, or give it another place"
                            : "name a file that can be written");
}

static bool move_aside(const char *what, const char *path)
{
    struct string spare = { 0 };
    struct stat status;
    bool moved;

    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    if (access(path, W_OK) != 0)
        return output_cannot("write", what, path, errno);
    for (unsigned number = 1; !spare.chars || lstat(spare.chars, &status) == 0; number++) {
        free(spare.chars);
        fprintf(string_open(&spare), "%s.%u", path, number);
        string_close(&spare);
    }
    moved = rename(path, spare.chars) == 0 || output_cannot("set aside", what, path, errno);
    if (moved)
        complain("the earlier %s is kept as %s", path, spare.chars);
    free(spare.chars);
    return moved;
}

/* /dev/stdout may lead to a file that the shell has opened for us. */
static bool names_a_stream(const char *path)
{
    return !strncmp(path, "/dev/std", strlen("/dev/std")) ||
           !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
           !strncmp(path, "/proc/", strlen("/proc/"));
}

bool output_set_aside(const char *what, const char *path)
{
    char *target = names_a_stream(path) ? NULL : realpath(path, NULL);
    bool is_free = !target || move_aside(what, target);

    free(target);
    return is_free;
}

bool output_can_be_saved(const char *what, const char *path)
{
    char *copy = need(strdup(path));
    struct stat status;
    int error = 0;

    if (stat(path, &status) != 0)
        error = *path && errno == ENOENT && access(dirname(copy), W_OK) == 0 ? 0 : errno;
    else
        error = S_ISDIR(status.st_mode) ? EISDIR : access(path, W_OK) == 0 ? 0 : errno;
    free(copy);
    return !error || output_cannot("write", what, path, error);
}

static bool has_text(const char *path, const char *text)
{
    struct stat status;
    int descriptor;
    bool is_same;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size != (off_t)strlen(text) || (descriptor = open(path, O_RDONLY)) < 0)
        return false;
    is_same = file_starts_with(descriptor, text, strlen(text));
    close(descriptor);
    return is_same;
}

bool output_save(const char *what, const char *path, const char *text)
{
    FILE *file;
    bool is_saved;

    if (has_text(path, text))
        return true;
    if (!output_set_aside(what, path))
        return false;
    fflush(stdout);
    file = fopen(path, "ae");
    is_saved = file && fputs(text, file) != EOF;
    if (file && fclose(file) != 0)
        is_saved = false;
    return is_saved || output_cannot("write", what, path, errno);
}

bool write_all(int descriptor, const char *bytes, size_t size)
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

bool file_starts_with(int descriptor, const char *bytes, size_t size)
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

void sync_folder_of(const char *path)
{
    char *target = realpath(path, NULL);
    int folder = target ? open(dirname(target), O_RDONLY | O_CLOEXEC) : -1;

    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    free(target);
}
