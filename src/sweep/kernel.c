#include "sweep/kernel.h"

#include "engine/language.h"
#include "sweep/surroundings.h"

/* An operand or an output, as one variant's kernel sees it. */
struct stream {
    const char *qualifiers;
    const char *prefix;
    size_t number;
    char variable;
    const char *element;
    uint32_t lanes;  /* of its variable */
    uint32_t stride; /* elements from one work-item's data to the next */
    bool by_pointer;
};

size_t clv_variant_group(const struct clv_variant *variant, size_t wanted)
{
    bool is_cramped = variant->form & (CLV_FORM_LOCAL | CLV_FORM_CONSTANT);

    return is_cramped ? (size_t)clv_min(wanted, CLV_SMALL_GROUP) : wanted;
}

size_t clv_operand_shift(const struct clv_variant *variant, size_t operand)
{
    return variant->form & CLV_FORM_SHIFTED && variant->form & (uint32_t)CLV_FORM_OPERAND_POINTER
                                                                   << operand;
}

size_t clv_output_shift(const struct clv_variant *variant, size_t output)
{
    return variant->form & CLV_FORM_SHIFTED && variant->form & (uint32_t)CLV_FORM_OUTPUT_POINTER
                                                                   << output;
}

static struct stream stream_at(const struct clv_sweep *sweep, const struct clv_variant *variant,
                               size_t place)
{
    uint32_t stride = variant->form & CLV_FORM_PADDED ? 4 : variant->width;
    bool reduces = sweep->by_width == CLV_ONE_RESULT_A_VECTOR;
    size_t output = place - sweep->operand_count;

    if (place < sweep->operand_count)
        return (struct stream){
            .qualifiers = variant->form & CLV_FORM_CONSTANT ? "__constant" : "__global const",
            .prefix = "in",
            .number = place,
            .variable = "xyz"[place],
            .element = clv_operand_type(sweep, place)->name,
            .lanes = clv_is_scalar_operand(variant, place) ? 1 : variant->width,
            .stride = stride,
            .by_pointer = variant->form & (uint32_t)CLV_FORM_OPERAND_POINTER << place,
        };
    return (struct stream){
        .qualifiers = "__global",
        .prefix = "out",
        .number = output,
        .variable = output ? 's' : 'r',
        .element = clv_type_info(clv_output_type(sweep, output, variant->width))->name,
        .lanes = reduces ? 1 : variant->width,
        .stride = reduces ? 1 : stride,
        .by_pointer = variant->form & (uint32_t)CLV_FORM_OUTPUT_POINTER << output,
    };
}

static size_t stream_count(const struct clv_sweep *sweep)
{
    return sweep->operand_count + sweep->output_count;
}

static bool is_packed_triple(const struct stream *stream)
{
    return stream->lanes == 3 && stream->stride == 3;
}

static void write_pointer_type(const struct stream *stream, struct clv_text *text)
{
    bool to_elements = stream->by_pointer || is_packed_triple(stream);

    clv_text_add(text, "%s %s%s *", stream->qualifiers, stream->element,
                 clv_width_suffix(to_elements ? 1 : stream->lanes));
}

static void write_pointer(const struct stream *stream, struct clv_text *text)
{
    write_pointer_type(stream, text);
    clv_text_add(text, "%s%zu", stream->prefix, stream->number);
}

static void write_variable(const struct stream *stream, struct clv_text *text)
{
    clv_text_add(text, "    %s%s %c", stream->element, clv_width_suffix(stream->lanes),
                 stream->variable);
}

void clv_sweep_write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;

    for (uint32_t type = sweep->only_stores_half ? CLV_FLOAT : CLV_HALF; type <= CLV_DOUBLE;
         type++) {
        bool is_used = type == CLV_DOUBLE && clv_widens_to_double(sweep);

        for (size_t k = 0; k < sweep->operand_count; k++)
            is_used = is_used || sweep->operands[k] == type;
        for (size_t k = 0; k < sweep->output_count; k++)
            is_used = is_used || sweep->outputs[k].lane == type;
        if (is_used)
            clv_write_type_pragma(text, subject->settings->device, (clv_type)type);
    }
    if (subject->own_widths)
        clv_write_implementation(sweep, text);
}

/* Local memory may only be declared in a kernel's outermost block. */
static void write_room(struct clv_text *text)
{
    clv_text_add(text,
                 "    __local uchar rooms[%d] __attribute__((aligned(128)));\n"
                 "    __local uchar *room = rooms + %d * get_local_id(0);\n",
                 CLV_LEAST_MEMORY, CLV_LEAST_MEMORY / CLV_SMALL_GROUP);
}

void clv_sweep_write_head(const struct clv_case *subject, const struct clv_variant *variant,
                          bool fused, struct clv_text *text)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;

    for (size_t place = 0; place < stream_count(sweep); place++) {
        struct stream stream = stream_at(sweep, variant, place);

        clv_text_add(text, place ? ", " : "");
        if (fused) /* the widest type, so that its alignment suits every cast */
            clv_text_add(text, "%s uint16 *any_%s%zu", stream.qualifiers, stream.prefix,
                         stream.number);
        else
            write_pointer(&stream, text);
    }
    if (variant->form & CLV_FORM_USED)
        clv_text_add(text, ", __global %s *uses", clv_type_name(clv_use_type(sweep)));
    clv_text_add(text, "%s)\n{\n    size_t i = get_global_id(0);\n",
                 fused ? ", uint count, uint selector" : "");
    if (variant->form & CLV_FORM_LOCAL)
        write_room(text);
    if (variant->form & CLV_FORM_USED)
        clv_declare_uses(sweep, text);
    if (fused)
        clv_text_add(text, "    if (i >= count)\n        return;\n");
    else if (sweep->rules->write_after_call)
        clv_text_add(text, "    size_t count = get_global_size(0);\n");
}

static void write_cast(const struct stream *stream, struct clv_text *text)
{
    clv_text_add(text, "    ");
    write_pointer(stream, text);
    clv_text_add(text, " = (");
    write_pointer_type(stream, text);
    clv_text_add(text, ")any_%s%zu;\n", stream->prefix, stream->number);
}

static void write_load(const struct stream *stream, struct clv_text *text)
{
    write_variable(stream, text);
    if (is_packed_triple(stream))
        clv_text_add(text, " = vload3(i, in%zu);\n", stream->number);
    else if (stream->lanes == 1 && stream->stride > 1)
        clv_text_add(text, " = in%zu[%u * i];\n", stream->number, stream->stride);
    else
        clv_text_add(text, " = in%zu[i];\n", stream->number);
}

static void write_store(const struct stream *stream, struct clv_text *text)
{
    if (is_packed_triple(stream))
        clv_text_add(text, "    vstore3(%c, i, out%zu);\n", stream->variable, stream->number);
    else
        clv_text_add(text, "    out%zu[i] = %c;\n", stream->number, stream->variable);
}

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       bool counts_evaluations, struct clv_text *text)
{
    static const char *const counted[] = { "*(nx++, &x)", "*(ny++, &y)", "*(nz++, &z)",
                                           "*(ni++, &i)" };
    const char *replacements[CLV_CALL_LETTERS] = { 0 };
    struct clv_text call = { 0 }, literal = { 0 };

    if (sweep->base.own_widths)
        clv_write_implementation_call(sweep, variant->width, &call);
    else
        sweep->rules->write_call(sweep, variant, &call);
    if (clv_literal_operand(variant) < CLV_MAX_OPERANDS) {
        clv_write_literal_operand(sweep, variant, &literal);
        replacements[clv_literal_operand(variant)] = clv_text_string(&literal);
    }
    clv_write_replacing(text, clv_text_string(&call), counts_evaluations ? counted : replacements);
    text->failed |= call.failed || literal.failed;
    clv_text_free(&call);
    clv_text_free(&literal);
}

static void write_statements(const struct clv_sweep *sweep, const struct clv_variant *variant,
                             struct clv_text *text)
{
    struct stream result = stream_at(sweep, variant, sweep->operand_count);

    if (sweep->rules->write_before_call)
        sweep->rules->write_before_call(sweep, variant, text);
    if (!result.by_pointer)
        write_variable(&result, text);
    clv_text_add(text, result.by_pointer ? "    " : " = ");
    write_call(sweep, variant, variant->form & CLV_FORM_USED, text);
    clv_text_add(text, ";\n");
    if (sweep->rules->write_after_call)
        sweep->rules->write_after_call(sweep, variant, text);
}

void clv_sweep_write_body(const struct clv_case *subject, const struct clv_variant *variant,
                          bool fused, struct clv_text *text)
{
    const struct clv_sweep *sweep = (const struct clv_sweep *)subject;

    for (size_t place = 0; place < stream_count(sweep); place++) {
        struct stream stream = stream_at(sweep, variant, place);

        if (fused)
            write_cast(&stream, text);
        if (place < sweep->operand_count && !stream.by_pointer)
            write_load(&stream, text);
        if (place > sweep->operand_count && !stream.by_pointer) {
            write_variable(&stream, text);
            clv_text_add(text, ";\n");
        }
    }
    write_statements(sweep, variant, text);
    for (size_t place = sweep->operand_count; place < stream_count(sweep); place++) {
        struct stream stream = stream_at(sweep, variant, place);

        if (!stream.by_pointer)
            write_store(&stream, text);
    }
    if (variant->form & CLV_FORM_USED)
        clv_write_uses(sweep, variant, text);
}

void clv_sweep_write_call(const struct clv_case *subject, const struct clv_variant *variant,
                          struct clv_text *text)
{
    write_call((const struct clv_sweep *)subject, variant, false, text);
}
