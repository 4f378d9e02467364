#include "results/baseline/entry.h"

#include "base/parse.h"
#include "results/baseline/extent.h"
#include "results/baseline/rows.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The first word for a status is the one that is written. */
static const struct {
    const char *word;
    enum clv_baseline_status status;
} status_words[] = {
    { "Pass", CLV_ENTRY_PASS },
    { "Fail", CLV_ENTRY_FAIL },
    { "Crash", CLV_ENTRY_CRASH },
    { "Timeout", CLV_ENTRY_TIMEOUT },
    { "Skip", CLV_ENTRY_SKIP },
    { "Flake", CLV_ENTRY_FLAKE },
    { "KnownFlake", CLV_ENTRY_FLAKE },
    { CLV_FAIL_OR_CRASH, CLV_ENTRY_FAIL },
    { "Missing", CLV_ENTRY_CRASH },
    { "Warn", CLV_ENTRY_PASS },
    { "UnexpectedPass", CLV_ENTRY_PASS },
    { "UnexpectedImprovement(Pass)", CLV_ENTRY_PASS },
    { "UnexpectedImprovement(Warn)", CLV_ENTRY_PASS },
    { "UnexpectedImprovement(Fail)", CLV_ENTRY_FAIL },
    { "UnexpectedImprovement(Skip)", CLV_ENTRY_SKIP },
};

bool clv_read_baseline_status(const char *text, enum clv_baseline_status *status)
{
    for (size_t i = 0; i < CLV_COUNT_OF(status_words); i++) {
        if (!strcasecmp(text, status_words[i].word)) {
            *status = status_words[i].status;
            return true;
        }
    }
    return false;
}

const char *clv_baseline_status_name(enum clv_baseline_status status)
{
    for (size_t i = 0; i < CLV_COUNT_OF(status_words); i++)
        if (status_words[i].status == status)
            return status_words[i].word;
    return "";
}

const char *clv_entry_status_word(const struct clv_baseline_entry *entry)
{
    return entry->may_crash ? CLV_FAIL_OR_CRASH : clv_baseline_status_name(entry->status);
}

/* A column with empty cells is often saved as 16.0. */
uint32_t clv_width_bit(const char *word, size_t length)
{
    size_t digits = strspn(word, "0123456789");
    bool is_whole = digits == length || (digits + 2 == length && !strncmp(word + digits, ".0", 2));
    unsigned long width = strtoul(word, NULL, 10);

    return digits && is_whole && width <= CLV_MAX_LANES
               ? CLV_WIDTH(width) & (CLV_ALL_WIDTHS | CLV_WIDTH(0))
               : 0;
}

void clv_entry_free(struct clv_baseline_entry *entry)
{
    json_decref(entry->extents);
    entry->extents = NULL;
}

static bool entry_covers(const struct clv_baseline_entry *entry, size_t rule, uint32_t width)
{
    uint32_t widths = entry->widths[rule] | entry->widths[CLV_ANY_RULE];

    return (widths & CLV_ANY_WIDTH ? CLV_ALL_WIDTHS | CLV_WIDTH(0) : widths) & CLV_WIDTH(width);
}

size_t clv_rule_number(const char *text, size_t length)
{
    for (size_t rule = 1; rule < CLV_RULE_SLOTS && clv_rule_name(rule - 1); rule++)
        if (strlen(clv_rule_name(rule - 1)) == length &&
            !strncasecmp(text, clv_rule_name(rule - 1), length))
            return rule;
    return 0;
}

struct clv_baseline_entry clv_entry_of(const json_t *record, bool with_waived)
{
    static const enum clv_baseline_status statuses[CLV_TIMEOUT + 1] = {
        [CLV_PASS] = CLV_ENTRY_PASS,   [CLV_UNJUDGED] = CLV_ENTRY_PASS,
        [CLV_FAIL] = CLV_ENTRY_FAIL,   [CLV_SKIP] = CLV_ENTRY_SKIP,
        [CLV_CRASH] = CLV_ENTRY_CRASH, [CLV_TIMEOUT] = CLV_ENTRY_TIMEOUT,
    };
    const json_t *breaches = json_object_get(record, "breaches");
    struct clv_baseline_entry entry = { .status = statuses[clv_verdict_of(record)] };
    bool has_rule = false;

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);
        const char *rule = clv_string_at(breach, "rule");
        uint64_t width = clv_count_at(breach, "width");

        if (!clv_count_at(breach, "count") && !(with_waived && clv_count_at(breach, "waived")))
            continue;
        entry.widths[clv_rule_number(rule, strlen(rule))] |=
            CLV_WIDTH(width <= CLV_MAX_LANES ? width : 0);
        has_rule = true;
    }
    if (entry.status == CLV_ENTRY_FAIL && !has_rule)
        entry.widths[CLV_ANY_RULE] = CLV_ANY_WIDTH;
    return entry;
}

void clv_entry_write(struct clv_text *out, const struct clv_baseline_entry *entry)
{
    const char *separator = ",";

    clv_text_put(out, clv_entry_status_word(entry));
    if (entry->status != CLV_ENTRY_FAIL || entry->widths[CLV_ANY_RULE] & CLV_ANY_WIDTH)
        return;
    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++) {
        uint32_t widths = entry->widths[rule];

        if (!widths)
            continue;
        clv_text_add(out, "%s%s", separator, rule == CLV_ANY_RULE ? "*" : clv_rule_name(rule - 1));
        separator = widths & CLV_ANY_WIDTH ? ",," : ",";
        if (!(widths & CLV_ANY_WIDTH)) {
            clv_text_add_char(out, ',');
            clv_write_widths(out, widths, " ");
        }
    }
}

struct clv_text clv_entry_text(const struct clv_baseline_entry *entry)
{
    struct clv_text extents = clv_extent_words(entry);
    struct clv_text text = { 0 };

    clv_entry_write(&text, entry);
    clv_text_add(&text, "%s%s", extents.length ? " " : "", clv_text_string(&extents));
    clv_text_free(&extents);
    return text;
}

#define VARIES "varies"

/* NULL unless they are one to four whole numbers that never fall. */
static json_t *read_steps(const char *text)
{
    json_t *steps = clv_json_array();

    for (char *end; isdigit((unsigned char)*text); text = end + 1) {
        uint64_t step = strtoull(text, &end, 10);

        if (step > INT64_MAX / 4 || step < clv_last_step(steps) ||
            json_array_size(steps) == CLV_MOST_STEPS)
            break;
        clv_push(steps, clv_json_count(step));
        if (!*end)
            return steps;
        if (*end != '/')
            break;
    }
    json_decref(steps);
    return NULL;
}

static const char *start_extent(struct clv_baseline_entry *entry, const char *value)
{
    json_t *steps = read_steps(value), *extent;
    char release[CLV_RELEASE_SIZE];

    if (!steps)
        return "give one to four rising counts, such as 288/70336";
    if (!entry->extents)
        entry->extents = clv_json_array();
    extent = clv_push(entry->extents, json_object());
    clv_release_of(release, clv_version());
    clv_put(extent, "inputs", steps);
    clv_put(extent, "counts", json_object());
    clv_put(extent, "release", clv_json_text(release));
    return json_array_size(entry->extents) > CLV_MOST_EXTENTS ? "a case has too many extents"
                                                              : NULL;
}

static const char *read_counts(json_t *extent, const char *key, const char *value)
{
    size_t length = strcspn(key, "@"), count = json_array_size(json_object_get(extent, "inputs"));
    uint32_t width = key[length] ? clv_width_bit(key + length + 1, strlen(key + length + 1)) : 0;
    char full_key[CLV_EXTENT_KEY_SIZE];
    json_t *steps;

    if (!clv_rule_number(key, length) || (key[length] && !width))
        return "before the = comes inputs, worst, seed, release, options, RULE or RULE@WIDTH";
    steps = strcmp(value, VARIES) ? read_steps(value) : clv_json_array();
    for (size_t i = 0; !strcmp(value, VARIES) && i < count; i++)
        clv_push(steps, clv_json_count(0));
    if (json_array_size(steps) != count) {
        json_decref(steps);
        return "give a count for each of those in inputs=, none less than the one before";
    }
    if (width)
        key = clv_extent_key(full_key, clv_rule_name(clv_rule_number(key, length) - 1),
                             (uint64_t)__builtin_ctz(width));
    clv_put(json_object_get(extent, "counts"), key, steps);
    return NULL;
}

static const char *read_pair(struct clv_baseline_entry *entry, const char *key, const char *value)
{
    json_t *extent = json_array_get(entry->extents, json_array_size(entry->extents) - 1);
    char release[CLV_RELEASE_SIZE], *end;
    uint64_t number;
    double worst;

    if (!strcmp(key, "inputs"))
        return start_extent(entry, value);
    if (!extent)
        return "an extent starts with inputs=; put a # before a remark";
    if (!strcmp(key, "seed") || !strcmp(key, "options"))
        return clv_read_number(value, &number) && clv_put(extent, key, clv_json_count(number))
                   ? NULL
                   : "give a whole number";
    if (!strcmp(key, "release")) {
        clv_release_of(release, value);
        return *release && clv_put(extent, key, clv_json_text(release)) ? NULL
                                                                        : "give one such as 1.1";
    }
    if (strcmp(key, "worst") != 0)
        return read_counts(extent, key, value);
    worst = strtod(value, &end);
    return !*end && worst > 0 && clv_put(extent, key, json_real(worst < 1e308 ? worst : 1e308))
               ? NULL
               : "give a number of ULP, such as 17.5 or 2e9";
}

const char *clv_read_extent_word(struct clv_baseline_entry *entry, const char *word, size_t length)
{
    char pair[CLV_MOST_LINE_BYTES + 1] = "";
    size_t key_length = strcspn(word, "=");

    for (size_t i = 0; i < length; i++)
        pair[i] = (char)(i == key_length ? 0 : tolower((unsigned char)word[i]));
    return read_pair(entry, pair, pair + key_length + 1);
}

void clv_finish_extents(struct clv_baseline_entry *entry)
{
    char key[CLV_EXTENT_KEY_SIZE];

    for (size_t i = 0; i < json_array_size(entry->extents); i++) {
        json_t *counts = json_object_get(json_array_get(entry->extents, i), "counts");

        for (size_t rule = 1; clv_rule_name(rule - 1); rule++) {
            json_t *steps = json_object_get(counts, clv_rule_name(rule - 1));

            for (uint32_t width = 0; steps && width <= CLV_MAX_LANES; width++)
                if (entry_covers(entry, rule, width) &&
                    !json_object_get(counts, clv_extent_key(key, clv_rule_name(rule - 1), width)))
                    clv_put(counts, key, json_incref(steps));
            json_object_del(counts, clv_rule_name(rule - 1));
        }
    }
}

static void write_steps(struct clv_text *out, const json_t *steps)
{
    for (size_t i = 0; i < json_array_size(steps); i++)
        clv_text_add(out, "%c%" PRIu64, i ? '/' : '=', clv_step_at(steps, i));
}

static void write_counts(struct clv_text *out, const char *key, const json_t *steps)
{
    clv_text_add(out, " %s", key);
    if (clv_last_step(steps))
        write_steps(out, steps);
    else
        clv_text_put(out, "=" VARIES);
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

static void write_rule(struct clv_text *out, const struct clv_baseline_entry *entry,
                       const json_t *counts, size_t rule)
{
    const char *name = clv_rule_name(rule - 1);
    const json_t *by_width[CLV_MAX_LANES + 1], *usual;
    uint32_t widths = entry->widths[rule] | entry->widths[CLV_ANY_RULE], counted = 0;
    char key[CLV_EXTENT_KEY_SIZE];

    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++) {
        by_width[width] = entry_covers(entry, rule, width)
                              ? json_object_get(counts, clv_extent_key(key, name, width))
                              : NULL;
        counted |= by_width[width] ? CLV_WIDTH(width) : 0;
    }
    if (widths & CLV_ANY_WIDTH)
        widths = counted == CLV_WIDTH(0) ? counted : CLV_ALL_WIDTHS;
    usual = usual_counts(by_width, widths);
    if (usual)
        write_counts(out, name, usual);
    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++)
        if (by_width[width] && !json_equal(by_width[width], usual))
            write_counts(out, clv_extent_key(key, name, width), by_width[width]);
}

/* Without the plus sign of an exponent, which would end the word. */
static void write_worst(struct clv_text *out, double worst)
{
    char digits[32];

    snprintf(digits, sizeof digits, "%.4g", worst);
    clv_text_put(out, " worst=");
    for (const char *c = digits; *c; c++)
        if (*c != '+')
            clv_text_add_char(out, *c);
}

static void write_extent(struct clv_text *out, const json_t *extent, const char *counts)
{
    clv_text_put(out, out->length ? " inputs" : "inputs");
    write_steps(out, json_object_get(extent, "inputs"));
    clv_text_put(out, counts);
    if (json_object_get(extent, "worst"))
        write_worst(out, clv_number_at(extent, "worst"));
    if (clv_count_at(extent, "seed"))
        clv_text_add(out, " seed=%" PRIu64, clv_count_at(extent, "seed"));
    if (clv_count_at(extent, "options"))
        clv_text_add(out, " options=0x%" PRIx64, clv_count_at(extent, "options"));
    if (*clv_string_at(extent, "release"))
        clv_text_add(out, " release=%s", clv_string_at(extent, "release"));
}

struct clv_text clv_extent_words(const struct clv_baseline_entry *entry)
{
    struct clv_text words = { 0 }, counts = { 0 };

    for (size_t i = 0; i < json_array_size(entry->extents); i++) {
        const json_t *extent = json_array_get(entry->extents, i);

        clv_text_clear(&counts);
        for (size_t rule = 1; clv_rule_name(rule - 1); rule++)
            write_rule(&counts, entry, json_object_get(extent, "counts"), rule);
        if (counts.length)
            write_extent(&words, extent, clv_text_string(&counts));
    }
    clv_text_free(&counts);
    return words;
}
