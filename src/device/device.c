#include "device/device.h"

#include "base/text.h"
#include "device/features.h"

#include <stdlib.h>
#include <string.h>

#define AT(field) offsetof(struct clv_device, field), sizeof(((struct clv_device *)0)->field)
#define STRING_AT(field) offsetof(struct clv_device, field)

static const struct {
    cl_device_info query;
    size_t offset;
} strings[] = {
    { CL_DEVICE_NAME, STRING_AT(info.name) },
    { CL_DEVICE_VENDOR, STRING_AT(info.vendor) },
    { CL_DEVICE_VERSION, STRING_AT(info.version) },
    { CL_DRIVER_VERSION, STRING_AT(info.driver_version) },
    { CL_DEVICE_EXTENSIONS, STRING_AT(info.extensions) },
    { CL_DEVICE_PROFILE, STRING_AT(profile) },
};

/* A query is made from version `since` on, or where the device has `extension`. */
static const struct number_query {
    cl_device_info query;
    uint32_t since;
    size_t query_size;
    size_t offset;
    size_t field_size;
    const char *extension;
} numbers[] = {
    { CL_DEVICE_TYPE, 0, sizeof(cl_device_type), AT(info.type), NULL }, /* stays first */
    { CL_DEVICE_COMPILER_AVAILABLE, 0, sizeof(cl_bool), AT(info.has_compiler), NULL },
    { CL_DEVICE_HOST_UNIFIED_MEMORY, 110, sizeof(cl_bool), AT(info.shares_memory), NULL },
    { CL_DEVICE_MAX_COMPUTE_UNITS, 0, sizeof(cl_uint), AT(info.compute_units), NULL },
    { CL_DEVICE_MAX_CLOCK_FREQUENCY, 0, sizeof(cl_uint), AT(info.clock_mhz), NULL },
    { CL_DEVICE_HALF_FP_CONFIG, UINT32_MAX, sizeof(cl_bitfield), AT(info.half_config),
      "cl_khr_fp16" },
    { CL_DEVICE_SINGLE_FP_CONFIG, 0, sizeof(cl_bitfield), AT(info.float_config), NULL },
    { CL_DEVICE_DOUBLE_FP_CONFIG, 120, sizeof(cl_bitfield), AT(info.double_config), "cl_khr_fp64" },
    { CL_DEVICE_GLOBAL_MEM_SIZE, 0, sizeof(cl_ulong), AT(info.global_memory), NULL },
    { CL_DEVICE_LOCAL_MEM_SIZE, 0, sizeof(cl_ulong), AT(info.local_memory), NULL },
    { CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0, sizeof(cl_ulong), AT(info.max_allocation), NULL },
    { CL_DEVICE_MAX_WORK_GROUP_SIZE, 0, sizeof(size_t), AT(info.max_work_group), NULL },
    { CL_DEVICE_ENDIAN_LITTLE, 0, sizeof(cl_bool), AT(little_endian), NULL },
    { CL_DEVICE_ADDRESS_BITS, 0, sizeof(cl_uint), AT(address_bits), NULL },
    { CL_DEVICE_MEM_BASE_ADDR_ALIGN, 0, sizeof(cl_uint), AT(base_alignment_bits), NULL },
    { CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 0, sizeof(cl_uint), AT(work_item_dimensions), NULL },
    { CL_DEVICE_MAX_PARAMETER_SIZE, 0, sizeof(size_t), AT(max_parameter_size), NULL },
    { CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 0, sizeof(cl_ulong), AT(max_constant_buffer), NULL },
    { CL_DEVICE_MAX_CONSTANT_ARGS, 0, sizeof(cl_uint), AT(max_constant_arguments), NULL },
    { CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, 110, sizeof(cl_uint), AT(preferred_half_width), NULL },
    { CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, 0, sizeof(cl_uint), AT(preferred_double_width),
      NULL },
    { CL_DEVICE_QUEUE_PROPERTIES, 0, sizeof(cl_bitfield), AT(queue_properties), NULL },
    { CL_DEVICE_EXECUTION_CAPABILITIES, 0, sizeof(cl_bitfield), AT(execution_capabilities), NULL },
    { CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, 300, sizeof(cl_bitfield), AT(atomic_capabilities),
      NULL },
    { CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, 300, sizeof(cl_bitfield), AT(fence_capabilities), NULL },
    { CLV_HALF_ATOMICS_QUERY, UINT32_MAX, sizeof(cl_bitfield), AT(half_atomics),
      "cl_ext_float_atomics" },
    { CLV_FLOAT_ATOMICS_QUERY, UINT32_MAX, sizeof(cl_bitfield), AT(float_atomics),
      "cl_ext_float_atomics" },
    { CLV_DOUBLE_ATOMICS_QUERY, UINT32_MAX, sizeof(cl_bitfield), AT(double_atomics),
      "cl_ext_float_atomics" },
};

/* The first row whose text is in the platform's name. */
static const struct {
    const char *platform;
    struct clv_quirks quirks;
} known_quirks[] = {
    { "Oclgrind", { .single_threaded = true, .is_simulator = true, .cases_per_kernel = 1 } },
    { "rusticl", { .cases_per_kernel = 1 } },
    { "", { .cases_per_kernel = 32 } },
};

struct reader {
    const struct clv_opencl *cl;
    struct clv_device *device;
};

static clv_status ask(const struct reader *reader, cl_uint query, size_t size, void *value,
                      size_t *size_out)
{
    const struct clv_device *device = reader->device;
    clv_status status =
        query == CL_PLATFORM_NAME
            ? CLV_CALL(reader->cl, clGetPlatformInfo, device->platform, query, size, value,
                       size_out)
            : CLV_CALL(reader->cl, clGetDeviceInfo, device->id, query, size, value, size_out);

    return status == CLV_OK ? CLV_OK
                            : clv_fail(status, "%s for query 0x%x", clv_last_error(), query);
}

/* An answer of any length, with zeros after it, for free(). */
static clv_status ask_all(const struct reader *reader, cl_uint query, void **value, size_t *size)
{
    clv_status status;

    *value = NULL;
    *size = 0;
    CLV_TRY(ask(reader, query, 0, NULL, size));
    *value = calloc(1, *size + sizeof(uint64_t));
    if (!*value)
        return clv_out_of_memory();
    status = *size ? ask(reader, query, *size, *value, NULL) : CLV_OK;
    if (status != CLV_OK) {
        free(*value);
        *value = NULL;
    }
    return status;
}

clv_status clv_device_ask(const struct clv_device *device, const struct clv_opencl *cl,
                          cl_device_info query, void **answer, size_t *size)
{
    const struct reader reader = { cl, (struct clv_device *)device };

    return ask_all(&reader, query, answer, size);
}

static clv_status read_string(const struct reader *reader, cl_uint query, const char **string)
{
    void *value;
    size_t size;
    clv_status status = ask_all(reader, query, &value, &size);

    *string = value;
    return status;
}

static const char **string_field(struct clv_device *device, size_t row)
{
    return (const char **)(void *)((char *)device + strings[row].offset);
}

static clv_status read_number(const struct reader *reader, const struct number_query *row)
{
    const struct clv_device *device = reader->device;
    bool is_narrow = row->query_size == sizeof(uint32_t);
    uint32_t narrow = 0;
    uint64_t wide = 0;

    if (device->info.opencl_version < row->since &&
        !(row->extension && clv_device_has_extension(device, row->extension)))
        return CLV_OK;
    CLV_TRY(ask(reader, row->query, row->query_size, is_narrow ? (void *)&narrow : &wide, NULL));
    wide |= narrow;
    narrow = (uint32_t)wide;
    memcpy((char *)reader->device + row->offset,
           row->field_size == sizeof narrow ? (void *)&narrow : &wide, row->field_size);
    return CLV_OK;
}

static void add_language(struct clv_device *device, uint32_t language)
{
    if (language / 10 < 64)
        device->languages |= UINT64_C(1) << (language / 10);
    device->info.language_version = (uint32_t)clv_max(device->info.language_version, language);
}

static clv_status read_listed_languages(const struct reader *reader)
{
    const cl_name_version *listed;
    void *value;
    size_t size;

    CLV_TRY(ask_all(reader, CL_DEVICE_OPENCL_C_ALL_VERSIONS, &value, &size));
    listed = value;
    for (size_t i = 0; i < size / sizeof *listed; i++)
        add_language(reader->device, 100 * CL_VERSION_MAJOR(listed[i].version) +
                                         10 * CL_VERSION_MINOR(listed[i].version));
    free(value);
    return CLV_OK;
}

static clv_status read_features(const struct reader *reader)
{
    struct clv_text names = { 0 };
    const cl_name_version *listed;
    void *value = NULL;
    size_t size = 0;

    if (reader->device->info.opencl_version >= 300)
        CLV_TRY(ask_all(reader, CL_DEVICE_OPENCL_C_FEATURES, &value, &size));
    listed = value;
    clv_text_add(&names, " ");
    for (size_t i = 0; i < size / sizeof *listed; i++)
        clv_text_add(&names, "%.*s ", CL_NAME_VERSION_MAX_NAME_SIZE, listed[i].name);
    free(value);
    reader->device->features = names.chars;
    return clv_text_status(&names);
}

static clv_status read_languages(const struct reader *reader)
{
    static const uint32_t backward_compatible[] = { 100, 110, 120, 200 };
    struct clv_device *device = reader->device;
    uint32_t claimed;

    /* OpenCL 1.0 lacks the query, and its one language is the device's version. */
    CLV_TRY(read_string(
        reader, device->info.opencl_version >= 110 ? CL_DEVICE_OPENCL_C_VERSION : CL_DEVICE_VERSION,
        &device->language));
    claimed = (uint32_t)clv_max(clv_parse_version(device->language, "OpenCL C "), 100);
    device->default_language = (uint32_t)clv_min(claimed, 120);
    if (device->info.opencl_version >= 300)
        return read_listed_languages(reader);
    for (size_t i = 0; i < CLV_COUNT_OF(backward_compatible); i++)
        if (backward_compatible[i] <= claimed)
            add_language(device, backward_compatible[i]);
    return CLV_OK;
}

static void draw_conclusions(struct clv_device *device)
{
    clv_device_info *info = &device->info;
    size_t row = 0;

    info->embedded = !strcmp(device->profile, "EMBEDDED_PROFILE");
    info->has_half = clv_device_has_extension(device, "cl_khr_fp16");
    info->has_double = clv_device_has_extension(device, "cl_khr_fp64") || info->double_config;
    info->has_long = !info->embedded || clv_device_has_extension(device, "cles_khr_int64") ||
                     clv_has_word(device->features, "__opencl_c_int64");
    info->shares_memory = info->shares_memory || (info->type & CLV_DEVICE_CPU);
    while (!strstr(info->platform, known_quirks[row].platform))
        row++;
    device->quirks = known_quirks[row].quirks;
}

static clv_status presume_features(const struct reader *reader)
{
    struct clv_device *device = reader->device;
    struct clv_text names = clv_format(
        " %s%s%s", device->info.has_double ? "__opencl_c_fp64 " : "",
        device->info.has_long ? "__opencl_c_int64 " : "",
        clv_device_has_extension(device, "cl_khr_3d_image_writes") ? "__opencl_c_3d_image_writes " : "");

    for (const struct clv_feature_claim *row = clv_feature_claims; row->feature; row++) {
        uint32_t narrow = 0;
        uint64_t wide = 0;

        if ((!row->extension || clv_device_has_extension(device, row->extension)) &&
            ask(reader, row->query, row->size, row->size == sizeof narrow ? (void *)&narrow : &wide,
                NULL) == CLV_OK && (wide | narrow) & row->bits)
            clv_text_add(&names, "__opencl_c_%s ", row->feature);
    }
    free((void *)device->features);
    device->features = names.chars;
    return clv_text_status(&names);
}

/* A device with no compiler need name no OpenCL C, yet its offline compiler takes some. */
static clv_status presume_languages(const struct reader *reader)
{
    struct clv_device *device = reader->device;
    uint32_t version = device->info.opencl_version;

    device->presumes_languages =
        !device->info.has_compiler && (version >= 300 ? !device->languages : !*device->language);
    if (!device->presumes_languages)
        return CLV_OK;
    device->default_language = (uint32_t)clv_min(version, 120);
    for (uint32_t language = 100; language <= device->default_language; language += 10)
        add_language(device, language);
    if (version >= 200)
        add_language(device, version >= 300 ? 300 : 200);
    return version >= 300 ? presume_features(reader) : CLV_OK;
}

clv_status clv_device_read(struct clv_device *device, const struct clv_opencl *cl,
                           cl_platform_id platform, cl_device_id id)
{
    const struct reader reader = { cl, device };
    void *item_limits;
    size_t size;

    *device =
        (struct clv_device){ .info.size = sizeof device->info, .platform = platform, .id = id };
    CLV_TRY(read_string(&reader, CL_PLATFORM_NAME, &device->info.platform));
    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++)
        CLV_TRY(read_string(&reader, strings[i].query, string_field(device, i)));
    device->info.opencl_version = clv_parse_version(device->info.version, "OpenCL ");
    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++)
        CLV_TRY(read_number(&reader, &numbers[i]));
    CLV_TRY(ask_all(&reader, CL_DEVICE_MAX_WORK_ITEM_SIZES, &item_limits, &size));
    for (size_t i = 0; i < CLV_COUNT_OF(device->max_work_items); i++)
        device->max_work_items[i] = i < size / sizeof(size_t) ? ((size_t *)item_limits)[i] : 0;
    free(item_limits);
    CLV_TRY(read_languages(&reader));
    CLV_TRY(read_features(&reader));
    draw_conclusions(device);
    return presume_languages(&reader);
}

static clv_status fill_if_missing(const char **string)
{
    if (!*string)
        *string = clv_copy_string("");
    return *string ? CLV_OK : clv_out_of_memory();
}

clv_status clv_device_mark_failed(struct clv_device *device, const struct clv_opencl *cl)
{
    const struct reader reader = { cl, device };
    clv_device_info *info = &device->info;
    struct clv_text failure = { 0 };
    struct clv_failure cause;

    clv_failure_save(&cause, CLV_EOPENCL);
    if (!info->platform)
        read_string(&reader, CL_PLATFORM_NAME, &info->platform);
    if (device->id && !info->name)
        read_string(&reader, CL_DEVICE_NAME, &info->name);
    if (device->id)
        read_number(&reader, &numbers[0]);
    CLV_TRY(fill_if_missing(&info->platform));
    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++)
        CLV_TRY(fill_if_missing(string_field(device, i)));
    if (device->id)
        clv_text_add(&failure, "device %u (\"%s\") of ", info->index, info->name);
    clv_text_add(&failure, "platform %u (\"%s\") cannot be read: %s", info->platform_index,
                 info->platform, cause.message);
    clv_make_plain(failure.chars);
    info->failure = failure.chars;
    return clv_text_status(&failure);
}

void clv_device_free(struct clv_device *device)
{
    free((void *)device->info.failure);
    for (size_t i = 0; i < CLV_COUNT_OF(strings); i++)
        free((void *)*string_field(device, i));
    free((void *)device->info.platform);
    free((void *)device->language);
    free((void *)device->features);
    *device = (struct clv_device){ 0 };
}

bool clv_device_has_extension(const struct clv_device *device, const char *name)
{
    return clv_has_word(device->info.extensions, name);
}

bool clv_device_has_feature(const struct clv_device *device, const char *macro)
{
    return device->features && clv_has_word(device->features, macro);
}

bool clv_device_compiles(const struct clv_device *device, uint32_t language)
{
    return language % 10 == 0 && language / 10 < 64 && (device->languages >> (language / 10) & 1);
}

bool clv_takes_il_by_extension(const struct clv_device *device)
{
    return device->info.opencl_version >= 120 && device->info.opencl_version < 210 &&
           clv_device_has_extension(device, "cl_khr_il_program");
}

uint64_t clv_device_fp_config(const struct clv_device *device, clv_type type)
{
    const clv_device_info *info = &device->info;

    return type == CLV_HALF    ? info->half_config
           : type == CLV_FLOAT ? info->float_config
                               : info->double_config;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

uint32_t clv_parse_version(const char *text, const char *prefix)
{
    if (strncmp(text, prefix, strlen(prefix)) != 0)
        return 0;
    text += strlen(prefix);
    if (!is_digit(text[0]) || text[1] != '.' || !is_digit(text[2]) || (text[3] && text[3] != ' '))
        return 0;
    return (uint32_t)(100 * (text[0] - '0') + 10 * (text[2] - '0'));
}
