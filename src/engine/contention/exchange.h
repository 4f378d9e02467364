/* A launch's buffers and their images on the host, each followed by guard bytes. */
#ifndef CLV_ENGINE_CONTENTION_EXCHANGE_H
#define CLV_ENGINE_CONTENTION_EXCHANGE_H

#include "engine/engine.h"

enum { CLV_EXCHANGE_BUFFERS = 4, CLV_EXCHANGE_GUARD = 64, CLV_EXCHANGE_POISON = 0xa7 };

struct clv_exchange {
    struct clv_engine *engine;
    struct clv_station *station;
    size_t count;
    size_t sizes[CLV_EXCHANGE_BUFFERS];
    void *images[CLV_EXCHANGE_BUFFERS]; /* in the station's memory */
    double launch_seconds;              /* of the latest launch */
};

/* How many bytes all the buffers together may hold. */
uint64_t clv_exchange_room(const struct clv_settings *settings);

/* Given the first four fields, makes the buffers, and images that are full of poison. */
clv_status clv_exchange_open(struct clv_exchange *exchange);

/* Writes the image to the device. */
clv_status clv_exchange_send(const struct clv_exchange *exchange, size_t buffer);
clv_status clv_exchange_fetch(const struct clv_exchange *exchange, size_t buffer);

/* Makes the buffers the launch's next arguments. */
void clv_exchange_add_arguments(const struct clv_exchange *exchange, struct clv_launch *launch);

/* Launches the shape's kernel, with its selector as the last argument, and waits for it. */
clv_status clv_exchange_launch(struct clv_exchange *exchange, const struct clv_shape *shape,
                               struct clv_launch *launch);

/* Makes a small launch, and judges it. */
typedef clv_status clv_probe(void *user);

/* Lowers `*wanted` to what fits into a launch's time, if a probe of `work` shows the need. */
clv_status clv_exchange_pace(struct clv_exchange *exchange, clv_probe *probe, void *user,
                             uint64_t work, uint64_t *wanted);

bool clv_exchange_is_overrun(const struct clv_exchange *exchange);

/* What an element of `size` bytes holds until it is written. */
static inline uint64_t clv_exchange_poison(uint32_t size)
{
    return clv_low_bits(8 * size) / UINT8_MAX * CLV_EXCHANGE_POISON;
}

#endif
