/* Holding a device's claims to the specification, one demand at a time. */
#ifndef CLV_FAMILIES_DEVICE_AUDIT_H
#define CLV_FAMILIES_DEVICE_AUDIT_H

#include "families/device/device.h"

#define CLV_QUERY(name) #name, CL_DEVICE_##name

struct clv_audit {
    const struct clv_opencl *cl;
    const struct clv_device *device;
    struct clv_result *result;
    clv_status status;
};

/* A breach unless it holds. The reproducer looks for the same answer to `query`. */
void clv_demand(struct clv_audit *audit, cl_device_info query, bool holds, const char *format, ...)
    CLV_PRINTF(4, 5);

/* The same, where mending either of two answers would do. */
void clv_demand_of_two(struct clv_audit *audit, cl_device_info query, cl_device_info other,
                       bool holds, const char *format, ...) CLV_PRINTF(5, 6);

/* The answer, for free(), with zeros after it. NULL, after a breach, if the driver gives none. */
void *clv_audit_ask(struct clv_audit *audit, const char *name, cl_device_info query);

/* The same for a number of that size. False if there is none. */
bool clv_audit_ask_number(struct clv_audit *audit, const char *name, cl_device_info query,
                          size_t size, uint64_t *number);

/* What each version of OpenCL must have. */
void clv_audit_version(struct clv_audit *audit);

/* The feature macros must agree with the queries. */
void clv_audit_features(struct clv_audit *audit);

#endif
