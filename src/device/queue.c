#include "device/queue.h"

clv_status clv_queue_open(struct clv_queue *queue, const struct clv_connection *connection,
                          bool profiling)
{
    cl_int error;

    *queue = (struct clv_queue){ .connection = connection };
    CLV_TRY(clv_connection_check(connection));
    queue->handle = connection->cl->clCreateCommandQueue(
        connection->driver->context, connection->driver->device.id,
        profiling ? CL_QUEUE_PROFILING_ENABLE : 0, &error);
    return clv_opencl_check("clCreateCommandQueue", error);
}

clv_status clv_queue_borrow(struct clv_queue *queue, const struct clv_connection *connection)
{
    *queue = (struct clv_queue){ .connection = connection };
    CLV_TRY(clv_connection_check(connection));
    CLV_TRY(CLV_CALL(connection->cl, clRetainCommandQueue, connection->driver->queue));
    queue->handle = connection->driver->queue;
    return CLV_OK;
}

void clv_queue_close(struct clv_queue *queue)
{
    if (!queue->handle)
        return;
    queue->connection->cl->clFinish(queue->handle);
    queue->connection->cl->clReleaseCommandQueue(queue->handle);
    queue->handle = NULL;
}

clv_status clv_queue_flush(const struct clv_queue *queue)
{
    return CLV_CALL(queue->connection->cl, clFlush, queue->handle);
}

clv_status clv_queue_finish(const struct clv_queue *queue)
{
    return CLV_CALL(queue->connection->cl, clFinish, queue->handle);
}

static clv_status time_event(const struct clv_opencl *cl, cl_event event, double enqueued,
                             double *seconds)
{
    cl_ulong start = 0;
    cl_ulong end = 0;

    CLV_TRY(CLV_CALL(cl, clWaitForEvents, 1, &event));
    *seconds = clv_seconds() - enqueued;
    cl->clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    cl->clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    /* Some drivers have no real clock, and count ticks of one. The host's clock stands in. */
    if (start && end > start + 1)
        *seconds = (double)(end - start) * 1e-9;
    return CLV_OK;
}

clv_status clv_queue_launch(const struct clv_queue *queue, const struct clv_kernel *kernel,
                            const struct clv_launch *launch, double *seconds)
{
    const struct clv_opencl *cl = queue->connection->cl;
    const struct clv_range *range = &launch->range;
    cl_event event = NULL;
    double enqueued = 0;
    clv_status status;

    CLV_TRY(clv_connection_check(queue->connection));
    for (cl_uint i = 0; i < launch->argument_count; i++)
        CLV_TRY(clv_kernel_set_argument(queue->connection, kernel, i, launch->arguments[i].size,
                                        launch->arguments[i].value));
    if (seconds) {
        CLV_TRY(clv_queue_finish(queue));
        enqueued = clv_seconds();
    }
    CLV_TRY(CLV_CALL(cl, clEnqueueNDRangeKernel, queue->handle, kernel->handle, range->dimensions,
                     clv_has_offset(range) ? range->offset : NULL, range->items,
                     range->group[0] ? range->group : NULL, 0, NULL, seconds ? &event : NULL));
    if (!seconds)
        return CLV_OK;
    status = time_event(cl, event, enqueued, seconds);
    cl->clReleaseEvent(event);
    return status;
}
