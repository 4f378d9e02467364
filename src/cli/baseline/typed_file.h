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

/* The text, for free(): with plain line feeds, spaces and quotes. Complains and gives NULL if the
 * file is not text in UTF-8. */
char *typed_file_text(const struct typed_file *file);

/* The same with nothing made plain. */
char *typed_file_decode(const struct typed_file *file);

/* Of the first line of decoded text, with its end. */
size_t typed_line_length(const char *text);

#endif
