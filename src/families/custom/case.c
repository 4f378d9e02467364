#include "families/custom/case.h"

#include "engine/engine.h"
#include "engine/language.h"
#include "numeric/sampler.h"

#include <stdio.h>
#include <string.h>

enum { USUAL_BINADES = 32 };

/* Every power of two that the type has, and its neighbours. */
static void add_powers(struct clv_values *values, const struct clv_type_info *type)
{
    for (uint32_t place = 2; place < clv_value_bits(type); place++)
        clv_add_around(values, type, UINT64_C(1) << place);
    if (!clv_is_float(type))
        return;
    for (int exponent = 1 - clv_bias(type); exponent <= clv_bias(type); exponent++)
        clv_add_around(values, type, clv_power_of_two(type, exponent));
}

/* Every combination, in an order that brings each value early: the first operand steps through its
 * list, and each later one keeps a distance from it that grows after every round. */
static void add_crossed(struct clv_values *edges, const struct clv_values *lists, size_t count)
{
    size_t total = 1;

    for (size_t k = 0; k < count; k++)
        total *= lists[k].count;
    for (size_t number = 0; number < total; number++) {
        size_t first = number % lists[0].count;
        size_t rest = number / lists[0].count;

        clv_values_add(edges, lists[0].bits[first]);
        for (size_t k = 1; k < count; rest /= lists[k++].count)
            clv_values_add(edges, lists[k].bits[(first + rest) % lists[k].count]);
    }
}

static void custom_list_edges(const struct clv_sweep *sweep, struct clv_values *edges)
{
    const clv_custom *custom = clv_custom_case_of(sweep)->custom;
    struct clv_values lists[CLV_MAX_OPERANDS] = { 0 };

    for (size_t i = 0; i < custom->edge_count * sweep->operand_count; i++)
        clv_values_add(edges, custom->edges[i]);
    for (size_t k = 0; k < sweep->operand_count; k++)
        clv_add_type_edges(&lists[k], clv_operand_type(sweep, k));
    if (sweep->operand_count == 1)
        add_powers(&lists[0], clv_operand_type(sweep, 0));
    add_crossed(edges, lists, sweep->operand_count);
    for (size_t k = 0; k < sweep->operand_count; k++) {
        edges->failed |= lists[k].failed;
        clv_values_free(&lists[k]);
    }
}

static struct clv_sampler custom_sampler(const clv_custom *custom, size_t operand)
{
    const struct clv_type_info *type = clv_type_info(custom->operand_types[operand]);
    bool has_own_range = custom->lowest_binade || custom->highest_binade;
    struct clv_sampler sampler = clv_sampler_for_whole(type);

    if (clv_is_float(type))
        sampler = clv_sampler_for(type, has_own_range ? custom->lowest_binade : -USUAL_BINADES,
                                  has_own_range ? custom->highest_binade : USUAL_BINADES, true);
    if (operand == 1 && custom->operand_types[1] == custom->operand_types[0])
        sampler.mode = clv_is_float(type) ? CLV_SAMPLE_PARTNER : CLV_SAMPLE_INTEGER_PARTNER;
    return sampler;
}

#define WIDTH_MARK "$N"
#define SPACES " \t\r\n"

static void write_for_width(struct clv_text *text, const char *source, uint32_t width)
{
    for (const char *mark; (mark = strstr(source, WIDTH_MARK)); source = mark + strlen(WIDTH_MARK))
        clv_text_add(text, "%.*s%s", (int)(mark - source), source, clv_width_suffix(width));
    clv_text_add(text, "%s", source);
}

static void write_call(const struct clv_sweep *sweep, const struct clv_variant *variant,
                       struct clv_text *text)
{
    write_for_width(text, clv_custom_case_of(sweep)->custom->expression, variant->width);
}

static void write_preamble(const struct clv_case *base, struct clv_text *text)
{
    const struct clv_custom_case *subject = clv_custom_case_of(base);
    const char *preamble = subject->custom->preamble;

    subject->sweep_kind->write_preamble(base, text);
    for (size_t i = 0; *preamble && i < base->variant_count; i++) {
        if (i && (!base->variants[i].is_main || !strstr(preamble, WIDTH_MARK)))
            continue;
        write_for_width(text, preamble, base->variants[i].width);
        clv_text_add(text, "\n");
    }
}

static clv_status run(struct clv_case *base, struct clv_engine *engine)
{
    struct clv_custom_case *subject = (struct clv_custom_case *)base;
    clv_status status;

    subject->connection = &engine->connection;
    status = subject->sweep_kind->run(base, engine);
    return atomic_load(&subject->gave_up)
               ? clv_fail(CLV_ECANCELLED, "the reference cancelled the run")
               : status;
}

static void skip_without_extensions(struct clv_case *base, const char *names)
{

    while (*(names += strspn(names, SPACES))) {
        int length = (int)strcspn(names, SPACES);
        char name[CLV_MESSAGE_SIZE];

        snprintf(name, sizeof name, "%.*s", length, names);
        if (!clv_has_word(base->settings->device->features, name))
            clv_case_require_extension(base, name);
        names += length;
    }
}

static void ask_for_language(struct clv_case *base, uint32_t language)
{
    uint32_t chosen = clv_chosen_language(base->settings);

    base->language = language;
    if (chosen && chosen < language)
        clv_case_skip(base, CLV_SKIPPED_BY_OPTIONS, "it needs a newer OpenCL C than was chosen");
    if (!chosen && language && !clv_device_compiles(base->settings->device, language))
        clv_case_skip(base, CLV_SKIPPED_BY_DEVICE,
                      "the device lacks the version of OpenCL C that it needs");
}

static struct clv_fp_mode fp_mode_for(const struct clv_custom_case *subject, clv_type type)
{
    struct clv_fp_mode fp_mode = clv_fp_mode_for(subject->sweep.base.settings, type);

    fp_mode.finite_only |= fp_mode.lacks_inf_nan;
    return subject->custom->flags & CLV_CUSTOM_BITWISE ? (struct clv_fp_mode){ 0 } : fp_mode;
}

void clv_describe_custom(struct clv_custom_case *subject, const clv_custom *custom)
{
    static const struct clv_sweep_rules rules = {
        .write_call = write_call,
        .list_edges = custom_list_edges,
        .screen = clv_custom_screen,
        .judge = clv_custom_judge,
    };
    struct clv_sweep *sweep = &subject->sweep;

    subject->custom = custom;
    subject->output = clv_type_info(custom->output_type);
    subject->fp_mode = fp_mode_for(subject, (clv_type)custom->output_type);
    subject->fp_mode.ignores_zero_sign |= (custom->flags & CLV_CUSTOM_ANY_ZERO_SIGN) != 0;
    sweep->rules = &rules;
    sweep->operand_count = clv_custom_operand_count(custom);
    for (size_t k = 0; k < sweep->operand_count; k++) {
        sweep->operands[k] = (clv_type)custom->operand_types[k];
        sweep->samplers[k] = custom_sampler(custom, k);
        subject->operand_fp_modes[k] = fp_mode_for(subject, sweep->operands[k]);
    }
    sweep->output_count = 1;
    sweep->outputs[0].scalar = sweep->outputs[0].lane = (clv_type)custom->output_type;
    sweep->bound_ulp = custom->max_ulp;
    clv_sweep_complete(sweep);

    subject->sweep_kind = sweep->base.kind;
    subject->kind = *sweep->base.kind;
    subject->kind.write_preamble = write_preamble;
    subject->kind.run = run;
    sweep->base.kind = &subject->kind;
    skip_without_extensions(&sweep->base, custom->extensions);
    ask_for_language(&sweep->base, custom->language);
    clv_case_keep_widths(&sweep->base, custom->widths ? custom->widths : CLV_ALL_WIDTHS,
                         "it has none of the chosen widths");
}
