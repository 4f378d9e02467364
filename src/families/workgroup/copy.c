/* Async copies, from global memory to local and back. Each work-group has a window of each memory,
 * and whatever of it the copy does not reach must stay as it was. */
#include "families/workgroup/workgroup.h"

#include "engine/language.h"
#include "families/collective/collective.h"

/* `out` starts as the windows that are copied to, and `in` holds those that are copied from. */
enum { OUT, IN };
enum { GROUPS = 2, FROM = 1, TO = 2 /* the first element of each side */ };

/* A box of elements. The global side has the first of each step, and the local side the second. */
static const struct box {
    clv_level level;
    uint32_t group;
    uint32_t count, stride;                        /* for the copies of OpenCL 1.1 */
    uint32_t bytes, lengths[3], line[2], plane[2]; /* for the extended ones */
} boxes[] = {
    { CLV_SMOKE, 7, 17, 3, 3, { 5, 3, 2 }, { 7, 5 }, { 23, 16 } },
    { CLV_SMOKE, 7, 1, 1, 1, { 1, 1, 1 }, { 1, 1 }, { 1, 1 } },
    { CLV_SMOKE, 7, 0, 2, 4, { 2, 9, 1 }, { 2, 3 }, { 18, 27 } },
    { CLV_QUICK, 7, 6, 7, 13, { 1, 4, 3 }, { 3, 1 }, { 12, 5 } },
    { CLV_QUICK, 32, 33, 2, 8, { 33, 2, 2 }, { 33, 40 }, { 70, 80 } },
    { CLV_QUICK, 32, 64, 1, 47, { 3, 3, 3 }, { 4, 5 }, { 13, 15 } },
    { CLV_STANDARD, 1, 5, 4, 16, { 4, 2, 5 }, { 4, 4 }, { 8, 8 } },
    { CLV_STANDARD, 32, 200, 1, 2, { 70, 5, 3 }, { 71, 75 }, { 360, 375 } },
};

struct plan {
    enum clv_copy copy;
    const struct box *box;
    bool is_to_local;
    clv_type type;
    uint32_t widths; /* each has windows of its own */
    size_t window;   /* in the elements that the copy counts */
};

static bool is_extended(const struct plan *plan)
{
    return plan->copy == CLV_COPY_2D || plan->copy == CLV_COPY_3D;
}

/* The box, in the terms of a 3D copy. */
static struct box box_of(const struct plan *plan)
{
    struct box box = *plan->box;

    if (plan->copy == CLV_COPY_2D)
        box.lengths[2] = 1;
    if (is_extended(plan))
        return box;
    return (struct box){ .lengths = { 1, box.count, 1 },
                         .line = { plan->copy == CLV_STRIDED_COPY ? box.stride : 1, 1 } };
}

static bool find_plan(const struct clv_job_request *request, struct plan *plan)
{
    const clv_options *options = &request->subject->settings->options;
    enum clv_copy copy = ((const struct clv_group_function *)request->row)->operation;
    uint64_t number = request->number;
    struct box box;

    for (int is_to_local = 1; is_to_local >= (copy == CLV_PREFETCHED_COPY); is_to_local--) {
        for (size_t i = 0; i < CLV_COUNT_OF(boxes); i++) {
            if (boxes[i].level > options->level || number--)
                continue;
            *plan = (struct plan){ copy, &boxes[i], is_to_local,
                                   .widths = request->type ? options->widths : CLV_WIDTH(1) };
            plan->type = request->type ? request->type : is_extended(plan) ? CLV_UCHAR : CLV_UINT;
            box = box_of(plan);
            plan->window = TO + 2 +
                           (size_t)clv_max(box.plane[0], box.plane[1]) * (box.lengths[2] - 1) +
                           (size_t)clv_max(box.line[0], box.line[1]) * box.lengths[1];
            return true;
        }
    }
    return false;
}

/* Of the buffers' type, in one element of the copy. A 3-vector is copied as a 4-vector. */
static size_t lanes_of(const struct plan *plan, uint32_t width)
{
    return is_extended(plan) ? plan->box->bytes : clv_group_stride(width);
}

static void write_copies(const struct plan *plan, struct clv_text *body)
{
    static const char *const calls[] = {
        [CLV_PLAIN_COPY] = "    events[0] = async_work_group_copy(to + 2, from + 1, count, 0);\n",
        [CLV_STRIDED_COPY] = "    events[0] = async_work_group_strided_copy(to + 2, from + 1, "
                             "count, given[0], 0);\n",
        [CLV_PREFETCHED_COPY] =
            "    prefetch(from + l % window, window - l % window);\n"
            "    events[0] = async_work_group_copy(to + 2, from + 1, count, 0);\n",
        [CLV_COPY_2D] = "    events[0] = async_work_group_copy_2D2D(to, 2, from, 1, given[1], "
                        "given[2], given[3], given[5], given[7], 0);\n",
        [CLV_COPY_3D] = "    events[0] = async_work_group_copy_3D3D(to, 2, from, 1, given[1], "
                        "given[2], given[3], given[4],\n"
                        "                                           given[5], given[6], given[7], "
                        "given[8], 0);\n",
        [CLV_SHARED_EVENT] =
            "    events[0] = async_work_group_copy(to + 2, from + 1, count / 2, 0);\n"
            "    events[0] = async_work_group_copy(to + 2 + count / 2, from + 1 + count / 2, count "
            "- count / 2, events[0]);\n",
        [CLV_LISTED_EVENTS] =
            "    events[0] = async_work_group_copy(to + 2, from + 1, count / 2, 0);\n"
            "    events[1] = async_work_group_copy(to + 2 + count / 2, from + 1 + count / 2, count "
            "- count / 2, 0);\n",
        [CLV_FENCED_COPY] =
            "    events[0] = async_work_group_copy(to + 2, from, count, 0);\n"
            "    async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
            "    events[1] = async_work_group_copy(to + 2, from + 1, count, 0);\n",
    };

    clv_text_add(body, "%s    wait_group_events(%d, events);\n", calls[plan->copy],
                 plan->copy >= CLV_LISTED_EVENTS ? 2 : 1);
}

static void write_width(const struct plan *plan, uint32_t width, struct clv_text *body)
{
    const char *type = clv_type_name(plan->type), *suffix = clv_width_suffix(width);

    if (is_extended(plan))
        clv_text_put(body, "    {\n    uint size = window * given[1];\n");
    else
        clv_text_add(body, "    {\n    uint size = window * %zu;\n", lanes_of(plan, width));
    clv_text_add(body,
                 "    uint start = region + get_group_id(0) * size;\n"
                 "    __%s %s%s *to = (__%s %s%s *)(%s);\n    __%s const %s%s *from = (__%s const "
                 "%s%s *)(%s);\n\n",
                 plan->is_to_local ? "local" : "global", type, suffix,
                 plan->is_to_local ? "local" : "global", type, suffix,
                 plan->is_to_local ? "shared" : "out + start",
                 plan->is_to_local ? "global" : "local", type, suffix,
                 plan->is_to_local ? "global" : "local", type, suffix,
                 plan->is_to_local ? "in + start" : "shared");
    clv_text_add(body,
                 "    for (uint k = l; k < size; k += n)\n        shared[k] = %s[start + k];\n    "
                 "barrier(CLK_LOCAL_MEM_FENCE);\n",
                 plan->is_to_local ? "out" : "in");
    write_copies(plan, body);
    if (plan->is_to_local)
        clv_text_put(
            body, "    for (uint k = l; k < size; k += n)\n        out[start + k] = shared[k];\n");
    clv_text_add(body, "    barrier(CLK_LOCAL_MEM_FENCE);\n    region += %d * size;\n    }\n",
                 GROUPS);
}

static void check_window(const struct plan *plan, const struct clv_job *job, uint32_t width,
                         size_t start, struct clv_job_check *check, const char *name)
{
    const struct box box = box_of(plan);
    size_t lanes = lanes_of(plan, width),
           *sources = clv_check_allocate(check, plan->window, sizeof *sources);
    size_t from = !plan->is_to_local, to = plan->is_to_local;

    for (size_t k = 0; sources && k < (size_t)box.lengths[0] * box.lengths[1] * box.lengths[2];
         k++) {
        size_t x = k % box.lengths[0], y = k / box.lengths[0] % box.lengths[1],
               z = k / box.lengths[0] / box.lengths[1];

        sources[TO + x + y * box.line[to] + z * box.plane[to]] =
            FROM + x + y * box.line[from] + z * box.plane[from];
    }
    for (size_t k = 0; sources && k < plan->window * lanes; k++) {
        size_t source = sources[k / lanes];

        clv_expect_from(check,
                        (struct clv_expected_element){
                            .element = start + k,
                            .bits = clv_load(clv_job_contents(job, source ? IN : OUT),
                                             clv_type_size(plan->type),
                                             start + (source ? source * lanes + k % lanes : k)),
                            .rule = source ? CLV_RULE_NONE : CLV_RULE_STRAY_COPY,
                            .width = width,
                            .lane = (uint32_t)(k % lanes % width) },
                        "to[%zu] after %s of %u elements", k / lanes, name,
                        box.lengths[0] * box.lengths[1] * box.lengths[2]);
    }
}

static clv_status add_arguments(const struct clv_job_request *request, const struct plan *plan,
                                size_t elements, size_t local_elements, struct clv_job *job)
{
    const struct box *box = plan->box;
    size_t group = (size_t)clv_min(box->group, request->largest_group), from = !plan->is_to_local,
           to = plan->is_to_local;
    const uint32_t given[] = { box->stride,      box->bytes,      box->lengths[0],
                               box->lengths[1],  box->lengths[2], box->line[from],
                               box->plane[from], box->line[to],   box->plane[to] };

    clv_job_begin(job, NULL, clv_linear_range(GROUPS * group, group));
    CLV_TRY(clv_add_random_elements(request, job, CLV_IN_OUT, plan->type, elements));
    CLV_TRY(clv_add_random_elements(request, job, CLV_IN, plan->type, elements));
    clv_job_add_local_memory(job, (size_t)clv_round_up(local_elements, CLV_MAX_LANES) *
                                      clv_type_size(plan->type));
    clv_job_add_uint(job, (uint32_t)plan->window);
    clv_job_add_uint(job, box->count);
    clv_job_add_buffer(job, CLV_IN, CLV_UINT, CLV_COUNT_OF(given));
    CLV_TRY(clv_job_status(job));
    memcpy(clv_job_contents(job, job->argument_count - 1), given, sizeof given);
    return CLV_OK;
}

clv_status clv_copy_jobs(struct clv_job_request *request, struct clv_job *job,
                         struct clv_job_check *check)
{
    const struct clv_group_function *function = request->row;
    size_t elements = 0, local_elements = 0;
    struct plan plan;

    if (!find_plan(request, &plan))
        return CLV_OK;
    if (!check) {
        const char *type = clv_type_name(plan.type);

        request->variant = plan.is_to_local ? "to-local" : "to-global";
        clv_write_extension_pragma(&request->preamble, request->subject->settings->device,
                                   function->extension);
        clv_text_add(&request->parameters,
                     "__global %s *out, __global const %s *in, __local %s16 *aligned, uint window, "
                     "uint count,\n    __global const uint *given",
                     type, type, type);
        clv_text_add(&request->body,
                     "    uint n = get_local_size(0), l = get_local_id(0), region = 0;\n    "
                     "__local %s *shared = (__local %s *)aligned;\n    event_t events[2];\n\n",
                     type, type);
    }
    /* The widest first, so that each window is aligned. */
    for (size_t place = CLV_WIDTH_COUNT; place--;) {
        uint32_t width = clv_width_at(place);
        size_t size = plan.window * lanes_of(&plan, width);

        if (!(plan.widths & CLV_WIDTH(width)))
            continue;
        if (!check)
            write_width(&plan, width, &request->body);
        for (size_t group = 0; check && group < GROUPS; group++)
            check_window(&plan, job, width, elements + group * size, check, function->base.name);
        elements += GROUPS * size;
        local_elements = (size_t)clv_max(local_elements, size);
    }
    return check ? CLV_OK : add_arguments(request, &plan, elements, local_elements, job);
}
