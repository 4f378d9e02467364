/* One run's use of a driver. Once cancelled, it refuses every call that would start more work. */
#ifndef CLV_DEVICE_LINK_H
#define CLV_DEVICE_LINK_H

#include "device/driver.h"

struct clv_link {
    struct clv_driver *driver;
    const struct clv_opencl *cl;
    unsigned cancellations_at_start;
    atomic_bool stopped;
};

void clv_link_init(struct clv_link *link, struct clv_driver *driver);
void clv_link_stop(struct clv_link *link);

/* CLV_ECANCELLED or CLV_OK. */
clv_status clv_link_check(const struct clv_link *link);

#endif
