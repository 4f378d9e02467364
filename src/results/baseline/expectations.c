#include "results/baseline/baseline.h"

#include "results/baseline/case_lists.h"
#include "results/baseline/compare.h"

#include <stdlib.h>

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
        clv_corrected_entry(clv_baseline_entry_at(&expectations->baseline, place), record, run);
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
    const struct clv_conditions run = clv_conditions_of(header);
    const struct clv_baseline_entry *entry;
    struct clv_baseline_diff diff;
    bool is_flaky;
    size_t place;

    json_object_del(record, "expectation");
    json_object_del(record, "surprise");
    json_object_del(record, "caveat");
    if (!(options->baseline || options->write_baseline || options->flakes) ||
        !clv_baseline_place(expectations->catalogue, clv_string_at(record, "case"), &place) ||
        !clv_entry_of(record, false).status)
        return;
    entry = clv_baseline_entry_at(&expectations->baseline, place);
    is_flaky = clv_verdict_of(record) != CLV_SKIP &&
               (expectations->catalogue->cases[place].marks[CLV_FLAKY] ||
                entry->status == CLV_ENTRY_FLAKE);
    diff = clv_compare_with_entry(record, entry, &run);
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
