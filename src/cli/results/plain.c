#include "results/plain.h"

#include <stdarg.h>
#include <stdlib.h>

void push_sentence(json_t *list, const char *format, ...)
{
    struct string sentence;
    va_list arguments;

    va_start(arguments, format);
    vfprintf(string_open(&sentence), format, arguments);
    va_end(arguments);
    push(list, text_value(string_close(&sentence)));
    free(sentence.chars);
}

void show_plain(FILE *out, const char *text)
{
    write_plain(out, text, "");
}

void show_origin(FILE *out, const json_t *header)
{
    static const char *const parts[][2] = {
        { "", "device" }, { "; ", "platform" }, { ", driver ", "driver_version" }, { "; ", "label" }
    };

    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        fputs(*text_at(header, parts[i][1]) ? parts[i][0] : "", out);
        show_plain(out, text_at(header, parts[i][1]));
    }
    fputc('\n', out);
}
