#include "tokens.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Steps over one comment, or else one character. */
static const char *step(const char *at)
{
    const char *end;

    if (!strncmp(at, "//", 2))
        return at + strcspn(at, "\n");
    end = strncmp(at, "/*", 2) ? NULL : strstr(at + 2, "*/");
    return end ? end + 2 : at + 1;
}

bool next_word(struct word *word)
{
    const char *at = word->start + word->length;

    while (*at && !is_word_character(*at))
        at = step(at);
    *word = (struct word){ at, 0 };
    while (is_word_character(at[word->length]))
        word->length++;
    return word->length != 0;
}

bool word_matches(struct word word, const char *glob)
{
    /* The digits of exp2 or log10 are no width. */
    bool keeps_width =
        word.start[0] == 'v' || !strncmp(word.start, "exp", 3) || !strncmp(word.start, "log", 3);
    char name[LONGEST_NAME];
    size_t length = 0;

    if (word.length >= sizeof name)
        return false;
    for (size_t i = 0; i < word.length; i++)
        if (keeps_width || !isdigit((unsigned char)word.start[i]))
            name[length++] = word.start[i];
    name[length] = '\0';
    return !fnmatch(glob, name, 0);
}

static bool may_be_in_literal(struct word word)
{
    static const char *const globs[] = { "as_*",  "*char", "*short", "*int",
                                         "*long", "half",  "float",  "double" };

    for (size_t i = 0; i < CLV_COUNT_OF(globs); i++)
        if (word_matches(word, globs[i]))
            return true;
    /* The second is a hexadecimal fraction. */
    return isdigit((unsigned char)word.start[0]) || word.start[-1] == '.';
}

struct call call_of(struct word name)
{
    const char *at = name.start + name.length;
    struct call call = { .argument_count = 1, .has_only_literals = true };
    int depth = 0;

    at += strspn(at, " \t\n");
    if (*at != '(')
        return (struct call){ 0 };
    do {
        depth += (*at == '(') - (*at == ')');
        call.argument_count += depth == 1 && *at == ',';
        at = step(at);
    } while (depth && *at);
    for (struct word word = name; next_word(&word) && word.start < at;)
        call.has_only_literals = call.has_only_literals && may_be_in_literal(word);
    return call;
}
