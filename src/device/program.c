#include "device/program.h"

#include <stdlib.h>

/* The log only adds detail, so a failure to get it is no failure. */
static void read_log(const struct clv_connection *connection, cl_program program,
                     struct clv_text *log)
{
    cl_device_id device = connection->driver->device.id;
    size_t size = 0;
    char *chars;

    if (connection->cl->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL,
                                              &size) != CL_SUCCESS)
        return;
    chars = calloc(1, size + 1);
    if (chars && connection->cl->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size,
                                                       chars, NULL) == CL_SUCCESS)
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
            "the device has no compiler; give --compile binary and a --compilation-program, or supply programs through the supply_program hook");
    default:
        return clv_opencl_check("clBuildProgram", error);
    }
}

static clv_status create_program(const struct clv_driver *driver,
                                 const struct clv_program_code *code, cl_program *program)
{
    const unsigned char *binary = (const unsigned char *)code->bytes;
    const struct clv_opencl *cl = &driver->cl;
    const char *source = code->bytes;
    cl_int error;

    if (code->form == CLV_CODE_BINARY) {
        CLV_TRY(CLV_REQUIRE_ENTRY_POINT(cl, clCreateProgramWithBinary));
        *program = cl->clCreateProgramWithBinary(driver->context, 1, &driver->device.id,
                                                 &code->size, &binary, NULL, &error);
        return error == CL_INVALID_BINARY ? clv_fail(CLV_EFILE, "clCreateProgramWithBinary gave CL_INVALID_BINARY")
             : clv_opencl_check("clCreateProgramWithBinary", error);
    }
    if (code->form == CLV_CODE_IL) {
        CLV_TRY(CLV_REQUIRE_ENTRY_POINT(cl, clCreateProgramWithIL));
        *program = cl->clCreateProgramWithIL(driver->context, code->bytes, code->size, &error);
        return clv_opencl_check("clCreateProgramWithIL", error);
    }
    if (!driver->device.info.has_compiler)
        return build_status(CL_COMPILER_NOT_AVAILABLE, code->options);
    *program = cl->clCreateProgramWithSource(driver->context, 1, &source, NULL, &error);
    return clv_opencl_check("clCreateProgramWithSource", error);
}

clv_status clv_program_build(const struct clv_connection *connection,
                             const struct clv_program_code *code, cl_program *program,
                             struct clv_text *log)
{
    cl_program created = NULL;
    cl_int error;

    *program = NULL;
    CLV_TRY(clv_connection_check(connection));
    CLV_TRY(create_program(connection->driver, code, &created));
    error = connection->cl->clBuildProgram(created, 1, &connection->driver->device.id,
                                           code->options, NULL, NULL);
    read_log(connection, created, log);
    if (error == CL_SUCCESS)
        *program = created;
    else
        clv_program_release(connection, created);
    return build_status(error, code->options);
}

void clv_program_release(const struct clv_connection *connection, cl_program program)
{
    if (program)
        connection->cl->clReleaseProgram(program);
}

clv_status clv_kernel_create(const struct clv_connection *connection, cl_program program,
                             const char *name, struct clv_kernel *kernel)
{
    const struct clv_device *device = &connection->driver->device;
    size_t limit = 0;
    clv_status status;
    cl_int error;

    *kernel = (struct clv_kernel){ 0 };
    CLV_TRY(clv_connection_check(connection));
    kernel->handle = connection->cl->clCreateKernel(program, name, &error);
    CLV_TRY(clv_opencl_check("clCreateKernel", error));
    status = CLV_CALL(connection->cl, clGetKernelWorkGroupInfo, kernel->handle, device->id,
                      CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    kernel->max_work_group =
        clv_max(1, clv_min(limit, clv_min(device->max_work_items[0], device->info.max_work_group)));
    if (status != CLV_OK)
        clv_kernel_release(connection, kernel);
    return status;
}

void clv_kernel_release(const struct clv_connection *connection, struct clv_kernel *kernel)
{
    if (kernel->handle)
        connection->cl->clReleaseKernel(kernel->handle);
    kernel->handle = NULL;
}

enum { MOST_DEVICES = 64 };

static clv_status make_room(struct clv_program_code *code, enum clv_code_form form, size_t size)
{
    free(code->bytes);
    code->form = form;
    code->size = size;
    code->bytes = calloc(1, size + 1);
    return code->bytes ? CLV_OK : clv_out_of_memory();
}

/* Leaves the size at 0 if the program lacks that form. */
static clv_status read_form(const struct clv_opencl *cl, cl_program program, cl_program_info query,
                            enum clv_code_form form, struct clv_program_code *code)
{
    size_t size = 0;

    if (cl->clGetProgramInfo(program, query, 0, NULL, &size) != CL_SUCCESS || size <= 1)
        return CLV_OK;
    CLV_TRY(make_room(code, form, size));
    return CLV_CALL(cl, clGetProgramInfo, program, query, size, code->bytes, NULL);
}

static clv_status read_binary(const struct clv_connection *connection, cl_program program,
                              struct clv_program_code *code)
{
    cl_device_id devices[MOST_DEVICES];
    size_t sizes[MOST_DEVICES], size = 0, place = 0, count;
    char *binaries[MOST_DEVICES] = { 0 };

    CLV_TRY(CLV_CALL(connection->cl, clGetProgramInfo, program, CL_PROGRAM_DEVICES, sizeof devices,
                     (void *)devices, &size));
    count = size / sizeof(cl_device_id);
    while (place + 1 < count && devices[place] != connection->driver->device.id)
        place++;
    CLV_TRY(CLV_CALL(connection->cl, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES,
                     count * sizeof *sizes, sizes, NULL));
    if (!count || !sizes[place])
        return clv_fail(CLV_ENOTSUP, "the driver gives no code for the supplied program");
    CLV_TRY(make_room(code, CLV_CODE_BINARY, sizes[place]));
    binaries[place] = code->bytes;
    return CLV_CALL(connection->cl, clGetProgramInfo, program, CL_PROGRAM_BINARIES,
                    count * sizeof(char *), (void *)binaries, NULL);
}

static clv_status read_options(const struct clv_connection *connection, cl_program program,
                               char **options)
{
    cl_device_id device = connection->driver->device.id;
    size_t size = 0;

    CLV_TRY(CLV_CALL(connection->cl, clGetProgramBuildInfo, program, device,
                     CL_PROGRAM_BUILD_OPTIONS, 0, NULL, &size));
    *options = calloc(1, size + 1);
    if (!*options)
        return clv_out_of_memory();
    return CLV_CALL(connection->cl, clGetProgramBuildInfo, program, device,
                    CL_PROGRAM_BUILD_OPTIONS, size, *options, NULL);
}

clv_status clv_program_code_read(const struct clv_connection *connection, cl_program program,
                                 struct clv_program_code *code)
{
    *code = (struct clv_program_code){ 0 };
    if (!connection->cl->clGetProgramInfo)
        return clv_fail(CLV_ENOTSUP, "a supplied program cannot be read without clGetProgramInfo");
    CLV_TRY(read_options(connection, program, &code->options));
    CLV_TRY(read_form(connection->cl, program, CL_PROGRAM_SOURCE, CLV_CODE_SOURCE, code));
    if (!code->size)
        CLV_TRY(read_form(connection->cl, program, CL_PROGRAM_IL, CLV_CODE_IL, code));
    return code->size ? CLV_OK : read_binary(connection, program, code);
}

void clv_program_code_free(struct clv_program_code *code)
{
    free(code->bytes);
    free(code->options);
    free(code->source);
}

clv_status clv_kernel_set_argument(const struct clv_connection *connection,
                                   const struct clv_kernel *kernel, size_t index, size_t size,
                                   const void *value)
{
    return CLV_CALL(connection->cl, clSetKernelArg, kernel->handle, (cl_uint)index, size, value);
}
