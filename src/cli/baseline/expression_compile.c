#include "baseline/expression.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 32, MOST_REPEATS = 1000, UNBOUNDED = -1 };

struct compiler {
    struct expression *expression;
    const char *text;
    const char *error;
    unsigned depth;
};

static int is_word(int c)
{
    return isalnum(c) || c == '_';
}

static const struct {
    const char *name;
    char escape;
    int (*has)(int c);
} classes[] = {
    { "[:digit:]", 'd', isdigit }, { "[:word:]", 'w', is_word }, { "[:space:]", 's', isspace },
    { "[:alpha:]", 0, isalpha },   { "[:alnum:]", 0, isalnum },  { "[:lower:]", 0, islower },
    { "[:upper:]", 0, isupper },   { "[:punct:]", 0, ispunct },  { "[:xdigit:]", 0, isxdigit },
};

static const struct {
    const char *text;
    enum operation operation;
} anchors[] = {
    { "^", AT_START }, { "\\A", AT_START },     { "$", AT_END },
    { "\\z", AT_END }, { "\\b", AT_WORD_EDGE }, { "\\B", OFF_WORD_EDGE },
};

static bool fail(struct compiler *compiler, const char *error)
{
    compiler->error = compiler->error ? compiler->error : error;
    return false;
}

static bool skip(struct compiler *compiler, const char *prefix)
{
    bool is_there = !strncmp(compiler->text, prefix, strlen(prefix));

    compiler->text += is_there ? strlen(prefix) : 0;
    return is_there;
}

/* Jumps are relative, so what follows `at` can move. */
static bool insert(struct compiler *compiler, size_t at, const struct instruction *instructions,
                   size_t count)
{
    struct expression *expression = compiler->expression;

    if (expression->length + count > MOST_INSTRUCTIONS)
        return fail(compiler, "it repeats too much");
    memmove(expression->program + at + count, expression->program + at,
            (expression->length - at) * sizeof *instructions);
    memcpy(expression->program + at, instructions, count * sizeof *instructions);
    expression->steps += expression->length - at + count;
    expression->length += count;
    return true;
}

static bool emit(struct compiler *compiler, enum operation operation, int32_t distance)
{
    const struct instruction instruction = { .operation = operation, .distance = distance };

    return insert(compiler, compiler->expression->length, &instruction, 1);
}

static void add_character(uint64_t *set, int c)
{
    if (c < 128) {
        set[tolower(c) / 64] |= UINT64_C(1) << tolower(c) % 64;
        set[toupper(c) / 64] |= UINT64_C(1) << toupper(c) % 64;
    }
}

/* Such as \d, \D or, in brackets, [:digit:]. */
static bool take_class(struct compiler *compiler, uint64_t *set, bool in_brackets)
{
    int letter = *compiler->text == '\\' ? (unsigned char)compiler->text[1] : 0;

    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (letter && tolower(letter) == classes[i].escape)
            compiler->text += 2;
        else if (!in_brackets || !skip(compiler, classes[i].name))
            continue;
        for (int c = 1; c < 128; c++)
            if (!classes[i].has(c) != !isupper(letter))
                add_character(set, c);
        return true;
    }
    return false;
}

static bool take_character(struct compiler *compiler, int *c)
{
    if (skip(compiler, "\\") && !ispunct((unsigned char)*compiler->text) && *compiler->text != ' ')
        return fail(compiler, "a backslash must come before punctuation, or one of dDwWsSbBAz");
    *c = (unsigned char)*compiler->text++;
    return true;
}

static bool take_member(struct compiler *compiler, uint64_t *set)
{
    int first, last;

    if (take_class(compiler, set, true))
        return true;
    if (!*compiler->text)
        return fail(compiler, "a [ is not closed");
    if (*compiler->text == '[' || skip(compiler, "&&") || skip(compiler, "--"))
        return fail(compiler, "only characters, ranges and the common [:classes:] can be in [ ]");
    if (!take_character(compiler, &first))
        return false;
    last = first;
    if (*compiler->text == '-' && !strchr("]-", compiler->text[1]) && skip(compiler, "-") &&
        !take_character(compiler, &last))
        return false;
    for (int c = first; c <= last; c++)
        add_character(set, c);
    return first <= last || fail(compiler, "a range in [ ] runs backwards");
}

static bool take_set(struct compiler *compiler, uint64_t *set)
{
    bool is_negated = skip(compiler, ".");
    int c;

    if (!is_negated && skip(compiler, "[")) {
        is_negated = skip(compiler, "^");
        do {
            if (!take_member(compiler, set))
                return false;
        } while (!skip(compiler, "]"));
    } else if (!is_negated && !take_class(compiler, set, false)) {
        if (!take_character(compiler, &c))
            return false;
        add_character(set, c);
    }
    for (size_t i = 0; is_negated && i < 2; i++)
        set[i] = ~set[i];
    return true;
}

static bool take_alternatives(struct compiler *compiler);

static bool take_group(struct compiler *compiler)
{
    if (skip(compiler, "?i)"))
        return true;
    if (!skip(compiler, "?:") && !skip(compiler, "?i:") && *compiler->text == '?')
        return fail(compiler, "of the groups that start with (? only (?: and (?i are known");
    if (++compiler->depth > DEEPEST_NESTING)
        return fail(compiler, "its groups are nested too deeply");
    if (!take_alternatives(compiler))
        return false;
    compiler->depth--;
    return skip(compiler, ")") || fail(compiler, "a ( is not closed");
}

static bool take_atom(struct compiler *compiler)
{
    struct instruction instruction = { .operation = TAKE };

    for (size_t i = 0; i < COUNT_OF(anchors); i++)
        if (skip(compiler, anchors[i].text))
            return emit(compiler, anchors[i].operation, 0);
    if (skip(compiler, "("))
        return take_group(compiler);
    if (strchr("*+?{", *compiler->text))
        return fail(compiler, "it repeats nothing; in a regular expression, any text is .*");
    return take_set(compiler, instruction.set) &&
           insert(compiler, compiler->expression->length, &instruction, 1);
}

static bool take_count(struct compiler *compiler, int *count)
{
    const char *start = compiler->text;

    for (*count = 0; isdigit((unsigned char)*compiler->text) && *count <= MOST_REPEATS;)
        *count = 10 * *count + *compiler->text++ - '0';
    return compiler->text != start && *count <= MOST_REPEATS;
}

static bool take_bounds(struct compiler *compiler, int *least, int *most)
{
    char sign = *compiler->text++;
    bool is_valid;

    *least = sign == '+';
    *most = sign == '?' ? 1 : UNBOUNDED;
    if (sign != '{')
        return true;
    is_valid = take_count(compiler, least);
    if (!skip(compiler, ","))
        *most = *least;
    else if (*compiler->text != '}')
        is_valid = is_valid && take_count(compiler, most) && *most >= *least;
    return (is_valid && skip(compiler, "}")) ||
           fail(compiler, "write a count as {2}, {2,} or {2,5}, up to 1000; a choice is (a|b)");
}

/* Puts copies of the instructions from `start` on in their place. */
static bool repeat(struct compiler *compiler, size_t start, int least, int most)
{
    struct expression *expression = compiler->expression;
    size_t count = expression->length - start;
    struct instruction *body = need(calloc(count + 1, sizeof *body));
    int copies = most == UNBOUNDED ? least + 1 : most;

    memcpy(body, expression->program + start, count * sizeof *body);
    expression->length = start;
    for (int i = 0; count && i < copies && !compiler->error; i++) {
        bool loops = i >= least && most == UNBOUNDED;

        if (i >= least)
            emit(compiler, FORK, (int32_t)count + 1 + loops);
        insert(compiler, expression->length, body, count);
        if (loops)
            emit(compiler, JUMP, -(int32_t)count - 1);
    }
    free(body);
    return !compiler->error;
}

static bool take_sequence(struct compiler *compiler)
{
    while (!strchr("|)", *compiler->text)) {
        size_t start = compiler->expression->length;
        int least, most;

        if (!take_atom(compiler))
            return false;
        while (*compiler->text && strchr("*+?{", *compiler->text)) {
            if (!take_bounds(compiler, &least, &most) || !repeat(compiler, start, least, most))
                return false;
            skip(compiler, "?"); /* a lazy repeat matches the same names */
        }
    }
    return true;
}

static bool take_alternatives(struct compiler *compiler)
{
    struct expression *expression = compiler->expression;
    size_t start = expression->length;

    if (!take_sequence(compiler))
        return false;
    while (skip(compiler, "|")) {
        const struct instruction fork = { .operation = FORK,
                                          .distance = (int32_t)(expression->length - start) + 2 };
        size_t jump = expression->length + 1;

        if (!insert(compiler, start, &fork, 1) || !emit(compiler, JUMP, 0) ||
            !take_sequence(compiler))
            return false;
        expression->program[jump].distance = (int32_t)(expression->length - jump);
    }
    return true;
}

const char *expression_compile(struct expression *expression, const char *text)
{
    struct compiler compiler = { .expression = expression, .text = text };

    expression->length = 0;
    if (take_alternatives(&compiler) && *compiler.text)
        fail(&compiler, "a ) closes nothing");
    return compiler.error;
}
