#include "device/buffer.h"

#include "device/event_transfer.h"

#include <string.h>

static clv_status create(const struct clv_link *link, cl_mem_flags flags, size_t size,
                         cl_mem *handle)
{
    cl_int error;

    *handle = link->cl->clCreateBuffer(link->driver->context, CL_MEM_READ_WRITE | flags, size, NULL,
                                       &error);
    return clv_opencl_check("clCreateBuffer", error);
}

static clv_status create_sub_buffer(const struct clv_link *link, struct clv_buffer *buffer,
                                    size_t size)
{
    cl_buffer_region region = {
        (size_t)clv_max(link->driver->device.base_alignment_bits / 8, sizeof(cl_long16)), size
    };
    cl_int error;

    CLV_TRY(create(link, 0, region.origin + size, &buffer->parent));
    buffer->handle = link->cl->clCreateSubBuffer(buffer->parent, CL_MEM_READ_WRITE,
                                                 CL_BUFFER_CREATE_TYPE_REGION, &region, &error);
    return clv_opencl_check("clCreateSubBuffer", error);
}

clv_status clv_buffer_reserve(const struct clv_queue *queue, struct clv_buffer *buffer,
                              clv_transfer way, size_t size)
{
    if (size <= buffer->capacity && way == buffer->way)
        return CLV_OK;
    clv_buffer_release(queue, buffer);
    CLV_TRY(clv_link_check(queue->link));
    if (way == CLV_TRANSFER_SUB_BUFFER)
        CLV_TRY(create_sub_buffer(queue->link, buffer, size));
    else
        CLV_TRY(create(queue->link, way == CLV_TRANSFER_HOST_PTR ? CL_MEM_ALLOC_HOST_PTR : 0, size,
                       &buffer->handle));
    buffer->capacity = size;
    buffer->way = way;
    return CLV_OK;
}

void clv_buffer_release(const struct clv_queue *queue, struct clv_buffer *buffer)
{
    if (buffer->mapped)
        queue->link->cl->clEnqueueUnmapMemObject(queue->handle, buffer->handle, buffer->mapped, 0,
                                                 NULL, NULL);
    if (buffer->handle)
        queue->link->cl->clReleaseMemObject(buffer->handle);
    if (buffer->parent)
        queue->link->cl->clReleaseMemObject(buffer->parent);
    *buffer = (struct clv_buffer){ 0 };
}

static bool is_mapped_way(clv_transfer way)
{
    return way == CLV_TRANSFER_MAP || way == CLV_TRANSFER_HOST_PTR;
}

clv_status clv_buffer_write(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                            const void *data, size_t size)
{
    CLV_TRY(clv_link_check(queue->link));
    if (buffer->way == CLV_TRANSFER_EVENT)
        return clv_write_behind_user_event(queue, buffer->handle, offset, data, size);
    if (!is_mapped_way(buffer->way))
        return CLV_CALL(queue->link->cl, clEnqueueWriteBuffer, queue->handle, buffer->handle,
                        CL_TRUE, offset, size, data, 0, NULL, NULL);
    CLV_TRY(clv_buffer_map(queue, buffer, offset, size, CL_MAP_WRITE));
    memcpy(buffer->mapped, data, size);
    return clv_buffer_unmap(queue, buffer);
}

clv_status clv_buffer_read(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                           void *data, size_t size)
{
    CLV_TRY(clv_link_check(queue->link));
    if (buffer->way == CLV_TRANSFER_EVENT)
        return clv_read_with_callback(queue, buffer->handle, offset, data, size);
    if (!is_mapped_way(buffer->way))
        return CLV_CALL(queue->link->cl, clEnqueueReadBuffer, queue->handle, buffer->handle,
                        CL_TRUE, offset, size, data, 0, NULL, NULL);
    CLV_TRY(clv_buffer_map(queue, buffer, offset, size, CL_MAP_READ));
    memcpy(data, buffer->mapped, size);
    return clv_buffer_unmap(queue, buffer);
}

clv_status clv_buffer_fill(const struct clv_queue *queue, struct clv_buffer *buffer,
                           const void *pattern, size_t pattern_size, size_t size)
{
    CLV_TRY(clv_link_check(queue->link));
    return CLV_CALL(queue->link->cl, clEnqueueFillBuffer, queue->handle, buffer->handle, pattern,
                    pattern_size, 0, size, 0, NULL, NULL);
}

clv_status clv_buffer_map(const struct clv_queue *queue, struct clv_buffer *buffer, size_t offset,
                          size_t size, cl_map_flags access)
{
    cl_int error;
    void *mapped;

    CLV_TRY(clv_link_check(queue->link));
    mapped = queue->link->cl->clEnqueueMapBuffer(queue->handle, buffer->handle, CL_TRUE, access,
                                                 offset, size, 0, NULL, NULL, &error);
    CLV_TRY(clv_opencl_check("clEnqueueMapBuffer", error));
    if (!mapped)
        return clv_fail(CLV_EOPENCL, "clEnqueueMapBuffer succeeded, but gave NULL");
    buffer->mapped = mapped;
    return CLV_OK;
}

clv_status clv_buffer_unmap(const struct clv_queue *queue, struct clv_buffer *buffer)
{
    if (buffer->mapped)
        CLV_TRY(CLV_CALL(queue->link->cl, clEnqueueUnmapMemObject, queue->handle, buffer->handle,
                         buffer->mapped, 0, NULL, NULL));
    buffer->mapped = NULL;
    return CLV_OK;
}
