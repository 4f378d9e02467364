#include "baseline/extent_words.h"

#include "baseline/extent.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define VARIES "varies"

/* NULL unless they are one to four whole numbers that never fall. */
static json_t *read_steps(const char *text)
{
    json_t *steps = need(json_array());

    for (char *end; isdigit((unsigned char)*text); text = end + 1) {
        uint64_t step = strtoull(text, &end, 10);

        if (step > INT64_MAX / 4 || step < last_step(steps) || json_array_size(steps) == MOST_STEPS)
            break;
        push(steps, count_value(step));
        if (!*end)
            return steps;
        if (*end != '/')
            break;
    }
    json_decref(steps);
    return NULL;
}

static const char *start_extent(struct claim *claim, const char *value)
{
    json_t *steps = read_steps(value), *extent;
    char release[RELEASE_SIZE];

    if (!steps)
        return "give one to four rising counts, such as 288/70336";
    if (!claim->extents)
        claim->extents = need(json_array());
    extent = push(claim->extents, json_object());
    release_of(release, clv_version());
    put(extent, "inputs", steps);
    put(extent, "counts", json_object());
    put(extent, "release", text_value(release));
    return json_array_size(claim->extents) > MOST_EXTENTS ? "a case has too many extents" : NULL;
}

static const char *read_counts(json_t *extent, const char *key, const char *value)
{
    size_t length = strcspn(key, "@"), count = json_array_size(json_object_get(extent, "inputs"));
    uint32_t width = key[length] ? width_bit(key + length + 1, strlen(key + length + 1)) : 0;
    char full_key[EXTENT_KEY_SIZE];
    json_t *steps;

    if (!rule_number(key, length) || (key[length] && !width))
        return "before the = comes inputs, worst, seed, release, options, RULE or RULE@WIDTH";
    steps = strcmp(value, VARIES) ? read_steps(value) : need(json_array());
    while (!strcmp(value, VARIES) && json_array_size(steps) < count)
        push(steps, count_value(0));
    if (json_array_size(steps) != count) {
        json_decref(steps);
        return "give a count for each of those in inputs=, none less than the one before";
    }
    if (width)
        key = extent_key(full_key, clv_rule_name(rule_number(key, length) - 1),
                         (uint64_t)__builtin_ctz(width));
    put(json_object_get(extent, "counts"), key, steps);
    return NULL;
}

static const char *read_pair(struct claim *claim, const char *key, const char *value)
{
    json_t *extent = json_array_get(claim->extents, json_array_size(claim->extents) - 1);
    char release[RELEASE_SIZE], *end;
    uint64_t number;
    double worst;

    if (!strcmp(key, "inputs"))
        return start_extent(claim, value);
    if (!extent)
        return "an extent starts with inputs=; put a # before a remark";
    if (!strcmp(key, "seed") || !strcmp(key, "options"))
        return read_number(value, &number) && put(extent, key, count_value(number))
                   ? NULL
                   : "give a whole number";
    if (!strcmp(key, "release")) {
        release_of(release, value);
        return *release && put(extent, key, text_value(release)) ? NULL : "give one such as 1.1";
    }
    if (strcmp(key, "worst") != 0)
        return read_counts(extent, key, value);
    worst = strtod(value, &end);
    return !*end && worst > 0 && put(extent, key, json_real(worst < 1e308 ? worst : 1e308))
               ? NULL
               : "give a number of ULP, such as 17.5 or 2e9";
}

const char *read_extent_word(struct claim *claim, const char *word, size_t length)
{
    char *pair = need(strndup(word, length)), *value = strchr(pair, '=');
    const char *error;

    for (char *c = pair; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    *value = '\0';
    error = read_pair(claim, pair, value + 1);
    free(pair);
    return error;
}

void finish_extents(struct claim *claim)
{
    char key[EXTENT_KEY_SIZE];

    for (size_t i = 0; i < json_array_size(claim->extents); i++) {
        json_t *counts = json_object_get(json_array_get(claim->extents, i), "counts");

        for (size_t rule = 1; clv_rule_name(rule - 1); rule++) {
            json_t *steps = json_object_get(counts, clv_rule_name(rule - 1));

            for (uint32_t width = 0; steps && width <= CLV_MAX_LANES; width++)
                if (claim_covers(claim, rule, width) &&
                    !json_object_get(counts, extent_key(key, clv_rule_name(rule - 1), width)))
                    put(counts, key, json_incref(steps));
            json_object_del(counts, clv_rule_name(rule - 1));
        }
    }
}

static void write_steps(FILE *out, const json_t *steps)
{
    for (size_t i = 0; i < json_array_size(steps); i++)
        fprintf(out, "%c%" PRIu64, i ? '/' : '=', step_at(steps, i));
}

static void write_counts(FILE *out, const char *key, const json_t *steps)
{
    fprintf(out, " %s", key);
    if (last_step(steps))
        write_steps(out, steps);
    else
        fputs("=" VARIES, out);
}

/* The counts that most of the rule's widths have, provided that each has some. */
static const json_t *usual_counts(const json_t *const *by_width, uint32_t widths)
{
    const json_t *usual = NULL;
    size_t most = 0;

    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++) {
        size_t alike = 0;

        if (widths & CLV_WIDTH(width) && !by_width[width])
            return NULL;
        for (uint32_t other = 0; other <= CLV_MAX_LANES; other++)
            alike += (size_t)json_equal(by_width[width], by_width[other]);
        usual = alike > most ? by_width[width] : usual;
        most = alike > most ? alike : most;
    }
    return usual;
}

static void write_rule(FILE *out, const struct claim *claim, const json_t *counts, size_t rule)
{
    const char *name = clv_rule_name(rule - 1);
    const json_t *by_width[CLV_MAX_LANES + 1], *usual;
    uint32_t widths = claim->widths[rule] | claim->widths[ANY_RULE], counted = 0;
    char key[EXTENT_KEY_SIZE];

    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++) {
        by_width[width] = claim_covers(claim, rule, width)
                              ? json_object_get(counts, extent_key(key, name, width))
                              : NULL;
        counted |= by_width[width] ? CLV_WIDTH(width) : 0;
    }
    if (widths & ANY_WIDTH)
        widths = counted == CLV_WIDTH(0) ? counted : ALL_WIDTHS;
    usual = usual_counts(by_width, widths);
    if (usual)
        write_counts(out, name, usual);
    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++)
        if (by_width[width] && !json_equal(by_width[width], usual))
            write_counts(out, extent_key(key, name, width), by_width[width]);
}

/* Without the plus sign of an exponent, which would end the word. */
static void write_worst(FILE *out, double worst)
{
    char digits[32];

    snprintf(digits, sizeof digits, "%.4g", worst);
    fputs(" worst=", out);
    for (const char *c = digits; *c; c++)
        if (*c != '+')
            fputc(*c, out);
}

static void write_extent(FILE *out, const json_t *extent, const char *counts)
{
    fputs(ftell(out) ? " inputs" : "inputs", out);
    write_steps(out, json_object_get(extent, "inputs"));
    fputs(counts, out);
    if (json_object_get(extent, "worst"))
        write_worst(out, number_at(extent, "worst"));
    if (count_at(extent, "seed"))
        fprintf(out, " seed=%" PRIu64, count_at(extent, "seed"));
    if (count_at(extent, "options"))
        fprintf(out, " options=0x%" PRIx64, count_at(extent, "options"));
    if (*text_at(extent, "release"))
        fprintf(out, " release=%s", text_at(extent, "release"));
}

char *extent_words(const struct claim *claim)
{
    struct string words, counts;

    string_open(&words);
    for (size_t i = 0; i < json_array_size(claim->extents); i++) {
        const json_t *extent = json_array_get(claim->extents, i);

        string_open(&counts);
        for (size_t rule = 1; clv_rule_name(rule - 1); rule++)
            write_rule(counts.file, claim, json_object_get(extent, "counts"), rule);
        if (*string_close(&counts))
            write_extent(words.file, extent, counts.chars);
        free(counts.chars);
    }
    return string_close(&words);
}
