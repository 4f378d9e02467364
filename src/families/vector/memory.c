/* Vectors in memory: vloadn and vstoren in each address space, and sizes and alignments. */
#include "families/vector/vector.h"

#include "engine/language.h"

/* Work-item i takes the vector at offset i / 16 from element 1 + i % 16 of a window, so that every
 * alignment occurs. The rest of the window guards a store, whose data follow it in the input. */
enum { ITEMS = 3 * CLV_MAX_LANES, WINDOW = 5 * CLV_MAX_LANES };

enum space { GLOBAL, LOCAL, PRIVATE, CONSTANT };

static const char *const space_names[] = { "global", "local", "private", "constant" };

static size_t first_element(size_t item, uint32_t width)
{
    return 1 + item % CLV_MAX_LANES + item / CLV_MAX_LANES * width;
}

static void write_copy(const char *to, const char *from, struct clv_text *body)
{
    clv_text_add(body, "    for (int k = 0; k < %d; k++)\n        %s[k] = %s[k];\n", WINDOW, to,
                 from);
}

static void write_head(const struct clv_vector_job *own, enum space space, bool stores)
{
    const char *type = clv_type_name(own->type);
    struct clv_text *body = &own->request->body;

    own->request->variant = space_names[space];
    clv_text_add(&own->request->parameters, "%s %s *in, __global %s *out",
                 space == CONSTANT ? "__constant" : "__global const", type, type);
    clv_text_put(body, "    size_t i = get_global_id(0);\n");
    if (space == LOCAL || space == PRIVATE)
        clv_text_add(body, "    __%s %s window[%d];\n", space_names[space], type, WINDOW);
    else
        clv_text_add(body, "    __%s %s%s *window = %s;\n", space_names[space],
                     stores || space == CONSTANT ? "" : "const ", type, stores ? "out" : "in");
    if (!stores && (space == LOCAL || space == PRIVATE))
        write_copy("window", "in", body);
}

static void write_call(const struct clv_vector_job *own, uint32_t width, bool stores,
                       struct clv_text *text)
{
    clv_text_add(text, stores ? "vstore%u(v, i / 16, " : "vload%u(i / 16, ", width);
    if (own->is_special)
        clv_text_add(text, "(%s%s *)", stores ? "" : "const ", clv_type_name(own->type));
    clv_text_put(text, "window + 1 + i % 16)");
}

/* Each width has a window of the output for each work-item. */
static void write_access(const struct clv_vector_job *own, enum space space, size_t region,
                         uint32_t width, bool stores)
{
    const char *type = clv_type_name(own->type);
    struct clv_text *body = &own->request->body;

    clv_text_add(body, "    {\n    __global %s *own = out + %d * (%zu + i);\n", type, WINDOW,
                 region * ITEMS);
    if (stores) {
        clv_text_add(body, "    %s%u v = *(__global const %s%u *)(in + %d);\n%s", type, width, type,
                     width, WINDOW, space == GLOBAL ? "    window = own;\n" : "");
        write_copy("window", "in", body);
        clv_text_put(body, "    ");
    } else {
        clv_text_add(body, "    *(__global %s%u *)own = ", type, width);
    }
    write_call(own, width, stores, body);
    clv_text_put(body, ";\n");
    if (stores && space != GLOBAL)
        write_copy("own", "window", body);
    clv_text_put(body, "    }\n");
}

static void check_access(const struct clv_vector_job *own, size_t region, uint32_t width,
                         bool stores)
{
    struct clv_text call = { 0 };

    write_call(own, width, stores, &call);
    for (size_t item = 0; item < ITEMS; item++) {
        size_t first = first_element(item, width);

        for (size_t k = 0; k < (stores ? WINDOW : width); k++) {
            size_t lane = stores ? k - first : k;
            size_t source = !stores ? first + k : lane < width ? WINDOW + lane : k;

            clv_expect_from(own->check,
                            (struct clv_expected_element){
                                .argument = 1,
                                .element = (region * ITEMS + item) * WINDOW + k,
                                .bits = clv_load(clv_job_contents(own->job, 0),
                                                 clv_type_size(own->type), source),
                                .rule = lane < width ? CLV_RULE_NONE : CLV_RULE_STRAY_STORE,
                                .width = width,
                                .lane = (uint32_t)(lane < width ? lane : 0) },
                            "%s where i is %zu", clv_text_string(&call), item);
        }
    }
    clv_text_free(&call);
}

static clv_status access(const struct clv_vector_job *own, bool stores)
{
    bool has_local = own->request->subject->settings->device->info.local_memory;
    uint64_t space = own->request->number + (own->request->number && !has_local);
    size_t regions = 0;

    if (space > (stores || own->is_special ? PRIVATE : CONSTANT))
        return CLV_OK;
    if (!own->check)
        write_head(own, (enum space)space, stores);
    for (size_t place = 1; place < CLV_WIDTH_COUNT; place++) {
        if (!clv_wants_width(own, clv_width_at(place)))
            continue;
        if (own->check)
            check_access(own, regions++, clv_width_at(place), stores);
        else
            write_access(own, (enum space)space, regions++, clv_width_at(place), stores);
    }
    if (own->check || !regions)
        return CLV_OK;
    clv_job_begin(own->job, NULL, clv_linear_range(ITEMS, 1));
    CLV_TRY(
        clv_add_random_elements(own->request, own->job, CLV_IN, own->type, WINDOW + CLV_MAX_LANES));
    clv_job_add_buffer(own->job, CLV_OUT, own->type, regions * ITEMS * WINDOW);
    return CLV_OK;
}

clv_status clv_vector_loads(const struct clv_vector_job *own)
{
    return access(own, false);
}

clv_status clv_vector_stores(const struct clv_vector_job *own)
{
    return access(own, true);
}

/* In each expression, @ stands for the type's name. A compiler takes an address's low bits from its
 * type, unless it passes through something volatile. */
static const struct measure {
    const char *declaration, *expression;
    enum { BYTES, LANES, TWICE_THE_BYTES, ZERO } value;
} measures[] = {
    { "", "sizeof(@)", BYTES },
    { "", "vec_step(@)", LANES },
    { "__private char before_own_@; __private @ own_@;", "sizeof(own_@)", BYTES },
    { "", "vec_step(own_@)", LANES },
    { "struct padded_@ { char first; @ second; } in_struct_@;", "sizeof(struct padded_@)",
      TWICE_THE_BYTES },
    { "", "(address = (size_t)&before_own_@, address = (size_t)&own_@, address) % sizeof(@)",
      ZERO },
    { "", "(address = (size_t)&in_struct_@.second, address) % sizeof(@)", ZERO },
    { "__local char before_shared_@; __local @ shared_@;",
      "(address = (size_t)&before_shared_@, address = (size_t)&shared_@, address) % sizeof(@)",
      ZERO },
    { "__constant char before_fixed_@ = 1; __constant @ fixed_@ = (@)(1);",
      "(address = (size_t)&before_fixed_@, address = (size_t)&fixed_@, address) % sizeof(@)",
      ZERO },
};

static void write_for_type(const struct clv_vector_job *own, uint32_t width, const char *pattern,
                           struct clv_text *text)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@')
            clv_text_add(text, "%s%s", clv_type_name(own->type), clv_width_suffix(width));
        else
            clv_text_add_char(text, *pattern);
    }
}

static void add_measure(const struct clv_vector_job *own, uint32_t width,
                        const struct measure *measure, size_t element)
{
    uint32_t lanes = width == 3 ? 4 : width, bytes = lanes * clv_type_size(own->type);
    const uint32_t values[] = { bytes, lanes, 2 * bytes, 0 };
    struct clv_text *body = &own->request->body, expression = { 0 };

    write_for_type(own, width, measure->expression, &expression);
    if (own->check) {
        clv_expect_from(own->check,
                        (struct clv_expected_element){
                            .element = element, .bits = values[measure->value], .width = width },
                        "%s", clv_text_string(&expression));
    } else {
        clv_text_put(body, "    ");
        write_for_type(own, width, measure->declaration, body);
        clv_text_add(body, "%sout[%zu] = %s;\n", *measure->declaration ? "\n    " : "", element,
                     clv_text_string(&expression));
    }
    clv_text_free(&expression);
}

clv_status clv_vector_sizes(const struct clv_vector_job *own)
{
    size_t count = 0;

    if (own->request->number)
        return CLV_OK;
    if (!own->check) {
        clv_text_put(&own->request->parameters, "__global uint *out");
        clv_text_put(&own->request->body, "    volatile size_t address;\n");
    }
    for (size_t place = 0; place < CLV_WIDTH_COUNT; place++)
        for (size_t i = 0; clv_wants_width(own, clv_width_at(place)) && i < CLV_COUNT_OF(measures);
             i++)
            add_measure(own, clv_width_at(place), &measures[i], count++);
    if (!own->check) {
        clv_job_begin(own->job, NULL, clv_linear_range(1, 1));
        clv_job_add_buffer(own->job, CLV_OUT, CLV_UINT, count);
    }
    return CLV_OK;
}
