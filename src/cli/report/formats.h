/* The kinds of report. The one table serves the parser and the help. */
#ifndef CLI_REPORT_FORMATS_H
#define CLI_REPORT_FORMATS_H

#include "results/merged.h"

struct report_format {
    const char *flag;
    const char *help;
    void (*write)(FILE *out, const struct merged *run);
};

enum { REPORT_FORMAT_COUNT = 4 };

extern const struct report_format report_formats[REPORT_FORMAT_COUNT];

void write_junit(FILE *out, const struct merged *run);
void write_html(FILE *out, const struct merged *run);
void write_cts_json(FILE *out, const struct merged *run);
void write_csv(FILE *out, const struct merged *run);

/* The case under which a report of an incomplete run fails. */
#define GAP_FAMILY "results"
#define GAP_NAME "complete"
#define GAP_CASE GAP_FAMILY "." GAP_NAME

#endif
