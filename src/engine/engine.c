#include "engine/engine.h"
#include "engine/build.h"
#include "engine/offline/compiler.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Does nothing to an open one. */
static clv_status thread_state_open(struct clv_thread_state *thread_state,
                                    const struct clv_connection *connection, bool profiling)
{
    return thread_state->queue.handle ? CLV_OK
                                      : clv_queue_open(&thread_state->queue, connection, profiling);
}

static void thread_state_close(struct clv_thread_state *thread_state)
{
    clv_thread_state_release_buffers(thread_state);
    clv_queue_close(&thread_state->queue);
    clv_thread_state_forget_kernels(thread_state);
    clv_scratch_free(&thread_state->memory);
}

clv_status clv_thread_state_kernel(struct clv_thread_state *thread_state, cl_program program,
                                   const char *name, struct clv_kernel *kernel)
{
    struct clv_thread_state_kernel *entry;

    for (size_t i = thread_state->kernel_count; i--;) {
        if (thread_state->kernels[i].program == program &&
            !strcmp(thread_state->kernels[i].name, name)) {
            *kernel = thread_state->kernels[i].kernel;
            return CLV_OK;
        }
    }
    entry = clv_grow(thread_state->kernels, thread_state->kernel_count, sizeof *entry);
    if (!entry)
        return clv_out_of_memory();
    thread_state->kernels = entry;
    CLV_TRY(clv_kernel_create(thread_state->queue.connection, program, name, kernel));
    entry += thread_state->kernel_count++;
    entry->program = program;
    entry->kernel = *kernel;
    snprintf(entry->name, sizeof entry->name, "%s", name);
    return CLV_OK;
}

clv_status clv_thread_state_variant_kernel(struct clv_thread_state *thread_state,
                                           const struct clv_variant *variant,
                                           struct clv_kernel *kernel)
{
    char name[CLV_KERNEL_NAME_SIZE];

    clv_variant_kernel_name(name, variant->placement.kernel, variant->placement.tag);
    return clv_thread_state_kernel(thread_state, variant->placement.program, name, kernel);
}

void clv_thread_state_forget_kernels(struct clv_thread_state *thread_state)
{
    for (size_t i = 0; i < thread_state->kernel_count; i++)
        clv_kernel_release(thread_state->queue.connection, &thread_state->kernels[i].kernel);
    free(thread_state->kernels);
    thread_state->kernels = NULL;
    thread_state->kernel_count = 0;
}

void clv_thread_state_release_buffers(struct clv_thread_state *thread_state)
{
    for (size_t i = 0; i < CLV_THREAD_STATE_BUFFERS; i++)
        clv_buffer_release(&thread_state->queue, &thread_state->buffers[i]);
}

/* Unless more driver threads are asked for, every command goes to the harness's queue. */
static clv_status suit_queue(const struct clv_driver *driver, clv_options *options)
{
    if (!driver->queue)
        return CLV_OK;
    if (options->flags & CLV_TIME_KERNELS && !driver->queue_profiles)
        return clv_fail(CLV_EINVAL, "timing kernels needs a queue with CL_QUEUE_PROFILING_ENABLE, "
                                    "which opencl_queue lacks");
    if (!options->driver_threads)
        options->driver_threads = 1;
    return CLV_OK;
}

clv_status clv_engine_open(struct clv_engine *engine, struct clv_context *context,
                           const clv_options *options, const clv_hooks *hooks)
{
    clv_options suited = *options;

    *engine = (struct clv_engine){
        .context = context,
        .hooks = hooks,
        .loops = clv_fastest_loops(),
        .progress.size = sizeof engine->progress,
    };
    clv_connection_init(&engine->connection, &context->driver);
    CLV_TRY(suit_queue(&context->driver, &suited));
    CLV_TRY(clv_settings_init(&engine->settings, &suited, &context->driver.device));
    engine->settings.driver = &context->driver;
    CLV_TRY(clv_offline_open(&engine->settings.offline, &engine->settings.options, &context->driver, context->scratch));
    engine->thread_states =
        calloc(engine->settings.options.driver_threads, sizeof *engine->thread_states);
    if (!engine->thread_states)
        return clv_out_of_memory();
    return clv_pool_create(&engine->pool, engine->settings.options.threads);
}

void clv_engine_close(struct clv_engine *engine)
{
    clv_pool_destroy(engine->pool);
    clv_engine_close_thread_states(engine);
    free(engine->thread_states);
    for (size_t i = 0; i < engine->shared_program_count; i++)
        clv_program_release(&engine->connection, engine->shared_programs[i].program);
    free(engine->shared_programs);
    clv_offline_close(engine->settings.offline);
    clv_settings_free(&engine->settings);
    free(engine->edges);
}

clv_status clv_engine_thread_state(struct clv_engine *engine, size_t number,
                                   struct clv_thread_state **thread_state)
{
    *thread_state = &engine->thread_states[number];
    if (!number && engine->connection.driver->queue && !(*thread_state)->queue.handle)
        return clv_queue_borrow(&(*thread_state)->queue, &engine->connection);
    return thread_state_open(*thread_state, &engine->connection,
                             clv_flag(&engine->settings, CLV_TIME_KERNELS));
}

void clv_engine_close_thread_states(struct clv_engine *engine)
{
    for (size_t i = 0; engine->thread_states && i < engine->settings.options.driver_threads; i++)
        thread_state_close(&engine->thread_states[i]);
}

static clv_status list_building(const struct clv_engine *engine, const char ***names,
                                uint64_t *count)
{
    size_t most = 0;

    *names = NULL;
    *count = 0;
    for (const struct clv_build *build = engine->builds; build; build = build->next)
        most += build->case_count;
    if (!most)
        return CLV_OK;
    *names = (const char **)calloc(most, sizeof **names);
    if (!*names)
        return clv_out_of_memory();
    for (const struct clv_build *build = engine->builds; build; build = build->next) {
        bool is_done = atomic_load(&build->done);

        for (size_t i = 0; !is_done && i < build->case_count; i++)
            (*names)[(*count)++] = build->cases[i];
    }
    return CLV_OK;
}

clv_status clv_engine_announce(struct clv_engine *engine, clv_stage stage)
{
    struct clv_context *context = engine->context;
    clv_progress progress = engine->progress;
    const char **building;
    int stop = 0;

    clv_log_driver_messages(context);
    CLV_TRY(clv_connection_check(&engine->connection));
    if (!engine->hooks->progress)
        return CLV_OK;
    CLV_TRY(list_building(engine, &building, &progress.building_count));
    progress.building = building;
    progress.stage = stage;
    progress.inputs_done = atomic_load(&engine->inputs_done);
    CLV_IN_CALLERS_MODES(context, stop = engine->hooks->progress(engine->hooks->user, &progress));
    free((void *)building);
    if (stop)
        clv_connection_stop(&engine->connection);
    return clv_connection_check(&engine->connection);
}

clv_status clv_engine_launch(struct clv_engine *engine, struct clv_thread_state *thread_state,
                             const struct clv_kernel *kernel, const struct clv_launch *launch,
                             double *seconds)
{
    double start;

    if (thread_state == engine->thread_states)
        CLV_TRY(clv_engine_announce(engine, CLV_STAGE_LAUNCH));
    if (!thread_state->times_launches)
        return clv_queue_launch(&thread_state->queue, kernel, launch, seconds);
    start = clv_seconds();
    CLV_TRY(clv_queue_launch(&thread_state->queue, kernel, launch, seconds));
    if (thread_state == engine->thread_states && engine->pairs.spreads) {
        CLV_TRY(clv_queue_flush(&thread_state->queue));
        clv_spread_threads(start + engine->pairs.spread_seconds);
        engine->pairs.spreads = false;
    }
    CLV_TRY(clv_queue_finish(&thread_state->queue));
    thread_state->longest_launch = fmax(thread_state->longest_launch, clv_seconds() - start);
    return CLV_OK;
}

size_t clv_engine_group_size(const struct clv_engine *engine, const struct clv_kernel *kernel,
                             size_t wanted)
{
    const clv_options *options = &engine->settings.options;
    uint64_t cap = clv_min(options->max_work_group, options->max_launch / CLV_LANE_PERIOD);

    return (size_t)clv_floor_power_of_two(clv_min(clv_min(wanted, cap), kernel->max_work_group));
}
