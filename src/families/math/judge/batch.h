/* The vectorised filter's loops, each compiled for every instruction set, and what they work on. */
#ifndef CLV_FAMILIES_MATH_JUDGE_BATCH_H
#define CLV_FAMILIES_MATH_JUDGE_BATCH_H

#include "families/math/case.h"

#include <math.h>

enum { CLV_MATH_BATCH = 4 * CLV_LANE_PERIOD };

/* Every operand and result is a double here, integers too. */
struct clv_math_batch {
    _Alignas(64) double operands[CLV_MAX_OPERANDS][CLV_MATH_BATCH];
    double estimates[CLV_MAX_OUTPUTS][CLV_MATH_BATCH];
    size_t count; /* the loops round it up to whole vectors */
};

/* How far an estimate may be from the truth, in ULP of the case's type. */
#define CLV_NARROW_REF_ERROR 0x1p-20
#define CLV_DOUBLE_REF_ERROR 4.0

/* The same as a ratio, where it decides which binade the truth is in. */
#define CLV_BINADE_REF_ERROR 0x1p-45

/* An estimate in doubles has no bits to spare for a case on doubles. */
static inline bool clv_estimate_is_rough(const struct clv_math_case *subject)
{
    return subject->type->size == 8 && subject->row->is_estimated;
}

/* Whether any result that is far from the estimate of ordinary operands is illegal. */
static inline bool clv_is_regular(const struct clv_math_limit *limit)
{
    const struct clv_fp_mode *fp_mode = &limit->fp_mode;

    return !(fp_mode->finite_only || fp_mode->ignores_zero_sign || fp_mode->rounding != CLV_RTE ||
             limit->varies || isinf(limit->ulps) || limit->traits & CLV_TRAIT_IRREGULAR);
}

typedef void clv_estimate_loop(const struct clv_math_case *subject, struct clv_math_batch *batch);

/* Fills in the batch from lane `from` on, and says what it can of those lanes' results. */
typedef void clv_filter_loop(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                             size_t from, struct clv_math_batch *batch,
                             struct clv_findings *findings);

/* True, with their findings, if each of a float output's results is plainly right or plainly wrong.
 * The device must round to nearest. */
typedef bool clv_filter_f32_loop(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                                 size_t from, const struct clv_math_batch *batch, size_t output,
                                 uint8_t *rules, float *errors);

#define CLV_EACH_MATH_LOOP(X, isa) X(estimate, isa) X(filter, isa) X(filter_f32, isa)

struct clv_math_loops {
    CLV_EACH_MATH_LOOP(CLV_LOOP_FIELD, any)
};

CLV_EACH_MATH_LOOP(CLV_DECLARE_LOOP, baseline)
CLV_EACH_MATH_LOOP(CLV_DECLARE_LOOP, avx2)
CLV_EACH_MATH_LOOP(CLV_DECLARE_LOOP, avx512)

#endif
