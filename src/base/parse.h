/* Reading the numbers and words that people type. */
#ifndef CLV_BASE_PARSE_H
#define CLV_BASE_PARSE_H

#include "base/common.h"

/* Each reads the number at `*text`, and moves past it. They take no sign and no spaces. */
bool clv_take_digits(const char **text, int base, uint64_t *number);
bool clv_take_number(const char **text, uint64_t *number); /* 1000, 0x3e8, 2^20, 64K or 64KiB */

/* Moves past `prefix`, in any letter case, if it is there. */
bool clv_take_prefix(const char **text, const char *prefix);

/* These take the whole text. `choices` ends with NULL, and any letter case will do. */
bool clv_read_number(const char *text, uint64_t *number);
bool clv_read_choice(const char *text, const char *const *choices, uint32_t *place);

#endif
