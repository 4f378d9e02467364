#include "sweep/inputs.h"

#include "base/random.h"

#include <inttypes.h>

#define TWO_TO(exponent) (UINT64_C(1) << (exponent))

enum {
    ALWAYS_SWEPT_BITS = 16,
    MOST_SWEPT_BITS = 32,
    EMBEDDED_SHARE = 16,
    LONG_RUN_REUSE_BITS = 5,
    CRAFTED_SPAN = 1 << 20,
    CRAFTED_RUN = 2 * CLV_LANE_PERIOD,
    /* The edges come once in order, then shuffled once for each lane, then each filling a vector.
     */
    SHUFFLED_ROUNDS = CLV_MAX_LANES,
    EDGE_ROUNDS = 1 + SHUFFLED_ROUNDS + CLV_MAX_LANES
};

static const uint64_t quick_samples = TWO_TO(16);
static const uint64_t standard_samples = TWO_TO(25);

/* The bits of a whole input, or more than can be swept if lanes are not independent. */
static uint32_t domain_bits(const struct clv_sweep *sweep)
{
    uint32_t bits = 0;

    if (sweep->rules->sample || sweep->by_width >= CLV_LANES_INTERACT)
        return MOST_SWEPT_BITS + 1;
    for (size_t k = 0; k < sweep->operand_count; k++)
        bits += clv_bit_count(clv_operand_type(sweep, k));
    return bits;
}

static void make_in_order(struct clv_section *section, const struct clv_sweep *sweep)
{
    uint32_t shift = 0;

    for (size_t k = 0; k < sweep->operand_count; k++) {
        section->samplers[k] = clv_sampler_in_order(shift);
        shift += clv_bit_count(clv_operand_type(sweep, k));
    }
}

static void make_sampled(struct clv_section *section, const struct clv_sweep *sweep, bool is_long)
{
    uint64_t key = clv_random(sweep->base.key, is_long);

    for (size_t k = 0; k < sweep->operand_count; k++) {
        struct clv_sampler *sampler = &section->samplers[k];

        /* NaNs have had their turn by the long run, and a fault in them would spoil every digest.
         */
        *sampler = is_long ? clv_sampler_finite(sweep->samplers[k]) : sweep->samplers[k];
        sampler->reuse_bits = is_long ? LONG_RUN_REUSE_BITS : 0;
        sampler->key = clv_random(key, k);
        sampler->leader_key =
            clv_sample_is_partner(sampler->mode) ? section->samplers[0].key : sampler->key;
    }
}

static struct clv_span span_of(uint64_t first, uint64_t count)
{
    return (struct clv_span){ first, first + count };
}

static uint64_t samples_at(const struct clv_sweep *sweep, uint32_t level)
{
    uint32_t bits = domain_bits(sweep);
    uint64_t samples = standard_samples;

    if (level < CLV_STANDARD || sweep->is_brief)
        return quick_samples;
    if (sweep->base.settings->device->info.embedded)
        samples /= EMBEDDED_SHARE;
    /* Where every input is swept, samples only add new neighbours, so sixteen each are plenty. */
    return bits <= ALWAYS_SWEPT_BITS
               ? clv_min(samples, clv_max(quick_samples, CLV_MAX_LANES * TWO_TO(bits)))
               : samples;
}

/* Lays out the sections, and chooses the level's indices. Gives the indices that hold every input.
 */
static struct clv_span lay_out(struct clv_inputs *inputs)
{
    const struct clv_sweep *sweep = inputs->sweep;
    uint32_t level = sweep->is_brief ? CLV_QUICK : sweep->base.settings->options.level;
    struct clv_section *first = &inputs->sections[0];
    struct clv_section *second = &inputs->sections[1];
    uint32_t bits = domain_bits(sweep);
    uint64_t samples = samples_at(sweep, level);

    if (bits <= ALWAYS_SWEPT_BITS) {
        first->span = span_of(inputs->edge_end, clv_round_up(TWO_TO(bits), CLV_LANE_PERIOD));
        second->span = span_of(first->span.end, samples);
        make_in_order(first, sweep);
        make_sampled(second, sweep, false);
        inputs->chosen[0].end = second->span.end;
        return span_of(first->span.first, TWO_TO(bits));
    }
    first->span = span_of(inputs->edge_end, clv_round_up(standard_samples, CLV_LANE_PERIOD));
    second->span = span_of(first->span.end, TWO_TO(clv_min(bits, MOST_SWEPT_BITS)));
    make_sampled(first, sweep, false);
    inputs->crafted_end = sweep->rules->craft ? first->span.first + CRAFTED_SPAN : 0;
    if (bits > MOST_SWEPT_BITS)
        make_sampled(second, sweep, true);
    else
        make_in_order(second, sweep);
    inputs->chosen[0].end = first->span.first + samples;
    if (level == CLV_EXHAUSTIVE)
        inputs->chosen[1] = second->span;
    return bits <= MOST_SWEPT_BITS ? second->span : span_of(UINT64_MAX, 0);
}

static void apply_range_and_cap(struct clv_inputs *inputs, const clv_options *options)
{
    uint64_t range_end =
        options->first_index + clv_min(options->index_count, UINT64_MAX - options->first_index);

    for (size_t i = 0; i < CLV_COUNT_OF(inputs->chosen); i++) {
        struct clv_span *span = &inputs->chosen[i];
        uint64_t first = clv_max(span->first, options->first_index);
        uint64_t end = clv_min(span->end, range_end);

        *span = span_of(first,
                        first < end ? clv_min(end - first, options->samples - inputs->count) : 0);
        inputs->count += span->end - span->first;
    }
}

/* The levels differ only in how many samples end their first span. */
static void find_level_ends(struct clv_inputs *inputs, const clv_options *options, uint64_t own_end)
{
    uint64_t samples_start = own_end - samples_at(inputs->sweep, options->level);

    for (uint32_t level = CLV_SMOKE; level < options->level && !options->first_index; level++) {
        uint64_t end = level == CLV_SMOKE ? CLV_SMOKE_INPUTS
                                          : samples_start + samples_at(inputs->sweep, level);

        inputs->level_ends[level - CLV_SMOKE] = end < inputs->count ? end : 0;
    }
}

static clv_status choose_from_level(struct clv_inputs *inputs)
{
    const struct clv_sweep *sweep = inputs->sweep;
    const clv_options *options = &sweep->base.settings->options;
    struct clv_span whole_domain;
    uint64_t first_end, level_end;

    sweep->rules->list_edges(sweep, &inputs->edges);
    if (inputs->edges.failed)
        return clv_out_of_memory();
    inputs->edge_count = inputs->edges.count / sweep->operand_count;
    inputs->edge_end = EDGE_ROUNDS * clv_round_up(inputs->edge_count, CLV_LANE_PERIOD);
    whole_domain = lay_out(inputs);
    if (options->level == CLV_SMOKE)
        inputs->chosen[0].end = CLV_SMOKE_INPUTS;
    first_end = inputs->chosen[0].end;
    level_end = clv_max(first_end, inputs->chosen[1].end);
    apply_range_and_cap(inputs, options);
    find_level_ends(inputs, options, first_end);
    for (size_t i = 0; i < CLV_COUNT_OF(inputs->chosen); i++)
        inputs->exhaustive |= inputs->chosen[i].first <= whole_domain.first &&
                              whole_domain.end <= inputs->chosen[i].end;
    if (!inputs->count)
        return clv_fail(CLV_EINVAL,
                        "no input of this level lies in the range; its indices end at %" PRIu64,
                        level_end);
    return CLV_OK;
}

clv_status clv_inputs_init(struct clv_inputs *inputs, const struct clv_sweep *sweep,
                           const struct clv_loops *loops)
{
    const struct clv_settings *settings = sweep->base.settings;

    *inputs = (struct clv_inputs){ .sweep = sweep, .loops = loops, .given = settings->inputs };
    if (!inputs->given)
        return choose_from_level(inputs);
    inputs->count = inputs->given_count =
        clv_min(settings->options.input_count, settings->options.samples);
    inputs->edge_end = inputs->chosen[0].end = inputs->count * CLV_LANE_PERIOD;
    return CLV_OK;
}

void clv_inputs_free(struct clv_inputs *inputs)
{
    clv_values_free(&inputs->edges);
}

static uint64_t edge_number(const struct clv_inputs *inputs, uint32_t index)
{
    uint32_t round_length = (uint32_t)inputs->edge_end / EDGE_ROUNDS;
    uint32_t round = index / round_length;
    uint32_t place = index % round_length;
    uint32_t lane = place % CLV_LANE_PERIOD;
    uint32_t shift;

    if (round == 0)
        return place;
    if (round > SHUFFLED_ROUNDS)
        return (index - (1 + SHUFFLED_ROUNDS) * round_length) / CLV_MAX_LANES;
    /* Each round moves every edge on by one lane, and each lane's edges by a distance of its own.
     */
    shift = (uint32_t)clv_random(inputs->sweep->base.key + round, lane) >> 1;
    return (place / CLV_LANE_PERIOD + shift) % (round_length / CLV_LANE_PERIOD) * CLV_LANE_PERIOD +
           (lane + round) % CLV_LANE_PERIOD;
}

static uint64_t listed_value(const struct clv_inputs *inputs, size_t operand, uint64_t index)
{
    const clv_input *given;

    if (!inputs->given) {
        uint64_t edge = edge_number(inputs, (uint32_t)index) % inputs->edge_count;

        return inputs->edges.bits[edge * inputs->sweep->operand_count + operand];
    }
    given = &inputs->given[clv_min(index / CLV_LANE_PERIOD, inputs->given_count - 1)];
    return given->bits[operand][given->width ? index % given->width : 0];
}

const struct clv_section *clv_section_at(const struct clv_inputs *inputs, uint64_t index,
                                         size_t *count)
{
    const struct clv_section *first = &inputs->sections[0];

    if (index >= first->span.end)
        return &inputs->sections[1];
    *count = (size_t)clv_min(*count, first->span.end - index);
    return first;
}

static void put_in_crafted(const struct clv_inputs *inputs, size_t operand, uint64_t first,
                           size_t count, void *values)
{
    const struct clv_sweep *sweep = inputs->sweep;
    uint32_t size = clv_operand_type(sweep, operand)->size;
    uint64_t end = clv_min(first + count, inputs->crafted_end);
    uint64_t operands[CLV_MAX_OPERANDS];

    for (uint64_t index = clv_max(first, inputs->edge_end); index < end; index++) {
        if ((index - inputs->edge_end) / CRAFTED_RUN % 2)
            continue;
        sweep->rules->craft(sweep, clv_random(~sweep->base.key, index), operands);
        clv_store(values, size, (size_t)(index - first), operands[operand]);
    }
}

void clv_inputs_generate(const struct clv_inputs *inputs, size_t operand, uint64_t first,
                         size_t count, void *values)
{
    const struct clv_sweep *sweep = inputs->sweep;
    uint32_t size = clv_operand_type(sweep, operand)->size;
    size_t done = 0;

    for (; done < count && (inputs->given || first + done < inputs->edge_end); done++)
        clv_store(values, size, done, listed_value(inputs, operand, first + done));
    for (; done < count && sweep->rules->sample; done++)
        clv_store(values, size, done, sweep->rules->sample(sweep, operand, first + done));
    while (done < count) {
        size_t part = count - done;
        const struct clv_section *section = clv_section_at(inputs, first + done, &part);

        inputs->loops->sample(&section->samplers[operand], first + done - section->span.first, size,
                              (unsigned char *)values + done * size, part);
        done += part;
    }
    put_in_crafted(inputs, operand, first, count, values);
}

uint64_t clv_input_at(const struct clv_inputs *inputs, size_t operand, uint64_t index)
{
    uint64_t value = 0;

    clv_inputs_generate(inputs, operand, index, 1, &value);
    return clv_load(&value, clv_operand_type(inputs->sweep, operand)->size, 0);
}
