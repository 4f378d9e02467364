#include "report/reports.h"

#include "results/baseline/extent.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* The file keeps four digits of a binade's error. */
static const double least_move = 0.01, least_relative_move = 0.002;

static bool has_breach(const json_t *record, const json_t *wanted)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);

        if (clv_count_at(breach, "width") == clv_count_at(wanted, "width") &&
            !strcmp(clv_string_at(breach, "rule"), clv_string_at(wanted, "rule")))
            return true;
    }
    return false;
}

/* The rules and widths that `record` breaks and `other` does not, even waived. Those at the widths
 * `left_out`, as CLV_WIDTH() bits, do not count. */
static struct clv_text breaches_beyond(const json_t *record, const json_t *other, uint32_t left_out)
{
    const json_t *breaches = json_object_get(record, "breaches");
    const char *rule = NULL;
    struct clv_text text = { 0 };
    struct clv_text *out = &text;

    for (size_t i = 0; i < json_array_size(breaches); i++) {
        const json_t *breach = json_array_get(breaches, i);
        uint64_t width = clv_count_at(breach, "width");
        bool is_new_rule = !rule || strcmp(rule, clv_string_at(breach, "rule")) != 0;

        if (!clv_count_at(breach, "count") || has_breach(other, breach) ||
            (width <= CLV_MAX_LANES && left_out & CLV_WIDTH(width)))
            continue;
        if (is_new_rule)
            clv_text_add(out, "%s%s", rule ? "; " : "", clv_string_at(breach, "rule"));
        if (width)
            clv_text_add(out, "%s%" PRIu64, is_new_rule ? " at width " : ", ", width);
        rule = clv_string_at(breach, "rule");
    }
    return text;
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
    struct clv_binade_error old, new;
    size_t count; /* of the binades that moved */
};

/* Each list rises by exponent. */
static void find_largest_move(struct binade_move *largest, const json_t *old, const json_t *new,
                              bool is_negative)
{
    const json_t *olds = clv_binades_of(old, is_negative), *news = clv_binades_of(new, is_negative);
    struct clv_binade_error a, b;

    for (size_t i = 0, k = 0; clv_binade_at(olds, i, &a) && clv_binade_at(news, k, &b);) {
        double size = a.exponent == b.exponent ? move_between(a.ulp, b.ulp) : 0;

        largest->count += size > 0;
        if (size > largest->size)
            *largest = (struct binade_move){ size, is_negative, a, b, largest->count };
        i += a.exponent <= b.exponent;
        k += b.exponent <= a.exponent;
    }
}

static void write_change(struct clv_text *out, const json_t *old, const json_t *new)
{
    double before = clv_ulp_of(json_object_get(old, "worst_ulp"));
    double after = clv_ulp_of(json_object_get(new, "worst_ulp"));
    struct binade_move largest = { 0 };

    find_largest_move(&largest, old, new, false);
    find_largest_move(&largest, old, new, true);
    if (move_between(before, after) > 0)
        clv_text_add(out, "%s: %.4g -> %.4g ULP", after > before ? "worse" : "better", before,
                     after);
    else if (largest.count)
        clv_text_add(out, "still %.4g ULP at worst", after);
    if (out->length && isfinite(clv_bound_of(new)))
        clv_text_add(out, ", bound %.4g", clv_bound_of(new));
    if (largest.count)
        clv_text_add(out, "; %zu binade%s moved, most at %s2^%d: %.4g -> %.4g", largest.count,
                     largest.count == 1 ? "" : "s", largest.is_negative ? "-" : "",
                     largest.new.exponent, largest.old.ulp, largest.new.ulp);
}

/* Empty if nothing moved. */
static struct clv_text accuracy_change(const json_t *old, const json_t *new)
{
    struct clv_text text = { 0 };

    if (json_object_get(old, "accuracy") && json_object_get(new, "accuracy"))
        write_change(&text, json_object_get(old, "accuracy"), json_object_get(new, "accuracy"));
    return text;
}

/* Compares what the driver did, so baselines play no part. */

enum kind {
    BROKE,
    FAILS_ANEW,
    GREW,
    LOST,
    UNCHECKED,
    MENDED,
    PARTLY_MENDED,
    MOVED,
    CHANGED,
    NEW_BITS,
    UNLIKE,
    LEFT_OUT,
    ADDED,
    REMOVED,
    KIND_COUNT
};

static const struct {
    const char *title;
    const char *tally; /* after a count */
    enum clv_exit_status status;
    size_t most_shown; /* 0: all */
} kinds[KIND_COUNT] = {
    [BROKE] = { "Broke", "broke", CLV_EXIT_FAILED, 0 },
    [FAILS_ANEW] = { "Fails in a new way", "failing in a new way", CLV_EXIT_FAILED, 0 },
    [GREW] = { "Got worse", "worse", CLV_EXIT_FAILED, 0 },
    [LOST] = { "Now skipped", "now skipped", CLV_EXIT_FAILED, 0 },
    [UNCHECKED] = { "Could not be checked", "not checked", CLV_EXIT_TROUBLE, 0 },
    [MENDED] = { "Mended", "mended", CLV_EXIT_PASSED, 0 },
    [PARTLY_MENDED] = { "Partly mended", "partly mended", CLV_EXIT_PASSED, 0 },
    [MOVED] = { "Accuracy moved", "moved in accuracy", CLV_EXIT_PASSED, 0 },
    [CHANGED] = { "Other changes", "otherwise changed", CLV_EXIT_PASSED, 0 },
    [UNLIKE] = { "Failures that could have grown unseen", "not compared in full", CLV_EXIT_PASSED,
                 10 },
    [NEW_BITS] = { "The driver's bits changed", "with other bits", CLV_EXIT_PASSED, 0 },
    [LEFT_OUT] = { "Left out for lack of time", "left out", CLV_EXIT_PASSED, 10 },
    [ADDED] = { "Only in the new run", "added", CLV_EXIT_PASSED, 10 },
    [REMOVED] = { "Only in the old run", "removed", CLV_EXIT_PASSED, 10 },
};

struct findings {
    struct clv_text lines[KIND_COUNT];
    size_t counts[KIND_COUNT];
    struct clv_conditions old, new;
};

static void note(struct findings *findings, enum kind kind, const char *name, const char *change,
                 const char *detail)
{
    struct clv_text *out = &findings->lines[kind];

    if (++findings->counts[kind] > kinds[kind].most_shown && kinds[kind].most_shown)
        return;
    clv_text_put(out, "  ");
    clv_text_add_plain(out, name, "");
    clv_text_add(out, "%*s", strlen(name) < 36 ? 37 - (int)strlen(name) : 1, "");
    clv_text_add_plain(out, change, "");
    clv_text_put(out, *change && *detail ? "; " : "");
    clv_text_add_plain(out, detail, "");
    clv_text_add_char(out, '\n');
}

static void note_replay(struct findings *findings, enum kind kind, const json_t *record)
{
    if (!*clv_first_replay(record))
        return;
    clv_text_put(&findings->lines[kind], "      ");
    clv_text_add_plain(&findings->lines[kind], clv_first_replay(record), "");
    clv_text_add_char(&findings->lines[kind], '\n');
}

static bool was_run(clv_verdict verdict)
{
    return verdict == CLV_PASS || verdict == CLV_UNJUDGED || clv_is_driver_fault(verdict);
}

static bool is_unchecked(clv_verdict verdict)
{
    return !was_run(verdict) && verdict != CLV_SKIP;
}

/* For verdicts that differ, or a case that is new. */
static enum kind kind_of_change(const struct clv_merged_case *old, clv_verdict now)
{
    bool was_fault = old && clv_is_driver_fault(old->verdict);

    if (clv_is_driver_fault(now))
        return was_fault ? FAILS_ANEW : BROKE;
    if (is_unchecked(now))
        return UNCHECKED;
    if (!old)
        return ADDED;
    if (now == CLV_SKIP && was_run(old->verdict))
        return LOST;
    return was_fault && now == CLV_PASS ? MENDED : CHANGED;
}

static void note_verdicts(struct findings *findings, enum kind kind, const json_t *old,
                          const json_t *new)
{
    struct clv_text detail =
        kind == MENDED ? breaches_beyond(old, new, findings->new.untried_widths)
        : clv_count_at(new, "mismatch_count") ? breaches_beyond(new, NULL, 0)
                                              : clv_format("%s", clv_string_at(new, "message"));
    struct clv_text change = { 0 };

    if (kind == MENDED && !detail.length && clv_count_at(old, "mismatch_count"))
        kind = CHANGED; /* the fault was only waived, or not looked for */
    clv_text_add(&change, "%s -> %s", old ? clv_string_at(old, "verdict") : "absent",
                 clv_string_at(new, "verdict"));
    note(findings, kind, clv_string_at(new, "case"), clv_text_string(&change),
         clv_text_string(&detail));
    note_replay(findings, kind, new);
    clv_text_free(&change);
    clv_text_free(&detail);
}

static void note_if_any(struct findings *findings, enum kind kind, const json_t *record,
                        struct clv_text sentence)
{
    if (sentence.length)
        note(findings, kind, clv_string_at(record, "case"), "", sentence.chars);
    clv_text_free(&sentence);
}

/* Gives whether the failure has grown. */
static bool compare_extents(struct findings *findings, const json_t *old, const json_t *new)
{
    json_t *extents = clv_json_array(), *extent = clv_extent_of(old, &findings->old);
    struct clv_growth growth;
    bool has_grown;

    if (extent)
        clv_push(extents, extent);
    growth = clv_growth_of(new, &findings->new, extents);
    has_grown = json_array_size(growth.clauses);
    note_if_any(findings, GREW, new, clv_joined(growth.clauses, "; "));
    if (!has_grown && *growth.caveat)
        note(findings, UNLIKE, clv_string_at(new, "case"), "", growth.caveat);
    clv_growth_free(&growth);
    json_decref(extents);
    return has_grown;
}

static void compare_like_verdicts(struct findings *findings, const json_t *old, const json_t *new)
{
    size_t before = findings->counts[FAILS_ANEW];

    note_if_any(findings, FAILS_ANEW, new, breaches_beyond(new, old, 0));
    if (clv_verdict_of(new) == CLV_FAIL && findings->counts[FAILS_ANEW] == before &&
        compare_extents(findings, old, new))
        return;
    if (!json_is_true(json_object_get(new, "lower_bound")))
        note_if_any(findings, PARTLY_MENDED, new,
                    breaches_beyond(old, new, findings->new.untried_widths));
    if (clv_final_status_of(new) == CLV_FINAL_GROSS && clv_final_status_of(old) != CLV_FINAL_GROSS)
        note(findings, CHANGED, clv_string_at(new, "case"), "", clv_string_at(new, "message"));
}

/* Where the old run has no digest of the same inputs, the new one's digest file has the answer. */
static bool have_other_bits(const json_t *old, const json_t *new)
{
    const json_t *before = json_object_get(old, "digest"), *now = json_object_get(new, "digest");

    if (json_equal(json_object_get(before, "inputs"), json_object_get(now, "inputs")))
        return !json_equal(before, now);
    return !strcmp(clv_string_at(new, "bits"), clv_bits_names[CLV_BITS_CHANGED]);
}

static void compare_case(struct findings *findings, struct clv_merged *old_run,
                         struct clv_merged *new_run, const struct clv_merged_case *entry)
{
    const struct clv_merged_case *earlier = clv_merged_find(old_run, entry->name);
    json_t *old = earlier ? clv_merged_record(old_run, earlier) : NULL;
    json_t *new = clv_merged_record(new_run, entry);
    size_t grown = findings->counts[GREW];

    if (clv_is_left_out(new))
        note(findings, LEFT_OUT, entry->name, "", "");
    else if (earlier && clv_is_driver_fault(earlier->verdict) && entry->verdict == CLV_PASS &&
             clv_is_shallower(new, new_run->shards.header) &&
             clv_count_at(new, "inputs") < clv_count_at(old, "inputs"))
        note_verdicts(findings, CHANGED, old, new);
    else if (!earlier || earlier->verdict != entry->verdict || is_unchecked(entry->verdict))
        note_verdicts(findings, kind_of_change(earlier, entry->verdict), old, new);
    else
        compare_like_verdicts(findings, old, new);
    if (findings->counts[GREW] == grown)
        note_if_any(findings, MOVED, new, accuracy_change(old, new));
    if (have_other_bits(old, new))
        note(findings, NEW_BITS, entry->name, "", "");
    json_decref(old);
    json_decref(new);
}

static void show_runs(struct clv_text *out, struct clv_merged *old, struct clv_merged *new)
{
    clv_text_put(out, "old: ");
    clv_show_origin(out, old->shards.header);
    clv_text_put(out, "new: ");
    clv_show_origin(out, new->shards.header);
    if (strcmp(clv_string_at(old->shards.header, "plan"),
               clv_string_at(new->shards.header, "plan")) != 0)
        clv_text_put(
            out, "The plans differ, so a change may come from the inputs and not the driver.\n");
}

/* Frees them too. */
static enum clv_exit_status show_findings(struct clv_text *out, struct findings *findings,
                                          size_t case_count)
{
    enum clv_exit_status status = CLV_EXIT_PASSED;
    const char *separator = ": ";

    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        size_t count = findings->counts[kind], most = kinds[kind].most_shown;

        if (count)
            clv_text_add(out, "\n%s (%zu):\n%s", kinds[kind].title, count,
                         clv_text_string(&findings->lines[kind]));
        if (most && count > most)
            clv_text_add(out, "  and %zu more\n", count - most);
        if (count && status == CLV_EXIT_PASSED)
            status = kinds[kind].status;
        clv_text_free(&findings->lines[kind]);
    }
    clv_text_add(out, "\n%zu case%s", case_count, case_count == 1 ? "" : "s");
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        if (findings->counts[kind]) {
            clv_text_add(out, "%s%zu %s", separator, findings->counts[kind], kinds[kind].tally);
            separator = ", ";
        }
    }
    clv_text_put(out, *separator == ':' ? ": no change\n" : "\n");
    return status;
}

enum clv_exit_status clv_show_differences(struct clv_text *out, struct clv_merged *old,
                                          struct clv_merged *new)
{
    struct findings findings = { .old = clv_conditions_of(old->shards.header),
                                 .new = clv_conditions_of(new->shards.header) };
    enum clv_exit_status status;

    show_runs(out, old, new);

    for (size_t i = 0; i < new->count; i++)
        compare_case(&findings, old, new, &new->cases[i]);
    for (size_t i = 0; i < old->count; i++) {
        const char *verdict = clv_verdict_name(old->cases[i].verdict);

        if (!clv_merged_find(new, old->cases[i].name))
            note(&findings, REMOVED, old->cases[i].name, verdict ? verdict : "", "");
    }
    status = show_findings(out, &findings, new->count + findings.counts[REMOVED]);
    if (status == CLV_EXIT_PASSED &&
        findings.counts[ADDED] == new->count &&findings.counts[REMOVED]) {
        clv_notice("the runs have no case in common");
        return CLV_EXIT_TROUBLE;
    }
    return status == CLV_EXIT_PASSED && json_array_size(new->gaps) ? CLV_EXIT_TROUBLE : status;
}
