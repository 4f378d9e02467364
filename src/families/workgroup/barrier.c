/* Barriers and fences. In each round a work-item stores its value, and mixes in another's; past a
 * mere fence, its own. */
#include "families/workgroup/workgroup.h"

#include "families/collective/collective.h"

enum { OUT, IN };
enum { ROUNDS = 3, IMAGE_WIDTH = 64 };

enum form { PLAIN, LOOP, BRANCH, HELPER, FORM_COUNT };

static const struct {
    const char *variant;
    uint32_t shapes;
    const char *before, *after; /* a round */
} forms[FORM_COUNT] = {
    [PLAIN] = { "plain", (1 << CLV_GROUP_SHAPE_COUNT) - 1, "", "" },
    [LOOP] = { "loop", 1 << CLV_GROUPS_OF_33 | 1 << CLV_GROUPS_IN_3D,
               "    for (uint r = 0; r < rounds; r++) {\n", "    }\n" },
    [BRANCH] = { "branch", 1 << CLV_GROUPS_OF_33 | 1 << CLV_GROUPS_IN_2D,
                 "    if ((i - l) / n % 3) {\n", "    }\n" },
    [HELPER] = { "helper", 1 << CLV_GROUPS_OF_33, "", "" },
};

/* In the order of their bits. Each has its store, and its load from the work-item `other`. */
static const struct {
    const char *parameter, *store, *load;
} memories[] = {
    { ", __local uint *shared", "shared[l] = v", "shared[other]" },
    { ", __global uint *scratch", "scratch[i] = v", "scratch[i - l + other]" },
    { ", __read_write image2d_t image", "write_imageui(image, (int2)(i % 64, i / 64), (uint4)(v))",
      "read_imageui(image, (int2)((i - l + other) % 64, (i - l + other) / 64)).w" },
};

static bool find_plan(const struct clv_job_request *request, enum form *form,
                      enum clv_group_shape *shape)
{
    uint32_t shapes = clv_group_shapes_at(request->subject->settings);
    uint64_t number = request->number;

    for (*form = PLAIN; *form < FORM_COUNT; ++*form)
        for (*shape = 0; *shape < CLV_GROUP_SHAPE_COUNT; ++*shape)
            if ((shapes & forms[*form].shapes) >> *shape & 1 && !number--)
                return true;
    return false;
}

static void write_round(const struct clv_group_function *function, const char *barrier,
                        const char *round, struct clv_text *body)
{
    for (size_t m = 0; m < CLV_COUNT_OF(memories); m++)
        if (function->operation >> m & 1)
            clv_text_add(body, "    %s;\n", memories[m].store);
    clv_text_add(body, "    %s;\n", barrier);
    if (function->operation & CLV_ONLY_FENCES)
        clv_text_put(body, "    other = l;\n");
    else
        clv_text_add(body, "    other = (2 * n - 1 - l + %s) %% n;\n", round);
    for (size_t m = 0; m < CLV_COUNT_OF(memories); m++)
        if (function->operation >> m & 1)
            clv_text_add(body, "    v = 3 * v + (%s >> 1);\n", memories[m].load);
    clv_text_add(body, "    %s;\n", barrier);
}

static void write_kernel(struct clv_job_request *request, enum form form)
{
    const struct clv_group_function *function = request->row;
    struct clv_text helper = clv_format("call_%s()", function->base.name), *body = &request->body;
    static const char *const rounds[ROUNDS] = { "0", "1", "2" };

    request->variant = forms[form].variant;
    if (form == HELPER)
        clv_text_add(&request->preamble, "void call_%s(void)\n{\n    %s;\n}\n", function->base.name,
                     function->statement);
    clv_text_put(&request->parameters, "__global uint *out, __global const uint *in, uint rounds");
    for (size_t m = 0; m < CLV_COUNT_OF(memories); m++)
        clv_text_put(&request->parameters,
                     function->operation >> m & 1 ? memories[m].parameter : "");
    clv_text_add(body, "%s    uint v = in[i], other;\n\n%s", clv_group_prologue,
                 forms[form].before);
    for (size_t r = 0; r < (form == LOOP ? 1 : ROUNDS); r++)
        write_round(function, form == HELPER ? clv_text_string(&helper) : function->statement,
                    form == LOOP ? "r" : rounds[r], body);
    clv_text_add(body, "%s    out[i] = v;\n", forms[form].after);
    body->failed |= helper.failed;
    clv_text_free(&helper);
}

static void check_rounds(const struct clv_group_function *function, enum form form,
                         const struct clv_job *job, struct clv_job_check *check)
{
    size_t items = job->arguments[OUT].size / sizeof(uint32_t),
           n = clv_count_items(job->range.group, job->range.dimensions);
    uint32_t *values = clv_check_allocate(check, 2 * n, sizeof *values), *stored = values + n;
    int loads = __builtin_popcount(function->operation & ~(uint32_t)CLV_ONLY_FENCES);

    for (size_t first = 0; values && first < items; first += n) {
        memcpy(values, (const uint32_t *)clv_job_contents(job, IN) + first, n * sizeof *values);
        for (size_t r = 0; r < ROUNDS && (form != BRANCH || first / n % 3); r++) {
            memcpy(stored, values, n * sizeof *values);
            for (size_t l = 0; l < n; l++)
                for (int k = 0; k < loads; k++)
                    values[l] =
                        3 * values[l] +
                        (stored[function->operation & CLV_ONLY_FENCES ? l
                                                                      : (2 * n - 1 - l + r) % n] >>
                         1);
        }
        for (size_t l = 0; l < n; l++)
            clv_expect_from(
                check, (struct clv_expected_element){ .element = first + l, .bits = values[l] },
                "the value that work-item %zu of %zu has after %s", l, n, function->statement);
    }
}

clv_status clv_barrier_jobs(struct clv_job_request *request, struct clv_job *job,
                            struct clv_job_check *check)
{
    const struct clv_group_function *function = request->row;
    uint64_t local_room =
        clv_max(request->subject->settings->device->info.local_memory / (2 * sizeof(cl_uint)), 1);
    enum clv_group_shape shape;
    enum form form;
    size_t items, rows;

    if (!find_plan(request, &form, &shape))
        return CLV_OK;
    if (check) {
        check_rounds(function, form, job, check);
        return CLV_OK;
    }
    write_kernel(request, form);
    if (function->operation & CLV_THROUGH_LOCAL)
        request->largest_group = (size_t)clv_min(request->largest_group, local_room);
    clv_job_begin(job, NULL, clv_group_range(request, shape));
    items = clv_count_items(job->range.items, job->range.dimensions);
    rows = (size_t)clv_divide_up(items, IMAGE_WIDTH);
    clv_job_add_buffer(job, CLV_OUT, CLV_UINT, items);
    CLV_TRY(clv_add_random_elements(request, job, CLV_IN, CLV_UINT, items));
    clv_job_add_uint(job, ROUNDS);
    if (function->operation & CLV_THROUGH_LOCAL)
        clv_job_add_local_memory(job, sizeof(cl_uint) *
                                          clv_count_items(job->range.group, job->range.dimensions));
    if (function->operation & CLV_THROUGH_GLOBAL)
        clv_job_add_buffer(job, CLV_OUT, CLV_UINT, items);
    if (function->operation & CLV_THROUGH_IMAGE)
        clv_job_add_image(job, CLV_IN_OUT, CLV_UINT, 4 * rows * IMAGE_WIDTH,
                          (struct clv_image){ { CL_RGBA, CL_UNSIGNED_INT32 },
                                              { .image_type = CL_MEM_OBJECT_IMAGE2D,
                                                .image_width = IMAGE_WIDTH,
                                                .image_height = rows } });
    return CLV_OK;
}
