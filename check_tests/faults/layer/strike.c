/* Brings the chosen faults to bear on programs, builds and launches. */
#include "layer.h"
#include "plant.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static cl_icd_dispatch below;
static const struct fault *chosen[MOST_FAULTS];
static atomic_uint launches[MOST_FAULTS];
static size_t chosen_count;
static atomic_bool is_context_lost;

/* A program's own source records what was planted in it, so the layer keeps no list. */
#define MARK_FORMAT "/* planted: %s */\n"

static char *source_of(cl_program program)
{
    size_t size = 0;
    char *source;

    below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    source = allocate(size + 1);
    below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

static bool mentions(const char *text, const char *format, const struct fault *fault)
{
    char mention[128];

    snprintf(mention, sizeof mention, format, fault->name);
    return strstr(text, mention);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    char *source = join_source(count, strings, lengths);
    cl_program program;
    size_t length;
    char *marks;
    FILE *text = open_text(&marks, &length);

    for (size_t i = 0; i < chosen_count; i++) {
        if (!plant(chosen[i], &source))
            continue;
        fprintf(text, MARK_FORMAT, chosen[i]->name);
        testify("planted", chosen[i]->name);
    }
    fclose(text);
    program =
        below.clCreateProgramWithSource(context, 2, (const char *[]){ marks, source }, NULL, error);
    free(marks);
    free(source);
    return program;
}

static char *log_of(cl_program program, cl_device_id device)
{
    size_t size = 0;
    char *log;

    if (!device)
        below.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id), &device, NULL);
    below.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    log = allocate(size + 1);
    below.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

/* Only the compiler knows which overloads a program uses, and its log tells. */
static void strike_compiler(cl_program program, cl_device_id device)
{
    char *log = log_of(program, device);

    for (size_t i = 0; i < chosen_count; i++) {
        if (!mentions(log, PLANTED_ERROR "%s.", chosen[i]))
            continue;
        testify("struck", chosen[i]->name);
        if (chosen[i]->action == ABORT_COMPILER)
            abort();
        while (chosen[i]->action == HANG_COMPILER)
            pause();
    }
    free(log);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *user)
{
    char *more_options;
    size_t length;
    FILE *text = open_text(&more_options, &length);
    cl_int error;

    fputs(options ? options : "", text);
    for (size_t i = 0; options && i < chosen_count; i++)
        if (chosen[i]->build_option && strstr(options, chosen[i]->build_option))
            fputs(" -D" HAS_OPTION_MACRO "=1", text);
    fclose(text);
    error = below.clBuildProgram(program, count, devices, more_options, notify, user);
    free(more_options);
    if (error == CL_BUILD_PROGRAM_FAILURE)
        strike_compiler(program, count ? devices[0] : NULL);
    return error;
}

static char *source_of_kernel(cl_kernel kernel)
{
    cl_program program = NULL;

    below.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    return source_of(program);
}

static bool is_victim(cl_kernel kernel, const struct fault *fault)
{
    char name[128] = "";
    bool is_marked;
    char *source;

    if (fault->kernel) {
        below.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
        return !strncmp(name, fault->kernel, strlen(fault->kernel));
    }
    source = source_of_kernel(kernel);
    is_marked = mentions(source, MARK_FORMAT, fault);
    free(source);
    return is_marked;
}

static bool is_in_company(cl_kernel kernel)
{
    char *source = source_of_kernel(kernel);
    bool is_fused = strstr(source, "switch (selector)");

    free(source);
    return is_fused;
}

static enum action action_on(cl_kernel kernel)
{
    for (size_t i = 0; i < chosen_count; i++) {
        const struct fault *fault = chosen[i];
        unsigned number;

        if (fault->action < ARM_LAUNCH || !is_victim(kernel, fault))
            continue;
        if (fault->action == ABORT_IN_COMPANY && !is_in_company(kernel))
            continue;
        number = atomic_fetch_add(&launches[i], 1) + 1;
        if (number == clv_max(fault->launch, 1))
            testify("struck", fault->name);
        if (!fault->launch || number == fault->launch)
            return fault->action;
    }
    return WRONG_CODE;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group,
                     cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    switch (is_context_lost ? LOSE_CONTEXT : action_on(kernel)) {
    case ARM_LAUNCH: /* a second dimension of one is a signal that changes nothing else */
        return below.clEnqueueNDRangeKernel(
            queue, kernel, 2, (size_t[]){ offset ? *offset : 0, 0 }, (size_t[]){ *items, 1 },
            group ? (size_t[]){ *group, 1 } : NULL, wait_count, waits, event);
    case DROP_LAUNCH:
        return below.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
    case REFUSE_LAUNCH:
        return CL_INVALID_OPERATION;
    case STARVE_LAUNCH:
        return CL_OUT_OF_RESOURCES;
    case ABORT_IN_COMPANY:
        abort();
    case LOSE_CONTEXT:
        is_context_lost = true;
        return CL_INVALID_COMMAND_QUEUE;
    default:
        return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group,
                                            wait_count, waits, event);
    }
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, const void *from, cl_uint wait_count, const cl_event *waits,
                           cl_event *event)
{
    return is_context_lost ? CL_INVALID_COMMAND_QUEUE
                           : below.clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, from,
                                                        wait_count, waits, event);
}

static cl_int release_context(cl_context context)
{
    for (size_t i = 0; i < chosen_count; i++) {
        if (chosen[i]->action == ABORT_CLOSING)
            abort();
        while (chosen[i]->action == HANG_CLOSING)
            pause();
    }
    return below.clReleaseContext(context);
}

static void choose(const char *name, size_t length)
{
    for (size_t i = 0; i < fault_count && chosen_count < MOST_FAULTS; i++) {
        if (strlen(faults[i].name) == length && !strncmp(faults[i].name, name, length)) {
            chosen[chosen_count++] = &faults[i];
            return;
        }
    }
    give_up("CLVERIFY_FAULT has an unknown name (list_faults lists them) at", name);
}

void install_faults(cl_icd_dispatch *table, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        choose(names, length);
    }
    below = *table;
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clReleaseContext = release_context;
}
