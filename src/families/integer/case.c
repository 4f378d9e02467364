/* The sweep of an integer built-in or an operator: its call, its variants and its judge. */
#include "families/integer/integer.h"

#include "engine/language.h"
#include "sweep/surroundings.h"

#include <string.h>

enum { FORM_SCALAR_CONDITION = CLV_FORM_FAMILY };

static const struct clv_integer_case *case_of(const struct clv_sweep *sweep)
{
    return (const struct clv_integer_case *)sweep;
}

static struct clv_integer_call call_at(const struct clv_sweep *sweep, uint32_t width)
{
    struct clv_integer_call call = case_of(sweep)->call;

    call.is_scalar = width == 1;
    return call;
}

static bool has_trait(const struct clv_sweep *sweep, uint32_t traits)
{
    return clv_row_of(&case_of(sweep)->call)->traits & traits;
}

static bool is_operator(const struct clv_sweep *sweep)
{
    return case_of(sweep)->call.operation >= CLV_FIRST_OPERATOR;
}

void clv_write_operator(const struct clv_integer_call *call, struct clv_text *text)
{
    uint32_t operands = clv_integer_operand_count(call);

    clv_text_add(text,
                 operands == 1   ? "%sx"
                 : operands == 2 ? "x %s y"
                                 : "x %s y : z",
                 clv_row_of(call)->call);
}

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    const struct clv_integer_case *subject = case_of(sweep);
    const char *written = clv_row_of(&subject->call)->call;

    if (variant->form & FORM_SCALAR_CONDITION)
        clv_text_put(text, "x < 0 ? y : z");
    else if (subject->spelling == CLV_COMPOUND)
        clv_text_add(text, "(s = x, s %s= y)", written);
    else if (subject->spelling != CLV_PLAIN_CALL)
        clv_text_add(text, subject->spelling == CLV_PREFIX ? "(s = x, %ss)" : "(s = x, s%s)",
                     written);
    else if (is_operator(sweep))
        clv_write_operator(&subject->call, text);
    for (; !is_operator(sweep) && *written; written++) {
        if (*written == '@')
            clv_text_add(text, "%u", clv_bit_count(clv_type_info(subject->call.type)));
        else
            clv_text_add_char(text, *written);
    }
}

/* A lane without a quotient spoils its neighbours on most drivers, and has a case of its own. */
static void write_guards(const struct clv_sweep *sweep, const struct clv_variant *variant,
                         struct clv_text *text)
{
    const struct clv_type_info *type = clv_operand_type(sweep, 0);
    const char *name = type->name, *suffix = clv_width_suffix(variant->width);
    bool is_x_fixed = clv_is_scalar_operand(variant, 0) || clv_literal_operand(variant) == 0;

    if (!has_trait(sweep, CLV_TRAIT_DIVIDES))
        return;
    clv_text_add(text, "    y = y == (%s)0 ? (%s)1 : y;\n", name, name);
    if (!type->is_signed || (variant->width == 1 && type->size < sizeof(cl_int)))
        return;
    clv_text_add(text, "    %c = (%s%s)y == (%s)-1 && (%s%s)x == ", is_x_fixed ? 'y' : 'x', name,
                 suffix, name, name, suffix);
    clv_write_integer_literal(text, type, clv_top_bit(type));
    clv_text_add(text, " ? (%s)%s;\n", name, is_x_fixed ? "1 : y" : "0 : x");
}

static void list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    clv_add_integer_edges(edges, &case_of(sweep)->call);
}

static void craft(const struct clv_sweep *sweep, uint64_t random, uint64_t *operands)
{
    clv_craft_integers(&case_of(sweep)->call, random, operands);
}

static void expect(const struct clv_sweep *sweep, const struct clv_lanes *lanes)
{
    const struct clv_integer_call call = call_at(sweep, lanes->width);
    enum clv_spelling spelling = case_of(sweep)->spelling;

    clv_compute_integers(lanes->loops, &call, lanes->operands,
                         lanes->outputs[spelling != CLV_PLAIN_CALL], lanes->count);
    if (spelling != CLV_PLAIN_CALL)
        memcpy(lanes->outputs[0], spelling == CLV_POSTFIX ? lanes->operands[0] : lanes->outputs[1],
               lanes->count * clv_operand_type(sweep, 0)->size);
}

static void judge_integers(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                           const uint64_t *got, struct clv_ruling *ruling)
{
    const struct clv_integer_call call = call_at(sweep, width);
    uint64_t *legal = ruling->legal[0], result;

    ruling->is_undefined = !clv_compute_integer(&call, operands, &result);
    if (ruling->is_undefined)
        return;
    ruling->legal_count = 1;
    legal[0] = case_of(sweep)->spelling == CLV_POSTFIX ? operands[0] : result;
    legal[1] = sweep->output_count > 1 ? result : 0;
    if (memcmp(legal, got, sweep->output_count * sizeof *got) != 0)
        ruling->rule = CLV_RULE_VALUE;
}

static bool is_beyond_domain(const struct clv_sweep *sweep, size_t operand, uint64_t bits)
{
    const struct clv_fp_mode *mode = &case_of(sweep)->fp_mode;

    return (mode->finite_only || mode->lacks_inf_nan) &&
           clv_is_inf_or_nan(clv_operand_type(sweep, operand), bits);
}

/* A subnormal may count as false. A chosen NaN may be quieted. */
static void judge_floats(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                         const uint64_t *got, struct clv_ruling *ruling)
{
    const struct clv_integer_call call = call_at(sweep, width);
    const struct clv_type_info *type = clv_type_info(call.type);
    const struct clv_fp_mode *mode = &case_of(sweep)->fp_mode;
    bool chooses = !has_trait(sweep, CLV_TRAIT_TRUTH), is_legal = false;

    for (size_t k = 0; k < sweep->operand_count; k++)
        ruling->is_undefined |= is_beyond_domain(sweep, k, operands[k]);
    for (uint32_t flushed = 0; !ruling->is_undefined && flushed < 4; flushed++) {
        uint64_t read[CLV_MAX_OPERANDS] = { 0 }, result;

        for (size_t k = 0; k < sweep->operand_count; k++)
            read[k] = !chooses && mode->may_flush && flushed >> k & 1 &&
                              clv_is_subnormal(type, operands[k])
                          ? 0
                          : operands[k];
        clv_compute_integer(&call, read, &result);
        is_legal |= clv_ruling_allow(ruling, result, got[0]);
        if (chooses && mode->ignores_zero_sign && clv_is_float_zero(type, result))
            is_legal |= clv_ruling_allow(ruling, result ^ clv_top_bit(type), got[0]);
        is_legal |= chooses && clv_is_nan(type, result) && clv_is_nan(type, got[0]);
    }
    if (!is_legal && !ruling->is_undefined)
        ruling->rule = CLV_RULE_VALUE;
}

static void choose_literal(const struct clv_sweep *sweep, size_t operand, size_t number,
                           uint64_t *bits)
{
    const struct clv_integer_row *row = clv_row_of(&case_of(sweep)->call);
    uint32_t size = clv_bit_count(clv_operand_type(sweep, 0));
    const uint32_t offsets[] = { 0, size / 2, 1, 0, size, size - 1, 0, 3 };
    const uint32_t counts[] = { size / 2, size / 2, 4, size, 0, 1, 0, 2 };

    if (row->signature[1 + operand] == 'F')
        *bits = clv_bit_field(offsets[number], counts[number]);
    if (row->inputs == CLV_INPUTS_SHIFT && operand && *bits >= INT8_MAX && number > 5)
        *bits = number % 2 ? size + 1 : 16;
}

/* The scalar &&, || and ?: leave out the operand that they do not need. */
static bool count_evaluations(const struct clv_sweep *sweep, uint64_t x, size_t operand,
                              uint64_t *count)
{
    const struct clv_integer_case *subject = case_of(sweep);
    const struct clv_type_info *type = clv_operand_type(sweep, 0);
    bool is_true = clv_is_float(type) ? clv_magnitude(type, x) : x;

    if (clv_row_of(&subject->call)->inputs != CLV_INPUTS_TRUTHS)
        return true;
    *count = is_true == (subject->call.operation != CLV_OPERATION_LOGICAL_OR && operand == 1);
    return !is_beyond_domain(sweep, 0, x) &&
           !(subject->fp_mode.may_flush && clv_is_subnormal(type, x));
}

#define RULES(own_judge)                                                                           \
    {                                                                                              \
        .write_call = write_call, .write_before_call = write_guards, .list_edges = list_edges,     \
        .craft = craft, .expect = expect, .judge = (own_judge), .choose_literal = choose_literal,  \
        .count_evaluations = count_evaluations                                                     \
    }

static const struct clv_sweep_rules integer_rules = RULES(judge_integers);
static const struct clv_sweep_rules float_rules = RULES(judge_floats);

static void describe_signature(struct clv_integer_case *subject)
{
    struct clv_sweep *sweep = &subject->sweep;
    const struct clv_integer_call scalar = call_at(sweep, 1);
    bool is_promoted = is_operator(sweep) && scalar.type < CLV_INT;

    sweep->operand_count = clv_integer_operand_count(&scalar);
    for (size_t k = 0; k < sweep->operand_count; k++) {
        sweep->operands[k] = clv_integer_operand_type(&scalar, k);
        sweep->samplers[k] = clv_integer_sampler(&scalar, k);
    }
    sweep->output_count = subject->call.assigns ? 2 : 1;
    for (size_t k = 0; k < sweep->output_count; k++) {
        sweep->outputs[k].scalar = clv_integer_result_type(&scalar);
        sweep->outputs[k].lane = clv_integer_result_type(&subject->call);
    }
    sweep->gives_truths = has_trait(sweep, CLV_TRAIT_TRUTH);
    if (is_promoted || sweep->gives_truths || scalar.operation == CLV_OPERATION_TERNARY)
        sweep->by_width = CLV_SCALAR_DIFFERS;
}

/* It is an extension before OpenCL C 3.1. `feature` is NULL, or a macro that it needs too. */
static void require_extension(struct clv_case *subject, const char *extension, const char *feature)
{
    const struct clv_device *device = subject->settings->device;

    if (!clv_device_has_extension(device, extension) && clv_device_compiles(device, 310))
        clv_require_language(subject, 310);
    else
        clv_case_require_extension(subject, extension);
    if (!feature)
        return;
    if (!clv_device_has_feature(device, feature))
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device lacks this form of dot product");
    else if (!subject->language)
        clv_require_language(subject, 300);
}

static void require_traits(struct clv_sweep *sweep)
{
    static const char dot[] = "cl_khr_integer_dot_product";
    struct clv_case *base = &sweep->base;

    if (has_trait(sweep, CLV_TRAIT_SINCE_1_2 | CLV_TRAIT_SINCE_2_0))
        clv_require_language(base, has_trait(sweep, CLV_TRAIT_SINCE_1_2) ? 120 : 200);
    if (has_trait(sweep, CLV_TRAIT_BIT_OPERATION))
        require_extension(base, "cl_khr_extended_bit_ops", NULL);
    if (has_trait(sweep, CLV_TRAIT_DOT))
        require_extension(base, dot, "__opencl_c_integer_dot_product_input_4x8bit");
    if (has_trait(sweep, CLV_TRAIT_PACKED_DOT))
        require_extension(base, dot,
                          base->settings->device->features
                              ? "__opencl_c_integer_dot_product_input_4x8bit_packed"
                              : NULL);
    if (has_trait(sweep, CLV_TRAIT_DOT | CLV_TRAIT_PACKED_DOT))
        clv_case_keep_widths(base, CLV_WIDTH(1), "a dot product gives a scalar");
}

static void add_variants(struct clv_integer_case *subject)
{
    enum { X = CLV_FORM_SCALAR_OPERAND, Y = X << 1, Z = X << 2 };
    struct clv_sweep *sweep = &subject->sweep;
    const char *field = strchr(clv_row_of(&subject->call)->signature, 'F');
    bool is_binary = is_operator(sweep) && sweep->operand_count == 2;
    bool is_ternary = subject->call.operation == CLV_OPERATION_TERNARY;
    const struct {
        const char *name;
        uint32_t form;
        bool applies;
    } scalars[] = {
        { "scalar-operand", sweep->operand_count > 2 ? Y | Z : Y,
          has_trait(sweep, CLV_TRAIT_SCALAR_BOUNDS) },
        { "scalar-left", is_ternary ? Y : X,
          is_ternary ||
              (is_binary && !subject->call.assigns && !has_trait(sweep, CLV_TRAIT_SHIFTS)) },
        { "scalar-right", is_ternary ? Z : Y, is_ternary || is_binary },
        { "scalar-condition", X | FORM_SCALAR_CONDITION, is_ternary },
    };

    /* A field's offset and count are scalars in every overload. */
    for (size_t i = 0; field && i < sweep->base.variant_count; i++)
        sweep->base.variants[i].form |= sweep->operand_count > 2 ? Z : Y;
    for (size_t i = 0; i < CLV_COUNT_OF(scalars); i++)
        for (size_t place = 1; scalars[i].applies && place < CLV_WIDTH_COUNT; place++)
            clv_case_add_variant(&sweep->base, (struct clv_variant){ .name = scalars[i].name,
                                                                     .width = clv_width_at(place),
                                                                     .form = scalars[i].form });
}

void clv_describe_integer(struct clv_integer_case *subject, enum clv_integer_operation operation,
                          clv_type type, enum clv_spelling spelling)
{
    struct clv_sweep *sweep = &subject->sweep;

    subject->call = (struct clv_integer_call){ .operation = operation,
                                               .type = type,
                                               .assigns = spelling != CLV_PLAIN_CALL };
    subject->spelling = spelling;
    subject->fp_mode = clv_fp_mode_for(sweep->base.settings, type);
    sweep->rules = clv_is_float(clv_type_info(type)) ? &float_rules : &integer_rules;
    describe_signature(subject);
    clv_sweep_complete(sweep);
    add_variants(subject);
    require_traits(sweep);
    clv_add_used_variants(sweep);
}

void clv_set_integer_info(struct clv_case_info *info, enum clv_integer_operation operation,
                          clv_type type)
{
    const struct clv_integer_call call = { .operation = operation, .type = type };
    uint32_t bytes = 0;

    for (size_t k = 0; k < clv_integer_operand_count(&call); k++)
        bytes += clv_type_size(clv_integer_operand_type(&call, k));
    clv_set_sweep_info(info, bytes <= 2 ? 0 : bytes == 3 ? 1 : 10 * bytes + 20);
    if (operation == CLV_OPERATION_MAD_SAT || clv_row_of(&call)->inputs == CLV_INPUTS_FIELDS)
        info->milliseconds[CLV_EXHAUSTIVE - CLV_SMOKE] *= 8;
    else if (clv_row_of(&call)->traits & CLV_TRAIT_DIVIDES)
        info->milliseconds[CLV_EXHAUSTIVE - CLV_SMOKE] *= 2;
    info->types = 1U << type;
    info->variants_beyond_cts = CLV_SWEEP_VARIANTS_BEYOND_CTS " scalar-operand";
}
