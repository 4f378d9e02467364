/* Keeping text as text in XML and HTML. Whatever comes from a results file goes through these. */
#ifndef CLI_REPORT_MARKUP_H
#define CLI_REPORT_MARKUP_H

#include <stdio.h>

/* Like fprintf() with only %s, each of which is escaped for content and for attributes alike. The
 * strings are UTF-8. */
void markup(FILE *out, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
