/* A file that a person typed, or a spreadsheet saved, and its text. */
#ifndef CLI_BASELINE_TYPED_FILE_H
#define CLI_BASELINE_TYPED_FILE_H

#include "program.h"

enum { MOST_TYPED_FILE_BYTES = 8 << 20 };

struct typed_file {
    const char *name;
    const char *bytes;
    size_t size;
};

/* Complains about a failure. The caller frees the file either way. */
bool typed_file_load(struct typed_file *file, const char *flag, const char *path);
void typed_file_free(struct typed_file *file);

/* The text, for free(): in UTF-8 unless it was in some other 8-bit code, with plain line feeds,
 * spaces and quotes. Complains and gives NULL if the file is not text. */
char *typed_file_text(const struct typed_file *file);

/* The same with nothing made plain, and the way back to the file's own encoding. The caller frees
 * the chars. */
char *typed_file_decode(const struct typed_file *file);
struct string typed_file_encode(const struct typed_file *file, const char *text);

/* Of the first line of decoded text, with its end. */
size_t typed_line_length(const char *text);

#endif
