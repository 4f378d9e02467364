/* The ranges that work-groups and sub-groups are tried in. */
#include "families/collective/collective.h"

const char clv_group_prologue[] =
    "    uint n = get_local_size(0) * get_local_size(1) * get_local_size(2);\n"
    "    uint l = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + "
    "get_local_id(0);\n"
    "    uint i = ((get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + "
    "get_group_id(0)) * n + l;\n";

/* Each work-group has another pattern of operands. */
static const struct {
    clv_level level;
    uint32_t dimensions;
    size_t group[CLV_MAX_DIMENSIONS], groups[CLV_MAX_DIMENSIONS];
} shapes[CLV_GROUP_SHAPE_COUNT] = {
    [CLV_GROUPS_OF_7] = { CLV_QUICK, 1, { 7 }, { 24 } },
    [CLV_GROUPS_OF_33] = { CLV_SMOKE, 1, { 33 }, { 24 } },
    [CLV_GROUPS_OF_1] = { CLV_QUICK, 1, { 1 }, { 24 } },
    [CLV_GROUPS_OF_128] = { CLV_STANDARD, 1, { 128 }, { 48 } },
    [CLV_LARGEST_GROUPS] = { CLV_QUICK, 1, { SIZE_MAX }, { 3 } },
    [CLV_GROUPS_IN_2D] = { CLV_STANDARD, 2, { 5, 4 }, { 4, 6 } },
    [CLV_GROUPS_IN_3D] = { CLV_QUICK, 3, { 3, 2, 5 }, { 4, 3, 2 } },
};

uint32_t clv_group_shapes_at(const struct clv_settings *settings)
{
    uint32_t bits = 0;

    for (uint32_t i = 0; i < CLV_GROUP_SHAPE_COUNT; i++)
        bits |= (uint32_t)(shapes[i].level <= settings->options.level) << i;
    return bits;
}

struct clv_range clv_group_range(const struct clv_job_request *request, enum clv_group_shape shape)
{
    struct clv_range range = { .dimensions = shapes[shape].dimensions };
    size_t room = request->largest_group;

    /* A size that does not fit gives way to an odd one. */
    for (size_t d = 0; d < range.dimensions; d++) {
        size_t wanted = shapes[shape].group[d];

        range.group[d] = wanted <= room ? wanted : wanted == SIZE_MAX ? room : (room - 1) | 1;
        range.items[d] = range.group[d] * shapes[shape].groups[d];
        room /= range.group[d];
    }
    return range;
}
