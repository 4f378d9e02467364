#include "results/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void clv_refuse_line(const char *path, uint64_t line, const char *format, va_list arguments)
{
    char cause[640];

    vsnprintf(cause, sizeof cause, format, arguments);
    for (char *c = cause; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    clv_set_error("%s, line %" PRIu64 ": %s", path, line, cause);
}

bool clv_check_file_error(const char *action, const char *what, const char *path, int error)
{
    bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;

    return !error ||
           clv_refuse("cannot %s the %s file %s: %s; %s", action, what, path, strerror(error),
                      is_full ? "make room, or give it another place"
                              : "name a file that can be written");
}

void clv_keep_last_failure(struct clv_failure *last, clv_status status)
{
    if (status == CLV_OK)
        return;
    if (last->status != CLV_OK)
        clv_notice("%s", last->message);
    clv_failure_save(last, status);
}

bool clv_has_content(const char *path)
{
    struct clv_file_status status = clv_file_status(path);

    return !clv_names_a_stream(path) && status.is_regular && status.size;
}

bool clv_are_one_file(const char *a, const char *b)
{
    struct clv_file_status first, second;

    if (!a || !b)
        return false;
    first = clv_file_status(a);
    second = clv_file_status(b);
    if (!first.exists || !second.exists)
        return !strcmp(a, b);
    return first.is_regular && first.device == second.device && first.inode == second.inode;
}

bool clv_can_be_saved(const char *what, const char *path)
{
    return !path || clv_check_file_error("write", what, path, clv_check_writable(path));
}

bool clv_keep_earlier(const char *what, const char *path, bool moves)
{
    char *kept;
    int error = clv_keep_earlier_file(path, moves, &kept);

    if (!error)
        clv_notice("the earlier %s is kept as %s", path, kept);
    free(kept);
    return clv_check_file_error("keep", what, path, error);
}

static bool save(const char *what, const char *path, const struct clv_text *text,
                 bool keeps_earlier)
{
    struct clv_new_file file;

    if (text->failed || clv_take_shortage())
        return clv_note_allocation(NULL);
    if (clv_names_a_stream(path))
        fflush(stdout); /* which may be the same one */
    if (!clv_check_file_error("write", what, path, clv_new_file_open(&file, path)))
        return false;
    fwrite(clv_text_string(text), 1, text->length, file.file);
    if (keeps_earlier && fflush(file.file) == 0 && !ferror(file.file) && clv_has_content(path) &&
        !clv_keep_earlier(what, path, false)) {
        clv_new_file_abandon(&file);
        return false;
    }
    return clv_check_file_error("write", what, path, clv_new_file_commit(&file, keeps_earlier));
}

bool clv_save(const char *what, const char *path, const struct clv_text *text)
{
    return save(what, path, text, false);
}

static bool holds(const char *path, const struct clv_text *text)
{
    FILE *file = clv_has_content(path) ? clv_open_to_read(path) : NULL;
    size_t same = 0;

    if (!file)
        return false;
    while (same < text->length && getc(file) == (unsigned char)text->chars[same])
        same++;
    fclose(file);
    return same == text->length && same == clv_file_status(path).size;
}

bool clv_save_keeping_earlier(const char *what, const char *path, const struct clv_text *text)
{
    return holds(path, text) || save(what, path, text, true);
}
