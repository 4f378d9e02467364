#include "engine/result.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct clv_result *clv_result_new(const char *name, const struct clv_settings *settings)
{
    struct clv_result *result = calloc(1, sizeof *result);

    if (!result)
        return NULL;
    snprintf(result->name, sizeof result->name, "%s", name);
    result->waived = clv_waived_in(name, settings->waivers, settings->options.waiver_count);
    result->tally.waived = &result->waived;
    result->tally.keep = settings->options.keep;
    return result;
}

void clv_result_free(struct clv_result *result)
{
    if (!result)
        return;
    clv_tally_clear(&result->tally);
    for (size_t i = 0; i < result->note_count; i++)
        free(result->notes[i]);
    free((void *)result->notes);
    for (size_t i = 0; i < result->reproducer_count; i++)
        clv_text_free(&result->reproducers[i]);
    free(result->reproducers);
    clv_text_free(&result->summary);
    free(result->binades);
    free(result->outcomes);
    free(result);
}

void clv_result_say(struct clv_result *result, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(result->message, sizeof result->message, format, arguments);
    va_end(arguments);
}

clv_status clv_result_add_note(struct clv_result *result, const char *format, ...)
{
    char **grown = clv_grow((void *)result->notes, result->note_count, sizeof *grown);
    struct clv_text note = { 0 };
    va_list arguments;

    if (!grown)
        return clv_out_of_memory();
    result->notes = grown;
    va_start(arguments, format);
    clv_text_add_list(&note, format, arguments);
    va_end(arguments);
    if (note.chars)
        result->notes[result->note_count++] = note.chars;
    return clv_text_status(&note);
}

clv_status clv_result_add_breach(struct clv_result *result, enum clv_rule rule, const char *detail)
{
    const clv_mismatch mismatch = { .variant = "", .detail = detail };

    return clv_tally_add(&result->tally, rule, &mismatch);
}

const clv_mismatch *clv_kept_mismatch(const struct clv_result *result, size_t index)
{
    for (size_t rule = 0; rule < CLV_RULE_COUNT; rule++) {
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            const struct clv_bucket *bucket = &result->tally.buckets[rule][place];

            if (index < bucket->kept_count)
                return &bucket->kept[index];
            index -= bucket->kept_count;
        }
    }
    return NULL;
}

static clv_breach breach_of(const struct clv_result *result, size_t rule, size_t place)
{
    const struct clv_bucket *bucket = &result->tally.buckets[rule][place];
    clv_breach breach = {
        .size = sizeof breach,
        .width = place ? clv_width_at(place - 1) : 0,
        .count = bucket->count,
        .waived = bucket->waived,
        .rule = clv_rules[rule].name,
        .varying = bucket->varying,
    };

    /* A kernel that does not build was counted before any level's end was known. */
    for (size_t i = 0; i < CLV_LOWER_LEVELS && result->tally.level_ends[i]; i++)
        breach.at_level[i] = rule == CLV_RULE_BUILD ? bucket->count : bucket->at_level[i];
    return breach;
}

static clv_status list_breaches(struct clv_result *result)
{
    clv_status status = CLV_OK;

    for (size_t rule = 0; rule < CLV_RULE_COUNT; rule++) {
        uint64_t waived = 0;

        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            const struct clv_bucket *bucket = &result->tally.buckets[rule][place];

            waived += bucket->waived;
            if (bucket->count || bucket->waived)
                result->breaches[result->breach_count++] = breach_of(result, rule, place);
        }
        if (waived && status == CLV_OK)
            status = clv_result_add_note(result, "waived: %" PRIu64 " under the rule %s", waived,
                                         clv_rules[rule].name);
    }
    return status;
}

static void cut_short(struct clv_result *result)
{
    clv_result_say(result, "%s", clv_last_error());
    result->cut_short = true;
    result->exhaustive = false;
}

void clv_result_conclude(struct clv_result *result, clv_status status)
{
    if (status != CLV_OK)
        cut_short(result);
    /* If memory is too short even for this, the count still makes the verdict. */
    if (status == CLV_EOPENCL)
        clv_result_add_breach(result, CLV_RULE_API_ERROR, result->message);
    if (result->cut_short)
        memset(result->tally.level_ends, 0, sizeof result->tally.level_ends);
    if (list_breaches(result) != CLV_OK && status == CLV_OK) {
        status = CLV_ENOMEM;
        cut_short(result);
    }

    if (result->tally.count)
        result->verdict = CLV_FAIL;
    else if (status != CLV_OK)
        result->verdict = status == CLV_ECANCELLED ? CLV_CANCELLED : CLV_ERROR;
    else if (!result->verdict)
        result->verdict = result->judged && !result->has_gross_error ? CLV_PASS : CLV_UNJUDGED;
    if (result->has_gross_error && result->verdict == CLV_UNJUDGED)
        clv_result_say(result, "gross error: some ordinary input's result is nowhere near the "
                               "truth, but the specification sets no bound");
}
