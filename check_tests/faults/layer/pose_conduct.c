/* A posing device computes as it claims to, and refuses whatever it does not claim. */
#include "plant.h"
#include "pose.h"
#include "tokens.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch below;
static const struct pose *pose;
static atomic_size_t bytes_in_use;

/* Volatile, since PoCL 3.1 folds this conversion wrongly for some literals. */
#define TOWARD_ZERO(source)                                                                        \
    .name = "toward-zero-from-" source, .builtin = "convert_float", .type = source,                \
    .then = "volatile " source " unfolded = x; r = convert_float_rtz(unfolded)"

static const struct fault rounding_toward_zero[] = {
    { "implicit-toward-zero", .from = "float r = /* implicit */ x",
      .to = "float r = convert_float(x)" },
    { TOWARD_ZERO("int") },
    { TOWARD_ZERO("uint") },
    { TOWARD_ZERO("long") },
    { TOWARD_ZERO("ulong") },
    { TOWARD_ZERO("double") },
};

#define FLUSH(value) "if (fabs((float)" value ") < FLT_MIN) " value " *= 0"

static const struct fault flushing[] = {
    { "flush-source", .builtin = "convert_*", .type = "float", .before = FLUSH("x") },
    { "flush-result", .builtin = "convert_float*", .type = "double", .when = "fabs(x) < FLT_MIN",
      .then = FLUSH("r") },
    { "flush-compared", .builtin = "is[eglnou]*", .type = "float", .before = FLUSH("x") },
};

static const struct fault positive_zeros[] = {
    { "positive-product", .from = "= x * y;", .to = "= x * y; r = r == 0 ? 0 : r;" },
    { "positive-sum", .from = "= x + y;", .to = "= x + y; r = r == 0 ? 0 : r;" },
};

static const struct fault quieting = { "select-quiets", .builtin = "select", .type = "float",
                                       .when = "r != r",
                                       .then = "r = as_float(as_uint((float)r) | 0x400000)" };

static bool uses_type(const char *source, const char *const *globs)
{
    for (struct word word = { source, 0 }; next_word(&word);)
        for (const char *const *glob = globs; *glob; glob++)
            if (word_matches(word, *glob))
                return true;
    return false;
}

static const char *missing_type(const char *source)
{
    static const char *const longs[] = {
        "long", "ulong", "*_long", "*_ulong", "cl_khr_int_*", NULL
    };
    static const char *const doubles[] = { "double", "*_double", "cl_khr_fp", NULL };

    if (pose->lacks_local_float_atomics && strstr(source, "volatile atomic_float *"))
        return "a generic pointer to atomic_float";
    if (pose->lacks_long && uses_type(source, longs))
        return "long";
    return pose->lacks_double && uses_type(source, doubles) ? "double" : NULL;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    char *source = join_source(count, strings, lengths);
    const char *missing = missing_type(source);
    const char *parts[] = { missing ? "#error this device lacks a type\n" : "\n", NULL };
    cl_program program;

    if (missing)
        testify("refused", missing);
    for (size_t i = 0; pose->rounds_to_zero && i < CLV_COUNT_OF(rounding_toward_zero); i++)
        plant(&rounding_toward_zero[i], &source);
    for (size_t i = 0; pose->flushes && i < CLV_COUNT_OF(flushing); i++)
        plant(&flushing[i], &source);
    for (size_t i = 0; pose->gives_positive_zeros && i < CLV_COUNT_OF(positive_zeros); i++)
        if (plant(&positive_zeros[i], &source))
            testify("planted", positive_zeros[i].name);
    if (pose->quiets_nans && plant(&quieting, &source))
        testify("planted", quieting.name);
    parts[1] = source;
    program = below.clCreateProgramWithSource(context, 2, parts, NULL, error);
    free(source);
    return program;
}

static bool has_source(cl_program program)
{
    size_t size = 0;

    below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    return size > 1;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *user)
{
    const char *given = options ? options : "";
    char *all_options;
    size_t length;
    FILE *text;
    cl_int error;

    if (pose->lacks_compiler && has_source(program))
        return refuse("a build", CL_COMPILER_NOT_AVAILABLE);
    if (pose->refuses_options && strstr(given, "-cl-"))
        return CL_INVALID_BUILD_OPTIONS;
    if (!pose->is_opencl_1_1)
        return below.clBuildProgram(program, count, devices, options, notify, user);
    if (strstr(given, "-cl-std=") && !strstr(given, "-cl-std=CL1.1"))
        return refuse("a language from after OpenCL C 1.1", CL_INVALID_BUILD_OPTIONS);
    text = open_text(&all_options, &length);
    fprintf(text, "%s -cl-std=CL1.1", given);
    fclose(text);
    error = below.clBuildProgram(program, count, devices, all_options, notify, user);
    free(all_options);
    return error;
}

static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                   size_t offset, size_t size, cl_uint wait_count, const cl_event *waits,
                   cl_event *event)
{
    if (pose->is_opencl_1_1)
        return refuse("clEnqueueFillBuffer", CL_INVALID_OPERATION);
    return below.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, wait_count,
                                     waits, event);
}

static void *give_nothing(cl_int error, cl_int *error_out)
{
    if (error_out)
        *error_out = error;
    return NULL;
}

static void *map(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                 size_t offset, size_t size, cl_uint wait_count, const cl_event *waits,
                 cl_event *event, cl_int *error)
{
    if (pose->is_opencl_1_1 && flags & CL_MAP_WRITE_INVALIDATE_REGION)
        return give_nothing(refuse("CL_MAP_WRITE_INVALIDATE_REGION", CL_INVALID_VALUE), error);
    return below.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, wait_count, waits,
                                    event, error);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *error)
{
    cl_mem buffer;

    if (size > LITTLE_BUFFER)
        return give_nothing(refuse("too big a buffer", CL_INVALID_BUFFER_SIZE), error);
    if (bytes_in_use + size > LITTLE_MEMORY)
        return give_nothing(refuse("too many buffers", CL_MEM_OBJECT_ALLOCATION_FAILURE), error);
    buffer = below.clCreateBuffer(context, flags, size, host, error);
    bytes_in_use += buffer ? size : 0;
    return buffer;
}

/* Takes each release for the last, which holds for a program that never retains a buffer. */
static cl_int release_buffer(cl_mem buffer)
{
    cl_mem_object_type type = 0;
    cl_mem parent = NULL;
    size_t size = 0;

    below.clGetMemObjectInfo(buffer, CL_MEM_TYPE, sizeof type, &type, NULL);
    below.clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), &parent, NULL);
    below.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    bytes_in_use -= parent || type != CL_MEM_OBJECT_BUFFER ? 0 : size;
    return below.clReleaseMemObject(buffer);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                     const size_t *offset, const size_t *items, const size_t *group,
                     cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    static const size_t ones[] = { 1, 1, 1 };
    cl_ulong local_bytes = 0;

    below.clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                   &local_bytes, NULL);
    if (pose->has_little_memory && local_bytes > LITTLE_LOCAL_MEMORY)
        return refuse("too much local memory", CL_OUT_OF_RESOURCES);
    for (cl_uint i = 0; pose->has_groups_of_one && group && i < dimensions; i++)
        if (group[i] != 1)
            return refuse("too big a work-group", CL_INVALID_WORK_GROUP_SIZE);
    return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items,
                                        pose->has_groups_of_one ? ones : group, wait_count, waits,
                                        event);
}

static cl_int refuse_callback(cl_event event, cl_int status,
                              void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *user)
{
    (void)event, (void)status, (void)notify, (void)user;
    return refuse("a callback", CL_INVALID_OPERATION);
}

void install_conduct(cl_icd_dispatch *table, const struct pose *chosen)
{
    pose = chosen;
    below = *table;
    table->clCreateProgramWithSource = create_program;
    table->clEnqueueFillBuffer = fill;
    table->clEnqueueMapBuffer = map;
    table->clEnqueueNDRangeKernel = launch;
    table->clBuildProgram = build_program;
    if (pose->refuses_callbacks)
        table->clSetEventCallback = refuse_callback;
    if (pose->has_little_memory) {
        table->clCreateBuffer = create_buffer;
        table->clReleaseMemObject = release_buffer;
    }
}
