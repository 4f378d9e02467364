#include "session/estimate.h"

#include "os/threads.h"

#include <math.h>

/* A guess counts as much as this many seconds of results. */
static const double guess_weight = 3;

/* Of a case's costs, as seen on PoCL and on an H100. */
static const struct {
    double build, run;
} on_cpu = { 0.7, 1 }, on_gpu = { 0.4, 0.1 };

static struct clv_family_estimate *family_of(struct clv_estimate *estimate, struct clv_case_id id)
{
    struct clv_family_estimate *own = estimate->families;

    while (own->family && own->family != id.family &&
           own + 1 < estimate->families + CLV_MOST_ESTIMATED_FAMILIES)
        own++;
    own->family = id.family;
    return own;
}

/* A sweep has its worker's share of the cores. A race has the device while the others wait. */
static double guess(const struct clv_estimate *estimate, struct clv_case_id id,
                    const clv_options *options)
{
    const struct clv_case_info info = clv_case_info(id);
    struct clv_cost cost = clv_case_cost(id, options);
    double run = (estimate->is_cpu ? on_cpu : on_gpu).run * cost.run * (double)estimate->workers /
                 (double)(info.races ? 2 : estimate->cores);

    if (info.types & estimate->unusable_types)
        return 0;
    return ((estimate->is_cpu ? on_cpu : on_gpu).build * cost.build + run) / 1e3;
}

void clv_estimate_add(struct clv_estimate *estimate, struct clv_case_id id,
                      const clv_options *options, int count)
{
    family_of(estimate, id)->left += count * guess(estimate, id, options);
}

void clv_estimate_learn(struct clv_estimate *estimate, struct clv_case_id id,
                        const clv_options *options, double seconds)
{
    struct clv_family_estimate *own = family_of(estimate, id);
    double guessed = guess(estimate, id, options);

    own->left -= guessed;
    own->done += guessed;
    own->measured += seconds;
}

double clv_seconds_left(const struct clv_estimate *estimate)
{
    const struct clv_family_estimate *end = estimate->families + CLV_MOST_ESTIMATED_FAMILIES;
    double done = guess_weight, measured = guess_weight, left = 0;
    double elapsed = guess_weight / (double)estimate->workers;

    for (const struct clv_family_estimate *own = estimate->families; own < end; own++) {
        done += own->done;
        measured += own->measured;
    }
    /* A family that has not begun is taken to be as far from its costs as the rest. */
    for (const struct clv_family_estimate *own = estimate->families; own < end; own++)
        left += own->left * (own->measured + guess_weight * measured / done) /
                (own->done + guess_weight);
    measured += estimate->building;
    if (measured > guess_weight)
        elapsed += clv_seconds() - estimate->started;
    /* A build that is far past its cost is likely to go on for a while yet. */
    return fmax(left * elapsed / measured, estimate->oldest_build / 2);
}

void clv_write_duration(struct clv_text *text, double seconds)
{
    if (seconds < 100)
        clv_text_add(text, "%.0f s", fmax(seconds, 1));
    else if (seconds < 6000)
        clv_text_add(text, "%.0f min", seconds / 60);
    else
        clv_text_add(text, seconds < 36000 ? "%.1f h" : "%.0f h", seconds / 3600);
}
