#include "baseline/typed_file.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* What editors put in unasked, and what was meant. */
static const struct {
    const char *typed;
    const char *plain;
} stand_ins[] = {
    { "\r\r\n", "\n" }, { "\r\n", "\n" },   { "\r", "\n" },    { "\x1a", "" },    { "\f", "" },
    { "\ufeff", "" },   { "\u200b", "" },   { "\u00a0", " " }, { "\u202f", " " }, { "\u3000", " " },
    { "\u201c", "\"" }, { "\u201d", "\"" }, { "\u2018", "'" }, { "\u2019", "'" },
};

bool typed_file_load(struct typed_file *file, const char *flag, const char *path)
{
    FILE *stream = fopen(path, "re");
    char *bytes = need(malloc(MOST_TYPED_FILE_BYTES + 1));
    bool is_read;

    *file = (struct typed_file){ path, bytes, 0 };
    if (stream)
        file->size = fread(bytes, 1, MOST_TYPED_FILE_BYTES + 1, stream);
    is_read = (stream && !ferror(stream)) ||
              complain("cannot read %s, the file of --%s: %s", path, flag, strerror(errno));
    if (stream)
        fclose(stream);
    return is_read;
}

void typed_file_free(struct typed_file *file)
{
    free((void *)file->bytes);
}

static void make_plain(char *text)
{
    char *out = text;

    while (*text) {
        size_t i = *text >= ' ' && *text <= '~' ? COUNT_OF(stand_ins) : 0;

        while (i < COUNT_OF(stand_ins) &&
               (*text != *stand_ins[i].typed ||
                strncmp(text, stand_ins[i].typed, strlen(stand_ins[i].typed)) != 0))
            i++;
        if (i == COUNT_OF(stand_ins)) {
            *out++ = *text++;
            continue;
        }
        text += strlen(stand_ins[i].typed);
        if (*stand_ins[i].plain)
            *out++ = *stand_ins[i].plain;
    }
    *out = '\0';
}

char *typed_file_decode(const struct typed_file *file)
{
    const char *bytes = file->size ? file->bytes : "";

    if (file->size > MOST_TYPED_FILE_BYTES) {
        complain("%s is larger than the limit of %d MiB", file->name, MOST_TYPED_FILE_BYTES >> 20);
        return NULL;
    }
    for (size_t at = 0, line = 1, length; at < file->size; at += length + 1, line++) {
        const char *end = memchr(bytes + at, '\n', file->size - at);
        json_t *checked;

        length = end ? (size_t)(end - bytes) - at : file->size - at;
        checked = memchr(bytes + at, 0, length) ? NULL
                                                : json_stringn(bytes + at, length); /* UTF-8 only */
        if (!checked) {
            complain(
                "%s, line %zu: it is not text in UTF-8, but has another encoding or a zero byte. "
                "Save the "
                "file as UTF-8, or convert it with iconv -f UTF-16 -t UTF-8, or -f WINDOWS-1252",
                file->name, line);
            return NULL;
        }
        json_decref(checked);
    }
    return need(strndup(bytes, file->size));
}

char *typed_file_text(const struct typed_file *file)
{
    char *text = typed_file_decode(file);

    if (text)
        make_plain(text);
    return text;
}

size_t typed_line_length(const char *text)
{
    size_t length = strcspn(text, "\r\n");

    for (size_t i = 0; i < COUNT_OF(stand_ins); i++)
        if (*stand_ins[i].plain == '\n' &&
            !strncmp(text + length, stand_ins[i].typed, strlen(stand_ins[i].typed)))
            return length + strlen(stand_ins[i].typed);
    return length + (text[length] != '\0');
}
