/* The queries about an image, under each access qualifier and in each format that is listed. */
#include "families/image/image.h"

enum { IMAGE, OUT };

static bool is_in_language(const struct clv_image_case *own, const struct clv_channel_order *order)
{
    return order->code == CL_DEPTH ? clv_is_depth(own->format)
                                   : order->language <= own->base.language;
}

/* Compilers only lately got a constant for the last channel type. */
enum { NAMED_TYPES = CLV_CHANNEL_TYPE_COUNT - 1 };

static bool find_format(const struct clv_image_case *own, uint64_t number,
                        enum clv_direction *direction, struct clv_format *format)
{
    for (*direction = CLV_IN; *direction <= (own->has_read_write ? CLV_IN_OUT : CLV_OUT);
         ++*direction) {
        for (size_t i = 0; i < CLV_FORMAT_SET_COUNT; i++) {
            const struct clv_format_set *set = &clv_format_sets[i];
            uint32_t types = set->types & (uint32_t)clv_low_bits(NAMED_TYPES);
            size_t count = (i == CLV_FORMAT_SET_COUNT - 1) == clv_is_depth(own->format)
                               ? clv_count_types(set->orders) * clv_count_types(types)
                               : 0;

            if (number < count) {
                *format = clv_format_in(set->orders, types, (size_t)number);
                return true;
            }
            number -= count;
        }
    }
    return false;
}

/* The constants' values are the driver's own, so the kernel turns them into the API's. */
static void write_body(const struct clv_image_case *own, struct clv_text *body)
{
    if (own->query == CLV_DIM_QUERY) {
        clv_text_add(body, "    *(__global int%d *)out = %s(image);\n",
                     own->type->dimensions == 3 ? 4 : 2, own->function);
        return;
    }
    clv_text_add(body, "    int answer = %s(image);\n\n    *out = ", own->function);
    for (size_t i = 0; own->query == CLV_ORDER_QUERY && i < CLV_ORDER_COUNT; i++)
        if (is_in_language(own, &clv_channel_orders[i]))
            clv_text_add(body, "answer == %s ? 0x%x :\n           ", clv_channel_orders[i].constant,
                         clv_channel_orders[i].code);
    for (size_t i = 0; own->query == CLV_DATA_TYPE_QUERY && i < NAMED_TYPES; i++)
        clv_text_add(body, "answer == %s ? 0x%x :\n           ", clv_channel_types[i].constant,
                     clv_channel_types[i].code);
    clv_text_put(body, own->query >= CLV_ORDER_QUERY ? "-1;\n" : "answer;\n");
}

clv_status clv_image_queries(struct clv_job_request *request, struct clv_job *job,
                             struct clv_job_check *check)
{
    static const char *const variants[] = {
        [CLV_IN] = "read-only", [CLV_OUT] = "write-only", [CLV_IN_OUT] = "read-write"
    };
    const struct clv_image_case *own = (const struct clv_image_case *)request->subject;
    const struct clv_image_extent extent =
        clv_small_extent(own->type, request->number % 2 ? CLV_ODD_EXTENT : CLV_EVEN_EXTENT);
    size_t count = own->query != CLV_DIM_QUERY ? 1 : own->type->dimensions == 3 ? 4 : 2;
    enum clv_direction direction;
    struct clv_format format;
    bool is_listed;

    if (!find_format(own, request->number, &direction, &format))
        return CLV_OK;
    for (size_t i = 0; check && i < count; i++) {
        const size_t answers[] = { extent.sizes[0],
                                   extent.sizes[1],
                                   extent.sizes[2],
                                   i < 3 ? extent.sizes[i] : 0,
                                   extent.sizes[own->type->dimensions % 3],
                                   format.order->code,
                                   format.type->code };

        clv_expect_from(check,
                        (struct clv_expected_element){
                            .argument = OUT, .element = i, .bits = answers[own->query] },
                        "%s of %zu x %zu x %zu texels in %s and %s", own->function, extent.sizes[0],
                        extent.sizes[1], extent.sizes[2], format.order->constant,
                        format.type->constant);
    }
    if (check)
        return CLV_OK;
    CLV_TRY(clv_is_format_listed(own, format, direction, &is_listed));
    request->is_absent = !is_listed || (direction & CLV_OUT && !clv_can_write_image(own, format)) ||
                         (own->query == CLV_ORDER_QUERY && !is_in_language(own, format.order));
    request->variant = variants[direction];
    clv_declare_image(request, direction);
    clv_text_put(&request->parameters, ", __global int *out");
    write_body(own, &request->body);
    clv_job_begin(job, NULL, clv_linear_range(1, 1));
    clv_add_image_argument(own, format, &extent, direction, job);
    clv_job_add_buffer(job, CLV_OUT, CLV_INT, count);
    return CLV_OK;
}
