#include "session/worker.h"

#include "device/discovery.h"
#include "device/driver.h"
#include "os/files.h"
#include "os/libraries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIMEOUT_MS = 600000 };

/* In seconds: between looks at a cancellation; for a signal that every process gets to reach the
 * harness too; and for closing, where there is no result to tell of a hang. */
static const double look_every = 0.02, shared_signal_wait = 2, closing_wait = 5;

/* A program that holds the library is its own worker. */
CLV_BEFORE_MAIN(serve_if_worker)
{
    if (!*clv_own_library_path() && clv_was_started_as_worker(argument_count, arguments))
        exit(clv_worker_main(argument_count, arguments));
}

static bool should_stop(const struct clv_worker *worker)
{
    return worker->should_stop && worker->should_stop(worker->should_stop_user);
}

static struct clv_process_end stop(struct clv_worker *worker)
{
    bool is_forked = !clv_process_is_ours(&worker->process);
    struct clv_process_end end = clv_process_stop(&worker->process);

    clv_reference_servers_stop(&worker->references, is_forked);
    if (worker->scratch && !is_forked)
        clv_empty_folder(worker->scratch, true);
    free(worker->scratch);
    worker->scratch = NULL;
    worker->client = NULL;
    worker->is_busy = false;
    worker->launch_timeout = 0;
    return end;
}

static void excuse_shortage(struct clv_worker *worker)
{
    struct clv_loss *loss = &worker->loss;
    size_t length = strlen(loss->cause);

    if (!worker->limit || !clv_is_drivers_loss(loss))
        return;
    loss->verdict = CLV_ERROR;
    snprintf(loss->cause + length, sizeof loss->cause - length,
             " near the limit on its memory; raise %s", worker->limit);
}

void clv_worker_kill(struct clv_worker *worker, clv_verdict verdict, const char *cause)
{
    stop(worker);
    worker->loss = (struct clv_loss){ .verdict = verdict };
    snprintf(worker->loss.cause, sizeof worker->loss.cause, "%s", cause ? cause : "");
    excuse_shortage(worker);
}

static void explain_end(struct clv_worker *worker)
{
    struct clv_process_end end = stop(worker);
    struct clv_loss *loss = &worker->loss;
    bool gave_up = !end.signal && end.exit_status == CLV_WORKER_GAVE_UP;

    for (double until = clv_seconds() + shared_signal_wait;
         end.may_reach_us && clv_seconds() < until && !should_stop(worker);)
        clv_sleep(look_every);
    *loss = (struct clv_loss){ end.came_from_outside || gave_up ? CLV_ERROR : CLV_CRASH,
                               .signal = end.signal };
    memcpy(loss->frames, end.frames, sizeof loss->frames);
    if (end.came_from_outside && should_stop(worker))
        clv_worker_kill(worker, CLV_CANCELLED, "the run was cancelled");
    else if (end.came_from_outside)
        snprintf(loss->cause, sizeof loss->cause,
                 "the driver's process was killed from outside by %s%s",
                 clv_signal_name(end.signal),
                 end.may_reach_us ? "" : ", as when the host runs out of memory");
    else if (end.signal)
        snprintf(loss->cause, sizeof loss->cause, "the driver's process died of %s",
                 clv_signal_name(end.signal));
    else if (gave_up)
        snprintf(loss->cause, sizeof loss->cause, "the driver's process ran out of memory");
    else if (end.exit_status || !worker->is_closing)
        snprintf(loss->cause, sizeof loss->cause, "the driver's process exited with status %d",
                 end.exit_status);
    else
        loss->verdict = 0;
    excuse_shortage(worker);
}

void clv_describe_loss(json_t *record, const struct clv_loss *loss)
{
    if (loss->signal)
        clv_put(record, "signal", json_string(clv_signal_name(loss->signal)));
    if (loss->stage && clv_is_drivers_loss(loss))
        clv_put(record, "stage", json_string(loss->stage == CLV_STAGE_BUILD ? "build" : "kernel"));
    for (const char *frame = loss->frames; *frame; frame = strchr(frame, '\n') + 1)
        clv_push_format(clv_list_at(record, "frames"), "%.*s", (int)strcspn(frame, "\n"), frame);
}

/* Time without progress is counted in short waits. One that took much longer than it should was
 * spent suspended, and counts for little. The harness's references are not the driver's time. */
static void count_idle_time(struct clv_worker *worker, double seconds, bool was_silent)
{
    unsigned answered = atomic_load(&worker->references.answered);

    if (!was_silent || !clv_process_is_suspended(&worker->process))
        worker->idle += fmin(seconds, 2 * look_every);
    if (answered != worker->answered || atomic_load(&worker->references.busy))
        worker->idle = 0;
    worker->answered = answered;
}

static bool note_found(void *found, const char *name)
{
    (void)name;
    *(bool *)found = true;
    return false;
}

static bool is_compiling_offline(const struct clv_worker *worker)
{
    bool has_files = false;

    if (worker->scratch)
        clv_list_folder(worker->scratch, note_found, &has_files);
    return has_files;
}

/* Waits a little. False if the worker is lost. */
static bool wait_for(struct clv_worker *worker, bool sends, bool has_hung_up)
{
    double start = clv_seconds();
    unsigned found = !has_hung_up ? clv_process_wait(&worker->process, sends, look_every)
                     : clv_process_await_end(&worker->process, look_every) ? CLV_HAS_ENDED
                                                                           : 0;
    double timeout = worker->launch_timeout > 0 ? fmin(worker->launch_timeout, worker->timeout)
                                                : worker->timeout;
    char cause[64];

    if (found == CLV_HAS_ENDED) {
        explain_end(worker);
        return false;
    }
    count_idle_time(worker, clv_seconds() - start, !found);
    worker->limit = worker->limit ? worker->limit : clv_memory_limit_at_hand(&worker->process);
    if (should_stop(worker)) {
        clv_worker_kill(worker, CLV_CANCELLED, "the run was cancelled");
    } else if (worker->idle > timeout) {
        bool is_offline = is_compiling_offline(worker);

        snprintf(cause, sizeof cause, "the %s made no progress for %g s",
                 is_offline ? "offline compiler" : "driver", timeout);
        clv_worker_kill(worker, is_offline ? CLV_ERROR : CLV_TIMEOUT, cause);
        worker->loss.waited = timeout;
    }
    return worker->process.owner;
}

static bool move(void *peer, void *bytes, size_t size, bool sends)
{
    struct clv_worker *worker = peer;

    for (char *next = bytes; size;) {
        ptrdiff_t moved = sends ? clv_channel_send_some(worker->process.channel, next, size)
                                : clv_channel_receive_some(worker->process.channel, next, size);

        if (moved <= 0 && !wait_for(worker, sends, moved < 0))
            return false;
        next += moved > 0 ? moved : 0;
        size -= moved > 0 ? (size_t)moved : 0;
    }
    return true;
}

/* A message that did not move whole leaves the two out of step. */
static bool check_moved(struct clv_worker *worker, bool has_moved)
{
    if (!has_moved && worker->process.owner && worker->message.bytes.failed)
        clv_worker_kill(worker, CLV_ERROR, "the host is out of memory");
    else if (!has_moved && worker->process.owner)
        clv_worker_kill(worker, CLV_CRASH, "the driver's process sent what is no message");
    return has_moved;
}

bool clv_worker_send(struct clv_worker *worker)
{
    worker->idle = 0;
    return check_moved(worker, clv_message_send(&worker->message, move, worker));
}

bool clv_worker_receive(struct clv_worker *worker)
{
    if (!check_moved(worker, clv_message_receive(&worker->message, move, worker)))
        return false;
    if (worker->message.kind != CLV_SAYS_LOG) /* a stuck driver can still chatter */
        worker->idle = 0;
    return true;
}

clv_status clv_worker_status(struct clv_worker *worker)
{
    struct clv_failure failure;

    if (worker->message.kind != CLV_SAYS_FAILURE)
        return CLV_OK;
    CLV_MESSAGE_TAKE(&worker->message, failure);
    return clv_fail(failure.status < 0 ? failure.status : CLV_EOPENCL, "%.*s", CLV_MESSAGE_SIZE - 1,
                    failure.message);
}

/* Starts it, and leaves its answer in `message`. Being killed from outside earns a second try. */
static clv_status start(struct clv_worker *worker, enum clv_message_kind request)
{
    for (int tries = 2; tries--;) {
        int error = clv_process_start(&worker->process, worker->program);

        if (error)
            return clv_fail(error == ENOMEM || error == EAGAIN || error == EMFILE ? CLV_ENOMEM
                                                                                  : CLV_ENOTSUP,
                            "cannot start the worker %s: %s; give worker_path, or do without "
                            "isolation (--in-process)",
                            worker->program, strerror(error));
        if (!worker->process.worker) {
            clv_process_stop(&worker->process);
            return clv_fail(CLV_ENOTSUP,
                            "%s did not start as a worker; give worker_path, or do without "
                            "isolation (--in-process)",
                            worker->program);
        }
        worker->start_count++;
        worker->limit = NULL;
        worker->is_closing = false;
        worker->loss.verdict = 0;
        clv_message_start(&worker->message, request);
        clv_message_add_string(&worker->message, clv_version());
        clv_message_add_string(&worker->message, worker->folder);
        clv_message_add_flags(&worker->message, worker->settings);
        if (clv_worker_send(worker) && clv_worker_receive(worker))
            return clv_worker_status(worker);
        if (worker->loss.verdict != CLV_ERROR)
            break;
    }
    return clv_fail(worker->loss.verdict == CLV_CANCELLED ? CLV_ECANCELLED
                    : worker->loss.verdict == CLV_ERROR   ? CLV_ENOMEM
                                                          : CLV_EOPENCL,
                    "%s while %s", worker->loss.cause,
                    request == CLV_SAYS_OPEN ? "opening the device" : "listing the devices");
}

/* A device that a crash has taken away must not be replaced by the next in the list. */
static clv_status take_device(struct clv_worker *worker)
{
    struct clv_context *context = worker->context;
    struct clv_message *message = &worker->message;
    const clv_device_info *was = clv_device_of(context);
    struct clv_device now = { 0 };
    clv_status status = clv_message_take_device(message, &now);

    clv_text_free(&context->libraries);
    clv_text_add_bytes(&context->libraries, message->bytes.chars + message->taken,
                       message->bytes.length - message->taken);
    if (status == CLV_OK && !was->name) {
        context->driver.device = now;
        return clv_check_shortage();
    }
    if (status == CLV_OK &&
        (now.info.index != was->index || strcmp(now.info.name, was->name) != 0 ||
         strcmp(now.info.driver_version, was->driver_version) != 0))
        status = clv_fail(CLV_ENODEV,
                          "a new worker finds \"%s\" (driver %s) in place of \"%s\" (driver %s)",
                          now.info.name, now.info.driver_version, was->name, was->driver_version);
    clv_device_free(&now);
    return status == CLV_OK ? clv_check_shortage() : status;
}

clv_status clv_worker_prepare(struct clv_worker *worker)
{
    clv_status status;

    if (worker->is_busy || !clv_process_is_ours(&worker->process)) {
        stop(worker);
    } else if (clv_process_await_end(&worker->process, 0)) {
        explain_end(worker);
        clv_notice("%s between two calls", worker->loss.cause);
    }
    worker->loss.verdict = 0;
    if (worker->process.owner)
        return CLV_OK;
    status = start(worker, CLV_SAYS_OPEN);
    if (status == CLV_OK)
        status = take_device(worker);
    if (status != CLV_OK)
        stop(worker);
    return status;
}

void clv_worker_finish(struct clv_worker *worker)
{
    if (worker->is_busy || !clv_process_is_ours(&worker->process)) {
        clv_worker_kill(worker, 0, NULL);
        return;
    }
    clv_message_start(&worker->message, CLV_SAYS_CLOSE);
    for (bool goes_on = clv_worker_send(worker); goes_on && clv_worker_receive(worker);)
        worker->is_closing = true;
}

static void close_worker(struct clv_worker *worker)
{
    worker->should_stop = NULL;
    worker->timeout = fmin(worker->timeout, closing_wait);
    clv_worker_finish(worker);
    clv_text_free(&worker->message.bytes);
    free(worker->program);
    free(worker);
}

static struct clv_text path_of_program(const char *given)
{
    const char *library = clv_own_library_path(), *slash = strrchr(library, '/');

    if (given || !slash)
        return clv_format("%s", given ? given : clv_own_program);
    return clv_format("%.*s/" CLV_WORKER_PATH, (int)(slash - library), library);
}

static clv_status create_worker(struct clv_worker **out, const clv_context_options *options,
                                const struct clv_flags *settings)
{
    uint32_t timeout_ms = options->timeout_ms ? options->timeout_ms : DEFAULT_TIMEOUT_MS;
    struct clv_worker *worker;

    if (clv_has_own_objects(options) || options->dispatch || options->look_up)
        return clv_fail(CLV_ENOTSUP,
                        "the harness's own OpenCL %s cannot cross to the process of an isolated "
                        "context; give %s, or do without isolation",
                        clv_has_own_objects(options) ? "objects" : "functions",
                        clv_has_own_objects(options) ? "`device`" : "opencl_library");
    *out = worker = calloc(1, sizeof *worker);
    if (!worker)
        return clv_out_of_memory();
    worker->settings = settings;
    worker->program = path_of_program(options->worker_path).chars;
    worker->timeout = timeout_ms == CLV_NO_TIMEOUT ? INFINITY : timeout_ms / 1e3;
    worker->should_stop = options->should_stop;
    worker->should_stop_user = options->should_stop_user;
    return worker->program ? CLV_OK : clv_out_of_memory();
}

static clv_status attach_worker(struct clv_context *context, const clv_context_options *options)
{
    context->close_worker = close_worker;
    CLV_TRY(create_worker(&context->worker, options, &context->settings));
    context->worker->original = context->worker->context = context;
    return CLV_OK;
}

clv_status clv_clone_context(struct clv_context **clone, const struct clv_context *original)
{
    clv_context_options own = original->settings.context;

    own.worker_path = original->worker->program;
    CLV_TRY(clv_context_open(clone, &own, &(clv_hooks)CLV_HOOKS_INIT));
    CLV_TRY(attach_worker(*clone, &own));
    (*clone)->worker->original = original;
    return CLV_OK;
}

const clv_device_info *clv_device_of(const struct clv_context *context)
{
    return &(context->worker ? context->worker->original : context)->driver.device.info;
}

void clv_move_process(struct clv_worker *to, struct clv_worker *from)
{
    if (to->process.owner || from->is_busy || !clv_process_is_ours(&from->process))
        return;
    clv_reference_servers_stop(&from->references, false);
    to->process = from->process;
    to->scratch = from->scratch;
    from->scratch = NULL;
    to->is_closing = false;
    from->process = (struct clv_process){ 0 };
    from->client = NULL;
}

clv_status clv_isolate(struct clv_context *context, const clv_context_options *options)
{
    CLV_TRY(attach_worker(context, options));
    return clv_worker_prepare(context->worker);
}

clv_status clv_discover_in_worker(struct clv_device_list *list, const clv_context_options *options)
{
    const struct clv_flags settings = { .context = *options };
    struct clv_worker *worker = NULL;
    clv_status status = create_worker(&worker, options, &settings);
    uint64_t count = 0;

    if (status == CLV_OK && (status = start(worker, CLV_SAYS_LIST)) == CLV_OK)
        count = clv_min(clv_message_take_number(&worker->message), worker->message.bytes.length);
    while (status == CLV_OK && list->count < count)
        status = CLV_EXTEND(list->devices, list->count, list->count + 1)
                     ? clv_message_take_device(&worker->message, &list->devices[list->count - 1])
                     : clv_out_of_memory();
    if (worker)
        close_worker(worker);
    return status;
}
