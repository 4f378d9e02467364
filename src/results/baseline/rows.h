/* A file that a person typed, or a spreadsheet saved, and its text. */
#ifndef CLV_RESULTS_BASELINE_ROWS_H
#define CLV_RESULTS_BASELINE_ROWS_H

#include "results/files.h"

enum { CLV_MOST_TEXT_FILE_BYTES = 8 << 20 };

struct clv_text_file {
    const char *name;
    const char *bytes;
    size_t size;
};

/* The caller frees the file either way. */
bool clv_text_file_load(struct clv_text_file *file, const char *flag, const char *path);
void clv_text_file_free(struct clv_text_file *file);

/* Of the first line of a file's text, with its end. */
size_t clv_line_length(const char *text);

/* A text file as rows of fields, whatever separates, quotes or pads them. */

enum { CLV_MOST_LINE_BYTES = 4096 };

struct clv_rows {
    const char *name;
    uint32_t line;       /* from 1 */
    const char *text;    /* the whole line */
    const char *comment; /* from its # on, or "" */
    char *fields[CLV_MOST_LINE_BYTES + 1];
    size_t count;       /* without the empty ones at the end; 0 for a comment or a blank line */
    char separator;     /* 0 if the row has none */
    uint64_t free_text; /* for the caller to set: a bit for each column where # is no comment */
    bool has_failed;

    struct clv_text whole;
    char *unread;
    char split[2][CLV_MOST_LINE_BYTES + 1];
};

/* A failure ends the rows at once. */
void clv_rows_open(struct clv_rows *rows, const struct clv_text_file *file);

/* False at the end, and after any refusal. */
bool clv_rows_next(struct clv_rows *rows);

/* Reads a later line, and passes over those before it. */
void clv_rows_go_to(struct clv_rows *rows, uint32_t line);

/* If the row is a single field, makes a field of each of its words. */
void clv_rows_split_at_spaces(struct clv_rows *rows);

/* "" past the last. */
const char *clv_rows_field(const struct clv_rows *rows, size_t column);

/* The first column from `column` on that is not empty, or `count`. */
size_t clv_rows_next_filled(const struct clv_rows *rows, size_t column);

/* The first column whose letters, in any case, are one of the words, or `count`. */
size_t clv_rows_find_heading(const struct clv_rows *rows, size_t column, const char *words);

/* These name the file and the line, and give false. A warning is a notice, and lets the rows go on.
 */
bool clv_rows_refuse(struct clv_rows *rows, const char *format, ...) CLV_PRINTF(2, 3);
bool clv_rows_warn(const struct clv_rows *rows, const char *format, ...) CLV_PRINTF(2, 3);

/* False if anything was refused. */
bool clv_rows_close(struct clv_rows *rows);

/* What a column of cases is called in a heading. */
#define CLV_CASE_HEADINGS                                                                          \
    "name names case cases test tests testname casename testcase testcases testcasename"

#endif
