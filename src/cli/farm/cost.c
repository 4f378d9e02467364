#include "farm/cost.h"

#include <fnmatch.h>

/* The first row that matches counts. */
static const struct {
    const char *pattern;
    uint32_t milliseconds[CLV_EXHAUSTIVE]; /* by level, from smoke */
} costs[] = {
    { "conversion.*char", { 100, 120, 300, 300 } },
    { "conversion.*short", { 100, 120, 350, 350 } },
    { "conversion.*_half", { 100, 120, 350, 350 } },
    { "conversion.*", { 100, 120, 600, 35000 } },
    { "relational.*", { 100, 120, 600, 30000 } },
    { "math.*_half", { 200, 300, 600, 600 } },
    { "math.*", { 200, 300, 2000, 200000 } },
    { "storage.*", { 200, 300, 1000, 40000 } },
    { "*", { 100, 200, 1000, 5000 } },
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
    while (level < options->level && cap > most_inputs[level])
        level++;
    return level;
}

uint64_t estimated_cost(const char *name, const clv_options *options)
{
    size_t row = 0;

    while (fnmatch(costs[row].pattern, name, 0) != 0)
        row++;
    return costs[row].milliseconds[level_in_effect(options) - CLV_SMOKE];
}
