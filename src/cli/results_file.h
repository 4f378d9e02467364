/* Writing a results file. Whatever goes wrong, it holds whole lines only. Each call complains about
 * its own failure, and does nothing if no file was asked for. */
#ifndef CLI_RESULTS_FILE_H
#define CLI_RESULTS_FILE_H

#include "json.h"

#include <sys/types.h>

struct results_file {
    const char *path; /* NULL: none */
    int descriptor;
    off_t length;
};

/* An earlier file of that name is kept as PATH.1, or the first such name that is free. */
bool results_file_open(struct results_file *file, const char *path);
bool results_file_write(struct results_file *file, const json_t *record);
bool results_file_close(struct results_file *file);

#endif
