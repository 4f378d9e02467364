/* Timings that moved between two runs. */
#include "report/diff.h"

#include <inttypes.h>
#include <math.h>

/* A kernel's best time must leave the range from the other run's best to its mean, by this ratio
 * and by this many seconds a launch. */
static const double least_ratio = 1.1, least_launch_seconds = 20e-6;

/* A case's whole time includes its build, which a cache may spare. */
static const double least_case_ratio = 10, least_case_seconds = 5;

static bool is_beyond_noise(const json_t *fast, const json_t *slow)
{
    double usual = fmax(clv_number_at(fast, "mean_ns"), clv_number_at(fast, "best_ns"));
    double gap = clv_number_at(slow, "best_ns") - usual;

    return clv_number_at(fast, "best_ns") > 0 && gap > usual * (least_ratio - 1) &&
           gap * 1e-9 * (double)clv_count_at(slow, "elements") >=
               least_launch_seconds * (double)clv_count_at(slow, "launches");
}

static void add_move(struct clv_time_move *move, double old, double new, const char *unit)
{
    double ratio = new > old ? new / old : old / new;

    clv_text_add(&move->words, "%.3g -> %.3g %s, %.*f times %s", old, new, unit, (ratio < 10),
                 ratio, (new > old) ? "slower" : "faster");
    move->ratio = fmax(move->ratio, new / old);
}

static void compare_kernels(struct clv_time_move *move, const json_t *olds, const json_t *news)
{
    for (size_t i = 0; i < json_array_size(news) && i < CLV_WIDTH_COUNT; i++) {
        const json_t *new = json_array_get(news, i), *old = clv_timing_at_width(olds, new);

        if (!old || !(is_beyond_noise(old, new) || is_beyond_noise(new, old)))
            continue;
        clv_text_add(&move->words, "%swidth %" PRIu64 ": ", move->words.length ? "; " : "",
                     clv_count_at(new, "width"));
        add_move(move, clv_number_at(old, "best_ns"), clv_number_at(new, "best_ns"), "ns");
    }
}

struct clv_time_move clv_compare_times(const json_t *old, const json_t *new)
{
    double before = clv_number_at(old, "seconds"), after = clv_number_at(new, "seconds");
    double least = fmin(before, after), most = fmax(before, after);
    struct clv_time_move move = { 0 };

    if (json_object_get(old, "timings") && json_object_get(new, "timings"))
        compare_kernels(&move, json_object_get(old, "timings"), json_object_get(new, "timings"));
    else if (clv_count_at(new, "inputs") &&
             clv_count_at(old, "inputs") == clv_count_at(new, "inputs") &&
             clv_count_at(old, "recalled_blocks") == clv_count_at(new, "recalled_blocks") &&
             least > 0 && most >= least * least_case_ratio && most - least >= least_case_seconds)
        add_move(&move, before, after, "s");
    return move;
}
