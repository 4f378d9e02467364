/* From OpenCL 3.0, a device tells of most optional features twice: in a query, and as a macro. */
#ifndef CLV_DEVICE_FEATURES_H
#define CLV_DEVICE_FEATURES_H

#include "device/device.h"

#define CLV_QUERY(name) #name, CL_DEVICE_##name

/* The device has the feature just where the query has one of the bits. */
struct clv_feature_claim {
    const char *feature; /* its macro, less "__opencl_c_" */
    const char *name;    /* of the query */
    cl_device_info query;
    size_t size;
    uint64_t bits;
    const char *extension; /* NULL, or the one that brings the query */
};

/* Ends with a NULL feature. */
extern const struct clv_feature_claim clv_feature_claims[];

#endif
