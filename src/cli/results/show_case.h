/* A finished case, for people. */
#ifndef CLI_RESULTS_SHOW_CASE_H
#define CLI_RESULTS_SHOW_CASE_H

#include "json.h"

/* Without `verbose`, shows one mismatch for each rule. */
void show_case(FILE *out, const json_t *record, bool verbose);

/* With commas between the thousands. */
void show_count(FILE *out, uint64_t count);

/* "contended", "no contention seen" or "". */
const char *contention_words(const json_t *record);

/* Writes the number that the hex `bits` stand for. False if the type is unknown. */
bool value_in_words(char number[CLV_VALUE_TEXT_SIZE], const json_t *type_name, const json_t *bits);

#endif
