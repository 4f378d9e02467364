/* A device with extensions that no tested driver has. They are supplied as macros. */
#include "pose.h"

#include <stdlib.h>
#include <string.h>

static cl_icd_dispatch below;

static const char arithmetic[] =
    "#define POSE_SUM(x, end, identity, step) ({ __typeof__((x) + 0) own = (x), sum = identity, v; "
    "uint wide = get_local_size(0), high = get_local_size(1), all = wide * high * "
    "get_local_size(2), here = get_local_linear_id(); "
    "for (uint k = 0; k < all; k++) { v = work_group_broadcast(own, k % wide, k / wide % high, k / "
    "wide / high); "
    "sum = k < (end) ? (step) : sum; } sum; })\n";

static const char *const kinds[][2] = { { "reduce", "all" },
                                        { "scan_inclusive", "here + 1" },
                                        { "scan_exclusive", "here" } };

static const char *const operations[][2] = {
    { "mul", "1, sum * v" },
    { "and", "-1, sum & v" },
    { "or", "0, sum | v" },
    { "xor", "0, sum ^ v" },
    { "logical_and", "1, sum && v" },
    { "logical_or", "0, sum || v" },
    { "logical_xor", "0, !sum != !v" },
};

static const char copies[] =
    "#define async_work_group_copy_3D3D(to, to_at, from, from_at, bytes, wide, high, deep, "
    "from_line, from_plane, to_line, to_plane, event) ({ "
    "for (uint k = get_local_id(0); k < bytes * wide * high * deep; k += get_local_size(0)) { "
    "uint x = k % (bytes * wide), y = k / (bytes * wide) % high, z = k / (bytes * wide) / high; "
    "to[(to_at + y * to_line + z * to_plane) * bytes + x] = from[(from_at + y * from_line + z * "
    "from_plane) * bytes + x]; } "
    "barrier(CLK_LOCAL_MEM_FENCE); async_work_group_copy(to, from, 0, event); })\n"
    "#define async_work_group_copy_2D2D(to, to_at, from, from_at, bytes, wide, high, from_line, "
    "to_line, event) "
    "async_work_group_copy_3D3D(to, to_at, from, from_at, bytes, wide, high, 1, from_line, 0, "
    "to_line, 0, event)\n"
    "#define async_work_group_copy_fence(flags) barrier(flags)\n";

/* For images that the driver takes to be CL_RGBA. */
static const char srgb[] =
    "void pose_write(__write_only image2d_t image, int2 at, float4 colour)\n{\n"
    "    float3 c = clamp(select(colour.xyz, (float3)0, isnan(colour.xyz)), 0.0f, 1.0f);\n"
    "    write_imagef(image, at, (float4)(select(1.055f * powr(c, 1 / 2.4f) - 0.055f, 12.92f * c, "
    "c < 0.0031308f), colour.w));\n}\n"
    "#undef write_imagef\n#define write_imagef pose_write\n";

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    char *source = join_source(count, strings, lengths), *whole;
    size_t length;
    FILE *text = open_text(&whole, &length);
    cl_program program;

    fprintf(text, "%s%s%s", arithmetic, copies,
            strstr(source, "cl_khr_srgb_image_writes") ? srgb : "");
    for (size_t i = 0; i < CLV_COUNT_OF(kinds) * CLV_COUNT_OF(operations); i++) {
        const char *const *kind = kinds[i % CLV_COUNT_OF(kinds)],
                          *const *operation = operations[i / CLV_COUNT_OF(kinds)];

        fprintf(text, "#define work_group_%s_%s(x) POSE_SUM(x, %s, %s)\n", kind[0], operation[0],
                kind[1], operation[1]);
    }
    fputs(source, text);
    fclose(text);
    program = below.clCreateProgramWithSource(context, 1, (const char **)&whole, NULL, error);
    free(whole);
    free(source);
    return program;
}

static cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                           cl_uint room, cl_image_format *formats, cl_uint *count)
{
    (void)context;
    if (formats && room)
        *formats = (cl_image_format){ CL_sRGBA, CL_UNORM_INT8 };
    if (count)
        *count = flags == CL_MEM_WRITE_ONLY && type == CL_MEM_OBJECT_IMAGE2D;
    return CL_SUCCESS;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *description, void *texels, cl_int *error)
{
    return below.clCreateImage(context, flags,
                               &(cl_image_format){ CL_RGBA, format->image_channel_data_type },
                               description, texels, error);
}

void install_extensions(cl_icd_dispatch *table)
{
    below = *table;
    table->clCreateProgramWithSource = create_program;
    table->clGetSupportedImageFormats = list_formats;
    table->clCreateImage = create_image;
}
