/* Files that pick cases. Each reader writes, at the place of each case that is picked, the number
 * of a line that picks it, and complains about a bad file. */
#ifndef CLI_BASELINE_CASE_LISTS_H
#define CLI_BASELINE_CASE_LISTS_H

#include "baseline/typed_file.h"
#include "catalogue.h"

typedef bool case_list_reader(uint32_t *lines, const struct catalogue *catalogue,
                              const struct typed_file *file);

/* Names and patterns, as on the command line. */
case_list_reader read_case_list;

/* A regular expression a line, as in deqp-runner's skip and flake files. */
case_list_reader read_expression_list;

/* Reads the file of each use of the flag. */
struct request;
bool read_case_lists(uint32_t *lines, const struct catalogue *catalogue,
                     const struct request *request, const char *flag, case_list_reader *reader);

#endif
