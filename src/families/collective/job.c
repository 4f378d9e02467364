/* The jobs of a collective: its kernels, and holding their results to the reference. */
#include "families/collective/collective.h"

#include "device/driver.h"
#include "engine/language.h"
#include "engine/reproducer.h"

#include <stdlib.h>

/* The build embeds reference.h. */
extern const char clv_collective_source[];

enum { OUT, IN, CONTROL, LAYOUT };

/* From cl_intel_required_subgroup_size. */
enum { SUB_GROUP_SIZES_QUERY = 0x4108 };

#define SIZE(size)                                                                                 \
    {                                                                                              \
        size, "size-" #size, "intel_reqd_sub_group_size(" #size ")"                                \
    }

static const struct required_size {
    uint32_t size;
    const char *variant, *attribute;
} required_sizes[] = {
    SIZE(1), SIZE(2), SIZE(4), SIZE(8), SIZE(16), SIZE(32), SIZE(64), SIZE(128)
};

/* The shapes are in addition limited by the level. A shared literal would overflow in larger ones.
 */
static const struct {
    const char *variant;
    uint32_t shapes;
} forms[CLV_OPERAND_FORM_COUNT] = {
    [CLV_OWN_OPERANDS] = { "plain", (1 << CLV_GROUP_SHAPE_COUNT) - 1 },
    [CLV_DIVERGENT] = { "divergent",
                        1 << CLV_GROUPS_OF_33 | 1 << CLV_GROUPS_OF_128 | 1 << CLV_GROUPS_IN_2D },
    [CLV_SHARED_OPERANDS] = { "uniform", 1 << CLV_GROUPS_OF_33 },
    [CLV_LITERAL_INDEX] = { "literal-index", 1 << CLV_GROUPS_OF_33 },
};

struct plan {
    const struct clv_group_function *function;
    enum clv_operand_form form;
    enum clv_group_shape shape;
    uint32_t width;
    const struct required_size *required; /* or NULL */
    clv_type operand_type, result_type;
};

/* Whether sub-group functions take the narrow types, and vectors. */
static bool has_extended_types(const struct clv_case *subject)
{
    return subject->language >= 310 ||
           clv_device_has_extension(subject->settings->device, "cl_khr_subgroup_extended_types");
}

/* A bit for each row of required_sizes. */
static uint32_t list_required_sizes(struct clv_case *subject)
{
    const struct clv_driver *driver = subject->settings->driver;
    uint32_t rows = 0;
    void *sizes = NULL;
    size_t bytes = 0;

    /* A vendor's query, so a driver that refuses it has merely no sizes. */
    if (!clv_device_has_extension(&driver->device, "cl_intel_required_subgroup_size") ||
        clv_device_ask(&driver->device, &driver->cl, SUB_GROUP_SIZES_QUERY, &sizes, &bytes) !=
            CLV_OK)
        return 0;
    for (size_t i = 0; i < bytes / sizeof(size_t); i++)
        for (uint32_t row = 0; row < CLV_COUNT_OF(required_sizes); row++)
            rows |= (uint32_t)(((size_t *)sizes)[i] == required_sizes[row].size) << row;
    free(sizes);
    return rows;
}

static bool has_operand(enum clv_collective_kind kind)
{
    return kind != CLV_GROUP_ELECT && kind != CLV_GROUP_QUERY && kind != CLV_GROUP_MASK;
}

static bool has_index(enum clv_collective_kind kind)
{
    return (kind >= CLV_GROUP_BROADCAST && kind <= CLV_GROUP_CLUSTERED_ROTATE) ||
           kind == CLV_GROUP_BIT_EXTRACT;
}

static bool gives_truth(const struct clv_group_function *function)
{
    enum clv_collective_kind kind = function->kind;

    return kind == CLV_GROUP_ALL_EQUAL || kind == CLV_GROUP_ELECT ||
           kind == CLV_GROUP_INVERSE_BALLOT || kind == CLV_GROUP_BIT_EXTRACT ||
           (kind <= CLV_GROUP_SCAN_EXCLUSIVE && function->operation >= CLV_GROUP_LOGICAL_AND);
}

/* Counts down `*number` over the shapes. True if it ends among them. */
static bool find_shape(const struct clv_job_request *request, uint32_t shapes, uint64_t *number,
                       struct plan *plan)
{
    shapes &= clv_group_shapes_at(request->subject->settings);
    if (plan->function->kind >= CLV_GROUP_BALLOT) /* a sub-group may be the whole work-group */
        shapes &= ~(1U << CLV_LARGEST_GROUPS);
    for (plan->shape = 0; plan->shape < CLV_GROUP_SHAPE_COUNT; plan->shape++)
        if (shapes >> plan->shape & 1 && !(*number)--)
            return true;
    return false;
}

static bool find_plan(const struct clv_job_request *request, struct plan *plan)
{
    const struct clv_group_function *function = request->row;
    const clv_options *options = &request->subject->settings->options;
    enum clv_collective_kind kind = function->kind;
    const bool has_form[] = { true, function->traits & CLV_MAY_DIVERGE,
                              has_operand(kind) && kind != CLV_GROUP_EXCHANGE, has_index(kind) };
    bool takes_vectors = function->traits & CLV_TAKES_VECTORS &&
                         (function->extension || has_extended_types(request->subject));
    uint64_t number = request->number;
    uint32_t sizes;

    *plan = (struct plan){ function, .width = kind > CLV_GROUP_MASK ? 4 : 1,
                           .operand_type = request->type           ? request->type
                                           : kind > CLV_GROUP_MASK ? CLV_UINT
                                                                   : CLV_INT };
    plan->result_type = gives_truth(function)     ? CLV_INT
                        : kind >= CLV_GROUP_QUERY ? CLV_UINT
                                                  : plan->operand_type;
    for (; plan->form < CLV_OPERAND_FORM_COUNT; plan->form++)
        if (has_form[plan->form] && find_shape(request, forms[plan->form].shapes, &number, plan))
            return true;
    plan->form = has_form[CLV_DIVERGENT] ? CLV_DIVERGENT : CLV_OWN_OPERANDS;
    for (size_t place = 1; takes_vectors && place < CLV_WIDTH_COUNT; place++) {
        plan->width = clv_width_at(place);
        if (options->widths & CLV_WIDTH(plan->width) &&
            find_shape(request, 1 << CLV_GROUPS_OF_33, &number, plan))
            return true;
    }
    plan->width = kind > CLV_GROUP_MASK ? 4 : 1;
    sizes = function->traits & CLV_OF_SUB_GROUP && options->level >= CLV_STANDARD
                ? list_required_sizes(request->subject)
                : 0;
    for (size_t row = 0; row < CLV_COUNT_OF(required_sizes); row++) {
        plan->required = &required_sizes[row];
        if (sizes >> row & 1 &&
            find_shape(request, 1 << CLV_GROUPS_OF_33 | 1 << CLV_GROUPS_OF_128, &number, plan))
            return true;
    }
    return false;
}

static struct clv_collective_call call_of(const struct clv_job_request *request,
                                          const struct plan *plan, const struct clv_range *range)
{
    const struct clv_type_info *type = clv_type_info(plan->operand_type);
    const struct clv_fp_mode mode = clv_fp_mode_for(request->subject->settings, plan->operand_type);
    enum clv_collective_kind kind = plan->function->kind;

    return (struct clv_collective_call){
        .kind = kind,
        .operation = plan->function->operation,
        .size = type->size,
        .is_signed = type->is_signed,
        .fraction_bits = type->fraction_bits,
        .width = plan->width,
        .has_infinity = !mode.finite_only && !mode.lacks_inf_nan,
        .is_divergent = plan->form == CLV_DIVERGENT,
        .literal_index = plan->form != CLV_LITERAL_INDEX
                             ? CLV_NO_LITERAL
                             : kind >= CLV_GROUP_SHUFFLE_XOR && kind <= CLV_GROUP_CLUSTERED_ROTATE,
        .required_size = plan->required ? plan->required->size : 0,
        .items = (uint32_t)clv_count_items(range->items, range->dimensions),
        .group = (uint32_t)clv_count_items(range->group, range->dimensions),
    };
}

/* As clv_group_index() computes it, after a comma. */
static void write_index(const struct plan *plan, const struct clv_collective_call *call,
                        uint32_t dimensions, struct clv_text *text)
{
    static const char *const ids[] = {
        ", shared_pick % n % get_local_size(0)",
        ", shared_pick % n / get_local_size(0) % get_local_size(1)",
        ", shared_pick % n / get_local_size(0) / get_local_size(1)"
    };
    enum clv_collective_kind kind = call->kind;

    if (call->literal_index != CLV_NO_LITERAL) {
        clv_text_add(text, ", %u", call->literal_index);
    } else if (kind == CLV_GROUP_BROADCAST && !(plan->function->traits & CLV_OF_SUB_GROUP)) {
        for (uint32_t d = 0; d < dimensions && d < CLV_COUNT_OF(ids); d++)
            clv_text_put(text, ids[d]);
    } else if (kind == CLV_GROUP_ROTATE || kind == CLV_GROUP_CLUSTERED_ROTATE) {
        clv_text_put(text, ", (int)(shared_pick % (3 * most)) - (int)(most / 2)");
    } else if (has_index(kind)) {
        clv_text_add(text, ", %spick %% %s", kind == CLV_GROUP_BROADCAST ? "shared_" : "",
                     kind >= CLV_GROUP_SHUFFLE_XOR && kind <= CLV_GROUP_SHUFFLE_DOWN ? "most"
                                                                                     : "size");
    }
}

/* `cluster` is 0 for a function that has none. */
static void write_call(const struct plan *plan, const struct clv_collective_call *call,
                       uint32_t dimensions, size_t number, uint32_t cluster, struct clv_text *text)
{
    bool is_shared = plan->form == CLV_SHARED_OPERANDS;
    uint64_t bits;

    clv_text_add(text, "%s(", plan->function->base.name);
    if (is_shared && number)
        clv_text_add(text, "(%s%s)(%s)", clv_type_name(plan->operand_type),
                     clv_width_suffix(plan->width), clv_group_literal(call, &bits));
    else if (has_operand(call->kind))
        clv_text_add(text, "in[%s]", is_shared ? "i - l" : number ? "items + i" : "i");
    write_index(plan, call, dimensions, text);
    clv_text_add(text, cluster ? ", %u)" : ")", cluster);
    clv_text_put(text, gives_truth(plan->function) ? " != 0" : "");
}

/* Each sub-group has its own part of the memory, if there is room. */
static void write_exchange(const struct plan *plan, const char *place, struct clv_text *body)
{
    const char *barrier = plan->function->statement;

    clv_text_add(body,
                 "    if (id * most + size <= 2 * n) {\n        part[lane] = in[%s];\n        %s;\n"
                 "        out[%s] = part[pick %% size];\n        %s;\n    }\n",
                 place, barrier, place, barrier);
}

static void write_statement(const struct plan *plan, const struct clv_collective_call *call,
                            uint32_t dimensions, size_t number, struct clv_text *body)
{
    bool has_clusters =
        call->kind == CLV_GROUP_CLUSTERED_REDUCE || call->kind == CLV_GROUP_CLUSTERED_ROTATE;
    const char *place = number ? "items + i" : "i";

    if (call->kind == CLV_GROUP_EXCHANGE) {
        write_exchange(plan, place, body);
        return;
    }
    for (uint32_t cluster = has_clusters; cluster <= CLV_BALLOT_BITS;
         cluster = cluster ? 2 * cluster : UINT32_MAX) {
        if (plan->required && cluster > plan->required->size)
            break;
        if (cluster)
            clv_text_add(body, "    if (cluster == %u)\n    ", cluster);
        clv_text_add(body, "    out[%s] = ", place);
        write_call(plan, call, dimensions, number, cluster, body);
        clv_text_put(body, ";\n");
    }
}

static bool exchanges_in_local_memory(const struct clv_group_function *function)
{
    return function->kind == CLV_GROUP_EXCHANGE && strstr(function->statement, "LOCAL");
}

static void write_kernel(struct clv_job_request *request, const struct plan *plan,
                         const struct clv_collective_call *call, uint32_t dimensions)
{
    const struct clv_group_function *function = plan->function;
    const struct clv_device *device = request->subject->settings->device;
    const char *space = exchanges_in_local_memory(function) ? "local" : "global";
    struct clv_text *body = &request->body;

    request->variant = plan->required                     ? plan->required->variant
                       : plan->width > 1 && request->type ? "vector"
                                                          : forms[plan->form].variant;
    request->attribute = plan->required ? plan->required->attribute : NULL;
    clv_write_extension_pragma(&request->preamble, device,
                               function->traits & CLV_OF_SUB_GROUP ? "cl_khr_subgroups" : NULL);
    clv_text_add(&request->parameters,
                 "__global %s%s *out, __global const %s%s *in, __global const uint *control, "
                 "__global uint4 *layout, uint items",
                 clv_type_name(plan->result_type), clv_width_suffix(clv_group_result_width(call)),
                 clv_type_name(plan->operand_type), clv_width_suffix(plan->width));
    clv_text_put(body, clv_group_prologue);
    clv_text_put(body,
                 function->traits & CLV_OF_SUB_GROUP
                     ? "    uint id = get_sub_group_id(), lane = get_sub_group_local_id();\n"
                       "    uint size = get_sub_group_size(), most = get_max_sub_group_size();\n"
                     : "    uint id = 0, lane = l, size = n, most = n;\n");
    if (has_index(call->kind) || call->kind == CLV_GROUP_CLUSTERED_REDUCE ||
        call->kind == CLV_GROUP_EXCHANGE)
        clv_text_put(body, "    uint pick = control[i] >> 1, shared_pick = control[i - l] >> 1;\n");
    if (call->kind == CLV_GROUP_CLUSTERED_REDUCE || call->kind == CLV_GROUP_CLUSTERED_ROTATE)
        clv_text_put(
            body,
            "    uint cluster = min(1u << shared_pick / 256 % 8, 0x80000000u >> clz(most));\n");
    if (call->kind == CLV_GROUP_EXCHANGE) {
        clv_text_add(&request->parameters, ", __%s int *memory", space);
        clv_text_add(body, "    __%s int *part = memory + %sid * most;\n", space,
                     exchanges_in_local_memory(function) ? "" : "2 * (i - l) + ");
    }
    clv_text_add(body, "\n    layout[i] = (uint4)(id, lane, size, most);\n%s",
                 call->is_divergent ? "    if (control[i] & 1) {\n" : "");
    for (size_t number = 0; number < CLV_GROUP_CALLS; number++)
        write_statement(plan, call, dimensions, number, body);
    clv_text_put(body, call->is_divergent ? "    }\n" : "");
}

clv_status clv_make_group_job(struct clv_job_request *request, struct clv_job *job)
{
    const struct clv_group_function *function = request->row;
    struct clv_collective_call call;
    struct plan plan;
    size_t operands;

    if (function->jobs)
        return function->jobs(request, job, NULL);
    if (!find_plan(request, &plan))
        return CLV_OK;
    if (exchanges_in_local_memory(function))
        request->largest_group =
            (size_t)clv_min(request->largest_group,
                            clv_max(request->subject->settings->device->info.local_memory / 16, 1));
    clv_job_begin(job, NULL, clv_group_range(request, plan.shape));
    call = call_of(request, &plan, &job->range);
    operands = (size_t)CLV_GROUP_CALLS * call.items;
    write_kernel(request, &plan, &call, job->range.dimensions);
    clv_job_add_buffer(job, CLV_OUT, plan.result_type,
                       operands * clv_group_stride(clv_group_result_width(&call)));
    clv_job_add_buffer(job, CLV_IN, plan.operand_type, operands * clv_group_stride(plan.width));
    clv_job_add_buffer(job, CLV_IN, CLV_UINT, call.items);
    clv_job_add_buffer(job, CLV_OUT, CLV_UINT, (size_t)CLV_LAYOUT_WORDS * call.items);
    clv_job_add_uint(job, call.items);
    if (exchanges_in_local_memory(function))
        clv_job_add_local_memory(job, 2 * sizeof(cl_int) * call.group);
    else if (function->kind == CLV_GROUP_EXCHANGE)
        clv_job_add_buffer(job, CLV_OUT, CLV_INT, 2 * (size_t)call.items);
    CLV_TRY(clv_job_status(job));
    if (request->needs_contents)
        clv_fill_group_operands(request, &call, plan.operand_type, plan.form,
                                clv_job_contents(job, IN), clv_job_contents(job, CONTROL));
    return CLV_OK;
}

struct judging {
    struct clv_job_check *check;
    const struct plan *plan;
    const struct clv_collective_call *call;
    const uint32_t *layout;
    uint32_t only_run;
};

static void expect(void *user, size_t item, size_t element, uint64_t bits)
{
    const struct judging *judging = user;
    const uint32_t *layout = judging->layout + item * CLV_LAYOUT_WORDS;
    const struct clv_collective_call *call = judging->call;
    uint32_t width = call->kind < CLV_GROUP_BALLOT ? call->width : 1,
             stride = clv_group_stride(clv_group_result_width(call));

    clv_expect_from(
        judging->check,
        (struct clv_expected_element){ .element = element,
                                       .bits = bits,
                                       .others = { bits ^ clv_group_sign(call) },
                                       .other_count = (uint32_t)clv_group_ignores_sign(call, bits),
                                       .only_run = judging->only_run,
                                       .width = width,
                                       .lane = (uint32_t)(element % stride % width) },
        "%s, call %zu in work-item %u of %u, where i is %zu", judging->plan->function->base.name,
        element / stride / call->items + 1, layout[CLV_LAYOUT_LANE], layout[CLV_LAYOUT_SIZE], item);
}

void clv_check_group_job(const struct clv_job_request *request, const struct clv_job *job,
                         struct clv_job_check *check)
{
    const struct clv_group_function *function = request->row;
    struct clv_collective_call call;
    struct plan plan;
    uint32_t *members;
    bool has_one_layout;

    if (function->jobs)
        function->jobs((struct clv_job_request *)request, (struct clv_job *)job, check);
    if (function->jobs || !find_plan(request, &plan))
        return;
    call = call_of(request, &plan, &job->range);
    members = clv_check_allocate(check, call.group, sizeof *members);
    has_one_layout = !memcmp(clv_job_results(job, LAYOUT, 0), clv_job_results(job, LAYOUT, 1),
                             job->arguments[LAYOUT].size);
    for (uint32_t run = 0; members && run < (has_one_layout ? 1 : CLV_RUNS); run++) {
        struct judging judging = { check, &plan, &call, clv_job_results(job, LAYOUT, run),
                                   has_one_layout ? 0 : run + 1 };

        clv_judge(check, CLV_RULE_LAYOUT, run, function->base.name,
                  clv_expect_collective(&call, &(struct clv_collective_data){
                                                   clv_job_contents(job, IN),
                                                   clv_job_contents(job, CONTROL), judging.layout,
                                                   members, expect, &judging }));
    }
}

void clv_write_group_check(const struct clv_job_request *request, const struct clv_job *job,
                           struct clv_expected *expected)
{
    struct clv_collective_call call;
    struct plan plan;

    if (((const struct clv_group_function *)request->row)->jobs || !find_plan(request, &plan))
        return;
    call = call_of(request, &plan, &job->range);
    clv_text_add(&expected->code,
                 "%s\nstatic const struct clv_collective_call call = {\n"
                 "    .kind = %u, .operation = %u, .size = %u, .is_signed = %u, .fraction_bits = "
                 "%u, .width = %u,\n"
                 "    .has_infinity = %u, .is_divergent = %u, .literal_index = %u, .required_size "
                 "= %u, .items = %u, .group = %u\n};\n\n",
                 clv_collective_source, call.kind, call.operation, call.size, call.is_signed,
                 call.fraction_bits, call.width, call.has_infinity, call.is_divergent,
                 call.literal_index, call.required_size, call.items, call.group);
    clv_text_add(
        &expected->code,
        "static void expect(void *wrong, size_t item, size_t element, uint64_t bits)\n{\n"
        "    unsigned long long got = load(arg0, sizeof *arg0, element), sign = "
        "clv_group_sign(&call), infinity = clv_group_infinity(&call);\n\n"
        "    if (got == bits || (clv_group_ignores_sign(&call, bits) && got == (bits ^ sign)) ||\n"
        "        (call.fraction_bits && (bits & (sign - 1)) > infinity && (got & (sign - 1)) > "
        "infinity))\n        return;\n"
        "    if (!(*(int *)wrong)++)\n"
        "        printf(\"element %%zu, of work-item %%zu: expected 0x%%llx, got 0x%%llx\\n\", "
        "element, item, (unsigned long long)bits, got);\n}\n\n"
        "static int is_wrong(void)\n{\n    static uint32_t members[%u];\n    int wrong = 0;\n"
        "    const char *fault = clv_expect_collective(&call, &(struct clv_collective_data){ arg1, "
        "arg2, arg3, members, expect, &wrong });\n\n"
        "    if (fault)\n        puts(fault);\n    return fault || wrong;\n}\n",
        call.group);
}

void clv_get_group_info(const struct clv_family *family, size_t row, struct clv_case_info *info)
{
    clv_type type;

    clv_job_row(family, row, &type);
    clv_set_build_costs(info, 300, 900, 2000, 2000);
    info->types = type ? 1U << type : 0;
    info->variants_beyond_cts = "uniform literal-index";
}

const struct clv_rule_info clv_group_rules[] = {
    { "sub-group-layout", "the sub-group queries do not describe one division of the work-group",
      "OpenCL API: Mapping Work-items Onto an ND-range", .count_varies = true },
    { "stray-copy", "a copy changed an element that is not its own",
      .section = "OpenCL C: Async Copies From Global to Local Memory, Local to Global Memory, and "
                 "Prefetch" },
    { 0 },
};
