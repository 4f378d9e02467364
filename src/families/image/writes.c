/* Writing images: each texel once, with colours at the ties and limits of its channels. */
#include "families/image/image.h"

#include "base/random.h"
#include "numeric/ulp.h"

#include <math.h>

enum { IMAGE, COLOURS, AT };
enum form { LARGE, PADDED, READ_WRITE };

static uint64_t integer_colour(struct clv_format format, size_t number, uint64_t bits)
{
    uint64_t largest = clv_largest_integer(clv_type_info(format.type->element));
    const uint64_t edges[] = {
        0,          1,         largest,    largest + 1,     ~largest, ~largest - 1,
        UINT32_MAX, INT32_MAX, 0x80000000, 2 * largest + 2, 0x10000,  0x1000001
    };

    if (number < CLV_COUNT_OF(edges))
        return edges[number];
    return bits & 1 ? bits >> 32 : (uint64_t)((int64_t)bits >> (32 + (bits >> 1) % 32));
}

/* Beside a tie, or beside a value that the channel holds. */
static double near_code(struct clv_format format, int channel, uint64_t bits)
{
    static const double offsets[] = { 0, 0.25, -0.25, 0.35, -0.35, 0.5, 0.49, 0.51 };
    const struct clv_type_info *element = clv_type_info(format.type->element);
    uint64_t code = bits >> 8 & clv_low_bits(clv_channel_bits(format, channel));
    double offset = offsets[bits % (clv_is_packed(format) ? 3 : CLV_COUNT_OF(offsets))];

    if (format.type->encoding != CLV_FLOATING)
        return clv_decode(format, channel, code, offset);
    code =
        clv_is_inf_or_nan(element, code + 1) || clv_is_inf_or_nan(element, code) ? code >> 2 : code;
    return clv_value_of(element, code) +
           offset * (clv_value_of(element, code + 1) - clv_value_of(element, code));
}

/* Each edge visits each lane. */
static uint64_t colour_at(const struct clv_job_request *request, size_t texel, uint32_t lane)
{
    static const double edges[] = { 0,         -0.0,    1,          -1,       0.5,      -0.5,
                                    1.0001,    -1.0001, -1.01,      2,        -2,       256,
                                    65504,     65519.9, 65520,      1e30,     -1e30,    0x1p-14,
                                    0x1p-24,   0x1p-25, -0x1.8p-25, 0x1p-126, 0x1p-140, INFINITY,
                                    -INFINITY, NAN,     -NAN };
    const struct clv_image_case *own = (const struct clv_image_case *)request->subject;
    int channel = clv_channel_of_lane(own->format, lane);
    size_t number =
        texel < 4 * CLV_COUNT_OF(edges) && texel % 4 == (channel < 0 ? 0 : (size_t)channel)
            ? texel / 4
            : SIZE_MAX;
    uint64_t bits = clv_random(request->key, 4 * texel + (channel < 0 ? 3 : (size_t)channel));

    if (own->lane_type < CLV_HALF)
        return integer_colour(own->format, number, bits);
    return clv_nearest(own->lane_type,
                       number < CLV_COUNT_OF(edges)
                           ? edges[number]
                           : near_code(own->format, channel < 0 ? 0 : channel, bits));
}

/* Takes each field as the first run has it if that is legal, so a wrong one stands out. */
static void check_packed(const struct clv_image_case *own, const struct clv_job *job, size_t texel,
                         size_t place, struct clv_job_check *check)
{
    const struct clv_format format = own->format;
    struct clv_expected_element whole = { .element = place,
                                          .ignored_bits =
                                              clv_all_bits(clv_type_info(format.type->element)) };

    for (int channel = 0; channel < 4 && format.type->bits[channel]; channel++) {
        uint64_t got = clv_load_code(format, clv_job_results(job, IMAGE, 0), place, channel);
        struct clv_expected_element legal = { 0 };

        if (!clv_legal_writes(own->base.settings, format, channel,
                              clv_load(clv_job_contents(job, COLOURS),
                                       clv_type_size(own->lane_type), 4 * texel + (size_t)channel),
                              own->lane_type, &legal))
            continue;
        for (size_t i = 0; i < legal.other_count; i++)
            legal.bits = legal.others[i] == got ? got : legal.bits;
        whole.rule = legal.bits != got ? legal.rule : whole.rule;
        whole.bits |= legal.bits << format.type->shifts[channel];
        whole.ignored_bits &=
            ~(clv_low_bits(format.type->bits[channel]) << format.type->shifts[channel]);
    }
    clv_expect_from(check, whole, "%s of colours[%zu]", own->function, texel);
}

static void check_writes(const struct clv_image_case *own, const struct clv_image_extent *extent,
                         const struct clv_job *job, struct clv_job_check *check)
{
    const struct clv_format format = own->format;
    const struct clv_type_info *lane_type = clv_type_info(own->lane_type);
    const int32_t *at = clv_job_contents(job, AT);

    for (size_t texel = 0; texel < clv_count_texels(extent); texel++, at += 4) {
        size_t place = clv_texel_place(extent, at);

        if (clv_is_packed(format))
            check_packed(own, job, texel, place, check);
        for (uint32_t lane = 0, seen = 0; !clv_is_packed(format) && lane < 4; lane++) {
            int channel = clv_channel_of_lane(format, lane);
            uint64_t bits =
                clv_load(clv_job_contents(job, COLOURS), lane_type->size, 4 * texel + lane);
            struct clv_expected_element legal = { .element = place * clv_texel_elements(format) +
                                                             (size_t)channel };

            if (channel < 0 || seen >> channel & 1)
                continue;
            seen |= 1U << channel;
            if (clv_legal_writes(own->base.settings, format, channel, bits, own->lane_type, &legal))
                clv_expect_from(check, legal, "%s of %.10g in .%c, at (%d, %d, %d)", own->function,
                                clv_value_of(lane_type, bits), "xyzw"[lane], at[0], at[1], at[2]);
        }
    }
}

clv_status clv_image_writes(struct clv_job_request *request, struct clv_job *job,
                            struct clv_job_check *check)
{
    static const size_t texels_at[] = {
        [CLV_SMOKE] = 256, [CLV_QUICK] = 2048, [CLV_STANDARD] = 16384, [CLV_EXHAUSTIVE] = 65536
    };
    const struct clv_image_case *own = (const struct clv_image_case *)request->subject;
    const struct clv_image_extent extent =
        request->number == LARGE
            ? clv_large_extent(own, texels_at[own->base.settings->options.level])
            : clv_small_extent(own->type,
                               request->number == PADDED ? CLV_PADDED_EXTENT : CLV_ODD_EXTENT);
    enum clv_direction direction = request->number == READ_WRITE ? CLV_IN_OUT : CLV_OUT;
    size_t texels = clv_count_texels(&extent);

    if (request->number > (own->has_read_write ? READ_WRITE : PADDED))
        return CLV_OK;
    if (check) {
        check_writes(own, &extent, job, check);
        return CLV_OK;
    }
    request->variant = direction == CLV_IN_OUT     ? "read-write"
                       : request->number == PADDED ? "padded"
                                                   : "plain";
    clv_declare_image(request, direction);
    clv_text_add(&request->parameters,
                 ", __global const %s4 *colours, __global const int4 *at, uint count",
                 clv_type_name(own->lane_type));
    clv_text_add(&request->body,
                 "    size_t i = get_global_id(0);\n\n    if (i < count)\n        %s(image, "
                 "at[i]%s, colours[i]%s);\n",
                 own->function, clv_coordinate_swizzle(own->type),
                 clv_is_depth(own->format) ? ".x" : "");
    clv_job_begin(job, NULL, clv_image_range(request, texels));
    if (!request->needs_contents)
        return CLV_OK;
    clv_add_image_argument(own, own->format, &extent, direction, job);
    clv_job_add_buffer(job, CLV_IN, own->lane_type, 4 * texels);
    clv_job_add_buffer(job, CLV_IN, CLV_INT, 4 * texels);
    clv_job_add_uint(job, (uint32_t)texels);
    CLV_TRY(clv_job_status(job));
    for (size_t texel = 0; texel < texels; texel++) {
        clv_locate_texel(&extent, texel, (int32_t *)clv_job_contents(job, AT) + 4 * texel);
        for (uint32_t lane = 0; lane < 4; lane++)
            clv_store(clv_job_contents(job, COLOURS), clv_type_size(own->lane_type),
                      4 * texel + lane, colour_at(request, texel, lane));
    }
    return CLV_OK;
}
