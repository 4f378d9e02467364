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
static cl_program program;
static cl_kernel kernel;
static cl_uint argument_count;
static size_t largest_group;

static unsigned char poison;

static int try_once(void);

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

/* The arguments start afresh after this. */
static inline void launch(cl_uint dimensions, const size_t *offset, const size_t *items,
                          const size_t *group)
{
    check(clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, 0, NULL, NULL),
          "clEnqueueNDRangeKernel");
    argument_count = 0;
}

static inline void repeat(void *data, size_t size, const void *start, size_t period)
{
    for (size_t i = 0; i < size; i += period)
        memcpy((char *)data + i, start, size - i < period ? size - i : period);
}

static inline unsigned long long load(const void *data, size_t size, size_t index)
{
    union {
        cl_uchar one;
        cl_ushort two;
        cl_uint four;
        cl_ulong eight;
    } element = { .eight = 0 };

    memcpy(&element, (const char *)data + size * index, size);
    return size == 1   ? element.one
           : size == 2 ? element.two
           : size == 4 ? element.four
                       : element.eight;
}

/* For an element that lies past the end of an output. */
static inline int is_written(const void *data, size_t size, size_t index)
{
    for (size_t i = size * index; i < size * (index + 1); i++)
        if (load(data, 1, i) != poison)
            return printf("past the output's end: expected 0x%x, got 0x%llx\n", poison,
                          load(data, 1, i)) != 0;
    return 0;
}

static inline int is_overrun(const void *data, size_t size)
{
    return is_written((const char *)data + size - GUARD, GUARD, 0);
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
    if (*kernel_name) {
        kernel = clCreateKernel(program, kernel_name, &error);
        check(error, "clCreateKernel");
        clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest_group,
                                 &largest_group, NULL);
    }
    for (int i = 0; i < LAUNCHES; i++) {
        poison = i % 2 ? OTHER_POISON : POISON;
        if (try_once())
            return 1;
    }
    puts("the fault is gone");
    return 0;
}
