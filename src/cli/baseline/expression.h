/* The regular expressions of skip and flake files. They are PCRE2's, ignore letter case, and match
 * anywhere in a name. */
#ifndef CLI_BASELINE_EXPRESSION_H
#define CLI_BASELINE_EXPRESSION_H

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdbool.h>

/* Zero is an empty one. */
struct expression {
    pcre2_code *code;
    pcre2_match_data *match;
    pcre2_match_context *context;
    uint64_t steps;    /* the work so far, for the caller to bound */
    bool has_given_up; /* on some name */
    char error[160];
};

/* Takes the place of an earlier one. Gives NULL, or what is wrong with the text. */
const char *expression_compile(struct expression *expression, const char *text);
bool expression_matches(struct expression *expression, const char *name);
void expression_free(struct expression *expression);

#endif
