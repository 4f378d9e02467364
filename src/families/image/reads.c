/* Reading images: every code of a channel, and then each sampler at the edges. */
#include "families/image/image.h"

#include "base/random.h"
#include "numeric/ulp.h"

#include <math.h>

enum { IMAGE, OUT, AT };

/* The kernels, in the order of their jobs. */
enum form {
    SWEEP,
    PADDED,
    READ_WRITE,
    INTEGER_AT,
    FLOAT_AT,
    OWN_SAMPLER,
    PROGRAM_SAMPLER,
    FORM_COUNT
};

static const char *const variants[FORM_COUNT] = {
    "plain",           "padded",         "read-write", "int-coordinates", "float-coordinates",
    "literal-sampler", "program-sampler"
};

static const struct {
    cl_addressing_mode mode;
    const char *name;
} addressings[] = {
    { CL_ADDRESS_NONE, "NONE" },
    { CL_ADDRESS_CLAMP_TO_EDGE, "CLAMP_TO_EDGE" },
    { CL_ADDRESS_CLAMP, "CLAMP" },
    { CL_ADDRESS_REPEAT, "REPEAT" },
    { CL_ADDRESS_MIRRORED_REPEAT, "MIRRORED_REPEAT" },
};

enum { NONE, EDGE, CLAMP, REPEAT, MIRRORED, ADDRESSING_COUNT };

struct plan {
    const struct clv_image_case *own;
    uint64_t key;
    enum form form;
    size_t addressing;
    bool is_normalised, is_linear;
    struct clv_image_extent extent;
    size_t items, first_texel; /* of a sweep's part */
};

/* The specification gives no precision for the others. */
static bool is_exact(const struct plan *plan)
{
    return !plan->is_normalised && !plan->is_linear;
}

/* The counts of jobs by form; a sampler's job goes by addressing, then normalising, then filter. */
static bool find_form(const struct clv_job_request *request, size_t parts, struct plan *plan)
{
    const struct clv_image_case *own = plan->own;
    bool samples = own->type->code != CL_MEM_OBJECT_IMAGE1D_BUFFER,
         filters = own->lane_type >= CLV_HALF;
    const size_t counts[FORM_COUNT] = { parts,
                                        1,
                                        own->has_read_write,
                                        samples ? REPEAT : 0,
                                        samples ? (size_t)(REPEAT + ADDRESSING_COUNT) << filters
                                                : 0,
                                        samples,
                                        samples };
    size_t number = (size_t)request->number;

    for (plan->form = SWEEP; plan->form < FORM_COUNT && number >= counts[plan->form]; plan->form++)
        number -= counts[plan->form];
    if (plan->form == SWEEP)
        plan->first_texel = number * clv_count_texels(&plan->extent);
    if (plan->form == INTEGER_AT || plan->form == FLOAT_AT) {
        plan->is_linear = number >= REPEAT + ADDRESSING_COUNT;
        number %= REPEAT + ADDRESSING_COUNT;
        plan->is_normalised = number >= REPEAT;
        plan->addressing = plan->is_normalised ? number - REPEAT : number;
    } else if (plan->form >= OWN_SAMPLER) {
        plan->is_normalised = plan->form == PROGRAM_SAMPLER;
        plan->is_linear = plan->is_normalised && filters;
        plan->addressing = plan->is_normalised ? REPEAT : CLAMP;
    }
    return plan->form < FORM_COUNT;
}

static bool find_plan(const struct clv_job_request *request, struct plan *plan)
{
    const struct clv_image_case *own = (const struct clv_image_case *)request->subject;
    bool is_smoke = own->base.settings->options.level == CLV_SMOKE;
    uint32_t size = clv_type_size(own->format.type->element);
    size_t texels = is_smoke || size == 1 ? 256 : size == 2 ? 65536 : 4096;

    *plan = (struct plan){ own, request->key, .extent = clv_large_extent(own, texels) };
    if (!find_form(request, texels / clv_count_texels(&plan->extent), plan))
        return false;
    if (plan->form != SWEEP)
        plan->extent = clv_small_extent(own->type, plan->form == PADDED ? CLV_PADDED_EXTENT
                                                   : is_exact(plan)     ? CLV_ODD_EXTENT
                                                                        : CLV_EVEN_EXTENT);
    plan->items = plan->form <= READ_WRITE ? clv_count_texels(&plan->extent) : is_smoke ? 48 : 256;
    return true;
}

/* A sweep gives each channel every code, in an order of its own. The rest are ordinary values. */
static uint64_t element_at(const struct plan *plan, size_t place, uint32_t element)
{
    const struct clv_type_info *type = clv_type_info(plan->own->format.type->element);
    uint64_t bits = clv_random(plan->key, place * 4 + element), top = clv_top_bit(type),
             normal = clv_least_normal(type);
    const uint64_t edges[] = {
        0,          1,      top - 1,          top,          top + 1,    UINT64_MAX,
        normal - 1, normal, top + normal - 1, top - normal, 0 - normal, top - normal + 1
    };
    size_t number = plan->first_texel + place;

    if (plan->form != SWEEP)
        return clv_is_float(type)
                   ? clv_nearest(plan->own->format.type->element, (double)(bits % 4096) / 16 - 100)
                   : bits;
    if (type->size == 1 || (type->size == 2 && plan->own->base.settings->options.level > CLV_SMOKE))
        return number * (2 * (uint64_t)element + 1) + 85 * (uint64_t)element;
    if (number < CLV_COUNT_OF(edges))
        return edges[(number + element) % CLV_COUNT_OF(edges)];
    /* A packed field of ten bits gets each code too. */
    return clv_is_packed(plan->own->format) && type->size == 4 && number % 2
               ? (number / 2 % 1024 * 0x100401 ^ 0x155aa) << plan->own->format.type->shifts[2] |
                     (bits & 3) >> (2 - plan->own->format.type->shifts[2])
               : bits;
}

static double coordinate_on_axis(const struct plan *plan, size_t axis, uint64_t bits)
{
    double size = (double)plan->extent.sizes[axis],
           inside = (double)((bits >> 8) % plan->extent.sizes[axis]),
           quarter = (double)(1 + (bits >> 32) % 3) / 4;
    const double layers[] = {
        0.5, 1.5, 2.5, 3.5, -0.5, 0.49, 0.51, 1.75, -1, size - 0.5, size, 100
    };
    const double edges[] = { inside,     nextafterf((float)inside + 1, 0),
                             -0.0,       -1,
                             -0.25,      -0x1p-100,
                             -2,         size,
                             size + 0.5, size + 1,
                             0x1p20,     -0x1p20 };
    size_t edge = (size_t)((bits >> 40) % (plan->addressing == NONE ? 3 : CLV_COUNT_OF(edges)));
    bool is_plain = bits % (plan->own->type->dimensions + plan->own->type->is_array + 1);

    if (axis >= plan->own->type->dimensions)
        return is_plain || !is_exact(plan) || !plan->own->type->is_array ||
                       axis > plan->own->type->dimensions
                   ? inside
                   : layers[(bits >> 40) % CLV_COUNT_OF(layers)];
    if (is_exact(plan))
        return is_plain ? inside + quarter : edges[edge];
    if (plan->addressing == NONE)
        return plan->is_linear ? fmin(fmax(inside + quarter, 0.75), size - 0.75) : inside + quarter;
    return inside + quarter + (is_plain ? 0 : size * (double)((int)((bits >> 40) % 7) - 3));
}

/* In texels, though the kernel may get them normalised. */
static void coordinates_of(const struct plan *plan, size_t item, double at[3])
{
    int32_t texel[4];

    if (plan->form <= READ_WRITE)
        clv_locate_texel(&plan->extent, item, texel);
    for (size_t axis = 0; axis < 3; axis++) {
        at[axis] =
            plan->form <= READ_WRITE
                ? (float)texel[axis]
                : (float)coordinate_on_axis(plan, axis, clv_random(~plan->key, 3 * item + axis));
        at[axis] = plan->form == INTEGER_AT ? floor(at[axis]) : at[axis];
    }
}

static void write_sampler(const struct plan *plan, struct clv_text *text)
{
    clv_text_add(text, "CLK_NORMALIZED_COORDS_%s | CLK_ADDRESS_%s | CLK_FILTER_%s",
                 plan->is_normalised ? "TRUE" : "FALSE", addressings[plan->addressing].name,
                 plan->is_linear ? "LINEAR" : "NEAREST");
}

static void write_kernel(struct clv_job_request *request, const struct plan *plan)
{
    const struct clv_image_case *own = plan->own;
    const char *sampler = plan->form < INTEGER_AT        ? ""
                          : plan->form < PROGRAM_SAMPLER ? "sampler, "
                          : plan->is_linear              ? "linear, "
                                                         : "nearest, ";

    request->variant = variants[plan->form];
    clv_declare_image(request, plan->form == READ_WRITE ? CLV_IN_OUT : CLV_IN);
    clv_text_add(&request->parameters, ", __global %s%s *out, __global const %s4 *at%s",
                 clv_type_name(own->lane_type), clv_is_depth(own->format) ? "" : "4",
                 plan->form < FLOAT_AT ? "int" : "float",
                 plan->form == INTEGER_AT || plan->form == FLOAT_AT ? ", sampler_t sampler" : "");
    if (plan->form == OWN_SAMPLER) {
        clv_text_put(&request->body, "    const sampler_t sampler = ");
        write_sampler(plan, &request->body);
        clv_text_put(&request->body, ";\n");
    } else if (plan->form == PROGRAM_SAMPLER) {
        const char *name = plan->is_linear ? "linear" : "nearest";

        clv_text_add(&request->preamble,
                     "#ifndef HAS_%s\n#define HAS_%s\n__constant sampler_t %s = ", name, name,
                     name);
        write_sampler(plan, &request->preamble);
        clv_text_put(&request->preamble, ";\n#endif\n");
    }
    clv_text_add(&request->body,
                 "    size_t i = get_global_id(0);\n\n    out[i] = %s(image, %sat[i]%s);\n",
                 own->function, sampler, clv_coordinate_swizzle(own->type));
}

static void fill_in(const struct plan *plan, struct clv_job *job)
{
    const struct clv_format format = plan->own->format;
    uint32_t elements = clv_texel_elements(format), size = clv_type_size(format.type->element);
    double at[4] = { [3] = 7 };

    for (size_t place = 0; place < plan->extent.steps[3]; place++)
        for (uint32_t i = 0; i < elements; i++)
            clv_store(clv_job_contents(job, IMAGE), size, place * elements + i,
                      element_at(plan, place, i));
    for (size_t item = 0; item < job->range.items[0]; item++) {
        coordinates_of(plan, item % plan->items, at);
        for (size_t axis = 0; axis < 4; axis++) {
            if (plan->form < FLOAT_AT)
                ((int32_t *)clv_job_contents(job, AT))[4 * item + axis] = (int32_t)at[axis];
            else
                ((float *)clv_job_contents(job, AT))[4 * item + axis] =
                    (float)(plan->is_normalised && axis < plan->own->type->dimensions
                                ? at[axis] / (double)plan->extent.sizes[axis]
                                : at[axis]);
        }
    }
}

/* The texels that a read mixes, by the specification's formulas. */
struct footprint {
    int32_t indices[3][2]; /* negative for the border */
    double weights[3];     /* of each axis's second */
    bool meets_border, rounds_layer;
};

static struct footprint footprint_of(const struct plan *plan, const double at[3])
{
    struct footprint footprint = { 0 };

    for (size_t axis = 0; axis < 3; axis++) {
        double size = (double)plan->extent.sizes[axis], u = at[axis], first;

        if (axis >= plan->own->type->dimensions) {
            footprint.indices[axis][0] = (int32_t)fmin(fmax(rint(u), 0), size - 1);
            footprint.rounds_layer |= footprint.indices[axis][0] != u;
            continue;
        }
        if (plan->addressing == MIRRORED)
            u = fabs(u - 2 * size * rint(u / size / 2));
        first = floor(plan->is_linear ? u - 0.5 : u);
        footprint.weights[axis] = plan->is_linear ? u - 0.5 - first : 0;
        for (size_t side = 0; side <= plan->is_linear; side++) {
            double index = first + (double)side;
            bool is_border = plan->addressing == CLAMP && (index < 0 || index >= size);

            footprint.meets_border |= is_border;
            footprint.indices[axis][side] =
                (int32_t)(is_border                    ? -1
                          : plan->addressing == REPEAT ? index - size * floor(index / size)
                                                       : fmin(fmax(index, 0), size - 1));
        }
    }
    return footprint;
}

/* Of a lane that is not stored, or of the border. NaN if the specification gives none. */
static double default_lane(struct clv_format format, uint32_t lane, bool is_border)
{
    return lane < 3                         ? 0
           : !is_border                     ? 1
           : format.order->border_alpha < 0 ? (double)NAN
                                            : format.order->border_alpha;
}

/* Within 2^-7 of the largest texel, as in the CTS, and one code more for a normalised channel. */
static bool legal_mixture(const struct plan *plan, const void *texels,
                          const struct footprint *footprint, uint32_t lane,
                          struct clv_expected_element *legal)
{
    const struct clv_format format = plan->own->format;
    clv_type lane_type = plan->own->lane_type;
    int channel = clv_channel_of_lane(format, lane);
    double sum = 0, largest = 0, slack;

    for (uint32_t corner = 0; corner < 1U << plan->own->type->dimensions; corner++) {
        double weight = 1, value;
        int32_t at[3];
        bool is_border = false;

        for (size_t axis = 0; axis < 3; axis++) {
            at[axis] = footprint->indices[axis][corner >> axis & 1];
            weight *= corner >> axis & 1 ? footprint->weights[axis] : 1 - footprint->weights[axis];
            is_border |= at[axis] < 0;
        }
        value = is_border || channel < 0
                    ? default_lane(format, lane, is_border)
                    : clv_decode(format, channel,
                                 clv_load_code(format, texels, clv_texel_place(&plan->extent, at),
                                               channel),
                                 0);
        sum += weight * value;
        largest = fmax(largest, fabs(value));
    }
    slack =
        largest / 128 + 0x1p-14 +
        (channel >= 0 && format.type->encoding <= CLV_SNORM ? 1 / clv_largest_code(format, channel)
                                                            : 0);
    legal->bits = clv_nearest(lane_type, sum);
    legal->others[0] = clv_nearest(lane_type, sum - slack);
    legal->others[1] = clv_nearest(lane_type, sum + slack);
    legal->other_count = 2;
    legal->is_range = true;
    return !isnan(sum);
}

/* False if there is nothing left to expect. */
static bool legal_texel(const struct plan *plan, const void *texels,
                        const struct footprint *footprint, uint32_t lane,
                        struct clv_expected_element *legal, struct clv_job_check *check)
{
    const struct clv_image_case *own = plan->own;
    const int32_t at[] = { footprint->indices[0][0], footprint->indices[1][0],
                           footprint->indices[2][0] };
    int channel = clv_channel_of_lane(own->format, lane);
    uint64_t code = 0;
    double value;

    if (footprint->meets_border || channel < 0) {
        value = default_lane(own->format, lane, footprint->meets_border);
    } else {
        code = clv_load_code(own->format, texels, clv_texel_place(&plan->extent, at), channel);
        value = clv_decode(own->format, channel, code, 0);
    }
    if (isnan(value) && footprint->meets_border)
        return false;
    legal->bits =
        own->lane_type >= CLV_HALF ? clv_nearest(own->lane_type, value) : (uint32_t)(int64_t)value;
    if (clv_has_bits(check, OUT, legal->element, legal->bits))
        return false;
    return footprint->meets_border || channel < 0 ||
           clv_legal_reads(own->base.settings, own->format, channel, code, own->lane_type, legal);
}

static void check_reads(const struct plan *plan, const struct clv_job *job,
                        struct clv_job_check *check)
{
    uint32_t lanes = clv_is_depth(plan->own->format) ? 1 : 4;
    const void *texels = clv_job_contents(job, IMAGE);
    struct clv_text sampler = { 0 };
    double at[3];

    if (plan->form >= INTEGER_AT)
        write_sampler(plan, &sampler);
    for (size_t item = 0; item < plan->items; item++) {
        struct footprint footprint;

        coordinates_of(plan, item, at);
        footprint = footprint_of(plan, at);
        for (uint32_t lane = 0; lane < lanes; lane++) {
            struct clv_expected_element legal = { .argument = OUT,
                                                  .element = item * lanes + lane,
                                                  .rule = !is_exact(plan) ? CLV_RULE_SAMPLING
                                                          : footprint.meets_border ? CLV_RULE_BORDER
                                                          : footprint.rounds_layer
                                                              ? CLV_RULE_LAYER
                                                              : CLV_RULE_NONE };

            if (plan->is_linear ? legal_mixture(plan, texels, &footprint, lane, &legal)
                                : legal_texel(plan, texels, &footprint, lane, &legal, check))
                clv_expect_from(
                    check, legal, "%s().%c at (%.9g, %.9g, %.9g) of %zu x %zu x %zu texels%s%s",
                    plan->own->function, "xyzw"[lane], at[0], at[1], at[2], plan -> extent.sizes[0],
                    plan->extent.sizes[1], plan->extent.sizes[2], sampler.length ? ", with " : "",
                    clv_text_string(&sampler));
        }
    }
    clv_text_free(&sampler);
}

clv_status clv_image_reads(struct clv_job_request *request, struct clv_job *job,
                           struct clv_job_check *check)
{
    struct plan plan;

    if (!find_plan(request, &plan))
        return CLV_OK;
    if (check) {
        check_reads(&plan, job, check);
        return CLV_OK;
    }
    write_kernel(request, &plan);
    clv_job_begin(job, NULL, clv_image_range(request, plan.items));
    if (!request->needs_contents)
        return CLV_OK;
    clv_add_image_argument(plan.own, plan.own->format, &plan.extent,
                           plan.form == READ_WRITE ? CLV_IN_OUT : CLV_IN, job);
    clv_job_add_buffer(job, CLV_OUT, plan.own->lane_type,
                       job->range.items[0] * (clv_is_depth(plan.own->format) ? 1 : 4));
    clv_job_add_buffer(job, CLV_IN, plan.form < FLOAT_AT ? CLV_INT : CLV_FLOAT,
                       4 * job->range.items[0]);
    if (plan.form == INTEGER_AT || plan.form == FLOAT_AT)
        clv_job_add_sampler(
            job, (struct clv_sampling){ plan.is_normalised, addressings[plan.addressing].mode,
                                        plan.is_linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST });
    CLV_TRY(clv_job_status(job));
    fill_in(&plan, job);
    return CLV_OK;
}
