#include "device/driver.h"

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

clv_status clv_driver_open(struct clv_driver *driver, const char *wanted)
{
    cl_context_properties properties[] = { CL_CONTEXT_PLATFORM, 0, 0 };
    cl_int error;

    *driver = (struct clv_driver){ .cl = *clv_opencl_loader() };
    clv_monitor_init(&driver->mailbox);
    CLV_TRY(take_device(driver, wanted));
    CLV_TRY(check_usable(&driver->device));
    properties[1] = (cl_context_properties)driver->device.platform;
    driver->context = driver->cl.clCreateContext(properties, 1, &driver->device.id, receive_message,
                                                 driver, &error);
    return clv_opencl_check("clCreateContext", error);
}

void clv_driver_close(struct clv_driver *driver)
{
    if (driver->context)
        driver->cl.clReleaseContext(driver->context);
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

void clv_link_init(struct clv_link *link, struct clv_driver *driver)
{
    link->driver = driver;
    link->cl = &driver->cl;
    link->cancellations_at_start = atomic_load(&driver->cancellations);
    atomic_init(&link->stopped, false);
}

void clv_link_stop(struct clv_link *link)
{
    atomic_store(&link->stopped, true);
}

clv_status clv_link_check(const struct clv_link *link)
{
    if (atomic_load(&link->stopped))
        return clv_fail(CLV_ECANCELLED, "a hook cancelled the run");
    if (atomic_load(&link->driver->cancellations) != link->cancellations_at_start)
        return clv_fail(CLV_ECANCELLED, "the run was cancelled");
    return CLV_OK;
}
