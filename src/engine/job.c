#include "engine/job.h"

#include "os/files.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PRINTED = 1 << 20 };

void clv_job_begin(struct clv_job *job, const struct clv_variant *variant, struct clv_range range)
{
    *job = (struct clv_job){ .variant = variant,
                             .range = range,
                             .printed = { job->printed[0], job->printed[1] },
                             .arguments = job->arguments,
                             .argument_room = job->argument_room };
}

void clv_job_free(struct clv_job *job)
{
    for (size_t i = 0; i < job->argument_room; i++) {
        clv_scratch_free(&job->arguments[i].contents);
        for (size_t run = 0; run < CLV_RUNS; run++)
            clv_scratch_free(&job->arguments[i].results[run]);
    }
    for (size_t run = 0; run < CLV_RUNS; run++)
        clv_text_free(&job->printed[run]);
    free(job->arguments);
    *job = (struct clv_job){ 0 };
}

/* NULL if memory is short. */
static struct clv_argument *add(struct clv_job *job, enum clv_argument_kind kind,
                                enum clv_direction direction, clv_type type, size_t count)
{
    struct clv_argument *argument;

    job->is_short_of_memory =
        job->is_short_of_memory ||
        (job->argument_count == job->argument_room &&
         !CLV_APPEND(job->arguments, job->argument_room, (struct clv_argument){ 0 }));
    if (job->is_short_of_memory)
        return NULL;
    argument = &job->arguments[job->argument_count++];
    argument->kind = kind;
    argument->direction = direction;
    argument->type = type;
    argument->size = count * clv_type_size(type);
    if (!(direction & CLV_IN))
        return argument;
    job->is_short_of_memory =
        clv_scratch_reserve(&argument->contents, argument->size + CLV_GUARD_BYTES) != CLV_OK;
    if (job->is_short_of_memory)
        return NULL;
    memset(argument->contents.bytes, 0, argument->size);
    return argument;
}

void clv_job_add_uint(struct clv_job *job, uint32_t value)
{
    struct clv_argument *argument = add(job, CLV_VALUE, CLV_IN, CLV_UINT, 1);

    if (argument)
        memcpy(argument->contents.bytes, &value, sizeof value);
}

void clv_job_add_value(struct clv_job *job, clv_type type, size_t count)
{
    add(job, CLV_VALUE, CLV_IN, type, count);
}

void clv_job_add_local_memory(struct clv_job *job, size_t size)
{
    add(job, CLV_LOCAL_MEMORY, CLV_IDLE, CLV_UCHAR, size);
}

void clv_job_add_buffer(struct clv_job *job, enum clv_direction direction, clv_type type,
                        size_t count)
{
    add(job, CLV_BUFFER, direction, type, count);
}

void clv_job_add_image(struct clv_job *job, enum clv_direction direction, clv_type type,
                       size_t count, struct clv_image image)
{
    struct clv_argument *argument = add(job, CLV_IMAGE, direction, type, count);

    if (argument)
        argument->image = image;
}

void clv_job_add_sampler(struct clv_job *job, struct clv_sampling sampling)
{
    struct clv_argument *argument = add(job, CLV_SAMPLER, CLV_IDLE, CLV_UCHAR, 0);

    if (argument)
        argument->sampling = sampling;
}

uint64_t clv_job_room(const struct clv_settings *settings, size_t buffers)
{
    uint64_t room = clv_min(settings->options.max_memory, settings->device->info.max_allocation);

    return room - clv_min(room, buffers * CLV_GUARD_BYTES);
}

clv_status clv_fit_group(struct clv_engine *engine, const struct clv_variant *variant,
                         size_t *group)
{
    struct clv_thread_state *thread_state;
    struct clv_kernel kernel;

    CLV_TRY(clv_engine_thread_state(engine, 0, &thread_state));
    CLV_TRY(clv_thread_state_variant_kernel(thread_state, variant, &kernel));
    *group = clv_engine_group_size(engine, &kernel, *group);
    return CLV_OK;
}

struct execution {
    struct clv_engine *engine;
    struct clv_thread_state *thread_state;
    struct clv_job *job;
    struct clv_kernel kernel;
    size_t run;
};

/* Buffers left from earlier launches count against the cap too. */
static clv_status reserve_buffers(const struct execution *execution)
{
    const clv_options *options = &execution->engine->settings.options;
    const struct clv_job *job = execution->job;
    struct clv_thread_state *thread_state = execution->thread_state;
    size_t sizes[CLV_THREAD_STATE_BUFFERS] = { 0 }, count = 0;
    uint64_t held = 0, held_by_others = 0;
    uint64_t constant_limit = execution->engine->settings.device->max_constant_buffer;

    for (size_t i = 0; i < job->argument_count; i++) {
        if (job->arguments[i].kind != CLV_BUFFER)
            continue;
        if (count == CLV_THREAD_STATE_BUFFERS)
            return clv_fail(CLV_ENOTSUP, "a job has more than %d buffers",
                            CLV_THREAD_STATE_BUFFERS);
        sizes[count++] = job->arguments[i].size + CLV_GUARD_BYTES;
    }
    for (size_t i = 0; i < CLV_THREAD_STATE_BUFFERS; i++)
        held += clv_max(thread_state->buffers[i].capacity, sizes[i]);
    for (size_t i = CLV_THREAD_STATE_BUFFERS;
         i < (size_t)options->driver_threads * CLV_THREAD_STATE_BUFFERS; i++)
        held_by_others += thread_state[i / CLV_THREAD_STATE_BUFFERS]
                              .buffers[i % CLV_THREAD_STATE_BUFFERS]
                              .capacity;
    for (size_t i = 1; held + held_by_others > options->max_memory && i < options->driver_threads;
         i++)
        clv_thread_state_release_buffers(&thread_state[i]);
    if (held > options->max_memory)
        clv_thread_state_release_buffers(thread_state);
    for (size_t i = 0; i < count; i++) {
        /* A kernel may take it as __constant, which a larger one cannot be. */
        if (thread_state->buffers[i].capacity > (job->has_exact_buffers       ? sizes[i]
                                                 : sizes[i] <= constant_limit ? constant_limit
                                                                              : UINT64_MAX))
            clv_buffer_release(&thread_state->queue, &thread_state->buffers[i]);
        CLV_TRY(clv_buffer_unmap(&thread_state->queue, &thread_state->buffers[i]));
        CLV_TRY(clv_buffer_reserve(&thread_state->queue, &thread_state->buffers[i],
                                   clv_job_transfer(job, options), sizes[i]));
    }
    return CLV_OK;
}

/* Gives the bytes that a buffer or an image starts with, and then its guard. */
static clv_status starting_bytes(struct clv_argument *argument, size_t run, unsigned char **bytes)
{
    size_t kept = argument->direction & CLV_IN ? argument->size : 0;

    if (argument->direction & CLV_OUT)
        CLV_TRY(clv_scratch_reserve(&argument->results[run], argument->size + CLV_GUARD_BYTES));
    *bytes = argument->direction & CLV_IN ? argument->contents.bytes : argument->results[run].bytes;
    memset(*bytes + kept, (int)clv_job_poison(run, 1), argument->size - kept + CLV_GUARD_BYTES);
    return CLV_OK;
}

static clv_status set_argument(const struct execution *execution, size_t index,
                               struct clv_buffer *buffer)
{
    static const cl_mem_flags access[] = {
        [CLV_IN] = CL_MEM_READ_ONLY, [CLV_OUT] = CL_MEM_WRITE_ONLY, [CLV_IN_OUT] = CL_MEM_READ_WRITE
    };
    struct clv_argument *argument = &execution->job->arguments[index];
    const struct clv_queue *queue = &execution->thread_state->queue;
    const struct clv_kernel *kernel = &execution->kernel;
    size_t guarded = argument->size + CLV_GUARD_BYTES;
    unsigned char *bytes = NULL;

    if (argument->direction)
        CLV_TRY(starting_bytes(argument, execution->run, &bytes));
    switch (argument->kind) {
    case CLV_BUFFER:
        if (argument->direction == CLV_OUT && execution->job->fills_on_device)
            CLV_TRY(clv_buffer_fill(queue, buffer, bytes, clv_type_size(argument->type), guarded));
        else if (bytes)
            CLV_TRY(clv_buffer_write(queue, buffer, 0, bytes, guarded));
        return clv_kernel_set_argument(queue->connection, kernel, index, sizeof(cl_mem),
                                       &buffer->handle);
    case CLV_IMAGE:
        CLV_TRY(clv_image_create(queue->connection, &argument->image, access[argument->direction],
                                 bytes, &argument->image_handle));
        return clv_kernel_set_argument(queue->connection, kernel, index, sizeof(cl_mem),
                                       &argument->image_handle.image);
    case CLV_SAMPLER:
        CLV_TRY(
            clv_sampler_create(queue->connection, &argument->sampling, &argument->sampler_handle));
        return clv_kernel_set_argument(queue->connection, kernel, index, sizeof(cl_sampler),
                                       &argument->sampler_handle);
    default:
        return clv_kernel_set_argument(queue->connection, kernel, index, argument->size, bytes);
    }
}

static clv_status read_output(const struct execution *execution, struct clv_argument *argument,
                              struct clv_buffer *buffer)
{
    const struct clv_queue *queue = &execution->thread_state->queue;
    unsigned char *bytes = argument->results[execution->run].bytes;

    if (argument->kind == CLV_IMAGE)
        return clv_image_read(queue, &argument->image, argument->image_handle.image, bytes);
    CLV_TRY(clv_buffer_read(queue, buffer, 0, bytes, argument->size + CLV_GUARD_BYTES));
    for (size_t i = 0; i < CLV_GUARD_BYTES; i++)
        execution->job->is_overrun |=
            bytes[argument->size + i] != clv_job_poison(execution->run, 1);
    return CLV_OK;
}

static clv_status run_earlier_kernel(const struct execution *execution)
{
    const struct clv_placement *placement = &execution->job->variant->placement;
    char name[CLV_KERNEL_NAME_SIZE];
    struct clv_kernel kernel;

    clv_kernel_name(name, execution->job->earlier_kernel, placement->tag);
    CLV_TRY(clv_thread_state_kernel(execution->thread_state, placement->program, name, &kernel));
    return clv_engine_launch(execution->engine, execution->thread_state, &kernel,
                             &(struct clv_launch){ .range = clv_linear_range(1, 1) }, NULL);
}

/* The launch is waited for, so all that it prints is flushed by the end. */
static clv_status launch_capturing(const struct execution *execution,
                                   const struct clv_launch *launch)
{
    struct clv_text *printed = &execution->job->printed[execution->run];
    struct clv_capture capture;
    int error = clv_capture_output(&capture);
    clv_status status;
    char bytes[BUFSIZ];
    size_t size;

    if (error)
        return clv_fail(CLV_ENOMEM, "cannot capture the kernel's output: %s", strerror(error));
    status = clv_engine_launch(execution->engine, execution->thread_state, &execution->kernel,
                               launch, NULL);
    clv_end_capture(&capture);
    clv_text_clear(printed);
    while (printed->length < MOST_PRINTED && (size = fread(bytes, 1, sizeof bytes, capture.file)))
        clv_text_add_bytes(printed, bytes, size);
    fclose(capture.file);
    return status == CLV_OK ? clv_text_status(printed) : status;
}

static clv_status run_once(const struct execution *execution)
{
    struct clv_thread_state *thread_state = execution->thread_state;
    struct clv_job *job = execution->job;
    const struct clv_launch launch = { .range = job->range };
    struct clv_buffer *buffer = thread_state->buffers;
    clv_status status;

    if (job->earlier_kernel)
        CLV_TRY(run_earlier_kernel(execution));
    for (size_t i = 0; i < job->argument_count; buffer += job->arguments[i++].kind == CLV_BUFFER)
        CLV_TRY(set_argument(execution, i, buffer));
    if (job->variant && job->variant->placement.fused)
        CLV_TRY(clv_kernel_set_argument(thread_state->queue.connection, &execution->kernel,
                                        job->argument_count, sizeof(cl_uint),
                                        &job->variant->placement.selector));
    thread_state->times_launches = true;
    thread_state->longest_launch = 0;
    status = job->prints ? launch_capturing(execution, &launch)
                         : clv_engine_launch(execution->engine, thread_state, &execution->kernel,
                                             &launch, NULL);
    thread_state->times_launches = false;
    job->seconds = thread_state->longest_launch;
    CLV_TRY(status);
    buffer = thread_state->buffers;
    for (size_t i = 0; i < job->argument_count; buffer += job->arguments[i++].kind == CLV_BUFFER)
        if (job->arguments[i].direction & CLV_OUT)
            CLV_TRY(read_output(execution, &job->arguments[i], buffer));
    return CLV_OK;
}

static clv_status make_runs(struct execution *execution, size_t runs)
{
    struct clv_job *job = execution->job;
    clv_status status = reserve_buffers(execution);

    job->is_overrun = false;
    for (; status == CLV_OK && execution->run < runs; execution->run++) {
        status = run_once(execution);
        for (size_t i = 0; i < job->argument_count; i++) {
            clv_image_release(&execution->engine->connection, &job->arguments[i].image_handle);
            clv_sampler_release(&execution->engine->connection, &job->arguments[i].sampler_handle);
        }
    }
    return status;
}

static clv_status run_own_program(struct execution *execution, size_t runs)
{
    const struct clv_connection *connection = &execution->engine->connection;
    struct clv_text log = { 0 };
    cl_program program;
    clv_status status;

    CLV_TRY(clv_engine_announce(execution->engine, CLV_STAGE_BUILD));
    status = clv_program_build(connection, execution->job->code, &program, &log);
    if (status == CLV_EBUILD)
        clv_set_error("%s\n%s", clv_last_error(), clv_text_string(&log));
    if (status == CLV_OK)
        status =
            clv_kernel_create(connection, program, execution->job->kernel_name, &execution->kernel);
    if (status == CLV_OK)
        status = make_runs(execution, runs);
    clv_kernel_release(connection, &execution->kernel);
    clv_program_release(connection, program);
    clv_text_free(&log);
    return status;
}

static clv_status execute(struct clv_engine *engine, struct clv_job *job, size_t runs)
{
    struct execution execution = { .engine = engine, .job = job };

    CLV_TRY(clv_job_status(job));
    CLV_TRY(clv_engine_thread_state(engine, 0, &execution.thread_state));
    if (job->code)
        return run_own_program(&execution, runs);
    CLV_TRY(
        clv_thread_state_variant_kernel(execution.thread_state, job->variant, &execution.kernel));
    return make_runs(&execution, runs);
}

clv_status clv_run_job(struct clv_engine *engine, struct clv_job *job)
{
    return execute(engine, job, 1);
}

clv_status clv_run_job_twice(struct clv_engine *engine, struct clv_job *job)
{
    return execute(engine, job, CLV_RUNS);
}
