#include "device/program.h"

#include <stdlib.h>

/* The log only adds detail, so a failure to get it is no failure. */
static void read_log(const struct clv_link *link, cl_program program, struct clv_text *log)
{
    cl_device_id device = link->driver->device.id;
    size_t size = 0;
    char *chars;

    if (link->cl->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) !=
        CL_SUCCESS)
        return;
    chars = calloc(1, size + 1);
    if (chars && link->cl->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, chars,
                                                 NULL) == CL_SUCCESS)
        clv_text_add(log, "%s", chars);
    free(chars);
}

static clv_status build_status(cl_int error, const char *options)
{
    switch (error) {
    case CL_BUILD_PROGRAM_FAILURE:
        return clv_fail(CLV_EBUILD, "clBuildProgram gave CL_BUILD_PROGRAM_FAILURE");
    case CL_INVALID_BUILD_OPTIONS:
        return clv_fail(CLV_EINVAL, "the driver rejects the build options \"%s\"", options);
    case CL_COMPILER_NOT_AVAILABLE:
        return clv_fail(
            CLV_ENOTSUP,
            "the device has no compiler; supply programs through the supply_program hook");
    default:
        return clv_opencl_check("clBuildProgram", error);
    }
}

clv_status clv_program_build(const struct clv_link *link, const char *source, const char *options,
                             cl_program *program, struct clv_text *log)
{
    const struct clv_driver *driver = link->driver;
    cl_program created;
    cl_int error;

    *program = NULL;
    CLV_TRY(clv_link_check(link));
    if (!driver->device.info.has_compiler)
        return build_status(CL_COMPILER_NOT_AVAILABLE, options);
    created = link->cl->clCreateProgramWithSource(driver->context, 1, &source, NULL, &error);
    CLV_TRY(clv_opencl_check("clCreateProgramWithSource", error));
    error = link->cl->clBuildProgram(created, 1, &driver->device.id, options, NULL, NULL);
    read_log(link, created, log);
    if (error == CL_SUCCESS)
        *program = created;
    else
        clv_program_release(link, created);
    return build_status(error, options);
}

void clv_program_release(const struct clv_link *link, cl_program program)
{
    if (program)
        link->cl->clReleaseProgram(program);
}

clv_status clv_kernel_create(const struct clv_link *link, cl_program program, const char *name,
                             struct clv_kernel *kernel)
{
    const struct clv_device *device = &link->driver->device;
    size_t limit = 0;
    clv_status status;
    cl_int error;

    *kernel = (struct clv_kernel){ 0 };
    CLV_TRY(clv_link_check(link));
    kernel->handle = link->cl->clCreateKernel(program, name, &error);
    CLV_TRY(clv_opencl_check("clCreateKernel", error));
    status = CLV_CALL(link->cl, clGetKernelWorkGroupInfo, kernel->handle, device->id,
                      CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    kernel->max_work_group =
        clv_max(1, clv_min(limit, clv_min(device->max_work_items, device->info.max_work_group)));
    if (status != CLV_OK)
        clv_kernel_release(link, kernel);
    return status;
}

void clv_kernel_release(const struct clv_link *link, struct clv_kernel *kernel)
{
    if (kernel->handle)
        link->cl->clReleaseKernel(kernel->handle);
    kernel->handle = NULL;
}
