/* The table through which every OpenCL call goes, and OpenCL's errors as statuses. */
#ifndef CLV_DEVICE_OPENCL_H
#define CLV_DEVICE_OPENCL_H

#include "base/status.h"

#include <clverify/context.h>

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

/* By purpose. Those to fill, to hold a device, for images and for extensions are from OpenCL 1.2, that for IL
 * from 2.1, and the rest from 1.1. */
/* clang-format off */
#define CLV_EACH_TO_FIND(X) X(clGetPlatformIDs) X(clGetDeviceIDs)
#define CLV_EACH_TO_DESCRIBE(X) X(clGetPlatformInfo) X(clGetDeviceInfo)
#define CLV_EACH_TO_MAKE_CONTEXT(X) X(clCreateContext)
#define CLV_EACH_TO_FILL(X) X(clEnqueueFillBuffer)
#define CLV_EACH_TO_TEST(X) \
    X(clReleaseContext) \
    X(clCreateCommandQueue) X(clReleaseCommandQueue) X(clFlush) \
    X(clFinish) X(clCreateBuffer) X(clCreateSubBuffer) \
    X(clReleaseMemObject) X(clEnqueueWriteBuffer) X(clEnqueueReadBuffer) \
    X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) \
    X(clCreateProgramWithSource) X(clBuildProgram) X(clGetProgramBuildInfo) \
    X(clReleaseProgram) X(clCreateKernel) X(clGetKernelWorkGroupInfo) \
    X(clSetKernelArg) X(clReleaseKernel) X(clEnqueueNDRangeKernel) \
    X(clCreateUserEvent) X(clSetUserEventStatus) X(clSetEventCallback) \
    X(clWaitForEvents) X(clGetEventProfilingInfo) X(clReleaseEvent)
#define CLV_EACH_TO_ADOPT(X) \
    X(clGetContextInfo) X(clRetainContext) X(clGetCommandQueueInfo) X(clRetainCommandQueue)
#define CLV_EACH_TO_HOLD_DEVICE(X) X(clRetainDevice) X(clReleaseDevice)
#define CLV_EACH_TO_READ_PROGRAM(X) X(clGetProgramInfo)
#define CLV_EACH_FOR_IMAGES(X) \
    X(clGetSupportedImageFormats) X(clCreateImage) X(clEnqueueReadImage) \
    X(clCreateSampler) X(clReleaseSampler)
#define CLV_EACH_FOR_BINARIES(X) X(clCreateProgramWithBinary)
#define CLV_EACH_FOR_IL(X) X(clCreateProgramWithIL)
#define CLV_EACH_FOR_EXTENSIONS(X) X(clGetExtensionFunctionAddressForPlatform)

/* What every run calls when the objects are its own, and then all that every loader has. */
#define CLV_EACH_ENTRY_POINT(X) \
    CLV_EACH_TO_FIND(X) CLV_EACH_TO_DESCRIBE(X) CLV_EACH_TO_MAKE_CONTEXT(X) \
    CLV_EACH_TO_FILL(X) CLV_EACH_TO_TEST(X)
#define CLV_EACH_IN_TABLE(X) \
    CLV_EACH_ENTRY_POINT(X) CLV_EACH_TO_ADOPT(X) CLV_EACH_TO_HOLD_DEVICE(X) \
    CLV_EACH_TO_READ_PROGRAM(X) CLV_EACH_FOR_IMAGES(X) CLV_EACH_FOR_BINARIES(X) \
    CLV_EACH_FOR_EXTENSIONS(X)
/* clang-format on */

#define CLV_ENTRY_POINT_FIELD(name) __typeof__(name) *(name);

struct clv_opencl {
    CLV_EACH_IN_TABLE(CLV_ENTRY_POINT_FIELD)
    CLV_EACH_FOR_IL(CLV_ENTRY_POINT_FIELD)
};

/* CLV_ENOMEM where the driver is short of something, since that is legal; else CLV_EOPENCL. */
clv_status clv_opencl_fail(const char *call, cl_int error);

static inline clv_status clv_opencl_check(const char *call, cl_int error)
{
    return error == CL_SUCCESS ? CLV_OK : clv_opencl_fail(call, error);
}

/* Makes a call that returns its error code. */
#define CLV_CALL(table, name, ...) clv_opencl_check(#name, (table)->name(__VA_ARGS__))

/* CLV_ENOTSUP unless the table has an entry point that a driver may lack. */
#define CLV_REQUIRE_ENTRY_POINT(table, name)                                                       \
    ((table)->name ? CLV_OK : clv_fail(CLV_ENOTSUP, "the driver lacks " #name))

/* The lists of opencl.h. Each is fetched only once it is needed, so that a young driver need not
 * have the rest, and an old driver's short dispatch table is not read past its end. */
enum clv_purpose {
    CLV_TO_FIND = 1 << 0,
    CLV_TO_DESCRIBE = 1 << 1,
    CLV_TO_TEST = 1 << 2,
    CLV_TO_FILL = 1 << 3,
    CLV_TO_MAKE_CONTEXT = 1 << 4,
    CLV_TO_ADOPT = 1 << 5,
    CLV_TO_HOLD_DEVICE = 1 << 6,
    CLV_TO_READ_PROGRAM = 1 << 7,
    CLV_FOR_IMAGES = 1 << 8,
    CLV_FOR_BINARIES = 1 << 9,
    CLV_FOR_IL = 1 << 10,
    CLV_FOR_EXTENSIONS = 1 << 11
};

/* A look-up or a dispatch table; with neither, the loader that the library is linked to. */
struct clv_provider {
    const char *name; /* for messages */
    void *(*look_up)(void *user, const char *name);
    void *user;
    const struct _cl_icd_dispatch *dispatch;
    void *list_platforms; /* an ICD's stand-in for clGetPlatformIDs */
};

/* The provider borrows from `options`, and needs no closing. */
clv_status clv_provider_open(struct clv_provider *provider, const clv_context_options *options);

/* Fills in the entry points for `purposes`, or names each one that is missing. */
clv_status clv_provide(const struct clv_provider *provider, unsigned purposes,
                       struct clv_opencl *cl);

#endif
