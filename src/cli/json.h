/* Building and reading JSON, where a missing field reads as empty or zero. */
#ifndef CLI_JSON_H
#define CLI_JSON_H

#include "program.h"

#include <jansson.h>

/* Text from a driver or a user need not be UTF-8; bytes that are not become question marks. */
json_t *text_value(const char *text);

/* Past 2^63 - 1, a string of digits. */
json_t *count_value(uint64_t count);

/* Lower-case hex with 0x, two digits a byte. */
json_t *bits_value(uint32_t type, uint64_t bits);

/* These take over `value`, and give it back to be filled in. */
json_t *put(json_t *object, const char *key, json_t *value);
json_t *push(json_t *array, json_t *value);

const char *text_of(const json_t *value);
const char *text_at(const json_t *object, const char *key);
uint64_t count_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);

/* The strings of a list, for free(). */
char *joined(const json_t *texts, const char *separator);

/* One line, with its newline, for free(). */
char *json_line(const json_t *record);

#endif
