#include "base/text.h"

#include "os/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local bool is_short;

void *clv_note_allocation(void *allocated)
{
    is_short |= !allocated;
    return allocated;
}

bool clv_take_shortage(void)
{
    bool was_short = is_short;

    is_short = false;
    return was_short;
}

bool clv_text_reserve(struct clv_text *text, size_t more)
{
    size_t needed = text->length + more + 1;
    char *grown;

    if (text->failed || needed <= text->capacity)
        return !text->failed;
    grown = clv_note_allocation(realloc(text->chars, 2 * needed));
    text->failed = !grown;
    if (!grown)
        return false;
    text->chars = grown;
    text->capacity = 2 * needed;
    return true;
}

void clv_text_add_list(struct clv_text *text, const char *format, va_list arguments)
{
    va_list measured;
    int length;

    if (text->file) {
        vfprintf(text->file, format, arguments);
        return;
    }
    va_copy(measured, arguments);
    length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    text->failed |= length < 0;
    if (!clv_text_reserve(text, (size_t)length))
        return;
    vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
    text->length += (size_t)length;
}

void clv_text_add(struct clv_text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(text, format, arguments);
    va_end(arguments);
}

const char *clv_text_string(const struct clv_text *text)
{
    return text->length ? text->chars : "";
}

void clv_text_clear(struct clv_text *text)
{
    text->length = 0;
}

void clv_text_free(struct clv_text *text)
{
    free(text->chars);
    *text = (struct clv_text){ 0 };
}

char *clv_copy_string(const char *string)
{
    size_t size = strlen(string) + 1;
    char *copy = malloc(size);

    return copy ? memcpy(copy, string, size) : NULL;
}

void clv_text_add_bytes(struct clv_text *text, const void *bytes, size_t size)
{
    if (text->file) {
        fwrite(bytes, 1, size, text->file);
        return;
    }
    if (!clv_text_reserve(text, size))
        return;
    if (size)
        memcpy(text->chars + text->length, bytes, size);
    text->chars[text->length += size] = '\0';
}

void clv_text_put(struct clv_text *text, const char *string)
{
    clv_text_add_bytes(text, string, strlen(string));
}

/* The bytes of the control character at `at`, or 0. One from 0x80 on follows 0xc2 in UTF-8, and
 * stands alone in an 8-bit code. */
static size_t control_length(const char *string, size_t at, const char *kept)
{
    const unsigned char *c = (const unsigned char *)string + at;

    if (*c == 0xc2)
        return c[1] >= 0x80 && c[1] < 0xa0 ? 2 : 0;
    if (*c >= 0x80)
        return *c < 0xa0 && (!at || c[-1] < 0x80);
    return (*c < ' ' || *c == 0x7f) && !strchr(kept, *c);
}

void clv_text_add_plain(struct clv_text *text, const char *string, const char *kept)
{
    size_t start = 0, at = 0;

    for (size_t length; string[at]; at += length ? length : 1) {
        if (!(length = control_length(string, at, kept)))
            continue;
        clv_text_add(text, "%.*s?", (int)(at - start), string + start);
        start = at + length;
    }
    clv_text_put(text, string + start);
}

#define HARMLESS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.:/=+"

/* PowerShell makes a list of a word with a comma, and splits one like -a.b in two. */
static void add_windows_word(struct clv_text *text, const char *word)
{
    const char *quote = !*word || *word == '-' || word[strspn(word, HARMLESS "\\")] ||
                                word[strlen(word) - 1] == '\\'
                            ? "\""
                            : "";

    clv_text_add(text, " %s%s", quote, *word ? "" : CLV_ESCAPE "0000}");
    for (const unsigned char *c = (const unsigned char *)word; *c; c++) {
        if (c[0] == 0xe2 && c[1] == 0x80 && c[2] >= 0x9c && c[2] <= 0x9e) { /* curly quotes */
            clv_text_add(text, CLV_ESCAPE "%04X}", 0x2000U + c[2] - 0x80);
            c += 2;
        } else if (*c < ' ' || strchr("\"%!$`", *c) || (*c == '\\' && !c[1]) ||
                   !strncmp((const char *)c, CLV_ESCAPE, strlen(CLV_ESCAPE))) {
            clv_text_add(text, CLV_ESCAPE "%04X}", *c);
        } else {
            clv_text_add_char(text, *c);
        }
    }
    clv_text_put(text, quote);
}

void clv_text_add_word(struct clv_text *text, const char *word)
{
    bool is_quoted = word[strspn(word, HARMLESS ",")];

    if (!CLV_HAS_POSIX_SHELL) {
        add_windows_word(text, word);
        return;
    }
    clv_text_put(text, *word ? " " : " ''");
    for (size_t length; *word; word += length ? length : 1) {
        length = strcspn(word, "'");
        clv_text_add(text, !length ? "\\'%.*s" : is_quoted ? "'%.*s'" : "%.*s", (int)length, word);
    }
}

void clv_text_add_char(struct clv_text *text, int c)
{
    clv_text_add_bytes(text, &(char){ (char)c }, 1);
}

struct clv_text clv_format(const char *format, ...)
{
    struct clv_text text = { 0 };
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(&text, format, arguments);
    va_end(arguments);
    return text;
}

void clv_make_plain(char *string)
{
    for (size_t at = 0; string && string[at]; at++)
        memset(string + at, '?', control_length(string, at, "\n\t"));
}

bool clv_has_word(const char *list, const char *word)
{
    static const char spaces[] = " \t\r\n";
    size_t length = strlen(word);

    while (*list) {
        size_t found = strcspn(list, spaces);

        if (found == length && !strncmp(list, word, length))
            return true;
        list += found;
        list += strspn(list, spaces);
    }
    return false;
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool clv_contains_ignoring_case(const char *string, const char *part)
{
    do {
        size_t same = 0;

        while (part[same] && lower(string[same]) == lower(part[same]))
            same++;
        if (!part[same])
            return true;
    } while (*string++);
    return false;
}

uint64_t clv_file_hash_text(uint64_t hash, const char *text)
{
    for (; text && *text; text++)
        hash = clv_file_hash_number(hash, (unsigned char)*text);
    return clv_file_hash_number(hash, 0);
}
