/* Writing a results file. Whatever goes wrong, it holds whole lines only. Each call complains about
 * its own failure, and does nothing if no file is open. */
#ifndef CLI_RESULTS_WRITER_H
#define CLI_RESULTS_WRITER_H

#include "json.h"

#include <sys/types.h>

struct results_file {
    const char *path; /* NULL: none */
    int descriptor;
    off_t length;
    bool is_regular; /* not a pipe or a terminal */
    bool is_unsynced;
};

/* An earlier file of that name is set aside, unless another run is writing it. `path` may be NULL.
 */
bool results_file_create(struct results_file *file, const char *path);

/* Takes over an earlier file, if there is one and no other run is writing it, and changes nothing
 * until results_file_restart() makes `text` its whole content. */
bool results_file_adopt(struct results_file *file, const char *path);
bool results_file_restart(struct results_file *file, const char *text, size_t length);

bool results_file_write(struct results_file *file, const json_t *record);

/* Returns once what was written would last through a power cut. */
bool results_file_sync(struct results_file *file);
bool results_file_close(struct results_file *file);

#endif
