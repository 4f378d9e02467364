#include "report/wording.h"

#include "results/replay.h"
#include "results/show_case.h"

#include <stdlib.h>
#include <string.h>

static char *joined_keys(json_t *object, const char *separator)
{
    const char *before = "";
    struct string text;

    string_open(&text);
    for (void *item = json_object_iter(object); item; item = json_object_iter_next(object, item)) {
        fprintf(text.file, "%s%s", before, json_object_iter_key(item));
        before = separator;
    }
    return string_close(&text);
}

char *family_of(const char *name)
{
    return need(strndup(name, strcspn(name, ".")));
}

char *broken_rules(const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    const json_t *mismatches = json_object_get(record, "mismatches");
    json_t *rules = need(json_object());
    char *text;

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (count_at(json_array_get(breaches, i), "count"))
            put(rules, text_at(json_array_get(breaches, i), "rule"), json_true());
    for (size_t i = 0; i < json_array_size(mismatches); i++)
        put(rules, text_at(json_array_get(mismatches, i), "rule"), json_true());
    text = joined_keys(rules, " ");
    json_decref(rules);
    return text;
}

static void add_clause(FILE *out, const char *text)
{
    if (*text)
        fprintf(out, "%s%s", ftell(out) ? "; " : "", text);
}

char *case_reason(const json_t *record)
{
    uint64_t mismatches = count_at(record, "mismatch_count");

    struct string reason;
    FILE *out = string_open(&reason);

    if (mismatches) {
        char *rules = broken_rules(record);

        fprintf(out, "%s: %s", rules,
                json_is_true(json_object_get(record, "lower_bound")) ? "at least " : "");
        show_count(out, mismatches);
        fputs(mismatches == 1 ? " mismatch" : " mismatches", out);
        free(rules);
    }
    add_clause(out, text_at(record, "message"));
    if (standing_of(record) == STANDING_KNOWN)
        add_clause(out, expectation_of(record) == EXPECTATION_FLAKE ? "a known flake"
                                                                    : "a known failure");
    add_clause(out, text_at(record, "surprise"));
    add_clause(out, text_at(record, "caveat"));
    if (standing_of(record) == STANDING_UNJUDGED && !ftell(out))
        add_clause(out, "there was nothing to judge");
    return string_close(&reason);
}

char *case_story(const json_t *record)
{
    struct string story;

    show_case(string_open(&story), record, false);
    return string_close(&story);
}

char *device_names(const struct merged *run)
{
    return joined_keys(run->shards.devices, ", ");
}

char *run_arguments(const struct merged *run)
{
    struct string words;

    write_arguments(string_open(&words), run->shards.header, false);
    string_close(&words);
    return memmove(words.chars, words.chars + 1, words.length); /* less the first space */
}

const char *first_replay(const json_t *record)
{
    const json_t *mismatch = json_array_get(json_object_get(record, "mismatches"), 0);

    return text_at(mismatch ? mismatch : record, "replay");
}
