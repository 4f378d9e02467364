#include "families/subgroup/subgroup.h"

#include "engine/language.h"
#include "families/collective/collective.h"

#define BASE .traits = CLV_OF_SUB_GROUP
#define OF(name) .extension = "cl_khr_subgroup_" name, .traits = CLV_OF_SUB_GROUP | CLV_MAY_DIVERGE
#define CORE(name) OF(name) | CLV_CORE_IN_3_1
#define QUERY(name, word)                                                                          \
    CLV_GROUP_ROW(name, 0, BASE, .kind = CLV_GROUP_QUERY, .operation = CLV_LAYOUT_##word)
#define BARRIER(name, arguments)                                                                   \
    CLV_GROUP_ROW("sub_group_barrier_" name, 0, BASE, .kind = CLV_GROUP_EXCHANGE,                  \
                  .statement = "sub_group_barrier(" arguments ")")
#define BALLOT(name, own_kind)                                                                     \
    CLV_GROUP_ROW("sub_group_" name, 0, OF("ballot"), .kind = CLV_GROUP_##own_kind)
#define MASK(name, bits)                                                                           \
    CLV_GROUP_ROW("get_sub_group_" name "_mask", 0, OF("ballot"), .kind = CLV_GROUP_MASK,          \
                  .operation = (bits))
#define MOVE(name, own_kind, ...)                                                                  \
    CLV_GROUP_ROW("sub_group_" name, CLV_EVERY_TYPE, __VA_ARGS__, .kind = CLV_GROUP_##own_kind)
#define VOTE(name, own_operation, ...)                                                             \
    CLV_GROUP_ROW("sub_group_" name, 0, __VA_ARGS__, .operation = CLV_GROUP_LOGICAL_##own_operation)

static const struct clv_group_function rows[] = {
    QUERY("get_sub_group_id", ID),
    QUERY("get_sub_group_local_id", LANE),
    QUERY("get_sub_group_size", SIZE),
    QUERY("get_max_sub_group_size", MOST),
    QUERY("get_num_sub_groups", COUNT),
    QUERY("get_enqueued_num_sub_groups", COUNT),
    BARRIER("local", "CLK_LOCAL_MEM_FENCE"),
    BARRIER("global", "CLK_GLOBAL_MEM_FENCE"),
    BARRIER("scoped", "CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group"),
    VOTE("all", AND, BASE),
    VOTE("any", OR, BASE),
    MOVE("broadcast", BROADCAST, BASE | CLV_TAKES_VECTORS),
    CLV_EACH_SUM(CLV_BASE_OPERATIONS, "sub_group_", CLV_EVERY_TYPE, BASE),

    CLV_GROUP_ROW("sub_group_elect", 0, OF("non_uniform_vote"), .kind = CLV_GROUP_ELECT),
    VOTE("non_uniform_all", AND, OF("non_uniform_vote")),
    VOTE("non_uniform_any", OR, OF("non_uniform_vote")),
    MOVE("non_uniform_all_equal", ALL_EQUAL, OF("non_uniform_vote")),

    MOVE("non_uniform_broadcast", BROADCAST, OF("ballot") | CLV_TAKES_VECTORS),
    MOVE("broadcast_first", BROADCAST_FIRST, OF("ballot")),
    BALLOT("ballot", BALLOT),
    BALLOT("inverse_ballot", INVERSE_BALLOT),
    BALLOT("ballot_bit_extract", BIT_EXTRACT),
    BALLOT("ballot_bit_count", BIT_COUNT),
    BALLOT("ballot_inclusive_scan", BITS_UP_TO),
    BALLOT("ballot_exclusive_scan", BITS_BELOW),
    BALLOT("ballot_find_lsb", FIND_LSB),
    BALLOT("ballot_find_msb", FIND_MSB),
    MASK("eq", CLV_OWN_BIT),
    MASK("ge", CLV_OWN_BIT | CLV_BITS_ABOVE),
    MASK("gt", CLV_BITS_ABOVE),
    MASK("le", CLV_OWN_BIT | CLV_BITS_BELOW),
    MASK("lt", CLV_BITS_BELOW),

    CLV_EACH_SUM(CLV_BASE_OPERATIONS, "sub_group_non_uniform_", CLV_EVERY_TYPE,
                 OF("non_uniform_arithmetic")),
    CLV_EACH_SUM(CLV_MORE_OPERATIONS, "sub_group_non_uniform_", CLV_EVERY_TYPE,
                 OF("non_uniform_arithmetic")),
    CLV_BASE_OPERATIONS("sub_group_clustered_reduce_", CLV_EVERY_TYPE, OF("clustered_reduce"),
                        .kind = CLV_GROUP_CLUSTERED_REDUCE),
    CLV_MORE_OPERATIONS("sub_group_clustered_reduce_", CLV_EVERY_TYPE, OF("clustered_reduce"),
                        .kind = CLV_GROUP_CLUSTERED_REDUCE),

    MOVE("shuffle", SHUFFLE, CORE("shuffle")),
    MOVE("shuffle_xor", SHUFFLE_XOR, CORE("shuffle")),
    MOVE("shuffle_up", SHUFFLE_UP, CORE("shuffle_relative")),
    MOVE("shuffle_down", SHUFFLE_DOWN, CORE("shuffle_relative")),
    MOVE("rotate", ROTATE, CORE("rotate")),
    MOVE("clustered_rotate", CLUSTERED_ROTATE, CORE("rotate")),
};

/* Under OpenCL C 2.0 they come with the extension alone. */
static void require_sub_groups(struct clv_case *subject)
{
    const struct clv_device *device = subject->settings->device;

    if (clv_device_has_extension(device, "cl_khr_subgroups"))
        clv_require_language(subject, clv_device_compiles(device, 300) &&
                                              !clv_chosen_language(subject->settings)
                                          ? 300
                                          : 200);
    else if (clv_device_has_feature(device, "__opencl_c_subgroups"))
        clv_require_language(subject, 300);
    else
        clv_case_skip(subject, CLV_SKIPPED_BY_DEVICE, "the device has no sub-groups");
}

static void require(struct clv_case *subject, const void *row, clv_type type)
{
    const struct clv_group_function *function = row;
    const struct clv_device *device = subject->settings->device;
    bool is_narrow = !function->extension && type && type < CLV_INT;
    const char *extension = is_narrow ? "cl_khr_subgroup_extended_types" : function->extension;

    require_sub_groups(subject);
    if (!extension || clv_device_has_extension(device, extension))
        return;
    if ((is_narrow || function->traits & CLV_CORE_IN_3_1) && clv_device_compiles(device, 310))
        clv_require_language(subject, 310);
    else
        clv_case_require_extension(subject, extension);
}

const struct clv_job_family clv_subgroup_family = { CLV_GROUP_FAMILY("subgroup", rows),
                                                    .require = require };
