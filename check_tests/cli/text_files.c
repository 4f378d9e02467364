/* Baselines and lists give the same result however they were typed or saved. */
#include "chance.h"
#include "results/baseline/baseline.h"
#include "results/baseline/case_lists.h"
#include "support/test.h"

#include <ctype.h>

enum { ROWS = 6, COLUMNS = 4, CELL_SIZE = 80 };

struct table {
    const char *const *heading;
    size_t columns;
    char cells[ROWS][COLUMNS][CELL_SIZE];
};

static clv_case_list *catalogue;

static void *table_by_place(size_t element_size)
{
    return calloc(catalogue->count, element_size);
}

static void write_cell(struct clv_text *out, const char *cell, const char *separator)
{
    static const char *const pads[] = { "", "", " ", "  ", "\u00a0" };
    static const char *const quotes[][2] = {
        { "", "" }, { "", "" }, { "\"", "\"" }, { "'", "'" }, { "\u201c", "\u201d" }
    };
    const char *const *quote = ONE_OF(quotes);
    uint64_t letter_case = draw(4);

    clv_text_add(out, "%s%s", ONE_OF(pads), quote[0]);
    for (; *cell; cell++)
        clv_text_add_char(out, letter_case == 0   ? toupper(*cell)
                               : letter_case == 1 ? tolower(*cell)
                                                  : *cell);
    clv_text_add(out, "%s%s%s", quote[1], ONE_OF(pads), separator);
}

static struct clv_text dress(const struct table *table)
{
    static const char *const separators[] = { ",", ";", "\t" }, *const ends[] = { "\n", "\r\n",
                                                                                  "\r" };
    static const char *const fillers[] = { "", "  ", "# it's \"known\", caf\u00e9", "\"# a, b\"" };
    const char *separator = ONE_OF(separators), *end = ONE_OF(ends);
    struct clv_text text = { 0 };
    struct clv_text *out = &text;

    clv_text_put(out, draw(2) ? "\ufeff" : "");
    for (int row = -(int)draw(2); row < ROWS; row++) {
        if (!draw(3))
            clv_text_add(out, "%s%s", draw(4) ? ONE_OF(fillers) : separator, end);
        for (size_t i = 0; i < table->columns; i++)
            write_cell(out, row < 0 ? table->heading[i] : table->cells[row][i],
                       i + 1 < table->columns || !draw(4) ? separator : "");
        clv_text_add(out, "%s%s", draw(4) ? "" : " # why; see 12",
                     row + 1 < ROWS || draw(2) ? end : "");
    }
    return text;
}

static size_t draw_place(size_t row)
{
    return draw(catalogue->count / ROWS) * ROWS + row;
}

static void draw_entry(char (*cells)[CELL_SIZE], struct clv_baseline_entry *entry)
{
    static const uint32_t widths[] = { 1, 2, 3, 4, 8, 16 };
    size_t rule = draw(12);

    entry->status = draw(2) ? CLV_ENTRY_FAIL : CLV_ENTRY_PASS + draw(CLV_ENTRY_FLAKE);
    snprintf(cells[1], CELL_SIZE, "%s", clv_baseline_status_name(entry->status));
    if (entry->status != CLV_ENTRY_FAIL)
        return;
    snprintf(cells[2], CELL_SIZE, "%s", rule ? clv_rule_name(rule - 1) : "");
    for (uint64_t count = draw(3); count--;) {
        uint32_t width = ONE_OF(widths);

        entry->widths[rule] |= CLV_WIDTH(width);
        snprintf(cells[3] + strlen(cells[3]), 4, "%u ", width);
    }
    entry->widths[rule] = entry->widths[rule] ? entry->widths[rule] : CLV_ANY_WIDTH;
}

static bool same_entries(const struct clv_baseline *baseline, const struct clv_baseline_entry *b)
{
    for (size_t place = 0; place < catalogue->count; place++) {
        const struct clv_baseline_entry *a = clv_baseline_entry_at(baseline, place);

        if (a->status != b[place].status)
            return false;
        for (size_t rule = 0; a->status == CLV_ENTRY_FAIL && rule < CLV_RULE_SLOTS; rule++)
            if (a->widths[rule] != b[place].widths[rule])
                return false;
    }
    return true;
}

static struct clv_text_file parsed;

static bool parse(struct clv_baseline *baseline, const char *bytes, size_t size)
{
    parsed = (struct clv_text_file){ "typed", bytes, size };
    return clv_baseline_parse(baseline, catalogue, &parsed);
}

/* With nothing to correct it keeps every byte, and with corrections it reads back as those. */
static void assert_it_is_rewritten(const struct clv_baseline *baseline)
{
    struct clv_correction *corrections = table_by_place(sizeof *corrections);
    struct clv_baseline_entry *wanted = table_by_place(sizeof *wanted);
    const struct clv_text_file file = parsed;
    struct clv_text text = clv_baseline_text(baseline, &file, catalogue, corrections);
    struct clv_baseline again;

    ASSERT_QUIETLY(text.length == file.size &&
                       !memcmp(clv_text_string(&text), file.bytes, file.size),
                   "%s", text.chars);
    free(text.chars);
    if (baseline->entries)
        memcpy(wanted, baseline->entries, baseline->entry_count * sizeof *wanted);
    for (size_t i = 0; i <= baseline->line_count; i++) {
        size_t place = i < baseline->line_count ? baseline->lines[i].place : 0;
        char cells[COLUMNS][CELL_SIZE] = { "" };

        if (draw(2))
            continue;
        wanted[place] = (struct clv_baseline_entry){ 0 };
        draw_entry(cells, &wanted[place]);
        if (wanted[place].status == CLV_ENTRY_PASS)
            wanted[place].status = CLV_ENTRY_CRASH;
        corrections[place] =
            (struct clv_correction){ wanted[place], { .chars = "why", .length = 3 } };
    }
    text = clv_baseline_text(baseline, &file, catalogue, corrections);
    ASSERT_QUIETLY(parse(&again, text.chars, text.length) && same_entries(&again, wanted),
                   "%.*s\nbecame\n%s", (int)file.size, file.bytes, text.chars);
    clv_baseline_free(&again);
    free(text.chars);
    free(corrections);
    free(wanted);
}

TEST(a_baseline_in_any_dress_has_the_same_entries)
{
    static const char *const heading[] = { "Test name", "Status", "Rule", "Widths" };

    ASSERT_OK(clv_catalogue_create(&catalogue, NULL));
    for (int i = 0; i < 500; i++) {
        struct clv_baseline_entry *entries = table_by_place(sizeof *entries);
        struct table table = { .heading = heading, .columns = COLUMNS };
        struct clv_baseline baseline;
        struct clv_text file = { 0 };

        for (size_t k = 0; k < ROWS; k++) {
            size_t place = draw_place(k);

            snprintf(table.cells[k][0], CELL_SIZE, "%s", clv_case_list_name(catalogue, place));
            draw_entry(table.cells[k], &entries[place]);
        }
        file = dress(&table);
        ASSERT_QUIETLY(parse(&baseline, clv_text_string(&file), file.length) &&
                           same_entries(&baseline, entries),
                       "%d: %s", i, clv_text_string(&file));
        assert_it_is_rewritten(&baseline);
        clv_baseline_free(&baseline);
        clv_text_free(&file);
        free(entries);
    }
    clv_case_list_destroy(catalogue);
}

TABLE_TEST(a_list_in_any_dress_picks_the_same_cases, 2)
{
    static const char *const heading[] = { "Name" };

    ASSERT_OK(clv_catalogue_create(&catalogue, NULL));
    for (int i = 0; i < 200; i++) {
        const enum clv_mark mark = row ? CLV_SKIPPED : CLV_SELECTED;
        struct table table = { .heading = heading, .columns = 1 };
        size_t places[ROWS], picked = 0;
        struct clv_text file = { 0 };

        for (size_t k = 0; k < ROWS; k++)
            snprintf(table.cells[k][0], CELL_SIZE, row ? "^%s[,;]{0,1}$" : "%s",
                     clv_case_list_name(catalogue, places[k] = draw_place(k)));
        file = dress(&table);
        ASSERT_QUIETLY(clv_read_case_list(
                           catalogue, mark,
                           &(struct clv_text_file){ "typed", clv_text_string(&file), file.length }),
                       "%d: %s", i, clv_text_string(&file));
        for (size_t place = 0; place < catalogue->count; place++)
            picked += catalogue->cases[place].marks[mark] != 0;
        for (size_t k = 0; k < ROWS; k++) {
            ASSERT_QUIETLY(catalogue->cases[places[k]].marks[mark] && picked == ROWS, "%d: %s", i,
                           clv_text_string(&file));
            catalogue->cases[places[k]].marks[mark] = 0;
        }
        clv_text_free(&file);
    }
    clv_case_list_destroy(catalogue);
}

TEST(a_damaged_baseline_is_read_or_refused_with_its_line)
{

    unsigned refusals = 0;

    ASSERT_OK(clv_catalogue_create(&catalogue, NULL));

    for (int i = 0; i < 1500; i++) {
        char text[160] = "name,status\n\"int_float\",Fail,value,1 2,ulp # a\r\nint_char;Skip\n";

        struct clv_baseline baseline;

        clv_set_error("none");
        mutate(text, "\"',;\t #\n\r*[{1.\xff");
        if (parse(&baseline, text, strlen(text))) {
            assert_it_is_rewritten(&baseline);
        } else {
            refusals++;
            ASSERT_QUIETLY(strstr(clv_last_error(), "typed, line "), "%s", text);
        }
        clv_baseline_free(&baseline);
    }

    clv_tell_notices(NULL);
    ck_assert(refusals > 300 && refusals < 1200);

    clv_case_list_destroy(catalogue);
}

TEST(the_tables_have_room_for_every_rule)
{
    ck_assert_ptr_null(clv_rule_name(CLV_RULE_SLOTS - 1));
}
