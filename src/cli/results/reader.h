/* Reading a results file a line at a time. Each call complains about its own failure, with the
 * file's name and the line's number. */
#ifndef CLI_RESULTS_READER_H
#define CLI_RESULTS_READER_H

#include "json.h"

enum { MOST_RESULTS_LINE_BYTES = 256 << 20 };

struct results_reader {
    const char *name;
    json_t *header;        /* NULL if the file is empty, or was torn within its first line */
    uint64_t line_number;  /* of the latest record, from 1 */
    uint64_t whole_length; /* the offset at which the whole lines so far end */
    bool lacks_newline;    /* the last line is whole but for its newline */
    bool is_torn;          /* after `whole_length` comes a last line that was cut short */
    bool is_upgraded;      /* the latest record has more than its line; see upgrade.h */
    bool has_failed;

    FILE *file;
    json_t *record;
    char *line;
    size_t capacity;
};

/* These read and check the header. The caller closes the reader either way. */
bool results_reader_open(struct results_reader *reader, const char *path);
bool results_reader_open_memory(struct results_reader *reader, const char *name, const void *bytes,
                                size_t size);

/* The next line, whatever its kind, valid until the next call. If it has the key "case", that and
 * "verdict" are strings. NULL at the end, at a torn line, or on failure. */
json_t *results_reader_next(struct results_reader *reader);

/* Frees the header, and keeps the other fields. False if any call failed; a torn line is not a
 * failure. */
bool results_reader_close(struct results_reader *reader);

#endif
