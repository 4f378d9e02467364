#include "engine/contention/exchange.h"

#include <string.h>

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
