/* Building and reading JSON. A missing field reads as empty or zero. Every call takes NULL for a
 * value that memory was too short for; see clv_take_shortage(). */
#ifndef CLV_BASE_JSON_H
#define CLV_BASE_JSON_H

#include "base/text.h"

#include <jansson.h>

/* Of a number that is not whole: in a file, and where nothing may be lost. */
enum { CLV_FILE_DIGITS = 6, CLV_ALL_DIGITS = 17 };

#define clv_json_object() ((json_t *)clv_note_allocation(json_object()))
#define clv_json_array() ((json_t *)clv_note_allocation(json_array()))

/* Text from a driver or a user need not be UTF-8; bytes that are not become question marks. */
json_t *clv_json_text(const char *text);

/* Past 2^63 - 1, a string of digits. */
json_t *clv_json_count(uint64_t count);

/* These take over `value`, and give it back to be filled in. */
json_t *clv_put(json_t *object, const char *key, json_t *value);
json_t *clv_push(json_t *array, json_t *value);
void clv_push_format(json_t *array, const char *format, ...) CLV_PRINTF(2, 3);

/* Made when first needed. */
json_t *clv_list_at(json_t *object, const char *key);

const char *clv_string_of(const json_t *value);
const char *clv_string_at(const json_t *object, const char *key);
uint64_t clv_count_of(const json_t *value);
uint64_t clv_count_at(const json_t *object, const char *key);
double clv_number_at(const json_t *object, const char *key);

/* The strings of a list. */
struct clv_text clv_joined(const json_t *texts, const char *separator);

/* `flags` are Jansson's. */
void clv_write_json(struct clv_text *out, const json_t *value, size_t flags);

/* One line, with its newline. */
struct clv_text clv_json_line(const json_t *record, unsigned digits);

/* With a line for each value and tabs before it, as the Khronos suite's files have, since scripts
 * read those with grep. Takes over the object. */
void clv_write_tabbed_json(struct clv_text *out, json_t *object);

#endif
