/* Keeps a context and its built programs, for tests that repeat one run thousands of times. */
#include "layer.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct kept_program {
    struct kept_program *next;
    char *source;
    cl_program program;
    bool is_built;
};

static cl_icd_dispatch below;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_on;
static cl_context kept_context;
static struct kept_program *kept_programs;

void layer_reuse_programs(void)
{
    is_on = true;
}

static cl_context
create_context(const cl_context_properties *properties, cl_uint count, const cl_device_id *devices,
               void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *user,
               cl_int *error)
{
    if (!is_on)
        return below.clCreateContext(properties, count, devices, notify, user, error);
    if (!kept_context) /* without the callback, which it would outlive */
        kept_context = below.clCreateContext(properties, count, devices, NULL, NULL, NULL);
    *error = below.clRetainContext(kept_context);
    return kept_context;
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    struct kept_program *kept;
    char *source;

    if (!is_on)
        return below.clCreateProgramWithSource(context, count, strings, lengths, error);
    source = join_source(count, strings, lengths);
    pthread_mutex_lock(&lock);
    for (kept = kept_programs; kept && strcmp(kept->source, source) != 0;)
        kept = kept->next;
    if (kept) {
        free(source);
    } else {
        kept = allocate(sizeof *kept);
        kept->next = kept_programs;
        kept->source = source;
        kept->program = below.clCreateProgramWithSource(context, count, strings, lengths, NULL);
        kept_programs = kept;
    }
    pthread_mutex_unlock(&lock);
    *error = below.clRetainProgram(kept->program);
    return kept->program;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                            void *user)
{
    cl_int error = CL_SUCCESS;

    if (!is_on)
        return below.clBuildProgram(program, count, devices, options, notify, user);
    pthread_mutex_lock(&lock);
    for (struct kept_program *kept = kept_programs; kept; kept = kept->next) {
        if (kept->program != program || kept->is_built)
            continue;
        error = below.clBuildProgram(program, count, devices, options, notify, user);
        kept->is_built = error == CL_SUCCESS;
    }
    pthread_mutex_unlock(&lock);
    return error;
}

void install_reuse(cl_icd_dispatch *table)
{
    below = *table;
    table->clCreateContext = create_context;
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
}
