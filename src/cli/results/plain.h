/* Text for people, from parts that cannot be trusted. */
#ifndef CLI_RESULTS_PLAIN_H
#define CLI_RESULTS_PLAIN_H

#include "json.h"

/* Adds formatted text, which need not be UTF-8, to a list. */
void push_sentence(json_t *list, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Keeps text from a results file on one line, and from steering the terminal. */
void show_plain(FILE *out, const char *text);

/* A line that names the device, the driver and the label. */
void show_origin(FILE *out, const json_t *header);

#endif
