/* A growing string, and string helpers that ignore the locale. */
#ifndef CLV_BASE_TEXT_H
#define CLV_BASE_TEXT_H

#include "base/status.h"

#include <stdarg.h>

/* Zero is an empty text. Running out of memory is remembered, so check once, at the end. */
struct clv_text {
    char *chars;
    size_t length;
    size_t capacity;
    bool failed;
};

void clv_text_add(struct clv_text *text, const char *format, ...) CLV_PRINTF(2, 3);
void clv_text_add_list(struct clv_text *text, const char *format, va_list arguments)
    CLV_PRINTF(2, 0);

/* Never NULL. */
const char *clv_text_string(const struct clv_text *text);
clv_status clv_text_status(const struct clv_text *text);
void clv_text_clear(struct clv_text *text);
void clv_text_free(struct clv_text *text);

/* A copy for free(), or NULL. */
char *clv_copy_string(const char *string);

/* Turns each control character but a newline or a tab into a question mark, so that a driver's text
 * cannot steer a terminal. Accepts NULL. */
void clv_make_plain(char *string);

/* Whether `word` is one of the space-separated words of `list`. */
bool clv_has_word(const char *list, const char *word);
bool clv_contains_ignoring_case(const char *string, const char *part);

#endif
