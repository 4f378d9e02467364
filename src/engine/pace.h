/* Sizing launches by time. A GPU that drives a display is reset when one takes about two seconds.
 */
#ifndef CLV_ENGINE_PACE_H
#define CLV_ENGINE_PACE_H

#include "device/device.h"

/* What a launch is meant to stay under. */
#define CLV_LAUNCH_SECONDS 0.2

/* How much work fits into a launch, given that `work` took `seconds`. */
static inline uint64_t clv_work_in_time(uint64_t work, double seconds)
{
    double fitting = (double)work * CLV_LAUNCH_SECONDS / seconds;

    return fitting < 0x1p62 ? (uint64_t)fitting : UINT64_C(1) << 62;
}

/* How much to launch before any time is known: `work` for each compute unit, to a power of two. */
static inline uint64_t clv_first_work(const struct clv_device *device, uint64_t work)
{
    return work * clv_floor_power_of_two(device->info.compute_units);
}

#endif
