#include "device/buffer.h"

#include <stdlib.h>
#include <string.h>

/* A callback has no deadline, so this one is far past any real delay. */
enum { CALLBACK_SECONDS = 30 };

/* On the heap, and freed by whoever is last: a late callback must find it. */
struct completion {
    struct clv_monitor monitor;
    int owners;
    bool called;
    cl_int status;
};

/* Called with the lock held. */
static void leave(struct completion *completion)
{
    bool is_last = --completion->owners == 0;

    clv_unlock(&completion->monitor);
    if (is_last) {
        clv_monitor_destroy(&completion->monitor);
        free(completion);
    }
}

static void CL_CALLBACK complete(cl_event event, cl_int status, void *user)
{
    struct completion *completion = user;

    (void)event;
    clv_lock(&completion->monitor);
    completion->called = true;
    completion->status = status;
    clv_wake_all(&completion->monitor, 0);
    leave(completion);
}

/* Waits even after a failure, since the command still uses the caller's memory. */
static clv_status wait_and_release(const struct clv_queue *queue, cl_event event, clv_status status)
{
    const struct clv_opencl *cl = queue->connection->cl;

    if (status == CLV_OK)
        status = CLV_CALL(cl, clWaitForEvents, 1, &event);
    if (status != CLV_OK)
        cl->clFinish(queue->handle);
    cl->clReleaseEvent(event);
    return status;
}

static clv_status write_behind_user_event(const struct clv_queue *queue, cl_mem buffer,
                                          size_t offset, const void *data, size_t size)
{
    const struct clv_opencl *cl = queue->connection->cl;
    cl_event written = NULL;
    clv_status status;
    cl_int error;
    cl_event gate = cl->clCreateUserEvent(queue->connection->driver->context, &error);

    CLV_TRY(clv_opencl_check("clCreateUserEvent", error));
    status = CLV_CALL(cl, clEnqueueWriteBuffer, queue->handle, buffer, CL_FALSE, offset, size, data,
                      1, &gate, &written);
    error = cl->clSetUserEventStatus(gate, CL_COMPLETE);
    if (error != CL_SUCCESS) /* a gate left shut would hang the queue */
        cl->clSetUserEventStatus(gate, CL_COMPLETE);
    if (status == CLV_OK)
        status = wait_and_release(queue, written, clv_opencl_check("clSetUserEventStatus", error));
    cl->clReleaseEvent(gate);
    return status;
}

/* Called with the lock held. */
static clv_status await_callback(struct completion *completion)
{
    /* Second by second, so that the time for which the process is stopped counts as one. */
    for (int waited = 0; !completion->called && waited < CALLBACK_SECONDS;)
        waited += !clv_wait_until(&completion->monitor, 0, clv_seconds() + 1);
    if (!completion->called)
        return clv_fail(CLV_EOPENCL, "a finished read's callback had not run after %d seconds",
                        CALLBACK_SECONDS);
    return clv_opencl_check("a read's completion callback", completion->status);
}

static clv_status start_read(const struct clv_queue *queue, const struct clv_buffer *buffer,
                             size_t offset, void *data, size_t size, cl_event *read)
{
    CLV_TRY(clv_connection_check(queue->connection));
    return CLV_CALL(queue->connection->cl, clEnqueueReadBuffer, queue->handle, buffer->handle,
                    CL_FALSE, offset, size, data, 0, NULL, read);
}

clv_status clv_buffer_read_with_callback(const struct clv_queue *queue,
                                         const struct clv_buffer *buffer, void *data, size_t size)
{
    const struct clv_opencl *cl = queue->connection->cl;
    struct completion *completion = calloc(1, sizeof *completion);
    bool is_registered = false;
    cl_event read = NULL;
    clv_status status;

    if (!completion)
        return clv_out_of_memory();
    clv_monitor_init(&completion->monitor);
    completion->owners = 2;
    status = start_read(queue, buffer, 0, data, size, &read);
    if (status == CLV_OK) {
        status = CLV_CALL(cl, clSetEventCallback, read, CL_COMPLETE, complete, completion);
        is_registered = status == CLV_OK;
        status = wait_and_release(queue, read, status);
    }
    clv_lock(&completion->monitor);
    completion->owners -= !is_registered;
    if (status == CLV_OK)
        status = await_callback(completion);
    leave(completion);
    return status;
}

static clv_status create(const struct clv_connection *connection, cl_mem_flags flags, size_t size,
                         cl_mem *handle)
{
    cl_int error;

    *handle = connection->cl->clCreateBuffer(connection->driver->context, CL_MEM_READ_WRITE | flags,
                                             size, NULL, &error);
    return clv_opencl_check("clCreateBuffer", error);
}

static clv_status create_sub_buffer(const struct clv_connection *connection,
                                    struct clv_buffer *buffer, size_t size)
{
    cl_buffer_region region = {
        (size_t)clv_max(connection->driver->device.base_alignment_bits / 8, sizeof(cl_long16)), size
    };
    cl_int error;

    CLV_TRY(create(connection, 0, region.origin + size, &buffer->parent));
    buffer->handle = connection->cl->clCreateSubBuffer(
        buffer->parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    return clv_opencl_check("clCreateSubBuffer", error);
}

clv_status clv_buffer_reserve(const struct clv_queue *queue, struct clv_buffer *buffer,
                              clv_transfer mode, size_t size)
{
    if (size <= buffer->capacity && mode == buffer->mode)
        return CLV_OK;
    clv_buffer_release(queue, buffer);
    CLV_TRY(clv_connection_check(queue->connection));
    if (mode == CLV_TRANSFER_SUB_BUFFER)
        CLV_TRY(create_sub_buffer(queue->connection, buffer, size));
    else
        CLV_TRY(create(queue->connection, mode == CLV_TRANSFER_HOST_PTR ? CL_MEM_ALLOC_HOST_PTR : 0,
                       size, &buffer->handle));
    buffer->capacity = size;
    buffer->mode = mode;
    return CLV_OK;
}

void clv_buffer_release(const struct clv_queue *queue, struct clv_buffer *buffer)
{
    if (buffer->mapped)
        queue->connection->cl->clEnqueueUnmapMemObject(queue->handle, buffer->handle,
                                                       buffer->mapped, 0, NULL, NULL);
    if (buffer->handle)
        queue->connection->cl->clReleaseMemObject(buffer->handle);
    if (buffer->parent)
        queue->connection->cl->clReleaseMemObject(buffer->parent);
    *buffer = (struct clv_buffer){ 0 };
}

static bool is_mapped_mode(clv_transfer mode)
{
    return mode == CLV_TRANSFER_MAP || mode == CLV_TRANSFER_HOST_PTR;
}

clv_status clv_buffer_write(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                            const void *data, size_t size)
{
    CLV_TRY(clv_connection_check(queue->connection));
    if (buffer->mode == CLV_TRANSFER_EVENT)
        return write_behind_user_event(queue, buffer->handle, offset, data, size);
    if (!is_mapped_mode(buffer->mode))
        return CLV_CALL(queue->connection->cl, clEnqueueWriteBuffer, queue->handle, buffer->handle,
                        CL_TRUE, offset, size, data, 0, NULL, NULL);
    CLV_TRY(clv_buffer_map(queue, buffer, offset, size, CL_MAP_WRITE));
    memcpy(buffer->mapped, data, size);
    return clv_buffer_unmap(queue, buffer);
}

clv_status clv_buffer_read(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                           void *data, size_t size)
{
    CLV_TRY(clv_connection_check(queue->connection));
    if (buffer->mode == CLV_TRANSFER_EVENT) {
        cl_event read = NULL;

        CLV_TRY(start_read(queue, buffer, offset, data, size, &read));
        return wait_and_release(queue, read, CLV_OK);
    }
    if (!is_mapped_mode(buffer->mode))
        return CLV_CALL(queue->connection->cl, clEnqueueReadBuffer, queue->handle, buffer->handle,
                        CL_TRUE, offset, size, data, 0, NULL, NULL);
    CLV_TRY(clv_buffer_map(queue, buffer, offset, size, CL_MAP_READ));
    memcpy(data, buffer->mapped, size);
    return clv_buffer_unmap(queue, buffer);
}

clv_status clv_buffer_fill(const struct clv_queue *queue, struct clv_buffer *buffer,
                           const void *pattern, size_t pattern_size, size_t size)
{
    CLV_TRY(clv_connection_check(queue->connection));
    return CLV_CALL(queue->connection->cl, clEnqueueFillBuffer, queue->handle, buffer->handle,
                    pattern, pattern_size, 0, size, 0, NULL, NULL);
}

clv_status clv_buffer_map(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                          size_t size, cl_map_flags access)
{
    cl_int error;
    void *mapped;

    CLV_TRY(clv_connection_check(queue->connection));
    mapped = queue->connection->cl->clEnqueueMapBuffer(queue->handle, buffer->handle, CL_TRUE,
                                                       access, offset, size, 0, NULL, NULL, &error);
    CLV_TRY(clv_opencl_check("clEnqueueMapBuffer", error));
    if (!mapped)
        return clv_fail(CLV_EOPENCL, "clEnqueueMapBuffer succeeded, but gave NULL");
    buffer->mapped = mapped;
    return CLV_OK;
}

clv_status clv_buffer_unmap(const struct clv_queue *queue, struct clv_buffer *buffer)
{
    if (buffer->mapped)
        CLV_TRY(CLV_CALL(queue->connection->cl, clEnqueueUnmapMemObject, queue->handle,
                         buffer->handle, buffer->mapped, 0, NULL, NULL));
    buffer->mapped = NULL;
    return CLV_OK;
}
