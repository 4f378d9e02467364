/* The table through which every OpenCL call goes, and OpenCL's errors as statuses. */
#ifndef CLV_DEVICE_OPENCL_H
#define CLV_DEVICE_OPENCL_H

#include "base/status.h"

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

/* All are in OpenCL 1.1, but for clEnqueueFillBuffer. */
/* clang-format off */
#define CLV_EACH_ENTRY_POINT(X) \
    X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) \
    X(clGetDeviceInfo) X(clCreateContext) X(clReleaseContext) \
    X(clCreateCommandQueue) X(clReleaseCommandQueue) X(clFlush) \
    X(clFinish) X(clCreateBuffer) X(clCreateSubBuffer) \
    X(clReleaseMemObject) X(clEnqueueWriteBuffer) X(clEnqueueReadBuffer) \
    X(clEnqueueFillBuffer) X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) \
    X(clCreateProgramWithSource) X(clBuildProgram) X(clGetProgramBuildInfo) \
    X(clReleaseProgram) X(clCreateKernel) X(clGetKernelWorkGroupInfo) \
    X(clSetKernelArg) X(clReleaseKernel) X(clEnqueueNDRangeKernel) \
    X(clCreateUserEvent) X(clSetUserEventStatus) X(clSetEventCallback) \
    X(clWaitForEvents) X(clGetEventProfilingInfo) X(clReleaseEvent)
/* clang-format on */

#define CLV_ENTRY_POINT_FIELD(name) __typeof__(name) *(name);

struct clv_opencl {
    CLV_EACH_ENTRY_POINT(CLV_ENTRY_POINT_FIELD)
};

/* The ICD loader's. */
const struct clv_opencl *clv_opencl_loader(void);

/* CLV_ENOMEM where the driver is short of something, since that is legal; else CLV_EOPENCL. */
clv_status clv_opencl_fail(const char *call, cl_int error);

static inline clv_status clv_opencl_check(const char *call, cl_int error)
{
    return error == CL_SUCCESS ? CLV_OK : clv_opencl_fail(call, error);
}

/* Makes a call that returns its error code. */
#define CLV_CALL(table, name, ...) clv_opencl_check(#name, (table)->name(__VA_ARGS__))

#endif
