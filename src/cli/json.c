#include "json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

json_t *text_value(const char *text)
{
    json_t *value = json_string(text);
    char *plain;

    if (value)
        return value;
    plain = need(strdup(text));
    for (char *c = plain; *c; c++)
        if (*c & 0x80)
            *c = '?';
    value = need(json_string(plain));
    free(plain);
    return value;
}

json_t *count_value(uint64_t count)
{
    return need(count <= INT64_MAX ? json_integer((json_int_t)count)
                                   : json_sprintf("%" PRIu64, count));
}

json_t *bits_value(uint32_t type, uint64_t bits)
{
    return need(json_sprintf("0x%0*" PRIx64, 2 * (int)clv_type_size(type), bits));
}

json_t *put(json_t *object, const char *key, json_t *value)
{
    return need(json_object_set_new(object, key, value) == 0 ? value : NULL);
}

json_t *push(json_t *array, json_t *value)
{
    return need(json_array_append_new(array, value) == 0 ? value : NULL);
}

const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

const char *text_at(const json_t *object, const char *key)
{
    return text_of(json_object_get(object, key));
}

uint64_t count_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);

    return json_is_string(value) ? strtoull(json_string_value(value), NULL, 10)
                                 : (uint64_t)json_integer_value(value);
}

double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

char *json_line(const json_t *record)
{
    struct string line;

    json_dumpf(record, string_open(&line), JSON_COMPACT | JSON_REAL_PRECISION(6));
    fputc('\n', line.file);
    return string_close(&line);
}

char *joined(const json_t *texts, const char *separator)
{
    struct string text;

    string_open(&text);
    for (size_t i = 0; i < json_array_size(texts); i++)
        fprintf(text.file, "%s%s", i ? separator : "", text_of(json_array_get(texts, i)));
    return string_close(&text);
}
