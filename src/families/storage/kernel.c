/* Local and private halves lie in a `cell` within `room`, and are copied from and to their `home`
 * in the buffer. The copies go by bytes: a kernel may not touch a half without cl_khr_fp16, and no
 * other type may alias one. */
#include "families/storage/kernel.h"

#define FENCE "0xa5"

enum { HALF_BYTES = 2 };

static const clv_storage *storage_of(const struct clv_sweep *sweep)
{
    return &((const struct clv_storage_case *)sweep)->written;
}

static bool is_staged(const struct clv_shape *shape)
{
    return shape->form & (CLV_FORM_LOCAL | CLV_STORAGE_PRIVATE);
}

/* The halves from one offset to the next. */
static uint32_t stride_of(const clv_storage *storage, const struct clv_shape *shape)
{
    return clv_is_aligned_access(storage) && shape->width == 3 ? 4 : shape->width;
}

void clv_write_storage_function(const clv_storage *storage, uint32_t width, struct clv_text *text)
{
    clv_text_add(text, "v%s%s_half%s", clv_is_store(storage) ? "store" : "load",
                 clv_is_aligned_access(storage) ? "a" : "", clv_width_suffix(width));
    clv_write_conversion_suffixes(&(clv_conversion){ .rounding = storage->rounding }, text);
}

void clv_storage_write_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                            struct clv_text *text)
{
    const clv_storage *storage = storage_of(sweep);
    bool stores = clv_is_store(storage);

    clv_write_storage_function(storage, shape->width, text);
    clv_text_add(text, "(%s%s, ", stores ? "x, " : "", is_staged(shape) ? "offset" : "i");
    if (storage->generic)
        clv_text_add(text, "(%shalf *)", stores ? "" : "const ");
    clv_text_add(text, "%s%s)",
                 is_staged(shape) ? "p"
                 : stores         ? "out0"
                                  : "in0",
                 shape->form & CLV_FORM_SHIFTED ? " + 1" : "");
}

static void write_copy(const char *to, const char *from, const struct clv_shape *shape,
                       struct clv_text *text)
{
    clv_text_add(text, "    for (int k = 0; k < %u; k++)\n        %s[k] = %s[k];\n",
                 HALF_BYTES * shape->width, to, from);
}

/* Lists the bytes of the halves on either side of the cell. */
static void write_fence(const char *separator, uint32_t stride, struct clv_text *text)
{
    for (int k = -HALF_BYTES; k < HALF_BYTES; k++)
        clv_text_add(text, "%scell[%d]", k == -HALF_BYTES ? "" : separator,
                     k < 0 ? k : (int)(HALF_BYTES * stride) + k);
}

void clv_storage_write_before_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                                   struct clv_text *text)
{
    const clv_storage *storage = storage_of(sweep);
    const char *space = shape->form & CLV_FORM_LOCAL ? "__local" : "__private";
    const char *buffer_space = clv_is_store(storage) ? "__global" : "__global const";
    uint32_t stride = stride_of(storage, shape);

    if (!is_staged(shape))
        return;
    if (shape->form & CLV_STORAGE_PRIVATE) /* a shift, two offsets, the cell and the fence */
        clv_text_add(text, "    uchar room[%u] __attribute__((aligned(32)));\n",
                     HALF_BYTES * (3 * stride + 2));
    /* An offset that varies keeps the cell out of registers, which the long sweep cannot afford. */
    clv_text_add(text, "    size_t offset = %s;\n", shape->is_main ? "1" : "1 + i % 2");
    clv_text_add(text, "    %s half *p = (%s half *)room%s;\n", space, space,
                 clv_is_aligned_access(storage) ? "" : " + 1");
    clv_text_add(text, "    %s uchar *cell = (%s uchar *)(p + %u * offset);\n", space, space,
                 stride);
    clv_text_add(text, "    %s uchar *home = (%s uchar *)(%s + %u * i);\n", buffer_space,
                 buffer_space, clv_is_store(storage) ? "out0" : "in0", shape->width);
    write_copy("cell", "home", shape, text); /* for a store, the poison */
    if (clv_is_store(storage)) {
        clv_text_add(text, "    ");
        write_fence(" = ", stride, text);
        clv_text_add(text, " = " FENCE ";\n");
    }
}

/* A broken fence is passed on to the guard after the output, where the host sees an overrun. */
void clv_storage_write_after_call(const struct clv_sweep *sweep, const struct clv_shape *shape,
                                  struct clv_text *text)
{
    const clv_storage *storage = storage_of(sweep);

    if (!is_staged(shape) || !clv_is_store(storage))
        return;
    write_copy("home", "cell", shape, text);
    clv_text_add(text, "    if (");
    write_fence(" != " FENCE " || ", stride_of(storage, shape), text);
    clv_text_add(text,
                 " != " FENCE ") /* it wrote beside the cell */\n"
                 "        ((__global ushort *)out0)[%u * count] = 0;\n",
                 shape->width);
}
