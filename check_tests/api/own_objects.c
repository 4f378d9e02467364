/* Contexts on the harness's own cl_context, device and queue. */
#include "device/opencl.h"
#include "support/harness.h"

#include <clverify/run.h>
#include <dlfcn.h>
#include <string.h>

#define REFERENCES(kind, object, query)                                                            \
    (clGet##kind##Info(object, query, sizeof references, &references, NULL), references)

enum { CONTEXT = 1, DEVICE = 2, QUEUE = 4 };

static cl_uint references;
static cl_device_id devices[2];
static cl_command_queue watched_queue;
static _Atomic unsigned launches_on_it, launches_elsewhere;

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group, cl_uint count,
                     const cl_event *waits, cl_event *event)
{
    ++*(queue == watched_queue ? &launches_on_it : &launches_elsewhere);
    return clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, count, waits,
                                  event);
}

static void *watch_launches(void *process, const char *name)
{
    return strcmp(name, "clEnqueueNDRangeKernel") ? dlsym(process, name) : (void *)launch;
}

static void find_two_devices(void)
{
    cl_platform_id platform;
    cl_uint count;

    setenv("POCL_DEVICES", "pthread pthread", 1);
    ck_assert_int_eq(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
    ck_assert_int_eq(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, &count), CL_SUCCESS);
    ck_assert_uint_eq(count, 2);
}

static cl_context context_of(const cl_device_id *first, cl_uint count)
{
    cl_context context = clCreateContext(NULL, count, first, NULL, NULL, NULL);

    ck_assert_ptr_nonnull(context);
    return context;
}

static clv_context_options giving(cl_context context, cl_device_id device, cl_command_queue queue)
{
    clv_context_options options = CLV_CONTEXT_OPTIONS_INIT;

    options.opencl_context = context;
    options.opencl_device = device;
    options.opencl_queue = watched_queue = queue;
    options.look_up = watch_launches;
    options.look_up_user = dlopen(NULL, RTLD_NOW);
    return options;
}

static void assert_passes(clv_context *context)
{
    clv_options options = at_level(CLV_SMOKE);
    clv_result *result = run_one(context, "conversion.int_short", &options);

    assert_verdict(result, CLV_PASS);
    clv_result_destroy(result);
}

static int note_objects(void *seen, const clv_program_info *program, clv_status status,
                        const char *log)
{
    (void)status, (void)log;
    *(clv_program_info *)seen = *program;
    return 0;
}

TABLE_TEST(any_of_the_objects_are_used_and_given_back, 7)
{
    int given = row + 1;
    clv_program_info seen = { 0 };
    clv_hooks hooks = { .size = sizeof hooks, .user = &seen, .program_built = note_objects };
    clv_context_options options;
    clv_context *context;
    cl_command_queue queue;
    cl_context own;
    cl_uint before;

    find_two_devices();
    own = given == CONTEXT ? context_of(devices + 1, 1) : context_of(devices, 2);
    queue = clCreateCommandQueue(own, devices[1], 0, NULL);
    before = REFERENCES(Context, own, CL_CONTEXT_REFERENCE_COUNT);
    options = giving(given & CONTEXT ? own : NULL, given & DEVICE ? devices[1] : NULL,
                     given & QUEUE ? queue : NULL);
    options.hooks = &hooks;
    ASSERT_OK(clv_context_create(&context, &options));
    ck_assert_uint_eq(clv_context_device(context)->index, CLV_NO_INDEX);
    ck_assert_uint_eq(REFERENCES(Context, own, CL_CONTEXT_REFERENCE_COUNT),
                      before + (given != DEVICE));
    ck_assert_uint_eq(REFERENCES(CommandQueue, queue, CL_QUEUE_REFERENCE_COUNT),
                      given & QUEUE ? 2 : 1);
    assert_passes(context);
    clv_context_destroy(context);
    ck_assert(seen.device == devices[1] && (seen.context == own) == (given != DEVICE));
    ck_assert(seen.built && !seen.was_supplied);
    ck_assert(given & QUEUE ? launches_on_it && !launches_elsewhere : launches_elsewhere);
    /* PoCL's own threads let go of finished commands a little later. */
    while (REFERENCES(CommandQueue, queue, CL_QUEUE_REFERENCE_COUNT) > 1 ||
           REFERENCES(Context, own, CL_CONTEXT_REFERENCE_COUNT) > before)
        ck_assert_int_eq(clFinish(queue), CL_SUCCESS);
    ck_assert_uint_eq(REFERENCES(Context, own, CL_CONTEXT_REFERENCE_COUNT), before);
    ck_assert_int_eq(clReleaseCommandQueue(queue) | clReleaseContext(own), CL_SUCCESS);
}

TEST(the_harness_may_let_go_of_a_sub_device_and_its_context_at_once)
{
    const cl_device_partition_property one_unit[] = { CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                      CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0 };
    clv_context_options options;
    clv_context *context;
    cl_device_id part;
    cl_context own;
    cl_uint before;

    find_two_devices();
    ck_assert_int_eq(clCreateSubDevices(devices[0], one_unit, 1, &part, NULL), CL_SUCCESS);
    own = context_of(&part, 1);
    before = REFERENCES(Device, part, CL_DEVICE_REFERENCE_COUNT);
    options = giving(own, part, NULL);
    ASSERT_OK(clv_context_create(&context, &options));
    ck_assert_uint_eq(REFERENCES(Device, part, CL_DEVICE_REFERENCE_COUNT), before + 1);
    clv_context_destroy(context);
    ck_assert_uint_eq(REFERENCES(Device, part, CL_DEVICE_REFERENCE_COUNT), before);

    ASSERT_OK(clv_context_create(&context, &options));
    clReleaseContext(own);
    clReleaseDevice(part);
    ck_assert_uint_eq(clv_context_device(context)->compute_units, 1);
    assert_passes(context);
    clv_context_destroy(context);
}

static void assert_refused(clv_context_options options, clv_status status, const char *cause)
{
    clv_context *context;

    ASSERT_FAILS(clv_context_create(&context, &options), status, cause);
    ck_assert_ptr_null(context);
}

TEST(objects_that_do_not_belong_together_are_refused)
{
    clv_context_options named;
    cl_command_queue queue, unordered;
    cl_context both, first;
    cl_uint before;

    find_two_devices();
    both = context_of(devices, 2);
    first = context_of(devices, 1);
    queue = clCreateCommandQueue(both, devices[0], 0, NULL);
    unordered =
        clCreateCommandQueue(both, devices[0], CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    before = REFERENCES(Context, both, CL_CONTEXT_REFERENCE_COUNT);
    named = giving(first, NULL, NULL);
    named.device = "cpu";
    assert_refused(named, CLV_EINVAL, "leave clv_context_options.device as NULL");
    assert_refused(giving(both, NULL, NULL), CLV_EINVAL, "has 2 devices");
    assert_refused(giving(first, devices[1], NULL), CLV_EINVAL, "not a device of");
    assert_refused(giving(first, NULL, queue), CLV_EINVAL, "another context");
    assert_refused(giving(both, devices[1], queue), CLV_EINVAL, "another device");
    assert_refused(giving(NULL, NULL, unordered), CLV_ENOTSUP, "out of order");
    ck_assert_uint_eq(REFERENCES(Context, both, CL_CONTEXT_REFERENCE_COUNT), before);
    ck_assert_uint_eq(REFERENCES(CommandQueue, queue, CL_QUEUE_REFERENCE_COUNT), 1);
}

TABLE_TEST(timing_needs_a_profiling_queue, 2)
{
    const char *pattern = "conversion.int_short";
    clv_options timed = at_level(CLV_SMOKE);
    clv_context_options options;
    clv_context *context;
    clv_result *result;
    clv_run *run;

    find_two_devices();
    options = giving(NULL, NULL,
                     clCreateCommandQueue(context_of(devices, 1), devices[0],
                                          row ? CL_QUEUE_PROFILING_ENABLE : 0, NULL));
    timed.flags = CLV_TIME_KERNELS;
    timed.widths = CLV_WIDTH(4);
    ASSERT_OK(clv_context_create(&context, &options));
    if (row) {
        result = run_one(context, pattern, &timed);
        ck_assert(clv_result_timing(result, 0)->seconds > 0 && !launches_elsewhere);
        clv_result_destroy(result);
    } else {
        ASSERT_FAILS(clv_run_create(&run, context, &pattern, 1, &timed), CLV_EINVAL,
                     "CL_QUEUE_PROFILING_ENABLE");
    }
    clv_context_destroy(context);
}

static int supply_another(void *builds_it, const clv_program_info *program, cl_program *built)
{
    const char *source = "__kernel void other(__global int *out) { *out = 0; }";

    *built = clCreateProgramWithSource(program->context, 1, &source, NULL, NULL);
    return *(int *)builds_it && clBuildProgram(*built, 0, NULL, NULL, NULL, NULL);
}

TABLE_TEST(a_supplied_program_that_is_unfit_is_not_the_drivers_fault, 2)
{
    const clv_hooks hooks = { .size = sizeof hooks,
                              .user = &row,
                              .supply_program = supply_another };
    clv_context *context = open_context(NULL);
    clv_result *result;

    ASSERT_OK(clv_context_set_hooks(context, &hooks));
    result = run_one(context, "conversion.int_short", NULL);
    assert_verdict(result, CLV_ERROR);
    ASSERT_CONTAINS(clv_result_message(result), "the supplied program has no kernel");
    clv_result_destroy(result);
    close_context(context);
}
