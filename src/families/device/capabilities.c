/* The least that the specification lets a device claim. */
#include "families/device/device.h"

#include "engine/reproducer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KIB(count) ((uint64_t)(count) << 10)
#define MIB(count) ((uint64_t)(count) << 20)

#define QUERY(name) #name, CL_DEVICE_##name

struct audit {
    const struct clv_opencl *cl;
    const struct clv_device *device;
    struct clv_result *result;
    clv_status status;
};

static clv_status checksum_answer(const struct audit *audit, cl_device_info query,
                                  uint64_t *checksum)
{
    void *answer;
    size_t size;

    CLV_TRY(clv_device_ask(audit->device, audit->cl, query, &answer, &size));
    for (size_t i = 0; i < size; i++)
        *checksum = 257 * *checksum + ((unsigned char *)answer)[i];
    free(answer);
    return CLV_OK;
}

void clv_write_claim_reproducer(const struct clv_case *subject, const struct clv_shape *shape,
                                const clv_mismatch *mismatch, struct clv_text *text)
{
    (void)subject;
    (void)shape;
    clv_text_add(
        text,
        "static int reproduce(void)\n{\n    static unsigned char answer[1 << 16];\n"
        "    unsigned long long checksum = 0;\n    size_t size = 0;\n\n"
        "    check(clGetDeviceInfo(device, 0x%" PRIx64
        ", sizeof answer, answer, &size), \"clGetDeviceInfo\");\n"
        "    for (size_t i = 0; i < size; i++)\n        checksum = 257 * checksum + answer[i];\n"
        "    if (checksum != 0x%" PRIx64 "u)\n        return puts(\"the claim has changed\") < 0;\n"
        "    printf(\"expected a legal claim, got the same one: %%s\\n\", ",
        mismatch->input[0], mismatch->got[0]);
    clv_write_c_string(text, mismatch->detail);
    clv_text_add(text, ");\n    return 1;\n}\n");
}

static void demand(struct audit *audit, cl_device_info query, bool holds, const char *format, ...)
    CLV_PRINTF(4, 5);

static void demand(struct audit *audit, cl_device_info query, bool holds, const char *format, ...)
{
    char detail[CLV_MESSAGE_SIZE];
    va_list arguments;
    clv_mismatch mismatch = { .index = audit->result->input_count++,
                              .variant = "",
                              .detail = detail };

    if (holds || audit->status != CLV_OK)
        return;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    /* For the reproducer, which looks for the same answer to the same query. */
    mismatch.input[0] = query;
    audit->status = checksum_answer(audit, query, &mismatch.got[0]);
    if (audit->status == CLV_OK)
        audit->status = clv_tally_add(&audit->result->tally, CLV_RULE_CAPABILITY, &mismatch);
}

static bool has_bits(uint64_t claimed, uint64_t wanted)
{
    return (claimed & wanted) == wanted;
}

static void check_identity(struct audit *audit)
{
    const struct clv_device *device = audit->device;
    uint32_t language = clv_parse_version(device->language, "OpenCL C ");
    uint32_t version = device->info.opencl_version;

    demand(audit, CL_DEVICE_PROFILE,
           device->info.embedded || !strcmp(device->profile, "FULL_PROFILE"),
           "CL_DEVICE_PROFILE is \"%s\", not FULL_PROFILE or EMBEDDED_PROFILE", device->profile);
    demand(audit, CL_DEVICE_OPENCL_C_VERSION, language >= clv_min(version, 120),
           "CL_DEVICE_OPENCL_C_VERSION is \"%s\", too old or malformed for \"%s\"",
           device->language, device->info.version);
    demand(audit, CL_DEVICE_OPENCL_C_ALL_VERSIONS,
           version < 300 || (clv_device_compiles(device, 300) && clv_device_compiles(device, 120)),
           "CL_DEVICE_OPENCL_C_ALL_VERSIONS must list OpenCL C 1.2 and 3.0");
    demand(audit, CL_DEVICE_COMPILER_AVAILABLE, device->info.embedded || device->info.has_compiler,
           "a full-profile device must have a compiler");
    demand(audit, CL_DEVICE_ADDRESS_BITS, device->address_bits == 32 || device->address_bits == 64,
           "CL_DEVICE_ADDRESS_BITS is %" PRIu64 ", not 32 or 64", device->address_bits);
}

static void check_floating_point(struct audit *audit)
{
    const uint64_t ieee = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    const struct clv_device *device = audit->device;
    const clv_device_info *info = &device->info;
    uint64_t for_double =
        ieee | CL_FP_FMA | CL_FP_DENORM |
        (info->opencl_version < 200 ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0);

    demand(audit, CL_DEVICE_SINGLE_FP_CONFIG,
           info->embedded
               ? (info->float_config & (CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO)) != 0
               : has_bits(info->float_config, ieee),
           "CL_DEVICE_SINGLE_FP_CONFIG is 0x%" PRIx64 "; it needs %s", info->float_config,
           info->embedded ? "ROUND_TO_NEAREST or ROUND_TO_ZERO" : "ROUND_TO_NEAREST and INF_NAN");
    demand(audit, CL_DEVICE_DOUBLE_FP_CONFIG,
           !info->has_double || has_bits(info->double_config, for_double),
           "CL_DEVICE_DOUBLE_FP_CONFIG is 0x%" PRIx64 "; it needs the bits 0x%" PRIx64,
           info->double_config, for_double);
    demand(audit, CL_DEVICE_HALF_FP_CONFIG,
           !info->has_half || info->half_config & CL_FP_ROUND_TO_ZERO ||
               has_bits(info->half_config, ieee),
           "CL_DEVICE_HALF_FP_CONFIG is 0x%" PRIx64
           "; it needs ROUND_TO_ZERO, or ROUND_TO_NEAREST and INF_NAN",
           info->half_config);
    demand(audit, CL_DEVICE_EXTENSIONS,
           info->has_double == clv_device_has_extension(device, "cl_khr_fp64"),
           "the device has double, but does not list cl_khr_fp64");
    demand(audit, CL_DEVICE_EXTENSIONS, !info->has_double || info->has_long,
           "the device has double, but no 64-bit integers");
    demand(audit, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
           info->has_double == (device->preferred_double_width != 0),
           "CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE must be 0 just where double is missing");
    demand(audit, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
           info->has_half == (device->preferred_half_width != 0),
           "CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF must be 0 just where cl_khr_fp16 is missing");
    if (info->opencl_version < 300 || !info->has_compiler)
        return;
    demand(audit, CL_DEVICE_OPENCL_C_FEATURES,
           info->has_double == clv_has_word(device->features, "__opencl_c_fp64"),
           "the feature __opencl_c_fp64 must be listed just where the device has double");
    demand(audit, CL_DEVICE_OPENCL_C_FEATURES,
           info->has_long == clv_has_word(device->features, "__opencl_c_int64"),
           "the feature __opencl_c_int64 must be listed just where the device has 64-bit integers");
}

static void check_extensions(struct audit *audit)
{
    static const char *const required[] = {
        "cl_khr_byte_addressable_store",        "cl_khr_global_int32_base_atomics",
        "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
        "cl_khr_local_int32_extended_atomics",
    };

    for (size_t i = 0; i < CLV_COUNT_OF(required); i++)
        demand(audit, CL_DEVICE_EXTENSIONS, clv_device_has_extension(audit->device, required[i]),
               "from OpenCL 1.1, a device must list %s", required[i]);
}

static void check_limits(struct audit *audit)
{
    const struct clv_device *device = audit->device;
    const clv_device_info *info = &device->info;
    uint64_t quarter = clv_min(info->global_memory / 4, MIB(1024));
    const struct {
        const char *name;
        cl_device_info query;
        uint64_t claimed, full, embedded;
    } floors[] = {
        { QUERY(MAX_COMPUTE_UNITS), info->compute_units, 1, 1 },
        { QUERY(MAX_WORK_ITEM_DIMENSIONS), device->work_item_dimensions, 3, 3 },
        { QUERY(MAX_WORK_GROUP_SIZE), info->max_work_group, 1, 1 },
        { QUERY(MAX_WORK_ITEM_SIZES), device->max_work_items, 1, 1 },
        { QUERY(MAX_MEM_ALLOC_SIZE), info->max_allocation, clv_max(quarter, MIB(32)),
          clv_max(quarter, MIB(1)) },
        { QUERY(LOCAL_MEM_SIZE), info->local_memory, KIB(32), KIB(1) },
        { QUERY(MAX_CONSTANT_BUFFER_SIZE), device->max_constant_buffer, KIB(64), KIB(1) },
        { QUERY(MAX_CONSTANT_ARGS), device->max_constant_arguments, 8, 4 },
        { QUERY(MAX_PARAMETER_SIZE), device->max_parameter_size, 1024, 256 },
        { QUERY(MEM_BASE_ADDR_ALIGN), device->base_alignment_bits, 1024,
          info->has_long ? 1024 : 512 },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(floors); i++) {
        uint64_t least = info->embedded ? floors[i].embedded : floors[i].full;

        demand(audit, floors[i].query, floors[i].claimed >= least,
               "CL_DEVICE_%s is %" PRIu64 "; the least allowed is %" PRIu64, floors[i].name,
               floors[i].claimed, least);
    }
}

static void check_required_bits(struct audit *audit)
{
    const struct clv_device *device = audit->device;
    const uint64_t basic = CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP;
    const struct {
        const char *name;
        cl_device_info query;
        uint32_t since;
        uint64_t claimed, required;
    } rows[] = {
        { QUERY(QUEUE_PROPERTIES), 0, device->queue_properties, CL_QUEUE_PROFILING_ENABLE },
        { QUERY(EXECUTION_CAPABILITIES), 0, device->execution_capabilities, CL_EXEC_KERNEL },
        { QUERY(ATOMIC_MEMORY_CAPABILITIES), 300, device->atomic_capabilities, basic },
        { QUERY(ATOMIC_FENCE_CAPABILITIES), 300, device->fence_capabilities,
          basic | CL_DEVICE_ATOMIC_ORDER_ACQ_REL },
    };

    for (size_t i = 0; i < CLV_COUNT_OF(rows); i++)
        if (device->info.opencl_version >= rows[i].since)
            demand(audit, rows[i].query, has_bits(rows[i].claimed, rows[i].required),
                   "CL_DEVICE_%s is 0x%" PRIx64 "; it needs the bits 0x%" PRIx64, rows[i].name,
                   rows[i].claimed, rows[i].required);
}

clv_status clv_check_capabilities(struct clv_case *subject, struct clv_engine *engine)
{
    struct audit audit = { engine->link.cl, engine->settings.device, subject->result, CLV_OK };

    if (audit.device->info.type & CLV_DEVICE_CUSTOM) {
        clv_case_skip(subject, "the minimums do not bind a custom device");
        return CLV_OK;
    }
    check_identity(&audit);
    check_floating_point(&audit);
    check_extensions(&audit);
    check_limits(&audit);
    check_required_bits(&audit);
    subject->result->judged = true;
    return audit.status;
}
