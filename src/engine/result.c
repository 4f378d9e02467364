#include "engine/result.h"

#include "base/memory.h"
#include "numeric/type.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct clv_result *clv_result_new(const char *name)
{
    struct clv_result *result = clv_note_allocation(calloc(1, sizeof *result));

    if (!result)
        return NULL;
    result->tally.rules = &result->rules;
    result->name = clv_arena_copy(&result->arena, name);
    if (result->name)
        return result;
    clv_result_destroy(result);
    return NULL;
}

void clv_result_destroy(clv_result *result)
{
    if (!result)
        return;
    if (result->record)
        result->release_record(result->record);
    clv_result_destroy(result->built_in);
    clv_tally_clear(&result->tally);
    clv_arena_free(&result->arena);
    free((void *)result->notes);
    free(result);
}

const char *clv_result_take_text(struct clv_result *result, struct clv_text *text)
{
    const char *copy = text->failed ? NULL : clv_arena_copy(&result->arena, clv_text_string(text));

    clv_text_free(text);
    return copy;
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
    struct clv_text text = { 0 };
    const char *note;
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(&text, format, arguments);
    va_end(arguments);
    note = clv_result_take_text(result, &text);
    return note && CLV_APPEND(result->notes, result->note_count, note) ? CLV_OK
                                                                       : clv_out_of_memory();
}

clv_status clv_result_add_breach(struct clv_result *result, clv_rule rule, const char *detail)
{
    const clv_mismatch mismatch = { .variant = "", .detail = detail };

    return clv_tally_add(&result->tally, rule, &mismatch);
}

static clv_breach breach_of(const struct clv_result *result, clv_rule rule, size_t place)
{
    const struct clv_bucket *bucket = &result->tally.buckets[rule][place];
    clv_breach breach = {
        .size = sizeof breach,
        .width = place ? clv_width_at(place - 1) : 0,
        .count = bucket->count,
        .waived = bucket->waived,
        .rule = clv_rule_info(&result->rules, rule)->name,
        .varying = bucket->varying,
    };

    /* A kernel that does not build was counted before any level's end was known. */
    for (size_t i = 0; i < CLV_LOWER_LEVELS && result->tally.level_ends[i]; i++)
        breach.at_level[i] = rule == CLV_RULE_BUILD ? bucket->count : bucket->at_level[i];
    return breach;
}

static clv_status list_rule(struct clv_result *result, clv_rule rule)
{
    uint64_t waived = 0;

    for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
        const struct clv_bucket *bucket = &result->tally.buckets[rule][place];

        waived += bucket->waived;
        if (bucket->count || bucket->waived)
            result->breaches[result->breach_count++] = breach_of(result, rule, place);
        for (size_t i = 0; i < bucket->kept_count; i++)
            result->kept[result->kept_count++].mismatch = bucket->kept[i];
    }
    return waived ? clv_result_add_note(result, "waived: %" PRIu64 " under the rule %s", waived,
                                        clv_rule_info(&result->rules, rule)->name)
                  : CLV_OK;
}

static clv_status list_breaches(struct clv_result *result)
{
    size_t kept = 0, breaches = 0;

    result->mismatch_count = result->tally.count;
    memcpy(result->level_inputs, result->tally.level_ends, sizeof result->level_inputs);
    for (clv_rule rule = 0; rule < CLV_RULE_COUNT; rule++) {
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            const struct clv_bucket *bucket = &result->tally.buckets[rule][place];

            kept += bucket->kept_count;
            breaches += bucket->count || bucket->waived;
        }
    }
    if (!breaches)
        return CLV_OK;
    result->kept = clv_arena_allocate(&result->arena, kept, sizeof *result->kept);
    result->breaches = clv_arena_allocate(&result->arena, breaches, sizeof *result->breaches);
    if (!result->kept || !result->breaches)
        return clv_out_of_memory();
    for (clv_rule rule = 0; rule < CLV_RULE_COUNT; rule++)
        CLV_TRY(list_rule(result, rule));
    return CLV_OK;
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
    if (status == CLV_EOPENCL) {
        clv_mismatch site = result->error_site;

        site.variant = site.variant ? site.variant : "";
        site.detail = result->message;
        clv_tally_add(&result->tally, CLV_RULE_API_ERROR, &site);
    }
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

static void write_value(struct clv_text *text, uint32_t type, uint64_t bits)
{
    const struct clv_type_info *info = clv_type_info(type);
    char number[CLV_VALUE_TEXT_SIZE];

    clv_text_add(text, "0x%0*" PRIx64, 2 * (int)info->size, bits);
    clv_write_decimal(number, info, bits);
    clv_text_add(text, " (%s)", number);
}

static void write_values(struct clv_text *text, const char *lead, const uint32_t *types,
                         const uint64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        clv_text_put(text, i ? ", " : lead);
        write_value(text, types[i], values[i]);
    }
}

static void write_mismatch(struct clv_text *text, const clv_mismatch *mismatch)
{
    size_t length = strlen(mismatch->detail);

    clv_text_add(text, "%s:%s%s", mismatch->rule, *mismatch->call ? " " : "", mismatch->call);
    if (mismatch->width)
        clv_text_add(text, " [width %u, %s]", mismatch->width, mismatch->variant);
    write_values(text, " of ", mismatch->operand_types, mismatch->input, mismatch->operand_count);
    write_values(text, " gave ", mismatch->output_types, mismatch->got, mismatch->output_count);
    for (size_t i = 0; i < mismatch->expected_count; i++)
        write_values(text,
                     !i                             ? ", not "
                     : !mismatch->is_range || i > 2 ? " or "
                     : i == 1                       ? " or from "
                                                    : " to ",
                     mismatch->output_types, mismatch->expected[i], mismatch->output_count);
    while (length && mismatch->detail[length - 1] == '\n')
        length--;
    if (length)
        clv_text_add(text, "%s%.*s", mismatch->output_count ? "; " : " ", (int)length,
                     mismatch->detail);
}

static void write_worst_error(struct clv_text *text, double ulp)
{
    char number[CLV_VALUE_TEXT_SIZE];
    float rounded = (float)(ceil(ulp * 1000) / 1000);
    uint32_t bits;

    memcpy(&bits, &rounded, sizeof bits);
    clv_write_decimal(number, clv_type_info(CLV_FLOAT), bits);
    clv_text_add(text, ", worst %s ULP", number);
}

void clv_result_summarise(struct clv_result *result)
{
    const char *verdict = clv_verdict_name(result->verdict), *last_rule = "";
    uint64_t mismatches = result->mismatch_count;
    struct clv_text text = { 0 };

    clv_text_add(&text, "%s: %s", result->name, verdict ? verdict : "unknown");
    if (result->input_count)
        clv_text_add(&text, ", %s%" PRIu64 " input%s", result->exhaustive ? "exhaustive, " : "",
                     result->input_count, result->input_count == 1 ? "" : "s");
    if (mismatches)
        clv_text_add(&text, ", %s%" PRIu64 " mismatch%s", result->cut_short ? "at least " : "",
                     mismatches, mismatches == 1 ? "" : "es");
    if (result->accuracy.size)
        write_worst_error(&text, result->accuracy.worst_ulp);
    if (*result->message)
        clv_text_add(&text, "; %s", result->message);
    for (size_t i = 0; i < result->kept_count; last_rule = result->kept[i++].mismatch.rule) {
        if (!strcmp(result->kept[i].mismatch.rule, last_rule))
            continue;
        clv_text_put(&text, "\n  ");
        write_mismatch(&text, &result->kept[i].mismatch);
    }
    clv_make_plain(text.chars);
    result->summary = clv_result_take_text(result, &text);
}

const char *clv_verdict_name(uint32_t verdict)
{
    static const char *const names[] = {
        [CLV_PASS] = "pass",         [CLV_FAIL] = "fail",       [CLV_SKIP] = "skip",
        [CLV_UNJUDGED] = "unjudged", [CLV_ERROR] = "error",     [CLV_CANCELLED] = "cancelled",
        [CLV_CRASH] = "crash",       [CLV_TIMEOUT] = "timeout",
    };

    return verdict < CLV_COUNT_OF(names) ? names[verdict] : NULL;
}
