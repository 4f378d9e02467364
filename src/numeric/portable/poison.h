/* Poison: what an output holds before its kernel runs. */
#ifndef CLV_NUMERIC_PORTABLE_POISON_H
#define CLV_NUMERIC_PORTABLE_POISON_H

#ifndef __OPENCL_VERSION__
#include "numeric/portable/portable.h"
#endif

struct clv_poison {
    clv_u64 pattern;  /* one element, repeated; its top bit is clear */
    clv_u64 top_bits; /* the top bit of each element of a word */
};

/* Each element gets the top bit that its answer lacks, so poison is never the answer, or near it.
 */
CLV_PORTABLE clv_u64 clv_poison_word(struct clv_poison poison, clv_u64 answers)
{
    return poison.pattern | (~answers & poison.top_bits);
}

/* Every byte is in 0x20..0x5f: finite in each floating type, and never 0, 1 or -1 with either top
 * bit. */
CLV_PORTABLE struct clv_poison clv_poison_for(clv_u64 random, clv_u32 element_size)
{
    clv_u64 element = ~CLV_U64(0) >> (64 - 8 * element_size);
    clv_u64 each = ~CLV_U64(0) / element;
    struct clv_poison poison;

    poison.pattern =
        (((random & CLV_U64(0x3f3f3f3f3f3f3f3f)) + CLV_U64(0x2020202020202020)) & element) * each;
    poison.top_bits = (element / 2 + 1) * each;
    return poison;
}

#endif
