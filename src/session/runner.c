#include "session/runner.h"

#include "engine/offline/compiler.h"
#include "families/catalogue.h"
#include "families/random/random.h"
#include "os/files.h"
#include "results/header.h"

#include <stdlib.h>

enum { MOST_REFERENCE_THREADS = 128 };

bool clv_runner_is_stopped(struct clv_runner *runner)
{
    if (!runner->stopped_by &&
        atomic_load(&runner->context->driver.cancellations) != runner->cancellations)
        runner->stopped_by = "the run was cancelled";
    if (!runner->stopped_by && clv_is_out_of_time(runner))
        runner->stopped_by = "the time was up";
    return runner->stopped_by != NULL;
}

static int is_cancelled(void *runner)
{
    return clv_runner_is_stopped(runner);
}

static struct clv_worker *take_worker(struct clv_runner *runner)
{
    struct clv_worker *worker = runner->context->worker;

    worker->should_stop = is_cancelled;
    worker->should_stop_user = runner;
    return worker;
}

bool clv_runner_is_assigned(const struct clv_runner *runner)
{
    const struct clv_worker *worker = runner->context->worker;

    return worker ? worker->client == runner && clv_process_is_ours(&worker->process)
                  : runner->local != NULL;
}

void clv_runner_release(struct clv_runner *runner)
{
    struct clv_worker *worker = runner->context->worker;

    if (runner->local && atomic_load(&runner->local->engine.connection.stopped))
        runner->stopped_by = "a hook cancelled the run";
    clv_engine_run_close(runner->local);
    runner->local = NULL;
    if (!worker || worker->client != runner)
        return;
    if (worker->is_busy)
        clv_worker_kill(worker, 0, NULL);
    clv_reference_servers_stop(&worker->references,
                               worker->process.owner && !clv_process_is_ours(&worker->process));
    worker->client = NULL;
}

void clv_runner_free(struct clv_runner *runner)
{
    clv_runner_release(runner);
    clv_text_free(&runner->building);
    clv_text_free(&runner->digests);
}

static clv_status take_loss(struct clv_runner *runner)
{
    runner->loss = runner->context->worker->loss;
    runner->loss.stage = runner->stage;
    clv_take_shortage(); /* the loss tells of any */
    return CLV_OK;
}

/* Each worker loads the driver afresh. */
static clv_status check_build(struct clv_runner *runner)
{
    json_t *now;
    const char *library;
    clv_status status;

    if (!runner->header || runner->checked_start == runner->context->worker->start_count)
        return CLV_OK;
    now = clv_json_object();
    clv_put(now, "driver_build", clv_driver_build_record(&runner->context->libraries));
    library = clv_differing_library(runner->header, now);
    status =
        library ? clv_fail(CLV_ENODEV, "the driver has changed during the run: %s differs", library)
                : clv_check_shortage();
    runner->checked_start = status == CLV_OK ? runner->context->worker->start_count : 0;
    json_decref(now);
    return status;
}

clv_status clv_runner_prepare(struct clv_runner *runner)
{
    CLV_TRY(clv_worker_prepare(take_worker(runner)));
    return check_build(runner);
}

/* Gives whether any is custom. */
static bool add_cases(struct clv_message *message, const struct clv_case_id *ids, size_t count)
{
    bool has_custom = false;

    clv_message_add_number(message, count);
    for (const struct clv_case_id *id = ids; id < ids + count; id++) {
        const struct clv_given_kernel *given = clv_given_kernel_of(id->family);
        size_t family = given ? CLV_GIVEN_KERNEL : 0;

        while (clv_family_at(NULL, family) && clv_family_at(NULL, family) != id->family)
            family++;
        clv_message_add_number(message, family);
        clv_message_add_number(message, id->row);
        if (given)
            CLV_MESSAGE_ADD(message, *given);
        if (clv_custom_of(id->family))
            clv_message_add_custom(message, *clv_custom_of(id->family));
        has_custom |= clv_custom_of(id->family) != NULL;
    }
    return has_custom;
}

/* The harness may have changed its folder since the worker started. */
static void add_folders(struct clv_worker *worker)
{
    char *folder = clv_working_folder();

    clv_message_add_string(&worker->message, folder);
    clv_message_add_string(&worker->message, worker->scratch);
    free(folder);
}

static clv_status assign_to_worker(struct clv_runner *runner, const struct clv_case_id *ids,
                                   size_t count, const struct clv_flags *flags)
{
    struct clv_worker *worker = runner->context->worker;
    clv_status status = clv_runner_prepare(runner);
    bool has_custom;
    size_t threads;

    if (status == CLV_ECANCELLED)
        return take_loss(runner);
    CLV_TRY(status);
    clv_reference_servers_stop(&worker->references, false);
    worker->client = NULL;
    worker->references.ids = ids;
    worker->references.id_count = count;
    if (flags->options.compile && !worker->scratch)
        CLV_TRY(clv_make_scratch_folder(&worker->scratch));
    clv_message_start(&worker->message, CLV_SAYS_RUN);
    clv_message_add_flags(&worker->message, flags);
    add_folders(worker);
    has_custom = add_cases(&worker->message, ids, count);
    if (!clv_worker_send(worker) || !clv_worker_receive(worker))
        return take_loss(runner);
    CLV_TRY(clv_worker_status(worker));
    worker->client = runner;
    if (!has_custom)
        return CLV_OK;
    threads =
        (size_t)clv_min(clv_message_take_number(&worker->message) - 1, MOST_REFERENCE_THREADS);
    clv_message_start(&worker->message, CLV_SAYS_CHANNELS);
    clv_message_add_number(&worker->message, threads);
    if (!clv_worker_send(worker))
        return take_loss(runner);
    status = clv_reference_servers_start(&worker->references, worker->process.channel, threads);
    if (status != CLV_OK)
        clv_worker_kill(worker, 0, NULL);
    return status;
}

clv_status clv_runner_assign(struct clv_runner *runner, const struct clv_case_id *ids, size_t count,
                             bool alone)
{
    struct clv_flags flags = *runner->flags;

    clv_runner_release(runner);
    clv_text_clear(&runner->building);
    runner->loss.verdict = runner->stage = 0;
    flags.options.batch_size = alone ? 1 : flags.options.batch_size;
    flags.options.workers = runner->workers;
    /* A known failure must run to its end, or it could hide a new one. */
    if (flags.options.baseline || flags.options.flakes)
        flags.options.flags &= ~(uint32_t)CLV_STOP_AT_FAILURE;
    if (runner->context->worker)
        return assign_to_worker(runner, ids, count, &flags);
    CLV_TRY(clv_engine_run_open(&runner->local, runner->context, ids, count, &flags.options,
                                runner->hooks));
    runner->local->engine.connection.cancellations_at_start = runner->cancellations;
    if (runner->stopped_by)
        clv_connection_stop(&runner->local->engine.connection);
    return CLV_OK;
}

/* A case that knows how little work it launches need not wait for the default timeout. */
static double launch_timeout(const struct clv_runner *runner, const clv_progress *progress)
{
    const struct clv_reference_servers *assigned = &runner->context->worker->references;
    /* A CPU's driver compiles at the launch, and any driver's launch may wait for a build. */
    bool may_compile =
        clv_device_of(runner->context)->type & CLV_DEVICE_CPU || progress->building_count;
    struct clv_case_info info;

    if (progress->stage != CLV_STAGE_LAUNCH)
        return 0;
    if (runner->launch_timeout > 0 || runner->flags->context.timeout_ms ||
        progress->cases_done >= assigned->id_count)
        return runner->launch_timeout;
    info = clv_case_info(assigned->ids[progress->cases_done]);
    return may_compile && info.compiles_slowly ? 0 : info.launch_seconds;
}

/* Each of these passes the worker's message to a hook, and gives whether that cancelled the run. */

static bool take_progress(struct clv_runner *runner, struct clv_message *message,
                          struct clv_arena *arena)
{
    const clv_hooks *hooks = runner->hooks;
    clv_progress progress;
    size_t count;
    int stop = 0;

    CLV_MESSAGE_TAKE(message, progress);
    progress.running = clv_message_take_string(message);
    progress.building = clv_message_take_strings(message, arena, &count);
    progress.building_count = count;
    runner->context->worker->launch_timeout = launch_timeout(runner, &progress);
    runner->stage = progress.stage;
    runner->inputs_done = progress.running ? progress.inputs_done : 0;
    clv_text_clear(&runner->building);
    for (size_t i = 0; i < count; i++)
        clv_text_add(&runner->building, "%s ", progress.building[i]);
    if (hooks->progress)
        CLV_IN_CALLERS_MODES(runner->context, stop = hooks->progress(hooks->user, &progress));
    clv_message_start(message, CLV_SAYS_ANSWER);
    return stop;
}

static bool take_program(struct clv_runner *runner, struct clv_message *message,
                         struct clv_arena *arena)
{
    clv_program_info program = { .size = sizeof program, .hash = clv_message_take_number(message) };
    const clv_hooks *hooks = runner->hooks;
    struct clv_message answer = { 0 };
    const char *source, *options, *log;
    clv_status status;
    size_t count;
    int stop = 0;

    program.cases = clv_message_take_strings(message, arena, &count);
    program.case_count = (uint32_t)count;
    program.source = source = clv_message_take_string(message);
    program.build_options = options = clv_message_take_string(message);
    CLV_MESSAGE_TAKE(message, status);
    log = clv_message_take_string(message);
    if (message->kind == CLV_SAYS_EDIT && hooks->edit_program)
        CLV_IN_CALLERS_MODES(runner->context,
                             stop = hooks->edit_program(hooks->user, &program, &source, &options));
    if (message->kind == CLV_SAYS_BUILDING && hooks->supply_program)
        CLV_IN_CALLERS_MODES(runner->context,
                             stop = hooks->supply_program(hooks->user, &program, &program.built));
    if (message->kind == CLV_SAYS_BUILT && hooks->program_built)
        CLV_IN_CALLERS_MODES(runner->context,
                             stop = hooks->program_built(hooks->user, &program, status, log));
    clv_message_start(&answer, CLV_SAYS_ANSWER);
    clv_message_add_string(&answer, stop || source == program.source ? NULL : source);
    clv_message_add_string(&answer, stop ? NULL : options);
    clv_text_free(&message->bytes);
    *message = answer;
    return stop;
}

/* For any message before the answer. False if the worker is lost. */
static bool serve_message(struct clv_runner *runner, struct clv_worker *worker)
{
    struct clv_message *message = &worker->message;
    struct clv_arena arena = { 0 };
    bool awaits_answer = message->kind != CLV_SAYS_LOG, stop = false;

    if (message->kind == CLV_SAYS_LOG) {
        clv_log_level level = (clv_log_level)clv_message_take_number(message);
        const char *text = clv_message_take_string(message);

        clv_log(runner->context, level, "%s", text ? text : "");
    } else if (message->kind == CLV_SAYS_BEGIN) {
        const char *name = clv_message_take_string(message);

        if (name && runner->hooks->case_begin)
            CLV_IN_CALLERS_MODES(runner->context,
                                 runner->hooks->case_begin(runner->hooks->user, name));
        clv_message_start(message, CLV_SAYS_ANSWER);
    } else if (message->kind == CLV_SAYS_REFERENCE) {
        clv_answer_reference(&worker->references, message);
    } else if (message->kind == CLV_SAYS_PROGRESS) {
        awaits_answer = clv_message_take_number(message);
        stop = take_progress(runner, message, &arena);
    } else {
        stop = take_program(runner, message, &arena);
    }
    clv_arena_free(&arena);
    if (stop && !is_cancelled(runner))
        runner->stopped_by = "a hook cancelled the run";
    if (is_cancelled(runner))
        clv_worker_kill(worker, CLV_CANCELLED, runner->stopped_by);
    return !runner->stopped_by && (!awaits_answer || clv_worker_send(worker));
}

static clv_status next_in_worker(struct clv_runner *runner, json_t **record)
{
    struct clv_worker *worker = take_worker(runner);
    struct clv_message *message = &worker->message;
    const clv_hooks *hooks = runner->hooks;
    bool goes_on, is_context_lost;

    if (is_cancelled(runner)) {
        runner->loss = (struct clv_loss){ .verdict = CLV_CANCELLED };
        snprintf(runner->loss.cause, sizeof runner->loss.cause, "%s", runner->stopped_by);
        clv_runner_release(runner);
        return CLV_OK;
    }
    worker->is_busy = true;
    clv_message_start(message, CLV_SAYS_NEXT);
    clv_message_add_number(message, (runner->context->hooks.log ? CLV_WANTS_LOG : 0U) |
                                        (hooks->case_begin ? CLV_WANTS_BEGIN : 0U) |
                                        (hooks->progress ? CLV_WANTS_PROGRESS : 0U) |
                                        (hooks->edit_program ? CLV_WANTS_EDIT : 0U) |
                                        (hooks->supply_program ? CLV_WANTS_BUILDING : 0U) |
                                        (hooks->program_built ? CLV_WANTS_BUILT : 0U));
    clv_message_add_bytes(message, &runner->digests);
    for (goes_on = clv_worker_send(worker);
         goes_on && (goes_on = clv_worker_receive(worker)) && message->kind < CLV_SAYS_ANSWER;)
        goes_on = serve_message(runner, worker);
    worker->launch_timeout = 0;
    if (!goes_on)
        return take_loss(runner);
    CLV_TRY(clv_worker_status(worker));
    worker->is_busy = !clv_message_take_number(message);
    is_context_lost = clv_message_take_number(message);
    clv_message_take_bytes(message, &runner->digests);
    *record = clv_note_allocation(json_loadb(message->bytes.chars + message->taken,
                                             message->bytes.length - message->taken, 0, NULL));
    if (!worker->is_busy || is_context_lost) /* which ends a busy one */
        clv_runner_release(runner);
    return clv_check_shortage();
}

static clv_status next_here(struct clv_runner *runner, json_t **record)
{
    struct clv_result *result;

    runner->local->engine.digests = &runner->digests;
    CLV_TRY(clv_engine_run_next(runner->local, &result));
    *record = clv_record_of(result);
    clv_result_destroy(result);
    if (runner->local->is_over)
        clv_runner_release(runner);
    return clv_check_shortage();
}

clv_status clv_runner_next(struct clv_runner *runner, json_t **record)
{
    clv_status status;

    *record = NULL;
    runner->inputs_done = 0;
    status = runner->local ? next_here(runner, record) : next_in_worker(runner, record);
    if (status != CLV_OK) { /* the case may have run, and must run again */
        clv_runner_release(runner);
        json_decref(*record);
        *record = NULL;
    }
    return status;
}

void clv_runner_close_device(struct clv_runner *runner)
{
    runner->loss.verdict = runner->stage = 0;
    if (!runner->context->worker)
        return;
    runner->deadline = 0;
    clv_worker_finish(take_worker(runner));
    take_loss(runner);
}
