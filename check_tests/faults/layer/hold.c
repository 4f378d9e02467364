/* Holds the driver at the stage that CLVERIFY_HOLD names, so that a test can act just then.
 *
 * The first process to get there writes its number to the file "held" in the working folder, and
 * waits for a file "released". Any later one goes straight on. */
#include "layer.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

static cl_icd_dispatch below;

static void hold(void)
{
    FILE *file = fopen("held", "wx");

    if (!file)
        return;
    fprintf(file, "%ld\n", (long)getpid());
    fclose(file);
    while (access("released", F_OK) != 0)
        nanosleep(&(struct timespec){ .tv_nsec = 10000000 }, NULL);
}

static cl_context held_open(const cl_context_properties *properties, cl_uint count,
                            const cl_device_id *ids,
                            void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *),
                            void *user, cl_int *error)
{
    hold();
    return below.clCreateContext(properties, count, ids, notify, user, error);
}

static cl_int held_build(cl_program program, cl_uint count, const cl_device_id *ids,
                         const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                         void *user)
{
    hold();
    return below.clBuildProgram(program, count, ids, options, notify, user);
}

static cl_int held_launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                          const size_t *at, const size_t *items, const size_t *group,
                          cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    hold();
    return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, at, items, group, wait_count,
                                        waits, event);
}

static cl_int held_close(cl_context context)
{
    hold();
    return below.clReleaseContext(context);
}

void install_hold(cl_icd_dispatch *table, const char *stage)
{
    below = *table;
    if (!strcmp(stage, "open"))
        table->clCreateContext = held_open;
    else if (!strcmp(stage, "build"))
        table->clBuildProgram = held_build;
    else if (!strcmp(stage, "launch"))
        table->clEnqueueNDRangeKernel = held_launch;
    else if (!strcmp(stage, "close"))
        table->clReleaseContext = held_close;
    else
        give_up("there is no stage", stage);
}
