/* The calls of a user's function that stands in for the built-in. */
#include "sweep/kernel.h"

/* Where vectors give a scalar, a function of one vector type also compiles with scalars, which are
 * widened. */
static uint32_t without_false_scalar(const struct clv_sweep *sweep, uint32_t widths)
{
    bool gives_scalar = sweep->repeats_result || sweep->by_width == CLV_ONE_RESULT_A_VECTOR;

    return gives_scalar && __builtin_popcount(widths) == 2 ? widths & ~CLV_WIDTH(1) : widths;
}

bool clv_sweep_call_implementation(struct clv_case *subject, uint32_t own_widths)
{
    const uint32_t by_pointer = CLV_FORM_LOCAL - CLV_FORM_OPERAND_POINTER;
    struct clv_sweep *sweep = (struct clv_sweep *)subject;
    size_t kept = 0;

    subject->own_widths = own_widths = without_false_scalar(sweep, own_widths);
    /* A true lane is -1, where a true scalar is 1. */
    subject->goes_by_lane = own_widths & CLV_WIDTH(1) &&
                            (sweep->by_width == CLV_SAME_AT_EVERY_WIDTH ||
                             (sweep->by_width == CLV_SCALAR_DIFFERS && sweep->gives_truths));
    subject->has_own_program = true;
    sweep->has_uses = false;
    /* The other variants test the compiler, or overloads that a function need not have. */
    for (size_t i = 0; i < subject->variant_count; i++) {
        const struct clv_variant *variant = &subject->variants[i];

        if (variant->is_main && !(variant->form & by_pointer) &&
            (own_widths & CLV_WIDTH(variant->width) || subject->goes_by_lane))
            subject->variants[kept++] = *variant;
    }
    subject->variant_count = kept;
    return kept;
}

static void write_function_name(const struct clv_sweep *sweep, uint32_t width,
                                struct clv_text *text)
{
    clv_text_put(text, sweep->base.settings->implementation.function);
    if (!(sweep->base.own_widths & CLV_WIDTH(width)))
        clv_text_add(text, "_by_lane%u", width);
}

void clv_write_implementation_call(const struct clv_sweep *sweep, uint32_t width,
                                   struct clv_text *text)
{
    write_function_name(sweep, width, text);
    clv_text_add(text, "(%.*s%s)", 3 * (int)sweep->operand_count - 2, "x, y, z",
                 sweep->output_count > 1 ? ", &s" : "");
}

static void write_by_lane(const struct clv_sweep *sweep, uint32_t width, struct clv_text *text)
{
    const char *result = clv_type_name(sweep->outputs[0].lane);
    const char *second = sweep->output_count > 1 ? clv_type_name(sweep->outputs[1].lane) : NULL;

    clv_text_add(text, "%s%u ", result, width);
    write_function_name(sweep, width, text);
    for (size_t k = 0; k < sweep->operand_count; k++)
        clv_text_add(text, "%s%s%u %c", k ? ", " : "(", clv_type_name(sweep->operands[k]), width,
                     "xyz"[k]);
    if (second)
        clv_text_add(text, ", %s%u *s", second, width);
    clv_text_add(text, ")\n{\n    %s%u r;\n", result, width);
    for (uint32_t lane = 0; lane < width; lane++) {
        clv_text_put(text, "    ");
        if (second)
            clv_text_add(text, "%s s%x = (*s).s%x; ", second, lane, lane);
        clv_text_add(text, "r.s%x = %s%s", lane, sweep->by_width ? "-" : "",
                     sweep->base.settings->implementation.function);
        for (size_t k = 0; k < sweep->operand_count; k++)
            clv_text_add(text, "%s%c.s%x", k ? ", " : "(", "xyz"[k], lane);
        if (second)
            clv_text_add(text, ", &s%x); (*s).s%x = s%x;\n", lane, lane, lane);
        else
            clv_text_put(text, ");\n");
    }
    clv_text_put(text, "    return r;\n}\n\n");
}

void clv_write_implementation(const struct clv_sweep *sweep, struct clv_text *text)
{
    const struct clv_case *subject = &sweep->base;

    clv_text_put(text, clv_text_string(&subject->settings->implementation.source));
    for (size_t i = 0; i < subject->variant_count; i++)
        if (!(subject->own_widths & CLV_WIDTH(subject->variants[i].width)))
            write_by_lane(sweep, subject->variants[i].width, text);
}
