/* Reaching a driver that the ICD loader does not know. */
#include "device/opencl.h"
#include "support/harness.h"

#include <CL/cl_icd.h>
#include <clverify/context.h>
#include <clverify/options.h>
#include <string.h>

#include <dlfcn.h>

#define OPTIONS(...)                                                                               \
    (&(const clv_context_options){ .size = sizeof(clv_context_options), __VA_ARGS__ })

static void assert_reaches_pocl(const clv_context_options *options)
{
    clv_options smoke = at_level(CLV_SMOKE);
    clv_device_list *list;
    clv_context *context;
    clv_result *result;

    ASSERT_OK(clv_device_list_create_with(&list, options));
    ASSERT_OK(clv_context_create(&context, options));
    ck_assert_str_eq(clv_device_list_at(list, 0)->platform, "Portable Computing Language");
    ck_assert_str_eq(clv_device_list_at(list, 0)->name, clv_context_device(context)->name);
    result = run_one(context, "conversion.int_short", &smoke);
    assert_verdict(result, CLV_PASS);
    clv_result_destroy(result);
    clv_context_destroy(context);
    clv_device_list_destroy(list);
}

static void hide_every_driver(void)
{
    clv_device_list *list;

    setenv("OCL_ICD_VENDORS", "/nonexistent", 1);
    ASSERT_FAILS(clv_device_list_create(&list), CLV_ENODEV, "no OpenCL driver");
}

static const cl_icd_dispatch *pocls_table(void)
{
    void *(*find)(const char *) =
        dlsym(dlopen("libpocl.so.2", RTLD_NOW), "clGetExtensionFunctionAddress");
    clIcdGetPlatformIDsKHR_fn list = find("clIcdGetPlatformIDsKHR");
    cl_platform_id platform;

    ck_assert_int_eq(list(1, &platform, NULL), CL_SUCCESS);
    return *(const cl_icd_dispatch **)platform;
}

/* Has all but the functions that are named in `absent`. */
static void *look_up(void *absent, const char *name)
{
    return strstr(absent, name) ? NULL : dlsym(dlopen(NULL, RTLD_NOW), name);
}

TEST(a_bare_icd_needs_no_registration)
{
    hide_every_driver();
    assert_reaches_pocl(OPTIONS(.opencl_library = "libpocl.so.2"));
}

TEST(a_dispatch_table_needs_no_registration)
{
    hide_every_driver();
    assert_reaches_pocl(OPTIONS(.dispatch = pocls_table()));
}

TEST(a_library_may_export_the_functions)
{
    assert_reaches_pocl(OPTIONS(.opencl_library = "libOpenCL.so.1"));
}

TEST(a_look_up_need_not_have_what_is_never_called)
{
    assert_reaches_pocl(
        OPTIONS(.look_up = look_up, .look_up_user = "clRetainContext clRetainDevice"));
}

static void assert_refused(const clv_context_options *options, clv_status status, const char *cause)
{
    clv_context *context;

    ASSERT_FAILS(clv_context_create(&context, options), status, cause);
    ck_assert_ptr_null(context);
}

TEST(each_missing_entry_point_is_named)
{
    cl_icd_dispatch table = *pocls_table();
    clv_device_list *list;

    table.clEnqueueFillBuffer = NULL;
    assert_refused(OPTIONS(.dispatch = &table), CLV_ENOTSUP, "table lacks clEnqueueFillBuffer");
    assert_refused(OPTIONS(.look_up = look_up, .look_up_user = "clFlush clReleaseEvent"),
                   CLV_ENOTSUP, "lacks clFlush, clReleaseEvent");
    ASSERT_FAILS(clv_device_list_create_with(
                     &list, OPTIONS(.look_up = look_up, .look_up_user = "clGetDeviceIDs clFlush")),
                 CLV_ENOTSUP, "lacks clGetDeviceIDs");
    ck_assert(!list && !strstr(clv_last_error(), "clFlush"));
}

TEST(a_library_that_is_no_driver_is_refused)
{
    assert_refused(OPTIONS(.opencl_library = "/nonexistent/lib.so"), CLV_ENODEV,
                   "/nonexistent/lib.so: cannot open");
    assert_refused(OPTIONS(.opencl_library = "libm.so.6"), CLV_ENODEV, "not an OpenCL library");
    assert_refused(OPTIONS(.opencl_library = ""), CLV_EINVAL, "empty");
    assert_refused(OPTIONS(.opencl_library = "libpocl.so.2", .look_up = look_up), CLV_EINVAL,
                   "only one of");
}
