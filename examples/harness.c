/* An in-house harness that lends the library its own queue, and uses every hook.
 *
 *     cc harness.c $(pkg-config --cflags --libs clverify OpenCL) -o harness
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <clverify/clverify.h>

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

struct harness {
    time_t deadline;
    char build_options[1024];
    int failures;
};

static void on_log(void *user, clv_log_level level, const char *message)
{
    (void)user;
    printf("%s: %s\n", level == CLV_LOG_DRIVER ? "driver" : "log", message);
}

static void on_begin(void *user, const char *name)
{
    (void)user;
    printf("begin: %s\n", name);
}

static void on_end(void *user, const clv_result *result)
{
    struct harness *harness = user;
    clv_verdict verdict = clv_result_verdict(result);

    harness->failures += verdict != CLV_PASS && verdict != CLV_SKIP && verdict != CLV_UNJUDGED;
    printf("end: %s\n", clv_result_summary(result));
}

/* Anything but 0 cancels the run. */
static int on_progress(void *user, const clv_progress *progress)
{
    const struct harness *harness = user;

    if (progress->stage == CLV_STAGE_BUILD)
        printf("progress: %" PRIu64 " of %" PRIu64 "\n", progress->cases_done,
               progress->case_count);
    return time(NULL) > harness->deadline;
}

static void on_mismatch(void *user, const char *name, const clv_mismatch *mismatch)
{
    (void)user;
    printf("mismatch: %s breaks %s at width %u\n", name, mismatch->rule, mismatch->width);
}

static int add_option(void *user, const clv_program_info *program, const char **source,
                      const char **options)
{
    struct harness *harness = user;

    (void)source;
    snprintf(harness->build_options, sizeof harness->build_options, "%s -DIN_HOUSE",
             program->build_options);
    *options = harness->build_options;
    return 0;
}

/* Compiles and links in two steps. If they fail, the library builds the source and reports why. */
static int supply(void *user, const clv_program_info *program, cl_program *built)
{
    const char *source = program->source;
    cl_program object = clCreateProgramWithSource(program->context, 1, &source, NULL, NULL);
    cl_int error = clCompileProgram(object, 1, &program->device, program->build_options, 0, NULL,
                                    NULL, NULL, NULL);

    (void)user;
    if (error == CL_SUCCESS)
        *built = clLinkProgram(program->context, 1, &program->device, NULL, 1, &object, NULL, NULL,
                               &error);
    if (error != CL_SUCCESS && *built) {
        clReleaseProgram(*built);
        *built = NULL;
    }
    clReleaseProgram(object);
    return 0;
}

static int on_built(void *user, const clv_program_info *program, clv_status status, const char *log)
{
    (void)user, (void)log;
    printf("built: %s, %s, with %s\n", clv_status_name(status),
           program->was_supplied ? "supplied" : "from source", program->build_options);
    return 0;
}

static clv_status verify(cl_command_queue queue, struct harness *harness)
{
    const char *patterns[] = { "conversion.int_sat_float", "conversion.int_float" };
    clv_context_options setup = CLV_CONTEXT_OPTIONS_INIT;
    clv_options options = CLV_OPTIONS_INIT;
    clv_hooks hooks = CLV_HOOKS_INIT;
    clv_context *context;
    clv_result *result;
    clv_run *run = NULL;
    clv_status status;

    hooks.user = harness;
    hooks.log = on_log;
    hooks.case_begin = on_begin;
    hooks.case_end = on_end;
    hooks.progress = on_progress;
    hooks.mismatch = on_mismatch;
    hooks.edit_program = add_option;
    hooks.supply_program = supply;
    hooks.program_built = on_built;
    setup.hooks = &hooks;
    setup.opencl_queue = queue;
    options.level = CLV_SMOKE;

    status = clv_context_create(&context, &setup);
    if (status == CLV_OK)
        status = clv_run_create(&run, context, patterns, 2, &options);
    while (status == CLV_OK && (status = clv_run_next(run, &result)) == CLV_OK && result)
        clv_result_destroy(result);
    if (status != CLV_OK)
        fprintf(stderr, "%s\n", clv_last_error());
    clv_run_destroy(run);
    clv_context_destroy(context);
    return status;
}

int main(void)
{
    struct harness harness = { time(NULL) + 600, "", 0 };
    cl_platform_id platforms[8];
    cl_uint platform_count = 0;
    cl_device_id device = NULL;
    cl_command_queue queue;
    cl_context context;
    clv_status status;

    clGetPlatformIDs(8, platforms, &platform_count);
    for (cl_uint i = 0; !device && i < platform_count && i < 8; i++)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = device ? clCreateContext(NULL, 1, &device, NULL, NULL, NULL) : NULL;
    queue = context ? clCreateCommandQueue(context, device, 0, NULL) : NULL;
    if (!queue) {
        fputs("no OpenCL device could be opened\n", stderr);
        return 2;
    }
    status = verify(queue, &harness);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
    return status != CLV_OK ? 2 : harness.failures != 0;
}
