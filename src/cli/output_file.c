#define _XOPEN_SOURCE 700 /* for realpath() */
#include "output_file.h"

#include "report/output.h"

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

/* /dev/stdout may lead to a file that the shell has opened for us. */
static bool names_a_stream(const char *path)
{
    return !strncmp(path, "/dev/std", strlen("/dev/std")) ||
           !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
           !strncmp(path, "/proc/", strlen("/proc/"));
}

bool output_has_content(const char *path)
{
    struct stat status;

    return !names_a_stream(path) && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size;
}

/* The first of PATH.1, PATH.2 and so on that is free, for free(). */
static char *spare_name(const char *path)
{
    struct string spare = { 0 };
    struct stat status;

    for (unsigned number = 1; !spare.chars || lstat(spare.chars, &status) == 0; number++) {
        free(spare.chars);
        fprintf(string_open(&spare), "%s.%u", path, number);
        string_close(&spare);
    }
    return spare.chars;
}

/* `keep` is rename(), or the like. */
static bool keep_earlier(const char *what, const char *path,
                         int (*keep)(const char *, const char *))
{
    char *target = realpath(path, NULL), *spare = target ? spare_name(target) : NULL;
    bool is_kept = (spare && keep(target, spare) == 0) || output_cannot("keep", what, path, errno);

    if (is_kept)
        complain("the earlier %s is kept as %s", target, spare);
    free(target);
    free(spare);
    return is_kept;
}

bool output_set_aside(const char *what, const char *path)
{
    return keep_earlier(what, path, rename);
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

static bool has_bytes(const char *path, const char *bytes, size_t size)
{
    struct stat status;
    int descriptor;
    bool is_same;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size != (off_t)size ||
        (descriptor = open(path, O_RDONLY | O_CLOEXEC)) < 0)
        return false;
    is_same = file_starts_with(descriptor, bytes, size);
    close(descriptor);
    return is_same;
}

static int copy(const char *from, const char *to)
{
    int in = open(from, O_RDONLY | O_CLOEXEC), out = -1, error;
    struct stat status;
    char block[1 << 14];
    ssize_t got = -1;

    if (in >= 0 && fstat(in, &status) == 0)
        out = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777);
    while (out >= 0 && (got = read(in, block, sizeof block)) > 0 &&
           write_all(out, block, (size_t)got))
        continue;
    error = got == 0 && fsync(out) == 0 ? 0 : errno;
    if (error && out >= 0)
        unlink(to);
    if (out >= 0)
        close(out);
    if (in >= 0)
        close(in);
    errno = error;
    return error ? -1 : 0;
}

static bool add_to_stream(const char *what, const char *path, const char *bytes, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool is_saved =
        (descriptor >= 0 && fflush(stdout) == 0 && write_all(descriptor, bytes, size)) ||
        output_cannot("write", what, path, errno);

    if (descriptor >= 0)
        close(descriptor);
    return is_saved;
}

bool output_save(const char *what, const char *path, const char *bytes, size_t size)
{
    struct output output;

    if (names_a_stream(path))
        return add_to_stream(what, path, bytes, size);
    if (has_bytes(path, bytes, size))
        return true;
    if (!output_open(&output, path))
        return false;
    fwrite(bytes, 1, size, output.file);
    if (fflush(output.file) == 0 && output_has_content(path) && !keep_earlier(what, path, copy)) {
        output_abandon(&output);
        return false;
    }
    return output_close(&output);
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
