/* Which literals a case has, and the kernel, call and place in the buffer of each. */
#include "families/folding/case.h"

#include "sweep/surroundings.h"

#include <inttypes.h>

enum { GUARD_WORDS = CLV_MAX_LANES };

/* Compile time grows with each call, so the lower levels take only the most telling edges. */
static const size_t lanes_by_level[] = {
    [CLV_SMOKE] = 48, [CLV_QUICK] = 96, [CLV_STANDARD] = 288, [CLV_EXHAUSTIVE] = 2304
};

size_t clv_lanes_per_folded_kernel(const struct clv_folding_case *subject)
{
    return subject->origin->has_long_code ? 48 : CLV_LANES_PER_FOLDED_PROGRAM;
}

/* Where scalars are promoted, a vector's lane may have no result though the scalar has. */
static bool is_safe(const struct clv_sweep *origin, const uint64_t *operands)
{
    return !clv_is_left_to_compiler(origin, 1, operands) &&
           (origin->by_width != CLV_SCALAR_DIFFERS ||
            !clv_is_left_to_compiler(origin, 2, operands));
}

static void add_lane(struct clv_folding_case *subject, const uint64_t *operands)
{
    for (size_t k = 0; k < subject->origin->operand_count; k++)
        clv_values_add(&subject->literals, operands[k]);
    subject->lane_count++;
}

static clv_status take_edges(struct clv_folding_case *subject)
{
    const struct clv_sweep *origin = subject->origin;
    const clv_options *options = &subject->base.settings->options;
    uint64_t most = clv_min(options->samples, options->index_count);
    struct clv_values edges = { 0 };
    size_t index = 0;

    origin->rules->list_edges(origin, &edges);
    subject->literals.failed = edges.failed;
    subject->first_index = options->first_index;
    for (size_t at = 0; !edges.failed && at < edges.count &&
                        index < lanes_by_level[options->level] && subject->lane_count < most;
         at += origin->operand_count)
        if (is_safe(origin, edges.bits + at) && index++ >= options->first_index)
            add_lane(subject, edges.bits + at);
    clv_values_free(&edges);
    if (index && !subject->lane_count && !subject->literals.failed)
        return clv_fail(CLV_EINVAL,
                        "no input of this level lies in the range; its indices end at %zu", index);
    return CLV_OK;
}

static void take_given(struct clv_folding_case *subject, const clv_input *input)
{
    uint64_t lanes[CLV_MAX_LANES][CLV_MAX_OPERANDS] = { { 0 } };

    for (size_t lane = 0; lane < CLV_MAX_LANES; lane++) {
        for (size_t k = 0; k < subject->origin->operand_count; k++)
            lanes[lane][k] = input->bits[k][input->width ? lane % input->width : 0];
        if (!is_safe(subject->origin, lanes[lane]))
            return;
    }
    for (size_t lane = 0; lane < CLV_MAX_LANES; lane++)
        add_lane(subject, lanes[lane]);
}

clv_status clv_choose_literals(struct clv_folding_case *subject)
{
    const struct clv_settings *settings = subject->base.settings;

    subject->lanes_per_input = settings->inputs ? CLV_MAX_LANES : 1;
    if (!settings->inputs)
        CLV_TRY(take_edges(subject));
    for (size_t i = 0;
         settings->inputs && i < clv_min(settings->options.input_count, settings->options.samples);
         i++)
        take_given(subject, &settings->inputs[i]);
    return subject->literals.failed ? clv_out_of_memory() : CLV_OK;
}

void clv_find_folding_level_ends(const struct clv_folding_case *subject,
                                 uint64_t ends[CLV_LOWER_LEVELS])
{
    const struct clv_settings *settings = subject->base.settings;

    for (size_t i = 0; !settings->inputs && !subject->first_index && i < CLV_LOWER_LEVELS; i++)
        if (lanes_by_level[CLV_SMOKE + i] < subject->lane_count)
            ends[i] = lanes_by_level[CLV_SMOKE + i];
}

uint64_t clv_folded_literal(const struct clv_folding_case *subject, size_t operand, size_t lane)
{
    return subject->literals
        .bits[lane % subject->lane_count * subject->origin->operand_count + operand];
}

const struct clv_variant *clv_folded_variant(const struct clv_folding_case *subject,
                                             const struct clv_variant *variant, size_t place)
{
    const struct clv_case *origin = &subject->origin->base;

    for (size_t i = 0; i < origin->variant_count; i++)
        if (origin->variants[i].is_main && origin->variants[i].width == clv_width_at(place))
            return !variant->width || variant->width == clv_width_at(place) ? &origin->variants[i]
                                                                            : NULL;
    return NULL;
}

static struct clv_span lanes_of(const struct clv_folding_case *subject,
                                const struct clv_variant *variant)
{
    return (struct clv_span){ variant->first_lane,
                              clv_min(variant->first_lane + clv_lanes_per_folded_kernel(subject),
                                      subject->lane_count) };
}

static size_t lanes_per_call(const struct clv_folding_case *subject, uint32_t width)
{
    return (size_t)clv_max(width, subject->lanes_per_input);
}

struct clv_span clv_folded_calls(const struct clv_folding_case *subject,
                                 const struct clv_variant *variant, uint32_t width)
{
    const struct clv_span lanes = lanes_of(subject, variant);
    size_t step = lanes_per_call(subject, width);

    return (struct clv_span){ lanes.first / step, clv_divide_up(lanes.end, step) };
}

size_t clv_folded_lane(const struct clv_folding_case *subject, uint32_t width, size_t call)
{
    return call * lanes_per_call(subject, width);
}

uint32_t clv_results_per_call(const struct clv_folding_case *subject, uint32_t width)
{
    return subject->origin->by_width == CLV_ONE_RESULT_A_VECTOR ? 1 : width;
}

size_t clv_region_words(const struct clv_folding_case *subject)
{
    return (size_t)clv_round_up(subject->lane_count + CLV_MAX_LANES, CLV_MAX_LANES) + GUARD_WORDS;
}

size_t clv_region_start(const struct clv_folding_case *subject, uint32_t width, size_t output)
{
    return (clv_width_place(width) * subject->origin->output_count + output) *
           clv_region_words(subject);
}

bool clv_has_one_literal(const struct clv_variant *variant)
{
    return clv_literal_operand(variant) < CLV_MAX_OPERANDS;
}

void clv_describe_folded_call(const struct clv_folding_case *subject,
                              const struct clv_variant *variant, const struct clv_variant *plain,
                              struct clv_text *text)
{
    const struct clv_span lanes = lanes_of(subject, variant);
    uint64_t first = subject->first_index + lanes.first / subject->lanes_per_input;

    subject->origin->rules->write_call(subject->origin, plain, text);
    if (subject->lane_count > clv_lanes_per_folded_kernel(subject))
        clv_text_add(text, ", in the kernel that starts at input %" PRIu64, first);
}
