/* Writing files so that nothing earlier is lost. */
#include "os/common/primitives.h"
#include "os/threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool clv_names_a_stream(const char *path)
{
    return !strncmp(path, "/dev/std", strlen("/dev/std")) ||
           !strncmp(path, "/dev/fd/", strlen("/dev/fd/")) ||
           !strncmp(path, "/proc/", strlen("/proc/"));
}

int clv_check_writable(const char *path)
{
    char folder[CLV_PATH_SIZE];
    int error = clv_file_status(path).is_folder ? EISDIR : clv_check_access(path);

    if (error != ENOENT || !*path)
        return error;
    snprintf(folder, sizeof folder, "%.*s.", (int)(clv_base_name(path) - path), path);
    return clv_check_access(folder);
}

int clv_make_folder(const char *path)
{
    char partial[CLV_PATH_SIZE];
    int error;

    for (size_t length = 1; length < strlen(path) && length < sizeof partial; length++) {
        snprintf(partial, sizeof partial, "%.*s", (int)length, path);
        if (!*clv_base_name(partial))
            clv_make_one_folder(partial);
    }
    error = clv_make_one_folder(path);
    return error && clv_file_status(path).is_folder ? clv_check_access(path) : error;
}

int clv_keep_earlier_file(const char *path, bool moves, char **kept)
{
    char target[CLV_PATH_SIZE], spare[CLV_PATH_SIZE + 16];
    int error = clv_resolve_path(path, target);
    unsigned number = 0;

    *kept = NULL;
    if (error)
        return error;
    do
        snprintf(spare, sizeof spare, "%s.%u", target, ++number);
    while (clv_check_name(spare) == 0);
    *kept = malloc(strlen(spare) + 1);
    if (!*kept)
        return ENOMEM;
    memcpy(*kept, spare, strlen(spare) + 1);
    return (moves ? clv_rename_file : clv_copy_file)(target, spare);
}

static int finish_new_file(struct clv_new_file *file, int error)
{
    if (error && file->draft)
        clv_remove_file(file->draft);
    free(file->target);
    *file = (struct clv_new_file){ 0 };
    return error;
}

int clv_new_file_open(struct clv_new_file *file, const char *path)
{
    static atomic_uint drafts;
    struct clv_file_status status = clv_file_status(path);
    int error;

    *file = (struct clv_new_file){ 0 };
    if (status.exists && (!status.is_regular || clv_names_a_stream(path)))
        return (file->file = clv_open_to_append(path)) ? 0 : errno;
    error = status.exists ? clv_check_access(path) : 0;
    if (error)
        return error;
    file->target = malloc(2 * CLV_PATH_SIZE + 64);
    if (!file->target)
        return ENOMEM;
    if (clv_resolve_path(path, file->target) != 0)
        snprintf(file->target, CLV_PATH_SIZE, "%s", path);
    file->draft = memcpy(file->target + CLV_PATH_SIZE, file->target, CLV_PATH_SIZE);
    snprintf(file->draft + strlen(file->draft), 64, ".%ld-%u.part", clv_process_id(),
             atomic_fetch_add(&drafts, 1));
    file->file = clv_open_draft(file->draft, file->target);
    return file->file ? 0 : finish_new_file(file, errno);
}

int clv_new_file_commit(struct clv_new_file *file, bool is_durable)
{
    /* The cause of an earlier error is gone, so one more byte brings it back. */
    bool is_written = (!ferror(file->file) || fputc('\n', file->file) != EOF) &&
                      fflush(file->file) == 0 && !ferror(file->file);
    int error = is_written ? 0 : errno ? errno : EIO;

    if (!error && file->draft && is_durable)
        error = clv_sync(fileno(file->file), true);
    if (fclose(file->file) != 0 && !error)
        error = errno;
    if (!error && file->draft)
        error = clv_rename_file(file->draft, file->target);
    return finish_new_file(file, error);
}

void clv_new_file_abandon(struct clv_new_file *file)
{
    fclose(file->file);
    finish_new_file(file, ECANCELED);
}

int clv_locked_file_append(struct clv_locked_file *file, const char *bytes, size_t size)
{
    int error = clv_write_all(file->descriptor, bytes, size);
    int worse = error && file->is_regular ? clv_truncate(file->descriptor, file->length) : 0;

    file->length += error ? 0 : size;
    return worse ? worse : error;
}

static bool starts_with(int descriptor, const char *bytes, size_t size)
{
    char block[1 << 14];

    for (size_t done = 0; done < size;) {
        ptrdiff_t got = clv_read_some_at(descriptor, done, block,
                                         size - done < sizeof block ? size - done : sizeof block);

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
        return clv_truncate(file->descriptor, size);
    }
    error = clv_new_file_open(&draft, path);
    if (error)
        return error;
    error = draft.draft ? clv_locked_file_open(&next, draft.draft) : EINVAL;
    if (!error)
        error = clv_locked_file_append(&next, bytes, size);
    /* Another run that takes the file now has it open, and so is not overwritten. */
    if (!error && !CLV_REPLACES_OPEN_FILES)
        clv_locked_file_close(file);
    if (error)
        clv_new_file_abandon(&draft);
    else
        error = clv_new_file_commit(&draft, true);
    clv_locked_file_close(error ? &next : file);
    if (!error)
        *file = next;
    clv_sync_folder_of(path);
    return error;
}

int clv_locked_file_sync(const struct clv_locked_file *file)
{
    int error = file->is_regular ? clv_sync(file->descriptor, false) : 0;

    return error == EINVAL ? 0 : error;
}

int clv_locked_file_close(struct clv_locked_file *file)
{
    int error = !file->is_open || close(file->descriptor) == 0 ? 0 : errno;

    *file = (struct clv_locked_file){ 0 };
    return error;
}
