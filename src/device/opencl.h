/* The table through which every OpenCL call goes, and OpenCL's errors as statuses. */
#ifndef CLV_DEVICE_OPENCL_H
#define CLV_DEVICE_OPENCL_H

#include "base/status.h"

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

/* By purpose. Those to fill, to hold a device and for images are from OpenCL 1.2, that for IL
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
    X(clCreateImage) X(clEnqueueReadImage) X(clCreateSampler) X(clReleaseSampler)
#define CLV_EACH_FOR_BINARIES(X) X(clCreateProgramWithBinary)
#define CLV_EACH_FOR_IL(X) X(clCreateProgramWithIL)

/* What every run calls when the objects are its own, and then all that every loader has. */
#define CLV_EACH_ENTRY_POINT(X) \
    CLV_EACH_TO_FIND(X) CLV_EACH_TO_DESCRIBE(X) CLV_EACH_TO_MAKE_CONTEXT(X) \
    CLV_EACH_TO_FILL(X) CLV_EACH_TO_TEST(X)
#define CLV_EACH_IN_TABLE(X) \
    CLV_EACH_ENTRY_POINT(X) CLV_EACH_TO_ADOPT(X) CLV_EACH_TO_HOLD_DEVICE(X) \
    CLV_EACH_TO_READ_PROGRAM(X) CLV_EACH_FOR_IMAGES(X) CLV_EACH_FOR_BINARIES(X)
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

#endif
