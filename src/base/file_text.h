/* Whole files as texts. Each call gives 0 or an errno. */
#ifndef CLV_BASE_FILE_TEXT_H
#define CLV_BASE_FILE_TEXT_H

#include "base/text.h"

/* Adds the file's bytes. With EFBIG, it has added the first `most` or a few more. */
int clv_read_file(struct clv_text *text, const char *path, size_t most);

/* Replaces an earlier file only once this one is whole. */
int clv_write_file(const char *path, const void *bytes, size_t size);

#endif
