/* Keeps each program's binary in the current folder, so that a second run compiles nothing. A
 * binary suits one device and one build of its driver: use a folder for each.
 *
 *     cc binary_cache.c $(pkg-config --cflags --libs clverify OpenCL) -o binary_cache
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "common.h"

#include <inttypes.h>

struct cache {
    char path[32];
    int loaded, compiled;
};

static const char *path_for(struct cache *cache, const clv_program_info *program)
{
    snprintf(cache->path, sizeof cache->path, "%016" PRIx64 ".bin", program->hash);
    return cache->path;
}

/* Leaves `*built` alone on a miss, so the library compiles the source, in the background. */
static int load(void *cache, const clv_program_info *program, cl_program *built)
{
    size_t size;
    unsigned char *binary = read_file(path_for(cache, program), &size);
    cl_program loaded = NULL;

    if (binary)
        loaded = clCreateProgramWithBinary(program->context, 1, &program->device, &size,
                                           (const unsigned char **)&binary, NULL, NULL);
    if (loaded && clBuildProgram(loaded, 0, NULL, program->build_options, NULL, NULL) == CL_SUCCESS)
        *built = loaded;
    else if (loaded)
        clReleaseProgram(loaded);
    free(binary);
    return 0;
}

static int store(void *user, const clv_program_info *program, clv_status status, const char *log)
{
    struct cache *cache = user;
    unsigned char *binary;
    size_t size = 0;

    (void)log;
    ++*(program->was_supplied ? &cache->loaded : &cache->compiled);
    if (status != CLV_OK || program->was_supplied)
        return 0;
    /* The library's own context has one device, so there is one binary. */
    clGetProgramInfo(program->built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    binary = size ? malloc(size) : NULL;
    if (binary && clGetProgramInfo(program->built, CL_PROGRAM_BINARIES, sizeof binary, &binary,
                                   NULL) == CL_SUCCESS)
        write_file(path_for(cache, program), binary, size);
    free(binary);
    return 0;
}

int main(int argc, char **argv)
{
    struct cache cache = { "", 0, 0 };
    clv_hooks hooks = CLV_HOOKS_INIT;
    int status;

    hooks.user = &cache;
    hooks.supply_program = load;
    hooks.program_built = store;
    status = verify(&hooks, argc > 1 ? argv[1] : "conversion.int_*short");
    printf("%d compiled, %d from the cache\n", cache.compiled, cache.loaded);
    return status;
}
