#include "device/driver.h"
#include "device/adoption.h"
#include "device/discovery.h"

/* Keeps a chatty driver from eating memory when nobody collects. */
enum { MAILBOX_LIMIT = 1 << 16 };

static void CL_CALLBACK receive_message(const char *message, const void *details, size_t size,
                                        void *user)
{
    struct clv_driver *driver = user;

    (void)details;
    (void)size;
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
    CLV_TRY(clv_has_own_objects(options) ? clv_adopt(driver, &provider, options)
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
