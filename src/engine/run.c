#include "engine/run.h"

#include "engine/digests.h"
#include "engine/part.h"
#include "engine/reproducer.h"
#include "os/processes.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BUILDS_AHEAD = 3 };

/* A given input or function that cannot suit a case is the caller's mistake, so it is refused up
 * front. */
static clv_status check_what_is_given(const struct clv_engine_run *run, struct clv_case_id id)
{
    const struct clv_settings *settings = &run->engine.settings;
    struct clv_case *subject;
    clv_status status = CLV_OK;

    CLV_TRY(clv_case_create(&subject, id, settings));
    status = clv_failure_raise(&subject->failure);
    for (size_t i = 0; status == CLV_OK && i < settings->options.input_count; i++)
        status = clv_case_check_input(subject, &settings->inputs[i]);
    if (status == CLV_OK && settings->implementation.function)
        status = clv_check_replaceable(subject);
    clv_case_destroy(subject);
    return status;
}

static clv_status plan(struct clv_engine_run *run, const struct clv_case_id *ids, size_t count)
{
    const struct clv_settings *settings = &run->engine.settings;

    run->ids = ids;
    run->engine.progress.case_count = run->count = count;
    for (size_t i = 0; (settings->inputs || settings->implementation.function) && i < count; i++)
        CLV_TRY(check_what_is_given(run, ids[i]));
    return CLV_OK;
}

clv_status clv_engine_run_open(struct clv_engine_run **out, struct clv_context *context,
                               const struct clv_case_id *ids, size_t count,
                               const clv_options *options, const clv_hooks *hooks)
{
    struct clv_engine_run *run = calloc(1, sizeof *run);
    clv_status status;

    *out = NULL;
    if (!run)
        return clv_out_of_memory();
    status = clv_engine_open(&run->engine, context, options, hooks);
    if (status == CLV_OK)
        status = plan(run, ids, count);
    if (status == CLV_OK)
        *out = run;
    else
        clv_engine_run_close(run);
    return status;
}

static void drop_batch(struct clv_engine_run *run)
{
    struct clv_batch *batch = run->batches;

    run->batches = batch->next;
    run->done_in_batch = 0;
    clv_batch_destroy(batch);
}

void clv_engine_run_close(struct clv_engine_run *run)
{
    if (!run)
        return;
    clv_connection_stop(&run->engine.connection); /* builds that have not begun need not */
    while (run->batches)
        drop_batch(run);
    clv_engine_close(&run->engine);

    free(run);
}

/* Keeps a current batch, and `ahead` more behind it. */
static clv_status start_batches(struct clv_engine_run *run, size_t ahead)
{
    struct clv_batch **next = &run->batches;

    for (size_t i = 0; i <= ahead; i++, next = &(*next)->next) {
        if (*next)
            continue;
        if (run->batched == run->count)
            break;
        if (run->batched == run->slice_end)
            run->slice_end += clv_slice_length(run->ids + run->batched, run->count - run->batched,
                                               &run->engine.settings.options);
        CLV_TRY(clv_batch_start(next, &run->engine, run->ids + run->batched,
                                run->slice_end - run->batched, false));
        run->batched += (*next)->case_count;
    }
    return CLV_OK;
}

static clv_status run_case(struct clv_engine *engine, struct clv_case *subject)
{
    clv_status status;

    CLV_TRY(clv_connection_check(&engine->connection));
    CLV_TRY(clv_failure_raise(&subject->failure));
    if (clv_case_is_skipped(subject))
        return CLV_OK;
    if (clv_only_exports(&engine->settings.options)) {
        clv_result_say(subject->result, "exported only");
        return subject->kind->export_programs ? subject->kind->export_programs(subject, engine) : CLV_OK;
    }
    if (clv_flag(&engine->settings, CLV_BUILD_ONLY) || engine->part.reproduced_verdict) {
        clv_result_say(subject->result, "built only");
        return CLV_OK;
    }
    if (clv_stops_at_failure(subject))
        return CLV_OK;
    CLV_TRY(clv_open_digests(engine, subject));
    engine->progress.running = subject->name;
    status = subject->kind->run(subject, engine);
    engine->progress.running = NULL;
    engine->progress.input_count = 0;
    atomic_store(&engine->inputs_done, 0);
    if (status != CLV_OK)
        clv_engine_close_thread_states(engine);
    return status;
}

/* A GPU's driver may refuse every call once a kernel has made a bad access. */
static bool is_context_usable(struct clv_engine *engine)
{
    struct clv_queue queue = { 0 };
    struct clv_buffer buffer = { 0 };
    struct clv_failure earlier;
    uint32_t word = 0;
    clv_status status;

    clv_failure_save(&earlier, CLV_EOPENCL);
    status = clv_queue_open(&queue, &engine->connection, false);
    if (status == CLV_OK)
        status = clv_buffer_reserve(&queue, &buffer, CLV_TRANSFER_COPY, sizeof word);
    if (status == CLV_OK)
        status = clv_buffer_write(&queue, &buffer, 0, &word, sizeof word);
    clv_buffer_release(&queue, &buffer);
    clv_queue_close(&queue);
    clv_failure_raise(&earlier);
    return status == CLV_OK || status == CLV_ECANCELLED;
}

/* The case met a driver error in a shared program. Its run alone tells whose fault that was. */
static clv_status run_again_alone(struct clv_engine_run *run, struct clv_case *subject)
{
    struct clv_failure in_company;
    struct clv_batch *batch;
    struct clv_case *again;
    clv_status status;

    clv_failure_save(&in_company, CLV_EOPENCL);
    if (clv_batch_start(&batch, &run->engine, run->ids + run->done, 1, true) != CLV_OK)
        return clv_failure_raise(&in_company);
    clv_batch_finish(batch);
    again = batch->cases[0];
    status = run_case(&run->engine, again);
    if (status == CLV_OK) {
        struct clv_result *first = subject->result;

        subject->result = again->result;
        again->result = first;
        status = clv_result_add_breach(subject->result, CLV_RULE_BATCH_ONLY, in_company.message);
    } else if (status != CLV_EOPENCL) {
        status = clv_failure_raise(&in_company);
    }
    clv_batch_destroy(batch);
    return status;
}

/* Near a limit on memory, a build or a call that fails need not be the driver's fault. */
static void excuse_shortage(struct clv_result *result)
{
    const char *limit = result->verdict == CLV_FAIL ? clv_memory_limit_at_hand(NULL) : NULL;

    for (size_t i = 0; limit && i < result->breach_count; i++)
        if (result->breaches[i].count &&
            clv_rule_named(&result->rules, result->breaches[i].rule,
                           strlen(result->breaches[i].rule)) < CLV_RULE_BATCH_ONLY)
            return;
    if (!limit)
        return;
    result->verdict = CLV_ERROR;
    clv_result_say(result, "the driver gave up near the limit on its memory; raise %s", limit);
}

/* A worker is replaced after the case that loses its context. Elsewhere, later cases must not fail
 * for that one's fault. */
static clv_status run_unless_lost(struct clv_engine *engine, struct clv_case *subject)
{
    struct clv_context *context = engine->context;
    clv_status status;

    if (context->is_lost && !clv_case_is_skipped(subject) && !is_context_usable(engine))
        return clv_fail(CLV_ENODEV, "an earlier case has left the OpenCL context unusable; use an "
                                    "isolated context, or leave out --in-process");
    status = run_case(engine, subject);
    if (!clv_case_is_skipped(subject))
        context->is_lost =
            (status == CLV_EOPENCL || status == CLV_ENOMEM) && !is_context_usable(engine);
    return status;
}

static struct clv_result *take_next_result(struct clv_engine_run *run)
{
    struct clv_batch *batch = run->batches;
    struct clv_case *subject = batch->cases[run->done_in_batch++];
    struct clv_context *context = run->engine.context;

    const clv_hooks *hooks = run->engine.hooks;
    struct clv_result *result;
    clv_status status;
    double start;

    if (hooks->case_begin)
        CLV_IN_CALLERS_MODES(context, hooks->case_begin(hooks->user, subject->name));
    clv_batch_finish(batch);
    start = clv_seconds() - clv_build_seconds(batch, subject);
    status = run_unless_lost(&run->engine, subject);
    /* A case that has mismatches already has failed on its own account. */
    if (status == CLV_EOPENCL && !context->is_lost && batch->may_fuse && subject->variant_count &&
        subject->failure.status == CLV_OK && !subject->result->tally.count)
        status = run_again_alone(run, subject);
    result = subject->result;
    clv_result_conclude(result, status);
    excuse_shortage(result);
    clv_compare_digests(&run->engine, result);
    if (clv_write_reproducers(subject) != CLV_OK ||
        clv_reproduce_part(&run->engine, subject) != CLV_OK)
        clv_result_add_note(result, "some reproducers are missing: %s", clv_last_error());
    subject->result = NULL;
    result->seconds = clv_seconds() - start;
    clv_result_summarise(result);
    clv_take_shortage(); /* the result tells of any */
    clv_log_driver_messages(context);
    return result;
}

clv_status clv_engine_run_next(struct clv_engine_run *run, struct clv_result **result)
{
    const struct clv_settings *settings = &run->engine.settings;
    size_t ahead = (size_t)clv_min(settings->options.driver_threads - 1, MOST_BUILDS_AHEAD);

    *result = NULL;
    if (run->is_over || !run->count)
        return CLV_OK;
    /* Timings need a quiet machine, and a case that runs alone must be the only one in flight. */
    if (clv_flag(settings, CLV_TIME_KERNELS) || settings->options.batch_size == 1)
        ahead = 0;
    CLV_TRY(start_batches(run, ahead));
    *result = take_next_result(run);
    run->engine.progress.cases_done = ++run->done;
    run->is_over = run->done == run->count || (*result)->verdict == CLV_CANCELLED ||
                   ((*result)->verdict == CLV_FAIL && clv_flag(settings, CLV_STOP_AT_FAILURE));
    if (run->done_in_batch == run->batches->case_count)
        drop_batch(run);
    return CLV_OK;
}
