/* A posing device's answers to queries. */
#include "pose.h"

#include "device/device.h"

#include <stdlib.h>
#include <string.h>

#define ANSWER(type, ...)                                                                          \
    answer((type[]){ __VA_ARGS__ }, sizeof((type[]){ __VA_ARGS__ }), room, out, size)
#define ANSWER_TEXT(text) answer(text, sizeof(text), room, out, size)

enum { FIRST_VENDOR_QUERY = 0x2000 };

static cl_icd_dispatch below;
static const struct pose *pose;

static bool is_hidden(const char *extension_or_feature)
{
    return (pose->lacks_double && strstr(extension_or_feature, "fp64")) ||
           (pose->lacks_long && strstr(extension_or_feature, "int64")) ||
           (pose->lacks_local_float_atomics && strstr(extension_or_feature, "_local_atomic_"));
}

static void *ask_below(cl_device_id device, cl_device_info query, size_t *size)
{
    void *value;

    *size = 0;
    below.clGetDeviceInfo(device, query, 0, NULL, size);
    value = allocate(*size + sizeof(cl_name_version));
    below.clGetDeviceInfo(device, query, *size, value, NULL);
    return value;
}

static cl_int answer_extensions(cl_device_id device, size_t room, void *out, size_t *size)
{
    size_t length;
    char *real = ask_below(device, CL_DEVICE_EXTENSIONS, &length);
    char *shown, *rest;
    FILE *text = open_text(&shown, &length);
    cl_int error;

    for (char *name = strtok_r(real, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        if (!is_hidden(name))
            fprintf(text, "%s ", name);
    fputs(pose->more_extensions ? pose->more_extensions : "", text);
    fputs(pose->is_embedded && !pose->lacks_long ? "cles_khr_int64" : "", text);
    fclose(text);
    error = answer(shown, length + 1, room, out, size);
    free(shown);
    free(real);
    return error;
}

static cl_int answer_versioned_names(cl_device_id device, cl_device_info query, size_t room,
                                     void *out, size_t *size)
{
    size_t bytes, kept = 0;
    cl_name_version *names = ask_below(device, query, &bytes);
    const cl_name_version widest = { CL_MAKE_VERSION(3, 0, 0),
                                     "__opencl_c_atomic_scope_all_devices" };
    cl_int error;

    for (size_t i = 0; i < bytes / sizeof *names; i++)
        if (!is_hidden(names[i].name))
            names[kept++] = names[i];
    if (pose->lists_every_scope && query == CL_DEVICE_OPENCL_C_FEATURES)
        names[kept++] = widest;
    error = answer(names, kept * sizeof *names, room, out, size);
    free(names);
    return error;
}

static cl_device_fp_config float_config(cl_device_id device)
{
    cl_device_fp_config config = 0;

    below.clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof config, &config, NULL);
    if (pose->flushes)
        config &= ~(cl_device_fp_config)CL_FP_DENORM;
    if (pose->rounds_to_zero)
        config &= ~(cl_device_fp_config)(CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_INF);
    return config;
}

static cl_bitfield bits_below(cl_device_id device, cl_device_info query)
{
    cl_bitfield bits = 0;

    below.clGetDeviceInfo(device, query, sizeof bits, &bits, NULL);
    return bits;
}

/* PoCL 3.1 claims the widest scope without its feature macro, which no legal pose may. */
static cl_bitfield atomic_capabilities(cl_device_id device)
{
    cl_bitfield bits = bits_below(device, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
    size_t bytes;
    cl_name_version *names = ask_below(device, CL_DEVICE_OPENCL_C_FEATURES, &bytes);
    bool is_listed = false;

    for (size_t i = 0; i < bytes / sizeof *names; i++)
        is_listed = is_listed || strstr(names[i].name, "all_devices");
    free(names);
    return is_listed ? bits : bits & ~(cl_bitfield)CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
}

static bool is_first_device(cl_device_id device)
{
    cl_platform_id platform = NULL;
    cl_device_id first = NULL;

    below.clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    below.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &first, NULL);
    return device == first;
}

static cl_int get_device_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                              size_t *size)
{
    if (pose->is_opencl_1_1 && query > CL_DEVICE_OPENCL_C_VERSION && query < FIRST_VENDOR_QUERY)
        return refuse("a query from after OpenCL 1.1", CL_INVALID_VALUE);
    if (pose->is_opencl_1_1 && query == CL_DEVICE_VERSION)
        return ANSWER_TEXT("OpenCL 1.1 posing");
    if (pose->is_opencl_1_1 && query == CL_DEVICE_OPENCL_C_VERSION)
        return ANSWER_TEXT("OpenCL C 1.1 posing");
    if (pose->version && query == CL_DEVICE_VERSION)
        return answer(pose->version, strlen(pose->version) + 1, room, out, size);
    if (pose->device_name && (query == CL_DEVICE_NAME || query == CL_DRIVER_VERSION))
        return answer(pose->device_name, strlen(pose->device_name) + 1, room, out, size);
    if (pose->has_unreadable_device && query == CL_DEVICE_LOCAL_MEM_SIZE && is_first_device(device))
        return CL_INVALID_DEVICE;
    if (pose->lacks_compiler &&
        (query == CL_DEVICE_COMPILER_AVAILABLE || query == CL_DEVICE_LINKER_AVAILABLE))
        return ANSWER(cl_bool, CL_FALSE);
    if (pose->lacks_compiler &&
        (query == CL_DEVICE_OPENCL_C_ALL_VERSIONS || query == CL_DEVICE_OPENCL_C_FEATURES))
        return answer("", 0, room, out, size);
    if (pose->lacks_local_float_atomics && query >= CLV_FLOAT_ATOMICS_QUERY &&
        query <= CLV_HALF_ATOMICS_QUERY)
        return ANSWER(cl_bitfield, bits_below(device, query) & UINT16_MAX);
    if (pose->has_watchdog && query == CL_DEVICE_TYPE)
        return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    if (pose->claims_two_units && query == CL_DEVICE_MAX_COMPUTE_UNITS)
        return ANSWER(cl_uint, 2);
    if (query == CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES)
        return ANSWER(cl_bitfield, atomic_capabilities(device));
    if (pose->is_embedded && query == CL_DEVICE_PROFILE)
        return ANSWER_TEXT("EMBEDDED_PROFILE");
    if (pose->lacks_double && query == CL_DEVICE_DOUBLE_FP_CONFIG)
        return ANSWER(cl_device_fp_config, 0);
    if (pose->lacks_double && (query == CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE ||
                               query == CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE))
        return ANSWER(cl_uint, 0);
    if (pose->has_groups_of_one && query == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        return ANSWER(size_t, 1);
    if (pose->has_groups_of_one && query == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        return ANSWER(size_t, 1, 1, 1);
    if (pose->has_little_memory && query == CL_DEVICE_GLOBAL_MEM_SIZE)
        return ANSWER(cl_ulong, LITTLE_MEMORY);
    if (pose->has_little_memory && query == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return ANSWER(cl_ulong, LITTLE_BUFFER);
    if (pose->has_little_memory && query == CL_DEVICE_LOCAL_MEM_SIZE)
        return ANSWER(cl_ulong, LITTLE_LOCAL_MEMORY);
    if (query == CL_DEVICE_SINGLE_FP_CONFIG)
        return ANSWER(cl_device_fp_config, float_config(device));
    if (query == CL_DEVICE_EXTENSIONS)
        return answer_extensions(device, room, out, size);
    if (query == CL_DEVICE_OPENCL_C_FEATURES || query == CL_DEVICE_EXTENSIONS_WITH_VERSION)
        return answer_versioned_names(device, query, room, out, size);
    return below.clGetDeviceInfo(device, query, room, out, size);
}

static cl_int get_device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                             cl_device_id *ids, cl_uint *count)
{
    if (pose->is_opencl_1_1 && type == CL_DEVICE_TYPE_CUSTOM)
        return CL_INVALID_DEVICE_TYPE;
    return below.clGetDeviceIDs(platform, type, room, ids, count);
}

static cl_int get_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info query,
                             size_t room, void *out, size_t *size)
{
    if (pose->has_groups_of_one && (query == CL_KERNEL_WORK_GROUP_SIZE ||
                                    query == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE))
        return ANSWER(size_t, 1);
    return below.clGetKernelWorkGroupInfo(kernel, device, query, room, out, size);
}

void install_claims(cl_icd_dispatch *table, const struct pose *chosen)
{
    pose = chosen;
    below = *table;
    table->clGetDeviceIDs = get_device_ids;
    table->clGetDeviceInfo = get_device_info;
    table->clGetKernelWorkGroupInfo = get_group_info;
}
