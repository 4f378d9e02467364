/* Each function on a batch of doubles: estimated, or computed exactly. */
#include "families/math/judge/batch.h"
#include "families/math/judge/reference.h"
#include "numeric/loops/loop.h"
#include "numeric/ulp.h"

#include "families/math/judge/exact.inc"

/* `value` sees x, y and z, and may set s, all of the type `element`. */
#define DEFINE_ESTIMATE(function, element, value)                                                  \
    static void function(struct clv_type_info own, struct clv_math_batch *restrict batch,          \
                         bool has_two)                                                             \
    {                                                                                              \
        const struct clv_type_info *type __attribute__((unused)) = &own;                           \
        size_t count = (size_t)clv_divide_up(batch->count * sizeof(double), sizeof(element));      \
                                                                                                   \
        for (size_t i = 0; i < count; i++) {                                                       \
            element x __attribute__((unused)) = ((element *)batch->operands[0])[i];                \
            element y __attribute__((unused)) = ((element *)batch->operands[1])[i];                \
            element z __attribute__((unused)) = ((element *)batch->operands[2])[i];                \
            element s = { 0 };                                                                     \
                                                                                                   \
            ((element *)batch->estimates[0])[i] = (value);                                         \
            if (has_two)                                                                           \
                ((element *)batch->estimates[1])[i] = s;                                           \
        }                                                                                          \
    }

#ifdef CLV_HAVE_SLEEF
#include "families/math/judge/sleef.inc"
#define ESTIMATED(id, name, signature, bounds, relaxed, traits, input_domain, estimate, ...)       \
    DEFINE_ESTIMATE(estimate_##name, reals, estimate)
#else
#define ESTIMATED(...)
#endif
#define COMPUTED(id, name, signature, bounds, relaxed, traits, input_domain, exact, ...)           \
    DEFINE_ESTIMATE(estimate_##name, double, exact)
#include "families/math/functions.def"

static void estimate_one_by_one(const struct clv_math_case *subject, struct clv_math_batch *batch)
{
    clv_reference_function *refer = clv_trusts_wide(subject) ? clv_wide_estimate : clv_true_value;

    for (size_t i = 0; i < batch->count; i++) {
        struct clv_reference reference =
            refer(subject, (const double[]){ batch->operands[0][i], batch->operands[1][i],
                                             batch->operands[2][i] });

        for (size_t k = 0; k < subject->sweep.output_count; k++)
            batch->estimates[k][i] = clv_nearest_double(reference.of[k]);
    }
}

void LOOP(estimate)(const struct clv_math_case *subject, struct clv_math_batch *batch)
{
#ifdef CLV_HAVE_SLEEF
#define ESTIMATED(...) COMPUTED(__VA_ARGS__)
#else
#define ESTIMATED(...)
#endif
#define COMPUTED(id, name, signature, ...)                                                         \
    case CLV_MATH_##id:                                                                            \
        estimate_##name(*subject->type, batch, (signature)[1] != ':');                             \
        break;
    switch (subject->math.function) {
#include "families/math/functions.def"
    default:
        estimate_one_by_one(subject, batch);
    }
}
