/* An OpenCL layer for Windows. CLVERIFY_MISHAP says what becomes of each launch from a program that
 * converts to uchar. */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static cl_icd_dispatch below, table;
static const char *mishap;

static int is_struck(cl_kernel kernel)
{
    static char source[1 << 20];
    cl_program program = NULL;

    below.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL);
    return !below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL) &&
           strstr(source, "convert_uchar");
}

static int recurse(volatile const char *above) /* NOLINT(misc-no-recursion) */
{
    volatile char own[1024] = { *above };

    return *above ? 0 : recurse(own) + own[1];
}

static void hold(void)
{
    FILE *file = fopen("holding", "w");

    fprintf(file, "%lu", GetCurrentProcessId());
    fclose(file);
    rename("holding", "held");
    Sleep(INFINITE);
}

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *offset, const size_t *items, const size_t *group,
                                 cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const char *now = is_struck(kernel) ? mishap : "";

    if (!strcmp(now, "fault"))
        *(volatile char *)"read-only" = 0;
    if (!strcmp(now, "overflow"))
        return recurse("");
    if (!strcmp(now, "exit"))
        exit(0);
    if (!strcmp(now, "hold"))
        hold();
    return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, wait_count,
                                        waits, event);
}

/* The text that a kernel prints changes by one letter. */
static cl_program CL_API_CALL misprint(cl_context context, cl_uint count, const char **strings,
                                       const size_t *lengths, cl_int *error)
{
    char *source = calloc(1, (lengths ? *lengths : strlen(*strings)) + 1);
    cl_program program;

    memcpy(source, *strings, lengths ? *lengths : strlen(*strings));
    for (char *at = source; (at = strstr(at, "%%"));)
        memset(at, 'x', 2);
    program = below.clCreateProgramWithSource(context, count, (const char **)&source, NULL, error);
    free(source);
    return program;
}

__declspec(dllexport) cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                            void *param_value, size_t *param_value_size_ret)
{
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof(cl_uint)))
        return CL_INVALID_VALUE;
    if (param_value)
        *(cl_uint *)param_value = CL_LAYER_API_VERSION_100;
    if (param_value_size_ret)
        *param_value_size_ret = sizeof(cl_uint);
    return CL_SUCCESS;
}

__declspec(dllexport) cl_int
    clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    *num_entries_ret = (cl_uint)min(num_entries, sizeof table / sizeof(void *));
    memcpy(&below, target_dispatch, *num_entries_ret * sizeof(void *));
    mishap = getenv("CLVERIFY_MISHAP");
    mishap = mishap ? mishap : "";
    table = below;
    if (*mishap)
        table.clEnqueueNDRangeKernel = launch;
    if (!strcmp(mishap, "misprint"))
        table.clCreateProgramWithSource = misprint;
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}

/* Intel's loader calls only this one. */
__declspec(dllexport) cl_int
    clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                              cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret,
                              const void *properties)
{
    (void)properties;
    return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
