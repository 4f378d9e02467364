/* Finding the machine's devices, and choosing one. */
#ifndef CLV_DEVICE_DISCOVERY_H
#define CLV_DEVICE_DISCOVERY_H

#include "device/device.h"
#include <clverify/context.h>

struct clv_device_list {
    struct clv_device *devices;
    size_t count;
    clv_status first_failure; /* of an entry that cannot be read */
};

/* CLV_ENODEV if there is none. The caller frees the list, after a failure too. */
clv_status clv_discover(struct clv_device_list *list, const struct clv_opencl *cl);
clv_status clv_discover_with(struct clv_device_list *list, const clv_context_options *options);
void clv_device_list_free(struct clv_device_list *list);

/* `wanted` is as in clv_context_options. */
clv_status clv_choose_device(const struct clv_device_list *list, const char *wanted,
                             size_t *chosen);

#endif
