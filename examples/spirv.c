/* Verifies a driver's SPIR-V path: clang compiles each program, in the current folder, and the
 * driver never sees the source. Exits with 77 if the device takes no SPIR-V.
 *
 *     cc spirv.c $(pkg-config --cflags --libs clverify OpenCL) -o spirv
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include "common.h"

#include <string.h>

static int takes_spirv(cl_device_id device)
{
    char versions[1024] = "";

    clGetDeviceInfo(device, CL_DEVICE_IL_VERSION, sizeof versions, versions, NULL);
    return strstr(versions, "SPIR-V") != NULL;
}

/* A later -cl-std among the program's options overrides the first. */
static int compile(const clv_program_info *program)
{
    const char *command = "clang-15 -c -target spir64 -emit-llvm -O0 -cl-std=CL1.2 @kernels.flags "
                          "kernels.cl -o kernels.bc && "
                          "llvm-spirv-15 --spirv-max-version=1.2 kernels.bc -o kernels.spv";

    return write_file("kernels.cl", program->source, strlen(program->source)) &&
           write_file("kernels.flags", program->build_options, strlen(program->build_options)) &&
           system(command) == 0; /* NOLINT(cert-env33-c): the command is a constant */
}

/* Cancels where it cannot supply, or the library would quietly test the source path. */
static int supply(void *user, const clv_program_info *program, cl_program *built)
{
    int *lacks_spirv = user;
    unsigned char *module;
    size_t size;
    cl_int error;

    *lacks_spirv = !takes_spirv(program->device);
    if (*lacks_spirv || !compile(program))
        return 1;
    module = read_file("kernels.spv", &size);
    *built = clCreateProgramWithIL(program->context, module, size, &error);
    free(module);
    if (error == CL_SUCCESS)
        error = clBuildProgram(*built, 0, NULL, program->build_options, NULL, NULL);
    printf("%zu bytes of SPIR-V: the driver answers %d\n", size, error);
    return error != CL_SUCCESS;
}

int main(int argc, char **argv)
{
    clv_hooks hooks = CLV_HOOKS_INIT;
    int lacks_spirv = 0;
    int status;

    hooks.user = &lacks_spirv;
    hooks.supply_program = supply;
    status = verify(&hooks, argc > 1 ? argv[1] : "conversion.int_sat_rt[ez]_float");
    if (lacks_spirv)
        puts("the device takes no SPIR-V");
    return lacks_spirv ? 77 : status;
}
