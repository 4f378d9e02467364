/* A pose tests nothing unless the device really refuses what it does not claim. */
#include "device/driver.h"
#include "support/test.h"

static struct clv_driver driver;
static cl_command_queue queue;

static void pose_as(const char *name)
{
    setenv("CLVERIFY_POSE", name, 1);
    ASSERT_OK(clv_driver_open(&driver, NULL));
    queue = clCreateCommandQueue(driver.context, driver.device.id, 0, NULL);
}

static cl_mem buffer_of(size_t size, cl_int wanted)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(driver.context, CL_MEM_READ_WRITE, size, NULL, &error);

    ck_assert_int_eq(error, wanted);
    return buffer;
}

/* Runs a statement that sees `out`, in one work-group. Gives the first error, or else out[0]. */
static int64_t run_statement(const char *statement, const char *options, size_t group)
{
    const char *source[] = { "__kernel void k(__global uint *out) {", statement, "; }" };
    cl_program program = clCreateProgramWithSource(driver.context, 3, source, NULL, NULL);
    cl_int error = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    cl_mem out = buffer_of(sizeof(cl_uint), CL_SUCCESS);
    cl_uint value = 0;
    cl_kernel kernel;

    if (error)
        return error;
    kernel = clCreateKernel(program, "k", NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &out);
    error = clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &group, &group, 0, NULL, NULL);
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
    return error ? (int64_t)error : value;
}

static const struct {
    const char *pose;
    const char *statement;
    const char *options;
    size_t group;
    int64_t wanted;
} conduct[] = {
    { "embedded-without-long", "*out = (ulong)1", "", 1, CL_BUILD_PROGRAM_FAILURE },
    { "no-double", "double2 x = 1", "", 1, CL_BUILD_PROGRAM_FAILURE },
    { "round-toward-zero", "*out = as_uint(convert_float(0x7fffffff))", "", 1, 0x4effffff },
    { "flushing", "*out = convert_int_rtp(as_float(1))", "", 1, 0 },
    { "opencl-1.1", "*out = __OPENCL_C_VERSION__", "", 1, 110 },
    { "opencl-1.1", "*out = 1", "-cl-std=CL1.2", 1, CL_INVALID_BUILD_OPTIONS },
    { "groups-of-one", "*out = 1", "", 2, CL_INVALID_WORK_GROUP_SIZE },
    { "little-memory", "volatile __local uint big[257]; big[*out % 257] = 1", "", 1,
      CL_OUT_OF_RESOURCES },
};

TABLE_TEST(kernels_behave_as_the_pose_claims, CLV_COUNT_OF(conduct))
{
    pose_as(conduct[row].pose);
    ck_assert_int_eq(
        run_statement(conduct[row].statement, conduct[row].options, conduct[row].group),
        conduct[row].wanted);
}

TEST(opencl_1_1_refuses_what_is_newer)
{
    cl_mem buffer;
    cl_bool answer;
    cl_int error;

    pose_as("opencl-1.1");
    buffer = buffer_of(64, CL_SUCCESS);
    ck_assert_uint_eq(driver.device.info.opencl_version, 110);
    ck_assert_int_eq(
        clGetDeviceInfo(driver.device.id, CL_DEVICE_LINKER_AVAILABLE, sizeof answer, &answer, NULL),
        CL_INVALID_VALUE);
    ck_assert_int_eq(clEnqueueFillBuffer(queue, buffer, "", 1, 0, 64, 0, NULL, NULL),
                     CL_INVALID_OPERATION);
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE_INVALIDATE_REGION, 0, 64, 0, NULL, NULL,
                       &error);
    ck_assert_int_eq(error, CL_INVALID_VALUE);
}

TEST(little_memory_runs_out)
{
    const clv_device_info *info = &driver.device.info;
    cl_mem last = NULL;

    pose_as("little-memory");
    buffer_of(info->max_allocation + 1, CL_INVALID_BUFFER_SIZE);
    for (uint64_t i = 0; i < info->global_memory / info->max_allocation; i++)
        last = buffer_of(info->max_allocation, CL_SUCCESS);
    buffer_of(1, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    clReleaseMemObject(last);
    buffer_of(1, CL_SUCCESS);
}
