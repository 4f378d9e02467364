#include "program.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void write_plain(FILE *out, const char *text, const char *kept)
{
    unsigned char before = 0;

    for (const unsigned char *at = (const unsigned char *)text; *at; before = *at++) {
        /* A control from 0x80 on follows 0xc2 in UTF-8, and stands alone in an 8-bit code. */
        bool is_pair = *at == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        bool is_control = *at < ' ' || *at == 0x7f || (*at >= 0x80 && *at < 0xa0 && before < 0x80);

        fputc(is_pair || (is_control && !strchr(kept, *at)) ? '?' : *at, out);
        at += is_pair;
    }
}

bool complain(const char *format, ...)
{
    va_list arguments;
    struct string line;

    fputs("clverify: ", string_open(&line));
    va_start(arguments, format);
    vfprintf(line.file, format, arguments);
    va_end(arguments);
    fputc('\n', line.file);
    fflush(stdout);
    write_plain(stderr, string_close(&line), "\n\t");
    free(line.chars);
    return false;
}

bool complain_of_line(const char *path, uint64_t line, const char *format, va_list arguments)
{
    char cause[640];

    vsnprintf(cause, sizeof cause, format, arguments);
    for (char *c = cause; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = '?';
    return complain("%s, line %" PRIu64 ": %s", path, line, cause);
}

bool succeeded(clv_status status)
{
    return status == CLV_OK || complain("%s", clv_last_error());
}

void *need(void *allocated)
{
    if (!allocated) {
        fflush(stdout);
        fputs("clverify: out of memory\n", stderr);
        _Exit(EXIT_TROUBLE);
    }
    return allocated;
}

void *append(void *array, size_t *count, const void *element, size_t size)
{
    char *grown = array;

    if (!(*count & (*count - 1)))
        grown = need(realloc(array, (*count ? 2 * *count : 1) * size));
    memcpy(grown + (*count)++ * size, element, size);
    return grown;
}

FILE *string_open(struct string *string)
{
    return string->file = need(open_memstream(&string->chars, &string->length));
}

char *string_close(struct string *string)
{
    return need(fclose(string->file) == 0 ? string->chars : NULL);
}

uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = hash_number(hash, (unsigned char)*text);
    return hash_number(hash, 0);
}

double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
