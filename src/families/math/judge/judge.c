/* A result climbs until something is sure of it: the vectorised filter, the full rules on the same
 * estimate (in long double, for doubles), and the full rules on MPFR's value. */
#include "families/math/judge/judge.h"

#include "families/math/judge/batch.h"

#include <float.h>
#include <string.h>

const char *const clv_math_remarks[CLV_REMARK_COUNT] = {
    [CLV_REMARK_FLUSHED_SPECIAL] =
        "a subnormal operand was flushed where the result is prescribed; every flushing driver "
        "does so, though a strict reading forbids it",
    [CLV_REMARK_DERIVED] = "some errors are beyond 8192 ULP, but within what the specification's "
                           "formula for a derived implementation can give",
    [CLV_REMARK_NEGATIVE_NAN] =
        "a NaN came out with its sign bit set, which C99 leaves open but IEEE 754 forbids",
};

static struct clv_math_loops loops_beside(const struct clv_loops *loops)
{
#ifdef CLV_HAVE_X86_LOOPS
    if (loops == clv_loops_for(CLV_AVX512))
        return (struct clv_math_loops){ CLV_EACH_MATH_LOOP(CLV_LOOP_ENTRY, avx512) };
    if (loops == clv_loops_for(CLV_AVX2))
        return (struct clv_math_loops){ CLV_EACH_MATH_LOOP(CLV_LOOP_ENTRY, avx2) };
#endif
    (void)loops;
    return (struct clv_math_loops){ CLV_EACH_MATH_LOOP(CLV_LOOP_ENTRY, baseline) };
}

static struct clv_reference estimate_in(const struct clv_math_batch *batch, size_t lane,
                                        size_t outputs)
{
    struct clv_reference reference = { .ref_error = CLV_NARROW_REF_ERROR };

    for (size_t k = 0; k < outputs; k++)
        reference.of[k].high = batch->estimates[k][lane];
    return reference;
}

static struct clv_reference estimate_one(const struct clv_math_case *subject,
                                         const double *operands)
{
    enum { WIDEST_VECTOR = 8 };
    struct clv_math_batch batch;

    batch.count = 1;
    for (size_t k = 0; k < CLV_MAX_OPERANDS; k++)
        for (size_t i = 0; i < WIDEST_VECTOR; i++)
            batch.operands[k][i] = operands[k];
    loops_beside(clv_fastest_loops()).estimate(subject, &batch);
    return estimate_in(&batch, 0, subject->sweep.output_count);
}

static void look_closer(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                        size_t lane, const struct clv_reference *estimate,
                        struct clv_findings *findings)
{
    uint64_t operands[CLV_MAX_OPERANDS], got[CLV_MAX_OUTPUTS];
    struct clv_math_evaluation evaluation;
    struct clv_ruling ruling;

    clv_lane_values(&subject->sweep, lanes, lane, operands, got);
    evaluation = clv_math_evaluation_of(subject, operands, got);
    if (clv_estimate_is_rough(subject))
        clv_math_rule_on(&evaluation, clv_trusts_wide(subject) ? clv_wide_estimate : clv_true_value,
                         NULL, &ruling);
    else
        clv_math_rule_on(&evaluation, estimate_one, evaluation.is_signalling ? NULL : estimate,
                         &ruling);
    findings->rules[lane] = (uint8_t)ruling.rule;
    findings->remarks |= ruling.remarks;
    findings->errors[lane] =
        ruling.has_error && ruling.error <= FLT_MAX && (int)ruling.rule != CLV_UNSURE
            ? (float)ruling.error
            : CLV_NO_ERROR;
}

static bool has_many_inputs(const struct clv_math_case *subject)
{
    return subject->sweep.base.settings->options.level >= CLV_STANDARD;
}

/* A legal double has an unknown error, and among many only some are measured. They are chosen by
 * index, since where a launch ends depends on the device's speed. */
static void choose_to_measure(size_t step, uint64_t first, uint8_t *rules, size_t count)
{
    for (size_t i = (size_t)(clv_round_up(first, step) - first); i < count; i += step)
        rules[i] = CLV_UNSURE;
}

static uint32_t find_gross_error(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                                 size_t from, const struct clv_math_batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const double operands[] = { batch->operands[0][i], batch->operands[1][i],
                                    batch->operands[2][i] };
        size_t count = subject->sweep.operand_count;

        /* Most lanes are not ordinary, and need not be loaded. */
        if (clv_is_gross_error(operands, count, batch->estimates[0][i], NAN) &&
            clv_is_gross_error(
                operands, count, batch->estimates[0][i],
                clv_value_of(subject->type,
                             clv_load(lanes->outputs[0], subject->type->size, from + i))) &&
            !clv_math_is_undefined(&subject->limit, (clv_math_function)subject->math.function,
                                   operands, count))
            return CLV_GROSS_ERROR;
    }
    return 0;
}

void clv_math_screen(const struct clv_sweep *sweep, const struct clv_lanes *lanes,
                     struct clv_findings *findings)
{
    const struct clv_math_case *subject = clv_math_case_of(sweep);
    const struct clv_math_loops loops = loops_beside(lanes->loops);
    struct clv_math_batch batch;

    for (size_t from = 0; from < lanes->count; from += CLV_MATH_BATCH) {
        uint8_t *rules = findings->rules + from;

        batch.count = (size_t)clv_min(CLV_MATH_BATCH, lanes->count - from);
        loops.filter(subject, lanes, from, &batch, findings);
        if (clv_has_no_bound(subject) && !lanes->is_long_run)
            findings->remarks |= find_gross_error(subject, lanes, from, &batch);
        if (clv_estimate_is_rough(subject))
            choose_to_measure(has_many_inputs(subject) ? CLV_MATH_BATCH : 1, lanes->first + from,
                              rules, batch.count);
        for (const uint8_t *at = rules;
             (at = memchr(at, CLV_UNSURE, batch.count - (size_t)(at - rules))); at++) {
            struct clv_reference estimate =
                estimate_in(&batch, (size_t)(at - rules), sweep->output_count);

            look_closer(subject, lanes, (size_t)(at - findings->rules), &estimate, findings);
        }
    }
    /* A computed double has been rounded already, so only MPFR can tell its error. */
    if (subject->type->size == 8 && !subject->row->is_estimated && subject->limit.ulps > 0)
        choose_to_measure(has_many_inputs(subject) ? CLV_CHUNK : CLV_LANE_PERIOD, lanes->first,
                          findings->rules, lanes->count);
}

void clv_math_judge(const struct clv_sweep *sweep, uint32_t width, const uint64_t *operands,
                    const uint64_t *got, struct clv_ruling *ruling)
{
    struct clv_math_evaluation evaluation =
        clv_math_evaluation_of(clv_math_case_of(sweep), operands, got);

    (void)width;
    clv_math_rule_on(&evaluation, clv_true_value, NULL, ruling);
    if (ruling->rule)
        clv_math_list_legal(&evaluation, ruling);
}
