#include "report/markup.h"

#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static const char *const references[128] = {
    ['&'] = "&amp;",  ['<'] = "&lt;",  ['>'] = "&gt;",   ['"'] = "&quot;",
    ['\''] = "&#39;", ['\t'] = "&#9;", ['\n'] = "&#10;", ['\r'] = "&#13;",
};

/* XML has no way to write most control characters, U+FFFE or U+FFFF. */
static void write_escaped(FILE *out, const char *text)
{
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        bool is_no_character = byte == 0xef && (!strncmp(text + 1, "\xbf\xbe", 2) ||
                                                !strncmp(text + 1, "\xbf\xbf", 2));

        if (byte < 128 && references[byte])
            fputs(references[byte], out);
        else if (byte < ' ' || is_no_character)
            fputs(REPLACEMENT_CHARACTER, out);
        else
            putc_unlocked(byte, out);
        text += is_no_character ? 2 : 0;
    }
}

void markup(FILE *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    for (const char *slot; (slot = strstr(format, "%s")); format = slot + 2) {
        fwrite(format, 1, (size_t)(slot - format), out);
        write_escaped(out, va_arg(arguments, const char *));
    }
    fputs(format, out);
    va_end(arguments);
}
