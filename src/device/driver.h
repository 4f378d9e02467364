/* An open device: its cl_context and the messages that the driver sends about it. */
#ifndef CLV_DEVICE_DRIVER_H
#define CLV_DEVICE_DRIVER_H

#include "os/threads.h"
#include "base/text.h"
#include "device/device.h"

#include <clverify/context.h>

#include <stdatomic.h>

struct clv_driver {
    struct clv_opencl cl;
    struct clv_device device;
    cl_context context;
    cl_command_queue queue; /* the harness's, or NULL */
    bool queue_profiles;
    bool holds_device; /* it has retained a sub-device */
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

#endif
