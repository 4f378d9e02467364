/* Seeded properties of case names, patterns and the command line. */
#include "base/parse.h"
#include "chance.h"
#include "cli/program.h"
#include "engine/options.h"
#include "support/test.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <wordexp.h>

TEST(names_are_well_formed_and_each_selects_itself_alone)
{
    clv_case_list *all;

    ASSERT_OK(clv_case_list_create(&all, NULL, 0));
    for (size_t i = 0; i < clv_case_list_count(all); i++) {
        const char *name = clv_case_list_name(all, i), *bare = strchr(name, '.') + 1;
        clv_case_list *selected;

        /* The specification spells async_work_group_copy_2D2D so. */
        ASSERT_QUIETLY(strlen(name) < 63 &&
                           !bare[strspn(bare, "abcdefghijklmnopqrstuvwxyz0123456789_D")],
                       "%s", name);
        for (size_t j = 0; j < i; j++)
            ASSERT_QUIETLY(strcmp(name, clv_case_list_name(all, j)) != 0, "%s is there twice",
                           name);
        if (draw(20))
            continue;
        ASSERT_OK(clv_case_list_create(&selected, &name, 1));
        ck_assert_uint_eq(clv_case_list_count(selected), 1);
        ck_assert_str_eq(clv_case_list_name(selected, 0), name);
        clv_case_list_destroy(selected);
    }
    clv_case_list_destroy(all);
}

TEST(a_pattern_selects_what_the_shell_would_or_is_an_error)
{
    clv_case_list *all;
    size_t errors = 0;

    ASSERT_OK(clv_case_list_create(&all, NULL, 0));
    for (int trial = 0; trial < 150; trial++) {
        const char *name = clv_case_list_name(all, draw(clv_case_list_count(all)));
        char text[80];
        const char *pattern = text;
        clv_case_list *selected;
        size_t count = 0;

        snprintf(text, sizeof text, "%s", draw(2) ? name : strchr(name, '.') + 1);
        mutate(text, "****??._t");
        errors += clv_case_list_create(&selected, &pattern, 1) == CLV_EINVAL;
        for (size_t i = 0; (name = clv_case_list_name(all, i)); i++)
            if (!fnmatch(text, name, 0) ||
                (!strchr(text, '.') && !fnmatch(text, strchr(name, '.') + 1, 0)))
                ASSERT_QUIETLY(selected && !strcmp(clv_case_list_name(selected, count++), name),
                               "%s misses %s", text, name);
        ck_assert_uint_eq(clv_case_list_count(selected), count);
        clv_case_list_destroy(selected);
    }
    ck_assert(errors > 10 && errors < 100);
    clv_case_list_destroy(all);
}

TEST(a_number_reads_back_and_a_spoilt_one_is_refused)
{
    for (int trial = 0; trial < 20000; trial++) {
        uint64_t number = draw(UINT64_MAX) >> draw(64), read = 0;
        bool fits_in_kib = !(number >> 54);
        char text[40];

        snprintf(text, sizeof text, trial % 2 ? "%" PRIu64 : "0x%" PRIX64, number);
        ASSERT_QUIETLY(clv_read_number(text, &read) && read == number, "%s", text);
        text[draw(strlen(text))] = " -+.,z\xe9"[draw(7)];
        ASSERT_QUIETLY(!clv_read_number(text, &read), "%s", text);
        snprintf(text, sizeof text, "%" PRIu64 "K", number);
        ASSERT_QUIETLY(clv_read_number(text, &read) == fits_in_kib &&
                           (!fits_in_kib || read == number << 10),
                       "%s", text);
    }
}

static size_t flag_count(void)
{
    size_t count = 0;

    while (clv_flag_at(count))
        count++;
    return count;
}

TEST(any_command_line_is_taken_or_refused_with_a_message)
{
    static const char *const values[] = { "1",   "0",   "2^20",   "quick", "1,3",  "0x7f:ff,1",
                                          "1.2", "5:6", "random", "",      "auto", "value" };
    size_t taken = 0;

    stderr = tmpfile();
    for (int trial = 0; trial < 20000; trial++) {
        char texts[4][48], *words[6] = { "run" };
        int count = 1 + (int)draw(4);
        long complained = ftell(stderr);
        struct arguments arguments;
        bool is_taken;

        for (int i = 0; i < count; i++) {
            snprintf(words[i + 1] = texts[i], sizeof texts[i], i % 2 ? "%s" : "--%s",
                     i % 2 ? values[draw(CLV_COUNT_OF(values))]
                           : clv_flag_at(draw(flag_count()))->name);
            if (!draw(4))
                mutate(texts[i], "-=:,^0x9 \xff");
        }
        is_taken = parse_arguments(&arguments, count + 1, words, NULL);
        ASSERT_QUIETLY(is_taken == (ftell(stderr) == complained), "trial %d", trial);
        taken += is_taken;
        clv_flags_destroy(arguments.flags);
    }
    ck_assert(taken > 1000 && taken < 19000);
}

TEST(a_replay_command_survives_the_shell_and_the_parser)
{
    static const uint32_t widths[] = { 1, 2, 3, 4, 8, 16 };

    for (int trial = 0; trial < 2000; trial++) {
        clv_mismatch mismatch = { .width = widths[draw(6)],
                                  .operand_count = 1 + draw(3),
                                  .is_replayable = 1,
                                  .rule = "value",
                                  .variant = "plain" };
        char options[32] = "-DA=1";
        struct clv_text command = { 0 };
        struct arguments again;
        wordexp_t words;
        char *copies[16];

        mutate(options, " '\"\\$`;*\n#");
        for (uint32_t k = 0; k < mismatch.operand_count; k++) {
            mismatch.operand_types[k] = CLV_CHAR + draw(CLV_DOUBLE);
            for (uint32_t lane = 0; lane < mismatch.width; lane++)
                mismatch.vector[k][lane] =
                    draw(UINT64_MAX) >> (64 - 8 * clv_type_size(mismatch.operand_types[k]));
        }
        clv_write_replay(&command, &(struct clv_flags){ .options.build_options = options },
                         "some.case", &mismatch);
        ASSERT_QUIETLY(
            !wordexp(command.chars, &words, WRDE_NOCMD) &&
                parse_arguments(&again, (int)words.we_wordc - 1,
                                memcpy(copies, words.we_wordv + 1, words.we_wordc * sizeof(char *)),
                                NULL),
            "%s", command.chars);
        ASSERT_QUIETLY(!strcmp(again.flags->options.build_options, options) &&
                           again.flags->options.widths == CLV_WIDTH(mismatch.width),
                       "%s", command.chars);
        for (uint32_t k = 0; k < mismatch.operand_count; k++)
            ASSERT_QUIETLY(!memcmp(again.flags->options.inputs->bits[k], mismatch.vector[k],
                                   mismatch.width * sizeof(uint64_t)),
                           "%s", command.chars);
        wordfree(&words);
        clv_text_free(&command);
        clv_flags_destroy(again.flags);
    }
}
