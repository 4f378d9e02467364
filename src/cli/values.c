#include "values.h"

#include <string.h>
#include <strings.h>

static bool skip(const char **text, const char *prefix)
{
    bool is_there = !strncasecmp(*text, prefix, strlen(prefix));

    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

/* Unlike strtoull(), takes no sign and no spaces, and refuses an overflow. */
static bool take_digits(const char **text, unsigned base, uint64_t *number)
{
    static const char digits[] = "0123456789abcdef";
    const char *start = *text;
    const char *digit;

    *number = 0;
    for (; (digit = memchr(digits, **text >= 'A' ? **text | 0x20 : **text, base)); ++*text)
        if (__builtin_mul_overflow(*number, base, number) ||
            __builtin_add_overflow(*number, digit - digits, number))
            return false;
    return *text != start;
}

static bool take_number(const char **text, uint64_t *number)
{
    static const char *const units[] = { "K", "M", "G" };

    if (skip(text, "0x"))
        return take_digits(text, 16, number);
    if (skip(text, "2^")) {
        if (!take_digits(text, 10, number) || *number > 63)
            return false;
        *number = UINT64_C(1) << *number;
        return true;
    }
    if (!take_digits(text, 10, number))
        return false;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (skip(text, units[i])) {
            skip(text, "iB");
            return !__builtin_mul_overflow(*number, UINT64_C(1024) << (10 * i), number);
        }
    }
    return true;
}

bool read_number(const char *text, uint64_t *number)
{
    return take_number(&text, number) && !*text;
}

bool read_seconds(const char *text, double *seconds)
{
    uint64_t whole;
    double place = 1;

    if (!take_digits(&text, 10, &whole))
        return false;
    *seconds = (double)whole;
    if (skip(&text, "."))
        for (; *text >= '0' && *text <= '9'; text++)
            *seconds += (*text - '0') * (place /= 10);
    return !*text;
}

static bool is_width(uint64_t lanes)
{
    return lanes <= CLV_MAX_LANES && ALL_WIDTHS & CLV_WIDTH(lanes);
}

static bool skip_separator(const char **text, const char *separator)
{
    if (!skip(text, separator))
        return false;
    *text += strspn(*text, " ");
    return true;
}

bool read_widths(const char *text, uint32_t *widths)
{
    *widths = 0;
    do {
        uint64_t width;

        if (!take_digits(&text, 10, &width) || !is_width(width))
            return false;
        *widths |= CLV_WIDTH(width);
    } while (skip_separator(&text, ","));
    return !*text;
}

void write_widths(FILE *out, uint32_t widths, const char *separator)
{
    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++)
        if (widths & CLV_WIDTH(width))
            fprintf(out, "%u%s", width, widths >> width > 1 ? separator : "");
}

bool read_range(const char *text, uint64_t *first, uint64_t *count)
{
    *count = 0;
    if (!take_number(&text, first))
        return false;
    if (skip(&text, ":") && (!take_number(&text, count) || !*count))
        return false;
    return !*text;
}

bool read_shard(const char *text, uint32_t *index, uint32_t *count)
{
    uint64_t part, whole;

    if (!take_digits(&text, 10, &part) || !skip(&text, "/") || !take_digits(&text, 10, &whole))
        return false;
    *index = (uint32_t)part;
    *count = (uint32_t)whole;
    return !*text && part >= 1 && part <= whole && whole <= UINT32_MAX;
}

bool read_language(const char *text, uint32_t *language)
{
    uint64_t major, minor;

    skip(&text, "CL");
    if (!take_digits(&text, 10, &major) || !skip(&text, ".") || !take_digits(&text, 10, &minor))
        return false;
    *language = (uint32_t)(100 * major + 10 * minor);
    return !*text && major >= 1 && major <= 9 && minor <= 9;
}

static bool take_operand(const char **text, uint64_t *lanes, uint16_t *width)
{
    uint16_t count = 0;

    do {
        skip(text, "0x");
        if (count == CLV_MAX_LANES || !take_digits(text, 16, &lanes[count++]))
            return false;
    } while (skip_separator(text, ":"));
    for (size_t lane = 1; count == 1 && lane < CLV_MAX_LANES; lane++)
        lanes[lane] = lanes[0];
    if (count == 1)
        return true;
    if (*width && *width != count)
        return false;
    *width = count;
    return is_width(count);
}

bool read_input(const char *text, clv_input *input)
{
    *input = (clv_input){ .size = sizeof *input };
    do {
        if (input->operand_count == CLV_MAX_OPERANDS ||
            !take_operand(&text, input->bits[input->operand_count++], &input->width))
            return false;
    } while (skip_separator(&text, ","));
    return !*text;
}

bool read_choice(const char *text, const char *const *choices, uint32_t *place)
{
    for (*place = 0; choices[*place]; ++*place)
        if (*choices[*place] && !strcasecmp(text, choices[*place]))
            return true;
    return false;
}

uint32_t type_named(const char *name, size_t length)
{
    for (uint32_t type = CLV_CHAR; clv_type_name(type); type++)
        if (strlen(clv_type_name(type)) == length && !strncmp(clv_type_name(type), name, length))
            return type;
    return 0;
}
