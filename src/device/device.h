/* One device, and everything that it claims. */
#ifndef CLV_DEVICE_DEVICE_H
#define CLV_DEVICE_DEVICE_H

#include "device/opencl.h"

#include <clverify/device.h>
#include <clverify/types.h>

/* From cl_ext_float_atomics, which older headers lack. */
enum { CLV_FLOAT_ATOMICS_QUERY = 0x4231, CLV_DOUBLE_ATOMICS_QUERY, CLV_HALF_ATOMICS_QUERY };

/* What suits a driver. None of it changes a rule or an input. */
struct clv_quirks {
    bool single_threaded;      /* it breaks when two threads call it */
    bool is_simulator;         /* its atomics take turns, whatever it claims */
    uint32_t cases_per_kernel; /* how many cases to fuse for the fastest build */
};

struct clv_device {
    clv_device_info info; /* owns its strings */
    cl_platform_id platform;
    cl_device_id id;
    const char *profile;
    const char *language;      /* CL_DEVICE_OPENCL_C_VERSION */
    const char *features;      /* OpenCL C's feature macros, separated by spaces; from OpenCL 3.0 */
    uint32_t default_language; /* what a build without -cl-std gets */
    uint64_t languages;        /* bit version / 10 for each OpenCL C that it compiles */
    bool presumes_languages; /* it has no compiler and lists none, so they follow from its claims */
    uint64_t little_endian;
    uint64_t address_bits;
    uint64_t base_alignment_bits;
    uint64_t work_item_dimensions;
    uint64_t max_work_items[3]; /* in each of a group's dimensions */
    uint64_t max_parameter_size;
    uint64_t max_constant_buffer;
    uint64_t max_constant_arguments;
    uint64_t preferred_half_width;
    uint64_t preferred_double_width;
    uint64_t queue_properties;
    uint64_t execution_capabilities;
    uint64_t atomic_capabilities; /* these two from OpenCL 3.0 */
    uint64_t fence_capabilities;
    uint64_t half_atomics; /* these three from cl_ext_float_atomics */
    uint64_t float_atomics;
    uint64_t double_atomics;
    struct clv_quirks quirks;
};

/* The caller frees the device, after a failure too. */
clv_status clv_device_read(struct clv_device *device, const struct clv_opencl *cl,
                           cl_platform_id platform, cl_device_id id);
void clv_device_free(struct clv_device *device);

/* Keeps the latest error as the device's failure, with as much of a name and a type as the driver
 * gives. Its `id` is NULL where a platform cannot list its devices. */
clv_status clv_device_mark_failed(struct clv_device *device, const struct clv_opencl *cl);

/* The driver's own answer to a query, for free(). */
clv_status clv_device_ask(const struct clv_device *device, const struct clv_opencl *cl,
                          cl_device_info query, void **answer, size_t *size);

bool clv_device_has_extension(const struct clv_device *device, const char *name);
bool clv_device_has_feature(const struct clv_device *device, const char *macro);
bool clv_device_compiles(const struct clv_device *device, uint32_t language);

/* Before OpenCL 2.1, through clCreateProgramWithILKHR. */
bool clv_takes_il_by_extension(const struct clv_device *device);

/* The CL_FP_* bits of a floating type. */
uint64_t clv_device_fp_config(const struct clv_device *device, clv_type type);

/* 120 from "<prefix>1.2 ...", or 0 if the text has another form. */
uint32_t clv_parse_version(const char *text, const char *prefix);

#endif
