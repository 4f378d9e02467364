#include "numeric/loops/loop.h"

#define WORD_BITS 8
#include "numeric/loops/relate_lanes.inc"
#define WORD_BITS 16
#include "numeric/loops/relate_lanes.inc"
#define WORD_BITS 32
#include "numeric/loops/relate_lanes.inc"
#define WORD_BITS 64
#include "numeric/loops/relate_lanes.inc"

void LOOP(relate)(const struct clv_relation *relation, uint32_t width, const void *const *operands,
                  void *restrict out, size_t count)
{
    if (relation->type->size == 1)
        relate_8(relation, width, operands, out, count);
    else if (relation->type->size == 2)
        relate_16(relation, width, operands, out, count);
    else if (relation->type->size == 4)
        relate_32(relation, width, operands, out, count);
    else
        relate_64(relation, width, operands, out, count);
}
