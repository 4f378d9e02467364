#include "session/dispatcher.h"

#include "engine/language.h"
#include "session/worker_thread.h"

#include <math.h>
#include <stdlib.h>

/* What a worker may take: with its compiler on the host, and on a device with memory of its own. */
enum { WORKER_HOST_MIB = 1024, WORKER_DEVICE_MIB = 768 };

static const double look_every = 0.02; /* seconds, at a cancellation */

static size_t count_cores(const clv_options *options)
{
    return options->threads ? options->threads : clv_cpu_count();
}

/* A long sweep has every core from one worker. More are worth their start only to bring the rest of
 * the work down to a tenth of the sweeps' time. */
static uint64_t count_useful_workers(const struct clv_work_list *cases, const clv_options *options,
                                     uint64_t least)
{
    uint64_t sweeping = 0, rest = 0, slices = 0;

    for (size_t i = 0, slice_end = 0; i < cases->count; i++) {
        struct clv_cost cost = clv_case_cost(cases->ids[i], options);
        bool is_long = cost.run >= CLV_LONG_RUN && !clv_case_info(cases->ids[i]).races;

        if (i == slice_end) {
            slice_end += clv_slice_length(cases->ids + i, cases->count - i, options);
            slices++;
        }
        sweeping += is_long ? cost.run : 0;
        rest += cost.build + (is_long ? 0 : cost.run);
    }
    return clv_min(slices,
                   clv_max(least, clv_divide_up(10 * rest * count_cores(options), sweeping + 1)));
}

/* On a GPU, one sweep's host work fills another's waits for the device. */
static uint64_t least_workers(const clv_device_info *device)
{
    return device->type & CLV_DEVICE_CPU ? 1 : CLV_LONG_RUNS_AT_ONCE;
}

/* Timings need the whole machine, and one case at a time means just that. */
static size_t count_workers(const struct clv_supervisor *own)
{
    const struct clv_runner *runner = &own->runner;
    const clv_device_info *device = clv_device_of(runner->context);
    const clv_options *options = &runner->flags->options;
    uint64_t count = count_cores(options);

    if (!runner->context->worker || options->flags & CLV_TIME_KERNELS || options->batch_size == 1)
        return 1;
    if (options->workers || options->max_memory)
        return (size_t)clv_max(options->workers, 1);
    if (!options->time_ms)
        count = clv_min(count, count_useful_workers(&own->cases, options, least_workers(device)));
    if (count > 1)
        count = clv_min(count, (clv_available_memory() >> 20) / WORKER_HOST_MIB);
    if (!(device->type & CLV_DEVICE_CPU))
        count = clv_min(count, (device->global_memory >> 20) / 2 / WORKER_DEVICE_MIB);
    return (size_t)clv_max(count, 1);
}

void clv_dispatcher_init(struct clv_dispatcher *dispatcher, struct clv_supervisor *own)
{
    const clv_device_info *device = clv_device_of(own->runner.context);
    const clv_options *options = &own->runner.flags->options;

    *dispatcher = (struct clv_dispatcher){ .own = own,
                                           .worker_count = count_workers(own),
                                           .keeps_order = !options->time_ms };
    dispatcher->estimate = (struct clv_estimate){
        .is_cpu = device->type & CLV_DEVICE_CPU,
        .unusable_types = clv_unusable_types(device, options),
        .workers = dispatcher->worker_count,
        .cores = count_cores(options),
    };
    clv_monitor_init(&dispatcher->monitor);
    clv_monitor_init(&dispatcher->file_monitor);
    clv_monitor_init(&dispatcher->device.monitor);
}

static clv_options options_of(const struct clv_dispatcher *dispatcher,
                              const struct clv_work_list *cases)
{
    clv_options options = dispatcher->own->flags.options;

    options.level = cases->level;
    return options;
}

static void count_as_left(struct clv_dispatcher *dispatcher, const struct clv_slice *slice,
                          int count)
{
    const clv_options options = options_of(dispatcher, &slice->cases);

    for (size_t i = slice->done; i < slice->cases.count; i++)
        clv_estimate_add(&dispatcher->estimate, slice->cases.ids[i], &options, count);
}

static void add_costs(const struct clv_dispatcher *dispatcher, struct clv_slice *slice)
{
    const clv_options options = options_of(dispatcher, &slice->cases);

    for (size_t i = 0; i < slice->cases.count; i++) {
        struct clv_cost cost = clv_case_cost(slice->cases.ids[i], &options);

        slice->build_cost += cost.build;
        slice->run_cost += cost.run;
    }
}

static bool add_slice(struct clv_dispatcher *dispatcher, struct clv_work_list cases)
{
    struct clv_slice *slice = calloc(1, sizeof *slice);

    if (slice)
        *slice = (struct clv_slice){
            .cases = cases,
            .is_callers = cases.runs_alone || clv_custom_of(cases.ids[0].family),
            .races = clv_case_info(cases.ids[0]).races,
            .records = clv_json_array(),
        };
    if (!slice || !slice->records ||
        /* NOLINTNEXTLINE(bugprone-sizeof-expression) */
        !CLV_APPEND(dispatcher->slices, dispatcher->slice_count, slice)) {
        json_decref(slice ? slice->records : NULL);
        free(slice);
        return false;
    }
    add_costs(dispatcher, slice);
    count_as_left(dispatcher, slice, 1);
    return true;
}

/* A lone worker takes all the cases at once, so that it can build ahead. */
clv_status clv_dispatch(struct clv_dispatcher *dispatcher, struct clv_work_list cases)
{
    const clv_options options = options_of(dispatcher, &cases);
    bool is_added = true;

    clv_lock(&dispatcher->monitor);
    while (is_added && cases.count) {
        struct clv_work_list part = cases;

        if (dispatcher->worker_count > 1 && !cases.runs_alone)
            part.count = clv_slice_length(cases.ids, cases.count, &options);
        is_added = add_slice(dispatcher, part);
        cases.ids += part.count;
        cases.names += part.count;
        cases.count -= part.count;
    }
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_THREADS);
    clv_unlock(&dispatcher->monitor);
    return is_added ? CLV_OK : clv_out_of_memory();
}

static bool is_unfinished(const struct clv_slice *slice)
{
    return slice->done < slice->cases.count;
}

static bool has_long_build(const struct clv_slice *slice)
{
    return slice->build_cost > CLV_SLICE_BUILD_COST;
}

/* A build has one core, so a long one must begin well before the other work runs out. It yields to
 * the first slice, whose results the user is waiting for. */
static struct clv_slice *urgent_slice(const struct clv_dispatcher *dispatcher)
{
    /* A build can take several times its cost, and the work that is left a fraction of its own. */
    enum { MARGIN = 32 };
    struct clv_slice *longest = NULL;
    bool is_first = true;
    uint64_t left = 0;

    for (size_t i = dispatcher->first_open;
         i < dispatcher->slice_count && !dispatcher->slices[i]->is_callers; i++) {
        struct clv_slice *slice = dispatcher->slices[i];

        if (!is_unfinished(slice))
            continue;
        if (is_first && !slice->is_taken)
            return NULL;
        is_first = false;
        if (slice->is_taken)
            continue;
        left += slice->build_cost + slice->run_cost;
        if (!slice->races && has_long_build(slice) &&
            (!longest || slice->build_cost > longest->build_cost))
            longest = slice;
    }
    return longest && left < MARGIN * dispatcher->thread_count * longest->build_cost ? longest
                                                                                     : NULL;
}

/* Races run one at a time. On a GPU a few workers keep it busy with them, and the rest go on to
 * later slices; on a CPU each race would then wait for their builds. */
struct clv_slice *clv_next_slice(const struct clv_dispatcher *dispatcher)
{
    size_t room =
        dispatcher->estimate.is_cpu ? SIZE_MAX : (size_t)clv_max(dispatcher->thread_count / 3, 2);
    struct clv_slice *urgent = dispatcher->keeps_order ? urgent_slice(dispatcher) : NULL;
    struct clv_slice *passed_over = NULL;

    if (urgent)
        return urgent;
    for (size_t i = dispatcher->first_open; i < dispatcher->slice_count; i++) {
        struct clv_slice *slice = dispatcher->slices[i];

        if (!is_unfinished(slice))
            continue;
        if (slice->is_callers)
            break;
        if (!slice->is_taken && (!slice->races || room))
            return slice;
        passed_over = passed_over || slice->is_taken ? passed_over : slice;
        room -= slice->races && room;
    }
    return passed_over;
}

void clv_load_slice(struct clv_supervisor *supervisor, const struct clv_slice *slice)
{
    clv_supervisor_load(supervisor, slice->cases, slice->done);
}

bool clv_collect_records(struct clv_dispatcher *dispatcher, struct clv_slice *slice,
                         struct clv_supervisor *supervisor)
{
    const clv_options options = options_of(dispatcher, &slice->cases);
    size_t count = json_array_size(supervisor->finished);

    if (supervisor->finished != slice->records &&
        json_array_extend(slice->records, supervisor->finished) != 0)
        return false;
    for (size_t i = 0; i < count; i++)
        clv_estimate_learn(&dispatcher->estimate, slice->cases.ids[slice->done++], &options,
                           clv_number_at(json_array_get(supervisor->finished, i), "seconds"));
    dispatcher->cases_done += count;
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_CALLER);
    return true;
}

/* The first slice that has work or records left, or NULL. */
static struct clv_slice *first_open_slice(struct clv_dispatcher *dispatcher)
{
    for (; dispatcher->first_open < dispatcher->slice_count; dispatcher->first_open++) {
        struct clv_slice *slice = dispatcher->slices[dispatcher->first_open];

        if (is_unfinished(slice) || json_array_size(slice->records))
            return slice;
    }
    return NULL;
}

static struct clv_slice *slice_with_record(struct clv_dispatcher *dispatcher, bool keeps_order)
{
    if (!first_open_slice(dispatcher))
        return NULL;
    for (size_t i = dispatcher->first_open; i < dispatcher->slice_count; i++)
        if (json_array_size(dispatcher->slices[i]->records))
            return dispatcher->slices[i];
        else if (keeps_order)
            break;
    return NULL;
}

static bool give_record(struct clv_slice *slice, json_t *list)
{
    return clv_push(list, json_incref(json_array_get(slice->records, 0))) &&
           json_array_remove(slice->records, 0) == 0;
}

/* A forked copy of the harness has neither the threads nor a monitor that it can trust. */
static void enter(struct clv_dispatcher *dispatcher)
{
    if (dispatcher->threads && dispatcher->process != clv_process_id()) {
        dispatcher->threads = NULL;
        dispatcher->thread_count = dispatcher->threads_at_work = 0;
        dispatcher->worker_count = 1;
        dispatcher->call = NULL;
        dispatcher->own->journal.writer->monitor = NULL;
        clv_monitor_init(&dispatcher->monitor);
    }
    clv_lock(&dispatcher->monitor);
}

bool clv_dispatcher_is_idle(struct clv_dispatcher *dispatcher)
{
    bool is_idle;

    enter(dispatcher);
    is_idle = !first_open_slice(dispatcher);
    clv_unlock(&dispatcher->monitor);
    return is_idle;
}

/* Whatever fails here leaves the work to fewer workers, or to the caller's. */
static void start_threads(struct clv_dispatcher *dispatcher)
{
    size_t shared = 0, count;

    for (size_t i = dispatcher->first_open; i < dispatcher->slice_count; i++)
        shared += !dispatcher->slices[i]->is_callers;
    count = dispatcher->keeps_order ? (size_t)clv_min(dispatcher->worker_count, shared)
                                    : dispatcher->worker_count;
    dispatcher->threads = count > 1 ? calloc(count, sizeof *dispatcher->threads) : NULL;
    dispatcher->worker_count = dispatcher->threads ? count : 1;
    if (!dispatcher->threads)
        return;
    dispatcher->process = clv_process_id();
    dispatcher->device.capacity = count;
    dispatcher->own->journal.writer->monitor = &dispatcher->file_monitor;
    clv_runner_release(&dispatcher->own->runner);
    while (dispatcher->thread_count < count &&
           clv_worker_thread_start(&dispatcher->threads[dispatcher->thread_count], dispatcher))
        dispatcher->thread_count++;
    dispatcher->threads_at_work = dispatcher->thread_count;
    clv_take_shortage();
}

/* Outside the monitor. No thread has a slice meanwhile. */
static clv_status step_here(struct clv_dispatcher *dispatcher, struct clv_slice *slice)
{
    struct clv_supervisor *own = dispatcher->own;
    clv_status status;

    if (own->cases.ids != slice->cases.ids || own->cases.count != slice->cases.count ||
        own->cases.level != slice->cases.level ||
        own->cases.runs_alone != slice->cases.runs_alone || own->done != slice->done)
        clv_load_slice(own, slice);
    own->finished = slice->records;
    status = clv_supervisor_step(own);
    if (!dispatcher->keeps_order)
        clv_supervisor_let_go(own);
    enter(dispatcher);
    clv_collect_records(dispatcher, slice, own);
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_THREADS);
    clv_unlock(&dispatcher->monitor);
    own->finished = NULL;
    return status;
}

static void make_call(struct clv_dispatcher *dispatcher)
{
    struct clv_hook_call *call = dispatcher->call;

    clv_unlock(&dispatcher->monitor);
    call->make(dispatcher, call);
    clv_lock(&dispatcher->monitor);
    call->is_made = true;
    dispatcher->call = NULL;
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_THREADS);
}

static void announce(struct clv_dispatcher *dispatcher, const struct clv_slice *slice)
{
    const struct clv_runner *runner = &dispatcher->own->runner;
    const char *name = slice->cases.names[slice->done];

    if (!runner->hooks->case_begin)
        return;
    clv_unlock(&dispatcher->monitor);
    CLV_IN_CALLERS_MODES(runner->context, runner->hooks->case_begin(runner->hooks->user, name));
    clv_lock(&dispatcher->monitor);
}

/* Under the monitor. Gives a slice for the calling thread to go on with. Otherwise there is a
 * record, or the run must stop. */
static struct clv_slice *await_threads(struct clv_dispatcher *dispatcher)
{
    struct clv_supervisor *own = dispatcher->own;
    bool is_announced = false;

    dispatcher->hooks = *own->runner.hooks;
    dispatcher->has_log = own->runner.context->hooks.log;
    dispatcher->has_progress = own->runner.context->hooks.progress;
    while (!slice_with_record(dispatcher, dispatcher->keeps_order)) {
        struct clv_slice *first = first_open_slice(dispatcher);

        if (!first || first->is_callers)
            return first;
        if (!dispatcher->threads && dispatcher->worker_count > 1)
            start_threads(dispatcher);
        if (clv_first_failure(&own->trouble, clv_failure_raise(&dispatcher->trouble)) != CLV_OK)
            break;
        if (!dispatcher->threads_at_work)
            return first;
        if (clv_runner_is_stopped(&own->runner))
            break;
        if (!is_announced)
            announce(dispatcher, first);
        else if (dispatcher->call)
            make_call(dispatcher);
        else
            clv_wait_until(&dispatcher->monitor, CLV_NEWS_FOR_CALLER, clv_seconds() + look_every);
        is_announced = true;
    }
    return NULL;
}

/* The next case is cancelled, though it may be done. Its result and later ones are in the journal.
 */
static clv_status cancel(struct clv_dispatcher *dispatcher, json_t *list)
{
    const struct clv_slice *first = first_open_slice(dispatcher);
    json_t *record =
        clv_bare_record(first->cases.names[first->done - json_array_size(first->records)],
                        CLV_CANCELLED, dispatcher->own->runner.stopped_by, 0);
    clv_status status = clv_check_shortage();

    if (status == CLV_OK && !clv_push(list, json_incref(record)))
        status = clv_check_shortage();
    json_decref(record);
    return status;
}

clv_status clv_dispatcher_step(struct clv_dispatcher *dispatcher, json_t *list)
{
    struct clv_runner *runner = &dispatcher->own->runner;
    clv_status status = CLV_OK;
    struct clv_slice *slice;

    enter(dispatcher);
    if (!(dispatcher->estimate.started > 0))
        dispatcher->estimate.started = clv_seconds();
    slice = await_threads(dispatcher);
    if (slice) {
        clv_unlock(&dispatcher->monitor);
        status = step_here(dispatcher, slice);
        enter(dispatcher);
    }
    if (!slice && dispatcher->threads && first_open_slice(dispatcher) &&
        clv_runner_is_stopped(runner)) {
        status = cancel(dispatcher, list);
    } else {
        /* Only the caller's own records are not in the journal yet, so those go all at once. */
        for (bool goes_on = true;
             goes_on && (slice = slice_with_record(dispatcher, dispatcher->keeps_order));
             goes_on = status == CLV_OK && !dispatcher->threads_at_work)
            status = give_record(slice, list) ? status : clv_check_shortage();
    }
    clv_unlock(&dispatcher->monitor);
    return json_array_size(list) ? CLV_OK : status;
}

void clv_dispatcher_drop_waiting(struct clv_dispatcher *dispatcher)
{
    enter(dispatcher);
    for (size_t i = dispatcher->first_open; i < dispatcher->slice_count; i++) {
        struct clv_slice *slice = dispatcher->slices[i];

        if (slice->is_taken || slice->done)
            continue;
        count_as_left(dispatcher, slice, -1);
        slice->cases.count = 0;
    }
    clv_unlock(&dispatcher->monitor);
}

void clv_dispatcher_stop(struct clv_dispatcher *dispatcher, json_t *list)
{
    enter(dispatcher);
    dispatcher->is_stopping = true;
    for (size_t i = 0; i < dispatcher->thread_count; i++)
        clv_worker_thread_interrupt(&dispatcher->threads[i]);
    clv_wake_all(&dispatcher->monitor, CLV_NEWS_FOR_THREADS);
    clv_unlock(&dispatcher->monitor);
    for (size_t i = 0; i < dispatcher->thread_count; i++)
        clv_worker_thread_join(&dispatcher->threads[i]);
    free(dispatcher->threads);
    dispatcher->threads = NULL;
    dispatcher->thread_count = dispatcher->threads_at_work = 0;
    dispatcher->worker_count = 1;
    dispatcher->own->journal.writer->monitor = NULL;
    clv_first_failure(&dispatcher->own->trouble, clv_failure_raise(&dispatcher->trouble));
    for (struct clv_slice *slice; list && (slice = slice_with_record(dispatcher, false));)
        if (!give_record(slice, list))
            break;
}

struct clv_estimate clv_dispatcher_estimate(struct clv_dispatcher *dispatcher)
{
    struct clv_estimate estimate;

    enter(dispatcher);
    estimate = dispatcher->estimate;
    for (size_t i = 0; i < dispatcher->thread_count; i++) {
        const struct clv_slice *slice = dispatcher->threads[i].slice;

        if (slice && !slice->done && has_long_build(slice)) {
            double seconds = clv_seconds() - dispatcher->threads[i].taken_at;

            estimate.building += seconds;
            estimate.oldest_build = fmax(estimate.oldest_build, seconds);
        }
    }
    clv_unlock(&dispatcher->monitor);
    return estimate;
}

size_t clv_dispatcher_cases_done(struct clv_dispatcher *dispatcher)
{
    size_t count;

    enter(dispatcher);
    count = dispatcher->cases_done;
    clv_unlock(&dispatcher->monitor);
    return count;
}

void clv_dispatcher_free(struct clv_dispatcher *dispatcher)
{
    if (!dispatcher->own)
        return;
    clv_dispatcher_stop(dispatcher, NULL);
    for (size_t i = 0; i < dispatcher->slice_count; i++) {
        json_decref(dispatcher->slices[i]->records);
        free(dispatcher->slices[i]);
    }
    free((void *)dispatcher->slices);
    /* In a forked copy these could wait for threads that it lacks. */
    if (dispatcher->process && dispatcher->process != clv_process_id())
        return;
    clv_monitor_destroy(&dispatcher->monitor);
    clv_monitor_destroy(&dispatcher->file_monitor);
    clv_monitor_destroy(&dispatcher->device.monitor);
}
