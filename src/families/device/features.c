/* From OpenCL 3.0, a device tells of most optional features twice: in a query, and as a macro. */
#include "families/device/audit.h"

#include <stdio.h>
#include <string.h>

/* From cl_khr_integer_dot_product and cl_khr_kernel_clock, which older headers lack. */
enum { DOT_PRODUCT_QUERY = 0x1073, KERNEL_CLOCK_QUERY = 0x1076 };

#define ANY UINT64_MAX
#define TRUTH(name) CLV_QUERY(name), sizeof(cl_uint), ANY
#define ATOMICS(bit)                                                                               \
    CLV_QUERY(ATOMIC_MEMORY_CAPABILITIES), sizeof(cl_bitfield), CL_DEVICE_ATOMIC_##bit
#define DOT_PRODUCT(bit)                                                                           \
    "INTEGER_DOT_PRODUCT_CAPABILITIES", DOT_PRODUCT_QUERY, sizeof(cl_bitfield), bit,               \
        "cl_khr_integer_dot_product"
#define KERNEL_CLOCK(bit)                                                                          \
    "KERNEL_CLOCK_CAPABILITIES_KHR", KERNEL_CLOCK_QUERY, sizeof(cl_bitfield), bit,                 \
        "cl_khr_kernel_clock"
#define FP_ATOMICS(type, query, bit)                                                               \
#type "_FP_ATOMIC_CAPABILITIES_EXT", query, sizeof(cl_bitfield), bit, "cl_ext_float_atomics"
#define FP_ATOMIC_PAIR(bits, operation, type, query, bit)                                          \
    { "ext_fp" #bits "_global_atomic_" operation, FP_ATOMICS(type, query, bit) },                  \
    {                                                                                              \
        "ext_fp" #bits "_local_atomic_" operation, FP_ATOMICS(type, query, (bit) << 16)            \
    }

/* Each macro, less its "__opencl_c_", must be listed just where the query has one of the bits. */
static const struct control_claim {
    const char *feature;
    const char *name;
    cl_device_info query;
    size_t size;
    uint64_t bits;
    const char *extension; /* NULL, or the one that brings the query */
} control_claims[] = {
    { "atomic_order_acq_rel", ATOMICS(ORDER_ACQ_REL), NULL },
    { "atomic_order_seq_cst", ATOMICS(ORDER_SEQ_CST), NULL },
    { "atomic_scope_device", ATOMICS(SCOPE_DEVICE), NULL },
    { "atomic_scope_all_devices", ATOMICS(SCOPE_ALL_DEVICES), NULL },
    { "generic_address_space", TRUTH(GENERIC_ADDRESS_SPACE_SUPPORT), NULL },
    { "pipes", TRUTH(PIPE_SUPPORT), NULL },
    { "images", TRUTH(IMAGE_SUPPORT), NULL },
    { "read_write_images", TRUTH(MAX_READ_WRITE_IMAGE_ARGS), NULL },
    { "subgroups", TRUTH(MAX_NUM_SUB_GROUPS), NULL },
    { "work_group_collective_functions", TRUTH(WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), NULL },
    { "device_enqueue", CLV_QUERY(DEVICE_ENQUEUE_CAPABILITIES), sizeof(cl_bitfield), ANY, NULL },
    { "program_scope_global_variables", CLV_QUERY(MAX_GLOBAL_VARIABLE_SIZE), sizeof(size_t), ANY,
      NULL },
    { "integer_dot_product_input_4x8bit_packed", DOT_PRODUCT(1) },
    { "integer_dot_product_input_4x8bit", DOT_PRODUCT(2) },
    { "kernel_clock_scope_device", KERNEL_CLOCK(1) },
    { "kernel_clock_scope_work_group", KERNEL_CLOCK(2) },
    { "kernel_clock_scope_sub_group", KERNEL_CLOCK(4) },
    FP_ATOMIC_PAIR(16, "load_store", HALF, CLV_HALF_ATOMICS_QUERY, 1),
    FP_ATOMIC_PAIR(16, "add", HALF, CLV_HALF_ATOMICS_QUERY, 2),
    FP_ATOMIC_PAIR(16, "min_max", HALF, CLV_HALF_ATOMICS_QUERY, 4),
    FP_ATOMIC_PAIR(32, "add", SINGLE, CLV_FLOAT_ATOMICS_QUERY, 2),
    FP_ATOMIC_PAIR(32, "min_max", SINGLE, CLV_FLOAT_ATOMICS_QUERY, 4),
    FP_ATOMIC_PAIR(64, "add", DOUBLE, CLV_DOUBLE_ATOMICS_QUERY, 2),
    FP_ATOMIC_PAIR(64, "min_max", DOUBLE, CLV_DOUBLE_ATOMICS_QUERY, 4),
};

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
static bool applies(const struct clv_device *device, const struct control_claim *row)
{
    return (!row->extension || clv_device_has_extension(device, row->extension)) &&
           (!strstr(row->feature, "ext_fp") || strstr(device->features, "__opencl_c_ext_fp"));
}

static void demand_agreement(struct clv_audit *audit, const char *feature, const char *name,
                             cl_device_info query, bool is_claimed)
{
    clv_demand_of_two(
        audit, CL_DEVICE_OPENCL_C_FEATURES, query, lists(audit, feature) == is_claimed,
        "CL_DEVICE_%s %s what the feature __opencl_c_%s stands for, but that is %s", name,
        is_claimed ? "claims" : "does not claim", feature, is_claimed ? "not listed" : "listed");
}

void clv_audit_features(struct clv_audit *audit)
{
    const struct clv_device *device = audit->device;
    uint64_t answer;

    if (device->info.opencl_version < 300 || !device->info.has_compiler)
        return;
    demand_agreement(audit, "fp64", CLV_QUERY(DOUBLE_FP_CONFIG), device->info.has_double);
    demand_agreement(audit, "int64", CLV_QUERY(PROFILE), device->info.has_long);
    demand_agreement(audit, "3d_image_writes", CLV_QUERY(EXTENSIONS),
                     clv_device_has_extension(device, "cl_khr_3d_image_writes"));
    for (const struct control_claim *row = control_claims;
         row < control_claims + CLV_COUNT_OF(control_claims); row++)
        if (applies(device, row) &&
            clv_audit_ask_number(audit, row->name, row->query, row->size, &answer))
            demand_agreement(audit, row->feature, row->name, row->query, answer & row->bits);
    for (size_t i = 0; i < CLV_COUNT_OF(dependencies); i++)
        clv_demand(audit, CL_DEVICE_OPENCL_C_FEATURES,
                   !lists(audit, dependencies[i][0]) || lists(audit, dependencies[i][1]),
                   "the feature __opencl_c_%s needs __opencl_c_%s", dependencies[i][0],
                   dependencies[i][1]);
}
