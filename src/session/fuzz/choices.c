/* What the patterns and the options ask of fuzzing. */
#include "session/fuzz/fuzz.h"

#include "families/catalogue.h"

#include <string.h>

/* They are about a fixed list of cases, or a case's inputs. */
static const char refused_options[] =
    "digests workers cases skips range input baseline flakes resume write-baseline "
    "timing batch-size compilation-cache-path compilation-cache-mode";

static clv_status check_options(const clv_fuzz *fuzz)
{
    const clv_hooks *hooks = &fuzz->context->hooks;
    const struct clv_option *refused = NULL;
    struct clv_text value = { 0 };

    if (!fuzz->context->worker)
        return clv_fail(CLV_EINVAL, "fuzzing needs an isolated context, since drivers crash; do "
                                    "without --in-process");
    if (hooks->edit_program || hooks->supply_program)
        return clv_fail(CLV_ENOTSUP, "fuzzing builds on other threads, so it cannot call the hooks "
                                     "edit_program and supply_program; use build_options");
    CLV_EACH_OPTION (option)
        if (clv_has_word(refused_options, option->info.name) &&
            clv_option_write(option, &fuzz->flags, 0, &value))
            refused = option;
    clv_text_free(&value);
    if (refused)
        return clv_fail(CLV_EINVAL, "--%s has no use in fuzzing; it is for `clverify run random`",
                        refused->info.name);
    return clv_check_waivers(&fuzz->flags.options, fuzz->context, (struct clv_case_id){ 0 });
}

/* A mode's name stands for its cases. */
static clv_status select_cases(clv_case_list *catalogue, const char *pattern)
{
    const char *name =
        strncmp(pattern, "random.", strlen("random.")) ? pattern : pattern + strlen("random.");
    char glob[CLV_NAME_SIZE];
    size_t first;

    for (uint32_t mode = 1; mode <= CLV_MODE_COUNT; mode++) {
        if (strcmp(name, clv_mode_names[mode]) != 0)
            continue;
        snprintf(glob, sizeof glob, "random.%s_*", name);
        return clv_catalogue_match(catalogue, glob, 1, &first);
    }
    return clv_catalogue_match(catalogue, pattern, 1, &first);
}

static clv_status choose_kernels(clv_fuzz *fuzz, const clv_case_list *selected)
{
    uint32_t counts[CLV_MODE_COUNT + 1] = { 0 };
    const char *reason = "the patterns match no case of the family random";
    clv_skip_cause cause;

    fuzz->named = clv_arena_allocate(&fuzz->flags.arena, selected->count, sizeof *fuzz->named);
    if (!fuzz->named)
        return clv_out_of_memory();
    for (size_t i = 0; i < selected->count; i++) {
        clv_random_kernel kernel = clv_kernel_at(selected->cases[i].id.row);
        const char *obstacle;

        if (selected->cases[i].id.family != &clv_random_family.base)
            continue;
        obstacle = clv_why_no_kernels(&fuzz->settings, (clv_random_mode)kernel.mode, &cause);
        reason = obstacle ? obstacle : reason;
        if (obstacle)
            continue;
        fuzz->named[fuzz->named_count++] = kernel;
        if (kernel.number < CLV_LISTED_KERNELS && ++counts[kernel.mode] == CLV_LISTED_KERNELS) {
            fuzz->modes[fuzz->mode_count++] = (clv_random_mode)kernel.mode;
            fuzz->named_count -= CLV_LISTED_KERNELS;
        }
    }
    return fuzz->named_count || fuzz->mode_count
               ? CLV_OK
               : clv_fail(CLV_EINVAL, "there is nothing to fuzz: %s", reason);
}

static clv_status read_patterns(clv_fuzz *fuzz, const char *const *patterns, size_t count)
{
    const char **copies =
        (const char **)clv_arena_allocate(&fuzz->flags.arena, count, sizeof *copies);
    clv_case_list *catalogue;
    clv_status status;

    if (!copies)
        return clv_out_of_memory();
    if (count && !patterns)
        return clv_fail(CLV_EINVAL, "pattern_count is %zu, but patterns is NULL", count);
    fuzz->patterns = copies;
    status = clv_catalogue_create(&catalogue, NULL);
    if (status == CLV_OK && !count)
        status = select_cases(catalogue, "random");
    for (size_t i = 0; status == CLV_OK && i < count; i++) {
        status = patterns[i] ? select_cases(catalogue, patterns[i])
                             : clv_fail(CLV_EINVAL, "a pattern is NULL");
        copies[i] = status == CLV_OK ? clv_arena_copy(&fuzz->flags.arena, patterns[i]) : NULL;
    }
    if (status == CLV_OK) {
        clv_catalogue_keep_selected(catalogue);
        status = choose_kernels(fuzz, catalogue);
    }
    clv_case_list_destroy(catalogue);
    return status == CLV_OK ? clv_check_shortage() : status;
}

clv_status clv_settle_fuzz(clv_fuzz *fuzz, const char *const *patterns, size_t pattern_count)
{
    clv_options *options = &fuzz->flags.options;

    CLV_TRY(check_options(fuzz));
    options->level = CLV_STANDARD;
    CLV_TRY(clv_settings_init(&fuzz->settings, options, &fuzz->context->driver.device));
    CLV_TRY(clv_find_limits(&fuzz->limits, &fuzz->settings));
    CLV_TRY(read_patterns(fuzz, patterns, pattern_count));
    if (options->flags & CLV_RANDOM_SEED || (!options->seed && !fuzz->named_count))
        options->seed = clv_draw_seed();
    fuzz->settings.options.seed = fuzz->totals.seed = options->seed;
    return CLV_OK;
}
