#include "families/math/kernel.h"

#include "families/math/forms.h"

#include <string.h>

enum { FORM_GLOBAL = CLV_FORM_OUTPUT_POINTER << 1, FORM_MACROS = CLV_FORM_FAMILY };

static uint32_t scalar_operands(const struct clv_math_case *subject)
{
    const char *letters = clv_math_operand_letters(subject->row);
    uint32_t form = 0;

    for (size_t k = 0; k < subject->sweep.operand_count; k++)
        if (letters[k] == 't' || letters[k] == 'i')
            form |= (uint32_t)CLV_FORM_SCALAR_OPERAND << k;
    return form;
}

static void add_shape(struct clv_math_case *subject, const char *variant, uint32_t width,
                      uint32_t form)
{
    clv_case_add_shape(&subject->sweep.base,
                       (struct clv_shape){ .variant = variant, .width = width, .form = form });
}

void clv_math_add_overloads(struct clv_math_case *subject)
{
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        uint32_t width = clv_width_at(place);

        if (width > 1 && scalar_operands(subject))
            add_shape(subject, "scalar-operand", width, scalar_operands(subject));
        if (subject->sweep.output_count > 1) {
            add_shape(subject, "global", width, FORM_GLOBAL | (width == 3 ? CLV_FORM_PADDED : 0));
            add_shape(subject, "local", width, CLV_FORM_LOCAL);
        }
        if (subject->math.function == CLV_MATH_ILOGB)
            add_shape(subject, "macros", width, FORM_MACROS);
    }
}

static bool names_its_pointer(const struct clv_sweep *sweep, const struct clv_shape *shape)
{
    return shape->form & (FORM_GLOBAL | CLV_FORM_LOCAL) ||
           clv_math_case_of(sweep)->math.form == CLV_MATH_FORM_GENERIC;
}

void clv_math_write_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                         struct clv_text *text)
{
    const struct clv_math_case *subject = clv_math_case_of(sweep);
    const char *expression = strchr(subject->row->signature, ' ');

    if (expression && !*clv_math_forms[subject->math.form].prefix) {
        clv_text_add(text, "%s", expression + 1);
        return;
    }
    clv_write_math_function(subject->math, text);
    clv_text_add(text, "(%.*s", 3 * (int)sweep->operand_count - 2, "x, y, z");
    if (sweep->output_count > 1)
        clv_text_add(text, names_its_pointer(sweep, shape) ? ", p" : ", &s");
    clv_text_add(text, ")");
}

void clv_math_write_before_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                                struct clv_text *text)
{
    bool is_generic = clv_math_case_of(sweep)->math.form == CLV_MATH_FORM_GENERIC;
    const char *space = shape->form & FORM_GLOBAL ? "__global " : "__local ";
    const char *suffix = clv_width_suffix(shape->width);
    const char *type;

    if (sweep->output_count < 2)
        return;
    type = clv_type_info(sweep->outputs[1].lane)->name;
    if (shape->form & (FORM_GLOBAL | CLV_FORM_LOCAL))
        clv_text_add(text, "    %s%s%s *p = (%s%s%s *)%s;\n", is_generic ? "" : space, type, suffix,
                     space, type, suffix, shape->form & FORM_GLOBAL ? "out1 + i" : "room");
    else if (is_generic)
        clv_text_add(text, "    %s%s *p = &s;\n", type, suffix);
    /* No poison reaches private or local memory, so a call that stores nothing leaves this. */
    if (!(shape->form & FORM_GLOBAL))
        clv_text_add(text, "    %s = (%s)-4321;\n", shape->form & CLV_FORM_LOCAL ? "*p" : "s",
                     type);
}

void clv_math_write_after_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                               struct clv_text *text)
{
    (void)sweep;
    if (shape->form & CLV_FORM_LOCAL)
        clv_text_add(text, "    s = *p;\n");
    /* Two values are legal for each, but it must be the one that the device's macro names. */
    if (shape->form & FORM_MACROS)
        clv_text_add(text,
                     "    r = (convert_int%s(isnan(x)) ? r != FP_ILOGBNAN : (r < -2000) & (r != "
                     "FP_ILOGB0))\n        ? r ^ r : r;\n",
                     clv_width_suffix(shape->width));
}
