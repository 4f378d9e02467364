/* The kernels' names and order: by mode, then by number. */
#include "families/random/random.h"

#include "base/parse.h"

#include <string.h>

enum { LISTED = CLV_MODE_COUNT * CLV_LISTED_KERNELS };

const char *const clv_mode_names[] = { "",        "expression", "control", "aggregate",
                                       "barrier", "group",      "mixed" };

static const uint32_t kernels_at_level[] = { [CLV_SMOKE] = 4,
                                             [CLV_QUICK] = 16,
                                             [CLV_STANDARD] = CLV_LISTED_KERNELS,
                                             [CLV_EXHAUSTIVE] = CLV_LISTED_KERNELS };

struct clv_case_id clv_random_case_id(clv_random_kernel kernel)
{
    size_t mode = kernel.mode - 1;

    return (struct clv_case_id){ &clv_random_family.base,
                                 kernel.number < CLV_LISTED_KERNELS
                                     ? mode * CLV_LISTED_KERNELS + kernel.number
                                     : (size_t)kernel.number * CLV_MODE_COUNT + mode };
}

clv_random_kernel clv_kernel_at(size_t row)
{
    return (clv_random_kernel){
        .size = sizeof(clv_random_kernel),
        .mode = 1 + (uint32_t)(row < LISTED ? row / CLV_LISTED_KERNELS : row % CLV_MODE_COUNT),
        .number = (uint32_t)(row < LISTED ? row % CLV_LISTED_KERNELS : row / CLV_MODE_COUNT)
    };
}

clv_status clv_find_random(const clv_random_kernel *kernel, struct clv_case_id *id)
{
    if (!kernel->mode || kernel->mode > CLV_MODE_COUNT)
        return clv_fail(CLV_EINVAL, "%u is no clv_random_mode", kernel->mode);
    if (kernel->number >= CLV_KERNEL_NUMBERS)
        return clv_fail(CLV_EINVAL, "a kernel's number cannot be %u; the most is %d",
                        kernel->number, CLV_KERNEL_NUMBERS - 1);
    *id = clv_random_case_id(*kernel);
    return CLV_OK;
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return LISTED;
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    const struct clv_given_kernel *given = clv_given_kernel_of(family);
    clv_random_kernel kernel = given ? given->origin : clv_kernel_at(row);

    clv_text_add(name, "%s_%u", clv_mode_names[kernel.mode], kernel.number);
}

static bool find_unlisted(const struct clv_family *family, const char *name, size_t *row)
{
    (void)family;
    for (uint32_t mode = 1; mode <= CLV_MODE_COUNT; mode++) {
        const char *digits = name + strcspn(name, "_");
        uint64_t number;

        if (strlen(clv_mode_names[mode]) != (size_t)(digits - name) ||
            strncmp(name, clv_mode_names[mode], (size_t)(digits - name)) != 0 || !*digits++ ||
            *digits == '0' || !clv_take_digits(&digits, 10, &number) || *digits ||
            number >= CLV_KERNEL_NUMBERS)
            continue;
        *row =
            clv_random_case_id((clv_random_kernel){ .mode = mode, .number = (uint32_t)number }).row;
        return true;
    }
    return false;
}

static bool is_at_level(size_t row, uint32_t level)
{
    return row >= LISTED || clv_kernel_at(row).number < kernels_at_level[level];
}

static clv_status describe_generated(struct clv_random_case *own, size_t row)
{
    struct clv_case *subject = &own->base;
    clv_random_mode mode = (clv_random_mode)clv_kernel_at(row).mode;
    clv_skip_cause cause = CLV_NOT_SKIPPED;
    struct clv_kernel_limits limits;
    const char *reason;

    CLV_TRY(clv_find_limits(&limits, subject->settings));
    reason = clv_why_no_kernels(subject->settings, mode, &cause);
    clv_case_skip(subject, cause, reason);
    if (!is_at_level(row, subject->settings->options.level))
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS, "it belongs to a higher level");
    if (clv_case_is_skipped(subject))
        return CLV_OK;
    CLV_TRY(clv_generate(&own->tree, &own->run, mode, subject->key, &limits));
    clv_describe_kernel(own, &limits);
    return CLV_OK;
}

static clv_status describe_given(struct clv_random_case *own, const struct clv_tree *tree)
{
    struct clv_kernel_limits limits;

    own->tree = *tree;
    CLV_TRY(clv_find_limits(&limits, own->base.settings));
    CLV_TRY(clv_interpret(tree, &own->run));
    if (own->run.fault)
        return clv_fail(CLV_EINVAL, "the kernel is not legal: it has %s", own->run.fault);
    clv_describe_kernel(own, &limits);
    return CLV_OK;
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    struct clv_random_case *own = (struct clv_random_case *)subject;
    const struct clv_given_kernel *given = clv_given_kernel_of(family);

    if (clv_first_failure(&subject->failure, given ? describe_given(own, &given->tree)
                                                   : describe_generated(own, row)) != CLV_OK)
        clv_interpretation_free(&own->run);
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    enum { COST = 400 };

    (void)family;
    for (uint32_t i = 0; i < CLV_EXHAUSTIVE; i++)
        info->milliseconds[i] = info->build_milliseconds[i] =
            is_at_level(row, CLV_SMOKE + i) ? COST : 1;
    /* Some drivers compile a kernel at its launch. The work itself is far less. */
    info->launch_seconds = 20;
    info->is_beyond_cts = true;
}

static const struct clv_rule_info rules[] = {
    { "miscompiled", "a whole kernel's output is not the one that its source demands",
      "OpenCL C: The OpenCL C Programming Language", .is_beyond_cts = true, .count_varies = true },
    { 0 },
};

const struct clv_job_family clv_random_family = {
    .base = { .name = "random",
              .rules = rules,
              .case_size = sizeof(struct clv_random_case),
              .count = count_cases,
              .name_case = name_case,
              .describe = describe,
              .find_unlisted = find_unlisted,
              .get_info = get_info },
    .rows = clv_mode_names,
    .make_job = clv_make_random_job,
    .check = clv_check_random_job,
};

void clv_adopt_given_kernel(struct clv_given_kernel *given)
{
    given->family = clv_random_family;
}

const struct clv_given_kernel *clv_given_kernel_of(const struct clv_family *family)
{
    return family != &clv_random_family.base && family->describe == describe
               ? (const struct clv_given_kernel *)family
               : NULL;
}
