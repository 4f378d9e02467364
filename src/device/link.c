#include "device/link.h"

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
