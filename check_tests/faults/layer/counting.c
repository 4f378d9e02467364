/* Counts calls, to fail any one of them, and objects, to find leaks. */
#include "layer.h"

#include <stdatomic.h>
#include <string.h>

static cl_icd_dispatch below;
static atomic_uint_fast64_t calls;
static atomic_long live_objects;
static const char *counted_prefix = "";
static uint64_t doomed_number;
static cl_int doomed_error;
static const char *_Atomic failed_call;

void layer_fail_call(const char *prefix, uint64_t number, int error)
{
    counted_prefix = prefix;
    calls = 0;
    failed_call = NULL;
    doomed_number = number;
    doomed_error = error;
}

const char *layer_failed_call(void)
{
    return failed_call;
}

long layer_live_objects(void)
{
    return live_objects;
}

static cl_int error_for(const char *name)
{
    if (strncmp(name, counted_prefix, strlen(counted_prefix)) != 0 || ++calls != doomed_number)
        return CL_SUCCESS;
    failed_call = name;
    return doomed_error;
}

#define LIST(...) __VA_ARGS__

#define PLAIN(name, parameters, arguments)                                                         \
    static cl_int counted_##name parameters                                                        \
    {                                                                                              \
        cl_int error = error_for(#name);                                                           \
        return error ? error : below.name arguments;                                               \
    }

#define WAIT_PARAMETERS cl_uint wait_count, const cl_event *waits, cl_event *event

#define COMMAND(name, parameters, arguments)                                                       \
    static cl_int counted_##name(cl_command_queue queue, LIST parameters, WAIT_PARAMETERS)         \
    {                                                                                              \
        cl_int error = error_for(#name);                                                           \
        if (!error)                                                                                \
            error = below.name(queue, LIST arguments, wait_count, waits, event);                   \
        live_objects += event && !error;                                                           \
        return error;                                                                              \
    }

#define MAKER(type, name, parameters, arguments, objects_made)                                     \
    static type counted_##name(LIST parameters, cl_int *error_out)                                 \
    {                                                                                              \
        cl_int error = error_for(#name);                                                           \
        type made = error ? NULL : below.name(LIST arguments, &error);                             \
        live_objects += error ? 0 : (objects_made);                                                \
        if (error_out)                                                                             \
            *error_out = error;                                                                    \
        return made;                                                                               \
    }

/* A caller can do nothing about a release that fails, so the object goes all the same. */
#define RELEASE(name, type)                                                                        \
    static cl_int counted_##name(type object)                                                      \
    {                                                                                              \
        cl_int error = below.name(object);                                                         \
        live_objects -= !error;                                                                    \
        return error ? error : error_for(#name);                                                   \
    }

#define QUERY(name, parameters, arguments)                                                         \
    PLAIN(name, (LIST parameters, cl_uint query, size_t room, void *out, size_t *size),            \
          (LIST arguments, query, room, out, size))

typedef void(CL_CALLBACK *on_message)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *on_build)(cl_program, void *);
typedef void(CL_CALLBACK *on_event)(cl_event, cl_int, void *);

/* clang-format off */
PLAIN(clGetPlatformIDs, (cl_uint room, cl_platform_id *ids, cl_uint *count), (room, ids, count))
PLAIN(clGetDeviceIDs,
      (cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids, cl_uint *count),
      (id, type, room, ids, count))
PLAIN(clFlush, (cl_command_queue queue), (queue))
PLAIN(clFinish, (cl_command_queue queue), (queue))
PLAIN(clBuildProgram,
      (cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
       on_build notify, void *user),
      (program, count, ids, options, notify, user))
PLAIN(clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value),
      (kernel, index, size, value))
PLAIN(clSetUserEventStatus, (cl_event event, cl_int status), (event, status))
PLAIN(clSetEventCallback, (cl_event event, cl_int status, on_event notify, void *user),
      (event, status, notify, user))
PLAIN(clWaitForEvents, (cl_uint count, const cl_event *events), (count, events))

QUERY(clGetPlatformInfo, (cl_platform_id id), (id))
QUERY(clGetDeviceInfo, (cl_device_id id), (id))
QUERY(clGetProgramBuildInfo, (cl_program program, cl_device_id id), (program, id))
QUERY(clGetKernelWorkGroupInfo, (cl_kernel kernel, cl_device_id id), (kernel, id))
QUERY(clGetEventProfilingInfo, (cl_event event), (event))

COMMAND(clEnqueueWriteBuffer, (cl_mem buffer, cl_bool blocks, size_t at, size_t size, const void *from),
        (buffer, blocks, at, size, from))
COMMAND(clEnqueueReadBuffer, (cl_mem buffer, cl_bool blocks, size_t at, size_t size, void *to),
        (buffer, blocks, at, size, to))
COMMAND(clEnqueueFillBuffer, (cl_mem buffer, const void *pattern, size_t step, size_t at, size_t size),
        (buffer, pattern, step, at, size))
COMMAND(clEnqueueUnmapMemObject, (cl_mem buffer, void *mapped), (buffer, mapped))
COMMAND(clEnqueueNDRangeKernel,
        (cl_kernel kernel, cl_uint dimensions, const size_t *at, const size_t *items, const size_t *group),
        (kernel, dimensions, at, items, group))

MAKER(cl_context, clCreateContext,
      (const cl_context_properties *properties, cl_uint count, const cl_device_id *ids,
       on_message notify, void *user),
      (properties, count, ids, notify, user), 1)
MAKER(cl_command_queue, clCreateCommandQueue,
      (cl_context context, cl_device_id id, cl_command_queue_properties properties),
      (context, id, properties), 1)
MAKER(cl_mem, clCreateBuffer, (cl_context context, cl_mem_flags flags, size_t size, void *host),
      (context, flags, size, host), 1)
MAKER(cl_mem, clCreateSubBuffer,
      (cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type, const void *region),
      (parent, flags, type, region), 1)
MAKER(cl_program, clCreateProgramWithSource,
      (cl_context context, cl_uint count, const char **strings, const size_t *lengths),
      (context, count, strings, lengths), 1)
MAKER(cl_kernel, clCreateKernel, (cl_program program, const char *name), (program, name), 1)
MAKER(cl_event, clCreateUserEvent, (cl_context context), (context), 1)
MAKER(void *, clEnqueueMapBuffer,
      (cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags, size_t at,
       size_t size, WAIT_PARAMETERS),
      (queue, buffer, blocks, flags, at, size, wait_count, waits, event), event != NULL)

RELEASE(clReleaseContext, cl_context)
RELEASE(clReleaseCommandQueue, cl_command_queue)
RELEASE(clReleaseMemObject, cl_mem)
RELEASE(clReleaseProgram, cl_program)
RELEASE(clReleaseKernel, cl_kernel)
RELEASE(clReleaseEvent, cl_event)
/* clang-format on */

/* From the library's own list, so that an entry point cannot be left out. */
void install_counting(cl_icd_dispatch *table)
{
    below = *table;
#define INSTALL(name) table->name = counted_##name;
    CLV_EACH_ENTRY_POINT(INSTALL)
}
