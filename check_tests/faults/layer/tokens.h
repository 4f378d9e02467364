/* Just enough of OpenCL C's syntax to find calls. */
#ifndef FAULTS_TOKENS_H
#define FAULTS_TOKENS_H

#include "base/common.h"

/* A name or a number, outside comments. */
struct word {
    const char *start;
    size_t length;
};

/* Moves to the word after this one; start with a length of 0. False at the end of the text. */
bool next_word(struct word *word);

/* Matches the word against a glob, less the vector width in it: convert_int4_sat is
 * convert_int_sat, and long16 is long, but vload3 stays. */
bool word_matches(struct word word, const char *glob);

struct call {
    unsigned argument_count; /* 0 if the word is not called */
    bool has_only_literals;
};

struct call call_of(struct word name);

#endif
