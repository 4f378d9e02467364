/* An open device: its cl_context and the messages that the driver sends about it. */
#ifndef CLV_DEVICE_DRIVER_H
#define CLV_DEVICE_DRIVER_H

#include "base/text.h"
#include "device/device.h"
#include "device/opencl.h"
#include "os/threads.h"

#include <clverify/context.h>

#include <stdatomic.h>

struct clv_driver {
    struct clv_opencl cl;
    struct clv_device device;
    cl_context context;
    cl_command_queue queue; /* the harness's, or NULL */
    bool queue_profiles;
    bool holds_device; /* it has retained a sub-device */
    bool owns_process; /* it is in a worker, whose standard output is no harness's */
    atomic_uint cancellations;
    struct clv_monitor mailbox; /* the driver may send messages from any thread */
    struct clv_text messages;
};

/* `options` may be NULL. The driver must not move, and the caller closes it, after a failure too.
 */
clv_status clv_driver_open(struct clv_driver *driver, const clv_context_options *options);
void clv_driver_close(struct clv_driver *driver);

/* Hands over the messages so far, one a line. */
struct clv_text clv_driver_take_messages(struct clv_driver *driver);

/* One run's use of a driver. Once cancelled, it refuses every call that would start more work. */

struct clv_connection {
    struct clv_driver *driver;
    const struct clv_opencl *cl;
    unsigned cancellations_at_start;
    atomic_bool stopped;
};

void clv_connection_init(struct clv_connection *connection, struct clv_driver *driver);
void clv_connection_stop(struct clv_connection *connection);

/* CLV_ECANCELLED or CLV_OK. */
clv_status clv_connection_check(const struct clv_connection *connection);

static inline bool clv_has_own_objects(const clv_context_options *options)
{
    return options->opencl_context || options->opencl_device || options->opencl_queue;
}

#endif
