/* Preloaded, this stands in for a machine that goes down. It notes in the file "synced" how much of
 * the results would outlast that, and kills the whole run at a build or a launch of any program
 * that holds the text in DOWN_AT_BUILD or DOWN_AT_LAUNCH. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NEXT(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

int fdatasync(int descriptor)
{
    FILE *note;

    usleep(100000); /* a slow disk, which a worker that does not wait would outrun */
    note = fopen("synced", "a");
    fprintf(note, "%lld\n", (long long)lseek(descriptor, 0, SEEK_END));
    return fclose(note);
}

static void go_down_at(const char *variable, cl_program program)
{
    const char *text = getenv(variable);
    size_t size = 0;
    char *source;

    clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    source = calloc(size + 1, 1);
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    if (text && strstr(source, text)) {
        kill(getsid(0), SIGKILL); /* the test gives each run a session of its own */
        raise(SIGKILL);
    }
    free(source);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                      void *user)
{
    go_down_at("DOWN_AT_BUILD", program);
    return NEXT(clBuildProgram)(program, count, devices, options, notify, user);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *size, const size_t *group,
                              cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    cl_program program;

    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL);
    go_down_at("DOWN_AT_LAUNCH", program);
    return NEXT(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, size, group, wait_count,
                                        waits, event);
}
