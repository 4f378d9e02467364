/* A claim's extents as words of a baseline's line: inputs=288/70336 release=1.1 ulp=0/66 ulp@3=1/70
 */
#ifndef CLI_BASELINE_EXTENT_WORDS_H
#define CLI_BASELINE_EXTENT_WORDS_H

#include "baseline/claim.h"

/* Takes a word that holds an equals sign. Gives NULL, or what is wrong with it. */
const char *read_extent_word(struct claim *claim, const char *word, size_t length);

/* Once the line's rules and widths are known: a count that names no width is for each of those. */
void finish_extents(struct claim *claim);

/* Leaves out the counts of rules and widths that the claim lacks. For free(). */
char *extent_words(const struct claim *claim);

#endif
