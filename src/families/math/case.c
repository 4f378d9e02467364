#include "families/math/case.h"

#include "engine/language.h"
#include "families/math/forms.h"
#include "families/math/inputs/inputs.h"
#include "families/math/judge/judge.h"
#include "families/math/judge/reference.h"
#include "families/math/kernel.h"

#include <math.h>
#include <string.h>

static const struct clv_sweep_rules rules = {
    .write_call = clv_math_write_call,
    .write_before_call = clv_math_write_before_call,
    .write_after_call = clv_math_write_after_call,
    .list_edges = clv_math_list_edges,
    .craft = clv_math_craft,
    .screen = clv_math_screen,
    .judge = clv_math_judge,
    .leave_thread = clv_math_free_caches,
    .remarks = clv_math_remarks,
};

static clv_type type_for(char letter, clv_type own)
{
    if (letter == 'U')
        return clv_integer_type(clv_type_info(own)->size, false);
    return letter == 'I' || letter == 'i' ? CLV_INT : own;
}

static void read_signature(struct clv_math_case *subject)
{
    struct clv_sweep *sweep = &subject->sweep;
    const char *operands = clv_math_operand_letters(subject->row);
    clv_type own = (clv_type)subject->math.type;

    sweep->output_count = clv_math_output_count(subject->row);
    sweep->operand_count = (uint32_t)strcspn(operands, " ");
    for (size_t k = 0; k < sweep->output_count; k++)
        sweep->outputs[k].scalar = sweep->outputs[k].lane =
            type_for(subject->row->signature[k], own);
    for (size_t k = 0; k < sweep->operand_count; k++)
        sweep->operands[k] = type_for(operands[k], own);
}

static void require_form(struct clv_math_case *subject)
{
    struct clv_case *base = &subject->sweep.base;
    const clv_device_info *device = &base->settings->device->info;
    uint32_t form = subject->math.form;

    if (form == CLV_MATH_FORM_CORRECTLY_ROUNDED &&
        !(device->float_config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT &&
          device->opencl_version >= 120))
        clv_case_skip(base, CLV_SKIPPED_BY_DEVICE,
                      "the device lacks CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
    if (form == CLV_MATH_FORM_GENERIC)
        clv_require_generic_pointers(base);
    if (form == CLV_MATH_FORM_RELAXED && !subject->limit.language)
        clv_case_skip(
            base, device->language_version < 200 ? CLV_SKIPPED_BY_DEVICE : CLV_SKIPPED_BY_OPTIONS,
            "relaxed math has no limits before OpenCL C 2.0");
}

void clv_describe_math(struct clv_math_case *subject, clv_math math)
{
    struct clv_sweep *sweep = &subject->sweep;
    const struct clv_settings *settings = sweep->base.settings;

    subject->math = math;
    subject->row = &clv_math_rows[math.function];
    subject->type = clv_type_info(math.type);
    subject->limit = clv_math_limit_for(settings, math);
    subject->has_cts_edge_cases = clv_math_has_cts_edge_cases(math);
    read_signature(subject);
    sweep->rules = &rules;
    sweep->is_brief = clv_math_forms[math.form].is_brief;
    sweep->bound_ulp =
        subject->limit.varies || subject->limit.may_be_derived ? INFINITY : subject->limit.ulps;
    sweep->base.build_option = clv_math_forms[math.form].build_option;
    sweep->base.language = subject->limit.language;
    clv_math_choose_samplers(subject);
    clv_case_skip(&sweep->base, CLV_SKIPPED_BY_HOST, clv_why_no_reference());
    require_form(subject);
    clv_sweep_complete(sweep);
    if (math.form == CLV_MATH_FORM_PLAIN || math.form == CLV_MATH_FORM_GENERIC)
        clv_math_add_overloads(subject);
}
