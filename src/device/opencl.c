#include "device/opencl.h"

#include "base/text.h"
#include "os/libraries.h"

#include <CL/cl_icd.h>
#include <string.h>

#define NAMED(code)                                                                                \
    {                                                                                              \
        code, #code                                                                                \
    }

static const struct {
    cl_int code;
    const char *name;
} errors[] = {
    NAMED(CL_DEVICE_NOT_FOUND),
    NAMED(CL_DEVICE_NOT_AVAILABLE),
    NAMED(CL_COMPILER_NOT_AVAILABLE),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAMED(CL_OUT_OF_RESOURCES),
    NAMED(CL_OUT_OF_HOST_MEMORY),
    NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
    NAMED(CL_BUILD_PROGRAM_FAILURE),
    NAMED(CL_MAP_FAILURE),
    NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAMED(CL_INVALID_VALUE),
    NAMED(CL_INVALID_PLATFORM),
    NAMED(CL_INVALID_DEVICE),
    NAMED(CL_INVALID_CONTEXT),
    NAMED(CL_INVALID_QUEUE_PROPERTIES),
    NAMED(CL_INVALID_COMMAND_QUEUE),
    NAMED(CL_INVALID_MEM_OBJECT),
    NAMED(CL_INVALID_BINARY),
    NAMED(CL_INVALID_BUILD_OPTIONS),
    NAMED(CL_INVALID_PROGRAM),
    NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
    NAMED(CL_INVALID_KERNEL_NAME),
    NAMED(CL_INVALID_KERNEL),
    NAMED(CL_INVALID_ARG_INDEX),
    NAMED(CL_INVALID_ARG_VALUE),
    NAMED(CL_INVALID_ARG_SIZE),
    NAMED(CL_INVALID_KERNEL_ARGS),
    NAMED(CL_INVALID_WORK_GROUP_SIZE),
    NAMED(CL_INVALID_WORK_ITEM_SIZE),
    NAMED(CL_INVALID_EVENT_WAIT_LIST),
    NAMED(CL_INVALID_EVENT),
    NAMED(CL_INVALID_OPERATION),
    NAMED(CL_INVALID_BUFFER_SIZE),
    NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    NAMED(CL_PLATFORM_NOT_FOUND_KHR),
};

clv_status clv_opencl_fail(const char *call, cl_int error)
{
    bool is_shortage = error == CL_OUT_OF_HOST_MEMORY || error == CL_OUT_OF_RESOURCES ||
                       error == CL_MEM_OBJECT_ALLOCATION_FAILURE;
    const char *name = "an error";

    for (size_t i = 0; i < CLV_COUNT_OF(errors); i++)
        if (errors[i].code == error)
            name = errors[i].name;
    if (is_shortage)
        return clv_fail(CLV_ENOMEM, "%s gave %s (%d); try a cap on memory or launch size", call,
                        name, error);
    return clv_fail(CLV_EOPENCL, "%s gave %s (%d)", call, name, error);
}

enum { MOST_PLATFORMS = 16 };

struct entry_point {
    const char *name;
    size_t in_table;
    size_t in_dispatch;
};

#define ROW(name) { #name, offsetof(struct clv_opencl, name), offsetof(cl_icd_dispatch, name) },
#define LIST(purpose, each)                                                                        \
    {                                                                                              \
        purpose, (const struct entry_point[])                                                      \
        {                                                                                          \
            each(ROW)                                                                              \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

static const struct {
    enum clv_purpose purpose;
    const struct entry_point *rows;
} lists[] = {
    LIST(CLV_TO_FIND, CLV_EACH_TO_FIND),
    LIST(CLV_TO_DESCRIBE, CLV_EACH_TO_DESCRIBE),
    LIST(CLV_TO_TEST, CLV_EACH_TO_TEST),
    LIST(CLV_TO_FILL, CLV_EACH_TO_FILL),
    LIST(CLV_TO_MAKE_CONTEXT, CLV_EACH_TO_MAKE_CONTEXT),
    LIST(CLV_TO_ADOPT, CLV_EACH_TO_ADOPT),
    LIST(CLV_TO_HOLD_DEVICE, CLV_EACH_TO_HOLD_DEVICE),
    LIST(CLV_TO_READ_PROGRAM, CLV_EACH_TO_READ_PROGRAM),
    LIST(CLV_FOR_IMAGES, CLV_EACH_FOR_IMAGES),
    LIST(CLV_FOR_BINARIES, CLV_EACH_FOR_BINARIES),
    LIST(CLV_FOR_IL, CLV_EACH_FOR_IL),
    LIST(CLV_FOR_EXTENSIONS, CLV_EACH_FOR_EXTENSIONS),
};

static void *pointer_at(const void *table, size_t offset)
{
    void *pointer;

    memcpy((void *)&pointer, (const char *)table + offset, sizeof pointer);
    return pointer;
}

/* An ICD's objects all begin with its dispatch table. */
static clv_status open_icd(struct clv_provider *provider)
{
    clIcdGetPlatformIDsKHR_fn list = (clIcdGetPlatformIDsKHR_fn)provider->list_platforms;
    cl_platform_id platforms[MOST_PLATFORMS] = { 0 };
    cl_uint count = 0;
    cl_int error = list(0, NULL, &count);

    if (error == CL_PLATFORM_NOT_FOUND_KHR || (error == CL_SUCCESS && !count))
        return clv_fail(CLV_ENODEV, "%s has no OpenCL platform", provider->name);
    CLV_TRY(clv_opencl_check("clIcdGetPlatformIDsKHR", error));
    count = (cl_uint)clv_min(count, MOST_PLATFORMS);
    CLV_TRY(clv_opencl_check("clIcdGetPlatformIDsKHR", list(count, platforms, NULL)));
    for (cl_uint i = 0; i < count; i++)
        if (!platforms[i] || !pointer_at(platforms[i], 0) ||
            pointer_at(platforms[i], 0) != pointer_at(platforms[0], 0))
            return clv_fail(CLV_ENOTSUP,
                            "the platforms of %s do not share one dispatch table; use the ICD "
                            "loader",
                            provider->name);
    provider->dispatch = pointer_at(platforms[0], 0);
    return CLV_OK;
}

static void *find_platform_lister(void *find_extension)
{
    void *(CL_API_CALL * find)(const char *) = (void *(CL_API_CALL *)(const char *))find_extension;

    return find ? find("clIcdGetPlatformIDsKHR") : NULL;
}

static clv_status open_library(struct clv_provider *provider, const char *path)
{
    void *library;
    const char *failure = clv_library_open(&library, path);

    provider->name = path;
    if (failure)
        return clv_fail(CLV_ENODEV, "the OpenCL library cannot be loaded: %s", failure);
    /* Or the driver's calls to itself would go to the ICD loader, which may call it back for ever.
     */
    if (!clv_library_rebind(library, "cl"))
        return clv_fail(
            CLV_ENOTSUP,
            "%s calls functions of its own that the process has too; link it with -Bsymbolic",
            path);
    /* An ICD may export a few functions beside its table, but hardly these two. */
    if (!clv_library_symbol(library, "clGetPlatformIDs") ||
        !clv_library_symbol(library, "clCreateContext"))
        provider->list_platforms =
            find_platform_lister(clv_library_symbol(library, "clGetExtensionFunctionAddress"));
    if (provider->list_platforms)
        return open_icd(provider);
    if (!clv_library_symbol(library, "clGetPlatformIDs"))
        return clv_fail(CLV_ENODEV,
                        "%s is not an OpenCL library: it neither exports clGetPlatformIDs nor "
                        "offers clIcdGetPlatformIDsKHR",
                        path);
    provider->look_up = clv_library_symbol;
    provider->user = library;
    return CLV_OK;
}

#ifdef CLV_NO_LOADER
static const struct clv_opencl linked;

/* What the process has comes first, as it would for a linked call: a preloaded simulator, say. */
static clv_status open_default(struct clv_provider *provider)
{
    provider->name = "this process";
    if (clv_process_symbol(NULL, "clGetPlatformIDs")) {
        provider->look_up = clv_process_symbol;
        return CLV_OK;
    }
    if (open_library(provider, CLV_LOADER_NAME) == CLV_OK)
        return CLV_OK;
    return clv_fail(CLV_ENODEV,
                    "%s; install the ICD loader (" CLV_LOADER_SOURCE "), or give "
                    "a driver's library or entry points",
                    clv_last_error());
}
#else
#define LINKED(name) .name = (name),
static const struct clv_opencl linked = { CLV_EACH_IN_TABLE(LINKED) };

static clv_status open_default(struct clv_provider *provider)
{
    provider->name = "the ICD loader";
    return CLV_OK;
}
#endif

clv_status clv_provider_open(struct clv_provider *provider, const clv_context_options *options)
{
    const char *path = options->opencl_library;

    *provider = (struct clv_provider){
        .name = options->dispatch ? "the dispatch table" : "the look-up callback",
        .look_up = options->look_up,
        .user = options->look_up_user,
        .dispatch = options->dispatch,
    };
    if (!!path + !!options->look_up + !!options->dispatch > 1)
        return clv_fail(CLV_EINVAL, "give only one of opencl_library, look_up and dispatch");
    if (path && !*path)
        return clv_fail(CLV_EINVAL, "the path of the OpenCL library is empty");
    if (path)
        return open_library(provider, path);
    if (options->dispatch) /* an ICD's own slot for clGetPlatformIDs need not hold a function */
        provider->list_platforms = find_platform_lister(pointer_at(
            options->dispatch, offsetof(cl_icd_dispatch, clGetExtensionFunctionAddress)));
    return options->dispatch || options->look_up ? CLV_OK : open_default(provider);
}

static void *find(const struct clv_provider *provider, const struct entry_point *row)
{
    if (provider->list_platforms && row->in_table == offsetof(struct clv_opencl, clGetPlatformIDs))
        return provider->list_platforms;
    if (provider->dispatch)
        return pointer_at(provider->dispatch, row->in_dispatch);
    if (provider->look_up)
        return provider->look_up(provider->user, row->name);
    /* An older loader lacks some, so the library does not link to those. */
    return pointer_at(&linked, row->in_table) ? pointer_at(&linked, row->in_table)
                                              : clv_process_symbol(NULL, row->name);
}

clv_status clv_provide(const struct clv_provider *provider, unsigned purposes,
                       struct clv_opencl *cl)
{
    struct clv_text missing = { 0 };
    clv_status status = CLV_OK;

    for (size_t i = 0; i < CLV_COUNT_OF(lists); i++) {
        for (const struct entry_point *row = lists[i].rows;
             purposes & lists[i].purpose && row->name; row++) {
            void *function = find(provider, row);

            memcpy((char *)cl + row->in_table, (void *)&function, sizeof function);
            if (!function) {
                clv_text_add(&missing, "%s%s", status == CLV_OK ? "" : ", ", row->name);
                status = CLV_ENOTSUP;
            }
        }
    }
    if (status != CLV_OK)
        clv_set_error("%s lacks %s", provider->name, clv_text_string(&missing));
    clv_text_free(&missing);
    return status;
}
