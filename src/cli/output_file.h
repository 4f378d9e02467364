/* Writing files so that no earlier one is lost. `what` is the kind of file, for the complaint that
 * each call makes about its own failure. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include "program.h"

/* "cannot ACTION the WHAT file PATH: ERROR; what to do". Gives false. */
bool output_cannot(const char *action, const char *what, const char *path, int error);

/* An earlier file of that name is kept as PATH.1, or the first such name that is free. */
bool output_set_aside(const char *what, const char *path);

/* For before a long run. */
bool output_can_be_saved(const char *what, const char *path);

/* Whether there is a plain file of that name, with something in it to lose. */
bool output_has_content(const char *path);

/* Replaces the file whole or not at all, and keeps a copy of an earlier one that differs. */
bool output_save(const char *what, const char *path, const char *bytes, size_t size);

/* These leave the cause in errno, and do not complain. */
bool write_all(int descriptor, const char *bytes, size_t size);
bool file_starts_with(int descriptor, const char *bytes, size_t size);

/* Makes a new name last through a power cut, where the file system can. */
void sync_folder_of(const char *path);

#endif
