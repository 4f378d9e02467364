/* The sizes of images, and images as arguments. */
#include "families/image/image.h"

#include "device/driver.h"
#include "engine/language.h"

enum { GROUP = 16 };

static uint32_t axes_of(const struct clv_image_type *type)
{
    return type->dimensions + type->is_array;
}

static struct clv_image_extent extent_of(const struct clv_image_type *type, const size_t sizes[3],
                                         size_t padding)
{
    struct clv_image_extent extent = { .steps = { 1 } };

    for (size_t axis = 0; axis < 3; axis++) {
        extent.sizes[axis] = axis < axes_of(type) ? sizes[axis] : 1;
        extent.steps[axis + 1] =
            extent.steps[axis] * (extent.sizes[axis] + (axis + 1 < axes_of(type) ? padding : 0));
    }
    return extent;
}

struct clv_image_extent clv_small_extent(const struct clv_image_type *type,
                                         enum clv_image_extent_kind kind)
{
    return kind != CLV_EVEN_EXTENT
               ? extent_of(type, (const size_t[]){ 13, 5, 6 }, kind == CLV_PADDED_EXTENT ? 2 : 0)
               : extent_of(type, (const size_t[]){ 8, 4, 2 }, 0);
}

/* Within the least limits of OpenCL 1.2. */
struct clv_image_extent clv_large_extent(const struct clv_image_case *own, size_t texels)
{
    size_t widest = own->base.settings->device->info.embedded ? 2048 : 8192,
           axes = axes_of(own->type);
    size_t width = (size_t)clv_min(texels, axes == 1 ? widest : axes == 2 ? 512 : 64);

    width = axes > 1 && width == texels ? width / 4 : width;
    return extent_of(
        own->type,
        (const size_t[]){ width,
                          axes == 2 ? texels / width : (size_t)clv_min(texels / width / 2, 32),
                          (size_t)clv_max(texels / width / 32, 2) },
        0);
}

void clv_locate_texel(const struct clv_image_extent *extent, size_t number, int32_t coordinates[4])
{
    for (size_t axis = 0; axis < 3; number /= extent->sizes[axis++])
        coordinates[axis] = (int32_t)(number % extent->sizes[axis]);
    coordinates[3] = 7; /* which is ignored */
}

size_t clv_texel_place(const struct clv_image_extent *extent, const int32_t coordinates[3])
{
    return (size_t)coordinates[0] + (size_t)coordinates[1] * extent->steps[1] +
           (size_t)coordinates[2] * extent->steps[2];
}

static cl_image_format code_of(struct clv_format format)
{
    return (cl_image_format){ format.order->code, format.type->code };
}

void clv_add_image_argument(const struct clv_image_case *own, struct clv_format format,
                            const struct clv_image_extent *extent, enum clv_direction direction,
                            struct clv_job *job)
{
    const struct clv_image_type *type = own->type;
    size_t bytes = (size_t)clv_texel_elements(format) * clv_type_size(format.type->element),
           last = axes_of(type) - 1;
    const cl_image_desc description = {
        .image_type = type->code,
        .image_width = extent->sizes[0],
        .image_height = type->dimensions > 1 ? extent->sizes[1] : 0,
        .image_depth = type->dimensions > 2 ? extent->sizes[2] : 0,
        .image_array_size = type->is_array ? extent->sizes[last] : 0,
        .image_row_pitch = extent->steps[1] * bytes,
        .image_slice_pitch =
            type->is_array || type->dimensions > 2 ? extent->steps[last] * bytes : 0,
    };

    clv_job_add_image(job, direction, format.type->element,
                      extent->steps[3] * clv_texel_elements(format),
                      (struct clv_image){ code_of(format), description });
}

clv_status clv_is_format_listed(const struct clv_image_case *own, struct clv_format format,
                                enum clv_direction direction, bool *is_listed)
{
    static const cl_mem_flags access[] = { [CLV_IN] = CL_MEM_READ_ONLY,
                                           [CLV_OUT] = CL_MEM_WRITE_ONLY,
                                           [CLV_IN_OUT] = CL_MEM_KERNEL_READ_AND_WRITE };

    return clv_lists_image_format(own->base.settings->driver, own->type->code, access[direction],
                                  code_of(format), is_listed);
}

void clv_declare_image(struct clv_job_request *request, enum clv_direction direction)
{
    static const char *const access[] = {
        [CLV_IN] = "read_only", [CLV_OUT] = "write_only", [CLV_IN_OUT] = "read_write"
    };
    const struct clv_image_case *own = (const struct clv_image_case *)request->subject;
    const struct clv_device *device = own->base.settings->device;

    clv_write_type_pragma(&request->preamble, device, own->lane_type);
    if (direction & CLV_OUT && own->type->dimensions == 3)
        clv_write_extension_pragma(&request->preamble, device, "cl_khr_3d_image_writes");
    if (direction & CLV_OUT && own->format.order->is_srgb)
        clv_write_extension_pragma(&request->preamble, device, "cl_khr_srgb_image_writes");
    if (clv_is_depth(own->format))
        clv_write_extension_pragma(&request->preamble, device, "cl_khr_depth_images");
    clv_text_add(&request->parameters, "__%s image%s%s_t image", access[direction], own->type->name,
                 clv_is_depth(own->format) ? "_depth" : "");
}

const char *clv_coordinate_swizzle(const struct clv_image_type *type)
{
    return axes_of(type) == 1 ? ".x" : axes_of(type) == 2 ? ".xy" : "";
}

struct clv_range clv_image_range(const struct clv_job_request *request, size_t items)
{
    return clv_linear_range((size_t)clv_round_up(items, GROUP),
                            (size_t)clv_floor_power_of_two(clv_min(request->largest_group, GROUP)));
}
