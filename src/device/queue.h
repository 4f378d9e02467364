/* An in-order command queue, and launching kernels on it. */
#ifndef CLV_DEVICE_QUEUE_H
#define CLV_DEVICE_QUEUE_H

#include "device/program.h"

struct clv_queue {
    const struct clv_connection *connection;
    cl_command_queue handle;
};

clv_status clv_queue_open(struct clv_queue *queue, const struct clv_connection *connection,
                          bool profiling);

/* Takes a reference to the harness's queue, which the driver must have. */
clv_status clv_queue_borrow(struct clv_queue *queue, const struct clv_connection *connection);

/* Waits for its commands. Accepts one that is zero or failed to open. */
void clv_queue_close(struct clv_queue *queue);
clv_status clv_queue_flush(const struct clv_queue *queue);
clv_status clv_queue_finish(const struct clv_queue *queue);

enum { CLV_MAX_ARGUMENTS = 16 };

enum { CLV_MAX_DIMENSIONS = 3 };

struct clv_range {
    uint32_t dimensions;
    size_t items[CLV_MAX_DIMENSIONS];
    size_t group[CLV_MAX_DIMENSIONS]; /* zeros leave it to the driver */
    size_t offset[CLV_MAX_DIMENSIONS];
};

static inline struct clv_range clv_linear_range(size_t items, size_t group)
{
    return (struct clv_range){ .dimensions = 1, .items = { items }, .group = { group } };
}

static inline bool clv_has_offset(const struct clv_range *range)
{
    return range->offset[0] || range->offset[1] || range->offset[2];
}

/* Arguments that it does not list keep what they were last set to. */
struct clv_launch {
    struct clv_range range;
    size_t argument_count;
    struct {
        size_t size;
        const void *value; /* NULL for local memory */
    } arguments[CLV_MAX_ARGUMENTS];
};

/* `value` must live until the launch. */
static inline void clv_add_argument(struct clv_launch *launch, size_t size, const void *value)
{
    launch->arguments[launch->argument_count].size = size;
    launch->arguments[launch->argument_count++].value = value;
}

#define CLV_ARGUMENT(launch, variable) clv_add_argument(launch, sizeof(variable), &(variable))

/* With `seconds`, which needs a profiling queue, waits for the kernel and times it. */
clv_status clv_queue_launch(const struct clv_queue *queue, const struct clv_kernel *kernel,
                            const struct clv_launch *launch, double *seconds);

#endif
