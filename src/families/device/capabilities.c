/* The least that the specification lets a device claim. */
#include "families/device/audit.h"

#include <inttypes.h>
#include <string.h>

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
        { CLV_QUERY(MAX_WORK_ITEM_SIZES), device->max_work_items, 1, 1 },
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
    clv_audit_version(&audit);
    clv_audit_features(&audit);
    subject->result->judged = true;
    return audit.status;
}
