/* What a printed line may be, where the specification leaves a choice. */
#include "families/printf/printf.h"
#include "families/printf/pattern.h"
#include "support/test.h"

#define TIE                                                                                        \
    "[" CLV_TEXT_EITHER "2" CLV_TEXT_OR "3" CLV_TEXT_END "," CLV_TEXT_EITHER "0" CLV_TEXT_OR       \
    "1" CLV_TEXT_END "]\n"
#define NOT_A_NUMBER                                                                               \
    CLV_TEXT_EITHER CLV_TEXT_OR "-" CLV_TEXT_END "nan" CLV_TEXT_EITHER CLV_TEXT_OR                 \
                                "(" CLV_TEXT_ANY ")" CLV_TEXT_END "\n"
#define EXACT "-" CLV_TEXT_HEX "0x1.8p+1 -1 ,\n"
#define ROUNDED CLV_TEXT_HEX "0X1.2CP+0 1 \n"

static const struct {
    const char *pattern, *line;
    int is_legal;
} lines[] = {
    { "a\n", "a\n", 1 },          { "a\n", "a", 0 },
    { "a\n", "ab\n", 0 },         { "a\n", "", 0 },
    { TIE, "[2,1]\n", 1 },        { TIE, "[3,0]\n", 1 },
    { TIE, "[4,0]\n", 0 },        { TIE, "[23,0]\n", 0 },
    { NOT_A_NUMBER, "nan\n", 1 }, { NOT_A_NUMBER, "-nan(0x7fc)\n", 1 },
    { NOT_A_NUMBER, "NAN\n", 0 }, { NOT_A_NUMBER, "nan(\n)\n", 0 },
    { EXACT, "-0x1.8p+1,\n", 1 }, { EXACT, "-0xc.000p-2,\n", 1 },
    { EXACT, "-0x3p+0,\n", 1 },   { EXACT, "-0x0.cp+2,\n", 0 },
    { EXACT, "-0x1.9p+1,\n", 0 }, { EXACT, "-0X1.8P+1,\n", 0 },
    { EXACT, "-0x1.8p1,\n", 0 },  { EXACT, "-3,\n", 0 },
    { ROUNDED, "0X1.3P+0\n", 1 }, { ROUNDED, "0X9.6P-3\n", 1 },
    { ROUNDED, "0X1.2P+0\n", 0 }, { ROUNDED, "0X1.2CP+0\n", 0 },
};

TABLE_TEST(a_line_is_legal_just_where_it_fits_its_pattern, CLV_COUNT_OF(lines))
{
    ck_assert_int_eq(clv_is_legal_line(lines[row].pattern, lines[row].line, 0, 0),
                     lines[row].is_legal);
}

TEST(nothing_may_follow_the_last_line_and_only_work_items_may_mix)
{
    ck_assert(clv_is_legal_line("a\n", "a\n", 1, 0));
    ck_assert(!clv_is_legal_line("a\n", "a\nb", 1, 0));
    ck_assert(clv_is_legal_line("ab\ncd\n", "acb\n\nd", 0, 1));
    ck_assert(!clv_is_legal_line("ab\ncd\n", "ab\nab\n", 0, 1));
}

static const struct {
    double value;
    int given, is_fixed, precision;
} styles[] = { { 999999.4, -1, 1, 0 }, { 999999.6, -1, 0, 5 },  { 0, -1, 1, 5 },
               { 9.6, 0, 0, 0 },       { 0.00009999, 3, 1, 6 }, { 0.00009999, 7, 0, 6 } };

TABLE_TEST(the_style_of_g_follows_the_exponent_after_rounding, CLV_COUNT_OF(styles))
{
    int precision = styles[row].given;

    ck_assert_int_eq(clv_general_is_fixed(styles[row].value, &precision), styles[row].is_fixed);
    ck_assert_int_eq(precision, styles[row].precision);
}
