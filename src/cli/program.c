#include "program.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

bool complain(const char *format, ...)
{
    va_list arguments;

    fflush(stdout);
    fputs("clverify: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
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
        complain("out of memory");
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

double seconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
