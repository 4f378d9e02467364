/* Files and folders. On Windows, paths are in UTF-8, and either slash parts their names. */
#ifndef CLV_OS_FILES_H
#define CLV_OS_FILES_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct clv_file_status {
    bool exists, is_regular, is_folder;
    uint64_t size, device, inode;
};

/* Follows links. */
struct clv_file_status clv_file_status(const char *path);

/* For free(); NULL if memory is short, or if the folder is gone. */
char *clv_working_folder(void);
int clv_set_working_folder(const char *path);

/* Such as /dev/stdout, which may lead to a file that the shell has opened. */
bool clv_names_a_stream(const char *path);

/* What follows the last folder's name. */
const char *clv_base_name(const char *path);
bool clv_is_absolute(const char *path);
int clv_remove_file(const char *path);

/* These three give NULL with the cause in errno. No other program inherits the file. */
FILE *clv_open_to_read(const char *path);
FILE *clv_open_to_append(const char *path);
FILE *clv_open_unnamed(void);

/* Where clv_open_unnamed() makes its file. */
const char *clv_temporary_folder(void);

/* A new one there, that only this user can read. `*path` is for free(). */
int clv_make_temporary_folder(char **path);

/* Deletes all that is in such a folder, as far as it can. It follows no link. */
void clv_empty_folder(const char *path, bool removes_folder);

/* Sends the whole process's standard output to an unnamed file. The second call puts it back, and
 * leaves the file to be read from its start, and closed. */
struct clv_capture {
    FILE *file;
    int saved;
};

int clv_capture_output(struct clv_capture *capture);
void clv_end_capture(struct clv_capture *capture);

int clv_read_at(FILE *file, uint64_t offset, void *bytes, size_t size);
int clv_check_writable(const char *path);

/* With its parents. It may exist already, but must be writable. */
int clv_make_folder(const char *path);

/* Visits the names that are not hidden, in order, until `visit` gives false. */
int clv_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

/* Moves or copies the file to the first of PATH.1, PATH.2 and so on that is free. `*kept` is that
 * name, for free(). */
int clv_keep_earlier_file(const char *path, bool moves, char **kept);

/* A file that replaces an earlier one only once it is whole. A device or a pipe is written
 * directly. */
struct clv_new_file {
    FILE *file;
    char *target, *draft;
};

int clv_new_file_open(struct clv_new_file *file, const char *path);

/* If `is_durable`, it is on the disk before it replaces the earlier one. */
int clv_new_file_commit(struct clv_new_file *file, bool is_durable);
void clv_new_file_abandon(struct clv_new_file *file);

/* A file that is only appended to, and by one process at a time. Zero is a closed one. */
struct clv_locked_file {
    bool is_open, is_regular;
    int descriptor;
    uint64_t length;
};

/* EWOULDBLOCK if another process has it. */
int clv_locked_file_open(struct clv_locked_file *file, const char *path);

/* A regular file gets all the bytes or none. */
int clv_locked_file_append(struct clv_locked_file *file, const char *bytes, size_t size);

/* Makes the bytes its whole content, without a moment in which any of the old is lost. */
int clv_locked_file_replace(struct clv_locked_file *file, const char *path, const char *bytes,
                            size_t size);
int clv_locked_file_sync(const struct clv_locked_file *file);
int clv_locked_file_close(struct clv_locked_file *file);

#endif
