/* Checks the C library's long double functions against MPFR, before any verdict rests on them. Some
 * libraries work in double, and mingw's sinl() has only 66 bits of pi. */
#include "base/random.h"
#include "families/math/inputs/inputs.h"
#include "families/math/judge/reference.h"

#include <float.h>
#include <math.h>
#include <stdatomic.h>

enum { MOST_EDGES = 4096, CRAFTED = 512, SAMPLES = 1024 };

/* In a double's ULP. Any two values that overflow, or two NaNs, are alike. */
static double error_of(struct clv_real wide, struct clv_real truth)
{
    int scale = truth.scale < DBL_MIN_EXP ? DBL_MIN_EXP : truth.scale;

    if (isnan(wide.high) || isnan(truth.high))
        return isnan(wide.high) && isnan(truth.high) ? 0 : INFINITY;
    if (!signbit(wide.high) != !signbit(truth.high))
        return INFINITY;
    if (truth.high == 0 || isinf(truth.high))
        return wide.high == truth.high ? 0 : INFINITY;
    if (truth.scale > DBL_MAX_EXP + 1)
        return isinf(clv_nearest_double(wide)) ? 0 : INFINITY;
    return 0x1p53 *
           fabs((scalbn(wide.high, wide.scale - scale) - scalbn(truth.high, truth.scale - scale)) +
                (scalbn(wide.low, wide.scale - scale) - scalbn(truth.low, truth.scale - scale)));
}

/* Half of the error that the judge allows for, since the inputs that are not tried may be worse. A
 * half or a float only needs an estimate that is about as good as a double. */
static bool agrees_at(const struct clv_math_case *subject, const uint64_t *bits)
{
    const struct clv_sweep *sweep = &subject->sweep;
    double most = subject->type->size == 8 ? CLV_WIDE_REF_ERROR / 2 : 1;
    double operands[CLV_MAX_OPERANDS] = { 0 };
    struct clv_reference wide, truth;

    for (size_t k = 0; k < sweep->operand_count; k++)
        operands[k] = clv_value_of(clv_operand_type(sweep, k), bits[k]);
    wide = clv_wide_estimate(subject, operands);
    truth = clv_true_value(subject, operands);
    for (size_t k = 0; k < sweep->output_count; k++)
        if (!(error_of(wide.of[k], truth.of[k]) <= most))
            return false;
    return true;
}

static bool agrees_at_edges(const struct clv_math_case *subject)
{
    size_t operands = subject->sweep.operand_count, count;
    struct clv_values edges = { 0 };
    bool agrees;

    clv_math_list_edges(&subject->sweep, &edges);
    agrees = !edges.failed;
    count = edges.count / operands;
    /* The first are the special values. Of too many others, a seeded choice is tried. */
    for (size_t i = 0; agrees && i < count && i < MOST_EDGES; i++) {
        size_t at =
            count <= MOST_EDGES || i < MOST_EDGES / 2 ? i : (size_t)(clv_random(0, i) % count);

        agrees = agrees_at(subject, edges.bits + at * operands);
    }
    clv_values_free(&edges);
    return agrees;
}

static bool agrees_at_samples(const struct clv_math_case *subject)
{
    const struct clv_sweep *sweep = &subject->sweep;
    uint64_t bits[CLV_MAX_OPERANDS];

    for (uint64_t i = 0; i < CRAFTED + SAMPLES; i++) {
        for (size_t k = 0; k < sweep->operand_count; k++) {
            struct clv_sampler sampler = sweep->samplers[k];
            uint32_t size = clv_operand_type(sweep, k)->size;
            uint64_t sample = 0;

            sampler.key = clv_random(0, k);
            sampler.leader_key =
                clv_sample_is_partner(sampler.mode) ? clv_random(0, 0) : sampler.key;
            clv_fastest_loops()->sample(&sampler, i, size, &sample, 1);
            bits[k] = clv_load(&sample, size, 0);
        }
        if (i < CRAFTED)
            clv_math_craft(sweep, clv_random(0, i), bits);
        if (!agrees_at(subject, bits))
            return false;
    }
    return true;
}

bool clv_trusts_wide(const struct clv_math_case *subject)
{
    enum { UNKNOWN, TRUSTED, UNTRUSTED };
    /* Threads that ask at once all find the same. */
    static atomic_uchar answers[CLV_MATH_FUNCTION_END][CLV_DOUBLE - CLV_HALF + 1];
    atomic_uchar *answer = &answers[subject->math.function][subject->math.type - CLV_HALF];
    volatile long double one = 1;

    /* A driver may have cut this thread's x87 precision, as is the custom on Windows. */
    if (one + LDBL_EPSILON == one)
        return false;
    if (atomic_load(answer) == UNKNOWN)
        atomic_store(answer,
                     agrees_at_edges(subject) && agrees_at_samples(subject) ? TRUSTED : UNTRUSTED);
    return atomic_load(answer) == TRUSTED;
}
