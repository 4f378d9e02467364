#include "engine/engine.h"

#include "engine/build.h"

#include <math.h>
#include <stdlib.h>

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

clv_status clv_engine_open(struct clv_engine *engine, struct clv_context *context, const clv_options *options, const clv_hooks *hooks)
{
    clv_options suited = *options;

    *engine = (struct clv_engine){
        .context = context,
        .hooks = hooks,
        .loops = clv_fastest_loops(),
        .progress.size = sizeof engine->progress,
    };
    clv_link_init(&engine->link, &context->driver);
    CLV_TRY(suit_queue(&context->driver, &suited));
    CLV_TRY(clv_settings_init(&engine->settings, &suited, &context->driver.device));
    engine->stations = calloc(engine->settings.options.driver_threads, sizeof *engine->stations);
    if (!engine->stations)
        return clv_out_of_memory();
    return clv_pool_create(&engine->pool, engine->settings.options.threads);
}

void clv_engine_close(struct clv_engine *engine)
{
    clv_pool_destroy(engine->pool);
    clv_engine_close_stations(engine);
    free(engine->stations);
    for (size_t i = 0; i < engine->shared_program_count; i++)
        clv_program_release(&engine->link, engine->shared_programs[i].program);
    free(engine->shared_programs);
    clv_settings_free(&engine->settings);
}

clv_status clv_engine_station(struct clv_engine *engine, size_t number,
                              struct clv_station **station)
{
    *station = &engine->stations[number];
    if (!number && engine->link.driver->queue && !(*station)->queue.handle)
        return clv_queue_borrow(&(*station)->queue, &engine->link);
    return clv_station_open(*station, &engine->link, clv_flag(&engine->settings, CLV_TIME_KERNELS));
}

void clv_engine_close_stations(struct clv_engine *engine)
{
    for (size_t i = 0; engine->stations && i < engine->settings.options.driver_threads; i++)
        clv_station_close(&engine->stations[i]);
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
    CLV_TRY(clv_link_check(&engine->link));
    if (!engine->hooks->progress)
        return CLV_OK;
    CLV_TRY(list_building(engine, &building, &progress.building_count));
    progress.building = building;
    progress.stage = stage;
    progress.inputs_done = atomic_load(&engine->inputs_done);
    CLV_IN_CALLERS_MODES(context, stop = engine->hooks->progress(engine->hooks->user, &progress));
    free((void *)building);
    if (stop)
        clv_link_stop(&engine->link);
    return clv_link_check(&engine->link);
}

clv_status clv_engine_launch(struct clv_engine *engine, struct clv_station *station,
                             const struct clv_kernel *kernel, const struct clv_launch *launch,
                             double *seconds)
{
    double start;

    if (station == engine->stations)
        CLV_TRY(clv_engine_announce(engine, CLV_STAGE_LAUNCH));
    if (!station->times_launches)
        return clv_queue_launch(&station->queue, kernel, launch, seconds);
    start = clv_seconds();
    CLV_TRY(clv_queue_launch(&station->queue, kernel, launch, seconds));
    if (station == engine->stations && engine->pairs.spreads) {
        CLV_TRY(clv_queue_flush(&station->queue));
        clv_spread_threads(start + engine->pairs.spread_seconds);
        engine->pairs.spreads = false;
    }
    CLV_TRY(clv_queue_finish(&station->queue));
    station->longest_launch = fmax(station->longest_launch, clv_seconds() - start);
    return CLV_OK;
}

size_t clv_engine_group_size(const struct clv_engine *engine, const struct clv_kernel *kernel,
                             size_t wanted)
{
    const clv_options *options = &engine->settings.options;
    uint64_t cap = clv_min(options->max_work_group, options->max_launch / CLV_LANE_PERIOD);

    return (size_t)clv_floor_power_of_two(clv_min(clv_min(wanted, cap), kernel->max_work_group));
}
