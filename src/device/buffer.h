/* Buffers, with each mode of transfer. */
#ifndef CLV_DEVICE_BUFFER_H
#define CLV_DEVICE_BUFFER_H

#include "device/queue.h"

#include <clverify/options.h>

/* Zero is an empty one. */
struct clv_buffer {
    cl_mem handle;
    cl_mem parent; /* of a sub-buffer */
    size_t capacity;
    clv_transfer mode;
    void *mapped;
};

/* The contents are lost if it has to grow, or change its mode. */
clv_status clv_buffer_reserve(const struct clv_queue *queue, struct clv_buffer *buffer,
                              clv_transfer mode, size_t size);
void clv_buffer_release(const struct clv_queue *queue, struct clv_buffer *buffer);

static inline void clv_add_buffer(struct clv_launch *launch, const struct clv_buffer *buffer)
{
    clv_add_argument(launch, sizeof(cl_mem), &buffer->handle);
}

/* These two use the buffer's way, and are done with `data` when they return. */
clv_status clv_buffer_write(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                            const void *data, size_t size);
clv_status clv_buffer_read(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                           void *data, size_t size);

/* Fails unless the read's completion callback is accepted, runs, and is told of success. */
clv_status clv_buffer_read_with_callback(const struct clv_queue *queue,
                                         const struct clv_buffer *buffer, void *data, size_t size);

/* Repeats the first `pattern_size` bytes of `pattern`. Needs OpenCL 1.2. */
clv_status clv_buffer_fill(const struct clv_queue *queue, struct clv_buffer *buffer,
                           const void *pattern, size_t pattern_size, size_t size);

/* Waits for the queue, then shows the bytes at buffer->mapped. Unmapping an unmapped one is fine.
 */
clv_status clv_buffer_map(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                          size_t size, cl_map_flags access);
clv_status clv_buffer_unmap(const struct clv_queue *queue, struct clv_buffer *buffer);

#endif
