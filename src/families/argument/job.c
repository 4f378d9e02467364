/* Writing an argument's kernel, and judging what it shows. */
#include "families/argument/argument.h"

#include <string.h>

#define DEFINE_ADDER(name, part, before, after)                                                    \
    void name(const struct clv_argument_job *own, const char *format, ...)                         \
    {                                                                                              \
        va_list arguments;                                                                         \
                                                                                                   \
        if (own->check)                                                                            \
            return;                                                                                \
        va_start(arguments, format);                                                               \
        clv_text_put(&own->request->part, before);                                                 \
        clv_text_add_list(&own->request->part, format, arguments);                                 \
        clv_text_put(&own->request->part, after);                                                  \
        va_end(arguments);                                                                         \
    }

DEFINE_ADDER(clv_add_preamble, preamble, "", "\n")
DEFINE_ADDER(clv_add_parameter, parameters, "", ",\n    ")
DEFINE_ADDER(clv_add_line, body, "    ", "\n")

void clv_pass(const struct clv_argument_job *own, enum clv_argument_kind kind, const void *bytes,
              size_t size)
{
    if (own->check)
        return;
    if (kind == CLV_VALUE)
        clv_job_add_value(own->job, CLV_UCHAR, size);
    else
        clv_job_add_buffer(own->job, CLV_IN, CLV_UCHAR, size);
    if (!own->job->is_short_of_memory)
        memcpy(clv_job_contents(own->job, own->job->argument_count - 1), bytes, size);
}

void clv_show_each(struct clv_argument_job *own, clv_type type,
                   const uint64_t bits[CLV_ARGUMENT_ITEMS], const char *expression)
{
    uint32_t size = clv_type_size(type);

    for (uint32_t shift = 0; shift < 8 * size; shift += 32, own->words++) {
        const char *tail = shift ? " >> 32" : "";

        clv_add_line(own, "out[%zu + i] = (uint)(as_%s((%s)(%s))%s);",
                     own->words * CLV_ARGUMENT_ITEMS, clv_type_name(clv_integer_type(size, false)),
                     clv_type_name(type), expression, tail);
        for (size_t i = 0; own->check && i < CLV_ARGUMENT_ITEMS; i++)
            clv_expect_from(own->check,
                            (struct clv_expected_element){
                                .argument = own->job->argument_count - 1,
                                .element = own->words * CLV_ARGUMENT_ITEMS + i,
                                .bits = (bits[i] & clv_low_bits(8 * size)) >> shift },
                            "%s%s in work-item %zu", expression, tail, i);
    }
}

void clv_show(struct clv_argument_job *own, clv_type type, uint64_t bits, const char *format, ...)
{
    struct clv_text expression = { 0 };
    va_list arguments;

    va_start(arguments, format);
    clv_text_add_list(&expression, format, arguments);
    va_end(arguments);
    clv_show_each(own, type, (const uint64_t[]){ bits, bits, bits, bits },
                  clv_text_string(&expression));
    own->request->body.failed |= expression.failed;
    clv_text_free(&expression);
}
