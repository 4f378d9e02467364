#include "session/session.h"

#include "report/bugs.h"
#include "report/reports.h"
#include "report/text.h"
#include "report/totals.h"
#include "results/baseline/baseline.h"
#include "session/budget.h"
#include "session/evidence.h"
#include "session/resume.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first may be bad luck, or the fault of a case that was being built. The second is alone. */
enum { LOSSES_FOR_A_CRASH = 2 };

/* A run that is expected to take longer, in seconds, says how to get a shorter one. */
static const double long_run = 120;

struct clv_run {
    struct clv_context *context;
    struct clv_flags flags; /* its arena holds the patterns and the supervisor's lists too */
    struct clv_plan plan;
    struct clv_expectations expectations;
    struct clv_earlier_run earlier;
    struct clv_supervisor supervisor;
    struct clv_dispatcher dispatcher;
    struct clv_budget budget; /* zero unless there is a time limit */
    struct clv_digest_file digest_file;
    size_t pending_count; /* of the cases that are to run */
    clv_hooks hooks;      /* the runner's, which pass on to the context's */

    json_t *header;
    struct clv_results_writer writer;
    struct clv_merged merged; /* empty unless there are reports to write */
    struct clv_totals totals;
    struct clv_triage triage;
    bool is_triaged;   /* the first of the finished records is */
    json_t *finished;  /* records that have not been written yet */
    json_t *ready;     /* records that have been written, and not yet given */
    bool is_announced; /* case_begin has been called for the next to be given */
    double started;
    bool has_begun, has_closed, must_stop, is_over;
};

static double seconds_left(clv_run *run)
{
    const struct clv_estimate estimate = clv_dispatcher_estimate(&run->dispatcher);

    if (run->is_over)
        return 0;
    return run->budget.dispatcher ? fmax(run->supervisor.runner.deadline - clv_seconds(), 0)
                                  : clv_seconds_left(&estimate);
}

static int pass_progress(void *user, const clv_progress *given)
{
    clv_run *run = user;
    const clv_hooks *hooks = &run->context->hooks;
    clv_progress progress = *given;

    /* It has a list only while the calling thread's own cases run. */
    if (run->supervisor.finished && !clv_supervisor_watch(&run->supervisor, given))
        return 1;
    if (!hooks->progress)
        return 0;
    progress.case_count = run->plan.count;
    progress.cases_done = run->plan.count - run->pending_count +
                          (run->budget.dispatcher ? run->budget.cases_reached
                                                  : clv_dispatcher_cases_done(&run->dispatcher));
    progress.seconds_left = seconds_left(run);
    return hooks->progress(hooks->user, &progress);
}

/* After a crash, a case may begin again, and others may begin before its result is given. */
static void pass_begin(void *user, const char *name)
{
    clv_run *run = user;
    const clv_hooks *hooks = &run->context->hooks;

    if (hooks->case_begin && !run->is_announced)
        hooks->case_begin(hooks->user, name);
    run->is_announced = true;
}

static int pass_edit(void *user, const clv_program_info *program, const char **source,
                     const char **build_options)
{
    const clv_hooks *hooks = &((clv_run *)user)->context->hooks;

    return hooks->edit_program(hooks->user, program, source, build_options);
}

static int pass_supply(void *user, const clv_program_info *program, struct _cl_program **built)
{
    clv_run *run = user;
    const clv_hooks *hooks = &run->context->hooks;

    return !clv_check_saved(&run->supervisor, clv_dump_program(run->flags.options.dump, program)) ||
           (hooks->supply_program && hooks->supply_program(hooks->user, program, built));
}

static int pass_built(void *user, const clv_program_info *program, clv_status status,
                      const char *log)
{
    clv_run *run = user;
    const clv_hooks *hooks = &run->context->hooks;

    return !clv_check_saved(&run->supervisor,
                            clv_dump_build_log(run->flags.options.dump, program, log)) ||
           (hooks->program_built && hooks->program_built(hooks->user, program, status, log));
}

/* A hook that nobody needs is left out, since a worker waits for each. */
static void choose_hooks(clv_run *run)
{
    const clv_hooks *own = &run->context->hooks;
    const clv_options *options = &run->flags.options;

    run->hooks = (clv_hooks){
        .user = run,
        .case_begin = own->case_begin && !options->time_ms ? pass_begin : NULL,
        .progress = own->progress || options->results || options->time_ms ? pass_progress : NULL,
        .edit_program = own->edit_program ? pass_edit : NULL,
        .supply_program = own->supply_program || options->dump ? pass_supply : NULL,
        .program_built = own->program_built || options->dump ? pass_built : NULL
    };
}

static void write_forecast(clv_run *run, struct clv_text *heading)
{
    const clv_options *options = &run->flags.options;
    double seconds = options->time_ms ? (double)options->time_ms / 1e3 : seconds_left(run);

    clv_show_count(heading, run->pending_count);
    clv_text_add(heading, " case%s to run, in %s", run->pending_count == 1 ? "" : "s",
                 options->time_ms ? "at most " : "roughly ");
    clv_write_duration(heading, seconds);
    if (!options->time_ms && seconds > long_run)
        clv_text_add(heading, "; for less, give --time 2m%s or some patterns",
                     options->level > CLV_QUICK ? ", --level quick" : "");
    clv_text_add_char(heading, '\n');
}

static void make_heading(clv_run *run)
{
    const clv_options *options = &run->flags.options;
    struct clv_text *heading = &run->totals.heading;

    clv_show_origin(heading, run->header);
    clv_text_add(heading, "level %s%s, seed %" PRIu64 "\n", options->time_ms ? "up to " : "",
                 clv_level_name(options->level), options->seed);
    if (options->shard_count)
        clv_text_add(heading, "shard %u/%u: %zu of the %zu cases\n", options->shard_index,
                     options->shard_count, run->plan.count, run->plan.whole_count);
    if (run->earlier.reader.header)
        clv_text_add(heading, "resuming: %" PRIu64 " of the %zu cases are finished\n",
                     run->totals.finished, run->plan.count);
    write_forecast(run, heading);
}

/* This run, as the reports read one. */
static struct clv_results_reader as_file(const clv_run *run, json_t *record)
{
    const char *path = run->flags.options.results;

    return (struct clv_results_reader){ .name = path ? path : "the run",
                                        .header = run->header,
                                        .record = record };
}

static void count(clv_run *run, json_t *record)
{
    const struct clv_results_reader file = as_file(run, record);

    clv_totals_add(&run->totals, record);
    if (run->merged.spool)
        clv_check_saved(&run->supervisor, clv_merged_add_case(&run->merged, &file));
}

static void recall(void *listener, json_t *record)
{
    clv_run *run = listener;

    clv_expectations_judge(&run->expectations, run->header, record);
    clv_triage_add(&run->triage, run->header, record);
    count(run, record);
}

static clv_status copy_patterns(clv_run *run, const struct clv_selection *selection)
{
    size_t count = selection->only.family ? 1 : selection->pattern_count;
    const char **copies =
        (const char **)clv_arena_allocate(&run->flags.arena, count, sizeof *copies);
    char name[CLV_NAME_SIZE];

    if (selection->only.family)
        CLV_TRY(clv_case_name(selection->only, name));
    for (size_t i = 0; copies && i < count; i++)
        copies[i] = clv_arena_copy(&run->flags.arena,
                                   selection->only.family ? name : selection->patterns[i]);
    run->supervisor.patterns = copies;
    return copies ? clv_check_shortage() : clv_out_of_memory();
}

/* NULL if the case is to run. */
static json_t *record_without_running(clv_run *run, const struct clv_listed_case *listed,
                                      const struct clv_earlier_case *past)
{
    struct clv_text replay = { 0 };
    json_t *record;
    char cause[64];

    if (listed->marks[CLV_SKIPPED]) {
        snprintf(cause, sizeof cause, "it was left out by line %u of --skips",
                 listed->marks[CLV_SKIPPED]);
        return clv_bare_record(listed->name, CLV_SKIP, cause, 0);
    }
    if (past->losses < LOSSES_FOR_A_CRASH)
        return NULL;
    record = clv_bare_record(listed->name, CLV_CRASH,
                             "the machine or the run went down twice during it", 0);
    clv_write_replay(&replay, &run->flags, listed->name, NULL);
    clv_put(record, "replay", clv_json_text(clv_text_string(&replay)));
    clv_text_free(&replay);
    return record;
}

/* Loads the supervisor with what is left of the plan, after the skips and an earlier run. The first
 * `alone` cases were in flight when a machine went down. */
static clv_status list_pending_cases(clv_run *run, size_t *alone)
{
    struct clv_arena *arena = &run->flags.arena;
    struct clv_case_id *ids = clv_arena_allocate(arena, run->plan.count, sizeof *ids);
    const char **names = (const char **)clv_arena_allocate(arena, run->plan.count, sizeof *names);
    size_t count = 0;

    for (size_t place = 0; ids && names && place < run->plan.place_count; place++) {
        const struct clv_listed_case *listed = &run->plan.catalogue->cases[place];
        const struct clv_earlier_case past =
            run->earlier.cases ? run->earlier.cases[place] : (struct clv_earlier_case){ 0 };
        json_t *record;

        if (!clv_is_planned(&run->plan, place) || past.is_finished)
            continue;
        if ((record = record_without_running(run, listed, &past))) {
            clv_push(run->finished, record);
        } else {
            ids[count] = listed->id;
            names[count++] = clv_arena_copy(arena, listed->name);
        }
        *alone = past.was_in_flight ? count : *alone;
    }
    run->pending_count = count;
    clv_supervisor_load(
        &run->supervisor,
        (struct clv_work_list){ ids, names, count, run->flags.options.level, false }, 0);
    return clv_check_shortage();
}

static bool check_files(const clv_options *options)
{
    const char *others[] = { options->results,  options->baseline, options->write_baseline,
                             options->junit,    options->html,     options->csv,
                             options->cts_json, options->json,     options->markdown };

    if (clv_are_one_file(options->results, options->write_baseline) ||
        clv_are_one_file(options->results, options->baseline))
        return clv_refuse("--results and --%s both name %s",
                          clv_are_one_file(options->results, options->baseline) ? "baseline"
                                                                                : "write-baseline",
                          options->results);
    for (size_t i = 0; i < CLV_COUNT_OF(others); i++)
        if (clv_are_one_file(options->digests, others[i]))
            return clv_refuse("--digests needs a file of its own, and another flag names %s",
                              options->digests);
    return clv_check_report_paths(options, NULL) && clv_can_save_reports(options);
}

/* Opens an earlier run first, since its seed is part of the plan. */
static clv_status settle_options(clv_run *run)
{
    clv_options *options = &run->flags.options;

    if (!options->level)
        options->level = options->time_ms ? CLV_EXHAUSTIVE : CLV_STANDARD;
    if (options->implementation)
        options->flags |= CLV_TIME_KERNELS;
    if (options->flags & CLV_ALL_REPRODUCERS && !options->reproducers)
        return clv_fail(CLV_EINVAL, "--all-reproducers needs --reproducers DIR");
    if (options->flags & CLV_RESUME && !options->results)
        return clv_fail(CLV_EINVAL, "--resume needs --results FILE, the file to go on with");
    CLV_TRY(clv_status_of_files(check_files(options)));
    if (options->flags & CLV_RESUME && clv_file_status(options->results).exists)
        CLV_TRY(
            clv_status_of_files(clv_writer_adopt(&run->writer, options->results) &&
                                clv_results_reader_open(&run->earlier.reader, options->results)));
    if (options->flags & CLV_RANDOM_SEED)
        options->seed = run->earlier.reader.header
                            ? clv_count_at(run->earlier.reader.header, "seed")
                            : clv_draw_seed();
    return CLV_OK;
}

static bool open_results(clv_run *run)
{
    const char *path = run->flags.options.results;
    struct clv_text line;
    bool is_open;

    clv_results_reader_stop(&run->earlier.reader); /* Windows replaces no file that is open */
    if (!path || run->earlier.reader.header)
        return !path || clv_writer_restart(&run->writer, &run->earlier.kept);
    line = clv_json_line(run->header, CLV_FILE_DIGITS);
    is_open = (run->writer.file.is_open ? clv_writer_restart(&run->writer, &(struct clv_text){ 0 })
                                        : clv_writer_create(&run->writer, path)) &&
              clv_writer_add_line(&run->writer, &line);
    clv_text_free(&line);
    return is_open;
}

static bool closes_device(const clv_run *run)
{
    const clv_options *options = &run->flags.options;

    return !run->earlier.has_closing &&
           (options->flags & CLV_CLOSE_DEVICE || options->results || options->baseline ||
            options->write_baseline || run->merged.spool);
}

static clv_status share_out_cases(clv_run *run)
{
    struct clv_work_list first, rest;
    size_t alone = 0;

    run->supervisor.flags = run->flags;
    CLV_TRY(list_pending_cases(run, &alone));
    clv_dispatcher_init(&run->dispatcher, &run->supervisor);
    run->dispatcher.closes_devices = closes_device(run);
    if (run->flags.options.time_ms)
        return clv_budget_init(&run->budget, &run->dispatcher, &run->plan,
                               &run->expectations.baseline, run->started);
    first = run->supervisor.cases;
    rest = (struct clv_work_list){ first.ids + alone, first.names + alone, first.count - alone,
                                   first.level, false };
    first.count = alone;
    first.runs_alone = true;
    CLV_TRY(clv_dispatch(&run->dispatcher, first));
    return clv_dispatch(&run->dispatcher, rest);
}

static clv_status begin(clv_run *run)
{
    const clv_options *options = &run->flags.options;
    struct clv_results_reader file;

    run->header = clv_header_of(run->context, &run->flags, run->supervisor.patterns,
                                run->plan.count, run->plan.whole_count, run->plan.hash);
    file = as_file(run, NULL);
    run->totals.planned = run->plan.count;
    run->triage.catalogue = run->plan.catalogue;
    run->supervisor.runner.header = options->results ? run->header : NULL;
    run->supervisor.runner.checked_start =
        run->context->worker ? run->context->worker->start_count : 0;
    if (clv_wants_reports(options))
        CLV_TRY(clv_status_of_files(clv_merged_start(&run->merged) &&
                                    clv_merged_begin_file(&run->merged, &file)));
    CLV_TRY(clv_status_of_files(clv_earlier_run_read(&run->earlier, &run->plan, run->header)));
    CLV_TRY(clv_failure_raise(&run->supervisor.trouble));
    CLV_TRY(share_out_cases(run));
    make_heading(run);
    CLV_TRY(clv_supervisor_start(&run->supervisor));
    CLV_TRY(clv_check_shortage());
    CLV_TRY(clv_status_of_files(clv_prepare_folder(options->dump, "dump") &&
                                clv_prepare_folder(options->reproducers, "reproducers") &&
                                clv_digest_file_open(&run->digest_file, options->digests) &&
                                open_results(run)));
    run->has_begun = true;
    return CLV_OK;
}

clv_status clv_session_open(clv_run **session, struct clv_context *context,
                            const struct clv_selection *selection, const clv_options *options)
{
    clv_run *run = *session = calloc(1, sizeof *run);

    if (!run)
        return clv_out_of_memory();
    run->context = context;
    run->started = clv_seconds();
    run->ready = clv_json_array();
    run->earlier = (struct clv_earlier_run){ .recall = recall, .listener = run };
    run->finished = clv_json_array();
    run->supervisor = (struct clv_supervisor){
        .runner = { context, &run->supervisor.flags, &run->hooks,
                    .cancellations = atomic_load(&context->driver.cancellations) },
        .journal.writer = &run->writer,
        .digest_file = &run->digest_file,
    };
    CLV_TRY(clv_flags_copy(&run->flags, options, &context->settings.context));
    CLV_TRY(settle_options(run));
    CLV_TRY(clv_plan_create(&run->plan, context, selection, &run->flags));
    CLV_TRY(clv_check_waivers(&run->flags.options, context, selection->only));
    CLV_TRY(copy_patterns(run, selection));
    CLV_TRY(clv_status_of_files(
        clv_expectations_load(&run->expectations, &run->flags.options, run->plan.catalogue)));
    return begin(run);
}

static clv_status triage(clv_run *run, json_t *record)
{
    const clv_options *options = &run->flags.options;

    if (options->flags & CLV_ALL_REPRODUCERS)
        clv_check_saved(&run->supervisor, clv_save_reproducers(options->reproducers, record));
    CLV_TRY(clv_check_shortage());
    if (!run->is_triaged)
        clv_triage_add(&run->triage, run->header, record);
    CLV_TRY(clv_check_shortage());
    run->is_triaged = true;
    if (clv_is_driver_fault(clv_verdict_of(record)) && run->supervisor.trouble.status == CLV_OK)
        clv_check_saved(&run->supervisor, clv_save_bug_reproducers(options, &run->triage, record));
    return CLV_OK;
}

/* Judges and writes the first finished record. If memory is short, it stays where it is. */
static clv_status publish(clv_run *run)
{
    json_t *record = json_array_get(run->finished, 0);
    struct clv_text line = { 0 };
    clv_status status;

    clv_expectations_judge(&run->expectations, run->header, record);
    CLV_TRY(triage(run, record));
    if (run->flags.options.results)
        line = clv_record_line(record);
    status = clv_check_shortage();
    if (status == CLV_OK && !clv_push(run->ready, json_incref(record)))
        status = clv_check_shortage();
    if (status == CLV_OK) {
        count(run, record);
        run->must_stop =
            !clv_check_saved(&run->supervisor,
                             clv_journal_add_case(&run->supervisor.journal, record, &line)) ||
            clv_verdict_of(record) == CLV_CANCELLED ||
            (run->flags.options.flags & CLV_STOP_AT_FAILURE &&
             clv_final_status_of(record) == CLV_FINAL_FAILED);
        json_array_remove(run->finished, 0);
        run->is_triaged = false;
    }
    clv_text_free(&line);
    return status;
}

/* A case that was stopped because a file could not be written has no result. */
static bool can_publish(const clv_run *run)
{
    const json_t *record = json_array_get(run->finished, 0);

    return record && !run->must_stop &&
           (run->supervisor.trouble.status == CLV_OK || clv_verdict_of(record) != CLV_CANCELLED);
}

static void close_devices(clv_run *run)
{
    struct clv_supervisor *supervisor = &run->supervisor;

    clv_dispatcher_stop(&run->dispatcher, NULL);
    clv_runner_release(&supervisor->runner);
    run->has_closed = true;
    supervisor->finished = run->finished;
    if (closes_device(run))
        clv_supervisor_close_device(supervisor, run->dispatcher.closing_loss);
    supervisor->finished = NULL;
}

/* Works until a record is ready, or none is left to come. */
static clv_status advance(clv_run *run)
{
    struct clv_supervisor *supervisor = &run->supervisor;
    clv_status status;

    for (;;) {
        while (can_publish(run))
            CLV_TRY(publish(run));
        if (json_array_size(run->ready) || run->must_stop || run->has_closed ||
            supervisor->trouble.status != CLV_OK)
            return CLV_OK;
        if (run->budget.dispatcher ? run->budget.is_over
                                   : clv_dispatcher_is_idle(&run->dispatcher)) {
            close_devices(run);
            continue;
        }
        choose_hooks(run);
        status = run->budget.dispatcher ? clv_budget_step(&run->budget, run->finished)
                                        : clv_dispatcher_step(&run->dispatcher, run->finished);
        if (status != CLV_OK && supervisor->trouble.status == CLV_OK)
            return status;
    }
}

static bool write_reports(clv_run *run)
{
    const struct clv_results_reader file = as_file(run, NULL);

    return !run->merged.spool ||
           (clv_merged_end_file(&run->merged, &file, 0) && clv_merged_finish(&run->merged, false) &&
            clv_write_reports(&run->merged, &run->flags.options));
}

static void list_bugs(clv_run *run)
{
    json_decref(run->merged.bugs);
    run->merged.bugs = clv_list_bugs(&run->triage, run->header);
}

/* Each file is tried, whatever became of the others. */
static clv_status end(clv_run *run)
{
    struct clv_failure *trouble = &run->supervisor.trouble;

    run->is_over = true;
    clv_dispatcher_stop(&run->dispatcher, NULL);
    clv_runner_release(&run->supervisor.runner);
    clv_keep_last_failure(trouble,
                          clv_status_of_files(clv_journal_let_go(&run->supervisor.journal, NULL)));
    clv_keep_last_failure(trouble, clv_status_of_files(clv_writer_close(&run->writer)));
    clv_digest_file_close(&run->digest_file);
    if (trouble->status == CLV_OK)
        clv_keep_last_failure(trouble, clv_status_of_files(clv_save_bug_reproducers(
                                           &run->flags.options, &run->triage, NULL)));
    list_bugs(run);
    clv_expectations_explain(&run->expectations, run->merged.bugs);
    clv_keep_last_failure(trouble, clv_status_of_files(write_reports(run)));
    clv_keep_last_failure(trouble, clv_status_of_files(clv_expectations_save(
                                       &run->expectations, clv_totals_are_whole(&run->totals))));
    return clv_failure_raise(trouble);
}

static clv_status give_resumed(clv_run *run, clv_result **result)
{
    size_t given = run->earlier.given;
    json_t *record = clv_earlier_run_next(&run->earlier);
    clv_status status = record ? clv_result_of(record, result) : clv_check_shortage();

    json_decref(record);
    run->earlier.given = status == CLV_OK ? run->earlier.given : given;
    if (*result)
        (*result)->is_resumed = true;
    return status;
}

clv_status clv_session_next(clv_run *run, clv_result **result)
{
    if (run->is_over)
        return clv_failure_raise(&run->supervisor.trouble);
    CLV_TRY(give_resumed(run, result));
    if (!*result) {
        CLV_TRY(advance(run));
        if (!json_array_size(run->ready))
            return end(run);
        CLV_TRY(clv_result_of(json_array_get(run->ready, 0), result));
        json_array_remove(run->ready, 0);
    }
    if (run->context->hooks.case_begin)
        CLV_IN_CALLERS_MODES(run->context, pass_begin(run, (*result)->name));
    run->is_announced = false;
    return CLV_OK;
}

void clv_session_close(clv_run *run)
{
    if (!run)
        return;
    if (run->has_begun && !run->is_over)
        end(run);
    clv_dispatcher_free(&run->dispatcher);
    clv_budget_free(&run->budget);
    clv_runner_free(&run->supervisor.runner);
    clv_writer_close(&run->writer);
    clv_digest_file_close(&run->digest_file);
    json_decref(run->finished);
    json_decref(run->ready);
    json_decref(run->header);
    clv_totals_free(&run->totals);
    clv_triage_free(&run->triage);
    clv_merged_free(&run->merged);
    clv_earlier_run_free(&run->earlier);
    clv_expectations_free(&run->expectations);
    clv_case_list_destroy(run->plan.catalogue);
    clv_arena_free(&run->flags.arena);
    free(run);
}

struct clv_context *clv_session_context(const clv_run *run)
{
    return run->context;
}

size_t clv_session_count(const clv_run *run)
{
    return run->plan.count;
}

clv_status clv_session_summary(clv_run *run, const clv_summary **summary)
{
    CLV_TRY(clv_totals_give(&run->totals, run->header, run->is_over ? run->merged.bugs : NULL,
                            clv_seconds() - run->started));
    if (run->supervisor.trouble.status != CLV_OK && !run->totals.failures)
        run->totals.given.exit_status = CLV_EXIT_TROUBLE;
    run->totals.given.seconds_left = seconds_left(run);
    *summary = &run->totals.given;
    return CLV_OK;
}

clv_status clv_session_triage(clv_run *run, uint32_t form, char **text)
{
    struct clv_merged view = { .shards.header = run->header, .gaps = clv_json_array() };
    clv_status status;

    list_bugs(run);
    view.bugs = run->merged.bugs;
    if (!clv_totals_are_whole(&run->totals))
        clv_push_format(view.gaps, "the run has %" PRIu64 " of its %" PRIu64 " cases",
                        run->totals.finished, run->totals.planned);
    status = clv_give_bugs(&view, form, text);
    json_decref(view.gaps);
    return status;
}
