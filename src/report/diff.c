#include "report/diff.h"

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
    TOO_SLOW,
    UNCHECKED,
    MENDED,
    PARTLY_MENDED,
    MOVED,
    SLOWER,
    FASTER,
    CHANGED,
    NEW_BITS,
    UNLIKE,
    LEFT_OUT,
    ADDED,
    REMOVED,
    KIND_COUNT
};

static const struct {
    const char *name; /* in JSON */
    const char *title;
    const char *tally; /* after a count */
    enum clv_exit_status status;
    size_t most_shown; /* 0: all */
} kinds[KIND_COUNT] = {
    [BROKE] = { "broke", "Broke", "broke", CLV_EXIT_FAILED, 0 },
    [FAILS_ANEW] = { "fails-anew", "Fails in a new way", "failing in a new way", CLV_EXIT_FAILED,
                     0 },
    [GREW] = { "worse", "Got worse", "worse", CLV_EXIT_FAILED, 0 },
    [LOST] = { "skipped", "Now skipped", "now skipped", CLV_EXIT_FAILED, 0 },
    [TOO_SLOW] = { "too-slow", "Slower than allowed", "too slow", CLV_EXIT_FAILED, 0 },
    [UNCHECKED] = { "unchecked", "Could not be checked", "not checked", CLV_EXIT_TROUBLE, 0 },
    [MENDED] = { "mended", "Mended", "mended", CLV_EXIT_PASSED, 0 },
    [PARTLY_MENDED] = { "partly-mended", "Partly mended", "partly mended", CLV_EXIT_PASSED, 0 },
    [MOVED] = { "accuracy", "Accuracy moved", "moved in accuracy", CLV_EXIT_PASSED, 0 },
    [SLOWER] = { "slower", "Slower", "slower", CLV_EXIT_PASSED, 0 },
    [FASTER] = { "faster", "Faster", "faster", CLV_EXIT_PASSED, 0 },
    [CHANGED] = { "other", "Other changes", "otherwise changed", CLV_EXIT_PASSED, 0 },
    [UNLIKE] = { "not-compared", "Failures that could have grown unseen", "not compared in full",
                 CLV_EXIT_PASSED, 10 },
    [NEW_BITS] = { "bits", "The driver's bits changed", "with other bits", CLV_EXIT_PASSED, 0 },
    [LEFT_OUT] = { "left-out", "Left out for lack of time", "left out", CLV_EXIT_PASSED, 10 },
    [ADDED] = { "added", "Only in the new run", "added", CLV_EXIT_PASSED, 10 },
    [REMOVED] = { "removed", "Only in the old run", "removed", CLV_EXIT_PASSED, 10 },
};

struct findings {
    json_t *changes[KIND_COUNT];
    size_t counts[KIND_COUNT];
    struct clv_conditions old, new;
    double max_slowdown;
};

static json_t *note(struct findings *findings, enum kind kind, const char *name, const char *change,
                    const char *detail)
{
    struct clv_text words = clv_format("%s%s%s", change, *change && *detail ? "; " : "", detail);
    json_t *object = clv_push(findings->changes[kind], json_object());

    findings->counts[kind]++;
    clv_put(object, "case", clv_json_text(name));
    clv_put(object, "kind", json_string(kinds[kind].name));
    clv_put(object, "title", json_string(kinds[kind].title));
    clv_put(object, "fails", json_boolean(kinds[kind].status == CLV_EXIT_FAILED));
    clv_put(object, "detail", clv_json_text(clv_text_string(&words)));
    clv_text_free(&words);
    return object;
}

static void show_change(struct clv_text *out, const json_t *change)
{
    const char *name = clv_string_at(change, "case"), *replay = clv_string_at(change, "replay");

    clv_text_put(out, "  ");
    clv_text_add_plain(out, name, "");
    clv_text_add(out, "%*s", strlen(name) < 36 ? 37 - (int)strlen(name) : 1, "");
    clv_text_add_plain(out, clv_string_at(change, "detail"), "");
    clv_text_put(out, *replay ? "\n      " : "");
    clv_text_add_plain(out, replay, "");
    clv_text_add_char(out, '\n');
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
    json_t *noted;

    if (kind == MENDED && !detail.length && clv_count_at(old, "mismatch_count"))
        kind = CHANGED; /* the fault was only waived, or not looked for */
    clv_text_add(&change, "%s -> %s", old ? clv_string_at(old, "verdict") : "absent",
                 clv_string_at(new, "verdict"));
    noted = note(findings, kind, clv_string_at(new, "case"), clv_text_string(&change),
                 clv_text_string(&detail));
    if (*clv_first_replay(new))
        clv_put(noted, "replay", clv_json_text(clv_first_replay(new)));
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

static void note_times(struct findings *findings, const json_t *old, const json_t *new)
{
    struct clv_time_move move = clv_compare_times(old, new);
    bool is_too_slow = findings->max_slowdown > 0 && move.ratio > findings->max_slowdown;

    if (move.words.length)
        clv_put(note(findings,
                     is_too_slow      ? TOO_SLOW
                     : move.ratio > 1 ? SLOWER
                                      : FASTER,
                     clv_string_at(new, "case"), "", move.words.chars),
                "ratio", json_real(fmin(move.ratio, 1e300)));
    clv_text_free(&move.words);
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
    note_times(findings, old, new);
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

static enum clv_exit_status show_findings(struct clv_text *out, const struct findings *findings,
                                          size_t case_count)
{
    enum clv_exit_status status = CLV_EXIT_PASSED;
    const char *separator = ": ";

    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        size_t count = findings->counts[kind], most = kinds[kind].most_shown;

        if (count)
            clv_text_add(out, "\n%s (%zu):\n", kinds[kind].title, count);
        for (size_t i = 0; i < count && (i < most || !most); i++)
            show_change(out, json_array_get(findings->changes[kind], i));
        if (most && count > most)
            clv_text_add(out, "  and %zu more\n", count - most);
        if (count && status == CLV_EXIT_PASSED)
            status = kinds[kind].status;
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

void clv_compare_runs(struct clv_text *out, struct clv_comparison *comparison)
{
    struct clv_merged *new = &comparison->runs[comparison->run_count - 1], *old = new - 1;
    struct findings findings = { .old = clv_conditions_of(old->shards.header),
                                 .new = clv_conditions_of(new->shards.header),
                                 .max_slowdown = comparison->max_slowdown };
    enum clv_exit_status status;

    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        findings.changes[kind] = clv_json_array();
    show_runs(out, old, new);
    for (size_t i = 0; i < new->count; i++)
        compare_case(&findings, old, new, &new->cases[i]);
    for (size_t i = 0; i < old->count; i++) {
        const char *verdict = clv_verdict_name(old->cases[i].verdict);

        if (!clv_merged_find(new, old->cases[i].name))
            note(&findings, REMOVED, old->cases[i].name, verdict ? verdict : "", "");
    }
    status = show_findings(out, &findings, new->count + findings.counts[REMOVED]);
    comparison->changes = clv_json_array();
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        clv_note_allocation(json_array_extend(comparison->changes, findings.changes[kind]) ? NULL
                                                                                           : out);
        json_decref(findings.changes[kind]);
    }
    if (status == CLV_EXIT_PASSED &&
        findings.counts[ADDED] == new->count &&findings.counts[REMOVED]) {
        clv_notice("the runs have no case in common");
        status = CLV_EXIT_TROUBLE;
    }
    comparison->status =
        status == CLV_EXIT_PASSED && json_array_size(new->gaps) ? CLV_EXIT_TROUBLE : status;
}
