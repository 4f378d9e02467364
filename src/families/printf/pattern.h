/* Whether a line that a kernel printed is legal. A reproducer holds this file too. */
#ifndef CLV_FAMILIES_PRINTF_PATTERN_H
#define CLV_FAMILIES_PRINTF_PATTERN_H

#include <stdlib.h>
#include <string.h>

/* A pattern is the text itself, but for these. Choices do not nest. */
#define CLV_TEXT_EITHER "\001"
#define CLV_TEXT_OR "\002"
#define CLV_TEXT_END "\003"
#define CLV_TEXT_ANY "\004" /* any characters */
#define CLV_TEXT_HEX                                                                               \
    "\005" /* then a value in the same case, a space, a precision or -1, and a space               \
            */

static inline size_t clv_line_length(const char *text)
{
    return strcspn(text, "\n");
}

/* The start of a line, from 0; or the text's end. */
static inline const char *clv_line_at(const char *text, size_t number)
{
    for (; number && *text; number--)
        text += clv_line_length(text) + (text[clv_line_length(text)] != 0);
    return text;
}

/* The first digit is the driver's choice, so the value counts, rounded to the digits printed. Gives
 * where the number ends, or NULL. */
static inline const char *clv_match_hex(const char *model, double value, long precision,
                                        const char *text)
{
    const char *digits = model[1] == 'x' ? "0123456789abcdef" : "0123456789ABCDEF", *at;
    double half_unit = 0.5, error;
    size_t count = 0;
    char *end;

    if (strncmp(text, model, 2) != 0 || strspn(text + 2, digits) != 1 ||
        (value != 0 && text[2] == '0'))
        return NULL;
    at = text + 3;
    if (*at == '.') {
        count = strspn(at + 1, digits);
        at += 1 + count;
    }
    if (*at != (model[1] == 'x' ? 'p' : 'P') || (at[1] != '+' && at[1] != '-') ||
        (precision >= 0 && count != (size_t)precision))
        return NULL;
    for (long exponent = strtol(at + 1, &end, 10) - 4 * (long)count;
         exponent && labs(exponent) < 2000; exponent += exponent < 0 ? 1 : -1)
        half_unit *= exponent < 0 ? 0.5 : 2;
    error = strtod(text, NULL) - value;
    return end > at + 1 &&
                   (error == 0 || (precision >= 0 && error <= half_unit && -error <= half_unit))
               ? end
               : NULL;
}

/* Each runs to its newline. */
static inline int clv_matches_line(const char *pattern, const char *text)
{
    while (text && *pattern != '\n') {
        const char *model = pattern + 1;
        double value;
        long precision;
        char *end;

        if (*pattern == *CLV_TEXT_EITHER) {
            for (; *pattern != *CLV_TEXT_END;
                 pattern += 1 + strcspn(pattern + 1, CLV_TEXT_OR CLV_TEXT_END))
                if (clv_matches_line(pattern + 1, text))
                    return 1;
            return 0;
        }
        if (*pattern == *CLV_TEXT_ANY) {
            for (size_t skipped = 0, most = clv_line_length(text); skipped <= most && skipped < 64;
                 skipped++)
                if (clv_matches_line(pattern + 1, text + skipped))
                    return 1;
            return 0;
        }
        if (*pattern == *CLV_TEXT_OR || *pattern == *CLV_TEXT_END) {
            pattern += strcspn(pattern, CLV_TEXT_END) + 1;
        } else if (*pattern == *CLV_TEXT_HEX) {
            value = strtod(model, &end);
            precision = strtol(end, &end, 10);
            text = clv_match_hex(model, value, precision, text);
            pattern = end + 1;
        } else if (*pattern++ != *text++) {
            return 0;
        }
    }
    return text && *text == '\n';
}

/* For people, with (a|b) for a choice and * for anything. `shown` has room for `size` bytes. */
static inline const char *clv_show_line(const char *line, int is_pattern, char *shown, size_t size)
{
    size_t length = 0;

    for (; *line && *line != '\n' && length + 1 < size; line++) {
        unsigned char c = (unsigned char)*line;

        shown[length++] = (char)(is_pattern && c <= *CLV_TEXT_HEX ? "(|)*~"[c - 1]
                                 : c < ' ' || c > '~'             ? '?'
                                                                  : c);
    }
    shown[length] = 0;
    return shown;
}

/* Work-items' output may mix in any way, so only the count of each character is known. */
static inline int clv_has_same_characters(const char *one, const char *other)
{
    long counts[256] = { 0 };

    for (; *one; one++)
        counts[(unsigned char)*one]++;
    for (; *other; other++)
        counts[(unsigned char)*other]--;
    for (size_t i = 0; i < 256; i++)
        if (counts[i])
            return 0;
    return 1;
}

/* With `number` past the patterns' last line, nothing more may have been printed. */
static inline int clv_is_legal_line(const char *patterns, const char *printed, size_t number,
                                    int may_mix)
{
    const char *pattern = clv_line_at(patterns, number), *line = clv_line_at(printed, number);

    if (may_mix)
        return clv_has_same_characters(patterns, printed);
    return *pattern ? clv_matches_line(pattern, line) : !*line;
}

#endif
