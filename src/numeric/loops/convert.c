#include "numeric/loops/loop.h"

#define WORD_BITS 32
#include "numeric/loops/convert_lanes.inc"
#define WORD_BITS 64
#include "numeric/loops/convert_lanes.inc"

INLINE void convert_sized(const struct clv_convert *convert, const void *restrict from, int in,
                          void *restrict to, int out, size_t count)
{
    if (in == 8 || out == 8)
        convert_lanes_64(convert, from, in, to, out, count);
    else
        convert_lanes_32(convert, from, in, to, out, count);
}

void LOOP(convert)(const struct clv_convert *convert, const void *restrict in, void *restrict out,
                   size_t count)
{
    WITH_CONSTANT_SIZE(IN, convert->src->size,
                       WITH_CONSTANT_SIZE(OUT, convert->dest->size,
                                          convert_sized(convert, in, IN, out, OUT, count)));
}
