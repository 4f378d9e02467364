/* What `clverify report` was asked to do. */
#ifndef CLI_REPORT_ORDER_H
#define CLI_REPORT_ORDER_H

#include "report/formats.h"

struct word_list {
    const char **words;
    size_t count;
};

/* Its strings are the command line's. */
struct report_order {
    const char *outputs[REPORT_FORMAT_COUNT]; /* NULL: not asked for */
    struct word_list inputs;
    struct word_list judging; /* pairs of a flag of `clverify run` and its file */
};

/* Complains about a bad command line, or one that would overwrite a file that is not a report. The
 * caller frees the order either way. */
bool report_order_parse(struct report_order *order, int count, char **arguments);
void report_order_free(struct report_order *order);

#endif
