#include "engine/language.h"
#include "numeric/ulp.h"
#include "sweep/surroundings.h"

enum { LITERAL_COUNT = 8, USUAL_WIDTH = 4, MOST_PROBES = 64 };

static const struct {
    const char *text;
    double value;
} numbers[LITERAL_COUNT] = { { "2.0", 2 },   { "0.5", 0.5 }, { "1.0", 1 },     { "0.0", 0 },
                             { "-1.0", -1 }, { "3.0", 3 },   { "-0.5", -0.5 }, { "-0.0", -0.0 } };

static uint64_t literal_at(const struct clv_sweep *sweep, size_t operand, size_t number)
{
    const struct clv_type_info *type = clv_operand_type(sweep, operand);
    const uint64_t integers[LITERAL_COUNT] = {
        2, 3, 8, 1, 0, UINT64_MAX, clv_top_bit(type) - 1, clv_top_bit(type)
    };
    uint64_t bits =
        clv_is_float(type)
            ? clv_round_real(type, (struct clv_real){ .high = numbers[number].value }, CLV_RTE)
            : integers[number] & clv_all_bits(type);

    if (sweep->rules->choose_literal)
        sweep->rules->choose_literal(sweep, operand, number, &bits);
    return bits;
}

void clv_find_models(const struct clv_sweep *sweep, const struct clv_variant *models[2])
{
    const struct clv_case *subject = &sweep->base;
    /* A baseline takes a run that is capped at smoke's inputs for a run at that level. */
    bool is_past_smoke = subject->settings->options.level > CLV_SMOKE &&
                         subject->settings->options.samples > CLV_SMOKE_INPUTS;

    models[0] = models[1] = NULL;
    for (size_t i = 0; is_past_smoke && i < subject->variant_count; i++) {
        const struct clv_variant *variant = &subject->variants[i];

        if (variant->is_main && (!models[variant->width > 1] || variant->width == USUAL_WIDTH))
            models[variant->width > 1] = variant;
    }
}

/* With given inputs, only a literal that one of them has. */
static bool is_wanted(const struct clv_settings *settings, size_t operand, uint64_t literal)
{
    for (size_t i = 0; settings->inputs && i < settings->options.input_count; i++)
        if (settings->inputs[i].bits[operand][0] == literal)
            return true;
    return !settings->inputs;
}

/* A compiler may refuse or discard a call that no other operands could make defined. */
static bool can_be_defined(const struct clv_sweep *sweep, const struct clv_values *edges,
                           struct clv_variant variant)
{
    size_t lanes = clv_lanes_judged_together(sweep, variant.width), count = sweep->operand_count;
    const uint64_t got[CLV_MAX_OUTPUTS] = { 0 };

    for (size_t at = 0; at < clv_min(edges->count, MOST_PROBES * count); at += count) {
        uint64_t operands[CLV_MAX_OPERANDS * CLV_MAX_LANES];
        struct clv_ruling ruling = { 0 };

        for (size_t i = 0; i < count * lanes; i++)
            operands[i] = i / lanes == clv_literal_operand(&variant) ? variant.literal
                                                                     : edges->bits[at + i / lanes];
        sweep->rules->judge(sweep, variant.width, operands, got, &ruling);
        if (!ruling.is_undefined)
            return true;
    }
    return false;
}

void clv_add_literal_variants(struct clv_sweep *sweep)
{
    static const char *const names[CLV_MAX_OPERANDS] = { "literal-x", "literal-y", "literal-z" };
    const struct clv_variant *models[2];
    struct clv_values edges = { 0 };

    clv_find_models(sweep, models);
    if (sweep->operand_count < 2 || !(models[0] || models[1]))
        return;
    sweep->rules->list_edges(sweep, &edges);
    if (edges.failed)
        clv_failure_save(&sweep->base.failure, clv_out_of_memory());
    for (size_t i = 0; !edges.failed && i < 2 * (size_t)LITERAL_COUNT * sweep->operand_count; i++) {
        size_t operand = i / 2 / LITERAL_COUNT;
        struct clv_variant variant;

        clv_find_models(sweep, models); /* adding a variant moves them */
        if (!models[i % 2])
            continue;
        variant = (struct clv_variant){
            .name = names[operand],
            .width = models[i % 2]->width,
            .form = models[i % 2]->form | (uint32_t)CLV_FORM_LITERAL << operand,
            .literal = literal_at(sweep, operand, i / 2 % LITERAL_COUNT),
        };
        if (is_wanted(sweep->base.settings, operand, variant.literal) &&
            can_be_defined(sweep, &edges, variant))
            clv_case_add_variant(&sweep->base, variant);
    }
    clv_values_free(&edges);
}

size_t clv_literal_operand(const struct clv_variant *variant)
{
    size_t operand = 0;

    while (operand < CLV_MAX_OPERANDS && !(variant->form & (uint32_t)CLV_FORM_LITERAL << operand))
        operand++;
    return operand;
}

void clv_write_literal_operand(const struct clv_sweep *sweep, const struct clv_variant *variant,
                               struct clv_text *text)
{
    size_t operand = clv_literal_operand(variant), number = 0;
    const struct clv_type_info *type = clv_operand_type(sweep, operand);
    bool is_vector = variant->width > 1 && !clv_is_scalar_operand(variant, operand);

    if (is_vector)
        clv_text_add(text, "(%s%u)(", type->name, variant->width);
    if (clv_is_float(type)) {
        while (number + 1 < LITERAL_COUNT && literal_at(sweep, operand, number) != variant->literal)
            number++;
        clv_text_add(text, "%s%s%s", type->size == 2 ? "(half)" : "", numbers[number].text,
                     type->size == 8 ? "" : "f");
    } else {
        clv_write_integer_literal(text, type, variant->literal);
    }
    clv_text_put(text, is_vector ? ")" : "");
}
