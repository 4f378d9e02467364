#include "device/queue.h"

clv_status clv_queue_open(struct clv_queue *queue, const struct clv_link *link, bool profiling)
{
    cl_int error;

    *queue = (struct clv_queue){ .link = link };
    CLV_TRY(clv_link_check(link));
    queue->handle =
        link->cl->clCreateCommandQueue(link->driver->context, link->driver->device.id,
                                       profiling ? CL_QUEUE_PROFILING_ENABLE : 0, &error);
    return clv_opencl_check("clCreateCommandQueue", error);
}

clv_status clv_queue_borrow(struct clv_queue *queue, const struct clv_link *link)
{
    *queue = (struct clv_queue){ .link = link };
    CLV_TRY(clv_link_check(link));
    CLV_TRY(CLV_CALL(link->cl, clRetainCommandQueue, link->driver->queue));
    queue->handle = link->driver->queue;
    return CLV_OK;
}

void clv_queue_close(struct clv_queue *queue)
{
    if (!queue->handle)
        return;
    queue->link->cl->clFinish(queue->handle);
    queue->link->cl->clReleaseCommandQueue(queue->handle);
    queue->handle = NULL;
}

clv_status clv_queue_flush(const struct clv_queue *queue)
{
    return CLV_CALL(queue->link->cl, clFlush, queue->handle);
}

clv_status clv_queue_finish(const struct clv_queue *queue)
{
    return CLV_CALL(queue->link->cl, clFinish, queue->handle);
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
    const struct clv_opencl *cl = queue->link->cl;
    const struct clv_range *range = &launch->range;
    cl_event event = NULL;
    double enqueued = 0;
    clv_status status;

    CLV_TRY(clv_link_check(queue->link));
    for (cl_uint i = 0; i < launch->argument_count; i++)
        CLV_TRY(clv_kernel_set_argument(queue->link, kernel, i, launch->arguments[i].size,
                         launch->arguments[i].value));
    if (seconds) {
        CLV_TRY(clv_queue_finish(queue));
        enqueued = clv_seconds();
    }
    CLV_TRY(CLV_CALL(cl, clEnqueueNDRangeKernel, queue->handle, kernel->handle, range->dimensions, clv_has_offset(range) ? range->offset : NULL, range->items, range->group[0] ? range->group : NULL, 0, NULL, seconds ? &event : NULL));
    if (!seconds)
        return CLV_OK;
    status = time_event(cl, event, enqueued, seconds);
    cl->clReleaseEvent(event);
    return status;
}
