/* The image cases' names and order: by function, then type, then format. Neighbours thus share
 * their kernels. */
#include "families/image/image.h"

#include "engine/language.h"

enum {
    D1,
    D1_BUFFER,
    D1_ARRAY,
    D2,
    D2_ARRAY,
    D3,
    TYPE_COUNT,
    EVERY_TYPE = (1 << TYPE_COUNT) - 1,
    DEPTH_TYPES = 1 << D2 | 1 << D2_ARRAY
};

static const struct clv_image_type types[TYPE_COUNT] = {
    { "1d", CL_MEM_OBJECT_IMAGE1D, 1, false },
    { "1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false },
    { "1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true },
    { "2d", CL_MEM_OBJECT_IMAGE2D, 2, false },
    { "2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true },
    { "3d", CL_MEM_OBJECT_IMAGE3D, 3, false },
};

#define ACCESS(name, jobs)                                                                         \
    { name "f", jobs, EVERY_TYPE, CLV_FLOAT, 0 }, { name "i", jobs, EVERY_TYPE, CLV_INT, 0 },      \
        { name "ui", jobs, EVERY_TYPE, CLV_UINT, 0 },                                              \
    {                                                                                              \
        name "h", jobs, EVERY_TYPE, CLV_HALF, 0                                                    \
    }
#define QUERY(name, query, own_types)                                                              \
    {                                                                                              \
        "get_image_" name, clv_image_queries, own_types, CLV_INT, CLV_##query##_QUERY              \
    }

static const struct function {
    const char *name;
    clv_status (*jobs)(struct clv_job_request *request, struct clv_job *job,
                       struct clv_job_check *check);
    uint32_t types;
    clv_type lane_type;
    enum clv_image_query query;
} functions[] = {
    ACCESS("read_image", clv_image_reads),
    ACCESS("write_image", clv_image_writes),
    QUERY("width", WIDTH, EVERY_TYPE),
    QUERY("height", HEIGHT, DEPTH_TYPES | 1 << D3),
    QUERY("depth", DEPTH, 1 << D3),
    QUERY("dim", DIM, DEPTH_TYPES | 1 << D3),
    QUERY("array_size", ARRAY_SIZE, 1 << D1_ARRAY | 1 << D2_ARRAY),
    QUERY("channel_order", ORDER, EVERY_TYPE),
    QUERY("channel_data_type", DATA_TYPE, EVERY_TYPE),
};

/* The formats of a set that have a case. A query has one for colour, and one for depth. */
static struct clv_format_set formats_for(const struct function *function, size_t type, size_t place)
{
    struct clv_format_set set = clv_format_sets[place];
    bool is_depth = place == CLV_FORMAT_SET_COUNT - 1;

    if (!(function->types >> type & 1) || (is_depth && !(DEPTH_TYPES >> type & 1)))
        return (struct clv_format_set){ 0 };
    if (function->jobs == clv_image_queries)
        return (struct clv_format_set){ .orders = is_depth ? set.orders : !place, .types = 1 };
    set.types &= set.is_float_only && function->lane_type != CLV_FLOAT
                     ? 0
                     : clv_channel_types_for(function->lane_type);
    return set;
}

/* Fills in the case of that row. Gives the count of rows if there is none. */
static size_t find_case(size_t row, struct clv_image_case *own)
{
    size_t first = 0;

    for (const struct function *function = functions;
         function < functions + CLV_COUNT_OF(functions); function++) {
        for (size_t i = 0; i < (size_t)TYPE_COUNT * CLV_FORMAT_SET_COUNT; i++) {
            const struct clv_format_set set =
                formats_for(function, i / CLV_FORMAT_SET_COUNT, i % CLV_FORMAT_SET_COUNT);
            size_t count = clv_count_types(set.orders) * clv_count_types(set.types);

            if (row - first < count) {
                own->function = function->name;
                own->jobs = function->jobs;
                own->lane_type = function->lane_type;
                own->query = function->query;
                own->type = &types[i / CLV_FORMAT_SET_COUNT];
                own->format = clv_format_in(set.orders, set.types, row - first);
                return row;
            }
            first += count;
        }
    }
    return first;
}

static size_t count_cases(const struct clv_family *family)
{
    (void)family;
    return find_case(SIZE_MAX, &(struct clv_image_case){ 0 });
}

static void name_case(const struct clv_family *family, size_t row, struct clv_text *name)
{
    struct clv_image_case own = { .type = types,
                                  .format = { clv_channel_orders, clv_channel_types } };

    (void)family;
    find_case(row, &own);
    clv_text_add(name, "%s_%s", own.function, own.type->name);
    if (own.jobs != clv_image_queries)
        clv_text_add(name, "_%s_%s", own.format.order->name, own.format.type->name);
    else if (clv_is_depth(own.format))
        clv_text_put(name, "_depth");
}

bool clv_can_write_image(const struct clv_image_case *own, struct clv_format format)
{
    const struct clv_device *device = own->base.settings->device;

    if (format.order->is_srgb && !clv_device_has_extension(device, "cl_khr_srgb_image_writes"))
        return false;
    return own->type->dimensions < 3 || clv_device_has_extension(device, "cl_khr_3d_image_writes");
}

static clv_status require_format(struct clv_image_case *own)
{
    bool writes = own->jobs == clv_image_writes, is_listed;

    CLV_TRY(clv_is_format_listed(own, own->format, writes ? CLV_OUT : CLV_IN, &is_listed));
    if (!is_listed)
        clv_case_skip(&own->base, CLV_SKIPPED_BY_DEVICE, "the device does not list the format");
    if (writes && !clv_can_write_image(own, own->format))
        clv_case_require_extension(&own->base, own->format.order->is_srgb
                                                   ? "cl_khr_srgb_image_writes"
                                                   : "cl_khr_3d_image_writes");
    own->has_read_write = own->has_read_write && clv_can_write_image(own, own->format);
    return own->has_read_write
               ? clv_is_format_listed(own, own->format, CLV_IN_OUT, &own->has_read_write)
               : CLV_OK;
}

static void describe(const struct clv_family *family, size_t row, struct clv_case *subject)
{
    struct clv_image_case *own = (struct clv_image_case *)subject;
    const struct clv_device *device = subject->settings->device;
    uint32_t newer = clv_language_with(subject->settings, "__opencl_c_read_write_images");

    find_case(row, own);
    clv_require_claim(subject, CL_DEVICE_IMAGE_SUPPORT, "the device has no images");
    clv_require_type(subject, own->lane_type);
    if (device->info.opencl_version < 120)
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "these cases need OpenCL 1.2");
    if (clv_is_depth(own->format) && device->info.opencl_version / 100 != 2)
        clv_case_require_extension(subject, "cl_khr_depth_images");
    clv_require_language(subject, newer ? newer
                                  : clv_is_depth(own->format) &&
                                          !clv_device_has_extension(device, "cl_khr_depth_images")
                                      ? 200
                                      : 120);
    own->has_read_write = newer;
    if (own->jobs != clv_image_queries && subject->result->skip_cause != CLV_SKIPPED_BY_DEVICE)
        clv_first_failure(&subject->failure, require_format(own));
    clv_describe_job_case(family, row, subject);
    if (!subject->variant_count && subject->failure.status == CLV_OK &&
        !clv_case_is_skipped(subject))
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device lists no format for the type");
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    return ((const struct clv_image_case *)request->subject)->jobs(request, job, NULL);
}

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    ((const struct clv_image_case *)request->subject)
        ->jobs((struct clv_job_request *)request, (struct clv_job *)job, check);
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    struct clv_image_case own = { 0 };

    (void)family;
    find_case(row, &own);
    /* The formats of a function share its kernels. */
    clv_set_build_costs(info, 40, 50, 50, 50);
    clv_add_run_costs(info, 20, 50, 100, 100);
    info->built_in = own.jobs == clv_image_queries  ? own.function
                     : own.jobs == clv_image_writes ? "write_image"
                                                    : "read_image";
    info->types = own.lane_type == CLV_HALF ? 1U << CLV_HALF : 0;
}

#define CONVERSION "OpenCL C: Conversion Rules"
#define ADDRESSING "OpenCL C: Addressing and Filter Modes"

static const struct clv_rule_info rules[] = {
    { "border", "a read outside the image does not give the border colour",
      .section = "OpenCL C: Samplers" },
    { "layer", "a read takes another layer than the rounded and clamped one",
      .section = "OpenCL C: Selecting an Image From an Image Array" },
    { "nan-write", "a NaN written to a normalised channel is not 0", CONVERSION,
      .is_beyond_cts = true },
    { "sampling",
      "a normalised or linear read is beyond the CTS's bound, where the specification has none",
      .section = ADDRESSING },
    { "packed-precision",
      "a packed channel is beyond the CTS's bound, where the specification has none",
      .section = CONVERSION },
    { 0 },
};

const struct clv_job_family clv_image_family = {
    .base = { .name = "image",
              .rules = rules,
              .case_size = sizeof(struct clv_image_case),
              .count = count_cases,
              .name_case = name_case,
              .describe = describe,
              .get_info = get_info },
    .rows = functions,
    .make_job = make_job,
    .check = check_job,
};
