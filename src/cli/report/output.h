/* A report's file, or the like. It replaces an earlier one only once it is whole. */
#ifndef CLI_REPORT_OUTPUT_H
#define CLI_REPORT_OUTPUT_H

#include "program.h"

struct output {
    const char *name;
    FILE *file;
    char *target; /* past any link */
    char *draft;  /* NULL for a device or a pipe, which is written directly */
};

/* "-" and /dev/stdout. */
bool is_standard_output(const char *path);

/* These complain about a failure. Only an output that opened is closed. */
bool output_open(struct output *output, const char *path);
bool output_close(struct output *output);

/* In place of closing it: leaves the earlier file as it is. */
void output_abandon(struct output *output);

#endif
