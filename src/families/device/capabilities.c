/* Holds a device's claims to the least that the specification allows, and to each other. */
#include "families/device/device.h"

#include "device/features.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct clv_audit {
    const struct clv_opencl *cl;
    const struct clv_device *device;
    struct clv_result *result;
    clv_status status;
};

/* A query that fails adds nothing, and any answer, even an empty one, adds something. */
static clv_status checksum_answer(const struct clv_audit *audit, cl_device_info query,
                                  uint64_t *checksum)
{
    void *answer;
    size_t size;
    clv_status status = clv_device_ask(audit->device, audit->cl, query, &answer, &size);

    if (status != CLV_OK)
        return status == CLV_EOPENCL ? CLV_OK : status;
    ++*checksum;
    for (size_t i = 0; i < size; i++)
        *checksum = 257 * *checksum + ((unsigned char *)answer)[i];
    free(answer);
    return CLV_OK;
}

clv_status clv_make_claim_reproducer(const struct clv_case *subject,
                                     const struct clv_variant *variant,
                                     const clv_mismatch *mismatch, struct clv_job *job,
                                     struct clv_expected *expected)
{
    struct clv_text *text = &expected->code;

    (void)subject, (void)variant, (void)job;
    clv_text_add(text, "static unsigned long long checksum;\n\n"
                       "static void ask(cl_device_info query)\n{\n"
                       "    static unsigned char answer[1 << 16];\n    size_t size = 0;\n\n"
                       "    checksum += !clGetDeviceInfo(device, query, sizeof answer, answer, "
                       "&size);\n    for (size_t i = 0; i < size; i++)\n"
                       "        checksum = 257 * checksum + answer[i];\n}\n\n"
                       "static int is_wrong(void)\n{\n");
    for (size_t k = 0; k < 2 && mismatch->input[k]; k++)
        clv_text_add(text, "    ask(0x%" PRIx64 ");\n", mismatch->input[k]);
    clv_text_add(text,
                 "    if (checksum != 0x%" PRIx64 "u)\n        return 0;\n"
                 "    printf(\"expected a legal claim, got the same one: %%s\\n\", ",
                 mismatch->got[0]);
    clv_write_c_string(text, mismatch->detail);
    clv_text_add(text, ");\n    return 1;\n}\n");
    return CLV_OK;
}

CLV_PRINTF(5, 0)
static void demand(struct clv_audit *audit, cl_device_info query, cl_device_info other, bool holds,
                   const char *format, va_list arguments)
{
    char detail[CLV_MESSAGE_SIZE];
    clv_mismatch mismatch = { .index = audit->result->input_count++,
                              .input = { query, other },
                              .variant = "",
                              .detail = detail };

    if (holds)
        return;
    vsnprintf(detail, sizeof detail, format, arguments);
    for (size_t k = 0; audit->status == CLV_OK && k < 2 && mismatch.input[k]; k++)
        audit->status = checksum_answer(audit, (cl_device_info)mismatch.input[k], mismatch.got);
    if (audit->status == CLV_OK)
        audit->status = clv_tally_add(&audit->result->tally, CLV_RULE_CAPABILITY, &mismatch);
}

/* A breach unless it holds. The reproducer looks for the same answer to `query`. */
static void clv_demand(struct clv_audit *audit, cl_device_info query, bool holds,
                       const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    demand(audit, query, 0, holds, format, arguments);
    va_end(arguments);
}

/* The same, where mending either of two answers would do. */
static void demand_of_two(struct clv_audit *audit, cl_device_info query, cl_device_info other,
                          bool holds, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    demand(audit, query, other, holds, format, arguments);
    va_end(arguments);
}

/* The answer, for free(), with zeros after it. NULL, after a breach, if the driver gives none. */
static void *audit_ask(struct clv_audit *audit, const char *name, cl_device_info query)
{
    void *answer = NULL;
    size_t size;
    clv_status status;

    if (audit->status != CLV_OK)
        return NULL;
    status = clv_device_ask(audit->device, audit->cl, query, &answer, &size);
    if (status == CLV_EOPENCL)
        clv_demand(audit, query, false, "CL_DEVICE_%s has no answer: %s", name, clv_last_error());
    else
        audit->status = status;
    return answer;
}

/* The same for a number of that size. False if there is none. */
static bool audit_ask_number(struct clv_audit *audit, const char *name, cl_device_info query,
                             size_t size, uint64_t *number)
{
    void *answer = audit_ask(audit, name, query);

    *number = !answer ? 0 : size == sizeof(cl_uint) ? *(cl_uint *)answer : *(cl_ulong *)answer;
    free(answer);
    return answer != NULL;
}

/* The versions of OpenCL that a row binds. */
struct versions {
    uint32_t first, last;
};

#define FROM(version)                                                                              \
    {                                                                                              \
        version, UINT32_MAX                                                                        \
    }

static const struct {
    struct versions versions;
    uint32_t language;
} languages[] = {
    { FROM(110), 100 },    { FROM(110), 110 }, { FROM(120), 120 },
    { { 200, 220 }, 200 }, { FROM(300), 300 }, { FROM(310), 310 },
};

static const struct {
    struct versions versions;
    const char *name;
} extensions[] = {
    { FROM(110), "cl_khr_byte_addressable_store" },
    { FROM(110), "cl_khr_global_int32_base_atomics" },
    { FROM(110), "cl_khr_global_int32_extended_atomics" },
    { FROM(110), "cl_khr_local_int32_base_atomics" },
    { FROM(110), "cl_khr_local_int32_extended_atomics" },
    { FROM(310), "cl_khr_device_uuid" },
    { FROM(310), "cl_khr_extended_bit_ops" },
    { FROM(310), "cl_khr_integer_dot_product" },
    { FROM(310), "cl_khr_spirv_queries" },
    { FROM(310), "cl_khr_subgroup_extended_types" },
    { FROM(310), "cl_khr_subgroup_rotate" },
    { FROM(310), "cl_khr_subgroup_shuffle" },
    { FROM(310), "cl_khr_subgroup_shuffle_relative" },
    { FROM(310), "cl_khr_suggested_local_work_size" },
};

/* OpenCL 2.0 to 2.2 demand these too. */
static const char *const image_extensions[] = { "cl_khr_3d_image_writes", "cl_khr_depth_images",
                                                "cl_khr_image2d_from_buffer" };

static bool binds(const struct clv_audit *audit, struct versions versions)
{
    uint32_t version = audit->device->info.opencl_version;

    return version >= versions.first && version <= versions.last;
}

/* Before OpenCL 3.0 the newest language stands for all the older ones. */
static void check_languages(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;
    uint32_t version = device->info.opencl_version;
    uint32_t claimed = clv_parse_version(device->language, "OpenCL C ");
    uint32_t least = (uint32_t)clv_min(version, version < 300 ? 200 : 120);

    clv_demand(audit, CL_DEVICE_OPENCL_C_VERSION,
               claimed >= least || (!device->info.has_compiler && !*device->language),
               "CL_DEVICE_OPENCL_C_VERSION is \"%s\"; \"%s\" needs OpenCL C %u.%u",
               device->language, device->info.version, least / 100, least / 10 % 10);
    if (version < 300 || device->presumes_languages)
        return;
    demand_of_two(audit, CL_DEVICE_OPENCL_C_ALL_VERSIONS, CL_DEVICE_OPENCL_C_VERSION,
                  claimed <= least || clv_device_compiles(device, claimed),
                  "CL_DEVICE_OPENCL_C_ALL_VERSIONS lacks \"%s\", the device's own",
                  device->language);
    for (size_t i = 0; i < CLV_COUNT_OF(languages); i++)
        if (binds(audit, languages[i].versions))
            demand_of_two(audit, CL_DEVICE_OPENCL_C_ALL_VERSIONS, CL_DEVICE_VERSION,
                          clv_device_compiles(device, languages[i].language),
                          "CL_DEVICE_OPENCL_C_ALL_VERSIONS must list OpenCL C %u.%u for \"%s\"",
                          languages[i].language / 100, languages[i].language / 10 % 10,
                          device->info.version);
}

static void demand_extension(struct clv_audit *audit, const char *name)
{
    demand_of_two(audit, CL_DEVICE_EXTENSIONS, CL_DEVICE_VERSION,
                  clv_device_has_extension(audit->device, name), "\"%s\" must list %s",
                  audit->device->info.version, name);
}

static void check_extensions(struct clv_audit *audit)
{
    uint64_t has_images = false;

    for (size_t i = 0; i < CLV_COUNT_OF(extensions); i++)
        if (binds(audit, extensions[i].versions))
            demand_extension(audit, extensions[i].name);
    /* An embedded device may leave out writes to 3D images, and any device all images. */
    if (binds(audit, (struct versions){ 200, 220 }))
        audit_ask_number(audit, CLV_QUERY(IMAGE_SUPPORT), sizeof(cl_bool), &has_images);
    for (size_t i = audit->device->info.embedded; has_images && i < CLV_COUNT_OF(image_extensions);
         i++)
        demand_extension(audit, image_extensions[i]);
}

/* How many versions of SPIR-V, from 1.0 on. */
static uint32_t spirv_versions_due(const struct clv_device *device)
{
    uint32_t version = device->info.opencl_version;

    if (version >= 310)
        return 5;
    if (version == 220)
        return 3;
    return version == 210 || clv_device_has_extension(device, "cl_khr_il_program");
}

static void check_spirv(struct clv_audit *audit)
{
    uint32_t due = spirv_versions_due(audit->device);
    char *listed = due ? audit_ask(audit, CLV_QUERY(IL_VERSION)) : NULL;

    for (uint32_t minor = 0; listed && minor < due; minor++) {
        char name[32];

        snprintf(name, sizeof name, "SPIR-V_1.%u", minor);
        demand_of_two(audit, CL_DEVICE_IL_VERSION, CL_DEVICE_VERSION, clv_has_word(listed, name),
                      "CL_DEVICE_IL_VERSION must list %s for \"%s\"", name,
                      audit->device->info.version);
    }
    free(listed);
}

/* What each version of OpenCL must have. */
static void audit_version(struct clv_audit *audit)
{
    const clv_device_info *info = &audit->device->info;
    uint64_t number;

    check_languages(audit);
    check_extensions(audit);
    /* A device with no compiler takes no intermediate language either. */
    if (info->has_compiler)
        check_spirv(audit);
    if ((binds(audit, (struct versions){ 210, 220 }) || info->opencl_version >= 310) &&
        audit_ask_number(audit, CLV_QUERY(MAX_NUM_SUB_GROUPS), sizeof(cl_uint), &number))
        demand_of_two(audit, CL_DEVICE_MAX_NUM_SUB_GROUPS, CL_DEVICE_VERSION, number != 0,
                      "CL_DEVICE_MAX_NUM_SUB_GROUPS is 0; \"%s\" needs sub-groups", info->version);
    if (info->opencl_version >= 120 && info->has_compiler &&
        audit_ask_number(audit, CLV_QUERY(LINKER_AVAILABLE), sizeof(cl_bool), &number))
        clv_demand(audit, CL_DEVICE_LINKER_AVAILABLE, number != 0,
                   "a device with a compiler must have a linker");
}

/* The first of each pair cannot be had without the second. */
static const char *const dependencies[][2] = {
    { "3d_image_writes", "images" },
    { "read_write_images", "images" },
    { "pipes", "generic_address_space" },
    { "device_enqueue", "generic_address_space" },
    { "device_enqueue", "program_scope_global_variables" },
};

static bool lists(const struct clv_audit *audit, const char *feature)
{
    char macro[CL_NAME_VERSION_MAX_NAME_SIZE];

    snprintf(macro, sizeof macro, "__opencl_c_%s", feature);
    return clv_has_word(audit->device->features, macro);
}

/* cl_ext_float_atomics has its macros defined, but does not say that they are listed. So they are
 * held to its queries only where some are. */
static bool applies(const struct clv_device *device, const struct clv_feature_claim *row)
{
    return (!row->extension || clv_device_has_extension(device, row->extension)) &&
           (!strstr(row->feature, "ext_fp") || strstr(device->features, "__opencl_c_ext_fp"));
}

static void demand_agreement(struct clv_audit *audit, const char *feature, const char *name,
                             cl_device_info query, bool is_claimed)
{
    demand_of_two(audit, CL_DEVICE_OPENCL_C_FEATURES, query, lists(audit, feature) == is_claimed,
                  "CL_DEVICE_%s %s what the feature __opencl_c_%s stands for, but that is %s", name,
                  is_claimed ? "claims" : "does not claim", feature,
                  is_claimed ? "not listed" : "listed");
}

/* The feature macros must agree with the queries. */
static void audit_features(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;
    uint64_t answer;

    if (device->info.opencl_version < 300 || !device->info.has_compiler)
        return;
    demand_agreement(audit, "fp64", CLV_QUERY(DOUBLE_FP_CONFIG), device->info.has_double);
    demand_agreement(audit, "int64", CLV_QUERY(PROFILE), device->info.has_long);
    demand_agreement(audit, "3d_image_writes", CLV_QUERY(EXTENSIONS),
                     clv_device_has_extension(device, "cl_khr_3d_image_writes"));
    for (const struct clv_feature_claim *row = clv_feature_claims; row->feature; row++)
        if (applies(device, row) &&
            audit_ask_number(audit, row->name, row->query, row->size, &answer))
            demand_agreement(audit, row->feature, row->name, row->query, answer & row->bits);
    for (size_t i = 0; i < CLV_COUNT_OF(dependencies); i++)
        clv_demand(audit, CL_DEVICE_OPENCL_C_FEATURES,
                   !lists(audit, dependencies[i][0]) || lists(audit, dependencies[i][1]),
                   "the feature __opencl_c_%s needs __opencl_c_%s", dependencies[i][0],
                   dependencies[i][1]);
}

#define KIB(count) ((uint64_t)(count) << 10)
#define MIB(count) ((uint64_t)(count) << 20)

static bool has_bits(uint64_t claimed, uint64_t wanted)
{
    return (claimed & wanted) == wanted;
}

static void check_identity(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;

    clv_demand(
        audit, CL_DEVICE_PROFILE, device->info.embedded || !strcmp(device->profile, "FULL_PROFILE"),
        "CL_DEVICE_PROFILE is \"%s\", not FULL_PROFILE or EMBEDDED_PROFILE", device->profile);
    clv_demand(audit, CL_DEVICE_COMPILER_AVAILABLE,
               device->info.embedded || device->info.has_compiler,
               "a full-profile device must have a compiler");
    clv_demand(audit, CL_DEVICE_ADDRESS_BITS,
               device->address_bits == 32 || device->address_bits == 64,
               "CL_DEVICE_ADDRESS_BITS is %" PRIu64 ", not 32 or 64", device->address_bits);
}

static void check_floating_point(struct clv_audit *audit)
{
    const uint64_t ieee = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    const struct clv_device *device = audit->device;
    const clv_device_info *info = &device->info;
    uint64_t for_double =
        ieee | CL_FP_FMA | CL_FP_DENORM |
        (info->opencl_version < 200 ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0);

    clv_demand(
        audit, CL_DEVICE_SINGLE_FP_CONFIG,
        info->embedded ? (info->float_config & (CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO)) != 0
                       : has_bits(info->float_config, ieee),
        "CL_DEVICE_SINGLE_FP_CONFIG is 0x%" PRIx64 "; it needs %s", info->float_config,
        info->embedded ? "ROUND_TO_NEAREST or ROUND_TO_ZERO" : "ROUND_TO_NEAREST and INF_NAN");
    clv_demand(audit, CL_DEVICE_DOUBLE_FP_CONFIG,
               !info->has_double || has_bits(info->double_config, for_double),
               "CL_DEVICE_DOUBLE_FP_CONFIG is 0x%" PRIx64 "; it needs the bits 0x%" PRIx64,
               info->double_config, for_double);
    clv_demand(audit, CL_DEVICE_HALF_FP_CONFIG,
               !info->has_half || info->half_config & CL_FP_ROUND_TO_ZERO ||
                   has_bits(info->half_config, ieee),
               "CL_DEVICE_HALF_FP_CONFIG is 0x%" PRIx64
               "; it needs ROUND_TO_ZERO, or ROUND_TO_NEAREST and INF_NAN",
               info->half_config);
    clv_demand(audit, CL_DEVICE_EXTENSIONS,
               info->has_double == clv_device_has_extension(device, "cl_khr_fp64"),
               "the device has double, but does not list cl_khr_fp64");
    clv_demand(audit, CL_DEVICE_EXTENSIONS, !info->has_double || info->has_long,
               "the device has double, but no 64-bit integers");
    clv_demand(audit, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
               info->has_double == (device->preferred_double_width != 0),
               "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE must be 0 just where double is missing");
    clv_demand(audit, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
               info->has_half == (device->preferred_half_width != 0),
               "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF must be 0 just where cl_khr_fp16 is missing");
}

static void check_limits(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;
    const clv_device_info *info = &device->info;
    uint64_t quarter = clv_min(info->global_memory / 4, MIB(1024));
    const struct {
        const char *name;
        cl_device_info query;
        uint64_t claimed, full, embedded;
    } floors[] = {
        { CLV_QUERY(MAX_COMPUTE_UNITS), info->compute_units, 1, 1 },
        { CLV_QUERY(MAX_WORK_ITEM_DIMENSIONS), device->work_item_dimensions, 3, 3 },
        { CLV_QUERY(MAX_WORK_GROUP_SIZE), info->max_work_group, 1, 1 },
        { CLV_QUERY(MAX_WORK_ITEM_SIZES), device->max_work_items[0], 1, 1 },
        { CLV_QUERY(MAX_MEM_ALLOC_SIZE), info->max_allocation, clv_max(quarter, MIB(32)),
          clv_max(quarter, MIB(1)) },
        { CLV_QUERY(LOCAL_MEM_SIZE), info->local_memory, KIB(32), KIB(1) },
        { CLV_QUERY(MAX_CONSTANT_BUFFER_SIZE), device->max_constant_buffer, KIB(64), KIB(1) },
        { CLV_QUERY(MAX_CONSTANT_ARGS), device->max_constant_arguments, 8, 4 },
        { CLV_QUERY(MAX_PARAMETER_SIZE), device->max_parameter_size, 1024, 256 },
        { CLV_QUERY(MEM_BASE_ADDR_ALIGN), device->base_alignment_bits, 1024,
          info->has_long ? 1024 : 512 },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(floors); i++) {
        uint64_t least = info->embedded ? floors[i].embedded : floors[i].full;

        clv_demand(audit, floors[i].query, floors[i].claimed >= least,
                   "CL_DEVICE_%s is %" PRIu64 "; the least allowed is %" PRIu64, floors[i].name,
                   floors[i].claimed, least);
    }
}

static void check_required_bits(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;
    const uint64_t basic = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    const struct {
        const char *name;
        cl_device_info query;
        uint32_t since;
        uint64_t claimed, required;
    } rows[] = {
        { CLV_QUERY(QUEUE_PROPERTIES), 0, device->queue_properties, CL_QUEUE_PROFILING_ENABLE },
        { CLV_QUERY(EXECUTION_CAPABILITIES), 0, device->execution_capabilities, CL_EXEC_KERNEL },
        { CLV_QUERY(ATOMIC_MEMORY_CAPABILITIES), 300, device->atomic_capabilities, basic },
        { CLV_QUERY(ATOMIC_FENCE_CAPABILITIES), 300, device->fence_capabilities,
          basic | CL_DEVICE_ATOMIC_ORDER_ACQ_REL },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(rows); i++)
        if (device->info.opencl_version >= rows[i].since)
            clv_demand(audit, rows[i].query, has_bits(rows[i].claimed, rows[i].required),
                       "CL_DEVICE_%s is 0x%" PRIx64 "; it needs the bits 0x%" PRIx64, rows[i].name,
                       rows[i].claimed, rows[i].required);
}

/* A strong order comes with the weaker ones, and a wide scope with the narrower ones. */
static void check_atomic_hierarchy(struct clv_audit *audit)
{
    static const uint64_t pairs[][2] = {
        { CL_DEVICE_ATOMIC_ORDER_SEQ_CST, CL_DEVICE_ATOMIC_ORDER_ACQ_REL },
        { CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES, CL_DEVICE_ATOMIC_SCOPE_DEVICE },
    };
    uint64_t claimed = audit->device->atomic_capabilities;

    for (size_t i = 0; claimed && i < CLV_COUNT_OF(pairs); i++)
        clv_demand(audit, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
                   !(claimed & pairs[i][0]) || claimed & pairs[i][1],
                   "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES is 0x%" PRIx64 "; the bit 0x%" PRIx64
                   " needs 0x%" PRIx64,
                   claimed, pairs[i][0], pairs[i][1]);
}

clv_status clv_check_capabilities(struct clv_case *subject, struct clv_engine *engine)
{
    struct clv_audit audit = { engine->connection.cl, engine->settings.device, subject->result,
                               CLV_OK };

    if (audit.device->info.type & CLV_DEVICE_CUSTOM) {
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the minimums do not bind a custom device");
        return CLV_OK;
    }
    check_identity(&audit);
    check_floating_point(&audit);
    check_limits(&audit);
    check_required_bits(&audit);
    check_atomic_hierarchy(&audit);
    audit_version(&audit);
    audit_features(&audit);
    subject->result->judged = true;
    return audit.status;
}
