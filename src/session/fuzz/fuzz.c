/* The caller's side: it starts and stops the searchers, and saves what they find. */
#include "session/fuzz/fuzz.h"

#include "report/reports.h"
#include "results/header.h"
#include "session/evidence.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double look_every = 0.05; /* seconds, for a cancellation */

/* Programs are dumped from the searchers' threads, and each has a name of its own. */
static int dump_program(void *user, const clv_program_info *program, struct _cl_program **built)
{
    (void)built;
    return !clv_dump_program(((const clv_fuzz *)user)->flags.options.dump, program);
}

static json_t *make_header(const clv_fuzz *fuzz)
{
    size_t count = json_array_size(fuzz->given);

    return clv_header_of(fuzz->context, &fuzz->flags, fuzz->patterns, count, count,
                         clv_hash_options(&fuzz->flags));
}

/* The file is whole at each moment: it is a run whose cases are the findings so far. */
static bool save_results(clv_fuzz *fuzz)
{
    json_t *header;
    struct clv_text text;
    bool is_saved;

    if (!fuzz->writer.file.is_open)
        return true;
    header = make_header(fuzz);
    text = clv_json_line(header, CLV_FILE_DIGITS);
    for (size_t i = 0; i < json_array_size(fuzz->given); i++) {
        struct clv_text line = clv_record_line(json_array_get(fuzz->given, i));

        clv_text_put(&text, clv_text_string(&line));
        text.failed |= line.failed;
        clv_text_free(&line);
    }
    is_saved = !text.failed && clv_writer_restart(&fuzz->writer, &text);
    clv_text_free(&text);
    json_decref(header);
    return is_saved;
}

static bool save_reports(clv_fuzz *fuzz)
{
    struct clv_results_reader file = { .name = "the run" };
    struct clv_merged merged = { 0 };
    struct clv_triage triage = { 0 };
    bool is_saved;

    if (!clv_wants_reports(&fuzz->flags.options))
        return true;
    file.header = make_header(fuzz);
    is_saved = clv_merged_start(&merged) && clv_merged_begin_file(&merged, &file);
    triage.catalogue = merged.catalogue;
    for (size_t i = 0; is_saved && (file.record = json_array_get(fuzz->given, i)); i++) {
        is_saved = clv_merged_add_case(&merged, &file);
        clv_triage_add(&triage, file.header, file.record);
    }
    merged.bugs = clv_list_bugs(&triage, file.header);
    clv_triage_free(&triage);
    is_saved = is_saved && clv_merged_end_file(&merged, &file, 0) &&
               clv_merged_finish(&merged, false) &&
               clv_write_reports(&merged, &fuzz->flags.options);
    clv_merged_free(&merged);
    json_decref(file.header);
    return is_saved;
}

static bool prepare_files(clv_fuzz *fuzz)
{
    const clv_options *options = &fuzz->flags.options;

    return clv_check_report_paths(options, NULL) && clv_can_save_reports(options) &&
           clv_prepare_folder(options->dump, "dump") &&
           clv_prepare_folder(options->reproducers, "reproducers") &&
           (!options->results || (clv_writer_create(&fuzz->writer, options->results) &&
                                  (!fuzz->writer.file.is_regular || save_results(fuzz))));
}

static clv_status start_searchers(clv_fuzz *fuzz)
{
    const clv_hooks hooks = { .user = fuzz,
                              .supply_program = fuzz->flags.options.dump ? dump_program : NULL };
    size_t count = (size_t)clv_min(fuzz->settings.options.threads,
                                   fuzz->mode_count ? SIZE_MAX : fuzz->named_count);

    fuzz->searchers = calloc(count, sizeof *fuzz->searchers);
    if (!fuzz->searchers)
        return clv_out_of_memory();
    while (fuzz->searcher_count < count) {
        struct clv_searcher *searcher = &fuzz->searchers[fuzz->searcher_count++];

        searcher->fuzz = fuzz;
        searcher->usual_seconds = 0.5;
        CLV_TRY(clv_tester_open(&searcher->tester, fuzz->context, &fuzz->flags.options, &hooks));
    }
    fuzz->started = clv_seconds();
    fuzz->deadline = fuzz->flags.options.time_ms
                         ? fuzz->started + (double)fuzz->flags.options.time_ms / 1e3
                         : INFINITY;
    fuzz->searching = count;
    for (struct clv_searcher *searcher = fuzz->searchers; searcher < fuzz->searchers + count;
         searcher++) {
        int error = clv_thread_start(&searcher->thread, clv_search, searcher);

        if (error)
            return clv_fail(CLV_ENOMEM, "cannot start a thread: %s; ask for fewer",
                            strerror(error));
        searcher->has_started = true;
    }
    return CLV_OK;
}

clv_status clv_fuzz_open(clv_fuzz **out, struct clv_context *context, const char *const *patterns,
                         size_t pattern_count, const clv_options *options)
{
    clv_fuzz *fuzz = *out = calloc(1, sizeof *fuzz);

    if (!fuzz)
        return clv_out_of_memory();
    fuzz->context = context;
    fuzz->cancellations = atomic_load(&context->driver.cancellations);
    fuzz->totals.size = sizeof fuzz->totals;
    fuzz->given = clv_json_array();
    clv_monitor_init(&fuzz->monitor);
    CLV_TRY(clv_flags_copy(&fuzz->flags, options, &context->settings.context));
    CLV_TRY(clv_settle_fuzz(fuzz, patterns, pattern_count));
    fuzz->given_totals = fuzz->totals;
    CLV_TRY(clv_status_of_files(prepare_files(fuzz)));
    CLV_TRY(start_searchers(fuzz));
    fuzz->has_begun = true;
    return CLV_OK;
}

static void stop_searchers(clv_fuzz *fuzz)
{
    atomic_store(&fuzz->stops, true);
    for (size_t i = 0; i < fuzz->searcher_count; i++)
        clv_cancel_tester(&fuzz->searchers[i].tester);
    for (size_t i = 0; i < fuzz->searcher_count; i++) {
        if (fuzz->searchers[i].has_started)
            clv_thread_join(fuzz->searchers[i].thread);
        fuzz->searchers[i].has_started = false;
    }
}

/* Gives the next finding's record once it is saved, or NULL. A failure is left in `files`. */
static json_t *save_next_finding(clv_fuzz *fuzz, struct clv_failure *files)
{
    size_t place = json_array_size(fuzz->given);
    json_t *record;

    clv_lock(&fuzz->monitor);
    record = place < fuzz->finding_count ? fuzz->findings[place].record : NULL;
    clv_unlock(&fuzz->monitor);
    if (!record)
        return NULL;
    clv_keep_last_failure(
        files, clv_status_of_files(clv_save_reproducers(fuzz->flags.options.reproducers, record)));
    record = clv_push(fuzz->given, json_deep_copy(record));
    clv_keep_last_failure(files,
                          clv_status_of_files(!fuzz->writer.file.is_regular || save_results(fuzz)));
    return record;
}

/* The searchers have ended. Each file is tried, whatever became of the others. */
static void end(clv_fuzz *fuzz)
{
    while (save_next_finding(fuzz, &fuzz->files))
        continue;
    for (size_t i = 0; i < json_array_size(fuzz->given); i++)
        clv_push_format(clv_list_at(json_array_get(fuzz->given, i), "notes"),
                        "kernels that showed it: %" PRIu64, fuzz->findings[i].count);
    clv_keep_last_failure(
        &fuzz->files, clv_status_of_files(save_results(fuzz) && clv_writer_close(&fuzz->writer)));
    clv_keep_last_failure(&fuzz->files, clv_status_of_files(save_reports(fuzz)));
    fuzz->given_totals.is_over = 1;
}

/* Until there is something to give or to tell. Gives whether the searchers should stop, or have. */
static bool wait_for_news(clv_fuzz *fuzz, double until, struct clv_text *notices)
{
    bool is_over;

    clv_lock(&fuzz->monitor);
    while (!(is_over = !fuzz->searching || clv_fuzz_must_stop(fuzz)) &&
           fuzz->finding_count == json_array_size(fuzz->given) && clv_seconds() < until)
        clv_wait_until(&fuzz->monitor, 0, fmin(until, clv_seconds() + look_every));
    *notices = fuzz->notices;
    fuzz->notices = (struct clv_text){ 0 };
    clv_unlock(&fuzz->monitor);
    return is_over;
}

clv_status clv_fuzz_take(clv_fuzz *fuzz, double seconds, clv_result **result)
{
    struct clv_text notices = { 0 };
    json_t *record = NULL;
    bool is_over;

    if (fuzz->given_totals.is_over)
        return clv_failure_raise(fuzz->files.status != CLV_OK ? &fuzz->files : &fuzz->trouble);
    is_over = wait_for_news(fuzz, clv_seconds() + seconds, &notices);
    if (is_over)
        stop_searchers(fuzz);
    for (const char *line = clv_text_string(&notices); *line; line += strcspn(line, "\n") + 1)
        clv_log(fuzz->context, CLV_LOG_WARNING, "%.*s", (int)strcspn(line, "\n"), line);
    clv_text_free(&notices);
    record = save_next_finding(fuzz, &fuzz->files);
    if (fuzz->files.status != CLV_OK)
        atomic_store(&fuzz->stops, true);
    clv_lock(&fuzz->monitor);
    fuzz->given_totals = fuzz->totals;
    clv_unlock(&fuzz->monitor);
    fuzz->given_totals.findings = json_array_size(fuzz->given);
    fuzz->given_totals.seconds = clv_seconds() - fuzz->started;
    if (record) {
        json_t *copy = clv_note_allocation(json_deep_copy(record));
        clv_status status = copy ? clv_result_of(copy, result) : clv_check_shortage();

        json_decref(copy);
        return status;
    }
    if (is_over)
        end(fuzz);
    return is_over ? clv_fuzz_take(fuzz, 0, result) : CLV_OK;
}

void clv_fuzz_close(clv_fuzz *fuzz)
{
    if (!fuzz)
        return;
    stop_searchers(fuzz);
    if (fuzz->has_begun && !fuzz->given_totals.is_over)
        end(fuzz);
    for (size_t i = 0; i < fuzz->searcher_count; i++) {
        clv_tester_close(&fuzz->searchers[i].tester);
        clv_interpretation_free(&fuzz->searchers[i].run);
    }
    for (size_t i = 0; i < fuzz->finding_count; i++)
        json_decref(fuzz->findings[i].record);
    clv_writer_close(&fuzz->writer);
    json_decref(fuzz->given);
    clv_text_free(&fuzz->notices);
    clv_monitor_destroy(&fuzz->monitor);
    clv_settings_free(&fuzz->settings);
    clv_arena_free(&fuzz->flags.arena);
    free(fuzz->findings);
    free(fuzz->searchers);
    free(fuzz);
}
