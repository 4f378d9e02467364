/* The filter's first look at floats. Nearly every batch is plainly right or wrong, and seeing
 * that in 32-bit lanes takes a quarter of the work of sorting its lanes out. */
#include "families/math/judge/batch.h"

#include "families/math/judge/exact.inc"
#include "numeric/loops/loop.h"
#include "numeric/ulp.h"

#include <float.h>

enum {
    MAGNITUDE = 0x7fffffff,
    QUIET_NAN = 0x7fc00000,
    INFINITE = 0x7f800000,
    LEAST_NORMAL = 0x00800000,
    ONE = 0x3f800000
};

INLINE uint32_t bits_of_float(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Masks, since the compiler will not vectorise this much choosing. */
INLINE uint32_t all_if(bool condition)
{
    return 0 - (uint32_t)condition;
}

INLINE bool is_normal(uint32_t bits)
{
    return (bits & MAGNITUDE) - LEAST_NORMAL < INFINITE - LEAST_NORMAL;
}

/* No special value or flushed operand comes into any lane. */
static bool is_ordinary(const struct clv_sweep *sweep, const struct clv_lanes *lanes, size_t from,
                        size_t count)
{
    uint32_t odd = 0;

    for (size_t k = 0; k < sweep->operand_count; k++) {
        const uint32_t *bits = (const uint32_t *)lanes->operands[k] + from;

        if (sweep->operands[k] == CLV_FLOAT)
            for (size_t i = 0; i < count; i++)
                odd |= (uint32_t)!is_normal(bits[i]) | (uint32_t)(bits[i] == ONE);
        else
            for (size_t i = 0; i < count; i++)
                odd |= bits[i] == 0;
    }
    return !odd;
}

INLINE float error_in_ulps(float got, double estimate)
{
    int64_t magnitude = (int64_t)clv_bits_of(fabs(estimate) * (1 - CLV_BINADE_REF_ERROR));
    int64_t least = (int64_t)clv_bits_of(FLT_MIN);
    uint64_t held = (uint64_t)(magnitude < least ? least : magnitude);
    uint64_t per_ulp =
        clv_bits_of(0x1p1023) + (UINT64_C(23) << 52) - (held & clv_bits_of(INFINITY));

    return (float)(fabs(got - estimate) * clv_with_bits(per_ulp));
}

/* The operands are ordinary. A normal result that is far from a normal one is wrong in any reading.
 */
static bool classify_plainly(const struct clv_math_limit *limit, const float *restrict results,
                             const double *restrict estimates, const float *restrict errors,
                             float bound, size_t count, uint8_t *restrict rules)
{
    bool is_exact = clv_demands_one_result(limit);
    uint32_t rule = is_exact ? CLV_RULE_VALUE : CLV_RULE_ULP;
    /* Beside a power of two, the error may be only half as large. */
    float beyond = is_exact ? 0 : (float)limit->ulps * (2 + 0x1p-14F);
    uint32_t left = 0;

    for (size_t i = 0; i < count; i++) {
        uint32_t got = bits_of_float(results[i]), wanted = bits_of_float((float)estimates[i]);
        uint32_t is_plain = all_if(is_normal(wanted)) & all_if(is_normal(got));
        uint32_t is_right = (all_if(got == wanted) & all_if((wanted & MAGNITUDE) <= INFINITE)) |
                            (is_plain & all_if(errors[i] < bound) & all_if(errors[i] >= 0));
        uint32_t is_wrong = ~is_right & is_plain & all_if(errors[i] > beyond);

        rules[i] = (uint8_t)(rule & is_wrong);
        left |= ~(is_right | is_wrong);
    }
    return !left;
}

struct outcome {
    uint32_t differs; /* somewhere, from the rounded estimate */
    uint32_t strays;  /* and is not plainly within the bound */
};

INLINE struct outcome measure(const float *restrict results, const double *restrict estimates,
                              uint32_t nan_bits, float bound, size_t count, float *restrict errors)
{
    struct outcome outcome = { 0 };

    for (size_t i = 0; i < count; i++) {
        uint32_t got = bits_of_float(results[i]), wanted = bits_of_float((float)estimates[i]);
        uint32_t differing = (got ^ wanted) & (nan_bits | all_if((wanted & MAGNITUDE) <= INFINITE));
        float error = error_in_ulps(results[i], estimates[i]);
        uint32_t is_measured = all_if(error <= FLT_MAX);
        uint32_t kept =
            (bits_of_float(error) & is_measured) | (bits_of_float(CLV_NO_ERROR) & ~is_measured);

        outcome.differs |= differing;
        outcome.strays |= differing & ~(all_if(error < bound) & all_if(is_normal(wanted)));
        memcpy(&errors[i], &kept, sizeof kept);
    }
    return outcome;
}

/* Most tiny and huge operands have the very result and estimate of their neighbours. */
static bool is_uniform(const float *results, const double *estimates, size_t count)
{
    return clv_bits_of(estimates[0]) == clv_bits_of(estimates[count - 1]) &&
           !memcmp((const void *)results, (const void *)(results + 1),
                   (count - 1) * sizeof *results) &&
           !memcmp((const void *)estimates, (const void *)(estimates + 1),
                   (count - 1) * sizeof *estimates);
}

bool LOOP(filter_f32)(const struct clv_math_case *subject, const struct clv_lanes *lanes,
                      size_t from, const struct clv_math_batch *batch, size_t output,
                      uint8_t *restrict rules, float *restrict errors)
{
    const struct clv_math_limit *limit = &subject->limit;
    const float *results = (const float *)lanes->outputs[output] + from;
    const double *estimates = batch->estimates[output];
    const size_t count = batch->count;
    /* Less by enough for the estimate's error and for this loop's own roundings. */
    float bound = clv_demands_one_result(limit) ? 0 : (float)limit->ulps * (1 - 0x1p-16F);
    uint32_t nan_bits =
        limit->traits & CLV_TRAIT_SIGNS_NAN ? QUIET_NAN | ~(uint32_t)MAGNITUDE : QUIET_NAN;
    struct outcome outcome;

    if (is_uniform(results, estimates, count)) {
        float error;

        outcome = measure(results, estimates, nan_bits, bound, 1, &error);
        for (size_t i = 0; i < count; i++)
            errors[i] = error;
    } else {
        outcome = measure(results, estimates, nan_bits, bound, count, errors);
    }
    memset(rules, CLV_RULE_NONE, count);
    if (!outcome.differs)
        return true;
    return is_ordinary(&subject->sweep, lanes, from, count) &&
           (!outcome.strays ||
            (clv_is_regular(limit) &&
             classify_plainly(limit, results, estimates, errors, bound, count, rules)));
}
