/* Matching names: shell globs, and the nearest name for a misspelt one. */
#ifndef CLV_BASE_MATCH_H
#define CLV_BASE_MATCH_H

#include "base/common.h"

/* Knows *, ? and [sets], with ranges and a leading ! or ^. Unlike fnmatch(), ignores the locale. */
bool clv_glob(const char *pattern, const char *string);

/* The fewest insertions, deletions, changes and swaps of characters that turn one into the other.
 * Only the first 127 characters of each count. */
size_t clv_edit_distance(const char *a, const char *b);

#endif
