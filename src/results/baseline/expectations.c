#include "results/baseline/baseline.h"
#include "results/baseline/case_lists.h"
#include "results/baseline/entry.h"
#include "results/baseline/extent.h"

#include <stdlib.h>
#include <string.h>

struct clv_baseline_diff {
    enum clv_expectation kind; /* CLV_EXPECTATION_MET if there is no surprise */
    struct clv_text reason;
    char caveat[CLV_CAVEAT_SIZE]; /* why a known failure could have grown unseen, or "" */
};

/* What a baseline should say of a case, after a run. */

/* Of a fault that has no extent, any input and any race may be the one that shows it. */
static bool could_show_anything(const json_t *record, const struct clv_conditions *run)
{
    return !run->has_fewer_inputs && !run->has_caps && !run->builds_only &&
           !json_is_false(json_object_get(record, "contended"));
}

/* The widths at which the run would have shown what the entry says of a rule. */
static uint32_t widths_that_show(const struct clv_baseline_entry *entry, size_t rule,
                                 const json_t *record, const struct clv_conditions *run)
{
    const char *name = rule != CLV_ANY_RULE && entry->widths[rule] ? clv_rule_name(rule - 1) : "";
    bool is_sure = could_show_anything(record, run) ||
                   (!strcmp(name, "build") && !run->has_given_inputs && !run->builds_only);
    uint32_t widths = 0;
    char key[CLV_EXTENT_KEY_SIZE];

    if (json_is_true(json_object_get(record, "lower_bound")) || run->builds_only)
        return 0;
    /* "At any width" may mean only those that were left out. */
    is_sure &= !(entry->widths[rule] & CLV_ANY_WIDTH && run->untried_widths);
    for (uint32_t width = 0; width <= CLV_MAX_LANES; width++) {
        const json_t *extent = clv_extent_with(entry->extents, clv_extent_key(key, name, width));

        if (extent ? clv_extent_is_reached(extent, key, record, run) : is_sure)
            widths |= CLV_WIDTH(width) & (CLV_ALL_WIDTHS | CLV_WIDTH(0)) & ~run->untried_widths;
    }
    return widths;
}

static void describe(struct clv_text *out, const char *opening, size_t rule, uint32_t widths)
{
    clv_text_add(out, "%s %s", out->length ? ", and" : opening,
                 rule == CLV_ANY_RULE ? "any rule" : clv_rule_name(rule - 1));
    if (widths & CLV_ALL_WIDTHS) {
        clv_text_put(out, " at width ");
        clv_write_widths(out, widths & CLV_ALL_WIDTHS, ", ");
    }
}

static bool has_new_breach(struct clv_text *reason, const struct clv_baseline_entry *seen,
                           const struct clv_baseline_entry *entry)
{
    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++) {
        uint32_t known = entry->widths[rule] | entry->widths[CLV_ANY_RULE];

        if (!(known & CLV_ANY_WIDTH) && seen->widths[rule] & ~known)
            describe(reason, "it breaks", rule, seen->widths[rule] & ~known);
    }
    return reason->length > 0;
}

/* A line that is wider than the fault could hide that fault's return. */
static bool has_mended_breach(struct clv_text *reason, const json_t *record,
                              const struct clv_baseline_entry *entry,
                              const struct clv_conditions *run)
{
    struct clv_baseline_entry seen = clv_entry_of(record, true);

    for (size_t rule = 1; rule < CLV_RULE_SLOTS; rule++)
        seen.widths[CLV_ANY_RULE] |= seen.widths[rule];
    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++) {
        uint32_t shown = seen.widths[rule] | (seen.widths[rule] ? CLV_ANY_WIDTH : 0);
        uint32_t due = entry->widths[rule] ? widths_that_show(entry, rule, record, run) : 0;
        uint32_t mended =
            entry->widths[rule] & ~shown & (due & CLV_ALL_WIDTHS ? due | CLV_ANY_WIDTH : due);

        if (mended)
            describe(reason, "it no longer breaks", rule, mended);
    }
    return reason->length > 0;
}

static enum clv_expectation compare_failure(struct clv_text *reason, char *caveat,
                                            const json_t *record,
                                            const struct clv_baseline_entry *entry,
                                            const struct clv_conditions *run)
{
    struct clv_baseline_entry seen = clv_entry_of(record, false);
    struct clv_growth growth = clv_growth_of(record, run, entry->extents);
    bool is_worse = has_new_breach(reason, &seen, entry) || json_array_size(growth.clauses);

    for (size_t i = 0; i < json_array_size(growth.clauses); i++)
        clv_text_add(reason, "%s%s", reason->length ? "; " : "",
                     clv_string_of(json_array_get(growth.clauses, i)));
    memcpy(caveat, growth.caveat, sizeof growth.caveat);
    clv_growth_free(&growth);
    return is_worse                                        ? CLV_EXPECTATION_NEW_FAILURE
           : has_mended_breach(reason, record, entry, run) ? CLV_EXPECTATION_UNEXPECTED_PASS
                                                           : CLV_EXPECTATION_MET;
}

static bool could_be_lost_elsewhere(const struct clv_baseline_entry *entry,
                                    const struct clv_conditions *run)
{
    return entry->status != CLV_ENTRY_SKIP &&
           (run->has_fewer_inputs || run->has_caps || run->builds_only || run->untried_widths);
}

static enum clv_expectation compare(struct clv_text *reason, char *caveat, const json_t *record,
                                    const struct clv_baseline_entry *entry,
                                    const struct clv_conditions *run)
{
    struct clv_baseline_entry seen = clv_entry_of(record, false);

    if (seen.status == CLV_ENTRY_SKIP) {
        if (entry->status == CLV_ENTRY_SKIP || !clv_is_skipped_by_device(record))
            return CLV_EXPECTATION_MET;
        clv_text_put(reason, "it was skipped");
        return CLV_EXPECTATION_UNEXPECTED_SKIP;
    }
    if (entry->status == CLV_ENTRY_FAIL && seen.status <= CLV_ENTRY_FAIL)
        return compare_failure(reason, caveat, record, entry, run);
    if (seen.status == CLV_ENTRY_PASS) {
        if (entry->status <= CLV_ENTRY_PASS || entry->status == CLV_ENTRY_FLAKE ||
            could_be_lost_elsewhere(entry, run))
            return CLV_EXPECTATION_MET;
        clv_text_put(reason, "it ran and did not fail");
        return CLV_EXPECTATION_UNEXPECTED_PASS;
    }
    if (seen.status == entry->status || (seen.status == CLV_ENTRY_CRASH && entry->may_crash))
        return CLV_EXPECTATION_MET;
    if (seen.status != CLV_ENTRY_FAIL || !has_new_breach(reason, &seen, entry))
        clv_text_put(reason, seen.status == CLV_ENTRY_CRASH ? "it crashed" : "it timed out");
    return CLV_EXPECTATION_NEW_FAILURE;
}

static struct clv_baseline_diff compare_with_entry(const json_t *record,
                                                   const struct clv_baseline_entry *entry,
                                                   const struct clv_conditions *run)
{
    struct clv_baseline_diff diff = { 0 };
    struct clv_text reason = { 0 };

    diff.kind = compare(&reason, diff.caveat, record, entry, run);
    if (entry->status) {
        clv_text_add(&reason, "; line %u of the baseline has ", entry->line);
        clv_entry_write(&reason, entry);
    } else {
        clv_text_put(&reason, "; the baseline does not list it");
    }
    diff.reason = reason;
    return diff;
}

static uint32_t corrected_widths(const struct clv_baseline_entry *known, size_t rule, uint32_t seen,
                                 const json_t *record, const struct clv_conditions *run)
{
    uint32_t had = known->widths[rule];
    uint32_t widths = seen | ((had & CLV_ANY_WIDTH ? CLV_ALL_WIDTHS : had) &
                              ~widths_that_show(known, rule, record, run));

    if (had & CLV_ANY_WIDTH && seen == CLV_WIDTH(0))
        return CLV_ANY_WIDTH;
    return (widths & CLV_ALL_WIDTHS) == CLV_ALL_WIDTHS || widths == CLV_WIDTH(0) ? CLV_ANY_WIDTH
                                                                                 : widths;
}

static uint64_t inputs_of(const json_t *extent)
{
    return clv_last_step(json_object_get(extent, "inputs"));
}

static bool has_waivers(const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");

    for (size_t i = 0; i < json_array_size(breaches); i++)
        if (clv_count_at(json_array_get(breaches, i), "waived"))
            return true;
    return false;
}

/* A count for any width was read as width 0's too, and that copy must not outlive the others. */
static void forget_count(json_t *extent, const char *key)
{
    json_t *counts = json_object_get(extent, "counts");
    char twin[CLV_EXTENT_KEY_SIZE];

    snprintf(twin, sizeof twin, "%.*s@0", (int)strcspn(key, "@"), key);
    if (json_equal(json_object_get(counts, twin), json_object_get(counts, key)))
        json_object_del(counts, twin);
    json_object_del(counts, key);
}

/* Each count comes from the run, unless the known one has not grown and tells of more. */
static json_t *corrected_extents(const struct clv_baseline_entry *known, const json_t *record,
                                 const struct clv_conditions *run)
{
    struct clv_growth growth = clv_growth_of(record, run, known->extents);
    json_t *extents =
        clv_note_allocation(known->extents ? json_deep_copy(known->extents) : json_array());
    json_t *fresh = clv_extent_of(record, run), *counts = json_object_get(fresh, "counts"), *value;
    bool has_grown_whole = json_array_size(growth.clauses) && !json_object_size(growth.keys);
    bool is_narrow = has_waivers(record) || run->has_caps || run->builds_only;
    const char *key;
    void *next;

    json_object_foreach (growth.keys, key, value)
        forget_count(clv_extent_with(extents, key), key);
    json_object_foreach_safe (counts, next, key, value) {
        json_t *old = clv_extent_with(extents, key);

        if (old && !has_grown_whole && (is_narrow || inputs_of(old) > inputs_of(fresh)))
            json_object_del(counts, key);
        else
            forget_count(old, key);
    }
    for (size_t i = json_array_size(extents); i--;) {
        json_t *old = json_array_get(extents, i);

        if (has_grown_whole && !fresh)
            json_object_del(old, "worst");
        if (!json_object_size(json_object_get(old, "counts")) || i + 1 >= CLV_MOST_EXTENTS)
            json_array_remove(extents, i);
    }
    if (fresh)
        json_array_insert_new(extents, 0, fresh);
    clv_growth_free(&growth);
    return extents;
}

/* What the run could not have shown stays as `known` has it. For clv_entry_free(). */
static struct clv_baseline_entry corrected_entry(const struct clv_baseline_entry *known,
                                                 const json_t *record,
                                                 const struct clv_conditions *run)
{
    struct clv_baseline_entry entry = clv_entry_of(record, known->status == CLV_ENTRY_FAIL);

    if (entry.status > CLV_ENTRY_FAIL)
        return entry;
    entry.status = CLV_ENTRY_PASS;
    for (size_t rule = 0; rule < CLV_RULE_SLOTS; rule++) {
        entry.widths[rule] = corrected_widths(known, rule, entry.widths[rule], record, run);
        entry.status = entry.widths[rule] ? CLV_ENTRY_FAIL : entry.status;
    }
    if (entry.status == CLV_ENTRY_FAIL)
        entry.extents = corrected_extents(known, record, run);
    entry.may_crash = known->may_crash;
    return entry;
}

/* Without --baseline, the file to be written is the one that is corrected. */
static bool load_baseline(struct clv_expectations *expectations)
{
    const clv_options *options = expectations->options;
    const char *flag = options->baseline ? "baseline" : "write-baseline";
    const char *path = options->baseline ? options->baseline : options->write_baseline;

    if ((options->baseline || (path && clv_has_content(path))) &&
        !clv_text_file_load(&expectations->file, flag, path))
        return false;
    return clv_baseline_parse(&expectations->baseline, expectations->catalogue,
                              &expectations->file) ||
           (!options->baseline &&
            clv_refuse(
                "%s. --write-baseline corrects the file that is there; mend it, or name another",
                clv_last_error()));
}

bool clv_expectations_load(struct clv_expectations *expectations, const clv_options *options,
                           clv_case_list *catalogue)
{
    *expectations = (struct clv_expectations){ .options = options, .catalogue = catalogue };
    return clv_can_be_saved("baseline", options->write_baseline) &&
           clv_read_case_lists(catalogue, CLV_FLAKY, options->flakes) &&
           load_baseline(expectations);
}

static void correction_free(struct clv_correction *correction)
{
    clv_entry_free(&correction->entry);
    clv_text_free(&correction->reason);
}

void clv_expectations_free(struct clv_expectations *expectations)
{
    clv_baseline_free(&expectations->baseline);
    clv_text_file_free(&expectations->file);
    for (size_t place = 0; place < expectations->correction_count; place++)
        correction_free(&expectations->corrections[place]);
    free(expectations->corrections);
}

/* The run's own words, until someone gives a better reason. */
static struct clv_text reason_for(const json_t *record, const struct clv_baseline_entry *entry)
{
    struct clv_text reason = { 0 };
    size_t rule = 1;

    while (rule < CLV_RULE_SLOTS && !entry->widths[rule])
        rule++;
    clv_text_add(&reason, "%s: %.200s", clv_baseline_status_name(entry->status),
                 rule < CLV_RULE_SLOTS ? clv_rule_summary(rule - 1)
                                       : clv_string_at(record, "message"));
    return reason;
}

static void correct(struct clv_expectations *expectations, size_t place, const json_t *record,
                    const struct clv_conditions *run)
{
    struct clv_correction *correction;

    if (!CLV_EXTEND(expectations->corrections, expectations->correction_count, place + 1))
        return;
    correction = &expectations->corrections[place];

    correction_free(correction);
    correction->entry =
        corrected_entry(clv_baseline_entry_at(&expectations->baseline, place), record, run);
    correction->reason = reason_for(record, &correction->entry);
}

static void mark(json_t *record, const struct clv_baseline_diff *diff)
{
    clv_put(record, "expectation", clv_json_text(clv_expectation_words[diff->kind].name));
    if (clv_expectation_words[diff->kind].fails)
        clv_put(record, "surprise", clv_json_text(clv_text_string(&diff->reason)));
    if (diff->kind == CLV_EXPECTATION_MET && *diff->caveat)
        clv_put(record, "caveat", clv_json_text(diff->caveat));
}

void clv_expectations_judge(struct clv_expectations *expectations, const json_t *header,
                            json_t *record)
{
    const clv_options *options = expectations->options;
    struct clv_conditions run = clv_conditions_of(header);
    const struct clv_baseline_entry *entry;
    struct clv_baseline_diff diff;
    bool is_flaky;
    size_t place;

    run.has_fewer_inputs |= clv_is_shallower(record, header);
    json_object_del(record, "expectation");
    json_object_del(record, "surprise");
    json_object_del(record, "caveat");
    if (!(options->baseline || options->write_baseline || options->flakes) ||
        !clv_baseline_place(expectations->catalogue, clv_string_at(record, "case"), &place) ||
        !clv_entry_of(record, false).status || clv_is_left_out(record))
        return;
    entry = clv_baseline_entry_at(&expectations->baseline, place);
    is_flaky = clv_verdict_of(record) != CLV_SKIP &&
               (expectations->catalogue->cases[place].marks[CLV_FLAKY] ||
                entry->status == CLV_ENTRY_FLAKE);
    diff = compare_with_entry(record, entry, &run);
    /* With no baseline to meet, a line that is merely wider than the fault is made exact too. */
    if (!is_flaky && (diff.kind != CLV_EXPECTATION_MET ||
                      (!options->baseline && clv_verdict_of(record) == CLV_FAIL)))
        correct(expectations, place, record, &run);
    if (is_flaky && diff.kind != CLV_EXPECTATION_MET)
        diff.kind = CLV_EXPECTATION_FLAKE;
    if (options->baseline)
        mark(record, &diff);
    else if (expectations->catalogue->cases[place].marks[CLV_FLAKY] &&
             clv_is_driver_fault(clv_verdict_of(record)))
        mark(record, &(struct clv_baseline_diff){ .kind = CLV_EXPECTATION_FLAKE });
    clv_text_free(&diff.reason);
}

static void explain(struct clv_expectations *expectations, const char *name, const char *title)
{
    struct clv_correction *correction;
    size_t place;

    if (!clv_catalogue_find(expectations->catalogue, name, &place) ||
        place >= expectations->correction_count)
        return;
    correction = &expectations->corrections[place];
    clv_text_clear(&correction->reason);
    if (correction->entry.status)
        clv_text_add(&correction->reason, "%s: %.300s",
                     clv_baseline_status_name(correction->entry.status), title);
}

void clv_expectations_explain(struct clv_expectations *expectations, const json_t *bugs)
{
    for (size_t i = json_array_size(bugs); i--;) {
        const json_t *bug = json_array_get(bugs, i), *cases = json_object_get(bug, "cases");

        for (size_t k = 0; k < json_array_size(cases); k++)
            explain(expectations, clv_string_of(json_array_get(cases, k)),
                    clv_string_at(bug, "title"));
    }
}

bool clv_expectations_save(struct clv_expectations *expectations, bool is_whole_run)
{
    const char *path = expectations->options->write_baseline;
    struct clv_text text = { 0 };
    bool is_saved;

    if (!path)
        return true;
    if (!is_whole_run)
        return clv_refuse("%s is not written, since the run did not finish", path);
    if (!CLV_EXTEND(expectations->corrections, expectations->correction_count,
                    expectations->catalogue->count))
        return false;
    text = clv_baseline_text(&expectations->baseline, &expectations->file, expectations->catalogue,
                             expectations->corrections);
    is_saved = clv_save_keeping_earlier("baseline", path, &text);
    clv_text_free(&text);
    return is_saved;
}
