/* Taking on the harness's own context, device and queue. */
#ifndef CLV_DEVICE_ADOPTION_H
#define CLV_DEVICE_ADOPTION_H

#include "device/driver.h"
#include "device/entry_points.h"

static inline bool clv_has_own_objects(const clv_context_options *options)
{
    return options->opencl_context || options->opencl_device || options->opencl_queue;
}

/* Checks that the objects belong together, reads the device, and retains them in the driver. */
clv_status clv_adopt(struct clv_driver *driver, const struct clv_provider *provider,
                     const clv_context_options *options);

#endif
