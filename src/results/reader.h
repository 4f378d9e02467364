/* Reading a results file a line at a time. A failure gives the file's name and the line's number.
 */
#ifndef CLV_RESULTS_READER_H
#define CLV_RESULTS_READER_H

#include "results/record.h"

enum { CLV_MOST_RESULTS_LINE_BYTES = 256 << 20 };

struct clv_results_reader {
    const char *name;
    json_t *header;       /* NULL if the file is empty, or was torn within its first line */
    uint64_t line_number; /* of the latest record, from 1 */
    bool is_torn;         /* its last line was cut short */
    bool is_upgraded;     /* the latest record has more than its line; it is from release 1.0 */
    bool has_failed;

    FILE *file;
    json_t *record;
    char *line;
    size_t capacity;
};

/* These read and check the header. The caller closes the reader either way. */
bool clv_results_reader_open(struct clv_results_reader *reader, const char *path);
bool clv_results_reader_start(struct clv_results_reader *reader, const char *name, FILE *file);

/* The next line, whatever its kind, valid until the next call. If it has the key "case", that and
 * "verdict" are strings. NULL at the end, at a torn line, or on failure. */
json_t *clv_results_reader_next(struct clv_results_reader *reader);

/* Frees the header, and keeps the other fields. False if any call failed; a torn line is not a
 * failure. */
bool clv_results_reader_close(struct clv_results_reader *reader);

/* Closes only the file, and keeps the header. */
void clv_results_reader_stop(struct clv_results_reader *reader);

#endif
