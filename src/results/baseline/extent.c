#include "results/baseline/extent.h"

#include "results/status.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    /* Under another seed, a fault this frequent still shows, */
    FREQUENT = 32,
    /* and a count may double, and gain a few edges that each come in many arrangements. */
    MOST_BY_CHANCE = 480
};

/* A line keeps four digits. */
static const double worst_margin = 1.001;

const char *clv_extent_key(char key[CLV_EXTENT_KEY_SIZE], const char *rule, uint64_t width)
{
    snprintf(key, CLV_EXTENT_KEY_SIZE, "%.40s@%" PRIu64, rule, width);
    return key;
}

uint64_t clv_step_at(const json_t *steps, size_t index)
{
    return (uint64_t)json_integer_value(json_array_get(steps, index));
}

uint64_t clv_last_step(const json_t *steps)
{
    return clv_step_at(steps, json_array_size(steps) - 1);
}

static json_t *steps_ending(const json_t *lower, size_t count, uint64_t last)
{
    json_t *steps = clv_json_array();

    for (size_t i = 0; i < count && i < CLV_LOWER_LEVELS; i++)
        clv_push(steps, clv_json_count(clv_step_at(lower, i)));
    clv_push(steps, clv_json_count(last));
    return steps;
}

static bool breaks(const json_t *record, const char *rule)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (!strcmp(clv_string_at(json_array_get(breaches, i), "rule"), rule))
            return true;
    return false;
}

/* 0 unless some error is beyond the bound. */
static double worst_of(const json_t *record)
{
    const json_t *accuracy = json_object_get(record, "accuracy");
    double worst = fmin(clv_ulp_of(json_object_get(accuracy, "worst_ulp")), 1e308);

    return breaks(record, "ulp") || worst > clv_bound_of(accuracy) ? worst : 0;
}

/* The inputs of a range are some of those up to its end. */
static json_t *measure(const json_t *record, const struct clv_conditions *run)
{
    const json_t *levels = json_object_get(record, "level_inputs");
    const json_t *breaches = json_object_get(record, "breaches");
    json_t *extent = clv_json_object();
    json_t *counts = clv_put(extent, "counts", json_object());
    /* Where some results change from one launch to the next, so may any. */
    bool is_steady = !breaks(record, "intermittent");
    char key[CLV_EXTENT_KEY_SIZE];

    clv_put(extent, "inputs",
            steps_ending(levels, json_array_size(levels),
                         run->first_index + clv_count_at(record, "inputs")));
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i), *steady = is_steady ? breach : NULL;

        if (clv_count_at(breach, "count"))
            clv_put(
                counts,
                clv_extent_key(key, clv_string_at(breach, "rule"), clv_count_at(breach, "width")),
                steps_ending(json_object_get(steady, "level_counts"), json_array_size(levels),
                             clv_count_at(steady, "count") - clv_count_at(steady, "varying")));
    }
    if (is_steady && worst_of(record) > 0)
        clv_put(extent, "worst", json_real(worst_of(record)));
    clv_put(extent, "seed", clv_json_count(run->seed));
    clv_put(extent, "release", clv_json_text(run->release));
    clv_put(extent, "options", clv_json_count(run->options));
    return extent;
}

json_t *clv_extent_of(const json_t *record, const struct clv_conditions *run)
{
    return run->has_given_inputs || run->first_index ? NULL : measure(record, run);
}

json_t *clv_extent_with(const json_t *extents, const char *key)
{
    for (size_t i = 0; i < json_array_size(extents); i++)
        if (json_object_get(json_object_get(json_array_get(extents, i), "counts"), key))
            return json_array_get(extents, i);
    return NULL;
}

/* NULL if the same inputs would give the same counts. */
static const char *what_is_unlike(const json_t *extent, const struct clv_conditions *run)
{
    return clv_count_at(extent, "options") != run->options               ? "the options differ"
           : clv_count_at(extent, "seed") != run->seed                   ? "the seed differs"
           : strcmp(clv_string_at(extent, "release"), run->release) != 0 ? "the release differs"
                                                                         : NULL;
}

bool clv_extent_is_reached(const json_t *extent, const char *key, const json_t *record,
                           const struct clv_conditions *run)
{
    const json_t *inputs = json_object_get(extent, "inputs");
    const json_t *counts = json_object_get(json_object_get(extent, "counts"), key);
    uint64_t least = what_is_unlike(extent, run) ? FREQUENT : 1,
             ran = clv_count_at(record, "inputs");

    if (run->has_given_inputs || run->first_index ||
        clv_count_at(extent, "options") != run->options)
        return false;
    if (!clv_last_step(counts))
        return ran >= clv_last_step(inputs) && !run->has_caps &&
               !json_is_false(json_object_get(record, "contended"));
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (clv_step_at(inputs, i) <= ran &&
            clv_step_at(counts, i) >= (clv_step_at(inputs, i) ? least : 1))
            return !run->has_caps;
    return false;
}

static void compare_counts(struct clv_growth *growth, const json_t *seen, const json_t *known,
                           const char *key, bool is_alike)
{
    const json_t *ran = json_object_get(seen, "inputs"), *had = json_object_get(known, "inputs");
    const json_t *now = json_object_get(json_object_get(seen, "counts"), key);
    const json_t *before = json_object_get(json_object_get(known, "counts"), key);

    for (size_t i = json_array_size(ran); i--;) {
        uint64_t inputs = clv_step_at(ran, i), most;
        size_t k = 0;

        while (k < json_array_size(had) && clv_step_at(had, k) < inputs)
            k++;
        if (k == json_array_size(had))
            continue;
        most = clv_step_at(before, k);
        if (!is_alike)
            most += most + (inputs / 4 < MOST_BY_CHANCE ? inputs / 4 : MOST_BY_CHANCE);
        if (clv_step_at(now, i) <= most)
            continue;
        if (!json_object_size(growth->keys))
            clv_push_format(growth->clauses,
                            "%s has grown from %" PRIu64 " to %" PRIu64 " mismatches in %" PRIu64
                            " inputs",
                            key, clv_step_at(before, k), clv_step_at(now, i), inputs);
        clv_put(growth->keys, key, json_true());
        return;
    }
}

static void find_caveat(struct clv_growth *growth, const json_t *seen, const json_t *known,
                        const struct clv_conditions *run)
{
    const json_t *ran = json_object_get(seen, "inputs"), *had = json_object_get(known, "inputs");
    uint64_t shared = 0;

    for (size_t i = 0; i < json_array_size(ran); i++)
        for (size_t k = 0; k < json_array_size(had); k++)
            shared = clv_step_at(ran, i) == clv_step_at(had, k) ? clv_step_at(ran, i) : shared;
    if (what_is_unlike(known, run))
        snprintf(growth->caveat, sizeof growth->caveat, "%s, so only a large growth would show",
                 what_is_unlike(known, run));
    else if (clv_last_step(ran) != shared || run->first_index)
        snprintf(growth->caveat, sizeof growth->caveat,
                 "the inputs differ, so only %" PRIu64 " of the %" PRIu64 " compare exactly",
                 run->first_index ? 0 : shared, clv_last_step(ran) - run->first_index);
}

/* These belong to the whole case, so the most that any extent allows is what counts. */
static void compare_whole(struct clv_growth *growth, const json_t *seen, const json_t *extents,
                          const struct clv_conditions *run)
{
    uint64_t ran = clv_last_step(json_object_get(seen, "inputs")), had = UINT64_MAX;
    double worst = 0;

    for (size_t i = 0; i < json_array_size(extents); i++) {
        const json_t *known = json_array_get(extents, i);
        uint64_t inputs = clv_last_step(json_object_get(known, "inputs"));

        had = inputs < had ? inputs : had;
        if (inputs >= ran && !what_is_unlike(known, run))
            worst = fmax(worst, clv_number_at(known, "worst"));
    }
    if (worst > 0 && clv_number_at(seen, "worst") / worst_margin > worst)
        clv_push_format(growth->clauses, "the worst error has grown from %.4g to %.4g ULP", worst,
                        clv_number_at(seen, "worst"));
    if (ran == run->first_index && had && had != UINT64_MAX && !run->builds_only)
        clv_push_format(growth->clauses, "it no longer runs any input, of %" PRIu64, had);
}

/* Then a count that it gives as varying had no steady part, though a later run's may happen to. */
static bool was_intermittent(const json_t *extent)
{
    json_t *counts = json_object_get(extent, "counts");

    for (void *item = json_object_iter(counts); item; item = json_object_iter_next(counts, item))
        if (!strncmp(json_object_iter_key(item), "intermittent@", strlen("intermittent@")))
            return true;
    return false;
}

struct clv_growth clv_growth_of(const json_t *record, const struct clv_conditions *run,
                                const json_t *extents)
{
    struct clv_growth growth = { clv_json_object(), clv_json_array(), "" };
    json_t *seen = measure(record, run), *counts = json_object_get(seen, "counts");

    for (void *item = json_object_iter(counts); item; item = json_object_iter_next(counts, item)) {
        const char *key = json_object_iter_key(item);
        const json_t *known = run->has_given_inputs ? NULL : clv_extent_with(extents, key);
        bool is_unsteady;

        if (!known) {
            snprintf(growth.caveat, sizeof growth.caveat, "%s, so growth would not show",
                     run->has_given_inputs ? "the inputs were given" : "no extent is recorded");
            continue;
        }
        is_unsteady = was_intermittent(known) &&
                      !clv_last_step(json_object_get(json_object_get(known, "counts"), key));
        if ((!clv_last_step(json_object_iter_value(item)) || is_unsteady) && !*growth.caveat)
            snprintf(growth.caveat, sizeof growth.caveat,
                     "its count varies from run to run, so growth would not show");
        if (!is_unsteady)
            compare_counts(&growth, seen, known, key, !what_is_unlike(known, run));
        find_caveat(&growth, seen, known, run);
    }
    if (json_object_size(growth.keys) > 1)
        clv_push_format(growth.clauses, "%zu more counts have grown too",
                        json_object_size(growth.keys) - 1);
    if (!run->has_given_inputs)
        compare_whole(&growth, seen, extents, run);
    json_decref(seen);
    return growth;
}

void clv_growth_free(struct clv_growth *growth)
{
    json_decref(growth->keys);
    json_decref(growth->clauses);
}
