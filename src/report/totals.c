#include "report/totals.h"

#include "report/bugs.h"
#include "report/text.h"

#include <inttypes.h>

static const struct {
    const char *words;
    bool is_always_shown;
} outcomes[CLV_TIMEOUT + 1] = {
    [0] = { "unknown", false },
    [CLV_PASS] = { "passed", true },
    [CLV_FAIL] = { "failed", true },
    [CLV_SKIP] = { "skipped", true },
    [CLV_UNJUDGED] = { "unjudged", false },
    [CLV_ERROR] = { "could not be checked", false },
    [CLV_CANCELLED] = { "cancelled", false },
    [CLV_CRASH] = { "crashed", false },
    [CLV_TIMEOUT] = { "timed out", false },
};

static void count_under(json_t **counts, const char *name)
{
    *counts = *counts ? *counts : clv_json_object();
    clv_put(*counts, name, clv_json_count(clv_count_at(*counts, name) + 1));
}

static void count_depth(struct clv_totals *totals, const json_t *record)
{
    if (clv_is_left_out(record)) {
        struct clv_text family = clv_family_of(clv_string_at(record, "case"));

        totals->left_out++;
        count_under(&totals->left_out_by_family, clv_text_string(&family));
        clv_text_free(&family);
    } else if (json_object_get(record, CLV_LEVEL_KEY) && clv_verdict_of(record) != CLV_SKIP) {
        count_under(&totals->by_level, clv_string_at(record, CLV_LEVEL_KEY));
    }
}

void clv_totals_add(struct clv_totals *totals, const json_t *record)
{
    const json_t *breaches = json_object_get(record, "breaches");
    enum clv_expectation expectation = clv_expectation_of(record);
    clv_final_status final_status = clv_final_status_of(record);
    clv_verdict verdict = clv_verdict_of(record);

    if (final_status == CLV_FINAL_FAILED && totals->failures++ < CLV_MOST_NAMED_FAILURES)
        snprintf(totals->first_failures[totals->failures - 1], sizeof *totals->first_failures,
                 "%s%s%s", clv_string_at(record, "case"), expectation ? ": " : "",
                 expectation ? clv_expectation_words[expectation].one : "");
    if (final_status == CLV_FINAL_GROSS && totals->gross_errors++ < CLV_MOST_NAMED_FAILURES)
        snprintf(totals->first_gross_errors[totals->gross_errors - 1],
                 sizeof *totals->first_gross_errors, "%s", clv_string_at(record, "case"));
    totals->planned += clv_is_closing(record);
    totals->uncontended += final_status == CLV_FINAL_UNCONTENDED;
    totals->known_with_caveat += *clv_string_at(record, "caveat") != '\0';
    totals->expectations[expectation]++;
    totals->known_failures += expectation == CLV_EXPECTATION_MET && clv_is_driver_fault(verdict);
    totals->known_cut_short += clv_is_driver_fault(verdict) && final_status == CLV_FINAL_UNCHECKED;
    totals->unchecked += final_status == CLV_FINAL_UNCHECKED;
    count_depth(totals, record);
    totals->finished++;
    totals->verdicts[verdict]++;
    totals->inputs += clv_count_at(record, "inputs");
    for (size_t i = 0; i < json_array_size(breaches); i++)
        totals->waived += clv_count_at(json_array_get(breaches, i), "waived");
}

static void show_expectations(struct clv_text *out, const struct clv_totals *totals)
{
    const char *separator = "Against the baseline: ";

    for (enum clv_expectation i = CLV_EXPECTATION_MET; i < CLV_EXPECTATION_COUNT; i++) {
        uint64_t count = totals->expectations[i];

        if (!count)
            continue;
        clv_text_add(out, "%s%" PRIu64 " %s", separator, count,
                     count == 1 ? clv_expectation_words[i].one : clv_expectation_words[i].many);
        if (i == CLV_EXPECTATION_MET && totals->known_failures)
            clv_text_add(out, " (%" PRIu64 " known to fail)", totals->known_failures);
        separator = ", ";
    }
    if (totals->known_cut_short)
        clv_text_add(out, "; %" PRIu64 " cut short, which could hide a new failure",
                     totals->known_cut_short);
    if (totals->known_with_caveat)
        clv_text_add(out, "; in %" PRIu64 " the extent could not be compared in full",
                     totals->known_with_caveat);
    clv_text_put(out, *separator == ',' ? "\n" : "");
}

static void show_names(struct clv_text *out, const char *label, const char (*names)[96],
                       uint64_t count)
{
    for (uint64_t i = 0; i < count && i < CLV_MOST_NAMED_FAILURES; i++) {
        clv_text_add(out, "%-8s", i ? "" : label);
        clv_text_add_plain(out, names[i], "");
        clv_text_add_char(out, '\n');
    }
    if (count > CLV_MOST_NAMED_FAILURES)
        clv_text_add(out, "%-8sand %" PRIu64 " more\n", "", count - CLV_MOST_NAMED_FAILURES);
}

static void show_counts(struct clv_text *out, const char *label, json_t *counts)
{
    const char *name, *before = label;
    const json_t *count;

    json_object_foreach (counts, name, count) {
        clv_text_put(out, before);
        clv_text_add_plain(out, name, "");
        clv_text_add(out, " %" PRIu64, clv_count_of(count));
        before = ", ";
    }
    clv_text_put(out, counts ? "\n" : "");
}

static void show_totals(struct clv_text *out, const struct clv_totals *totals, double seconds)
{
    const char *separator = ": ";

    clv_text_add_char(out, '\n');
    show_names(out, "Gross:", totals->first_gross_errors, totals->gross_errors);
    show_names(out, "Failed:", totals->first_failures, totals->failures);
    show_counts(out, "Left out for lack of time: ", totals->left_out_by_family);
    show_counts(out, "Levels reached: ", totals->by_level);
    clv_text_add(out, "%" PRIu64 " case%s", totals->planned, totals->planned == 1 ? "" : "s");
    for (size_t verdict = 0; verdict < CLV_COUNT_OF(outcomes); verdict++) {
        uint64_t apart = verdict == CLV_PASS   ? totals->uncontended
                         : verdict == CLV_SKIP ? totals->left_out
                                               : 0;

        if (totals->verdicts[verdict] || outcomes[verdict].is_always_shown) {
            clv_text_add(out, "%s%" PRIu64 " %s", separator, totals->verdicts[verdict] - apart,
                         outcomes[verdict].words);
            separator = ", ";
        }
        if (apart)
            clv_text_add(out, ", %" PRIu64 " %s", apart,
                         verdict == CLV_PASS ? "passed without contention" : "left out");
        if (verdict == CLV_UNJUDGED && totals->gross_errors)
            clv_text_add(out, " (%" PRIu64 " with a gross error)", totals->gross_errors);
    }
    if (totals->finished < totals->planned)
        clv_text_add(out, ", %" PRIu64 " not run", totals->planned - totals->finished);
    if (totals->waived)
        clv_text_add(out, "; %" PRIu64 " mismatches waived", totals->waived);
    clv_text_put(out, "; ");
    clv_show_count(out, totals->inputs);
    clv_text_add(out, " input%s in %.1f s\n", totals->inputs == 1 ? "" : "s", seconds);
    show_expectations(out, totals);
}

bool clv_totals_are_whole(const struct clv_totals *totals)
{
    return totals->finished >= totals->planned && !totals->verdicts[CLV_CANCELLED];
}

static enum clv_exit_status exit_status_of(const struct clv_totals *totals)
{
    if (totals->failures)
        return CLV_EXIT_FAILED;
    if (totals->unchecked || !clv_totals_are_whole(totals))
        return CLV_EXIT_TROUBLE;
    /* A shard can be empty. */
    return totals->planned && totals->verdicts[CLV_SKIP] == totals->planned ? CLV_EXIT_SKIPPED
                                                                            : CLV_EXIT_PASSED;
}

clv_status clv_totals_give(struct clv_totals *totals, const json_t *header, const json_t *bugs,
                           double seconds)
{
    clv_text_free(&totals->header);
    clv_text_free(&totals->text);
    totals->header = clv_json_line(header, CLV_FILE_DIGITS);
    clv_show_new_bugs(&totals->text, bugs);
    show_totals(&totals->text, totals, seconds);
    totals->given = (clv_summary){ sizeof totals->given,
                                   exit_status_of(totals),
                                   clv_count_at(header, "seed"),
                                   totals->planned,
                                   totals->finished,
                                   totals->failures,
                                   totals->unchecked,
                                   totals->inputs,
                                   clv_text_string(&totals->header),
                                   clv_text_string(&totals->heading),
                                   clv_text_string(&totals->text),
                                   totals->left_out,
                                   0 };
    return totals->heading.failed ? clv_out_of_memory() : clv_check_shortage();
}

void clv_totals_free(struct clv_totals *totals)
{
    clv_text_free(&totals->header);
    clv_text_free(&totals->heading);
    json_decref(totals->left_out_by_family);
    json_decref(totals->by_level);
    clv_text_free(&totals->text);
}
