#include "device/program_code.h"

#include <stdlib.h>

enum { MOST_DEVICES = 64 };

static clv_status make_room(struct clv_program_code *code, enum clv_code_form form, size_t size)
{
    free(code->bytes);
    code->form = form;
    code->size = size;
    code->bytes = calloc(1, size + 1);
    return code->bytes ? CLV_OK : clv_out_of_memory();
}

/* Leaves the size at 0 if the program lacks that form. */
static clv_status read_form(const struct clv_opencl *cl, cl_program program, cl_program_info query,
                            enum clv_code_form form, struct clv_program_code *code)
{
    size_t size = 0;

    if (cl->clGetProgramInfo(program, query, 0, NULL, &size) != CL_SUCCESS || size <= 1)
        return CLV_OK;
    CLV_TRY(make_room(code, form, size));
    return CLV_CALL(cl, clGetProgramInfo, program, query, size, code->bytes, NULL);
}

static clv_status read_binary(const struct clv_link *link, cl_program program,
                              struct clv_program_code *code)
{
    cl_device_id devices[MOST_DEVICES];
    size_t sizes[MOST_DEVICES], size = 0, place = 0, count;
    char *binaries[MOST_DEVICES] = { 0 };

    CLV_TRY(CLV_CALL(link->cl, clGetProgramInfo, program, CL_PROGRAM_DEVICES, sizeof devices,
                     (void *)devices, &size));
    count = size / sizeof(cl_device_id);
    while (place + 1 < count && devices[place] != link->driver->device.id)
        place++;
    CLV_TRY(CLV_CALL(link->cl, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES,
                     count * sizeof *sizes, sizes, NULL));
    if (!count || !sizes[place])
        return clv_fail(CLV_ENOTSUP, "the driver gives no code for the supplied program");
    CLV_TRY(make_room(code, CLV_CODE_BINARY, sizes[place]));
    binaries[place] = code->bytes;
    return CLV_CALL(link->cl, clGetProgramInfo, program, CL_PROGRAM_BINARIES,
                    count * sizeof(char *), (void *)binaries, NULL);
}

static clv_status read_options(const struct clv_link *link, cl_program program, char **options)
{
    cl_device_id device = link->driver->device.id;
    size_t size = 0;

    CLV_TRY(CLV_CALL(link->cl, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS, 0,
                     NULL, &size));
    *options = calloc(1, size + 1);
    if (!*options)
        return clv_out_of_memory();
    return CLV_CALL(link->cl, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS,
                    size, *options, NULL);
}

clv_status clv_program_code_read(const struct clv_link *link, cl_program program,
                                 struct clv_program_code *code)
{
    *code = (struct clv_program_code){ 0 };
    if (!link->cl->clGetProgramInfo)
        return clv_fail(CLV_ENOTSUP, "a supplied program cannot be read without clGetProgramInfo");
    CLV_TRY(read_options(link, program, &code->options));
    CLV_TRY(read_form(link->cl, program, CL_PROGRAM_SOURCE, CLV_CODE_SOURCE, code));
    if (!code->size)
        CLV_TRY(read_form(link->cl, program, CL_PROGRAM_IL, CLV_CODE_IL, code));
    return code->size ? CLV_OK : read_binary(link, program, code);
}

void clv_program_code_free(struct clv_program_code *code)
{
    free(code->bytes);
    free(code->options);
}
