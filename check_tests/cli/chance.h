/* Seeded draws for the property tests. */
#ifndef CLI_TESTS_CHANCE_H
#define CLI_TESTS_CHANCE_H

#include "base/random.h"

#include <string.h>

static inline uint64_t draw(uint64_t limit)
{
    static uint64_t counter;

    return limit ? clv_random(2024, counter++) % limit : 0;
}

#define ONE_OF(array) (array)[draw(CLV_COUNT_OF(array))]

/* Changes, drops or adds up to two characters. */
static inline void mutate(char *text, const char *alphabet)
{
    for (uint64_t edits = draw(3); edits--;) {
        size_t length = strlen(text), at = draw(length + 1);
        uint64_t kind = at == length ? 0 : draw(3);

        if (kind == 0)
            memmove(text + at + 1, text + at, length - at + 1);
        if (kind == 1)
            memmove(text + at, text + at + 1, length - at);
        else
            text[at] = alphabet[draw(strlen(alphabet))];
    }
}

#endif
