#include "device/event_transfer.h"

#include <stdlib.h>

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
    clv_wake_all(&completion->monitor);
    leave(completion);
}

/* Waits even after a failure, since the command still uses the caller's memory. */
static clv_status wait_and_release(const struct clv_queue *queue, cl_event event, clv_status status)
{
    const struct clv_opencl *cl = queue->link->cl;

    if (status == CLV_OK)
        status = CLV_CALL(cl, clWaitForEvents, 1, &event);
    if (status != CLV_OK)
        cl->clFinish(queue->handle);
    cl->clReleaseEvent(event);
    return status;
}

clv_status clv_write_behind_user_event(const struct clv_queue *queue, cl_mem buffer, size_t offset,
                                       const void *data, size_t size)
{
    const struct clv_opencl *cl = queue->link->cl;
    cl_event written = NULL;
    clv_status status;
    cl_int error;
    cl_event gate = cl->clCreateUserEvent(queue->link->driver->context, &error);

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
        waited += !clv_wait_until(&completion->monitor, clv_seconds() + 1);
    if (!completion->called)
        return clv_fail(CLV_EOPENCL, "a finished read's callback had not run after %d seconds",
                        CALLBACK_SECONDS);
    return clv_opencl_check("a read's completion callback", completion->status);
}

clv_status clv_read_with_callback(const struct clv_queue *queue, cl_mem buffer, size_t offset,
                                  void *data, size_t size)
{
    const struct clv_opencl *cl = queue->link->cl;
    struct completion *completion = calloc(1, sizeof *completion);
    bool is_registered = false;
    cl_event read = NULL;
    clv_status status;

    if (!completion)
        return clv_out_of_memory();
    clv_monitor_init(&completion->monitor);
    completion->owners = 2;
    status = CLV_CALL(cl, clEnqueueReadBuffer, queue->handle, buffer, CL_FALSE, offset, size, data,
                      0, NULL, &read);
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
