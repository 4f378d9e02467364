/* The family "image": reading, writing and querying each type of image, in each format. */
#ifndef CLV_FAMILIES_IMAGE_H
#define CLV_FAMILIES_IMAGE_H

#include "engine/job_family.h"
#include "families/image/format.h"

extern const struct clv_job_family clv_image_family;

enum {
    CLV_RULE_BORDER = CLV_RULE_FAMILY,
    CLV_RULE_LAYER,
    CLV_RULE_NAN_WRITE,
    CLV_RULE_SAMPLING,
    CLV_RULE_PACKED
};

struct clv_image_type {
    const char *name;
    cl_mem_object_type code;
    uint32_t dimensions; /* without an array's layers */
    bool is_array;
};

enum clv_image_query {
    CLV_WIDTH_QUERY,
    CLV_HEIGHT_QUERY,
    CLV_DEPTH_QUERY,
    CLV_DIM_QUERY,
    CLV_ARRAY_SIZE_QUERY,
    CLV_ORDER_QUERY,
    CLV_DATA_TYPE_QUERY
};

struct clv_image_case {
    struct clv_case base;
    const char *function;
    const struct clv_image_type *type;
    struct clv_format format; /* of a query: only whether its order is CL_DEPTH counts */
    clv_type lane_type;       /* of the colour that a read gives or a write takes */
    enum clv_image_query query;
    bool has_read_write; /* such images are in its language, and for a read or a write in its format
                          */
    clv_status (*jobs)(struct clv_job_request *request, struct clv_job *job,
                       struct clv_job_check *check);
};

/* The same code makes a job and, given a `check`, judges it. */
clv_status clv_image_reads(struct clv_job_request *request, struct clv_job *job,
                           struct clv_job_check *check);
clv_status clv_image_writes(struct clv_job_request *request, struct clv_job *job,
                            struct clv_job_check *check);
clv_status clv_image_queries(struct clv_job_request *request, struct clv_job *job,
                             struct clv_job_check *check);

/* Whether the device has the extensions that a write needs. */
bool clv_can_write_image(const struct clv_image_case *own, struct clv_format format);

/* The rest is in extent.c. An array's layers are the axis after its dimensions. */
struct clv_image_extent {
    size_t sizes[3];
    size_t steps[4]; /* in texels of the host's copy, along each axis; then all of them */
};

/* Odd sizes; the same with padded pitches; powers of two. */
enum clv_image_extent_kind { CLV_ODD_EXTENT, CLV_PADDED_EXTENT, CLV_EVEN_EXTENT };

struct clv_image_extent clv_small_extent(const struct clv_image_type *type,
                                         enum clv_image_extent_kind kind);

/* Of so many texels, a power of two; or fewer if the type cannot have them. */
struct clv_image_extent clv_large_extent(const struct clv_image_case *own, size_t texels);

static inline size_t clv_count_texels(const struct clv_image_extent *extent)
{
    return clv_count_items(extent->sizes, 3);
}

/* The coordinates of a texel, by its number without padding; and its place with padding. */
void clv_locate_texel(const struct clv_image_extent *extent, size_t number, int32_t coordinates[4]);
size_t clv_texel_place(const struct clv_image_extent *extent, const int32_t coordinates[3]);

void clv_add_image_argument(const struct clv_image_case *own, struct clv_format format,
                            const struct clv_image_extent *extent, enum clv_direction direction,
                            struct clv_job *job);

/* Whether the device lists it for a kernel that uses it so. */
clv_status clv_is_format_listed(const struct clv_image_case *own, struct clv_format format,
                                enum clv_direction direction, bool *is_listed);

/* The pragmas, and the parameter `image`. */
void clv_declare_image(struct clv_job_request *request, enum clv_direction direction);

/* What follows a 4-vector to make the type's coordinate: ".x", ".xy" or "". */
const char *clv_coordinate_swizzle(const struct clv_image_type *type);

/* Every launch has the same local size, since some drivers compile a kernel for each. */
struct clv_range clv_image_range(const struct clv_job_request *request, size_t items);

#endif
