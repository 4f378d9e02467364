/* Compares what the driver did, so baselines play no part. */
#include "diff/diff.h"

#include "baseline/extent.h"
#include "diff/changes.h"
#include "report/wording.h"
#include "results/plain.h"
#include "values.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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
    UNLIKE,
    ADDED,
    REMOVED,
    KIND_COUNT
};

static const struct {
    const char *title;
    const char *tally; /* after a count */
    enum exit_status status;
    size_t most_shown; /* 0: all */
} kinds[KIND_COUNT] = {
    [BROKE] = { "Broke", "broke", EXIT_FAILED, 0 },
    [FAILS_ANEW] = { "Fails in a new way", "failing in a new way", EXIT_FAILED, 0 },
    [GREW] = { "Got worse", "worse", EXIT_FAILED, 0 },
    [LOST] = { "Now skipped", "now skipped", EXIT_FAILED, 0 },
    [UNCHECKED] = { "Could not be checked", "not checked", EXIT_TROUBLE, 0 },
    [MENDED] = { "Mended", "mended", EXIT_PASSED, 0 },
    [PARTLY_MENDED] = { "Partly mended", "partly mended", EXIT_PASSED, 0 },
    [MOVED] = { "Accuracy moved", "moved in accuracy", EXIT_PASSED, 0 },
    [CHANGED] = { "Other changes", "otherwise changed", EXIT_PASSED, 0 },
    [UNLIKE] = { "Failures that could have grown unseen", "not compared in full", EXIT_PASSED, 10 },
    [ADDED] = { "Only in the new run", "added", EXIT_PASSED, 10 },
    [REMOVED] = { "Only in the old run", "removed", EXIT_PASSED, 10 },
};

struct findings {
    struct string lines[KIND_COUNT];
    size_t counts[KIND_COUNT];
    struct conditions old, new;
};

static void note(struct findings *findings, enum kind kind, const char *name, const char *change,
                 const char *detail)
{
    FILE *out = findings->lines[kind].file;

    if (++findings->counts[kind] > kinds[kind].most_shown && kinds[kind].most_shown)
        return;
    fputs("  ", out);
    show_plain(out, name);
    fprintf(out, "%*s", strlen(name) < 36 ? 37 - (int)strlen(name) : 1, "");
    show_plain(out, change);
    fputs(*change && *detail ? "; " : "", out);
    show_plain(out, detail);
    fputc('\n', out);
}

static void note_replay(struct findings *findings, enum kind kind, const json_t *record)
{
    if (!*first_replay(record))
        return;
    fputs("      ", findings->lines[kind].file);
    show_plain(findings->lines[kind].file, first_replay(record));
    fputc('\n', findings->lines[kind].file);
}

static bool was_run(clv_verdict verdict)
{
    return verdict == CLV_PASS || verdict == CLV_UNJUDGED || is_driver_fault(verdict);
}

static bool is_unchecked(clv_verdict verdict)
{
    return !was_run(verdict) && verdict != CLV_SKIP;
}

/* For verdicts that differ, or a case that is new. */
static enum kind kind_of_change(const struct merged_case *old, clv_verdict now)
{
    bool was_fault = old && is_driver_fault(old->verdict);

    if (is_driver_fault(now))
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
    char *detail = kind == MENDED ? breaches_beyond(old, new, findings->new.untried_widths)
                   : count_at(new, "mismatch_count") ? breaches_beyond(new, NULL, 0)
                                                     : need(strdup(text_at(new, "message")));
    struct string change;

    if (kind == MENDED && !*detail && count_at(old, "mismatch_count"))
        kind = CHANGED; /* the fault was only waived, or not looked for */
    fprintf(string_open(&change), "%s -> %s", old ? text_at(old, "verdict") : "absent",
            text_at(new, "verdict"));
    note(findings, kind, text_at(new, "case"), string_close(&change), detail);
    note_replay(findings, kind, new);
    free(change.chars);
    free(detail);
}

static void note_if_any(struct findings *findings, enum kind kind, const json_t *record,
                        char *sentence)
{
    if (*sentence)
        note(findings, kind, text_at(record, "case"), "", sentence);
    free(sentence);
}

/* Gives whether the failure has grown. */
static bool compare_extents(struct findings *findings, const json_t *old, const json_t *new)
{
    json_t *extents = need(json_array()), *extent = extent_of(old, &findings->old);
    struct growth growth;
    bool has_grown;

    if (extent)
        push(extents, extent);
    growth = growth_of(new, &findings->new, extents);
    has_grown = json_array_size(growth.clauses);
    note_if_any(findings, GREW, new, joined(growth.clauses, "; "));
    if (!has_grown && *growth.caveat)
        note(findings, UNLIKE, text_at(new, "case"), "", growth.caveat);
    growth_free(&growth);
    json_decref(extents);
    return has_grown;
}

static void compare_like_verdicts(struct findings *findings, const json_t *old, const json_t *new)
{
    size_t before = findings->counts[FAILS_ANEW];

    note_if_any(findings, FAILS_ANEW, new, breaches_beyond(new, old, 0));
    if (verdict_of(new) == CLV_FAIL && findings->counts[FAILS_ANEW] == before &&
        compare_extents(findings, old, new))
        return;
    if (!json_is_true(json_object_get(new, "lower_bound")))
        note_if_any(findings, PARTLY_MENDED, new,
                    breaches_beyond(old, new, findings->new.untried_widths));
    if (standing_of(new) == STANDING_GROSS && standing_of(old) != STANDING_GROSS)
        note(findings, CHANGED, text_at(new, "case"), "", text_at(new, "message"));
}

static void compare_case(struct findings *findings, const struct merged *old_run,
                         const struct merged *new_run, const struct merged_case *entry)
{
    const struct merged_case *earlier = merged_find(old_run, entry->name);
    json_t *old = earlier ? merged_record(old_run, earlier) : NULL;
    json_t *new = merged_record(new_run, entry);
    size_t grown = findings->counts[GREW];

    if (!earlier || earlier->verdict != entry->verdict || is_unchecked(entry->verdict))
        note_verdicts(findings, kind_of_change(earlier, entry->verdict), old, new);
    else
        compare_like_verdicts(findings, old, new);
    if (findings->counts[GREW] == grown)
        note_if_any(findings, MOVED, new, accuracy_change(old, new));
    json_decref(old);
    json_decref(new);
}

static void show_runs(FILE *out, const struct merged *old, const struct merged *new)
{
    fputs("old: ", out);
    show_origin(out, old->shards.header);
    fputs("new: ", out);
    show_origin(out, new->shards.header);
    if (strcmp(text_at(old->shards.header, "plan"), text_at(new->shards.header, "plan")) != 0)
        fputs("The plans differ, so a change may come from the inputs and not the driver.\n", out);
}

/* Frees them too. */
static enum exit_status show_findings(FILE *out, struct findings *findings, size_t case_count)
{
    enum exit_status status = EXIT_PASSED;
    const char *separator = ": ";

    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        size_t count = findings->counts[kind], most = kinds[kind].most_shown;
        char *lines = string_close(&findings->lines[kind]);

        if (count)
            fprintf(out, "\n%s (%zu):\n%s", kinds[kind].title, count, lines);
        if (most && count > most)
            fprintf(out, "  and %zu more\n", count - most);
        if (count && status == EXIT_PASSED)
            status = kinds[kind].status;
        free(lines);
    }
    fprintf(out, "\n%zu case%s", case_count, case_count == 1 ? "" : "s");
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        if (findings->counts[kind]) {
            fprintf(out, "%s%zu %s", separator, findings->counts[kind], kinds[kind].tally);
            separator = ", ";
        }
    }
    fputs(*separator == ':' ? ": no change\n" : "\n", out);
    return status;
}

enum exit_status show_differences(FILE *out, const struct merged *old, const struct merged *new)
{
    struct findings findings = { .old = conditions_of(old->shards.header),
                                 .new = conditions_of(new->shards.header) };
    enum exit_status status;

    show_runs(out, old, new);
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        string_open(&findings.lines[kind]);
    for (size_t i = 0; i < new->count; i++)
        compare_case(&findings, old, new, &new->cases[i]);
    for (size_t i = 0; i < old->count; i++) {
        const char *verdict = clv_verdict_name(old->cases[i].verdict);

        if (!merged_find(new, old->cases[i].name))
            note(&findings, REMOVED, old->cases[i].name, verdict ? verdict : "", "");
    }
    status = show_findings(out, &findings, new->count + findings.counts[REMOVED]);
    if (status == EXIT_PASSED && findings.counts[ADDED] == new->count &&findings.counts[REMOVED]) {
        complain("the runs have no case in common");
        return EXIT_TROUBLE;
    }
    return status == EXIT_PASSED && json_array_size(new->gaps) ? EXIT_TROUBLE : status;
}

/* One shard may be compared with its like; a folder stands for a whole run. */
static bool read_run(struct merged *run, const char *path)
{
    struct stat status;

    return merged_start(run) && merged_add_path(run, path) &&
           merged_finish(run, stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

int diff_command(int count, char **arguments)
{
    enum exit_status status = EXIT_TROUBLE;
    struct merged old = { 0 }, new = { 0 };

    if (count != 2 || arguments[0][0] == '-' || arguments[1][0] == '-')
        complain("diff takes OLD and NEW, each a results file or a folder of shards, and no flags");
    else if (read_run(&old, arguments[0]) && read_run(&new, arguments[1]))
        status = show_differences(stdout, &old, &new);
    merged_free(&old);
    merged_free(&new);
    return (int)status;
}
