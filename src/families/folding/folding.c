/* Other families' calls with literal operands, which a compiler may work out by itself. */
#include "families/folding/folding.h"

#include "base/random.h"
#include "engine/engine.h"
#include "engine/reproducer.h"
#include "families/conversion/conversion.h"
#include "families/geometric/geometric.h"
#include "families/integer/integer.h"
#include "families/math/math.h"
#include "families/operator/operator.h"
#include "families/relational/relational.h"
#include "sweep/kernel.h"
#include "sweep/mismatch.h"
#include "sweep/surroundings.h"

#include <inttypes.h>
#include <string.h>

struct clv_folding_case {
    struct clv_case base;
    struct clv_sweep *origin;
    struct clv_values literals; /* one value for each operand of each lane */
    uint64_t first_index;       /* of the first lane */
    size_t lane_count;          /* the last vector of a width repeats earlier lanes if need be */
    size_t lanes_per_input;     /* more than 1 for given inputs */
};

enum { GUARD_WORDS = CLV_MAX_LANES };

/* Compile time grows with each call, so the lower levels take only the most telling edges. */
static const size_t lanes_by_level[] = {
    [CLV_SMOKE] = 48, [CLV_QUICK] = 96, [CLV_STANDARD] = 288, [CLV_EXHAUSTIVE] = 2304
};

/* Within a kernel it can grow with the square of the lanes. Every width divides these. */
static size_t lanes_per_kernel(const struct clv_folding_case *subject)
{
    return subject->origin->has_long_code ? 48 : 288;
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

/* Chooses the edges whose results are defined, or takes the given inputs. */
static clv_status choose_literals(struct clv_folding_case *subject)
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

/* Sets those that the literals go past. */
static void find_folding_level_ends(const struct clv_folding_case *subject,
                                    uint64_t ends[CLV_LOWER_LEVELS])
{
    const struct clv_settings *settings = subject->base.settings;

    for (size_t i = 0; !settings->inputs && !subject->first_index && i < CLV_LOWER_LEVELS; i++)
        if (lanes_by_level[CLV_SMOKE + i] < subject->lane_count)
            ends[i] = lanes_by_level[CLV_SMOKE + i];
}

static uint64_t literal_at(const struct clv_folding_case *subject, size_t operand, size_t lane)
{
    return subject->literals
        .bits[lane % subject->lane_count * subject->origin->operand_count + operand];
}

/* The origin's plain variant for a width, or NULL if the folding variant leaves that width out. A
 * variant of width 0 has them all. */
static const struct clv_variant *folded_variant(const struct clv_folding_case *subject,
                                                const struct clv_variant *variant, size_t place)
{
    const struct clv_case *origin = &subject->origin->base;

    for (size_t i = 0; i < origin->variant_count; i++)
        if (origin->variants[i].is_main && origin->variants[i].width == clv_width_at(place))
            return !variant->width || variant->width == clv_width_at(place) ? &origin->variants[i]
                                                                            : NULL;
    return NULL;
}

/* A variant keeps the first of its lanes in `literal`. */
static struct clv_span lanes_of(const struct clv_folding_case *subject,
                                const struct clv_variant *variant)
{
    return (struct clv_span){
        variant->literal, clv_min(variant->literal + lanes_per_kernel(subject), subject->lane_count)
    };
}

static size_t lanes_per_call(const struct clv_folding_case *subject, uint32_t width)
{
    return (size_t)clv_max(width, subject->lanes_per_input);
}

/* A variant's calls at a width, numbered through the whole case. */
static struct clv_span folded_calls(const struct clv_folding_case *subject,
                                    const struct clv_variant *variant, uint32_t width)
{
    const struct clv_span lanes = lanes_of(subject, variant);
    size_t step = lanes_per_call(subject, width);

    return (struct clv_span){ lanes.first / step, clv_divide_up(lanes.end, step) };
}

/* The lane at which a call starts. */
static size_t folded_lane(const struct clv_folding_case *subject, uint32_t width, size_t call)
{
    return call * lanes_per_call(subject, width);
}

static uint32_t results_per_call(const struct clv_folding_case *subject, uint32_t width)
{
    return subject->origin->by_width == CLV_ONE_RESULT_A_VECTOR ? 1 : width;
}

/* The kernel's one buffer has a region of this many 64-bit words for each width and output. */
static size_t region_words(const struct clv_folding_case *subject)
{
    return (size_t)clv_round_up(subject->lane_count + CLV_MAX_LANES, CLV_MAX_LANES) + GUARD_WORDS;
}

static size_t region_start(const struct clv_folding_case *subject, uint32_t width, size_t output)
{
    return (clv_width_place(width) * subject->origin->output_count + output) *
           region_words(subject);
}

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
        write_literal(text, type, literal_at(subject, operand, first + lane));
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

static void write_store(struct clv_text *text, const struct clv_folding_case *subject,
                        size_t output, uint32_t width, size_t call)
{
    const char *type = output_name(subject, output, width);
    size_t start = region_start(subject, width, output);
    char variable = output ? 's' : 'r';

    if (results_per_call(subject, width) == 1)
        clv_text_add(text, " ((__global %s *)(out + %zu))[%zu] = %c;", type, start, call, variable);
    else
        clv_text_add(text, " vstore%u(%c, %zu, (__global %s *)(out + %zu));", width, variable, call,
                     type, start);
}

static void write_width(struct clv_text *text, const struct clv_folding_case *subject,
                        const struct clv_variant *variant, const struct clv_variant *plain)
{
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = plain->width;
    const struct clv_span calls = folded_calls(subject, variant, width);
    const char *suffix = clv_width_suffix(results_per_call(subject, width));
    struct clv_text call = { 0 };

    origin->rules->write_call(origin, plain, &call);
    for (size_t i = (size_t)calls.first; i < calls.end; i++) {
        clv_text_add(text, "    { ");
        if (origin->output_count > 1)
            clv_text_add(text, "%s%s s; ", output_name(subject, 1, width), suffix);
        clv_text_add(text, "%s%s r = ", output_name(subject, 0, width), suffix);
        write_literal_call(text, subject, clv_text_string(&call), folded_lane(subject, width, i),
                           plain);
        clv_text_add(text, ";");
        for (size_t k = 0; k < origin->output_count; k++)
            write_store(text, subject, k, width, i);
        clv_text_add(text, " }\n");
    }
    text->failed |= call.failed;
    clv_text_free(&call);
}

/* Such a variant is the origin's, which writes it and runs it as a sweep. */
static bool has_one_literal(const struct clv_variant *variant)
{
    return clv_literal_operand(variant) < CLV_MAX_OPERANDS;
}

static void folding_write_body(const struct clv_case *base, const struct clv_variant *variant,
                               bool fused, struct clv_text *text)
{
    const struct clv_folding_case *subject = (const struct clv_folding_case *)base;

    if (has_one_literal(variant))
        clv_sweep_write_body(&subject->origin->base, variant, fused, text);
    for (size_t place = 0; !has_one_literal(variant) && place < CLV_WIDTH_COUNT; place++)
        if (folded_variant(subject, variant, place))
            write_width(text, subject, variant, folded_variant(subject, variant, place));
}

/* Where a width has several kernels, a reproducer finds its own by this text. */
static void describe_call(const struct clv_folding_case *subject, const struct clv_variant *variant,
                          const struct clv_variant *plain, struct clv_text *text)
{
    const struct clv_span lanes = lanes_of(subject, variant);
    uint64_t first = subject->first_index + lanes.first / subject->lanes_per_input;

    subject->origin->rules->write_call(subject->origin, plain, text);
    if (subject->lane_count > lanes_per_kernel(subject))
        clv_text_add(text, ", in the kernel that starts at input %" PRIu64, first);
}

/* One kernel's two runs, on different poison, to be judged by the origin's rules. */
struct check {
    const struct clv_folding_case *subject;
    const struct clv_variant *variant;
    const struct clv_variant *plain; /* the origin's, for the width in hand */
    struct clv_job job;
};

static uint64_t operand_at(const struct check *check, size_t operand, size_t first, size_t lane)
{
    return literal_at(check->subject, operand,
                      first + (clv_is_scalar_operand(check->plain, operand) ? 0 : lane));
}

static uint32_t result_size(const struct check *check, size_t output)
{
    return clv_type_info(clv_output_type(check->subject->origin, output, check->plain->width))
        ->size;
}

static uint64_t result_at(const struct check *check, size_t run, size_t output, size_t result)
{
    return clv_load((const uint64_t *)clv_job_results(&check->job, 0, run) +
                        region_start(check->subject, check->plain->width, output),
                    result_size(check, output), result);
}

static clv_status tally(const struct check *check, size_t result, const struct clv_ruling *ruling,
                        const uint64_t *got)
{
    const struct clv_folding_case *subject = check->subject;
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = check->plain->width;
    uint32_t per_call = results_per_call(subject, width);
    size_t first = folded_lane(subject, width, result / per_call);
    struct clv_text call = { 0 };
    clv_mismatch mismatch = {
        .width = width,
        .lane = (uint32_t)(result % per_call),
        .operand_count = origin->operand_count,
        .output_count = origin->output_count,

        .is_replayable = ruling->rule != CLV_RULE_OVERRUN && ruling->rule != CLV_RULE_UNWRITTEN,
        .work_item = result,
        .variant = "literal",
    };
    char detail[CLV_RULING_DETAIL_SIZE];
    clv_status status;

    mismatch.index = subject->first_index + (first + mismatch.lane) / subject->lanes_per_input;
    for (size_t k = 0; k < origin->operand_count; k++) {
        mismatch.operand_types[k] = origin->operands[k];
        for (size_t lane = 0; lane < width; lane++)
            mismatch.vector[k][lane] = operand_at(check, k, first, lane);
        mismatch.input[k] = mismatch.vector[k][mismatch.lane];
    }
    for (size_t k = 0; k < origin->output_count; k++)
        mismatch.output_types[k] = clv_output_type(origin, k, width);
    clv_describe_ruling(origin, ruling, got, detail, &mismatch);
    describe_call(subject, check->variant, check->plain, &call);
    mismatch.call = clv_text_string(&call);
    status = clv_tally_add(&subject->base.result->tally, ruling->rule, &mismatch);
    clv_text_free(&call);
    return status;
}

static clv_status judge_result(const struct check *check, size_t result)
{
    const struct clv_folding_case *subject = check->subject;
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = check->plain->width;
    uint32_t per_call = results_per_call(subject, width);
    size_t first = folded_lane(subject, width, result / per_call) + result % per_call;
    size_t lanes = clv_lanes_judged_together(origin, width);
    uint64_t operands[CLV_MAX_OPERANDS * CLV_MAX_LANES], got[CLV_RUNS][CLV_MAX_OUTPUTS] = { { 0 } };
    struct clv_ruling rulings[CLV_RUNS] = { { 0 } };
    struct clv_run_finding runs[CLV_RUNS];
    bool is_unwritten = false;
    size_t worse;

    for (size_t k = 0; k < origin->operand_count; k++)
        for (size_t lane = 0; lane < lanes; lane++)
            operands[k * lanes + lane] = operand_at(check, k, first - result % per_call,
                                                    lanes > 1 ? lane : result % per_call);
    for (size_t k = 0; k < origin->output_count && k < CLV_MAX_OUTPUTS; k++) {
        got[0][k] = result_at(check, 0, k, result);
        got[1][k] = result_at(check, 1, k, result);
        clv_result_add_bits(subject->base.result, region_start(subject, width, k) << 16 | result,
                            got[0][k]);
        is_unwritten |= got[0][k] == clv_job_poison(0, result_size(check, k)) &&
                        got[1][k] == clv_job_poison(1, result_size(check, k));
    }
    for (size_t run = 0; run < CLV_RUNS; run++) {
        rulings[run].lane = (uint32_t)(result % per_call);
        if (run && !memcmp(got[0], got[1], sizeof got[0]))
            rulings[1] = rulings[0];
        else
            origin->rules->judge(origin, width, operands, got[run], &rulings[run]);
        runs[run] = (struct clv_run_finding){ rulings[run].rule, is_unwritten };
    }
    subject->base.result->has_gross_error |= (rulings[0].remarks & CLV_GROSS_ERROR) != 0;
    worse = clv_blame_a_run(runs, &subject->base.result->rules, "literal");
    rulings[worse].rule = runs[worse].rule;
    if (!rulings[worse].rule || first >= subject->lane_count)
        return CLV_OK;
    return tally(check, result, &rulings[worse], got[worse]);
}

static clv_status judge_width(const struct check *check)
{
    const struct clv_folding_case *subject = check->subject;
    const struct clv_span calls = folded_calls(subject, check->variant, check->plain->width);
    size_t per_call = results_per_call(subject, check->plain->width);
    size_t end = (size_t)calls.end * per_call;

    for (size_t result = (size_t)calls.first * per_call; result < end; result++)
        CLV_TRY(judge_result(check, result));
    for (size_t result = end; result < end + CLV_MAX_LANES; result++) {
        struct clv_ruling overrun = { .rule = CLV_RULE_OVERRUN, .legal_count = 1 };
        uint64_t got[CLV_MAX_OUTPUTS] = { 0 };

        for (size_t k = 0; k < subject->origin->output_count && k < CLV_MAX_OUTPUTS; k++) {
            overrun.legal[0][k] = clv_job_poison(0, result_size(check, k));
            got[k] = result_at(check, 0, k, result);
        }
        if (memcmp(got, overrun.legal[0], sizeof got) != 0)
            return tally(check, result, &overrun, got);
    }
    return CLV_OK;
}

static void make_job(const struct clv_folding_case *subject, const struct clv_variant *variant,
                     struct clv_job *job)
{
    clv_job_begin(job, variant, clv_linear_range(1, 1));
    clv_job_add_buffer(job, CLV_OUT, CLV_ULONG,
                       CLV_WIDTH_COUNT * subject->origin->output_count * region_words(subject));
}

static clv_status run_variant(struct check *check, struct clv_engine *engine,
                              const struct clv_variant *variant)
{
    struct clv_result *result = check->subject->base.result;

    check->variant = variant;
    make_job(check->subject, variant, &check->job);
    CLV_TRY(clv_run_job_twice(engine, &check->job));
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        check->plain = folded_variant(check->subject, variant, place);
        if (check->plain)
            CLV_TRY(judge_width(check));
    }
    if (check->job.is_overrun)
        CLV_TRY(clv_tally_add(&result->tally, CLV_RULE_OVERRUN,
                              &(clv_mismatch){ .width = variant->width,
                                               .variant = variant->name,
                                               .detail = "the bytes after the buffer changed" }));
    result->judged = true;
    result->input_count = check->subject->lane_count / check->subject->lanes_per_input;
    return CLV_OK;
}

/* The level smoke lacks these variants, and every other has them on the same inputs. They come last
 * in both cases. */
static clv_status run_one_literal_variants(const struct clv_folding_case *subject,
                                           struct clv_engine *engine)
{
    struct clv_case *origin = &subject->origin->base;
    struct clv_result *result = subject->base.result;
    size_t next = origin->variant_count;

    for (size_t i = subject->base.variant_count;
         i-- && has_one_literal(&subject->base.variants[i]);)
        origin->variants[--next].placement = subject->base.variants[i].placement;
    if (next == origin->variant_count)
        return CLV_OK;
    origin->result->rules = result->rules;
    subject->origin->is_brief = true;
    CLV_TRY(origin->kind->run(origin, engine));
    result->has_gross_error |= origin->result->has_gross_error;
    result->judged |= origin->result->judged;
    for (clv_rule rule = 0; rule < CLV_RULE_COUNT; rule++) {
        for (size_t place = 0; place <= CLV_WIDTH_COUNT; place++) {
            struct clv_bucket *bucket = &origin->result->tally.buckets[rule][place];

            for (size_t i = 0; i < CLV_LOWER_LEVELS; i++)
                bucket->at_level[i] =
                    i && result->tally.level_ends[i] ? bucket->count - bucket->varying : 0;
        }
    }
    return clv_tally_merge(&result->tally, &origin->result->tally);
}

static clv_status folding_run(struct clv_case *base, struct clv_engine *engine)
{
    struct check check = { .subject = (const struct clv_folding_case *)base };
    clv_status status = CLV_OK;

    find_folding_level_ends(check.subject, base->result->tally.level_ends);
    for (size_t i = 0; status == CLV_OK && i < base->variant_count; i++)
        if (base->variants[i].placement.program && !has_one_literal(&base->variants[i]))
            status = run_variant(&check, engine, &base->variants[i]);
    clv_job_free(&check.job);
    CLV_TRY(status);
    if (!clv_stops_at_failure(base))
        CLV_TRY(run_one_literal_variants(check.subject, engine));
    if (!check.subject->lane_count && !base->result->judged)
        clv_result_say(base->result,
                       "the result is undefined or implementation-defined for these inputs");
    return CLV_OK;
}

static clv_status folding_make_reproducer(const struct clv_case *base,
                                          const struct clv_variant *variant,
                                          const clv_mismatch *mismatch, struct clv_job *job,
                                          struct clv_expected *expected)
{
    const struct clv_folding_case *subject = (const struct clv_folding_case *)base;

    if (has_one_literal(variant))
        return clv_sweep_make_reproducer(&subject->origin->base, variant, mismatch, job, expected);
    make_job(subject, variant, job);
    if (!mismatch->expected_count)
        return CLV_OK;
    expected->count = 1;
    /* A replayable mismatch is by now the kernel's only call. */
    for (size_t k = 0; k < mismatch->output_count; k++)
        expected->outputs[k].first =
            region_start(subject, mismatch->width, k) * sizeof(uint64_t) /
                clv_type_size(mismatch->output_types[k]) +
            (size_t)(mismatch->is_replayable ? mismatch->lane : mismatch->work_item);
    return CLV_OK;
}

static const struct clv_family *const origins[] = {
    &clv_conversion_family, &clv_relational_family,        &clv_foldable_math_family,
    &clv_integer_family,    &clv_foldable_operator_family, &clv_foldable_geometric_family,
};

static size_t count_cases(const struct clv_family *family)
{
    size_t count = 0;

    (void)family;
    for (size_t i = 0; i < CLV_COUNT_OF(origins); i++)
        count += origins[i]->count(origins[i]);
    return count;
}

static struct clv_case_id origin_of(size_t row)
{
    const struct clv_family *const *origin = origins;

    for (; origin < origins + CLV_COUNT_OF(origins) - 1 && row >= (*origin)->count(*origin);
         origin++)
        row -= (*origin)->count(*origin);
    return (struct clv_case_id){ *origin, row };
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    struct clv_case_id origin = origin_of(row);

    (void)family;
    clv_text_add(name, "%s_", origin.family->name);
    origin.family->name_case(origin.family, origin.row, name);
}

static const struct clv_case *origin_case(const struct clv_case *subject)
{
    return &((const struct clv_folding_case *)subject)->origin->base;
}

static void write_preamble(const struct clv_case *subject, struct clv_text *text)
{
    origin_case(subject)->kind->write_preamble(origin_case(subject), text);
}

static void write_head(const struct clv_case *subject, const struct clv_variant *variant,
                       bool fused, struct clv_text *text)
{
    if (has_one_literal(variant))
        clv_sweep_write_head(origin_case(subject), variant, fused, text);
    else
        clv_text_add(text, "__global uint2 *out)\n{\n");
}

static void write_call(const struct clv_case *subject, const struct clv_variant *variant,
                       struct clv_text *text)
{
    const struct clv_folding_case *folded = (const struct clv_folding_case *)subject;
    const struct clv_variant *plain = NULL;

    if (has_one_literal(variant)) {
        origin_case(subject)->kind->write_call(origin_case(subject), variant, text);
        return;
    }
    for (size_t place = 0; !plain && place < CLV_WIDTH_COUNT; place++)
        plain = folded_variant(folded, variant, place);
    if (plain)
        describe_call(folded, variant, plain, text);
}

static clv_status check_input(const struct clv_case *subject, const clv_input *input)
{
    return clv_case_check_input(origin_case(subject), input);
}

static void release(struct clv_case *base)
{
    struct clv_folding_case *subject = (struct clv_folding_case *)base;

    clv_case_destroy((struct clv_case *)subject->origin);
    clv_values_free(&subject->literals);
}

static size_t list_edges(const struct clv_case *subject, clv_input *inputs, size_t most)
{
    return clv_sweep_list_edges(origin_case(subject), inputs, most);
}

static void aim_at(const struct clv_case *subject, const struct clv_variant *variant,
                   clv_mismatch *mismatch)
{
    clv_sweep_aim_at(origin_case(subject), variant, mismatch);
}

static const struct clv_case_kind folding_kind = {
    .write_preamble = write_preamble,
    .write_head = write_head,
    .write_body = folding_write_body,
    .write_call = write_call,
    .make_reproducer = folding_make_reproducer,
    .check_input = check_input,
    .list_edges = list_edges,
    .aim_at = aim_at,
    .run = folding_run,
    .release = release,
};

/* They are never fused: a branch that the compiler wrongly finds undefined would run another
 * case's. */
static void add_folded_variants(struct clv_folding_case *subject)
{
    const clv_options *options = &subject->base.settings->options;
    bool is_by_width = options->level >= CLV_STANDARD || options->batch_size == 1 ||
                       clv_has_program_cache(options) || subject->origin->has_long_code;

    for (size_t place = 0; place < (is_by_width ? CLV_WIDTH_COUNT : 1); place++) {
        struct clv_variant variant = { .name = "literal",
                                       .width = is_by_width ? clv_width_at(place) : 0,
                                       .stands_alone = true };

        if (is_by_width && !folded_variant(subject, &variant, place))
            continue;
        for (; variant.literal < subject->lane_count; variant.literal += lanes_per_kernel(subject))
            clv_case_add_variant(&subject->base, variant);
    }
}

static clv_status take_origin(struct clv_folding_case *subject, size_t row)
{
    struct clv_case *origin;

    CLV_TRY(clv_case_create(&origin, origin_of(row), subject->base.settings));
    subject->origin = (struct clv_sweep *)origin;
    if (clv_case_is_skipped(origin)) {
        clv_case_skip(&subject->base, origin->result->skip_cause, origin->result->message);
        return CLV_OK;
    }
    CLV_TRY(clv_failure_raise(&origin->failure));
    CLV_TRY(choose_literals(subject));
    subject->base.language = origin->language;
    subject->base.build_option = origin->build_option;
    add_folded_variants(subject);
    clv_add_literal_variants(subject->origin);
    for (size_t i = 0; i < origin->variant_count; i++)
        if (has_one_literal(&origin->variants[i]))
            clv_case_add_variant(&subject->base, origin->variants[i]);
    return clv_failure_raise(&origin->failure);
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    (void)family;
    subject->kind = &folding_kind;
    clv_first_failure(&subject->failure, take_origin((struct clv_folding_case *)subject, row));
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    const struct clv_case_info origin = clv_case_info(origin_of(row));
    /* A compiler inlines the function once for each lane, so this grows with both. */
    uint32_t each = origin.build_milliseconds[0];

    (void)family;
    clv_set_build_costs(info, 2 * each, 4 * each, 12 * each, 96 * each);
    info->types = origin.types;
    info->rules = origin.rules;
    info->origin = origin_of(row);
    info->built_in = origin.built_in;
    info->form = "on literals";
    info->is_beyond_cts = true;
    info->disputed_rule = origin.disputed_rule;
    info->dispute = origin.dispute;
    info->variants_beyond_cts = "literal literal-x literal-y literal-z";
}

const struct clv_family clv_folding_family = {
    .name = "folding",
    .case_size = sizeof(struct clv_folding_case),
    .count = count_cases,
    .name_case = name_case,
    .describe = describe,
    .get_info = get_info,
};
