#include "pose.h"

#include <string.h>

static const struct pose poses[] = {
    { "embedded-without-long", .is_embedded = true, .lacks_long = true, .lacks_double = true },
    { "round-toward-zero", .is_embedded = true, .rounds_to_zero = true },
    { "flushing", .flushes = true },
    { "no-double", .lacks_double = true },
    { "opencl-1.1", .is_opencl_1_1 = true },
    { "groups-of-one", .has_groups_of_one = true },
    { "little-memory", .is_embedded = true, .has_little_memory = true },
    { "no-compiler", .is_embedded = true, .lacks_compiler = true },
    { "positive-zero", .is_embedded = true, .gives_positive_zeros = true },
    { "quieting", .quiets_nans = true },
    { "global-float-atomics", .lacks_local_float_atomics = true },
    { "watchdog", .has_watchdog = true, .claims_two_units = true },
    { "more-extensions", .more_extensions =
                             "cl_khr_work_group_uniform_arithmetic cl_khr_extended_async_copies "
                             "cl_khr_async_work_group_copy_fence cl_khr_srgb_image_writes " },
    { "il-by-extension", .version = "OpenCL 2.0 posing" },
    { "two-units", .claims_two_units = true },

    { "bare-3.1", .version = "OpenCL 3.1 posing" },
    { "bare-2.1", .version = "OpenCL 2.1 posing" },
    { "macro-without-bit", .lists_every_scope = true },
    { "unreadable-first-device", .has_unreadable_device = true },
    { "no-build-options", .refuses_options = true },
    { "no-callbacks", .refuses_callbacks = true },
    { "escape-codes", .device_name = "red\033[31m\a\302\2332J" },
};

cl_int refuse(const char *what, cl_int error)
{
    testify("refused", what);
    return error;
}

void install_pose(cl_icd_dispatch *table, const char *name)
{
    for (const struct pose *pose = poses; pose < poses + CLV_COUNT_OF(poses); pose++) {
        if (strcmp(pose->name, name) != 0)
            continue;
        install_claims(table, pose);
        install_conduct(table, pose);
        if (pose->has_watchdog)
            install_watchdog(table);
        if (pose->more_extensions)
            install_extensions(table);
        testify("posing", name);
        return;
    }
    give_up("CLVERIFY_POSE has the unknown name", name);
}
