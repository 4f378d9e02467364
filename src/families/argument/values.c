/* Scalars and vectors by value. */
#include "families/argument/argument.h"

#include "base/random.h"

/* The least limit on their size allows this many arguments, whatever their types. */
enum { MOST_ARGUMENTS = 128, POINTER_SIZE = 8 };

static void pass_vector(struct clv_argument_job *own, clv_type type, uint32_t width, size_t number)
{
    uint64_t bytes[CLV_MAX_LANES] = { 0 };

    clv_add_parameter(own, "%s%s a%zu", clv_type_name(type), clv_width_suffix(width), number);
    for (uint32_t lane = 0; lane < width; lane++) {
        uint64_t bits = clv_movable_bits(own->request->subject->settings, type,
                                         clv_random(own->request->key + number, lane));

        /* A narrow one's top bit shows a wrong extension. */
        bits |= own->request->number % 2 ? clv_top_bit(clv_type_info(type)) : 0;
        clv_store(bytes, clv_type_size(type), lane, bits);
        clv_show(own, type, bits, width > 1 ? "a%zu.s%x" : "a%zu", number, lane);
        if (width == 1 && type < CLV_INT)
            clv_show(own, CLV_INT, bits - 2 * (bits & clv_most_negative(clv_type_info(type))),
                     "a%zu", number);
    }
    clv_pass(own, CLV_VALUE, bytes, (size_t)clv_type_size(type) * (width == 3 ? 4 : width));
}

/* Each follows a char, so that it needs padding. Two jobs have the narrow widths, and two the wide.
 */
void clv_values_by_value(struct clv_argument_job *own)
{
    static const uint32_t widths[][4] = { { 1, 2, 3, 4 }, { 16, 8 } };
    const struct clv_settings *settings = own->request->subject->settings;
    uint64_t number = own->request->number, size = POINTER_SIZE;

    if (number >= 2 * CLV_COUNT_OF(widths))
        return;
    pass_vector(own, CLV_CHAR, 1, 0);
    for (size_t i = 0; i < CLV_COUNT_OF(*widths); i++) {
        uint32_t width = widths[number / 2][i];

        size += 2 * (uint64_t)clv_type_size(own->request->type) * clv_round_up(width, 2);
        if (!width || !(settings->options.widths & CLV_WIDTH(width)) ||
            (size > settings->device->max_parameter_size && i))
            continue;
        pass_vector(own, own->request->type, width, 2 * i + 1);
        if (size <= settings->device->max_parameter_size)
            pass_vector(own, CLV_UCHAR, 1, 2 * i + 2);
    }
}

/* The most arguments, of mixed types; then vectors and a struct that fill the limit on their size.
 */
void clv_many_arguments(struct clv_argument_job *own)
{
    static const clv_type mixed[] = { CLV_CHAR,  CLV_FLOAT, CLV_USHORT, CLV_INT,
                                      CLV_UCHAR, CLV_SHORT, CLV_UINT };
    enum { WORDS_AT_MOST = MOST_ARGUMENTS * CLV_MAX_LANES / 2 };
    const struct clv_device *device = own->request->subject->settings->device;
    size_t words = (size_t)clv_min(
               clv_max(device->max_parameter_size, 4 * (size_t)POINTER_SIZE) / POINTER_SIZE * 2 - 2,
               WORDS_AT_MOST),
           count = 0;
    uint32_t values[WORDS_AT_MOST];

    if (own->request->number == 0) {
        own->request->variant = "most";
        for (; count < clv_min(words / 2, MOST_ARGUMENTS - 1); count++)
            pass_vector(own, mixed[count % CLV_COUNT_OF(mixed)], 1, count);
    } else if (own->request->number == 1) {
        own->request->variant = "vectors";
        for (uint32_t width = CLV_MAX_LANES; width > 1; width /= 2)
            for (; words >= width; words -= width)
                pass_vector(own, CLV_UINT, width, count++);
    } else if (own->request->number == 2) {
        own->request->variant = "struct";
        for (size_t i = 0; i < words; i++)
            values[i] = (uint32_t)clv_random(own->request->key, i);
        clv_add_preamble(own, "struct largest { uint words[%zu]; };", words);
        clv_add_parameter(own, "struct largest s");
        clv_pass(own, CLV_VALUE, values, words * sizeof *values);
        for (size_t i = 0; i < words; i += i + 8 < words ? 7 : 1)
            clv_show(own, CLV_UINT, values[i], "s.words[%zu]", i);
        clv_show_each(own, CLV_UINT,
                      (const uint64_t[]){ values[words - 1], values[words - 2], values[words - 3],
                                          values[words - 4] },
                      "s.words[sizeof s.words / 4 - 1 - i]");
    }
}
