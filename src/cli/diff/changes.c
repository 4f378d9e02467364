#include "diff/changes.h"

#include "results/accuracy.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The file keeps four digits of a binade's error. */
static const double least_move = 0.01, least_relative_move = 0.002;

static bool has_breach(const json_t *record, const json_t *wanted)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);

        if (count_at(breach, "width") == count_at(wanted, "width") &&
            !strcmp(text_at(breach, "rule"), text_at(wanted, "rule")))
            return true;
    }
    return false;
}

char *breaches_beyond(const json_t *record, const json_t *other, uint32_t left_out)
{
    const json_t *breaches = json_object_get(record, "breaches");
    const char *rule = NULL;
    struct string text;
    FILE *out = string_open(&text);

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);
        uint64_t width = count_at(breach, "width");
        bool is_new_rule = !rule || strcmp(rule, text_at(breach, "rule")) != 0;

        if (!count_at(breach, "count") || has_breach(other, breach) ||
            (width <= CLV_MAX_LANES && left_out & CLV_WIDTH(width)))
            continue;
        if (is_new_rule)
            fprintf(out, "%s%s", rule ? "; " : "", text_at(breach, "rule"));
        if (width)
            fprintf(out, "%s%" PRIu64, is_new_rule ? " at width " : ", ", width);
        rule = text_at(breach, "rule");
    }
    return string_close(&text);
}

/* 0 for a move too small to tell. */
static double move_between(double old, double new)
{
    double least = old < new ? old : new;
    double move = old == new ? 0 : (old < new ? new : old) - least;

    return move >= least_move && move >= least * least_relative_move ? move : 0;
}

struct binade_move {
    double size;
    bool is_negative;
    struct binade old, new;
    size_t count; /* of the binades that moved */
};

/* Each list rises by exponent. */
static void find_largest_move(struct binade_move *largest, const json_t *old, const json_t *new,
                              bool is_negative)
{
    const json_t *olds = binades_of(old, is_negative), *news = binades_of(new, is_negative);
    struct binade a, b;

    for (size_t i = 0, k = 0; binade_at(olds, i, &a) && binade_at(news, k, &b);) {
        double size = a.exponent == b.exponent ? move_between(a.ulp, b.ulp) : 0;

        largest->count += size > 0;
        if (size > largest->size)
            *largest = (struct binade_move){ size, is_negative, a, b, largest->count };
        i += a.exponent <= b.exponent;
        k += b.exponent <= a.exponent;
    }
}

static void write_change(FILE *out, const json_t *old, const json_t *new)
{
    double before = ulp_of(json_object_get(old, "worst_ulp"));
    double after = ulp_of(json_object_get(new, "worst_ulp"));
    struct binade_move largest = { 0 };

    find_largest_move(&largest, old, new, false);
    find_largest_move(&largest, old, new, true);
    if (move_between(before, after) > 0)
        fprintf(out, "%s: %.4g -> %.4g ULP", after > before ? "worse" : "better", before, after);
    else if (largest.count)
        fprintf(out, "still %.4g ULP at worst", after);
    if (ftell(out) && isfinite(bound_of(new)))
        fprintf(out, ", bound %.4g", bound_of(new));
    if (largest.count)
        fprintf(out, "; %zu binade%s moved, most at %s2^%d: %.4g -> %.4g", largest.count,
                largest.count == 1 ? "" : "s", largest.is_negative ? "-" : "", largest.new.exponent,
                largest.old.ulp, largest.new.ulp);
}

char *accuracy_change(const json_t *old, const json_t *new)
{
    struct string text;

    string_open(&text);
    if (json_object_get(old, "accuracy") && json_object_get(new, "accuracy"))
        write_change(text.file, json_object_get(old, "accuracy"), json_object_get(new, "accuracy"));
    return string_close(&text);
}
