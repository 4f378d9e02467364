/* The OpenCL devices of this machine, and what each one claims. */
#ifndef CLVERIFY_DEVICE_H
#define CLVERIFY_DEVICE_H

#include <clverify/status.h>

CLV_BEGIN_DECLS

/* The bits of cl_device_type. */
enum {
    CLV_DEVICE_DEFAULT = 1,
    CLV_DEVICE_CPU = 2,
    CLV_DEVICE_GPU = 4,
    CLV_DEVICE_ACCELERATOR = 8,
    CLV_DEVICE_CUSTOM = 16
};

/* The indices of a device that the harness gave, and that was never in a list. */
#define CLV_NO_INDEX UINT32_MAX

/* Owned by the list or context that gave it, and read-only. Versions are 100 * major + 10 * minor,
 * as in OpenCL C's macros. */
typedef struct clv_device_info {
    uint32_t size;
    uint32_t index;            /* in the list of all devices, or CLV_NO_INDEX */
    uint32_t platform_index;   /* in the list of platforms, likewise */
    uint32_t type;             /* CLV_DEVICE_* bits */
    uint32_t opencl_version;   /* 120 for OpenCL 1.2 */
    uint32_t language_version; /* the newest OpenCL C that it compiles */
    uint32_t embedded;         /* 1 for the embedded profile */
    uint32_t has_compiler;
    uint32_t has_long;
    uint32_t has_half;
    uint32_t has_double;
    uint32_t shares_memory; /* 1 if it works in the host's memory */
    uint32_t compute_units;
    uint32_t clock_mhz;
    uint64_t half_config; /* CL_FP_* bits */
    uint64_t float_config;
    uint64_t double_config;
    uint64_t global_memory; /* bytes */
    uint64_t local_memory;
    uint64_t max_allocation;
    uint64_t max_work_group;
    const char *name;
    const char *vendor;
    const char *platform;
    const char *version; /* CL_DEVICE_VERSION */
    const char *driver_version;
    const char *extensions; /* separated by spaces */
    /* NULL, or why the device, or its platform's list of devices, cannot be read. Such an entry
     * keeps its index, but cannot be chosen, and its other fields may be zero or "". */
    const char *failure;
} clv_device_info;

typedef struct clv_device_list clv_device_list;

/* Lists every device of every platform, or gives CLV_ENODEV if there is none. If none can be read,
 * it gives the first one's failure. The caller destroys
 * the list, which never changes. See also clv_device_list_create_with(). Any thread. */
CLV_API clv_status clv_device_list_create(clv_device_list **list);

/* Ends the life of its entries too. Any thread. */
CLV_API void clv_device_list_destroy(clv_device_list *list);

/* The entries are owned by the list; NULL past the end. Any thread. */
CLV_API size_t clv_device_list_count(const clv_device_list *list);
CLV_API const clv_device_info *clv_device_list_at(const clv_device_list *list, size_t index);

CLV_END_DECLS

#endif
