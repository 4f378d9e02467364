/* The regular expressions of skip and flake files. They have the syntax of deqp-runner's, ignore
 * letter case, and match anywhere in a name. The C library's can take exponential time and memory;
 * these visit each instruction at most once for each place in the name. */
#ifndef CLI_BASELINE_EXPRESSION_H
#define CLI_BASELINE_EXPRESSION_H

#include "program.h"

enum { MOST_INSTRUCTIONS = 8192, LONGEST_MATCHED_NAME = 63 };

enum operation {
    TAKE, /* a character of `set` */
    FORK, /* go on, and also jump */
    JUMP,
    AT_START,
    AT_END,
    AT_WORD_EDGE,
    OFF_WORD_EDGE
};

struct instruction {
    enum operation operation;
    int32_t distance; /* of a jump, from here */
    uint64_t set[2];  /* of ASCII codes */
};

struct expression {
    struct instruction program[MOST_INSTRUCTIONS];
    size_t length;
    uint64_t steps; /* the work of matching so far, for the caller to bound */

    /* For each instruction, a bit for each place in the name. All zero between matches. */
    uint64_t reached[MOST_INSTRUCTIONS + 1];
    uint64_t waiting[MOST_INSTRUCTIONS + 1];
    uint16_t touched[MOST_INSTRUCTIONS + 1];
    uint16_t stack[MOST_INSTRUCTIONS + 1];
};

/* `expression` is zeros, or an earlier one. Gives NULL, or what is wrong with the text. */
const char *expression_compile(struct expression *expression, const char *text);

bool expression_matches(struct expression *expression, const char *name);

#endif
