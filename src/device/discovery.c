#include "device/discovery.h"

#include "base/memory.h"
#include "base/text.h"

#include "base/parse.h"
#include "device/opencl.h"
#include <stdlib.h>
#include <string.h>

#define HOW_TO_GET_A_DRIVER                                                                        \
    "install one (on Debian and Ubuntu, pocl-opencl-icd runs on any CPU), or check "               \
    "OCL_ICD_VENDORS"

static const struct {
    const char *name;
    uint32_t bit;
} type_names[] = {
    { "gpu", CLV_DEVICE_GPU },
    { "cpu", CLV_DEVICE_CPU },
    { "accelerator", CLV_DEVICE_ACCELERATOR },
    { "custom", CLV_DEVICE_CUSTOM },
};

/* Without an `id`, the entry stands for a platform that has just failed with `status`. */
static clv_status add_entry(struct clv_device_list *list, const struct clv_opencl *cl,
                            cl_platform_id platform, uint32_t platform_index, cl_device_id id,
                            clv_status status)
{
    struct clv_device *grown = clv_grow(list->devices, list->count, sizeof *grown);
    struct clv_device *device;

    if (!grown)
        return clv_out_of_memory();
    list->devices = grown;
    device = &grown[list->count++];
    *device = (struct clv_device){ .info.size = sizeof device->info, .platform = platform };
    if (id)
        status = clv_device_read(device, cl, platform, id);
    device->info.index = (uint32_t)list->count - 1;
    device->info.platform_index = platform_index;
    if (list->first_failure == CLV_OK)
        list->first_failure = status;
    return status == CLV_OK ? CLV_OK : clv_device_mark_failed(device, cl);
}

static clv_status add_devices(struct clv_device_list *list, const struct clv_opencl *cl,
                              cl_platform_id platform, uint32_t platform_index, cl_device_type type)
{
    cl_uint count = 0; /* Mesa leaves it unwritten when it has no device */
    cl_int error = cl->clGetDeviceIDs(platform, type, 0, NULL, &count);
    cl_device_id *ids;
    clv_status status;

    /* Drivers older than OpenCL 1.2 do not know the custom type. */
    if (error == CL_DEVICE_NOT_FOUND || error == CL_INVALID_DEVICE_TYPE)
        return CLV_OK;
    CLV_TRY(clv_opencl_check("clGetDeviceIDs", error));
    if (!count)
        return CLV_OK;
    ids = calloc(count, sizeof(cl_device_id));
    if (!ids)
        return clv_out_of_memory();
    status = CLV_CALL(cl, clGetDeviceIDs, platform, type, count, ids, NULL);
    for (cl_uint i = 0; status == CLV_OK && i < count; i++) {
        bool is_listed = false;

        for (size_t j = 0; j < list->count; j++)
            is_listed = is_listed || list->devices[j].id == ids[i];
        if (!is_listed)
            status = add_entry(list, cl, platform, platform_index, ids[i], CLV_OK);
    }
    free(ids);
    return status;
}

/* The host ran out of memory while the last entry was being marked as failed. */
static bool is_half_made(const struct clv_device_list *list)
{
    const struct clv_device *last = list->count ? &list->devices[list->count - 1] : NULL;

    return last && !last->features && !last->info.failure;
}

static clv_status refuse(const struct clv_device_list *list, size_t place)
{
    return clv_fail(list->first_failure, "%s", list->devices[place].info.failure);
}

static clv_status check_any_usable(const struct clv_device_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!list->devices[i].info.failure)
            return CLV_OK;
    if (list->count)
        return refuse(list, 0);
    return clv_fail(
        CLV_ENODEV,
        "no OpenCL driver has a device (rusticl needs RUSTICL_ENABLE); " HOW_TO_GET_A_DRIVER);
}

clv_status clv_discover(struct clv_device_list *list, const struct clv_opencl *cl)
{
    cl_uint count = 0;
    cl_int error = cl->clGetPlatformIDs(0, NULL, &count);
    cl_platform_id *platforms;
    clv_status status;

    *list = (struct clv_device_list){ 0 };
    if (error == CL_PLATFORM_NOT_FOUND_KHR || (error == CL_SUCCESS && !count))
        return clv_fail(CLV_ENODEV, "no OpenCL driver was found; " HOW_TO_GET_A_DRIVER);
    CLV_TRY(clv_opencl_check("clGetPlatformIDs", error));
    platforms = calloc(count, sizeof(cl_platform_id));
    if (!platforms)
        return clv_out_of_memory();
    status = CLV_CALL(cl, clGetPlatformIDs, count, platforms, NULL);
    for (cl_uint i = 0; status == CLV_OK && i < count; i++) {
        /* "All" leaves out the custom devices. */
        status = add_devices(list, cl, platforms[i], i, CL_DEVICE_TYPE_ALL);
        if (status == CLV_OK)
            status = add_devices(list, cl, platforms[i], i, CL_DEVICE_TYPE_CUSTOM);
        if (status != CLV_OK && !is_half_made(list))
            status = add_entry(list, cl, platforms[i], i, NULL, status);
    }
    free(platforms);
    return status == CLV_OK ? check_any_usable(list) : status;
}

clv_status clv_discover_with(struct clv_device_list *list, const clv_context_options *options)
{
    struct clv_provider provider;
    struct clv_opencl cl = { 0 };

    CLV_TRY(clv_provider_open(&provider, options));
    CLV_TRY(clv_provide(&provider, CLV_TO_FIND | CLV_TO_DESCRIBE, &cl));
    return clv_discover(list, &cl);
}

void clv_device_list_free(struct clv_device_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        clv_device_free(&list->devices[i]);
    free(list->devices);
    *list = (struct clv_device_list){ 0 };
}

static uint32_t take_type(const char **text)
{
    for (size_t i = 0; i < CLV_COUNT_OF(type_names); i++)
        if (clv_take_prefix(text, type_names[i].name))
            return type_names[i].bit;
    return 0;
}

/* For "type=gpu,platform=1,index=2". `earlier` counts the devices that fit all but the index. */
static bool fits_terms(const clv_device_info *device, const char *terms, uint64_t *earlier)
{
    uint64_t platform = device->platform_index, index = 0;
    bool fits = true;

    do {
        if (clv_take_prefix(&terms, "type="))
            fits &= (take_type(&terms) & device->type) != 0;
        else if (clv_take_prefix(&terms, "platform="))
            fits &= clv_take_digits(&terms, 10, &platform);
        else
            fits &= clv_take_prefix(&terms, "index=") && clv_take_digits(&terms, 10, &index);
    } while (clv_take_prefix(&terms, ","));
    return fits && !*terms && platform == device->platform_index && (*earlier)++ == index;
}

static bool fits(const clv_device_info *device, const char *wanted, uint64_t *earlier)
{
    const char *rest = wanted;
    uint32_t type = take_type(&rest);

    if (fits_terms(device, wanted, earlier))
        return true;
    if (!wanted[strspn(wanted, "0123456789")])
        return strtoull(wanted, NULL, 10) == device->index;
    if (type && !*rest)
        return device->type & type;
    /* The version is where PoCL gives its short name. */
    return clv_contains_ignoring_case(device->name, wanted) ||
           clv_contains_ignoring_case(device->platform, wanted) ||
           clv_contains_ignoring_case(device->version, wanted);
}

static clv_status no_such_device(const struct clv_device_list *list, const char *wanted)
{
    struct clv_text known = { 0 };

    for (size_t i = 0; i < list->count; i++)
        if (list->devices[i].info.failure)
            clv_text_add(&known, "%s%s", i ? ", " : "", list->devices[i].info.failure);
        else
            clv_text_add(&known, "%s%zu is \"%s\"", i ? ", " : "", i, list->devices[i].info.name);
    clv_set_error("no device matches \"%.200s\"; give an index, a type or part of a name: %s",
                  wanted, clv_text_string(&known));
    clv_text_free(&known);
    return CLV_ENODEV;
}

/* An entry of unknown type may be the very GPU, and testing another in its place would mislead. */
static bool suits_by_default(const clv_device_info *device)
{
    return device->type & (CLV_DEVICE_GPU | CLV_DEVICE_ACCELERATOR) ||
           (device->failure && !device->type);
}

clv_status clv_choose_device(const struct clv_device_list *list, const char *wanted, size_t *chosen)
{
    bool is_free_choice = !wanted || !*wanted;
    uint64_t earlier = 0;

    for (*chosen = 0; *chosen < list->count; ++*chosen) {
        const clv_device_info *device = &list->devices[*chosen].info;

        if (is_free_choice ? suits_by_default(device) : fits(device, wanted, &earlier))
            break;
    }
    if (*chosen == list->count && !is_free_choice)
        return no_such_device(list, wanted);
    if (*chosen == list->count)
        *chosen = 0;
    return list->devices[*chosen].info.failure ? refuse(list, *chosen) : CLV_OK;
}
