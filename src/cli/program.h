/* What every part of the program uses: exit statuses, complaints and memory. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include <clverify/clverify.h>

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum exit_status { EXIT_PASSED = 0, EXIT_FAILED = 1, EXIT_TROUBLE = 2, EXIT_SKIPPED = 77 };

/* Writes text with a question mark for each control character that is not among `kept`, so that it
 * cannot steer a terminal. */
void write_plain(FILE *out, const char *text, const char *kept);

/* Prints a line on standard error, plainly, and gives false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The cause may quote the file, so it is shown in plain ASCII. */
bool complain_of_line(const char *path, uint64_t line, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* Complains with the library's message unless the status is CLV_OK. */
bool succeeded(clv_status status);

/* The program cannot go on without memory, so these end it with EXIT_TROUBLE. */
void *need(void *allocated);
void *append(void *array, size_t *count, const void *element, size_t size);

/* A string that is written like a file. `chars` is valid, and the caller's to free, once closed. */
struct string {
    FILE *file;
    char *chars;
    size_t length;
};

FILE *string_open(struct string *string);
char *string_close(struct string *string);

double seconds_now(void);

/* Each gives `hash` with more mixed in. Files hold these, so they never change. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t hash_text(uint64_t hash, const char *text);

#endif
