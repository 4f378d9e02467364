#include "families/workgroup/workgroup.h"

#include "engine/language.h"
#include "families/collective/collective.h"

#define LOCAL "CLK_LOCAL_MEM_FENCE"
#define GLOBAL "CLK_GLOBAL_MEM_FENCE"
#define IMAGE "CLK_IMAGE_MEM_FENCE"
#define THROUGH(name, memories, text)                                                              \
    CLV_GROUP_ROW(name, 0, .operation = (memories), .statement = (text), .jobs = clv_barrier_jobs)
#define EACH_MEMORY(function, bits)                                                                \
    THROUGH(function "_local", (bits) | CLV_THROUGH_LOCAL, function "(" LOCAL ")"),                \
        THROUGH(function "_global", (bits) | CLV_THROUGH_GLOBAL, function "(" GLOBAL ")"),         \
        THROUGH(function "_both", (bits) | CLV_THROUGH_LOCAL | CLV_THROUGH_GLOBAL,                 \
                function "(" LOCAL " | " GLOBAL ")")
#define COPY(name, types, copy, own_extension)                                                     \
    CLV_GROUP_ROW(name, types, own_extension, .operation = (copy), .jobs = clv_copy_jobs)

static const struct clv_group_function rows[] = {
    EACH_MEMORY("barrier", 0),
    EACH_MEMORY("mem_fence", CLV_ONLY_FENCES),
    EACH_MEMORY("read_mem_fence", CLV_ONLY_FENCES),
    EACH_MEMORY("write_mem_fence", CLV_ONLY_FENCES),
    COPY("async_work_group_copy", CLV_EVERY_TYPE, CLV_PLAIN_COPY, NULL),
    COPY("async_work_group_strided_copy", CLV_EVERY_TYPE, CLV_STRIDED_COPY, NULL),
    COPY("prefetch", CLV_EVERY_TYPE, CLV_PREFETCHED_COPY, NULL),
    COPY("wait_group_events_shared", 0, CLV_SHARED_EVENT, NULL),
    COPY("wait_group_events_listed", 0, CLV_LISTED_EVENTS, NULL),
    COPY("async_work_group_copy_2D2D", 0, CLV_COPY_2D, "cl_khr_extended_async_copies"),
    COPY("async_work_group_copy_3D3D", 0, CLV_COPY_3D, "cl_khr_extended_async_copies"),
    COPY("async_work_group_copy_fence", 0, CLV_FENCED_COPY, "cl_khr_async_work_group_copy_fence"),

    EACH_MEMORY("work_group_barrier", 0),
    THROUGH("work_group_barrier_scoped", CLV_THROUGH_GLOBAL,
            "work_group_barrier(" GLOBAL ", memory_scope_work_group)"),
    THROUGH("work_group_barrier_image", CLV_THROUGH_IMAGE, "work_group_barrier(" IMAGE ")"),
    THROUGH("atomic_work_item_fence_image", CLV_THROUGH_IMAGE | CLV_ONLY_FENCES,
            "atomic_work_item_fence(" IMAGE ", memory_order_acq_rel, memory_scope_work_item)"),

    CLV_GROUP_ROW("work_group_all", 0, .operation = CLV_GROUP_LOGICAL_AND),
    CLV_GROUP_ROW("work_group_any", 0, .operation = CLV_GROUP_LOGICAL_OR),
    CLV_GROUP_ROW("work_group_broadcast", CLV_WIDE_TYPES, .kind = CLV_GROUP_BROADCAST),
    CLV_EACH_SUM(CLV_BASE_OPERATIONS, "work_group_", CLV_WIDE_TYPES, NULL),
    CLV_EACH_SUM(CLV_MORE_OPERATIONS, "work_group_", CLV_WIDE_TYPES,
                 "cl_khr_work_group_uniform_arithmetic"),
};

static void require(struct clv_case *subject, const void *row, clv_type type)
{
    const struct clv_group_function *function = row;

    (void)type;
    if (function->extension)
        clv_case_require_extension(subject, function->extension);
    if (!function->jobs) {
        clv_require_feature(subject, "__opencl_c_work_group_collective_functions",
                            "work-group collectives");
    } else if (function->statement && function->operation & CLV_THROUGH_IMAGE) {
        clv_require_claim(subject, CL_DEVICE_IMAGE_SUPPORT, "the device has no images");
        clv_require_feature(subject, "__opencl_c_read_write_images", "read_write images");
    } else if (function->statement && strstr(function->statement, "work_group_barrier")) {
        clv_require_language(subject, 200);
    }
}

const struct clv_job_family clv_workgroup_family = { CLV_GROUP_FAMILY("workgroup", rows),
                                                     .require = require };
