#include "results/header.h"

#include "base/parse.h"
#include "os/files.h"
#include "results/record.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void clv_release_of(char release[CLV_RELEASE_SIZE], const char *version)
{
    size_t length = strspn(version, "0123456789");

    if (version[length] == '.')
        length += 1 + strspn(version + length + 1, "0123456789");
    snprintf(release, CLV_RELEASE_SIZE, "%.*s", (int)length, version);
}

static bool is_given(const json_t *options, const char *flag)
{
    return json_object_get(options, flag) && strcmp(clv_string_at(options, flag), "auto") != 0;
}

static bool has_role(const json_t *options, uint32_t role)
{
    CLV_EACH_OPTION (option)
        if (option->roles & role && is_given(options, option->info.name))
            return true;
    return false;
}

static uint32_t hash_of(const json_t *options)
{
    uint64_t hash = 0;

    CLV_EACH_OPTION (option)
        if (option->roles & CLV_CHANGES_RULES && is_given(options, option->info.name))
            hash = clv_file_hash_text(clv_file_hash_text(hash, option->info.name),
                                      clv_string_at(options, option->info.name));
    return (uint32_t)hash;
}

struct clv_conditions clv_conditions_of(const json_t *header)
{
    const json_t *options = json_object_get(header, "options");
    struct clv_conditions conditions = {
        .seed = clv_count_at(header, "seed"),
        .options = hash_of(options),
        .has_given_inputs = is_given(options, "input"),
        .has_fewer_inputs = has_role(options, CLV_CAPS_INPUTS),
        .has_caps = has_role(options, CLV_CAPS_DEVICE),
        .builds_only = is_given(options, "build-only") ||
                       !strcmp(clv_string_at(options, "compilation-cache-mode"), "dump-cl-files"),
    };
    uint32_t widths;
    const char *range = clv_string_at(options, "range");

    clv_release_of(conditions.release, clv_string_at(header, "version"));
    if (clv_read_widths(clv_string_at(options, "widths"), &widths))
        conditions.untried_widths = CLV_ALL_WIDTHS & ~widths;
    if (!clv_take_number(&range, &conditions.first_index))
        conditions.first_index = 0;
    return conditions;
}

uint32_t clv_level_of(const json_t *header)
{
    uint32_t level = clv_level_named(clv_string_at(json_object_get(header, "options"), "level"));

    return level ? level : CLV_STANDARD;
}

bool clv_is_shallower(const json_t *record, const json_t *header)
{
    return json_object_get(record, CLV_LEVEL_KEY) &&
           strcmp(clv_string_at(record, CLV_LEVEL_KEY),
                  clv_string_at(json_object_get(header, "options"), "level")) != 0;
}

static void write_option(struct clv_text *out, const char *name, const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        write_option(out, name, json_array_get(value, i));
    if (json_is_true(value) ||
        (json_is_string(value) && strcmp(clv_string_of(value), "auto") != 0)) {
        clv_text_add(out, " --%s", name);
        if (json_is_string(value))
            clv_text_add_word(out, clv_string_of(value));
    }
}

void clv_write_arguments(struct clv_text *out, const json_t *header, bool whole)
{
    const json_t *patterns = json_object_get(header, "patterns");
    const json_t *options = json_object_get(header, "options");

    for (size_t i = 0; i < json_array_size(patterns); i++)
        clv_text_add_word(out, clv_string_of(json_array_get(patterns, i)));
    CLV_EACH_OPTION (option)
        if (!clv_has_word("results resume seed", option->info.name) &&
            (whole || !(option->roles & CLV_IS_OUTPUT)))
            write_option(out, option->info.name, json_object_get(options, option->info.name));
    clv_text_add(out, " --seed %" PRIu64, clv_count_at(header, "seed"));
}

void clv_show_origin(struct clv_text *out, const json_t *header)
{
    static const char *const parts[][2] = {
        { "", "device" }, { "; ", "platform" }, { ", driver ", "driver_version" }, { "; ", "label" }
    };

    for (size_t i = 0; i < CLV_COUNT_OF(parts); i++) {
        clv_text_put(out, *clv_string_at(header, parts[i][1]) ? parts[i][0] : "");
        clv_text_add_plain(out, clv_string_at(header, parts[i][1]), "");
    }
    clv_text_add_char(out, '\n');
}

json_t *clv_options_record(const struct clv_flags *flags)
{
    json_t *record = clv_json_object();
    struct clv_text value = { 0 };

    CLV_EACH_OPTION (option) {
        const char *name = option->info.name;

        /* Format 1 spells out the defaults of its own choices. */
        if (option->choices && option->offset < offsetof(clv_options, reserved))
            clv_put(record, name, clv_json_text(option->choices[0]));
        for (size_t i = 0; clv_option_write(option, flags, i, &value); i++) {
            json_t *given =
                option->info.value_name ? clv_json_text(clv_text_string(&value)) : json_true();

            if (option->roles & CLV_MAY_REPEAT)
                clv_push(clv_list_at(record, name), given);
            else
                clv_put(record, name, given);
            clv_text_clear(&value);
        }
    }
    clv_text_free(&value);
    return record;
}

static bool is_drivers(const char *name)
{
    static const char *const others[] = {
        "",
        "ld-*",
        "linux-*",
        "libc.*",
        "libm.*",
        "libdl.*",
        "librt.*",
        "libpthread.*",
        "libgcc_s.*",
        "libstdc++.*",
        "libjansson.*",
        "libpcre2-8.*",
        "libclverify.*",
        "libmpfr.*",
        "libgmp.*",
        "libsleef.*",
    };

    for (size_t i = 0; i < CLV_COUNT_OF(others); i++)
        if (clv_glob(others[i], name))
            return false;
    return true;
}

/* Reading a compiler of 100 MiB would slow every start, so there the linker's hash stands alone. */
static uint64_t hash_library(const char *path, uint64_t build_id)
{
    enum { MOST_READ_BYTES = 16 << 20 };
    uint64_t size = clv_file_status(path).size, hash = clv_file_hash_number(build_id, size),
             words[1 << 11];
    FILE *file = size <= MOST_READ_BYTES || !build_id ? clv_open_to_read(path) : NULL;

    for (size_t got; file && (got = fread(words, 1, sizeof words, file));) {
        memset((char *)words + got, 0, -got % sizeof *words);
        for (size_t i = 0; i * sizeof *words < got; i++)
            hash = clv_file_hash_number(hash, words[i]);
    }
    if (file)
        fclose(file);
    return hash;
}

json_t *clv_driver_build_record(const struct clv_text *libraries)
{
    json_t *record = clv_json_object();

    for (size_t at = 0; at < libraries->length; at += strlen(libraries->chars + at) + 1) {
        char *path;
        uint64_t build_id = strtoull(libraries->chars + at, &path, 16);
        const char *slash = strrchr(++path, '/');
        json_t *key = clv_json_text(slash ? slash + 1 : path);

        /* Two folders may each hold one of that name. */
        if (is_drivers(clv_string_of(key)))
            clv_put(record, clv_string_of(key),
                    clv_json_bits(CLV_ULONG,
                                  clv_file_hash_text(hash_library(path, build_id),
                                                     clv_string_at(record, clv_string_of(key)))));
        json_decref(key);
    }
    return record;
}

static const char *first_missing(json_t *build, const json_t *other)
{
    for (void *item = json_object_iter(build); item; item = json_object_iter_next(build, item))
        if (!json_object_get(other, json_object_iter_key(item)))
            return json_object_iter_key(item);
    return NULL;
}

const char *clv_differing_library(const json_t *header, const json_t *other)
{
    json_t *a = json_object_get(header, "driver_build"),
           *b = json_object_get(other, "driver_build");

    for (void *item = json_object_iter(a); item; item = json_object_iter_next(a, item)) {
        const json_t *twin = json_object_get(b, json_object_iter_key(item));

        if (twin && !json_equal(twin, json_object_iter_value(item)))
            return json_object_iter_key(item);
    }
    return first_missing(a, b) ? first_missing(b, a) : NULL;
}

json_t *clv_header_of(const struct clv_context *context, const struct clv_flags *flags,
                      const char *const *patterns, size_t case_count, size_t plan_case_count,
                      uint64_t plan_hash)
{
    const clv_device_info *device = &context->driver.device.info;
    const clv_options *options = &flags->options;
    json_t *header = clv_json_object(), *list;
    char now[32];

    clv_put(header, "format", json_integer(CLV_RESULTS_FORMAT));
    clv_put(header, "version", json_string(clv_version()));
    clv_put(header, "device", clv_json_text(device->name));
    clv_put(header, "platform", clv_json_text(device->platform));
    clv_put(header, "device_version", clv_json_text(device->version));
    clv_put(header, "driver_version", clv_json_text(device->driver_version));
    if (options->results)
        clv_put(header, "driver_build", clv_driver_build_record(&context->libraries));
    clv_put(header, "seed", clv_json_count(options->seed));
    clv_put(header, "options", clv_options_record(flags));
    list = clv_list_at(header, "patterns");
    for (const char *const *pattern = patterns; *pattern; pattern++)
        clv_push(list, clv_json_text(*pattern));
    clv_put(header, "case_count", clv_json_count(case_count));
    clv_put(header, "plan_case_count", clv_json_count(plan_case_count));
    if (options->shard_count)
        clv_put(header, "shard",
                json_pack("{sIsI}", "index", (json_int_t)options->shard_index, "count",
                          (json_int_t)options->shard_count));
    clv_put(header, "label", clv_json_text(options->label ? options->label : ""));
    clv_put(header, "plan", clv_json_bits(CLV_ULONG, plan_hash));
    clv_write_utc_time(now);
    clv_put(header, "started", json_string(now));
    return header;
}
