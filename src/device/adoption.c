#include "device/adoption.h"

#include <stdlib.h>

struct objects {
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    cl_command_queue_properties properties;
};

/* NULL for a root device, and before OpenCL 1.2, which lacks the query. */
static cl_device_id parent_of(const struct clv_opencl *cl, cl_device_id device)
{
    cl_device_id parent = NULL;

    if (cl->clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof(cl_device_id), (void *)&parent,
                            NULL) != CL_SUCCESS)
        return NULL;
    return parent == device ? NULL : parent;
}

/* Some drivers list a sub-device's parent in its place. */
static bool is_among(const struct clv_opencl *cl, cl_device_id device, const cl_device_id *devices,
                     size_t count)
{
    for (; device; device = parent_of(cl, device))
        for (size_t i = 0; i < count; i++)
            if (devices[i] == device)
                return true;
    return false;
}

static clv_status consult_queue(const struct clv_opencl *cl, struct objects *own)
{
    cl_context context = NULL;
    cl_device_id device = NULL;

    CLV_TRY(CLV_CALL(cl, clGetCommandQueueInfo, own->queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                     (void *)&context, NULL));
    CLV_TRY(CLV_CALL(cl, clGetCommandQueueInfo, own->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                     (void *)&device, NULL));
    CLV_TRY(CLV_CALL(cl, clGetCommandQueueInfo, own->queue, CL_QUEUE_PROPERTIES,
                     sizeof own->properties, &own->properties, NULL));
    if (own->context && own->context != context)
        return clv_fail(CLV_EINVAL, "opencl_queue belongs to another context than opencl_context");
    if (own->device && own->device != device)
        return clv_fail(CLV_EINVAL, "opencl_queue belongs to another device than opencl_device");
    if (own->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return clv_fail(CLV_ENOTSUP, "opencl_queue runs out of order; give an in-order queue, or "
                                     "only its context and device");
    own->context = context;
    own->device = device;
    return CLV_OK;
}

static clv_status choose_among(const struct clv_opencl *cl, struct objects *own,
                               const cl_device_id *devices, size_t count)
{
    if (own->device)
        return is_among(cl, own->device, devices, count)
                   ? CLV_OK
                   : clv_fail(CLV_EINVAL, "opencl_device is not a device of opencl_context");
    if (count != 1)
        return clv_fail(CLV_EINVAL, "opencl_context has %zu devices; give one as opencl_device",
                        count);
    own->device = devices[0];
    return CLV_OK;
}

static clv_status consult_context(const struct clv_opencl *cl, struct objects *own)
{
    cl_device_id *devices;
    clv_status status;
    size_t size = 0;

    CLV_TRY(CLV_CALL(cl, clGetContextInfo, own->context, CL_CONTEXT_DEVICES, 0, NULL, &size));
    devices = (cl_device_id *)calloc(1, size + 1);
    if (!devices)
        return clv_out_of_memory();
    status = CLV_CALL(cl, clGetContextInfo, own->context, CL_CONTEXT_DEVICES, size, (void *)devices,
                      NULL);
    if (status == CLV_OK)
        status = choose_among(cl, own, devices, size / sizeof(cl_device_id));
    free((void *)devices);
    return status;
}

static clv_status take_device(struct clv_driver *driver, const struct clv_provider *provider,
                              cl_device_id id)
{
    struct clv_opencl *cl = &driver->cl;
    cl_platform_id platform = NULL;

    CLV_TRY(CLV_CALL(cl, clGetDeviceInfo, id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                     (void *)&platform, NULL));
    CLV_TRY(clv_device_read(&driver->device, cl, platform, id));
    driver->device.info.index = driver->device.info.platform_index = CLV_NO_INDEX;
    /* Only sub-devices count their references. */
    if (driver->device.info.opencl_version < 120 || !parent_of(cl, id))
        return CLV_OK;
    CLV_TRY(clv_provide(provider, CLV_TO_HOLD_DEVICE, cl));
    CLV_TRY(CLV_CALL(cl, clRetainDevice, id));
    driver->holds_device = true;
    return CLV_OK;
}

clv_status clv_adopt(struct clv_driver *driver, const struct clv_provider *provider,
                     const clv_context_options *options)
{
    struct objects own = { options->opencl_context, options->opencl_device, options->opencl_queue,
                           0 };
    struct clv_opencl *cl = &driver->cl;

    if (options->device && *options->device)
        return clv_fail(CLV_EINVAL, "the harness's own OpenCL objects settle the device; leave "
                                    "clv_context_options.device as NULL");
    if (own.queue)
        CLV_TRY(consult_queue(cl, &own));
    else if (own.context)
        CLV_TRY(consult_context(cl, &own));
    CLV_TRY(take_device(driver, provider, own.device));
    if (own.context)
        CLV_TRY(CLV_CALL(cl, clRetainContext, own.context));
    driver->context = own.context;
    if (own.queue)
        CLV_TRY(CLV_CALL(cl, clRetainCommandQueue, own.queue));
    driver->queue = own.queue;
    driver->queue_profiles = own.properties & CL_QUEUE_PROFILING_ENABLE;
    return CLV_OK;
}
