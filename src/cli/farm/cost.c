#include "farm/cost.h"

#include "baseline/expression.h"

#include <stdlib.h>

/* A case that goes on to 2^32 inputs, by the seconds that bench/case_costs.c gives for those. */
#define SWEEP(seconds)                                                                             \
    {                                                                                              \
        100, 100 + (seconds) / 64, 400 + 8 * (seconds), 1000 * (seconds)                           \
    }

#define MATH(functions, types) "^math\\.(half_|native_)?(" functions ")(_cr)?_(" types ")$"
#define POWERS "pow[nr]?|rootn"
#define CIRCULAR "a?(sin|cos|tan)(h|pi)?|atan2(pi)?|sincos"
#define GROWTH "erfc?|exp(2|10|m1)?|log(2|10|1p)?|cbrt|rsqrt"
#define SEVERAL_OPERANDS                                                                           \
    "add|subtract|multiply.*|divide|atan2.*|copysign|fdim|fma|mad|f?(max|min)(mag)?|clamp|mix|.*"  \
    "step"

/* The first row that matches counts. Only the ratios matter. */
static const struct {
    const char *names;
    uint32_t milliseconds[CLV_EXHAUSTIVE]; /* by level, from smoke */
} rows[] = {
    { "^conversion\\..*_(u?char|u?short|half)$", { 100, 100, 400, 400 } },
    { "^conversion\\.half(_rte)?_double$", SWEEP(1000) },
    { "^conversion\\.half_.*(float|double)$", SWEEP(200) },
    { "^conversion\\..*_double$", SWEEP(100) },
    { "^conversion\\.((half|float|double|u?long)_|.*_float$)", SWEEP(75) },
    { "^conversion\\.", SWEEP(50) },

    { "^relational\\.((isfinite|isinf|isnan|isnormal|signbit)_half|.*(equal|less|greater)_u?char)",
      { 100, 100, 400, 400 } },
    { "^relational\\.(any|all)_", SWEEP(500) },
    { "^relational\\.(select_|.*_half$)", SWEEP(120) },
    { "^relational\\.", SWEEP(70) },

    { "^math\\..*_(generic|ftz|relaxed)_", { 200, 300, 600, 600 } },
    { MATH("lgamma(_r)?|remquo", "double"), SWEEP(5000) },
    { MATH("fmod|remainder", "double"), SWEEP(4100) },
    { MATH("tgamma|sincos", "double"), SWEEP(3000) },
    { MATH("lgamma(_r)?|remquo", "float"), SWEEP(2400) },
    { MATH(POWERS, "double"), SWEEP(2200) },
    { MATH("sin|cos|tan|tanpi|exp10|hypot", "double"), SWEEP(1400) },
    { MATH("fmod|remainder|tgamma", "float"), SWEEP(1400) },
    { MATH("remquo", "half"), SWEEP(1400) },
    { MATH("fmod|remainder", "half"), SWEEP(700) },
    { MATH(CIRCULAR, "double"), SWEEP(900) },
    { MATH(POWERS, "half|float"), SWEEP(900) },
    { MATH(GROWTH, "double"), SWEEP(550) },
    { MATH("ldexp|nextafter|hypot", "half|float|double"), SWEEP(450) },
    { MATH(CIRCULAR "|" GROWTH, "float"), SWEEP(300) },
    { MATH(SEVERAL_OPERANDS, "half"), SWEEP(230) },
    { "^math\\..*_half$", { 200, 300, 600, 600 } },
    { "^math\\.", SWEEP(150) },

    { "^storage\\.vload", { 300, 400, 1000, 1000 } },
    { "^storage\\.", SWEEP(45) },

    { "^atomic\\.", { 100, 200, 1000, 8000 } },
    { "^c11\\.", { 500, 700, 1500, 10000 } },
    { "^litmus\\.", { 300, 500, 2000, 20000 } },
    { "^folding\\.", { 300, 400, 1000, 6000 } },
    { "", { 100, 200, 1000, 5000 } },
};

/* A cap on the inputs makes a level act as a lower one. */
static uint32_t level_in_effect(const clv_options *options)
{
    static const uint64_t most_inputs[] = {
        [CLV_SMOKE] = 1 << 12, [CLV_QUICK] = 1 << 20, [CLV_STANDARD] = 1 << 28
    };
    uint64_t cap = options->samples ? options->samples : UINT64_MAX;
    uint32_t level = CLV_SMOKE;

    if (options->index_count && options->index_count < cap)
        cap = options->index_count;
    if (options->input_count || options->flags & CLV_BUILD_ONLY)
        cap = 0;
    while (level < options->level && level < CLV_EXHAUSTIVE && cap > most_inputs[level])
        level++;
    return level;
}

uint32_t *estimate_costs(const struct catalogue *catalogue, const clv_options *options)
{
    struct expression *names = need(calloc(1, sizeof *names));
    uint32_t *costs = catalogue_table(catalogue, sizeof *costs);
    uint32_t level = level_in_effect(options);

    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        expression_compile(names, rows[row].names);
        for (size_t place = 0; place < catalogue->count; place++)
            if (!costs[place] && expression_matches(names, catalogue_name(catalogue, place)))
                costs[place] = rows[row].milliseconds[level - CLV_SMOKE];
    }
    free(names);
    return costs;
}
