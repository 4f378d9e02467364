#include "families/math/case.h"

#include "engine/language.h"
#include "families/math/functions.h"
#include "families/math/inputs/inputs.h"
#include "families/math/judge/judge.h"
#include "families/math/judge/reference.h"
#include "sweep/surroundings.h"

#include <math.h>
#include <string.h>

enum {
    FORM_GLOBAL = CLV_FORM_OUTPUT_POINTER << 1,
    FORM_MACROS = CLV_FORM_FAMILY,
    FORM_COMPOUND = CLV_FORM_FAMILY << 1
};

static uint32_t scalar_operands(const struct clv_math_case *subject)
{
    const char *letters = clv_math_operand_letters(subject->row);
    uint32_t form = 0;

    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (letters[k] == 't' || letters[k] == 'i')
            form |= (uint32_t)CLV_FORM_SCALAR_OPERAND << k;
    return form;
}

static void add_variant(struct clv_math_case *subject, const char *variant, uint32_t width,
                        uint32_t form)
{
    clv_case_add_variant(&subject->sweep.base,
                         (struct clv_variant){ .name = variant, .width = width, .form = form });
}

/* Adds a variant for each: scalars beside vectors, compound assignment, and the out pointer's
 * address spaces. */
static void math_add_overloads(struct clv_math_case *subject)
{
    bool is_binary_operator =
        subject->row->traits & CLV_TRAIT_OPERATOR && subject->sweep.operand_count == 2;

    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        uint32_t width = clv_width_at(place);

        if (width > 1 && scalar_operands(subject))
            add_variant(subject, "scalar-operand", width, scalar_operands(subject));
        if (width > 1 && is_binary_operator)
            add_variant(subject, "scalar-left", width, CLV_FORM_SCALAR_OPERAND);
        if (is_binary_operator)
            add_variant(subject, "compound", width, FORM_COMPOUND);
        if (subject->sweep.output_count > 1) {
            add_variant(subject, "global", width, FORM_GLOBAL | (width == 3 ? CLV_FORM_PADDED : 0));
            add_variant(subject, "local", width, CLV_FORM_LOCAL);
        }
        if (subject->math.function == CLV_MATH_ILOGB)
            add_variant(subject, "macros", width, FORM_MACROS);
    }
}

static bool names_its_pointer(const struct clv_sweep *sweep, const struct clv_variant *variant)
{
    return variant->form & (FORM_GLOBAL | CLV_FORM_LOCAL) ||
           clv_math_case_of(sweep)->math.form == CLV_MATH_FORM_GENERIC;
}

static void math_write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                            struct clv_text *text)
{
    const struct clv_math_case *subject = clv_math_case_of(sweep);
    const char *expression = strchr(subject->row->signature, ' ');

    if (variant->form & FORM_COMPOUND) {
        clv_text_add(text, "(x %c= y, x)", expression[sizeof " x " - 1]);
        return;
    }
    if (expression && !*clv_math_forms[subject->math.form].prefix) {
        clv_text_add(text, "%s", expression + 1);
        return;
    }
    clv_write_math_function(subject->math, text);
    clv_text_add(text, "(%.*s", 3 * (int)sweep->operand_count - 2, "x, y, z");
    if (sweep->output_count > 1)
        clv_text_add(text, names_its_pointer(sweep, variant) ? ", p" : ", &s");
    clv_text_add(text, ")");
}

static void math_write_before_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                                   struct clv_text *text)
{
    bool is_generic = clv_math_case_of(sweep)->math.form == CLV_MATH_FORM_GENERIC;
    const char *space = variant->form & FORM_GLOBAL ? "__global " : "__local ";
    const char *suffix = clv_width_suffix(variant->width);
    const char *type;

    if (sweep->output_count < 2)
        return;
    type = clv_type_info(sweep->outputs[1].lane)->name;
    if (variant->form & (FORM_GLOBAL | CLV_FORM_LOCAL))
        clv_text_add(text, "    %s%s%s *p = (%s%s%s *)%s;\n", is_generic ? "" : space, type, suffix,
                     space, type, suffix, variant->form & FORM_GLOBAL ? "out1 + i" : "room");
    else if (is_generic)
        clv_text_add(text, "    %s%s *p = &s;\n", type, suffix);
    /* No poison reaches private or local memory, so a call that stores nothing leaves this. */
    if (!(variant->form & FORM_GLOBAL))
        clv_text_add(text, "    %s = (%s)-4321;\n", variant->form & CLV_FORM_LOCAL ? "*p" : "s",
                     type);
}

static void math_write_after_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                                  struct clv_text *text)
{
    (void)sweep;
    if (variant->form & CLV_FORM_LOCAL)
        clv_text_add(text, "    s = *p;\n");
    /* Two values are legal for each, but it must be the one that the device's macro names. */
    if (variant->form & FORM_MACROS)
        clv_text_add(text,
                     "    r = (convert_int%s(isnan(x)) ? r != FP_ILOGBNAN : (r < -2000) & (r != "
                     "FP_ILOGB0))\n        ? r ^ r : r;\n",
                     clv_width_suffix(variant->width));
}

static const struct clv_sweep_rules rules = {
    .write_call = math_write_call,
    .write_before_call = math_write_before_call,
    .write_after_call = math_write_after_call,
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
    sweep->has_long_code =
        clv_has_word("sin cos tan sincos sinpi cospi tanpi tgamma", subject->row->name);
    sweep->bound_ulp =
        subject->limit.varies || subject->limit.may_be_derived ? INFINITY : subject->limit.ulps;
    sweep->base.build_option = clv_math_forms[math.form].build_option;
    sweep->base.language = subject->limit.language;
    clv_math_choose_samplers(subject);
    clv_case_skip(&sweep->base, CLV_SKIPPED_BY_HOST, clv_why_no_reference());
    require_form(subject);
    clv_sweep_complete(sweep);
    if (math.form == CLV_MATH_FORM_PLAIN || math.form == CLV_MATH_FORM_GENERIC)
        math_add_overloads(subject);
    if (!sweep->is_brief)
        clv_add_used_variants(sweep);
    if (math.form == CLV_MATH_FORM_NATIVE) /* the others have them in the family "folding" */
        clv_add_literal_variants(sweep);
}
