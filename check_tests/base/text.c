#include "base/text.h"

#include "base/parse.h"
#include "base/random.h"
#include "support/test.h"

#include <fnmatch.h>
#include <string.h>

TEST(a_text_grows)
{
    struct clv_text text = { 0 };

    ck_assert_str_eq(clv_text_string(&text), "");
    for (int i = 0; i < 1000; i++)
        clv_text_add(&text, "%03d", i);
    ck_assert_uint_eq(strlen(clv_text_string(&text)), 3000);
    ck_assert_str_eq(text.chars + 2994, "998999");
    clv_text_free(&text);
}

TEST(words_match_whole)
{
    ck_assert(clv_has_word("  a cl_khr_icd  b", "cl_khr_icd"));
    ck_assert(clv_has_word("a b", "b"));
    ck_assert(!clv_has_word("cl_khr_icd_unloadable x_cl_khr_icd", "cl_khr_icd"));
    ck_assert(clv_contains_ignoring_case("NVIDIA H100", "dia h1"));
    ck_assert(!clv_contains_ignoring_case("NVIDIA H100", "H1000"));
}

TEST(globs_agree_with_fnmatch_on_seeded_patterns)
{
    static const char *const parts[] = { "a",    "b",    "c",     "*",    "*",   "?",
                                         "[ab]", "[!a]", "[a-b]", "[]a]", "[c-]" };
    int matches = 0;

    for (uint64_t trial = 0; trial < 100000; trial++) {
        uint64_t random = clv_random(1, trial);
        struct clv_text pattern = { 0 };
        char string[8] = "";

        for (uint64_t i = 0; i < random % 6; i++)
            clv_text_add(&pattern, "%s", parts[clv_random(random, i) % CLV_COUNT_OF(parts)]);
        for (uint64_t i = 0; i < (random >> 8) % 6; i++)
            string[i] = "abc]-"[clv_random(~random, i) % 5];
        matches += clv_glob(clv_text_string(&pattern), string);
        ASSERT_QUIETLY(clv_glob(clv_text_string(&pattern), string) ==
                           !fnmatch(clv_text_string(&pattern), string, 0),
                       "%s on %s", clv_text_string(&pattern), string);
        clv_text_free(&pattern);
    }
    ck_assert_int_gt(matches, 5000);
    ck_assert(clv_glob("a[", "a["));
}

TEST(edit_distance_counts_changes)
{
    ck_assert_uint_eq(clv_edit_distance("kitten", "sitting"), 3);
    ck_assert_uint_eq(clv_edit_distance("", "abc"), 3);
    ck_assert_uint_eq(clv_edit_distance("same", "same"), 0);
}
