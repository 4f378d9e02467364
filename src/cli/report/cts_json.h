/* The Khronos suite's JSON, in its own layout, since scripts also read it with grep. */
#ifndef CLI_REPORT_CTS_JSON_H
#define CLI_REPORT_CTS_JSON_H

#include "json.h"

/* `results` is an object of "pass", "fail" and "skip". */
void write_cts_results(FILE *out, const char *command, const char *arguments, json_t *results);

#endif
