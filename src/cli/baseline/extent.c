#include "baseline/extent.h"

#include "results/accuracy.h"
#include "results/plain.h"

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

const char *extent_key(char key[EXTENT_KEY_SIZE], const char *rule, uint64_t width)
{
    snprintf(key, EXTENT_KEY_SIZE, "%.40s@%" PRIu64, rule, width);
    return key;
}

uint64_t step_at(const json_t *steps, size_t index)
{
    return (uint64_t)json_integer_value(json_array_get(steps, index));
}

uint64_t last_step(const json_t *steps)
{
    return step_at(steps, json_array_size(steps) - 1);
}

static json_t *steps_ending(const json_t *lower, size_t count, uint64_t last)
{
    json_t *steps = need(json_array());

    for (size_t i = 0; i < count && i < CLV_LOWER_LEVELS; i++)
        push(steps, count_value(step_at(lower, i)));
    push(steps, count_value(last));
    return steps;
}

static bool breaks(const json_t *record, const char *rule)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (!strcmp(text_at(json_array_get(breaches, i), "rule"), rule))
            return true;
    return false;
}

/* 0 unless some error is beyond the bound. */
static double worst_of(const json_t *record)
{
    const json_t *accuracy = json_object_get(record, "accuracy");
    double worst = fmin(ulp_of(json_object_get(accuracy, "worst_ulp")), 1e308);

    return breaks(record, "ulp") || worst > bound_of(accuracy) ? worst : 0;
}

/* The inputs of a range are some of those up to its end. */
static json_t *measure(const json_t *record, const struct conditions *run)
{
    const json_t *levels = json_object_get(record, "level_inputs");
    const json_t *breaches = json_object_get(record, "breaches");
    json_t *extent = need(json_object());
    json_t *counts = put(extent, "counts", json_object());
    /* Where some results change from one launch to the next, so may any. */
    bool is_steady = !breaks(record, "intermittent");
    char key[EXTENT_KEY_SIZE];

    put(extent, "inputs",
        steps_ending(levels, json_array_size(levels),
                     run->first_index + count_at(record, "inputs")));
    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i), *steady = is_steady ? breach : NULL;

        if (count_at(breach, "count"))
            put(counts, extent_key(key, text_at(breach, "rule"), count_at(breach, "width")),
                steps_ending(json_object_get(steady, "level_counts"), json_array_size(levels),
                             count_at(steady, "count") - count_at(steady, "varying")));
    }
    if (is_steady && worst_of(record) > 0)
        put(extent, "worst", json_real(worst_of(record)));
    put(extent, "seed", count_value(run->seed));
    put(extent, "release", text_value(run->release));
    put(extent, "options", count_value(run->options));
    return extent;
}

json_t *extent_of(const json_t *record, const struct conditions *run)
{
    return run->has_given_inputs || run->first_index ? NULL : measure(record, run);
}

json_t *extent_with(const json_t *extents, const char *key)
{
    for (size_t i = 0; i < json_array_size(extents); i++)
        if (json_object_get(json_object_get(json_array_get(extents, i), "counts"), key))
            return json_array_get(extents, i);
    return NULL;
}

/* NULL if the same inputs would give the same counts. */
static const char *what_is_unlike(const json_t *extent, const struct conditions *run)
{
    return count_at(extent, "options") != run->options             ? "the options differ"
           : count_at(extent, "seed") != run->seed                 ? "the seed differs"
           : strcmp(text_at(extent, "release"), run->release) != 0 ? "the release differs"
                                                                   : NULL;
}

bool extent_is_reached(const json_t *extent, const char *key, const json_t *record,
                       const struct conditions *run)
{
    const json_t *inputs = json_object_get(extent, "inputs");
    const json_t *counts = json_object_get(json_object_get(extent, "counts"), key);
    uint64_t least = what_is_unlike(extent, run) ? FREQUENT : 1, ran = count_at(record, "inputs");

    if (run->has_given_inputs || run->first_index || count_at(extent, "options") != run->options)
        return false;
    if (!last_step(counts))
        return ran >= last_step(inputs) && !run->has_caps &&
               !json_is_false(json_object_get(record, "contended"));
    for (size_t i = 0; i < json_array_size(inputs); i++)
        if (step_at(inputs, i) <= ran && step_at(counts, i) >= (step_at(inputs, i) ? least : 1))
            return !run->has_caps;
    return false;
}

static void compare_counts(struct growth *growth, const json_t *seen, const json_t *known,
                           const char *key, bool is_alike)
{
    const json_t *ran = json_object_get(seen, "inputs"), *had = json_object_get(known, "inputs");
    const json_t *now = json_object_get(json_object_get(seen, "counts"), key);
    const json_t *before = json_object_get(json_object_get(known, "counts"), key);

    for (size_t i = json_array_size(ran); i--;) {
        uint64_t inputs = step_at(ran, i), most;
        size_t k = 0;

        while (k < json_array_size(had) && step_at(had, k) < inputs)
            k++;
        if (k == json_array_size(had))
            continue;
        most = step_at(before, k);
        if (!is_alike)
            most += most + (inputs / 4 < MOST_BY_CHANCE ? inputs / 4 : MOST_BY_CHANCE);
        if (step_at(now, i) <= most)
            continue;
        if (!json_object_size(growth->keys))
            push_sentence(growth->clauses,
                          "%s has grown from %" PRIu64 " to %" PRIu64 " mismatches in %" PRIu64
                          " inputs",
                          key, step_at(before, k), step_at(now, i), inputs);
        put(growth->keys, key, json_true());
        return;
    }
}

static void find_caveat(struct growth *growth, const json_t *seen, const json_t *known,
                        const struct conditions *run)
{
    const json_t *ran = json_object_get(seen, "inputs"), *had = json_object_get(known, "inputs");
    uint64_t shared = 0;

    for (size_t i = 0; i < json_array_size(ran); i++)
        for (size_t k = 0; k < json_array_size(had); k++)
            shared = step_at(ran, i) == step_at(had, k) ? step_at(ran, i) : shared;
    if (what_is_unlike(known, run))
        snprintf(growth->caveat, sizeof growth->caveat, "%s, so only a large growth would show",
                 what_is_unlike(known, run));
    else if (last_step(ran) != shared || run->first_index)
        snprintf(growth->caveat, sizeof growth->caveat,
                 "the inputs differ, so only %" PRIu64 " of the %" PRIu64 " compare exactly",
                 run->first_index ? 0 : shared, last_step(ran) - run->first_index);
}

/* These belong to the whole case, so the most that any extent allows is what counts. */
static void compare_whole(struct growth *growth, const json_t *seen, const json_t *extents,
                          const struct conditions *run)
{
    uint64_t ran = last_step(json_object_get(seen, "inputs")), had = UINT64_MAX;
    double worst = 0;

    for (size_t i = 0; i < json_array_size(extents); i++) {
        const json_t *known = json_array_get(extents, i);
        uint64_t inputs = last_step(json_object_get(known, "inputs"));

        had = inputs < had ? inputs : had;
        if (inputs >= ran && !what_is_unlike(known, run))
            worst = fmax(worst, number_at(known, "worst"));
    }
    if (worst > 0 && number_at(seen, "worst") / worst_margin > worst)
        push_sentence(growth->clauses, "the worst error has grown from %.4g to %.4g ULP", worst,
                      number_at(seen, "worst"));
    if (ran == run->first_index && had && had != UINT64_MAX && !run->builds_only)
        push_sentence(growth->clauses, "it no longer runs any input, of %" PRIu64, had);
}

/* Then none of its counts was steady, though a later run's may happen to be. */
static bool was_intermittent(const json_t *extent)
{
    json_t *counts = json_object_get(extent, "counts");

    for (void *item = json_object_iter(counts); item; item = json_object_iter_next(counts, item))
        if (!strncmp(json_object_iter_key(item), "intermittent@", strlen("intermittent@")))
            return true;
    return false;
}

struct growth growth_of(const json_t *record, const struct conditions *run, const json_t *extents)
{
    struct growth growth = { need(json_object()), need(json_array()), "" };
    json_t *seen = measure(record, run), *counts = json_object_get(seen, "counts");

    for (void *item = json_object_iter(counts); item; item = json_object_iter_next(counts, item)) {
        const char *key = json_object_iter_key(item);
        const json_t *known = run->has_given_inputs ? NULL : extent_with(extents, key);

        if (!known) {
            snprintf(growth.caveat, sizeof growth.caveat, "%s, so growth would not show",
                     run->has_given_inputs ? "the inputs were given" : "no extent is recorded");
            continue;
        }
        if ((!last_step(json_object_iter_value(item)) || was_intermittent(known)) &&
            !*growth.caveat)
            snprintf(growth.caveat, sizeof growth.caveat,
                     "its count varies from run to run, so growth would not show");
        if (!was_intermittent(known))
            compare_counts(&growth, seen, known, key, !what_is_unlike(known, run));
        find_caveat(&growth, seen, known, run);
    }
    if (json_object_size(growth.keys) > 1)
        push_sentence(growth.clauses, "%zu more counts have grown too",
                      json_object_size(growth.keys) - 1);
    if (!run->has_given_inputs)
        compare_whole(&growth, seen, extents, run);
    json_decref(seen);
    return growth;
}

void growth_free(struct growth *growth)
{
    json_decref(growth->keys);
    json_decref(growth->clauses);
}
