#include "baseline/expression.h"

#include <ctype.h>
#include <string.h>

struct search {
    struct expression *expression;
    const char *name;
    size_t length;
    size_t touched_count;
    size_t depth;
};

static void reach(struct search *search, size_t at, uint64_t places)
{
    struct expression *expression = search->expression;

    places &= ~expression->reached[at];
    if (!places)
        return;
    if (!expression->reached[at])
        expression->touched[search->touched_count++] = (uint16_t)at;
    if (!expression->waiting[at])
        expression->stack[search->depth++] = (uint16_t)at;
    expression->reached[at] |= places;
    expression->waiting[at] |= places;
}

static uint64_t take(struct search *search, const uint64_t *set, uint64_t places)
{
    uint64_t taken = 0;

    for (places &= (UINT64_C(1) << search->length) - 1; places; places &= places - 1) {
        int place = __builtin_ctzll(places);
        unsigned code = (unsigned char)search->name[place] % 128;

        taken |= (set[code / 64] >> code % 64 & 1) << place;
        search->expression->steps++;
    }
    return taken << 1;
}

static uint64_t word_edges(struct search *search)
{
    uint64_t in_word = 0;

    for (size_t i = 0; i < search->length; i++)
        in_word |= (uint64_t)(isalnum((unsigned char)search->name[i]) || search->name[i] == '_')
                   << i;
    search->expression->steps += search->length;
    return in_word ^ in_word << 1;
}

/* Those of the places from which the next instruction is reached. */
static uint64_t pass(struct search *search, const struct instruction *instruction, uint64_t places)
{
    switch (instruction->operation) {
    case TAKE:
        return take(search, instruction->set, places);
    case JUMP:
        return 0;
    case AT_START:
        return places & 1;
    case AT_END:
        return places & UINT64_C(1) << search->length;
    case AT_WORD_EDGE:
        return places & word_edges(search);
    case OFF_WORD_EDGE:
        return places & ~word_edges(search);
    default:
        return places;
    }
}

bool expression_matches(struct expression *expression, const char *name)
{
    struct search search = { expression, name, strnlen(name, LONGEST_MATCHED_NAME), 0, 0 };
    bool is_match;

    reach(&search, 0, UINT64_MAX >> (LONGEST_MATCHED_NAME - search.length));
    while (search.depth && !expression->reached[expression->length]) {
        size_t at = expression->stack[--search.depth];
        const struct instruction *instruction = &expression->program[at];
        uint64_t places = expression->waiting[at];

        expression->waiting[at] = 0;
        expression->steps += 4;
        if (instruction->operation == FORK || instruction->operation == JUMP)
            reach(&search, at + (size_t)instruction->distance, places);
        reach(&search, at + 1, pass(&search, instruction, places));
    }
    is_match = expression->reached[expression->length];
    for (size_t i = 0; i < search.touched_count; i++)
        expression->reached[expression->touched[i]] = expression->waiting[expression->touched[i]] =
            0;
    return is_match;
}
