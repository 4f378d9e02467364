/* The regular expressions of skip and flake files, beside the C library's. */
#include "chance.h"
#include "cli/baseline/expression.h"
#include "support/test.h"

#include <regex.h>

static struct expression expression;

static void write_alternatives(FILE *out, unsigned depth);

static void write_piece(FILE *out, unsigned depth)
{
    static const char *const atoms[] = {
        "a", "b", "B", "_", "1", "\\.", ".", "[ab]", "[^a_]", "[a-c]", "[[:digit:]_]", "\\w"
    };
    static const char *const repeats[] = { "", "", "", "", "*", "+", "?", "{2}", "{1,}", "{0,2}" };

    if (depth < 2 && !draw(4)) {
        fputc('(', out);
        write_alternatives(out, depth + 1);
        fputc(')', out);
    } else {
        fputs(ONE_OF(atoms), out);
    }
    fputs(ONE_OF(repeats), out);
}

static void write_alternatives(FILE *out, unsigned depth)
{
    do {
        fputs(depth || draw(2) ? "" : "^", out);
        for (uint64_t pieces = 1 + draw(3); pieces--;)
            write_piece(out, depth);
        fputs(depth || draw(2) ? "" : "$", out);
    } while (!draw(3) && fputc('|', out));
}

TEST(random_expressions_match_as_posix_does)
{
    unsigned matches = 0, tries = 0;

    for (int i = 0; i < 3000; i++) {
        struct string text;
        regex_t posix;

        write_alternatives(string_open(&text), 0);
        string_close(&text);
        ASSERT_QUIETLY(!expression_compile(&expression, text.chars), "%s", text.chars);
        ASSERT_QUIETLY(!regcomp(&posix, text.chars, REG_EXTENDED | REG_ICASE | REG_NOSUB), "%s",
                       text.chars);
        for (int k = 0; k < 12; k++, tries++) {
            char name[8] = "";
            bool is_match;

            for (uint64_t length = draw(sizeof name); length--;)
                name[length] = "ab_1."[draw(5)];
            is_match = expression_matches(&expression, name);
            ASSERT_QUIETLY(is_match == !regexec(&posix, name, 0, NULL, 0), "%s on %s", text.chars,
                           name);
            matches += is_match;
        }
        regfree(&posix);
        free(text.chars);
    }
    ck_assert(matches > tries / 4 && matches < tries * 3 / 4);
}

static const struct {
    const char *text, *match, *other;
} beyond_posix[] = {
    { "c\\d\\d\\.", "c11.load", "c1.load" },
    { "^\\D+$", "math.exp", "math.exp2" },
    { "\\bint_", "conversion.int_char", "a.uint_b" },
    { "\\Bint_", "a.uint_b", "a.int_b" },
    { "\\Aa(?:b|c)\\z", "ac", "acb" },
    { "(?i)HALF", "half", "hal" },
    { "^a.*?b+?$", "axbb", "axba" },
    { "^[\\d\\-x]+\\W", "1-x.", "1y." },
    { "^[]a-]$", "]", "b" },
    { "^(|a)b", "b", "cb" },
};

TABLE_TEST(the_syntax_beyond_posix, CLV_COUNT_OF(beyond_posix))
{
    ck_assert_ptr_null(expression_compile(&expression, beyond_posix[row].text));
    ck_assert(expression_matches(&expression, beyond_posix[row].match));
    ck_assert(!expression_matches(&expression, beyond_posix[row].other));
}

static const struct {
    const char *text, *cause;
} refused[] = {
    { "*_half", "any text is .*" },
    { "(a", "not closed" },
    { "a)", "closes nothing" },
    { "[a", "not closed" },
    { "[z-a]", "backwards" },
    { "a\\", "backslash" },
    { "(a)\\1", "backslash" },
    { "(?!a)", "(?" },
    { "a{2,1}", "count" },
    { "_{rte,rtz}", "(a|b)" },
    { "a{1001}", "up to 1000" },
    { "[a&&b]", "in [ ]" },
    { "(a{1000}){1000}", "too much" },
    { "(((((((((((((((((((((((((((((((((a", "nested" },
};

TABLE_TEST(a_bad_expression_is_explained, CLV_COUNT_OF(refused))
{
    const char *error = expression_compile(&expression, refused[row].text);

    ck_assert_ptr_nonnull(error);
    ASSERT_CONTAINS(error, refused[row].cause);
}

TEST(what_stalls_a_backtracker_takes_few_steps)
{
    static const char *const texts[] = { "^(a+)+b", "^(a|aa)*b", "((((a*)*)*)*)*b", "(.*){30}b" };
    char name[LONGEST_MATCHED_NAME + 1] = "";

    memset(name, 'a', LONGEST_MATCHED_NAME);
    for (size_t i = 0; i < CLV_COUNT_OF(texts); i++) {
        ck_assert_ptr_null(expression_compile(&expression, texts[i]));
        expression.steps = 0;
        ck_assert(!expression_matches(&expression, name));
        ck_assert_uint_le(expression.steps, 5 * sizeof name * expression.length);
    }
    ck_assert_ptr_null(expression_compile(&expression, "^a{63}$"));
    ck_assert(expression_matches(&expression, name));
}

TEST(noise_compiles_or_is_refused)
{
    for (int i = 0; i < 30000; i++) {
        char text[32] = "^(a|[^b-d\\w]+){1,2}\\.$";

        for (uint64_t rounds = draw(4); rounds--;)
            mutate(text, "()[]{}|*+?\\^$-,:19a\xff");
        if (!expression_compile(&expression, text))
            ASSERT_QUIETLY(expression_matches(&expression, "a.") ==
                               expression_matches(&expression, "A."),
                           "%s", text);
    }
}
