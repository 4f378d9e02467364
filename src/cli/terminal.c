/* Text for a terminal: verdicts in colour, and lines that break between words. */
#include "cli/program.h"

#include "os/program.h"
#include "os/shell.h"

#include <stdlib.h>
#include <string.h>

enum { INDENT = 14, LEAST_COLUMNS = 40 };

static const struct {
    const char *words, *colour;
} colours[] = { { "pass", "32" },
                { "fail crash timeout Failed:", "1;31" },
                { "error cancelled", "35" },
                { "unjudged Gross:", "33" },
                { "skip", "2" } };

/* Gives how much of the line it has printed. */
static size_t print_verdict(FILE *out, const char *line)
{
    const char *refusal = getenv("NO_COLOR"), *kind = getenv("TERM");
    char word[16];

    if ((refusal && *refusal) || (kind && !strcmp(kind, "dumb")))
        return 0;
    snprintf(word, sizeof word, "%.*s", (int)strcspn(line, " \n"), line);
    for (size_t i = 0; *word && i < CLV_COUNT_OF(colours); i++) {
        if (clv_has_word(colours[i].words, word)) {
            fprintf(out, "\033[%sm%s\033[0m", colours[i].colour, word);
            return strlen(word);
        }
    }
    return 0;
}

/* The length of the part that fits. Where no space does, a list of lanes breaks after a separator.
 */
static size_t find_break(const char *line, size_t length, size_t room)
{
    if (length <= room)
        return length;
    for (const char *separators = " "; separators; separators = *separators == ' ' ? ":," : NULL)
        for (size_t at = room; at > strspn(line, " "); at--)
            if (strchr(separators, line[at - 1]) && (*separators == ' ' || line[at] == '0'))
                return at;
    return (size_t)clv_min(strcspn(line + room, " \n") + room + 1, length);
}

/* A command goes on after a backslash, so that it can still be pasted. */
static void print_line(FILE *out, const char *line, size_t length, size_t columns)
{
    const char *command = strstr(line, "clverify run ");
    bool is_command = command && command < line + length && !memchr(line, '\'', length);
    size_t printed = print_verdict(out, line), indent = 0;

    if (command && command < line + length && !CLV_HAS_POSIX_SHELL)
        columns = SIZE_MAX; /* cmd and PowerShell share no way to go on */
    for (size_t part; length; line += part, length -= part, printed = 0) {
        part = find_break(line, length, columns - indent - 1);
        fwrite(line + printed, 1, part - (size_t)clv_min(printed, part), out);
        indent = is_command && line[part - 1] != ' ' ? 0 : INDENT;
        if (part < length)
            fprintf(out, "%s\n%*s", is_command ? "\\" : "", (int)indent, "");
    }
}

void print_text(FILE *out, const char *text)
{
    size_t columns = out == stdout ? (size_t)clv_terminal_columns() : 0;

    for (size_t length; columns && *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        print_line(out, text, length, (size_t)clv_max(columns, LEAST_COLUMNS));
        fputs(text[length] ? "\n" : "", out);
    }
    fputs(text, out);
    fflush(out);
}
