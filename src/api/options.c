#include "api/options.h"

#include "api/catalogue.h"
#include "api/import.h"
#include "engine/waiver.h"

#include <stdlib.h>
#include <string.h>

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

static clv_status check_waiver_pattern(const char *waiver, const clv_context *context,
                                       const char *own_name)
{
    const char *colon = waiver ? strchr(waiver, ':') : NULL;
    const char *pattern = colon ? colon + 1 : NULL;
    clv_case_list *matches;
    clv_status status;

    if (!pattern || clv_case_matches(pattern, own_name))
        return CLV_OK;
    status = clv_select_cases(&matches, context, &pattern, 1);
    clv_case_list_destroy(matches);
    return status == CLV_EINVAL
               ? clv_fail(status, "in the waiver \"%.200s\": %s", waiver, clv_last_error())
               : status;
}

clv_status clv_import_options(clv_options *out, const clv_options *in)
{
    clv_status status = clv_import(out, in, &options_layout);
    const clv_input *given = out->inputs;

    out->inputs = NULL;
    CLV_TRY(status);
    CLV_TRY(clv_check_reserved(out->reserved != NULL, &options_layout));
    return out->input_count ? import_inputs(out, given) : CLV_OK;
}

clv_status clv_check_waiver_patterns(const clv_options *options, const clv_context *context,
                                     struct clv_case_id also)
{
    char name[CLV_NAME_SIZE];

    CLV_TRY(clv_case_name(also, name));
    for (uint32_t i = 0; options->waivers && i < options->waiver_count; i++)
        CLV_TRY(check_waiver_pattern(options->waivers[i], context, name));
    return CLV_OK;
}

int clv_options_is_waived(const clv_options *options, const char *case_name, const char *rule)
{
    clv_options imported;
    bool is_waived = false;

    if (!case_name || !rule || clv_import(&imported, options, &options_layout) != CLV_OK)
        return 0;
    for (uint32_t i = 0; imported.waivers && i < imported.waiver_count; i++) {
        struct clv_waiver waiver;

        if (!imported.waivers[i] || clv_waiver_parse(&waiver, imported.waivers[i]) != CLV_OK)
            continue;
        is_waived |= clv_waived_in(case_name, &waiver, 1).rules[clv_rule_named(rule, strlen(rule))];
        free(waiver.pattern);
    }
    return is_waived;
}

void clv_free_options(clv_options *options)
{
    free((void *)options->inputs);
}
