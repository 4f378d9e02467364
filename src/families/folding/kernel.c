/* The text of a kernel of literals. */
#include "families/folding/case.h"

#include "numeric/ulp.h"
#include "sweep/kernel.h"
#include "sweep/surroundings.h"

#include <inttypes.h>

/* Some compilers fold as_type() only after they have inlined the call, which is slower and is not
 * the path of a program's own constants. So a normal number is written as one. */
static bool has_plain_literal(const struct clv_folding_case *subject,
                              const struct clv_type_info *type, uint64_t bits)
{
    return clv_is_float(type) && type->size > 2 && !clv_is_inf_or_nan(type, bits) &&
           clv_magnitude(type, bits) >= clv_least_normal(type) &&
           (type->size == 4 ||
            !clv_is_built_with(subject->base.settings, NULL, "-cl-single-precision-constant"));
}

static void write_literal(struct clv_text *text, const struct clv_folding_case *subject,
                          size_t operand, size_t lane)
{
    const struct clv_type_info *type = clv_operand_type(subject->origin, operand);
    const char *cast = type->size == 1 ? "(uchar)" : type->size == 2 ? "(ushort)" : "";
    uint64_t bits = clv_folded_literal(subject, operand, lane);

    if (has_plain_literal(subject, type, bits))
        clv_text_add(text, bits & clv_top_bit(type) ? "(%a%s)" : "%a%s", clv_value_of(type, bits),
                     type->size == 4 ? "f" : "");
    else
        clv_text_add(text, "as_%s(%s0x%0*" PRIx64 "%s)", type->name, cast, 2 * (int)type->size,
                     bits, type->size == 8 ? "UL" : "U");
}

static void write_operand(struct clv_text *text, const struct clv_folding_case *subject,
                          size_t operand, size_t first, uint32_t width)
{
    const struct clv_type_info *type = clv_operand_type(subject->origin, operand);

    if (width > 1)
        clv_text_add(text, "(%s%u)(", type->name, width);
    for (size_t lane = 0; lane < width; lane++) {
        clv_text_add(text, lane ? ", " : "");
        write_literal(text, subject, operand, first + lane);
    }
    clv_text_add(text, width > 1 ? ")" : "");
}

/* Copies the origin's call, with literals in place of x, y and z. */
static void write_literal_call(struct clv_text *text, const struct clv_folding_case *subject,
                               const char *call, size_t first, const struct clv_variant *plain)
{
    struct clv_text operands[CLV_MAX_OPERANDS] = { { 0 } };

    for (size_t k = 0; k < subject->origin->operand_count; k++)
        write_operand(&operands[k], subject, k, first,
                      clv_is_scalar_operand(plain, k) ? 1 : plain->width);
    clv_write_replacing(
        text, call,
        (const char *[]){ operands[0].chars, operands[1].chars, operands[2].chars, NULL });
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++) {
        text->failed |= operands[k].failed;
        clv_text_free(&operands[k]);
    }
}

static const char *output_name(const struct clv_folding_case *subject, size_t output,
                               uint32_t width)
{
    return clv_type_info(clv_output_type(subject->origin, output, width))->name;
}

/* An assignment compiles faster than vstoren(), but would give a 3-vector four lanes. */
static void write_store(struct clv_text *text, const struct clv_folding_case *subject,
                        size_t output, uint32_t width, size_t call)
{
    const char *type = output_name(subject, output, width);
    uint32_t results = clv_results_per_call(subject, width);
    size_t start = clv_region_start(subject, width, output);
    char variable = output ? 's' : 'r';

    if (results == 3)
        clv_text_add(text, " vstore3(%c, %zu, (__global %s *)(out + %zu));", variable, call, type,
                     start);
    else
        clv_text_add(text, " ((__global %s%s *)(out + %zu))[%zu] = %c;", type,
                     clv_width_suffix(results), start, call, variable);
}

/* Each call has an `s` of its own, so that no earlier call's output stands in for one unwritten. */
static void write_width(struct clv_text *text, const struct clv_folding_case *subject,
                        const struct clv_variant *variant, const struct clv_variant *plain)
{
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = plain->width;
    const struct clv_span calls = clv_folded_calls(subject, variant, width);
    const char *suffix = clv_width_suffix(clv_results_per_call(subject, width));
    struct clv_text call = { 0 };

    origin->rules->write_call(origin, plain, &call);
    clv_text_add(text, "    {\n        %s%s r;\n", output_name(subject, 0, width), suffix);
    for (size_t i = (size_t)calls.first; i < calls.end; i++) {
        clv_text_add(text, "        ");
        if (origin->output_count > 1)
            clv_text_add(text, "{ %s%s s; ", output_name(subject, 1, width), suffix);
        clv_text_add(text, "r = ");
        write_literal_call(text, subject, clv_text_string(&call),
                           clv_folded_lane(subject, width, i), plain);
        clv_text_add(text, ";");
        for (size_t k = 0; k < origin->output_count; k++)
            write_store(text, subject, k, width, i);
        clv_text_add(text, origin->output_count > 1 ? " }\n" : "\n");
    }
    clv_text_add(text, "    }\n");
    text->failed |= call.failed;
    clv_text_free(&call);
}

void clv_folding_write_body(const struct clv_case *base, const struct clv_variant *variant,
                            bool fused, struct clv_text *text)
{
    const struct clv_folding_case *subject = (const struct clv_folding_case *)base;

    if (clv_has_one_literal(variant))
        clv_sweep_write_body(&subject->origin->base, variant, fused, text);
    for (size_t place = 0; !clv_has_one_literal(variant) && place < CLV_WIDTH_COUNT; place++)
        if (clv_folded_variant(subject, variant, place))
            write_width(text, subject, variant, clv_folded_variant(subject, variant, place));
}
