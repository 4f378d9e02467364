/* A typed file as rows of fields, whatever separates, quotes or pads them. */
#ifndef CLI_BASELINE_ROWS_H
#define CLI_BASELINE_ROWS_H

#include "baseline/typed_file.h"

enum { MOST_LINE_BYTES = 4096 };

struct rows {
    const char *name;
    uint32_t line;       /* from 1 */
    const char *text;    /* the whole line */
    const char *comment; /* from its # on, or "" */
    char *fields[MOST_LINE_BYTES + 1];
    size_t count;       /* without the empty ones at the end; 0 for a comment or a blank line */
    char separator;     /* 0 if the row has none */
    uint64_t free_text; /* for the caller to set: a bit for each column where # is no comment */
    bool has_failed;

    char *whole;
    char *unread;
    char split[2][MOST_LINE_BYTES + 1];
};

/* Never NULL. A failure ends the rows at once. */
struct rows *rows_open(const struct typed_file *file);

/* False at the end, and after any refusal. */
bool rows_next(struct rows *rows);

/* Reads a later line, and passes over those before it. */
void rows_go_to(struct rows *rows, uint32_t line);

/* If the row is a single field, makes a field of each of its words. */
void rows_split_at_spaces(struct rows *rows);

/* "" past the last. */
const char *rows_field(const struct rows *rows, size_t column);

/* The first column from `column` on that is not empty, or `count`. */
size_t rows_next_filled(const struct rows *rows, size_t column);

/* The first column whose letters, in any case, are one of the words, or `count`. */
size_t rows_find_heading(const struct rows *rows, size_t column, const char *words);

/* These complain, with the file and the line, and give false. A warning lets the rows go on. */
bool rows_refuse(struct rows *rows, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool rows_warn(const struct rows *rows, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* False if anything was refused. */
bool rows_close(struct rows *rows);

/* What a column of cases is called in a heading. */
#define CASE_HEADINGS                                                                              \
    "name names case cases test tests testname casename testcase testcases testcasename"

#endif
