/* Reading what people type: patterns, words and numbers. */
#ifndef CLV_BASE_PARSE_H
#define CLV_BASE_PARSE_H

#include "base/common.h"

/* Knows *, ? and [sets], with ranges and a leading ! or ^. Unlike fnmatch(), ignores the locale. */
bool clv_glob(const char *pattern, const char *string);

/* The fewest insertions, deletions, changes and swaps of characters that turn one into the other.
 * Only the first 127 characters of each count. */
size_t clv_edit_distance(const char *a, const char *b);

/* Each reads the number at `*text`, and moves past it. They take no sign and no spaces. */
bool clv_take_digits(const char **text, int base, uint64_t *number);
bool clv_take_number(const char **text, uint64_t *number); /* 1000, 0x3e8, 2^20, 64K or 64KiB */

/* Moves past `prefix`, in any letter case, if it is there. */
bool clv_take_prefix(const char **text, const char *prefix);

/* These take the whole text. `choices` ends with NULL, and any letter case will do. */
bool clv_read_number(const char *text, uint64_t *number);
bool clv_read_choice(const char *text, const char *const *choices, uint32_t *place);

#endif
