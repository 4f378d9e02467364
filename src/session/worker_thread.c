#include "session/worker_thread.h"

static const double claim_every = 0.1; /* seconds */

/* A call of any hook, with whichever arguments that takes. */
struct call {
    struct clv_hook_call base;
    struct clv_worker_thread *thread;
    clv_log_level level;
    const char *text;
    const clv_progress *progress;
    const clv_program_info *program;
    const char **edits[2];
    clv_status status;
    int stop;
};

static void call_log(const struct clv_dispatcher *dispatcher, struct clv_hook_call *base)
{
    const struct call *call = (struct call *)base;

    clv_log(dispatcher->own->runner.context, call->level, "%s", call->text);
}

/* What a hook has edited lasts only until the next is called. */
static void keep_edits(struct call *call)
{
    for (size_t i = 0; i < CLV_COUNT_OF(call->edits); i++) {
        struct clv_text *copy = &call->thread->edits[i];

        clv_text_clear(copy);
        clv_text_put(copy, *call->edits[i] ? *call->edits[i] : "");
        *call->edits[i] = *call->edits[i] ? clv_text_string(copy) : NULL;
        call->stop |= copy->failed;
    }
}

static int ask_hook(const clv_hooks *hooks, struct call *call)
{
    struct _cl_program *built = NULL;

    if (call->progress)
        return hooks->progress && hooks->progress(hooks->user, call->progress);
    if (call->edits[0])
        return hooks->edit_program &&
               hooks->edit_program(hooks->user, call->program, call->edits[0], call->edits[1]);
    if (call->text)
        return hooks->program_built &&
               hooks->program_built(hooks->user, call->program, call->status, call->text);
    return hooks->supply_program && hooks->supply_program(hooks->user, call->program, &built);
}

static void call_hook(const struct clv_dispatcher *dispatcher, struct clv_hook_call *base)
{
    struct clv_runner *runner = &dispatcher->own->runner;
    struct call *call = (struct call *)base;

    CLV_IN_CALLERS_MODES(runner->context, call->stop = ask_hook(runner->hooks, call));
    if (call->edits[0] && !call->stop)
        keep_edits(call);
    if (call->stop && !clv_runner_is_stopped(runner))
        runner->stopped_by = "a hook cancelled the run";
}

/* Gives what the hook gave, or cancels if the run stops first. */
static int await_call(struct clv_worker_thread *thread, struct call call)
{
    struct clv_dispatcher *dispatcher = thread->dispatcher;

    call.thread = thread;
    call.base.make = call.level ? call_log : call_hook;
    clv_lock(&dispatcher->monitor);
    while (!call.base.is_made && !dispatcher->is_stopping) {
        if (!dispatcher->call) {
            dispatcher->call = &call.base;
            clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_CALLER);
        }
        clv_wait(&dispatcher->monitor, CLV_NEWS_FOR_THREADS);
    }
    if (dispatcher->call == &call.base)
        dispatcher->call = NULL;
    clv_unlock(&dispatcher->monitor);
    return call.stop || !call.base.is_made;
}

static void forward_log(void *thread, clv_log_level level, const char *message)
{
    await_call(thread, (struct call){ .level = level, .text = message });
}

static int forward_progress(void *user, const clv_progress *progress)
{
    struct clv_worker_thread *thread = user;

    return !clv_supervisor_watch(&thread->supervisor, progress) ||
           (thread->wants_progress && await_call(thread, (struct call){ .progress = progress }));
}

static int forward_edit(void *thread, const clv_program_info *program, const char **source,
                        const char **build_options)
{
    return await_call(thread,
                      (struct call){ .program = program, .edits = { source, build_options } });
}

static int forward_building(void *thread, const clv_program_info *program,
                            struct _cl_program **built)
{
    (void)built;
    return await_call(thread, (struct call){ .program = program });
}

static int forward_built(void *thread, const clv_program_info *program, clv_status status,
                         const char *log)
{
    return await_call(
        thread, (struct call){ .program = program, .status = status, .text = log ? log : "" });
}

/* Under the monitor. */
static void choose_hooks(struct clv_worker_thread *thread)
{
    const clv_hooks *wanted = &thread->dispatcher->hooks;

    thread->context->hooks =
        (clv_hooks){ .user = thread, .log = thread->dispatcher->has_log ? forward_log : NULL };
    thread->wants_progress = thread->dispatcher->has_progress;
    thread->hooks = (clv_hooks){ .user = thread,
                                 .progress = forward_progress,
                                 .edit_program = wanted->edit_program ? forward_edit : NULL,
                                 .supply_program = wanted->supply_program ? forward_building : NULL,
                                 .program_built = wanted->program_built ? forward_built : NULL };
}

static bool must_stop(struct clv_worker_thread *thread)
{
    return thread->dispatcher->is_stopping || thread->supervisor.runner.stopped_by ||
           clv_is_out_of_time(&thread->supervisor.runner);
}

/* Several runs on one machine, such as shards, would otherwise each start a worker for every CPU.
 * Under the monitor, as is the next. False if the run stops first. */
static bool await_cpu(struct clv_worker_thread *thread)
{
    struct clv_dispatcher *dispatcher = thread->dispatcher;
    size_t number = (size_t)(thread - dispatcher->threads);

    if (!number || thread->supervisor.flags.options.workers)
        return true;
    while (!must_stop(thread) &&
           !(clv_next_slice(dispatcher) && clv_claim_cpu(number, &thread->cpu)))
        clv_wait_until(&dispatcher->monitor, CLV_NEWS_FOR_THREADS, clv_seconds() + claim_every);
    return !must_stop(thread);
}

static struct clv_slice *await_slice(struct clv_worker_thread *thread)
{
    struct clv_slice *slice = NULL;

    thread->is_idle = true;
    while (!must_stop(thread) && !(slice = clv_next_slice(thread->dispatcher)))
        clv_wait(&thread->dispatcher->monitor, CLV_NEWS_FOR_THREADS);
    thread->is_idle = !slice;
    return slice;
}

/* Under the monitor, which it leaves while a case runs. False if the thread cannot go on. What is
 * left of the slice then goes to another, and in the end to the caller, who reports the failure. */
static bool run_slice(struct clv_worker_thread *thread, struct clv_slice *slice)
{
    struct clv_dispatcher *dispatcher = thread->dispatcher;
    struct clv_supervisor *supervisor = &thread->supervisor;
    bool goes_on = true;

    slice->is_taken = true;
    thread->slice = slice;
    thread->taken_at = clv_seconds();
    clv_load_slice(supervisor, slice);
    while (goes_on && slice->done < slice->cases.count && !must_stop(thread)) {
        choose_hooks(thread);
        clv_unlock(&dispatcher->monitor);
        goes_on = clv_supervisor_step(supervisor) == CLV_OK;
        clv_supervisor_let_go(supervisor);
        clv_tell_notices(&thread->context->hooks);
        clv_lock(&dispatcher->monitor);
        /* The dispatcher alone says which case the run's end cancels. */
        if (clv_verdict_of(json_array_get(
                supervisor->finished, json_array_size(supervisor->finished) - 1)) == CLV_CANCELLED)
            json_array_remove(supervisor->finished, json_array_size(supervisor->finished) - 1);
        goes_on &= clv_first_failure(&dispatcher->trouble,
                                     clv_failure_raise(&supervisor->trouble)) == CLV_OK &&
                   clv_collect_records(dispatcher, slice, supervisor);
        json_array_clear(supervisor->finished);
    }
    slice->is_taken = false;
    thread->slice = NULL;
    return goes_on;
}

static void *serve(void *argument)
{
    struct clv_worker_thread *thread = argument;
    struct clv_dispatcher *dispatcher = thread->dispatcher;
    struct clv_runner *runner = &thread->supervisor.runner;
    bool goes_on = clv_context_enter(thread->context) == CLV_OK;

    clv_lock(&dispatcher->monitor);
    goes_on = goes_on && await_cpu(thread);
    clv_unlock(&dispatcher->monitor);
    goes_on = goes_on && clv_runner_prepare(runner) == CLV_OK;
    clv_lock(&dispatcher->monitor);
    for (struct clv_slice *slice; goes_on && (slice = await_slice(thread));)
        goes_on = run_slice(thread, slice);
    dispatcher->threads_at_work--;
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_CALLER);
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_THREADS);
    clv_unlock(&dispatcher->monitor);
    clv_runner_release(runner);
    if (dispatcher->closes_devices && !runner->stopped_by)
        clv_runner_close_device(runner);
    else
        runner->loss.verdict = 0;
    clv_channel_close(&thread->cpu);
    thread->context->hooks.log = NULL;
    clv_context_leave(thread->context);
    return NULL;
}

static void free_thread(struct clv_worker_thread *thread)
{
    struct clv_worker *own = thread->dispatcher->own->runner.context->worker;

    if (thread->supervisor.runner.context) {
        clv_runner_free(&thread->supervisor.runner);
        clv_move_process(own, thread->context->worker);
    }
    if (thread->context)
        clv_context_release(thread->context);
    json_decref(thread->supervisor.finished);
    for (size_t i = 0; i < CLV_COUNT_OF(thread->edits); i++)
        clv_text_free(&thread->edits[i]);
}

/* The first takes over the context's own process, which is running already. */
bool clv_worker_thread_start(struct clv_worker_thread *thread, struct clv_dispatcher *dispatcher)
{
    const struct clv_supervisor *own = dispatcher->own;
    struct clv_supervisor *supervisor = &thread->supervisor;

    *thread = (struct clv_worker_thread){ .dispatcher = dispatcher, .cpu = CLV_NO_CHANNEL };
    if (clv_clone_context(&thread->context, own->runner.context) == CLV_OK) {
        *supervisor = (struct clv_supervisor){
            .runner = { thread->context, &supervisor->flags, &thread->hooks, own->runner.header,
                        .workers = dispatcher->worker_count, .deadline = own->runner.deadline },
            .flags = own->flags,
            .journal.writer = own->journal.writer,
            .digest_file = own->digest_file,
            .device = &dispatcher->device,
            .patterns = own->patterns,
            .finished = clv_json_array(),
        };
        clv_move_process(thread->context->worker, own->runner.context->worker);
        if (supervisor->finished && clv_thread_start(&thread->thread, serve, thread) == 0)
            return true;
    }
    free_thread(thread);
    return false;
}

void clv_worker_thread_interrupt(struct clv_worker_thread *thread)
{
    if (!thread->is_idle || thread->dispatcher->own->runner.stopped_by)
        atomic_fetch_add(&thread->context->driver.cancellations, 1);
}

void clv_worker_thread_join(struct clv_worker_thread *thread)
{
    struct clv_loss *first = &thread->dispatcher->closing_loss;

    clv_thread_join(thread->thread);
    if (!first->verdict && thread->supervisor.runner.loss.verdict != CLV_CANCELLED)
        *first = thread->supervisor.runner.loss;
    free_thread(thread);
}
