/* Calls that print numbers: each conversion bare, then with each flag, then with a random mixture
 * of flags, width and precision. The host's printf gives the text, wherever C leaves no choice. */
#include "families/printf/printf.h"

#include "base/random.h"
#include "engine/language.h"
#include "families/printf/pattern.h"
#include "numeric/ulp.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { LINES = 40, NONE = -1, ONLY_POINT = -2 };

static const char all_flags[] = "-+ #0";

struct specification {
    char flags[sizeof all_flags], conversion;
    int width, precision;
};

/* `serial` counts the case's calls. */
static struct specification draw_specification(const struct clv_type_info *type, uint64_t serial,
                                               uint64_t bits)
{
    static const int widths[] = { NONE, NONE, 1, 5, 12, 23 },
                     precisions[] = { NONE, NONE, ONLY_POINT, 0, 1, 3, 7 };
    const char *conversions = clv_is_float(type) ? "feEgGFaA" : type->is_signed ? "di" : "uxXo";
    size_t count = strlen(conversions), round = (size_t)(serial / count), length = 0;
    struct specification own = { "", conversions[serial % count], NONE, NONE };
    uint64_t flags = round == 0                 ? 0
                     : round < sizeof all_flags ? 1U << (round - 1)
                                                : bits & bits >> 5;

    if (round >= sizeof all_flags) {
        own.width = widths[(bits >> 16) % CLV_COUNT_OF(widths)];
        own.precision = precisions[(bits >> 32) % CLV_COUNT_OF(precisions)];
    } else if (round) {
        own.width = 14;
    }
    for (size_t i = 0; all_flags[i]; i++) {
        char flag = all_flags[bits >> 63 ? i : sizeof all_flags - 2 - i];

        if (flags >> i & 1 && (flag != '#' || !strchr("diu", own.conversion)))
            own.flags[length++] = flag;
    }
    /* The length of a hexadecimal float is the driver's choice. */
    own.width = tolower(own.conversion) == 'a' ? NONE : own.width;
    return own;
}

static void write_specification(const struct specification *own, const char *middle,
                                struct clv_text *text)
{
    clv_text_add(text, "%%%s", own->flags);
    if (own->width != NONE)
        clv_text_add(text, "%d", own->width);
    if (own->precision != NONE)
        clv_text_add(text, own->precision == ONLY_POINT ? "." : ".%d", own->precision);
    clv_text_add(text, "%s%c", middle, own->conversion);
}

static void print_on_host(struct clv_text *text, const struct specification *own,
                          const char *length, ...)
{
    struct clv_text format = { 0 };
    va_list arguments;

    write_specification(own, length, &format);
    va_start(arguments, length);
    clv_text_add_list(text, clv_text_string(&format), arguments);
    va_end(arguments);
    text->failed |= format.failed;
    clv_text_free(&format);
}

/* mingw's printf gives an unsigned number a sign's space, and %#.0o of zero no digit. */
static void write_integer_pattern(struct specification own, const struct clv_type_info *type,
                                  uint64_t bits, struct clv_text *pattern)
{
    for (char *flag; !type->is_signed && (flag = strpbrk(own.flags, "+ "));)
        memmove(flag, flag + 1, strlen(flag));
    if (own.conversion == 'o' && strchr(own.flags, '#') &&
        (own.precision == 0 || own.precision == ONLY_POINT))
        own.precision = 1;
    print_on_host(pattern, &own, "ll",
                  (unsigned long long)(bits - 2 * (bits & clv_most_negative(type))));
}

bool clv_general_is_fixed(double value, int *precision)
{
    int digits = *precision == NONE ? 6 : *precision > 0 ? *precision : 1, exponent;
    char text[64];

    snprintf(text, sizeof text, "%.*e", digits - 1, value);
    exponent = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
    *precision = digits - 1 - (exponent < digits && exponent >= -4 ? exponent : 0);
    return exponent < digits && exponent >= -4;
}

/* glibc drops the zeros of %#g where rounding carries into the exponent. */
static void print_finite(struct clv_text *text, struct specification own, double value)
{
    bool is_upper = isupper(own.conversion);

    if (tolower(own.conversion) == 'g' && strchr(own.flags, '#'))
        own.conversion = (is_upper ? "EF" : "ef")[clv_general_is_fixed(value, &own.precision)];
    print_on_host(text, &own, "", value);
}

static const char *sign_of(const struct specification *own, double value)
{
    return signbit(value)            ? "-"
           : strchr(own->flags, '+') ? "+"
           : strchr(own->flags, ' ') ? " "
                                     : "";
}

static void write_float_pattern(const struct specification *own, double value,
                                struct clv_text *pattern)
{
    bool is_upper = isupper(own->conversion);
    char word[sizeof "+infinity"];

    if (isnan(value)) {
        clv_text_add(pattern,
                     CLV_TEXT_EITHER "%s" CLV_TEXT_OR "-" CLV_TEXT_END
                                     "%s" CLV_TEXT_EITHER CLV_TEXT_OR "(" CLV_TEXT_ANY
                                     ")" CLV_TEXT_END,
                     sign_of(own, 1), is_upper ? "NAN" : "nan");
    } else if (isinf(value)) {
        snprintf(word, sizeof word, "%s%s", sign_of(own, value),
                 is_upper ? "INFINITY" : "infinity");
        clv_text_put(pattern, CLV_TEXT_EITHER);
        print_on_host(pattern, own, "", value);
        clv_text_add(pattern,
                     strchr(own->flags, '-') ? CLV_TEXT_OR "%-*s" CLV_TEXT_END
                                             : CLV_TEXT_OR "%*s" CLV_TEXT_END,
                     own->width == NONE ? 0 : own->width, word);
    } else if (tolower(own->conversion) == 'a') {
        clv_text_add(pattern, is_upper ? "%s" CLV_TEXT_HEX "%A %d " : "%s" CLV_TEXT_HEX "%a %d ",
                     sign_of(own, value), fabs(value),
                     own->precision == ONLY_POINT ? 0 : own->precision);
    } else {
        /* A decimal tie may go either way. */
        struct clv_text sides[2] = { { 0 } };

        for (size_t i = 0; i < 2; i++)
            print_finite(&sides[i], *own,
                         value == 0 ? value : nextafter(value, i ? INFINITY : -INFINITY));
        clv_text_add(pattern,
                     strcmp(clv_text_string(sides), clv_text_string(sides + 1)) ? CLV_TEXT_EITHER
                         "%s" CLV_TEXT_OR "%s" CLV_TEXT_END
                                                                                : "%s",
                     clv_text_string(sides), clv_text_string(sides + 1));
        pattern->failed |= sides[0].failed || sides[1].failed;
        clv_text_free(sides);
        clv_text_free(sides + 1);
    }
}

/* Nothing has more digits printed than a double holds, since C only bounds the rest. */
static uint64_t draw_float(const struct clv_printing *printing, const struct specification *own,
                           uint64_t bits)
{
    static const double values[] = { 0,        -0.0,     1,         -1.5,       0.1,        0.5,
                                     2.5,      0.125,    -123.456,  9.99999975, 0.00009999, 0.0001,
                                     999999.5, 100000,   65504,     1e-5,       -1e10,      1e-30,
                                     1e100,    INFINITY, -INFINITY, NAN };
    const struct clv_type_info *type = clv_type_info(printing->type);
    const struct clv_fp_mode mode =
        clv_fp_mode_for(printing->request->subject->settings, printing->type);
    double value = bits % 3 ? values[(bits >> 8) % CLV_COUNT_OF(values)]
                            : ldexp((double)(int32_t)(bits >> 32), (int)((bits >> 8) % 28) - 44);
    uint64_t own_bits = clv_round_real(type, (struct clv_real){ .high = value }, CLV_RTE);

    value = clv_value_of(type, own_bits);
    if (clv_is_subnormal(type, own_bits) ||
        (isfinite(value) ? fabs(value) >= 1e7 && tolower(own->conversion) == 'f'
                         : mode.finite_only || mode.lacks_inf_nan) ||
        (isnan(value) && own->width != NONE) || (value == 0 && mode.ignores_zero_sign))
        return clv_round_real(type, (struct clv_real){ .high = 3.75 }, CLV_RTE);
    return own_bits;
}

static uint64_t draw_integer(const struct clv_type_info *type, uint64_t bits)
{
    const uint64_t edges[] = {
        0, 0, 1, UINT64_MAX, clv_top_bit(type), clv_top_bit(type) - 1, 100, 0 - UINT64_C(42)
    };

    return (bits % 3 ? edges[(bits >> 8) % CLV_COUNT_OF(edges)] : clv_mix(bits)) &
           clv_all_bits(type);
}

static void write_literal(const struct clv_type_info *type, uint64_t bits, struct clv_text *text)
{
    if (!clv_is_float(type)) {
        clv_write_integer_literal(text, type, bits);
    } else if (clv_is_inf_or_nan(type, bits)) {
        clv_text_add(text, "(%s)%s%s", type->name, bits & clv_top_bit(type) ? "-" : "",
                     clv_is_nan(type, bits) ? "NAN" : "INFINITY");
    } else {
        clv_text_add(text, "%a%s", clv_value_of(type, bits),
                     type->size == 2   ? "h"
                     : type->size == 4 ? "f"
                                       : "");
    }
}

/* Draws the lanes, and adds their pattern and the argument that holds them. */
static void add_argument(struct clv_printing *printing, const struct specification *own,
                         uint32_t width, uint64_t key)
{
    const struct clv_type_info *type = clv_type_info(printing->type);
    size_t first = printing->element_count;

    if (printing->is_literal && width > 1)
        clv_text_add(&printing->calls, "(%s%u)(", type->name, width);
    else if (!printing->is_literal)
        clv_text_add(&printing->calls, "%s%s%s%zu%s", width > 1 ? "vload" : "in[",
                     clv_width_suffix(width), width > 1 ? "(0, in + " : "", first,
                     width > 1 ? "" : "]");
    for (uint32_t lane = 0; lane < width; lane++) {
        uint64_t bits = clv_is_float(type) ? draw_float(printing, own, clv_random(key, lane))
                                           : draw_integer(type, clv_random(key, lane));

        printing->elements[printing->element_count++] = bits;
        clv_text_put(&printing->patterns, lane ? "," : "");
        if (clv_is_float(type))
            write_float_pattern(own, clv_value_of(type, bits), &printing->patterns);
        else
            write_integer_pattern(*own, type, bits, &printing->patterns);
        if (printing->is_literal) {
            clv_text_put(&printing->calls, lane ? ", " : "");
            write_literal(type, bits, &printing->calls);
        }
    }
    clv_text_put(&printing->calls, width > 1 ? ")" : "");
}

/* A narrow scalar is printed as the int that it becomes, or is narrowed from a wider one. */
static void add_call(struct clv_printing *printing, uint64_t serial, uint32_t width)
{
    const struct clv_type_info *type = clv_type_info(printing->type);
    uint64_t key = clv_random(printing->request->subject->key, serial);
    const struct specification own = draw_specification(type, serial, key);
    const char *length = type->size == 1   ? "hh"
                         : type->size == 2 ? "h"
                         : type->size == 4 ? "hl"
                                           : "l";
    bool is_narrow = width == 1 && type->size < 4 && !clv_is_float(type),
         is_promoted = is_narrow && key % 4 == 3;
    char middle[sizeof "v4294967295hl"];

    if (width > 1)
        snprintf(middle, sizeof middle, "v%u%s", width, length);
    else
        snprintf(middle, sizeof middle, "%s",
                 clv_is_float(type) || type->size == 4 || is_promoted ? "" : length);
    clv_text_put(&printing->calls, "printf(\"[");
    write_specification(&own, middle, &printing->calls);
    clv_text_add(&printing->calls, "]\\n\", %s",
                 is_narrow && key % 4 == 2         ? "0x30000 + "
                 : is_promoted && !type->is_signed ? "(uint)"
                                                   : "");
    clv_text_put(&printing->patterns, "[");
    add_argument(printing, &own, width, key);
    clv_text_put(&printing->calls, ")\n");
    clv_text_put(&printing->patterns, "]\n");
}

/* Every third job has literals for arguments. */
static void add_calls(struct clv_printing *printing, uint64_t number, uint32_t widths)
{
    static const uint64_t jobs_at[] = {
        [CLV_SMOKE] = 1, [CLV_QUICK] = 3, [CLV_STANDARD] = 9, [CLV_EXHAUSTIVE] = 9
    };

    if (!widths || number >= jobs_at[printing->request->subject->settings->options.level])
        return;
    printing->is_literal = number % 3 == 2;
    /* No literal is a double under this option. */
    if (printing->type == CLV_DOUBLE && clv_is_built_with(printing->request->subject->settings,
                                                          NULL, "-cl-single-precision-constant"))
        printing->is_literal = false;
    for (uint64_t serial = number * LINES; serial < (number + 1) * LINES; serial++) {
        uint32_t width =
            widths == CLV_WIDTH(1) ? 1 : clv_width_at(1 + (size_t)serial % (CLV_WIDTH_COUNT - 1));

        if (widths & CLV_WIDTH(width))
            add_call(printing, serial, width);
    }
}

void clv_print_scalars(struct clv_printing *printing, uint64_t number)
{
    add_calls(printing, number, CLV_WIDTH(1));
}

void clv_print_vectors(struct clv_printing *printing, uint64_t number)
{
    add_calls(printing, number,
              printing->request->subject->settings->options.widths & ~CLV_WIDTH(1));
}
