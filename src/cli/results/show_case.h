/* A finished case, for people. */
#ifndef CLI_RESULTS_SHOW_CASE_H
#define CLI_RESULTS_SHOW_CASE_H

#include "json.h"

/* Without `verbose`, shows one mismatch for each rule. */
void show_case(FILE *out, const json_t *record, bool verbose);

/* With commas between the thousands. */
void show_count(FILE *out, uint64_t count);

#endif
