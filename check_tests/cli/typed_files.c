/* Baselines and lists give the same result however they were typed or saved. */
#include "chance.h"
#include "cli/baseline/baseline.h"
#include "cli/baseline/case_lists.h"
#include "support/test.h"

#include <ctype.h>
#include <unistd.h>

enum { ROWS = 6, COLUMNS = 4, CELL_SIZE = 80 };

struct table {
    const char *const *heading;
    size_t columns;
    char cells[ROWS][COLUMNS][CELL_SIZE];
};

static struct catalogue catalogue;

static void write_cell(FILE *out, const char *cell, const char *separator)
{
    static const char *const pads[] = { "", "", " ", "  ", "\u00a0" };
    static const char *const quotes[][2] = {
        { "", "" }, { "", "" }, { "\"", "\"" }, { "'", "'" }, { "\u201c", "\u201d" }
    };
    const char *const *quote = ONE_OF(quotes);
    uint64_t letter_case = draw(4);

    fprintf(out, "%s%s", ONE_OF(pads), quote[0]);
    for (; *cell; cell++)
        fputc(letter_case == 0 ? toupper(*cell) : letter_case == 1 ? tolower(*cell) : *cell, out);
    fprintf(out, "%s%s%s", quote[1], ONE_OF(pads), separator);
}

static struct string dress(const struct table *table)
{
    static const char *const separators[] = { ",", ";", "\t" }, *const ends[] = { "\n", "\r\n",
                                                                                  "\r" };
    static const char *const fillers[] = { "", "  ", "# it's \"known\", caf\u00e9", "\"# a, b\"" };
    const char *separator = ONE_OF(separators), *end = ONE_OF(ends);
    struct string text;
    FILE *out = string_open(&text);

    fputs(draw(2) ? "\ufeff" : "", out);
    for (int row = -(int)draw(2); row < ROWS; row++) {
        if (!draw(3))
            fprintf(out, "%s%s", draw(4) ? ONE_OF(fillers) : separator, end);
        for (size_t i = 0; i < table->columns; i++)
            write_cell(out, row < 0 ? table->heading[i] : table->cells[row][i],
                       i + 1 < table->columns || !draw(4) ? separator : "");
        fprintf(out, "%s%s", draw(4) ? "" : " # why; see 12", row + 1 < ROWS || draw(2) ? end : "");
    }
    string_close(&text);
    return text;
}

static size_t draw_place(size_t row)
{
    return draw(catalogue.count / ROWS) * ROWS + row;
}

static void draw_claim(char (*cells)[CELL_SIZE], struct claim *claim)
{
    static const uint32_t widths[] = { 1, 2, 3, 4, 8, 16 };
    size_t rule = draw(12);

    claim->status = draw(2) ? STATUS_FAIL : STATUS_PASS + draw(STATUS_FLAKE);
    snprintf(cells[1], CELL_SIZE, "%s", status_name(claim->status));
    if (claim->status != STATUS_FAIL)
        return;
    snprintf(cells[2], CELL_SIZE, "%s", rule ? clv_rule_name(rule - 1) : "");
    for (uint64_t count = draw(3); count--;) {
        uint32_t width = ONE_OF(widths);

        claim->widths[rule] |= CLV_WIDTH(width);
        snprintf(cells[3] + strlen(cells[3]), 4, "%u ", width);
    }
    claim->widths[rule] = claim->widths[rule] ? claim->widths[rule] : ANY_WIDTH;
}

static bool same_claims(const struct claim *a, const struct claim *b)
{
    for (size_t place = 0; place < catalogue.count; place++) {
        if (a[place].status != b[place].status)
            return false;
        for (size_t rule = 0; a[place].status == STATUS_FAIL && rule < RULE_SLOTS; rule++)
            if (a[place].widths[rule] != b[place].widths[rule])
                return false;
    }
    return true;
}

static struct typed_file parsed;

static bool parse(struct baseline *baseline, const char *bytes, size_t size)
{
    parsed = (struct typed_file){ "typed", bytes, size };
    return baseline_parse(baseline, &catalogue, &parsed);
}

/* With nothing to correct it keeps every byte, and with corrections it reads back as those. */
static void assert_it_is_rewritten(const struct baseline *baseline)
{
    struct correction *corrections = catalogue_table(&catalogue, sizeof *corrections);
    struct claim *wanted = catalogue_table(&catalogue, sizeof *wanted);
    const struct typed_file file = parsed;
    struct string text = baseline_text(baseline, &file, &catalogue, corrections);
    struct baseline again;

    ASSERT_QUIETLY(text.length == file.size && !memcmp(text.chars, file.bytes, file.size), "%s",
                   text.chars);
    free(text.chars);
    memcpy(wanted, baseline->claims, catalogue.count * sizeof *wanted);
    for (size_t i = 0; i <= baseline->line_count; i++) {
        size_t place = i < baseline->line_count ? baseline->lines[i].place : 0;
        char cells[COLUMNS][CELL_SIZE] = { "" };

        if (draw(2))
            continue;
        wanted[place] = (struct claim){ 0 };
        draw_claim(cells, &wanted[place]);
        if (wanted[place].status == STATUS_PASS)
            wanted[place].status = STATUS_CRASH;
        corrections[place] = (struct correction){ wanted[place], "why" };
    }
    text = baseline_text(baseline, &file, &catalogue, corrections);
    ASSERT_QUIETLY(parse(&again, text.chars, text.length) && same_claims(again.claims, wanted),
                   "%.*s\nbecame\n%s", (int)file.size, file.bytes, text.chars);
    baseline_free(&again);
    free(text.chars);
    free(corrections);
    free(wanted);
}

TEST(a_baseline_in_any_dress_has_the_same_claims)
{
    static const char *const heading[] = { "Test name", "Status", "Rule", "Widths" };

    catalogue_open(&catalogue);
    for (int i = 0; i < 500; i++) {
        struct claim *claims = catalogue_table(&catalogue, sizeof *claims);
        struct table table = { .heading = heading, .columns = COLUMNS };
        struct baseline baseline;
        struct string file;

        for (size_t k = 0; k < ROWS; k++) {
            size_t place = draw_place(k);

            snprintf(table.cells[k][0], CELL_SIZE, "%s", catalogue_name(&catalogue, place));
            draw_claim(table.cells[k], &claims[place]);
        }
        file = dress(&table);
        ASSERT_QUIETLY(parse(&baseline, file.chars, file.length) &&
                           same_claims(baseline.claims, claims),
                       "%d: %s", i, file.chars);
        assert_it_is_rewritten(&baseline);
        baseline_free(&baseline);
        free(file.chars);
        free(claims);
    }
    catalogue_close(&catalogue);
}

TABLE_TEST(a_list_in_any_dress_picks_the_same_cases, 2)
{
    static const char *const heading[] = { "Name" };

    catalogue_open(&catalogue);
    for (int i = 0; i < 200; i++) {
        uint32_t *lines = catalogue_table(&catalogue, sizeof *lines);
        struct table table = { .heading = heading, .columns = 1 };
        size_t places[ROWS], picked = 0;
        struct string file;

        for (size_t k = 0; k < ROWS; k++)
            snprintf(table.cells[k][0], CELL_SIZE, row ? "^%s[,;]{0,1}$" : "%s",
                     catalogue_name(&catalogue, places[k] = draw_place(k)));
        file = dress(&table);
        ASSERT_QUIETLY(
            (row ? read_expression_list : read_case_list)(
                lines, &catalogue, &(struct typed_file){ "typed", file.chars, file.length }),
            "%d: %s", i, file.chars);
        for (size_t place = 0; place < catalogue.count; place++)
            picked += lines[place] != 0;
        for (size_t k = 0; k < ROWS; k++)
            ASSERT_QUIETLY(lines[places[k]] && picked == ROWS, "%d: %s", i, file.chars);
        free(file.chars);
        free(lines);
    }
    catalogue_close(&catalogue);
}

TEST(a_damaged_baseline_is_read_or_refused_with_its_line)
{
    FILE *complaints = tmpfile();
    int screen = dup(STDERR_FILENO);
    unsigned refusals = 0;

    catalogue_open(&catalogue);
    dup2(fileno(complaints), STDERR_FILENO);
    for (int i = 0; i < 1500; i++) {
        char text[160] = "name,status\n\"int_float\",Fail,value,1 2,ulp # a\r\nint_char;Skip\n";
        off_t start = lseek(STDERR_FILENO, 0, SEEK_END);
        struct baseline baseline;
        char complaint[32] = "";

        mutate(text, "\"',;\t #\n\r*[{1.\xff");
        if (parse(&baseline, text, strlen(text))) {
            assert_it_is_rewritten(&baseline);
        } else {
            refusals++;
            ASSERT_QUIETLY(pread(STDERR_FILENO, complaint, sizeof complaint - 1, start) > 0 &&
                               strstr(complaint, "typed, line "),
                           "%s", text);
        }
        baseline_free(&baseline);
    }
    dup2(screen, STDERR_FILENO);
    ck_assert(refusals > 300 && refusals < 1200);
    fclose(complaints);
    catalogue_close(&catalogue);
}

TEST(the_tables_have_room_for_every_rule)
{
    ck_assert_ptr_null(clv_rule_name(RULE_SLOTS - 1));
}
