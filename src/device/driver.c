#include "device/driver.h"

#include "device/discovery.h"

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

static clv_status retain_device(struct clv_driver *driver, const struct clv_provider *provider,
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

/* Checks that the objects belong together, reads the device, and retains them in the driver. */
static clv_status adopt(struct clv_driver *driver, const struct clv_provider *provider,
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
    CLV_TRY(retain_device(driver, provider, own.device));
    if (own.context)
        CLV_TRY(CLV_CALL(cl, clRetainContext, own.context));
    driver->context = own.context;
    if (own.queue)
        CLV_TRY(CLV_CALL(cl, clRetainCommandQueue, own.queue));
    driver->queue = own.queue;
    driver->queue_profiles = own.properties & CL_QUEUE_PROFILING_ENABLE;
    return CLV_OK;
}

/* Keeps a chatty driver from eating memory when nobody collects. */
enum { MAILBOX_LIMIT = 1 << 16 };

static void CL_CALLBACK receive_message(const char *message, const void *details, size_t size,
                                        void *user)
{
    struct clv_driver *driver = user;

    (void)details;
    (void)size;
    if (!driver) /* Oclgrind loses it, and an error would then pass for a crash */
        return;
    clv_lock(&driver->mailbox);
    if (message && driver->messages.length < MAILBOX_LIMIT)
        clv_text_add(&driver->messages, "%s\n", message);
    clv_unlock(&driver->mailbox);
}

static clv_status take_device(struct clv_driver *driver, const char *wanted)
{
    struct clv_device_list list;
    size_t chosen;
    clv_status status = clv_discover(&list, &driver->cl);

    if (status == CLV_OK)
        status = clv_choose_device(&list, wanted, &chosen);
    if (status == CLV_OK) {
        driver->device = list.devices[chosen];
        list.devices[chosen] = (struct clv_device){ 0 };
    }
    clv_device_list_free(&list);
    return status;
}

static clv_status check_usable(const struct clv_device *device)
{
    if (device->info.opencl_version < 110)
        return clv_fail(CLV_ENOTSUP, "%s reports \"%s\"; clverify needs OpenCL 1.1 or later",
                        device->info.name, device->info.version);
    if (!device->little_endian != (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__))
        return clv_fail(CLV_ENOTSUP, "%s and the host differ in byte order; use another host",
                        device->info.name);
    return CLV_OK;
}

static clv_status make_context(struct clv_driver *driver)
{
    cl_context_properties properties[] = { CL_CONTEXT_PLATFORM,
                                           (cl_context_properties)driver->device.platform, 0 };
    cl_int error;

    driver->context = driver->cl.clCreateContext(properties, 1, &driver->device.id, receive_message,
                                                 driver, &error);
    return clv_opencl_check("clCreateContext", error);
}

static unsigned purposes_of(const clv_context_options *options)
{
    bool has_context = options->opencl_context || options->opencl_queue;

    return CLV_TO_DESCRIBE | CLV_TO_TEST | (has_context ? CLV_TO_ADOPT : CLV_TO_MAKE_CONTEXT) |
           (clv_has_own_objects(options) ? 0 : CLV_TO_FIND);
}

clv_status clv_driver_open(struct clv_driver *driver, const clv_context_options *options)
{
    static const clv_context_options defaults = CLV_CONTEXT_OPTIONS_INIT;
    struct clv_provider provider;

    *driver = (struct clv_driver){ 0 };
    clv_monitor_init(&driver->mailbox);
    if (!options)
        options = &defaults;
    CLV_TRY(clv_provider_open(&provider, options));
    CLV_TRY(clv_provide(&provider, purposes_of(options), &driver->cl));
    CLV_TRY(clv_has_own_objects(options) ? adopt(driver, &provider, options)
                                         : take_device(driver, options->device));
    CLV_TRY(check_usable(&driver->device));
    if (driver->device.info.opencl_version >= 120)
        CLV_TRY(clv_provide(&provider, CLV_TO_FILL, &driver->cl));
    /* Few cases need these, so they may be missing. */
    clv_provide(&provider,
                CLV_TO_READ_PROGRAM | CLV_FOR_BINARIES |
                    (driver->device.info.opencl_version >= 120 ? CLV_FOR_IMAGES : 0) |
                    (driver->device.info.opencl_version >= 210 ? CLV_FOR_IL : 0),
                &driver->cl);
    if (clv_takes_il_by_extension(&driver->device) &&
        clv_provide(&provider, CLV_FOR_EXTENSIONS, &driver->cl) == CLV_OK)
        driver->cl.clCreateProgramWithIL =
            (clCreateProgramWithILKHR_fn)driver->cl.clGetExtensionFunctionAddressForPlatform(
                driver->device.platform, "clCreateProgramWithILKHR");
    return driver->context ? CLV_OK : make_context(driver);
}

void clv_driver_close(struct clv_driver *driver)
{
    if (driver->queue)
        driver->cl.clReleaseCommandQueue(driver->queue);
    if (driver->context)
        driver->cl.clReleaseContext(driver->context);
    if (driver->holds_device)
        driver->cl.clReleaseDevice(driver->device.id);
    clv_device_free(&driver->device);
    clv_text_free(&driver->messages);
    clv_monitor_destroy(&driver->mailbox);
}

struct clv_text clv_driver_take_messages(struct clv_driver *driver)
{
    struct clv_text taken;

    clv_lock(&driver->mailbox);
    taken = driver->messages;
    driver->messages = (struct clv_text){ 0 };
    clv_unlock(&driver->mailbox);
    return taken;
}

void clv_connection_init(struct clv_connection *connection, struct clv_driver *driver)
{
    connection->driver = driver;
    connection->cl = &driver->cl;
    connection->cancellations_at_start = atomic_load(&driver->cancellations);
    atomic_init(&connection->stopped, false);
}

void clv_connection_stop(struct clv_connection *connection)
{
    atomic_store(&connection->stopped, true);
}

clv_status clv_connection_check(const struct clv_connection *connection)
{
    if (atomic_load(&connection->stopped))
        return clv_fail(CLV_ECANCELLED, "a hook cancelled the run");
    if (atomic_load(&connection->driver->cancellations) != connection->cancellations_at_start)
        return clv_fail(CLV_ECANCELLED, "the run was cancelled");
    return CLV_OK;
}
