static inline void add_sampler(cl_bool is_normalized, cl_uint addressing, cl_uint filter)
{
    cl_int error;
    cl_sampler sampler = clCreateSampler(context, is_normalized, addressing, filter, &error);

    check(error, "clCreateSampler");
    add_argument(sizeof(cl_sampler), &sampler);
}

static inline cl_mem add_image(cl_mem_flags access, cl_image_format format, void *texels,
                               cl_image_desc description)
{
    cl_int error;
    cl_mem image;

    if (description.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        description.buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR,
                                            description.image_row_pitch, texels, &error);
        check(error, "clCreateBuffer");
        description.image_row_pitch = 0;
        texels = NULL;
    }
    image = clCreateImage(context, access | (texels ? CL_MEM_COPY_HOST_PTR : 0), &format,
                          &description, texels, &error);
    check(error, "clCreateImage");
    add_argument(sizeof(cl_mem), &image);
    return image;
}

static inline void read_image(cl_mem image, void *texels, const size_t *region, size_t row_pitch,
                              size_t slice_pitch)
{
    check(clEnqueueReadImage(queue, image, CL_TRUE, (size_t[3]){ 0 }, region, row_pitch,
                             slice_pitch, texels, 0, NULL, NULL),
          "clEnqueueReadImage");
}
