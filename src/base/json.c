#include "base/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

json_t *clv_json_text(const char *text)
{
    json_t *value = json_string(text);
    struct clv_text plain = { 0 };

    if (value)
        return value;
    for (; *text; text++)
        clv_text_add_char(&plain, *text & 0x80 ? '?' : *text);
    value = clv_note_allocation(json_string(clv_text_string(&plain)));
    clv_text_free(&plain);
    return value;
}

json_t *clv_json_count(uint64_t count)
{
    return clv_note_allocation(count <= INT64_MAX ? json_integer((json_int_t)count)
                                                  : json_sprintf("%" PRIu64, count));
}

json_t *clv_put(json_t *object, const char *key, json_t *value)
{
    return clv_note_allocation(json_object_set_new(object, key, value) == 0 ? value : NULL);
}

json_t *clv_push(json_t *array, json_t *value)
{
    return clv_note_allocation(json_array_append_new(array, value) == 0 ? value : NULL);
}

void clv_push_format(json_t *array, const char *format, ...)
{
    struct clv_text text = { 0 };
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(&text, format, arguments);
    va_end(arguments);
    clv_push(array, clv_json_text(clv_text_string(&text)));
    clv_text_free(&text);
}

json_t *clv_list_at(json_t *object, const char *key)
{
    json_t *list = json_object_get(object, key);

    return list ? list : clv_put(object, key, json_array());
}

const char *clv_string_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *clv_string_at(const json_t *object, const char *key)
{
    return clv_string_of(json_object_get(object, key));
}

uint64_t clv_count_of(const json_t *value)
{
    return json_is_string(value) ? strtoull(json_string_value(value), NULL, 10)
                                 : (uint64_t)json_integer_value(value);
}

uint64_t clv_count_at(const json_t *object, const char *key)
{
    return clv_count_of(json_object_get(object, key));
}

double clv_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

struct clv_text clv_joined(const json_t *texts, const char *separator)
{
    struct clv_text text = { 0 };

    for (size_t i = 0; i < json_array_size(texts); i++)
        clv_text_add(&text, "%s%s", i ? separator : "", clv_string_of(json_array_get(texts, i)));
    return text;
}

static int add_bytes(const char *bytes, size_t size, void *out)
{
    clv_text_add_bytes(out, bytes, size);
    return 0;
}

void clv_write_json(struct clv_text *out, const json_t *value, size_t flags)
{
    if (json_dump_callback(value, add_bytes, out, flags) != 0)
        out->failed = !clv_note_allocation(NULL);
}

struct clv_text clv_json_line(const json_t *record, unsigned digits)
{
    struct clv_text line = { 0 };

    clv_write_json(&line, record, JSON_COMPACT | JSON_REAL_PRECISION(digits));
    clv_text_add_char(&line, '\n');
    return line;
}

void clv_write_tabbed_json(struct clv_text *out, json_t *object)
{
    struct clv_text text = { 0 };

    clv_write_json(&text, object, JSON_INDENT(1));
    for (size_t i = 1; i < text.length; i++)
        if (text.chars[i] == ' ' && strchr("\n\t", text.chars[i - 1]))
            text.chars[i] = '\t';
    clv_text_add(out, "%s\n", clv_text_string(&text));
    clv_text_free(&text);
    json_decref(object);
}
