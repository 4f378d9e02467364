#include "api/api.h"
#include "families/catalogue.h"
#include "families/random/random.h"

#include <stdlib.h>
#include <string.h>

/* No struct will grow this big, so such a size is rubbish, and must not be read. */
enum { LARGEST_STRUCT = 4096 };

static clv_status check_size(size_t size, const struct clv_layout *layout)
{
    if (size < layout->first_size || size > LARGEST_STRUCT)
        return clv_fail(CLV_EINVAL, "a %s cannot have the size %zu; start it from %s", layout->name,
                        size, layout->initializer);
    return CLV_OK;
}

static void set_size(void *out, size_t size)
{
    uint32_t narrow = (uint32_t)size;

    memcpy(out, &narrow, sizeof narrow);
}

clv_status clv_import(void *out, const void *in, const struct clv_layout *layout)
{
    uint32_t size = 0;

    memset(out, 0, layout->size);
    if (in) {
        memcpy(&size, in, sizeof size);
        CLV_TRY(check_size(size, layout));
        /* A newer caller is welcome until it sets a field that this release does not know. */
        for (size_t i = layout->size; i < size; i++)
            if (((const unsigned char *)in)[i])
                return clv_fail(CLV_ENOTSUP,
                                "byte %zu of a %s is set, but this release knows only %zu; use a "
                                "newer libclverify",
                                i, layout->name, layout->size);
        memcpy(out, in, (size_t)clv_min(size, layout->size));
    }
    set_size(out, layout->size);
    return CLV_OK;
}

clv_status clv_check_reserved(bool is_set, const struct clv_layout *layout)
{
    if (is_set)
        return clv_fail(CLV_ENOTSUP,
                        "%s.reserved is set, but this release has no use for it; start from %s, or "
                        "use a newer libclverify",
                        layout->name, layout->initializer);
    return CLV_OK;
}

clv_status clv_initialise(void *out, size_t size, const struct clv_layout *layout)
{
    if (!out)
        return clv_fail(CLV_EINVAL, "the %s to initialise must not be NULL", layout->name);
    CLV_TRY(check_size(size, layout));
    memset(out, 0, size);
    set_size(out, size);
    return CLV_OK;
}

static const struct clv_layout options_layout = CLV_LAYOUT(clv_options, CLV_OPTIONS_INIT, reserved);
static const struct clv_layout input_layout = CLV_LAYOUT(clv_input, CLV_INPUT_INIT, bits);

clv_status clv_options_init(clv_options *options, size_t size)
{
    return clv_initialise(options, size, &options_layout);
}

clv_status clv_input_init(clv_input *input, size_t size)
{
    return clv_initialise(input, size, &input_layout);
}

static clv_status import_inputs(clv_options *options, const clv_input *given)
{
    const unsigned char *next = (const unsigned char *)given;
    clv_input *inputs;

    if (!given)
        return clv_fail(CLV_EINVAL, "clv_options.input_count is %u, but inputs is NULL",
                        options->input_count);
    options->inputs = inputs = calloc(options->input_count, sizeof *inputs);
    if (!inputs)
        return clv_out_of_memory();
    /* The caller's elements are as far apart as the size that it was compiled with. */
    for (uint32_t i = 0; i < options->input_count; i++, next += given->size) {
        CLV_TRY(clv_import(&inputs[i], next, &input_layout));
        if (!inputs[i].operand_count)
            inputs[i].operand_count = 1;
    }
    return CLV_OK;
}

clv_status clv_import_options(struct clv_flags *out, const clv_options *in)
{
    clv_options options;
    const clv_input *given;
    clv_status status;

    CLV_TRY(clv_import(&options, in, &options_layout));
    CLV_TRY(clv_check_reserved(options.reserved, &options_layout));
    CLV_TRY(clv_read_features(options.without, &(uint64_t){ 0 }));
    given = options.inputs;
    options.inputs = NULL;
    status = options.input_count ? import_inputs(&options, given) : CLV_OK;
    if (status == CLV_OK)
        status = clv_flags_copy(out, &options, NULL);
    free((void *)options.inputs);
    return status;
}

int clv_options_is_waived(const clv_options *options, const char *case_name, const char *rule)
{
    struct clv_case_id id = { 0 };
    struct clv_case_rules rules;
    clv_options imported;

    if (!case_name || !rule || clv_import(&imported, options, &options_layout) != CLV_OK)
        return 0;
    rules = clv_rules_of(clv_find_case(case_name, &id) ? id : (struct clv_case_id){ 0 }, case_name,
                         &imported);
    return clv_is_waived(&rules, clv_rule_named(&rules, rule, strlen(rule)), "");
}

clv_status clv_flags_create(clv_flags **flags)
{
    CLV_REQUIRE(flags);
    *flags = malloc(sizeof **flags);
    if (!*flags)
        return clv_out_of_memory();
    **flags = (clv_flags){ CLV_OPTIONS_INIT, CLV_CONTEXT_OPTIONS_INIT, { 0 }, { 0 } };
    (*flags)->context.isolated = 1;
    return CLV_OK;
}

void clv_flags_destroy(clv_flags *flags)
{
    if (flags)
        clv_arena_free(&flags->arena);
    free(flags);
}

clv_status clv_flags_set(clv_flags *flags, const char *name, const char *value)
{
    struct clv_thread_modes callers;
    clv_status status;

    CLV_REQUIRE(flags);
    CLV_REQUIRE(name);
    clv_enter_default_modes(&callers);
    clv_take_shortage();
    status = clv_flags_apply(flags, name, value);
    clv_restore_modes(&callers);
    return status;
}

const clv_options *clv_flags_options(const clv_flags *flags)
{
    return flags ? &flags->options : NULL;
}

const clv_context_options *clv_flags_context_options(const clv_flags *flags)
{
    return flags ? &flags->context : NULL;
}
