#include "device/image.h"

#include <stdlib.h>

clv_status clv_lists_image_format(const struct clv_driver *driver, cl_mem_object_type type,
                                  cl_mem_flags access, cl_image_format format, bool *is_listed)
{
    cl_image_format *formats;
    cl_uint count = 0;
    clv_status status;

    *is_listed = false;
    CLV_TRY(CLV_REQUIRE_ENTRY_POINT(&driver->cl, clGetSupportedImageFormats));
    CLV_TRY(CLV_CALL(&driver->cl, clGetSupportedImageFormats, driver->context, access, type, 0,
                     NULL, &count));
    if (!count)
        return CLV_OK;
    formats = calloc(count, sizeof *formats);
    if (!formats)
        return clv_out_of_memory();
    status = CLV_CALL(&driver->cl, clGetSupportedImageFormats, driver->context, access, type, count,
                      formats, NULL);
    for (size_t i = 0; i < count; i++)
        *is_listed |= formats[i].image_channel_order == format.image_channel_order &&
                      formats[i].image_channel_data_type == format.image_channel_data_type;
    free(formats);
    return status;
}

void clv_image_region(const struct clv_image *image, size_t region[3])
{
    const cl_image_desc *description = &image->description;

    region[0] = description->image_width;
    region[1] = (size_t)clv_max(description->image_height, 1);
    region[2] = (size_t)clv_max(description->image_depth, 1);
    if (description->image_array_size)
        region[description->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 1 : 2] =
            description->image_array_size;
}

clv_status clv_image_create(const struct clv_connection *connection, const struct clv_image *image,
                            cl_mem_flags access, void *texels, struct clv_image_handle *handle)
{
    cl_context context = connection->driver->context;
    cl_image_desc description = image->description;
    cl_int error;

    CLV_TRY(CLV_REQUIRE_ENTRY_POINT(connection->cl, clCreateImage));
    if (description.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        handle->buffer = description.buffer = connection->cl->clCreateBuffer(
            context, CL_MEM_COPY_HOST_PTR, description.image_row_pitch, texels, &error);
        CLV_TRY(clv_opencl_check("clCreateBuffer", error));
        description.image_row_pitch = 0;
        texels = NULL;
    }
    handle->image =
        connection->cl->clCreateImage(context, access | (texels ? CL_MEM_COPY_HOST_PTR : 0),
                                      &image->format, &description, texels, &error);
    return clv_opencl_check("clCreateImage", error);
}

clv_status clv_image_read(const struct clv_queue *queue, const struct clv_image *image,
                          cl_mem handle, void *texels)
{
    size_t origin[3] = { 0 }, region[3];

    clv_image_region(image, region);
    CLV_TRY(CLV_REQUIRE_ENTRY_POINT(queue->connection->cl, clEnqueueReadImage));
    return CLV_CALL(queue->connection->cl, clEnqueueReadImage, queue->handle, handle, CL_TRUE,
                    origin, region, image->description.image_row_pitch,
                    image->description.image_slice_pitch, texels, 0, NULL, NULL);
}

void clv_image_release(const struct clv_connection *connection, struct clv_image_handle *handle)
{
    if (handle->image)
        connection->cl->clReleaseMemObject(handle->image);
    if (handle->buffer)
        connection->cl->clReleaseMemObject(handle->buffer);
    *handle = (struct clv_image_handle){ 0 };
}

clv_status clv_sampler_create(const struct clv_connection *connection,
                              const struct clv_sampling *sampling, cl_sampler *handle)
{
    cl_int error;

    CLV_TRY(CLV_REQUIRE_ENTRY_POINT(connection->cl, clCreateSampler));
    CLV_TRY(CLV_REQUIRE_ENTRY_POINT(connection->cl, clReleaseSampler));
    *handle = connection->cl->clCreateSampler(connection->driver->context, sampling->is_normalized,
                                              sampling->addressing, sampling->filter, &error);
    return clv_opencl_check("clCreateSampler", error);
}

void clv_sampler_release(const struct clv_connection *connection, cl_sampler *handle)
{
    if (*handle)
        connection->cl->clReleaseSampler(*handle);
    *handle = NULL;
}
