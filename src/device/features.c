#include "device/features.h"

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

const struct clv_feature_claim clv_feature_claims[] = {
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
    { 0 },
};
