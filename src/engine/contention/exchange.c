#include "engine/contention/exchange.h"

#include "engine/pace.h"

#include <string.h>

/* A kernel's first launch may include its compilation, and any launch a wait for a busy host. */
enum { PROBES = 3 };

uint64_t clv_exchange_room(const struct clv_settings *settings)
{
    uint64_t room = clv_min(settings->options.max_memory, settings->device->info.max_allocation);

    return room - clv_min(room, CLV_EXCHANGE_BUFFERS * CLV_EXCHANGE_GUARD);
}

static size_t guarded_size(const struct clv_exchange *exchange, size_t buffer)
{
    return buffer < exchange->count ? exchange->sizes[buffer] + CLV_EXCHANGE_GUARD : 0;
}

/* Buffers left from earlier launches count against the cap too. */
static clv_status reserve_buffers(const struct clv_exchange *exchange)
{
    const clv_options *options = &exchange->engine->settings.options;
    clv_transfer way = options->transfer ? (clv_transfer)options->transfer : CLV_TRANSFER_COPY;
    struct clv_station *station = exchange->station;
    uint64_t held = 0;

    for (size_t i = 0; i < CLV_STATION_BUFFERS; i++)
        held += clv_max(station->buffers[i].capacity, guarded_size(exchange, i));
    for (size_t i = 1; i < options->driver_threads; i++)
        clv_station_release_buffers(&exchange->engine->stations[i]);
    if (held > options->max_memory)
        clv_station_release_buffers(station);
    for (size_t i = 0; i < exchange->count; i++)
        CLV_TRY(clv_buffer_reserve(&station->queue, &station->buffers[i], way,
                                   guarded_size(exchange, i)));
    return CLV_OK;
}

clv_status clv_exchange_open(struct clv_exchange *exchange)
{
    struct clv_scratch *memory = &exchange->station->memory;
    size_t offsets[CLV_EXCHANGE_BUFFERS], total = 0;

    CLV_TRY(reserve_buffers(exchange));
    for (size_t i = 0; i < CLV_EXCHANGE_BUFFERS; i++) {
        offsets[i] = total;
        total += (size_t)clv_round_up(guarded_size(exchange, i), sizeof(uint64_t));
    }
    CLV_TRY(clv_scratch_reserve(memory, total));
    memset(memory->bytes, CLV_EXCHANGE_POISON, total);
    for (size_t i = 0; i < CLV_EXCHANGE_BUFFERS; i++)
        exchange->images[i] = memory->bytes + offsets[i];
    return CLV_OK;
}

clv_status clv_exchange_send(const struct clv_exchange *exchange, size_t buffer)
{
    return clv_buffer_write(&exchange->station->queue, &exchange->station->buffers[buffer], 0,
                            exchange->images[buffer], guarded_size(exchange, buffer));
}

clv_status clv_exchange_fetch(const struct clv_exchange *exchange, size_t buffer)
{
    return clv_buffer_read(&exchange->station->queue, &exchange->station->buffers[buffer], 0,
                           exchange->images[buffer], guarded_size(exchange, buffer));
}

void clv_exchange_add_arguments(const struct clv_exchange *exchange, struct clv_launch *launch)
{
    for (size_t i = 0; i < exchange->count; i++)
        clv_add_buffer(launch, &exchange->station->buffers[i]);
}

clv_status clv_exchange_launch(struct clv_exchange *exchange, const struct clv_shape *shape,
                               struct clv_launch *launch)
{
    struct clv_station *station = exchange->station;
    struct clv_kernel kernel;
    clv_status status;

    CLV_TRY(clv_station_shape_kernel(station, shape, &kernel));
    if (shape->placement.fused)
        CLV_ARGUMENT(launch, shape->placement.selector);
    station->times_launches = true;
    station->longest_launch = 0;
    status = clv_engine_launch(exchange->engine, station, &kernel, launch, NULL);
    station->times_launches = false;
    exchange->launch_seconds = station->longest_launch;
    return status;
}

clv_status clv_exchange_pace(struct clv_exchange *exchange, clv_probe *probe, void *user,
                             uint64_t work, uint64_t *wanted)
{
    uint64_t fitting = work;

    for (int i = 0; i < PROBES && fitting < *wanted; i++) {
        CLV_TRY(probe(user));
        fitting = clv_max(fitting, clv_work_in_time(work, exchange->launch_seconds));
    }
    *wanted = clv_min(*wanted, clv_floor_power_of_two(fitting));
    return CLV_OK;
}

bool clv_exchange_is_overrun(const struct clv_exchange *exchange)
{
    for (size_t i = 0; i < exchange->count; i++) {
        const unsigned char *image = exchange->images[i];

        for (size_t at = exchange->sizes[i]; at < guarded_size(exchange, i); at++)
            if (image[at] != CLV_EXCHANGE_POISON)
                return true;
    }
    return false;
}
