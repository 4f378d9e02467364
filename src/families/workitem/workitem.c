#include "families/workitem/workitem.h"

#include "engine/language.h"

/* One dimension of a range, and a work-item's place in it. */
struct axis {
    uint64_t items, group, offset, place;
};

enum query {
    WORK_DIM,
    GLOBAL_SIZE,
    GLOBAL_ID,
    LOCAL_SIZE,
    ENQUEUED_SIZE,
    LOCAL_ID,
    NUM_GROUPS,
    GROUP_ID,
    OFFSET,
    GLOBAL_LINEAR_ID,
    LOCAL_LINEAR_ID
};

/* `agreement` holds in dimension d, whichever local size L the driver chooses. */
#define QUERIES(ROW)                                                                               \
    ROW("get_work_dim", WORK_DIM, 0, NULL)                                                         \
    ROW("get_global_size", GLOBAL_SIZE, 0, NULL)                                                   \
    ROW("get_global_id", GLOBAL_ID, 0, NULL)                                                       \
    ROW("get_local_size", LOCAL_SIZE, 0,                                                           \
        "get_local_size(d) == min(L, get_global_size(d) - get_group_id(d) * L)")                   \
    ROW("get_enqueued_local_size", ENQUEUED_SIZE, 200,                                             \
        "get_group_id(d) + 1 == get_num_groups(d) ? get_local_size(d) <= L : get_local_size(d) "   \
        "== L")                                                                                    \
    ROW("get_local_id", LOCAL_ID, 0,                                                               \
        "get_local_id(d) == (get_global_id(d) - get_global_offset(d)) % L")                        \
    ROW("get_num_groups", NUM_GROUPS, 0, "get_num_groups(d) == (get_global_size(d) + L - 1) / L")  \
    ROW("get_group_id", GROUP_ID, 0,                                                               \
        "get_group_id(d) == (get_global_id(d) - get_global_offset(d)) / L")                        \
    ROW("get_global_offset", OFFSET, 0, NULL)                                                      \
    ROW("get_global_linear_id", GLOBAL_LINEAR_ID, 200, NULL)                                       \
    ROW("get_local_linear_id", LOCAL_LINEAR_ID, 200,                                               \
        "get_local_linear_id() == (get_local_id(2) * get_local_size(1) + get_local_id(1)) * "      \
        "get_local_size(0) + get_local_id(0)")
#define UNIFORM(name, ...) { name, name, false, __VA_ARGS__ },
#define NON_UNIFORM(name, ...) { name "_non_uniform", name, true, __VA_ARGS__ },

static const struct row {
    const char *name, *function;
    bool is_non_uniform;
    enum query query;
    uint32_t language;
    const char *agreement;
} rows[] = { QUERIES(UNIFORM) QUERIES(NON_UNIFORM) };

enum { LARGEST = 0, FAR = 1 /* an offset that stands for one at the end of 32 bits */ };

static const struct shape {
    clv_level level;
    uint32_t dimensions;
    size_t group[3], groups[3], offset[3];
    bool leaves_group; /* to the driver */
} shapes[] = {
    { CLV_SMOKE, 1, { 7 }, { 3 }, { 0 }, false },
    { CLV_SMOKE, 1, { 7 }, { 5 }, { FAR }, false },
    { CLV_SMOKE, 3, { 3, 2, 5 }, { 2, 3, 2 }, { 5, 300, 70000 }, false },
    { CLV_SMOKE, 3, { 3, 2, 5 }, { 3, 2, 2 }, { FAR, FAR, FAR }, false },
    { CLV_SMOKE, 2, { 6, 7 }, { 5, 1 }, { 9, 4 }, true },
    { CLV_QUICK, 1, { 1 }, { 67 }, { 2 }, false },
    { CLV_QUICK, 1, { LARGEST }, { 2 }, { 0 }, false },
    { CLV_QUICK, 2, { 5, 3 }, { 3, 4 }, { 0, 11 }, false },
    { CLV_QUICK, 1, { 1 }, { 1031 }, { 3 }, true },
    { CLV_STANDARD, 1, { 33 }, { 40 }, { FAR }, false },
    { CLV_STANDARD, 3, { 1, 1, 1 }, { 1, 1, 9 }, { 0, 0, 0 }, false },
    { CLV_STANDARD, 2, { 1, 16 }, { 300, 2 }, { 0, 0 }, false },
    { CLV_STANDARD, 3, { 4, 4, 2 }, { 3, 5, 7 }, { 1000, 0, 8 }, true },
};

/* What stands for the dimension. A launch that fails ends a case, so the likeliest come last. */
enum form { LITERAL, COMPUTED, LOOP, FAR_LITERAL, FIXED_LOOP, FORM_COUNT };

static const struct {
    const char *variant;
    uint32_t count, dimensions[8];
} forms[FORM_COUNT] = {
    [LITERAL] = { "literal", 3, { 0, 1, 2 } },
    [COMPUTED] = { "computed", 8, { 2, 0, 1, 3, 4, 256, 0x80000001, UINT32_MAX } },
    [LOOP] = { "loop", 4, { 0, 1, 2, 3 } },
    [FAR_LITERAL] = { "large-literal", 3, { 3, 256, UINT32_MAX } },
    [FIXED_LOOP] = { "fixed-loop", 3, { 0, 1, 2 } },
};

/* The second holds the range's sizes, the low halves of its offsets, a count and the dimensions. */
enum { OUT, GIVEN };
enum { SIZES_AT = 0, OFFSETS_AT = 3, COUNT_AT = 6, DIMENSIONS_AT };

struct plan {
    const struct row *row;
    const struct shape *shape;
    enum form form;
    uint32_t count; /* of answers from each work-item */
    bool only_agrees;
};

static bool takes_dimension(const struct row *row)
{
    return row->query != WORK_DIM && row->query < GLOBAL_LINEAR_ID;
}

/* SPIR-V has a vector of three for each query, so any other dimension is the offline compiler's to
 * answer. */
static uint32_t count_dimensions(const struct clv_job_request *request, enum form form)
{
    uint32_t count = forms[form].count;

    while (request->subject->settings->options.compile == CLV_COMPILE_SPIR_V && count &&
           forms[form].dimensions[count - 1] >= CLV_MAX_DIMENSIONS)
        count--;
    return count;
}

static bool find_plan(const struct clv_job_request *request, struct plan *plan)
{
    const struct row *row = request->row;
    uint64_t number = request->number;

    /* The launches that only show an agreement have a round of their own, the second. */
    for (enum form form = LITERAL; form <= FORM_COUNT; form++) {
        enum form own = form == LITERAL ? LITERAL : form - 1;
        uint32_t count = takes_dimension(row) ? count_dimensions(request, own) : own == LITERAL;

        for (size_t i = 0; count && i < CLV_COUNT_OF(shapes); i++) {
            bool only_agrees = shapes[i].leaves_group && row->agreement;

            if (shapes[i].level > request->subject->settings->options.level ||
                only_agrees != (form == COMPUTED) || number--)
                continue;
            *plan = (struct plan){ row, &shapes[i], own, count, only_agrees };
            return true;
        }
    }
    return false;
}

static struct clv_range range_of(const struct clv_job_request *request, const struct plan *plan)
{
    const struct shape *shape = plan->shape;
    bool is_wide = request->subject->settings->device->address_bits > 32 && SIZE_MAX > UINT32_MAX;
    struct clv_range range = { .dimensions = shape->dimensions };

    for (size_t d = 0; d < shape->dimensions; d++) {
        size_t group = shape->group[d] == LARGEST ? request->largest_group : shape->group[d];

        range.items[d] =
            group * shape->groups[d] + (plan->row->is_non_uniform ? (group + d % 2) / 2 : 0);
        range.group[d] = shape->leaves_group ? 0 : group;
        range.offset[d] = shape->offset[d];
        if (shape->offset[d] ==
            FAR) /* the ids cross 2^32, and in later dimensions lie far past it */
            range.offset[d] =
                (size_t)(is_wide ? ((UINT64_C(1) + 5 * d) << 32) - 4 : UINT32_MAX - range.items[d]);
    }
    return range;
}

static void write_answer(const struct plan *plan, const char *place, const char *dimension,
                         struct clv_text *body)
{
    clv_text_add(body, "    answer = %s(%s);\n", plan->row->function,
                 takes_dimension(plan->row) ? dimension : "");
    clv_text_add(body, "    own[%s] = (uint2)((uint)answer, (uint)(answer >> 16 >> 16));\n", place);
}

static void write_kernel(struct clv_job_request *request, const struct plan *plan)
{
    struct clv_text *body = &request->body;
    char place[16], dimension[32];

    request->variant = plan->only_agrees            ? "null-local-size"
                       : takes_dimension(plan->row) ? forms[plan->form].variant
                                                    : "plain";
    clv_text_put(&request->parameters, "__global uint2 *out, __global const uint *given");
    clv_text_add(
        body,
        "    uint x = (uint)get_global_id(0) - given[3], y = (uint)get_global_id(1) - given[4],\n"
        "         z = (uint)get_global_id(2) - given[5];\n"
        "    __global uint2 *own = out + ((z * given[1] + y) * given[0] + x) * %u;\n"
        "    size_t %s;\n\n"
        "    if (x >= given[0] || y >= given[1] || z >= given[2])\n        return;\n",
        plan->count, plan->only_agrees ? "L" : "answer");
    if (plan->form == LOOP || plan->form == FIXED_LOOP) {
        clv_text_add(body, "    for (uint d = 0; d < %s; d++) {\n",
                     plan->form == LOOP ? "given[6]" : "3");
        write_answer(plan, "d", "d", body);
        clv_text_put(body, "    }\n");
        return;
    }
    for (uint32_t i = 0; i < plan->count; i++) {
        snprintf(place, sizeof place, "%u", i);
        snprintf(dimension, sizeof dimension, plan->form == COMPUTED ? "given[%u]" : "%uu",
                 plan->form == COMPUTED ? DIMENSIONS_AT + i : forms[plan->form].dimensions[i]);
        if (!plan->only_agrees)
            write_answer(plan, place, dimension, body);
        else
            clv_text_add(body,
                         "    {\n    const uint d = %u;\n    L = get_%slocal_size(d);\n    own[d] "
                         "= (uint2)(L && (%s), 0);\n    }\n",
                         i, request->subject->language >= 200 ? "enqueued_" : "",
                         plan->row->agreement);
    }
}

static clv_status make_job(struct clv_job_request *request, struct clv_job *job)
{
    struct plan plan;
    uint32_t *given;

    if (!find_plan(request, &plan))
        return CLV_OK;
    write_kernel(request, &plan);
    clv_job_begin(job, NULL, range_of(request, &plan));
    clv_job_add_buffer(job, CLV_OUT, CLV_UINT,
                       2 * plan.count * clv_count_items(job->range.items, job->range.dimensions));
    clv_job_add_buffer(job, CLV_IN, CLV_UINT, DIMENSIONS_AT + plan.count);
    CLV_TRY(clv_job_status(job));
    given = clv_job_contents(job, GIVEN);
    for (size_t d = 0; d < CLV_MAX_DIMENSIONS; d++) {
        given[SIZES_AT + d] = (uint32_t)clv_max(job->range.items[d], 1);
        given[OFFSETS_AT + d] = (uint32_t)job->range.offset[d];
    }
    given[COUNT_AT] = plan.count;
    for (size_t i = 0; i < plan.count; i++)
        given[DIMENSIONS_AT + i] = forms[plan.form].dimensions[i];
    return CLV_OK;
}

/* A dimension that the range lacks acts as one with a single work-item. */
static struct axis axis_of(const struct clv_range *range, size_t item, uint32_t dimension)
{
    if (dimension >= range->dimensions)
        return (struct axis){ 1, 1, 0, 0 };
    return (struct axis){ range->items[dimension], clv_max(range->group[dimension], 1),
                          range->offset[dimension],
                          item / clv_count_items(range->items, dimension) %
                              range->items[dimension] };
}

static uint64_t answer(enum query query, const struct clv_range *range, size_t item,
                       uint32_t dimension)
{
    const struct axis axis = axis_of(range, item, dimension);
    uint64_t linear = 0;

    switch (query) {
    case WORK_DIM:
        return range->dimensions;
    case GLOBAL_SIZE:
        return axis.items;
    case GLOBAL_ID:
        return axis.offset + axis.place;
    case LOCAL_SIZE:
        return clv_min(axis.group, axis.items - clv_round_down(axis.place, axis.group));
    case ENQUEUED_SIZE:
        return axis.group;
    case LOCAL_ID:
        return axis.place % axis.group;
    case NUM_GROUPS:
        return clv_divide_up(axis.items, axis.group);
    case GROUP_ID:
        return axis.place / axis.group;
    case OFFSET:
        return axis.offset;
    case GLOBAL_LINEAR_ID:
        return item;
    default:
        for (uint32_t d = range->dimensions; d--;)
            linear = linear * answer(LOCAL_SIZE, range, item, d) + answer(LOCAL_ID, range, item, d);
        return linear;
    }
}

enum { RULE_ABSENT_DIMENSION = CLV_RULE_FAMILY, RULE_HIGH_HALF };

static void check_job(const struct clv_job_request *request, const struct clv_job *job,
                      struct clv_job_check *check)
{
    const struct clv_range *range = &job->range;
    struct plan plan;

    if (!find_plan(request, &plan))
        return;
    for (size_t element = 0; element < job->arguments[OUT].size / sizeof(uint32_t); element++) {
        size_t item = element / 2 / plan.count;
        uint32_t dimension = forms[plan.form].dimensions[element / 2 % plan.count];
        uint64_t value = plan.only_agrees ? 1 : answer(plan.row->query, range, item, dimension);
        const struct clv_expected_element expectation = {
            .element = element,
            .bits = element % 2 ? value >> 32 : value,
            .rule = dimension >= range->dimensions ? RULE_ABSENT_DIMENSION
                    : element % 2 && value >> 32   ? RULE_HIGH_HALF
                                                   : CLV_RULE_NONE,
        };

        if (plan.only_agrees)
            clv_expect_from(check, expectation, "%s, where d is %u, in work-item %zu",
                            plan.row->agreement, dimension, item);
        else if (takes_dimension(plan.row))
            clv_expect_from(check, expectation, "%s(%u)%s in work-item %zu", plan.row->function,
                            dimension, element % 2 ? " >> 32" : "", item);
        else
            clv_expect_from(check, expectation, "%s()%s in work-item %zu", plan.row->function,
                            element % 2 ? " >> 32" : "", item);
    }
}

static void require(struct clv_case *subject, const void *own_row, clv_type type)
{
    const struct row *row = own_row;

    (void)type;
    if (row->language || row->is_non_uniform || clv_chosen_language(subject->settings) >= 200)
        clv_require_language(subject, 200);
    if (!row->is_non_uniform)
        return;
    if (subject->settings->device->info.opencl_version >= 300)
        clv_require_claim(subject, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
                          "the device has no non-uniform work-groups");
    if (clv_is_built_with(subject->settings, NULL, "-cl-uniform-work-group-size"))
        clv_case_skip(subject, CLV_SKIPPED_BY_OPTIONS,
                      "the build options forbid non-uniform work-groups");
}

static void get_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    (void)family, (void)row;
    clv_set_build_costs(info, 600, 1500, 2500, 2500);
}

static const struct clv_rule_info rules[] = {
    { "absent-dimension", "a dimension that the range lacks does not give the prescribed 0 or 1",
      .section = "OpenCL C: Work-Item Functions" },
    { "high-half", "an id or an offset has lost its bits past the 32nd",
      "OpenCL C: Work-Item Functions", .is_beyond_cts = true },
    { 0 },
};

const struct clv_job_family clv_workitem_family = {
    CLV_JOB_FAMILY("workitem", rows),
    .base.rules = rules,
    .base.get_info = get_info,
    .require = require,
    .make_job = make_job,
    .check = check_job,
};
