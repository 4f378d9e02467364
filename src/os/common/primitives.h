/* What each system gives the code in this folder. */
#ifndef CLV_OS_COMMON_PRIMITIVES_H
#define CLV_OS_COMMON_PRIMITIVES_H

#include "os/files.h"

enum { CLV_PATH_SIZE = 4096 };

#ifdef _WIN32
#define CLV_REPLACES_OPEN_FILES false
#else
#define CLV_REPLACES_OPEN_FILES true
#endif

/* The whole path of a file that exists, past any links. */
int clv_resolve_path(const char *path, char real[CLV_PATH_SIZE]);

/* 0 if there is anything of that name, even a link that leads nowhere. */
int clv_check_name(const char *path);

/* 0 if it exists and may be written. */
int clv_check_access(const char *path);
int clv_make_one_folder(const char *path);
int clv_rename_file(const char *from, const char *to);

/* To a new file, which is on the disk when this returns. */
int clv_copy_file(const char *from, const char *to);

/* Makes a new name last through a power cut, where the file system can. */
void clv_sync_folder_of(const char *path);

/* A new file, with the permissions of `earlier` if that exists. */
FILE *clv_open_draft(const char *path, const char *earlier);

int clv_write_all(int descriptor, const char *bytes, size_t size);
ptrdiff_t clv_read_some_at(int descriptor, uint64_t offset, void *bytes, size_t size);
int clv_truncate(int descriptor, uint64_t size);
int clv_sync(int descriptor, bool is_new);

/* Appends the standard output and error to the log from now on, and forbids core dumps. */
void clv_silence_process(const char *log);
void clv_set_variable(const char *name, const char *value);

#endif
