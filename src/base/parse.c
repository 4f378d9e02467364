#include "base/parse.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
