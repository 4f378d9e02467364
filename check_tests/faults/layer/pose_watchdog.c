/* A slow GPU that drives a display. A launch's time is worked out from its arguments, so that the
 * host's own speed cannot set the watchdog off. */
#include "pose.h"

#include <string.h>
#include <time.h>

/* A real watchdog allows four times as long. */
enum { STEP_MICROSECONDS = 40, POLL_MICROSECONDS = 80, WATCHDOG_MICROSECONDS = 500000 };

static cl_icd_dispatch below;
static _Thread_local cl_uint steps, max_spins;

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *user)
{
    char all_options[1024];

    snprintf(all_options, sizeof all_options, "%s -cl-kernel-arg-info", options ? options : "");
    return below.clBuildProgram(program, count, devices, all_options, notify, user);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    char name[64] = "";

    below.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof name, name, NULL);
    if (!strcmp(name, "steps"))
        memcpy(&steps, value, sizeof steps);
    if (!strcmp(name, "max_spins"))
        memcpy(&max_spins, value, sizeof max_spins);
    return below.clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group,
                     cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    uint64_t microseconds =
        *items * clv_max(steps, 1) * STEP_MICROSECONDS + (uint64_t)max_spins * POLL_MICROSECONDS;

    if (max_spins)
        testify("waited", "for a pair");
    steps = max_spins = 0;
    if (microseconds > WATCHDOG_MICROSECONDS)
        return refuse("too long a launch", CL_OUT_OF_RESOURCES);
    nanosleep(&(struct timespec){ .tv_nsec = (long)microseconds * 1000 }, NULL);
    return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, wait_count,
                                        waits, event);
}

void install_watchdog(cl_icd_dispatch *table)
{
    below = *table;
    table->clBuildProgram = build_program;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
}
