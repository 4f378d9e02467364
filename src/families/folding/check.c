/* Runs the kernels of literals, and judges them by their origin's rules. */
#include "families/folding/case.h"

#include "engine/engine.h"
#include "engine/reproducer.h"
#include "sweep/mismatch.h"
#include "sweep/surroundings.h"

#include <string.h>

/* One kernel's two runs, on different poison, to be judged by the origin's rules. */
struct check {
    const struct clv_folding_case *subject;
    const struct clv_variant *variant;
    const struct clv_variant *plain; /* the origin's, for the width in hand */
    struct clv_job job;
};

static uint64_t operand_at(const struct check *check, size_t operand, size_t first, size_t lane)
{
    return clv_folded_literal(check->subject, operand,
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
                        clv_region_start(check->subject, check->plain->width, output),
                    result_size(check, output), result);
}

static clv_status tally(const struct check *check, size_t result, const struct clv_ruling *ruling,
                        const uint64_t *got)
{
    const struct clv_folding_case *subject = check->subject;
    const struct clv_sweep *origin = subject->origin;
    uint32_t width = check->plain->width;
    uint32_t per_call = clv_results_per_call(subject, width);
    size_t first = clv_folded_lane(subject, width, result / per_call);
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
    clv_describe_folded_call(subject, check->variant, check->plain, &call);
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
    uint32_t per_call = clv_results_per_call(subject, width);
    size_t first = clv_folded_lane(subject, width, result / per_call) + result % per_call;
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
        clv_result_add_bits(subject->base.result,
                            clv_region_start(subject, width, k) << 16 | result, got[0][k]);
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
    const struct clv_span calls = clv_folded_calls(subject, check->variant, check->plain->width);
    size_t per_call = clv_results_per_call(subject, check->plain->width);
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
                       CLV_WIDTH_COUNT * subject->origin->output_count * clv_region_words(subject));
}

static clv_status run_variant(struct check *check, struct clv_engine *engine,
                              const struct clv_variant *variant)
{
    struct clv_result *result = check->subject->base.result;

    check->variant = variant;
    make_job(check->subject, variant, &check->job);
    CLV_TRY(clv_run_job_twice(engine, &check->job));
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++) {
        check->plain = clv_folded_variant(check->subject, variant, place);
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
         i-- && clv_has_one_literal(&subject->base.variants[i]);)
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

clv_status clv_folding_run(struct clv_case *base, struct clv_engine *engine)
{
    struct check check = { .subject = (const struct clv_folding_case *)base };
    clv_status status = CLV_OK;

    clv_find_folding_level_ends(check.subject, base->result->tally.level_ends);
    for (size_t i = 0; status == CLV_OK && i < base->variant_count; i++)
        if (base->variants[i].placement.program && !clv_has_one_literal(&base->variants[i]))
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

clv_status clv_folding_make_reproducer(const struct clv_case *base,
                                       const struct clv_variant *variant,
                                       const clv_mismatch *mismatch, struct clv_job *job,
                                       struct clv_expected *expected)
{
    const struct clv_folding_case *subject = (const struct clv_folding_case *)base;

    if (clv_has_one_literal(variant))
        return clv_sweep_make_reproducer(&subject->origin->base, variant, mismatch, job, expected);
    make_job(subject, variant, job);
    if (!mismatch->expected_count)
        return CLV_OK;
    expected->count = 1;
    /* A replayable mismatch is by now the kernel's only call. */
    for (size_t k = 0; k < mismatch->output_count; k++)
        expected->outputs[k].first =
            clv_region_start(subject, mismatch->width, k) * sizeof(uint64_t) /
                clv_type_size(mismatch->output_types[k]) +
            (size_t)(mismatch->is_replayable ? mismatch->lane : mismatch->work_item);
    return CLV_OK;
}
