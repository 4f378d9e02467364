#include "base/match.h"

#include <string.h>

enum { LONGEST_COMPARED = 127 };

/* The pattern after the element at its start, if that element matches `c`; else NULL. */
static const char *match_one(const char *pattern, char c)
{
    if (*pattern == '[') {
        bool negated = pattern[1] == '!' || pattern[1] == '^';
        const char *member = pattern + 1 + negated;
        const char *end = *member ? strchr(member + 1, ']') : NULL;
        bool found = false;

        if (end) {
            while (member < end) {
                bool is_range = member[1] == '-' && member + 2 < end;

                found = found || (c >= member[0] && c <= member[is_range ? 2 : 0]);
                member += is_range ? 3 : 1;
            }
            return found != negated ? end + 1 : NULL;
        }
    }
    return *pattern == '?' || *pattern == c ? pattern + 1 : NULL;
}

bool clv_glob(const char *pattern, const char *string)
{
    /* Only the latest star is ever retried, which keeps the time quadratic at worst. */
    const char *after_star = NULL;
    const char *retry = NULL;

    while (*string) {
        const char *rest;

        if (*pattern == '*') {
            after_star = ++pattern;
            retry = string;
            continue;
        }
        rest = match_one(pattern, *string);
        if (!rest && !after_star)
            return false;
        pattern = rest ? rest : after_star;
        string = rest ? string + 1 : ++retry;
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

size_t clv_edit_distance(const char *a, const char *b)
{
    size_t a_length = (size_t)clv_min(strlen(a), LONGEST_COMPARED);
    size_t b_length = (size_t)clv_min(strlen(b), LONGEST_COMPARED);
    size_t row[LONGEST_COMPARED + 1];

    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;

        for (size_t j = 0; j < b_length; j++) {
            size_t changed = diagonal + (a[i] != b[j]);

            diagonal = row[j + 1];
            row[j + 1] = (size_t)clv_min(changed, clv_min(row[j], row[j + 1]) + 1);
        }
    }
    return row[b_length];
}
