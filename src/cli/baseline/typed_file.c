#include "baseline/typed_file.h"

#include <errno.h>
#include <iconv.h>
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

static bool starts_with(const struct typed_file *file, const char *mark)
{
    return file->size >= strlen(mark) && !memcmp(file->bytes, mark, strlen(mark));
}

/* NULL if the file is not in UTF-16. With its order named, the mark stays in the text. */
static const char *utf16_name(const struct typed_file *file)
{
    return starts_with(file, "\xff\xfe")   ? "UTF-16LE"
           : starts_with(file, "\xfe\xff") ? "UTF-16BE"
                                           : NULL;
}

static bool convert_utf16(const struct typed_file *file, char *text, size_t *length)
{
    iconv_t converter = iconv_open("UTF-8", utf16_name(file));
    char *in = (char *)file->bytes, *out = text;
    size_t unread = file->size, room = 2 * file->size;

    if ((intptr_t)converter == -1)
        return complain("%s is in UTF-16, which this system cannot convert; save it as UTF-8",
                        file->name);
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    *length = (size_t)(out - text);
    return !unread || complain("%s starts as UTF-16, but is not from byte %zu on; save it as UTF-8",
                               file->name, file->size - unread);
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

static bool refuse_zero_byte(const struct typed_file *file, const char *text)
{
    size_t line = 1;

    for (; *text; text++)
        line += *text == '\n';
    return complain("%s, line %zu: it holds a zero byte; save the file as text, in UTF-8 or in "
                    "UTF-16 with a byte-order mark",
                    file->name, line);
}

char *typed_file_decode(const struct typed_file *file)
{
    size_t length = file->size;
    bool is_text = true;
    char *text;

    if (file->size > MOST_TYPED_FILE_BYTES) {
        complain("%s is larger than the limit of %d MiB", file->name, MOST_TYPED_FILE_BYTES >> 20);
        return NULL;
    }
    text = need(calloc(2 * file->size + 1, 1));
    if (utf16_name(file))
        is_text = convert_utf16(file, text, &length);
    else if (length)
        memcpy(text, file->bytes, length);
    if (!is_text || (strlen(text) < length && !refuse_zero_byte(file, text))) {
        free(text);
        return NULL;
    }
    return text;
}

char *typed_file_text(const struct typed_file *file)
{
    char *text = typed_file_decode(file);

    if (text)
        make_plain(text);
    return text;
}

struct string typed_file_encode(const struct typed_file *file, const char *text)
{
    size_t unread = strlen(text), room = 2 * unread;
    struct string encoded = { .chars = need(calloc(room + 1, 1)), .length = unread };
    char *in = (char *)text, *out = encoded.chars;
    iconv_t converter;

    if (!utf16_name(file)) {
        memcpy(out, text, unread);
        return encoded;
    }
    converter = iconv_open(utf16_name(file), "UTF-8");
    need((intptr_t)converter == -1 ? NULL : converter);
    iconv(converter, &in, &unread, &out, &room);
    iconv_close(converter);
    encoded.length = (size_t)(out - encoded.chars);
    return encoded;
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
