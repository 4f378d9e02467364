/* Reading what people type: patterns, words and numbers. */
#include "base/parse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    size_t rows[3][LONGEST_COMPARED + 1];

    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3], *last = rows[(i + 2) % 3], *before = rows[(i + 1) % 3];

        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = (size_t)clv_min(last[j - 1] + (a[i - 1] != b[j - 1]),
                                     clv_min(row[j - 1], last[j]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = (size_t)clv_min(row[j], before[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

bool clv_take_prefix(const char **text, const char *prefix)
{
    bool is_there = !strncasecmp(*text, prefix, strlen(prefix));

    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

bool clv_take_digits(const char **text, int base, uint64_t *number)
{
    size_t length = strspn(*text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    char *end;

    errno = 0;
    *number = strtoull(*text, &end, base);
    *text += length;
    return length && end == *text && !errno;
}

bool clv_take_number(const char **text, uint64_t *number)
{
    static const char *const units[] = { "K", "M", "G" };

    if (clv_take_prefix(text, "0x"))
        return clv_take_digits(text, 16, number);
    if (clv_take_prefix(text, "2^")) {
        if (!clv_take_digits(text, 10, number) || *number > 63)
            return false;
        *number = UINT64_C(1) << *number;
        return true;
    }
    if (!clv_take_digits(text, 10, number))
        return false;
    for (size_t i = 0; i < CLV_COUNT_OF(units); i++) {
        if (clv_take_prefix(text, units[i])) {
            clv_take_prefix(text, "iB");
            return !__builtin_mul_overflow(*number, UINT64_C(1024) << (10 * i), number);
        }
    }
    return true;
}

bool clv_read_number(const char *text, uint64_t *number)
{
    return clv_take_number(&text, number) && !*text;
}

bool clv_read_choice(const char *text, const char *const *choices, uint32_t *place)
{
    for (*place = 0; choices[*place]; ++*place)
        if (*choices[*place] && !strcasecmp(text, choices[*place]))
            return true;
    return false;
}
