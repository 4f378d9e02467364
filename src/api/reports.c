/* The calls of reports.h. */
#include "api/api.h"

#include "report/bugs.h"
#include "report/diff.h"
#include "report/totals.h"
#include "results/baseline/baseline.h"
#include "results/baseline/case_lists.h"
#include "results/waivers.h"
#include "session/evidence.h"
#include "session/plan.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COMPARED = 64 };

struct clv_results {
    struct clv_flags flags;
    clv_hooks hooks;
    struct clv_merged run;
    struct clv_expectations expectations;
    struct clv_totals totals;
    struct clv_triage triage;
    double seconds;
    bool has_failed_to_write;
};

/* What clv_context_enter() and clv_context_leave() do, for a call that has no context. */
#define WITHOUT_CONTEXT(hooks, call)                                                               \
    do {                                                                                           \
        struct clv_thread_modes callers;                                                           \
        clv_status outcome;                                                                        \
                                                                                                   \
        clv_enter_default_modes(&callers);                                                         \
        clv_take_shortage();                                                                       \
        outcome = (call);                                                                          \
        clv_restore_modes(&callers);                                                               \
        clv_tell_notices(hooks);                                                                   \
        return outcome;                                                                            \
    } while (0)

static clv_status write_result(char **out, const clv_result *result, uint32_t form)
{
    struct clv_text text = { 0 };
    json_t *copy;

    if (form == CLV_AS_TEXT || form == CLV_AS_FULL_TEXT) {
        clv_show_case(&text, result->record, form == CLV_AS_FULL_TEXT);
    } else if (form == CLV_AS_JSON) {
        text = clv_record_line(result->record);
    } else if (form == CLV_AS_FULL_JSON) {
        copy = json_copy(result->record);
        clv_put(copy, "summary", clv_json_text(result->summary));
        text = clv_json_line(copy, CLV_ALL_DIGITS);
        json_decref(copy);
    } else {
        return clv_fail(CLV_EINVAL, "%u is not a clv_result_form", form);
    }
    return clv_hand_over(out, &text);
}

clv_status clv_result_write(char **text, const clv_result *result, uint32_t form)
{
    CLV_REQUIRE(text);
    *text = NULL;
    CLV_REQUIRE(result);
    WITHOUT_CONTEXT(NULL, write_result(text, result, form));
}

/* Takes over the record, which may be NULL if memory was short. */
static clv_status take_record(json_t *record, clv_result **result)
{
    clv_status status = record ? clv_result_of(record, result) : clv_out_of_memory();

    json_decref(record);
    return status;
}

static clv_status read_result(const char *json, clv_result **result)
{
    json_error_t error;
    json_t *record = json_loads(json, JSON_REJECT_DUPLICATES, &error);

    if (*clv_string_at(record, "case") && *clv_string_at(record, "verdict"))
        return take_record(record, result);
    clv_set_error("the text is not a result: %s",
                  record ? "it needs a \"case\" and a \"verdict\"" : error.text);
    json_decref(record);
    return CLV_EINVAL;
}

clv_status clv_result_read(const char *json, clv_result **result)
{
    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(json);
    WITHOUT_CONTEXT(NULL, read_result(json, result));
}

clv_final_status clv_result_final_status(const clv_result *result)
{
    return clv_final_status_of(result ? result->record : NULL);
}

static clv_status list_planned(clv_case_list **list, const struct clv_selection *selection,
                               const clv_options *options)
{
    struct clv_expectations expectations = { 0 };
    struct clv_flags flags = { 0 };
    struct clv_plan plan = { 0 };
    clv_status status = clv_import_options(&flags, options);

    if (status == CLV_OK)
        status = clv_plan_create(&plan, NULL, selection, &flags);
    if (status == CLV_OK)
        status = clv_status_of_files(
            clv_expectations_load(&expectations, &flags.options, plan.catalogue));
    clv_expectations_free(&expectations);
    clv_arena_free(&flags.arena);
    if (status != CLV_OK) {
        clv_case_list_destroy(plan.catalogue);
        return status;
    }
    for (struct clv_listed_case *listed = plan.catalogue->cases;
         listed < plan.catalogue->cases + plan.catalogue->count; listed++)
        listed->marks[CLV_SELECTED] = listed->marks[CLV_SELECTED] && !listed->marks[CLV_SKIPPED];
    clv_catalogue_keep_selected(*list = plan.catalogue);
    return CLV_OK;
}

clv_status clv_case_list_create_planned(clv_case_list **list, const char *const *patterns,
                                        size_t pattern_count, const clv_options *options,
                                        const clv_hooks *hooks)
{
    const struct clv_selection selection = { patterns, pattern_count, { 0 } };
    clv_hooks imported;

    CLV_REQUIRE(list);
    *list = NULL;
    CLV_TRY(clv_import_hooks(&imported, hooks));
    WITHOUT_CONTEXT(&imported, list_planned(list, &selection, options));
}

/* Without a baseline of its own, it keeps the run's judgement but for new flakes. */
static bool judge_anew(clv_results *results, struct clv_merged_case *entry, json_t *record)
{
    const clv_options *options = &results->flags.options;
    json_t *judged =
        clv_note_allocation(options->baseline ? json_incref(record) : json_copy(record));

    clv_expectations_judge(&results->expectations, results->run.shards.header, judged);
    if (judged != record && json_object_get(judged, "expectation")) {
        clv_put(record, "expectation", json_incref(json_object_get(judged, "expectation")));
        json_object_del(record, "surprise");
        json_object_del(record, "caveat");
    }
    json_decref(judged);
    return clv_merged_replace(&results->run, entry, record);
}

static void forget_reproducer_files(const json_t *record)
{
    const json_t *mismatches = json_object_get(record, "mismatches");

    for (size_t i = 0; i < json_array_size(mismatches); i++)
        json_object_del(json_array_get(mismatches, i), "reproducer");
}

static bool count_cases(clv_results *results)
{
    const clv_options *options = &results->flags.options;
    bool is_judged_anew = options->baseline || options->flakes || options->write_baseline, goes_on;
    struct clv_merged *run = &results->run;
    size_t place;

    /* So that the flakes see the cases that only the results know. */
    for (size_t i = 0; options->flakes && i < run->count; i++)
        if (strcmp(run->cases[i].name, CLV_CLOSING_CASE) != 0)
            clv_baseline_place(run->catalogue, run->cases[i].name, &place);
    goes_on = clv_expectations_load(&results->expectations, options, run->catalogue);
    results->triage.catalogue = run->catalogue;
    results->totals.planned = clv_shards_plan_size(&run->shards);
    for (size_t i = 0; goes_on && i < run->count; i++) {
        json_t *record = clv_merged_record(run, &run->cases[i]);

        goes_on = clv_merged_was_read(run) &&
                  (!clv_waive_in_record(record, options, run->catalogue) ||
                   clv_merged_replace(run, &run->cases[i], record)) &&
                  (!is_judged_anew || judge_anew(results, &run->cases[i], record));
        clv_totals_add(&results->totals, record);
        if (options->reproducers)
            forget_reproducer_files(record);
        clv_triage_add(&results->triage, run->shards.header, record);
        results->seconds += run->cases[i].seconds;
        json_decref(record);
    }
    run->bugs = clv_list_bugs(&results->triage, run->shards.header);
    clv_show_origin(&results->totals.heading, run->shards.header);
    return goes_on;
}

/* `paths` ends with NULL. Without options, they must hold just one run. */
static bool read_run(struct clv_merged *run, const char *const *paths, bool needs_every_shard,
                     const clv_options *options)
{
    if (!clv_merged_start(run))
        return false;
    run->joins_levels = options != NULL;
    run->joins_plans = options && options->flags & CLV_JOIN_PLANS;
    for (; *paths; paths++)
        if (!clv_merged_add_path(run, *paths))
            return false;
    if (!clv_merged_finish(run, needs_every_shard))
        return false;
    clv_merged_tell_gaps(run);
    return true;
}

/* Gives the paths a NULL at their end, and checks that no report would overwrite them. */
static clv_status import(struct clv_flags *flags, const clv_options *options,
                         const char *const *paths, size_t count, const char ***list)
{
    CLV_TRY(clv_import_options(flags, options));
    *list = (const char **)clv_arena_allocate(&flags->arena, count, sizeof **list);
    if (!*list)
        return clv_out_of_memory();
    for (size_t i = 0; i < count; i++) {
        CLV_REQUIRE(paths[i]);
        (*list)[i] = paths[i];
    }
    return clv_status_of_files(clv_check_report_paths(&flags->options, *list));
}

static clv_status fill_results(clv_results *results, const char *const *paths, size_t count,
                               const clv_options *given)
{
    const clv_options *options = &results->flags.options;
    const char **list;

    CLV_TRY(import(&results->flags, given, paths, count, &list));
    CLV_TRY(clv_check_waivers(options, NULL, (struct clv_case_id){ 0 }));
    return clv_status_of_files(read_run(&results->run, list, true, options) &&
                               count_cases(results));
}

static clv_status read_results(clv_results **out, const char *const *paths, size_t count,
                               const clv_options *options, const clv_hooks *hooks)
{
    clv_results *results = calloc(1, sizeof *results);
    clv_status status =
        results ? fill_results(results, paths, count, options) : clv_out_of_memory();

    if (status != CLV_OK) {
        clv_results_destroy(results);
        return status;
    }
    results->hooks = *hooks;
    *out = results;
    return CLV_OK;
}

clv_status clv_results_read(clv_results **results, const char *const *paths, size_t path_count,
                            const clv_options *options, const clv_hooks *hooks)
{
    clv_hooks imported;

    CLV_REQUIRE(results);
    *results = NULL;
    if (!paths || !path_count)
        return clv_fail(CLV_EINVAL,
                        "a report needs a results file, from clverify run --results FILE");
    CLV_TRY(clv_import_hooks(&imported, hooks));
    WITHOUT_CONTEXT(&imported, read_results(results, paths, path_count, options, &imported));
}

void clv_results_destroy(clv_results *results)
{
    if (!results)
        return;
    clv_totals_free(&results->totals);
    clv_triage_free(&results->triage);
    clv_expectations_free(&results->expectations);
    clv_merged_free(&results->run);
    clv_arena_free(&results->flags.arena);
    free(results);
}

static bool save_reproducers(clv_results *results)
{
    const clv_options *options = &results->flags.options;
    struct clv_merged *run = &results->run;

    if (!options->reproducers)
        return true;
    if (!clv_prepare_folder(options->reproducers, "reproducers") ||
        !clv_save_bug_reproducers(options, &results->triage, NULL))
        return false;
    json_decref(run->bugs);
    run->bugs = clv_list_bugs(&results->triage, run->shards.header);
    for (size_t i = 0; i < json_array_size(run->bugs); i++) {
        const json_t *bug = json_array_get(run->bugs, i);

        if (!json_object_get(bug, "reproducer"))
            clv_notice("the results hold no reproducer for %s; run it again with --reproducers",
                       clv_string_at(bug, "example"));
    }
    return true;
}

static clv_status write_results(clv_results *results)
{
    bool is_whole = !json_array_size(results->run.gaps) && clv_totals_are_whole(&results->totals);
    struct clv_failure last = { 0 };

    clv_keep_last_failure(&last, clv_status_of_files(save_reproducers(results)));
    clv_expectations_explain(&results->expectations, results->run.bugs);
    clv_keep_last_failure(
        &last, clv_status_of_files(clv_write_reports(&results->run, &results->flags.options)));
    clv_keep_last_failure(
        &last, clv_status_of_files(clv_expectations_save(&results->expectations, is_whole)));
    results->has_failed_to_write = last.status != CLV_OK;
    return clv_failure_raise(&last);
}

clv_status clv_results_write(clv_results *results)
{
    CLV_REQUIRE(results);
    WITHOUT_CONTEXT(&results->hooks, write_results(results));
}

static clv_status read_case(struct clv_merged *run, size_t index, clv_result **result)
{
    json_t *record = clv_merged_record(run, &run->cases[index]);

    return record || clv_merged_was_read(run) ? take_record(record, result) : CLV_EFILE;
}

clv_status clv_results_at(clv_results *results, size_t index, clv_result **result)
{
    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(results);
    WITHOUT_CONTEXT(NULL,
                    index < results->run.count ? read_case(&results->run, index, result) : CLV_OK);
}

static clv_status summarise(const clv_summary **summary, clv_results *results)
{
    CLV_TRY(clv_totals_give(&results->totals, results->run.shards.header, results->run.bugs,
                            results->seconds));
    if (results->has_failed_to_write || json_array_size(results->run.gaps))
        results->totals.given.exit_status = CLV_EXIT_TROUBLE;
    *summary = &results->totals.given;
    return CLV_OK;
}

clv_status clv_results_summary(const clv_summary **summary, clv_results *results)
{
    CLV_REQUIRE(summary);
    *summary = NULL;
    CLV_REQUIRE(results);
    WITHOUT_CONTEXT(NULL, summarise(summary, results));
}

clv_status clv_results_triage(char **text, clv_results *results, uint32_t form)
{
    CLV_REQUIRE(text);
    *text = NULL;
    CLV_REQUIRE(results);
    WITHOUT_CONTEXT(NULL, clv_give_bugs(&results->run, form, text));
}

static bool save_comparison(const struct clv_comparison *comparison, const char *path,
                            void (*write)(struct clv_text *, const struct clv_comparison *))
{
    struct clv_text text = { 0 };
    bool is_saved = true;

    if (path)
        write(&text, comparison);
    for (size_t i = 0; i < comparison->run_count; i++)
        is_saved = is_saved && clv_merged_was_read(&comparison->runs[i]);
    is_saved = is_saved && !text.failed && (!path || clv_save_report(path, &text));
    clv_text_free(&text);
    return is_saved;
}

/* One shard may be compared with its like; a folder stands for a whole run. */
static bool compare_runs(struct clv_text *text, struct clv_comparison *comparison,
                         const char *const *paths, const clv_options *options)
{
    for (size_t i = 0; i < comparison->run_count; i++)
        if (!read_run(&comparison->runs[i], (const char *[]){ paths[i], NULL },
                      clv_file_status(paths[i]).is_folder, NULL))
            return false;
    clv_compare_runs(text, comparison);
    return save_comparison(comparison, options->json, clv_write_comparison_json) &&
           save_comparison(comparison, options->html, clv_write_comparison_html);
}

static clv_status compare(char **out, uint32_t *exit_status, const char *const *paths,
                          struct clv_comparison comparison, const clv_options *options)
{
    struct clv_flags flags = { 0 };
    struct clv_text text = { 0 };
    const char **list;
    clv_status status = import(&flags, options, paths, comparison.run_count, &list);

    comparison.runs = calloc(comparison.run_count, sizeof *comparison.runs);
    if (status == CLV_OK)
        status = comparison.runs
                     ? clv_status_of_files(compare_runs(&text, &comparison, list, &flags.options))
                     : clv_out_of_memory();
    for (size_t i = 0; comparison.runs && i < comparison.run_count; i++)
        clv_merged_free(&comparison.runs[i]);
    free(comparison.runs);
    json_decref(comparison.changes);
    clv_arena_free(&flags.arena);
    if (status == CLV_OK && (status = clv_hand_over(out, &text)) == CLV_OK)
        *exit_status = comparison.status;
    else
        clv_text_free(&text);
    return status;
}

clv_status clv_diff(char **text, uint32_t *exit_status, const char *const *paths, size_t path_count,
                    double max_slowdown, const clv_options *options, const clv_hooks *hooks)
{
    const struct clv_comparison comparison = { .run_count = path_count,
                                               .max_slowdown = max_slowdown };
    clv_hooks imported;

    CLV_REQUIRE(text);
    *text = NULL;
    CLV_REQUIRE(exit_status);
    *exit_status = CLV_EXIT_TROUBLE;
    if (!paths || path_count < 2 || path_count > MOST_COMPARED)
        return clv_fail(CLV_EINVAL,
                        "diff takes OLD and NEW, or up to %d runs, each a results file or a folder "
                        "of shards",
                        MOST_COMPARED);
    if (max_slowdown != 0 && !(max_slowdown >= 1))
        return clv_fail(CLV_EINVAL, "the slowdown that is allowed is a ratio from 1, such as 1.5");
    CLV_TRY(clv_import_hooks(&imported, hooks));
    WITHOUT_CONTEXT(&imported, compare(text, exit_status, paths, comparison, options));
}
