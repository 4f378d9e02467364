/* Images and samplers. */
#ifndef CLV_DEVICE_IMAGE_H
#define CLV_DEVICE_IMAGE_H

#include "device/queue.h"

struct clv_image {
    cl_image_format format;
    cl_image_desc description; /* its pitches are those of the host's copy */
};

struct clv_image_handle {
    cl_mem image, buffer;
};

struct clv_sampling {
    cl_bool is_normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};

/* `access` is one cl_mem_flags bit. */
clv_status clv_lists_image_format(const struct clv_driver *driver, cl_mem_object_type type,
                                  cl_mem_flags access, cl_image_format format, bool *is_listed);

/* All of it, as clEnqueueReadImage() counts. */
void clv_image_region(const struct clv_image *image, size_t region[3]);

/* It starts as a copy of `texels`. One of the type IMAGE1D_BUFFER gets a buffer. */
clv_status clv_image_create(const struct clv_connection *connection, const struct clv_image *image,
                            cl_mem_flags access, void *texels, struct clv_image_handle *handle);
clv_status clv_image_read(const struct clv_queue *queue, const struct clv_image *image,
                          cl_mem handle, void *texels);
void clv_image_release(const struct clv_connection *connection, struct clv_image_handle *handle);

clv_status clv_sampler_create(const struct clv_connection *connection,
                              const struct clv_sampling *sampling, cl_sampler *handle);
void clv_sampler_release(const struct clv_connection *connection, cl_sampler *handle);

#endif
