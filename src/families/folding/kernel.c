/* A folding case's kernel. */
#include "families/folding/literals.h"

#include <inttypes.h>
#include <string.h>

static void write_literal(struct clv_text *text, const struct clv_type_info *type, uint64_t bits)
{
    const char *cast = type->size == 1 ? "(uchar)" : type->size == 2 ? "(ushort)" : "";

    clv_text_add(text, "as_%s(%s0x%0*" PRIx64 "%s)", type->name, cast, 2 * (int)type->size, bits,
                 type->size == 8 ? "UL" : "U");
}

static void write_operand(struct clv_text *text, const struct clv_folding_case *subject,
                          size_t operand, size_t first, uint32_t width)
{
    const struct clv_type_info *type = clv_operand_type(subject->origin, operand);

    if (width > 1)
        clv_text_add(text, "(%s%u)(", type->name, width);
    for (size_t lane = 0; lane < width; lane++) {
        clv_text_add(text, lane ? ", " : "");
        write_literal(text, type, clv_literal(subject, operand, first + lane));
    }
    clv_text_add(text, width > 1 ? ")" : "");
}

/* Copies the origin's call, with literals in place of x, y and z. */
static void write_call(struct clv_text *text, const struct clv_folding_case *subject,
                       const char *call, size_t first, uint32_t width)
{
    static const char word_letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";

    while (*call) {
        size_t length = (size_t)clv_max(strspn(call, word_letters), 1);

        if (length == 1 && *call >= 'x' && *call <= 'z')
            write_operand(text, subject, (size_t)(*call - 'x'), first, width);
        else
            clv_text_add(text, "%.*s", (int)length, call);
        call += length;
    }
}

static const char *output_name(const struct clv_folding_case *subject, size_t output,
                               uint32_t width)
{
    return clv_type_info(clv_output_type(subject->origin, output, width))->name;
}

static void write_store(struct clv_text *text, const struct clv_folding_case *subject,
                        size_t output, uint32_t width, size_t call)
{
    const char *type = output_name(subject, output, width);
    size_t start = clv_region_start(subject, width, output);
    char variable = output ? 's' : 'r';

    if (clv_results_per_call(subject, width) == 1)
        clv_text_add(text, " ((__global %s *)(out + %zu))[%zu] = %c;", type, start, call, variable);
    else
        clv_text_add(text, " vstore%u(%c, %zu, (__global %s *)(out + %zu));", width, variable, call,
                     type, start);
}

static void write_width(struct clv_text *text, const struct clv_folding_case *subject,
                        const struct clv_shape *plain)
{
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = plain->width;
    const char *suffix = clv_width_suffix(clv_results_per_call(subject, width));
    struct clv_text call = { 0 };

    origin->rules->write_call(origin, plain, &call);
    for (size_t i = 0; i < clv_folded_calls(subject, width); i++) {
        clv_text_add(text, "    { ");
        if (origin->output_count > 1)
            clv_text_add(text, "%s%s s; ", output_name(subject, 1, width), suffix);
        clv_text_add(text, "%s%s r = ", output_name(subject, 0, width), suffix);
        write_call(text, subject, clv_text_string(&call), clv_folded_lane(subject, width, i),
                   width);
        clv_text_add(text, ";");
        for (size_t k = 0; k < origin->output_count; k++)
            write_store(text, subject, k, width, i);
        clv_text_add(text, " }\n");
    }
    text->failed |= call.failed;
    clv_text_free(&call);
}

void clv_folding_write_body(const struct clv_case *base, const struct clv_shape *shape, bool fused,
                            struct clv_text *text)
{
    const struct clv_folding_case *subject = (const struct clv_folding_case *)base;

    (void)fused;
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++)
        if (clv_folded_shape(subject, shape, place))
            write_width(text, subject, clv_folded_shape(subject, shape, place));
}
