#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_kernel kernel;
static cl_uint argument_count;
static size_t largest_group;

static int reproduce(void);

static void check(cl_int error, const char *call)
{
    if (error != CL_SUCCESS) {
        printf("%s: expected CL_SUCCESS, got %d\n", call, error);
        exit(1);
    }
}

/* Sets the kernel's next argument. With a NULL value, that is local memory. */
static inline void add_argument(size_t size, const void *value)
{
    check(clSetKernelArg(kernel, argument_count++, size, value), "clSetKernelArg");
}

/* Makes the next argument a buffer that starts as a copy of `data`. */
static inline cl_mem add_buffer(void *data, size_t size)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, data, &error);

    check(error, "clCreateBuffer");
    add_argument(sizeof(cl_mem), &buffer);
    return buffer;
}

/* The arguments start afresh after this. */
static inline void launch(size_t items, size_t group)
{
#ifdef SELECTOR /* it picks the case's part of a kernel that serves several */
    add_argument(sizeof(cl_uint), &(cl_uint){ SELECTOR });
#endif
    check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    argument_count = 0;
}

/* Reads a buffer, and releases it. */
static inline void fetch(cl_mem buffer, void *data, size_t size)
{
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL),
          "clEnqueueReadBuffer");
    clReleaseMemObject(buffer);
}

/* A driver's text must not steer the terminal. */
static const char *plain(char *text)
{
    for (char *c = text; *c; c++)
        if (*c != '\n' && (*c < ' ' || *c > '~'))
            *c = '?';
    return text;
}

/* The first device whose name holds `wanted`; else the first of all, unless the user asked. */
static cl_device_id find_device(const char *wanted, int is_asked_for)
{
    cl_platform_id platforms[16];
    cl_device_id devices[16], first = NULL;
    cl_uint platform_count = 0;
    char name[256] = "";

    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        cl_uint count = 0;

        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &count);
        for (cl_uint d = 0; d < count && d < 16; d++) {
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL);
            if (strstr(name, wanted))
                return devices[d];
            first = first ? first : devices[d];
        }
    }
    if (!first || is_asked_for) {
        printf("found no such OpenCL device\n");
        exit(2);
    }
    return first;
}

int main(int argc, char **argv)
{
    static char text[1 << 16];
    cl_program program;
    cl_int error;

    device = find_device(argc > 1 ? argv[1] : device_name, argc > 1);
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text, text, NULL);
    printf("on %s\n", plain(text));
    fflush(stdout);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    check(error, "clCreateContext");
    queue = clCreateCommandQueue(context, device, 0, &error);
    check(error, "clCreateCommandQueue");
    program = CREATE_PROGRAM;
    check(error, "creating the program");
    error = clBuildProgram(program, 1, &device, build_options, NULL, NULL);
    if (error != CL_SUCCESS &&
        !clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL))
        printf("%s\n", plain(text));
    check(error, "clBuildProgram");
    if (!*kernel_name)
        return reproduce();
    kernel = clCreateKernel(program, kernel_name, &error);
    check(error, "clCreateKernel");
    clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest_group,
                             &largest_group, NULL);
    return reproduce();
}
