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
        testify("posing", name);
        return;
    }
    give_up("CLVERIFY_POSE has the unknown name", name);
}
