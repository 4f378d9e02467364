#include "engine/case.h"

#include "base/parse.h"
#include "base/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t clv_case_key(uint64_t seed, const char *name)
{
    return clv_hash_text(seed, name);
}

clv_status clv_case_name(struct clv_case_id id, char name[CLV_NAME_SIZE])
{
    struct clv_text own = { 0 };
    clv_status status;

    id.family->name_case(id.family, id.row, &own);
    snprintf(name, CLV_NAME_SIZE, "%s.%s", id.family->name, clv_text_string(&own));
    status = clv_text_status(&own);
    clv_text_free(&own);
    return status;
}

bool clv_case_matches(const char *pattern, const char *name)
{
    size_t family_length = strcspn(name, ".");

    if (clv_glob(pattern, name))
        return true;
    if (strchr(pattern, '.') || !name[family_length])
        return false;
    return clv_glob(pattern, name + family_length + 1) ||
           (strlen(pattern) == family_length && !strncmp(pattern, name, family_length));
}

void clv_set_build_costs(struct clv_case_info *info, uint32_t smoke, uint32_t quick,
                         uint32_t standard, uint32_t exhaustive)
{
    const uint32_t costs[] = { smoke, quick, standard, exhaustive };

    memcpy(info->milliseconds, costs, sizeof costs);
    memcpy(info->build_milliseconds, costs, sizeof costs);
}

void clv_add_run_costs(struct clv_case_info *info, uint32_t smoke, uint32_t quick,
                       uint32_t standard, uint32_t exhaustive)
{
    const uint32_t costs[] = { smoke, quick, standard, exhaustive };

    for (size_t i = 0; i < CLV_COUNT_OF(costs); i++)
        info->milliseconds[i] += costs[i];
}

void clv_scale_build_costs(struct clv_case_info *info, uint32_t factor)
{
    for (size_t i = 0; i < CLV_COUNT_OF(info->milliseconds); i++) {
        info->milliseconds[i] += (factor - 1) * info->build_milliseconds[i];
        info->build_milliseconds[i] *= factor;
    }
}

uint32_t clv_level_in_effect(const clv_options *options)
{
    static const uint64_t most_inputs[] = {
        [CLV_SMOKE] = 1 << 12, [CLV_QUICK] = 1 << 20, [CLV_STANDARD] = 1 << 28
    };
    uint64_t cap = options->samples ? options->samples : UINT64_MAX;
    uint32_t level = CLV_SMOKE, given = options->level ? options->level : CLV_STANDARD;

    if (options->index_count && options->index_count < cap)
        cap = options->index_count;
    if (options->input_count || options->flags & CLV_BUILD_ONLY)
        cap = 0;
    while (level < given && level < CLV_EXHAUSTIVE && cap > most_inputs[level])
        level++;
    return level;
}

/* A cap leaves the kernels as the level has them. */
struct clv_cost clv_case_cost(struct clv_case_id id, const clv_options *options)
{
    const struct clv_case_info info = clv_case_info(id);
    size_t built = (options->level ? options->level : CLV_STANDARD) - CLV_SMOKE,
           run = clv_level_in_effect(options) - CLV_SMOKE;

    return (struct clv_cost){ info.build_milliseconds[built],
                              info.milliseconds[run] - info.build_milliseconds[run] };
}

struct clv_case_info clv_case_info(struct clv_case_id id)
{
    struct clv_case_info info = { { 200, 200, 1000, 5000 },
                                  { 200, 200, 400, 400 },
                                  .rules = id.family ? id.family->rules : NULL };

    if (id.family && id.family->get_info)
        id.family->get_info(id.family, id.row, &info);
    return info;
}

struct clv_case_rules clv_rules_of(struct clv_case_id id, const char *name,
                                   const clv_options *options)
{
    const struct clv_case_info info = clv_case_info(id);
    struct clv_case_rules rules = { .own = info.rules };

    for (uint32_t i = 0; options->waivers && i < options->waiver_count; i++) {
        const char *waiver = options->waivers[i];
        size_t length = waiver ? strcspn(waiver, ":") : 0;

        if (!length || (waiver[length] && !clv_case_matches(waiver + length + 1, name)))
            continue;
        rules.waived |= 1U << clv_rule_named(&rules, waiver, length) & ~(1U << CLV_RULE_NONE);
        rules.is_beyond_cts_waived |=
            length == strlen(CLV_BEYOND_CTS) && !strncmp(waiver, CLV_BEYOND_CTS, length);
    }
    for (clv_rule rule = 0; rules.is_beyond_cts_waived && rule < CLV_RULE_COUNT; rule++)
        if (clv_rule_info(&rules, rule) &&
            (clv_rule_info(&rules, rule)->is_beyond_cts || info.rules_beyond_cts >> rule & 1))
            rules.waived |= 1U << rule;
    rules.waived_variants = rules.is_beyond_cts_waived ? info.variants_beyond_cts : NULL;
    return rules;
}

static clv_status describe(struct clv_case *subject, struct clv_case_id id,
                           const struct clv_settings *settings)
{
    CLV_TRY(clv_case_name(id, subject->name));
    subject->id = id;
    subject->settings = settings;
    subject->key = clv_case_key(settings->options.seed, subject->name);
    subject->result = clv_result_new(subject->name);
    if (!subject->result)
        return clv_out_of_memory();
    subject->result->rules = clv_rules_of(id, subject->name, &settings->options);
    subject->result->tally.keep = settings->options.keep;
    id.family->describe(id.family, id.row, subject);
    if (clv_case_is_skipped(subject))
        subject->variant_count = 0;
    return CLV_OK;
}

clv_status clv_case_create(struct clv_case **out, struct clv_case_id id,
                           const struct clv_settings *settings)
{
    struct clv_case *subject = calloc(1, id.family->case_size);
    clv_status status = subject ? describe(subject, id, settings) : clv_out_of_memory();

    if (status != CLV_OK)
        clv_case_destroy(subject);
    *out = status == CLV_OK ? subject : NULL;
    return status;
}

void clv_case_destroy(struct clv_case *subject)
{
    if (!subject)
        return;
    if (subject->kind && subject->kind->release)
        subject->kind->release(subject);
    clv_result_destroy(subject->result);
    free(subject->variants);
    free(subject);
}

void clv_case_append_variant(struct clv_case *subject, struct clv_variant variant)
{
    if (!CLV_APPEND(subject->variants, subject->variant_count, variant))
        clv_failure_save(&subject->failure, clv_out_of_memory());
}

void clv_case_add_variant(struct clv_case *subject, struct clv_variant variant)
{
    if (!variant.width || (subject->settings->options.widths & CLV_WIDTH(variant.width)))
        clv_case_append_variant(subject, variant);
}

void clv_case_keep_widths(struct clv_case *subject, uint32_t widths, const char *reason)
{
    size_t kept = 0;

    for (size_t i = 0; i < subject->variant_count; i++)
        if (widths & CLV_WIDTH(subject->variants[i].width))
            subject->variants[kept++] = subject->variants[i];
    subject->variant_count = kept;
    if (!kept)
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, reason);
}

void clv_case_skip(struct clv_case *subject, clv_skip_cause cause, const char *reason)
{
    clv_skip_cause earlier = subject->result->skip_cause;

    if (!reason || earlier == CLV_SKIPPED_BY_DEVICE || (earlier && cause != CLV_SKIPPED_BY_DEVICE))
        return;
    subject->result->verdict = CLV_SKIP;
    subject->result->skip_cause = cause;
    clv_result_say(subject->result, "%s", reason);
}

void clv_case_require_extension(struct clv_case *subject, const char *name)
{
    char reason[CLV_MESSAGE_SIZE];

    if (clv_device_has_extension(subject->settings->device, name))
        return;
    snprintf(reason, sizeof reason, "the device lacks %s", name);
    clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, reason);
}

bool clv_case_is_skipped(const struct clv_case *subject)
{
    return subject->result->verdict == CLV_SKIP;
}

clv_status clv_case_check_input(const struct clv_case *subject, const clv_input *input)
{
    if (!subject->kind)
        return CLV_OK;
    if (!subject->kind->check_input)
        return clv_fail(CLV_EINVAL, "%s takes no given inputs; select other cases", subject->name);
    return subject->kind->check_input(subject, input);
}

bool clv_stops_at_failure(struct clv_case *subject)
{
    if (subject->result->tally.count && clv_flag(subject->settings, CLV_STOP_AT_FAILURE))
        subject->result->cut_short = true;
    return subject->result->cut_short;
}
