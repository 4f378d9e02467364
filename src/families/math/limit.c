#include "families/math/limit.h"

#include "engine/language.h"
#include "families/math/functions.h"

#include <math.h>

enum { SHORT_ULPS = 8192, SHORT_LARGEST_ANGLE = 1 << 16 };

#define EVERYWHERE .absolute_from = -INFINITY, .absolute_to = INFINITY

/* What differs from the strict limit. */
static const struct clv_math_limit relaxations[] = {
    [CLV_RELAXED_RECIPROCAL] = { .least_operand = 0x1p-126, .largest_operand = 0x1p126 },
    [CLV_RELAXED_QUOTIENT] = { .least_operand = 0x1p-62, .largest_operand = 0x1p62 },
    [CLV_RELAXED_COARSE] = { .ulps = 4096 },
    [CLV_RELAXED_SINE] = { .ulps = 4096,
                           .absolute = 0x1p-11,
                           EVERYWHERE,
                           .largest_operand = 3.141592653589793 },
    [CLV_RELAXED_SINE_PI] = { .ulps = 4096, .absolute = 0x1p-11, EVERYWHERE, .largest_operand = 1 },
    [CLV_RELAXED_GROWING] = { .ulps_per_unit = 2 },
    [CLV_RELAXED_LOGARITHM] = { .absolute = 0x1p-21, .absolute_from = 0.5, .absolute_to = 2 },
    [CLV_RELAXED_DERIVED] = { .ulps = 8192, .has_formula = true },
    [CLV_RELAXED_DERIVED_TO_1] = { .ulps = 8192, .has_formula = true, .largest_operand = 1 },
    [CLV_RELAXED_DERIVED_TO_88] = { .ulps = 8192, .has_formula = true, .largest_operand = 88 },
};

static bool is_built_with(const struct clv_settings *settings, clv_math math, const char *option)
{
    return clv_is_built_with(settings, clv_math_forms[math.form].build_option, option);
}

static struct clv_math_limit strict_limit(const struct clv_settings *settings, clv_math math)
{
    const struct clv_math_row *row = &clv_math_rows[math.function];
    const struct clv_math_bounds *bounds = &row->bounds;
    bool embedded = settings->device->info.embedded;

    if (math.type == CLV_DOUBLE)
        return (struct clv_math_limit){ .ulps = bounds->any_double };
    if (math.type == CLV_HALF)
        return (struct clv_math_limit){ .ulps =
                                            embedded ? bounds->embedded_half : bounds->full_half };
    if (bounds->absolute != 0 && !embedded)
        return (struct clv_math_limit){ .ulps = 4, .absolute = bounds->absolute, EVERYWHERE };
    if (row->traits & CLV_TRAIT_CAN_ROUND &&
        is_built_with(settings, math, clv_math_forms[CLV_MATH_FORM_CORRECTLY_ROUNDED].build_option))
        return (struct clv_math_limit){ .ulps = CLV_CORRECTLY_ROUNDED };
    return (struct clv_math_limit){ .ulps =
                                        embedded ? bounds->embedded_float : bounds->full_float };
}

/* Relaxed math has limits for float alone, and only from OpenCL C 2.0. */
static struct clv_math_limit relaxed_limit(const struct clv_settings *settings, clv_math math,
                                           struct clv_math_limit strict)
{
    uint32_t language = clv_chosen_language(settings) ? clv_chosen_language(settings)
                                                      : settings->device->info.language_version;
    enum clv_relaxation relaxation = *clv_math_forms[math.form].prefix
                                         ? CLV_RELAXED_KEPT
                                         : clv_math_rows[math.function].relaxation;
    struct clv_math_limit limit = relaxation ? relaxations[relaxation] : strict;

    if (language < 200 || math.type != CLV_FLOAT)
        limit = (struct clv_math_limit){ .ulps = INFINITY };
    else if (relaxation && limit.ulps == 0)
        limit.ulps = fmax(strict.ulps, clv_math_rows[math.function].bounds.full_float);
    limit.language = language < 200 ? 0 : language;
    limit.may_be_derived = limit.has_formula && !clv_flag(settings, CLV_NOT_DERIVED);
    return limit;
}

static struct clv_fp_mode fp_mode_for(const struct clv_settings *settings, clv_math math)
{
    struct clv_fp_mode fp_mode =
        clv_fp_mode_under(settings, (clv_type)math.type, clv_math_forms[math.form].build_option);

    fp_mode.may_flush |= math.form == CLV_MATH_FORM_HALF;
    /* Built-ins round to nearest. Only fdim, fma and fract follow the operators toward zero. */
    if (math.function == CLV_MATH_LDEXP)
        fp_mode.rounding = CLV_RTE;
    fp_mode.finite_only |= fp_mode.lacks_inf_nan &&
                           clv_math_rows[math.function].traits & CLV_TRAIT_OPERATOR &&
                           !*clv_math_forms[math.form].prefix;
    return fp_mode;
}

struct clv_math_limit clv_math_limit_for(const struct clv_settings *settings, clv_math math)
{
    const struct clv_math_row *row = &clv_math_rows[math.function];
    struct clv_math_limit limit = strict_limit(settings, math);
    bool is_relaxed = is_built_with(settings, math, "-cl-fast-relaxed-math") ||
                      is_built_with(settings, math, "-cl-unsafe-math-optimizations");
    bool may_be_mad = is_relaxed || is_built_with(settings, math, "-cl-mad-enable");

    if (math.form == CLV_MATH_FORM_HALF)
        limit =
            (struct clv_math_limit){ .ulps = SHORT_ULPS,
                                     .largest_operand = row->input_domain == CLV_INPUT_DOMAIN_ANGLES
                                                            ? SHORT_LARGEST_ANGLE
                                                            : 0 };
    if (math.form == CLV_MATH_FORM_NATIVE)
        limit = (struct clv_math_limit){ .ulps = INFINITY };
    if (math.function == CLV_MATH_MULTIPLY_ADD && may_be_mad)
        limit = strict_limit(settings, (clv_math){ .function = CLV_MATH_MAD, .type = math.type });
    if (is_relaxed)
        limit = relaxed_limit(settings, math, limit);
    limit.fp_mode = fp_mode_for(settings, math);
    limit.traits = row->traits;
    /* Relaxed math waives the edge cases, which leaves nothing to say of infinities and NaNs. */
    if (is_relaxed) {
        limit.traits &= ~(uint32_t)(CLV_TRAIT_AT_ZERO | CLV_TRAIT_AT_INF | CLV_TRAIT_AT_ONE |
                                    CLV_TRAIT_AT_ROOTS);
        limit.fp_mode.finite_only = true;
    }
    limit.varies = limit.absolute != 0 || limit.ulps_per_unit != 0;
    limit.is_free = isinf(limit.ulps) &&
                    (is_relaxed || !isinf(row->bounds.full_float) || row->bounds.absolute != 0);
    if (limit.largest_operand == 0)
        limit.largest_operand = INFINITY;
    return limit;
}

double clv_math_tolerance(const struct clv_math_limit *limit, const double *operands,
                          int ulp_exponent)
{
    double x = operands[0];

    if (clv_is_absolute_at(limit, x))
        return scalbn(limit->absolute, -ulp_exponent);
    return limit->ulps_per_unit != 0 ? limit->ulps + floor(fabs(x * limit->ulps_per_unit))
                                     : limit->ulps;
}

static bool is_undefined_power(clv_math_function function, double x, double y)
{
    return (function == CLV_MATH_POW || function == CLV_MATH_POWN) &&
           ((x == 0 && y == 0) || (function == CLV_MATH_POW && x < 0 && fabs(y) > 0x1p24));
}

bool clv_math_is_undefined(const struct clv_math_limit *limit, clv_math_function function,
                           const double *operands, size_t count)
{
    if (limit->has_formula && is_undefined_power(function, operands[0], operands[1]))
        return true;
    for (size_t k = 0; k < count; k++)
        if (clv_is_outside_limit(limit, operands[k]))
            return true;
    return clv_is_outside_domain(function, operands[0], operands[1], operands[2]);
}
