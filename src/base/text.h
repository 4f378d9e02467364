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
    FILE *file; /* if set, what is added goes there and is not kept */
};

void clv_text_add(struct clv_text *text, const char *format, ...) CLV_PRINTF(2, 3);
void clv_text_add_list(struct clv_text *text, const char *format, va_list arguments)
    CLV_PRINTF(2, 0);

void clv_text_add_bytes(struct clv_text *text, const void *bytes, size_t size);
bool clv_text_reserve(struct clv_text *text, size_t more);
void clv_text_put(struct clv_text *text, const char *string);

void clv_text_add_char(struct clv_text *text, int c);
struct clv_text clv_format(const char *format, ...) CLV_PRINTF(1, 2);

/* With a question mark for each control character that is not among `kept`, so that a driver's or a
 * user's text cannot steer a terminal. */
void clv_text_add_plain(struct clv_text *text, const char *string, const char *kept);

/* A space, then the word, quoted for this system's shells if it needs to be. */
void clv_text_add_word(struct clv_text *text, const char *word);

/* Never NULL. */
const char *clv_text_string(const struct clv_text *text);
static inline clv_status clv_text_status(const struct clv_text *text)
{
    return text->failed ? clv_out_of_memory() : CLV_OK;
}

/* Code that builds many texts, or JSON, does not check each allocation. This gives `allocated`, and
 * remembers on this thread if it is NULL, as every text does. */
void *clv_note_allocation(void *allocated);

/* Whether any has failed since the last call. Ask before what was built is saved or given out. */
bool clv_take_shortage(void);

static inline clv_status clv_check_shortage(void)
{
    return clv_take_shortage() ? clv_out_of_memory() : CLV_OK;
}

void clv_text_clear(struct clv_text *text);
void clv_text_free(struct clv_text *text);

/* A copy for free(), or NULL. */
char *clv_copy_string(const char *string);

/* clv_text_add_plain() in place, keeping newlines and tabs. Accepts NULL. */
void clv_make_plain(char *string);

/* Whether `word` is one of the space-separated words of `list`. */
bool clv_has_word(const char *list, const char *word);
bool clv_contains_ignoring_case(const char *string, const char *part);

/* Each gives `hash` with more mixed in. Files hold these, so they never change. */
static inline uint64_t clv_file_hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t clv_file_hash_text(uint64_t hash, const char *text);

#endif
