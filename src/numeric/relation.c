#include "numeric/loops.h"

/* A few values, which the loop may read or write at any size. */
union elements {
    uint8_t of_8[CLV_MAX_LANES];
    uint16_t of_16[CLV_MAX_LANES];
    uint32_t of_32[CLV_MAX_LANES];
    uint64_t of_64[CLV_MAX_LANES];
};

uint64_t clv_relate_one(const struct clv_relation *relation, uint32_t width,
                        const uint64_t *operands)
{
    uint32_t size = relation->type->size;
    bool reduces = clv_relation_reduces(relation);
    bool gives_int = reduces || (width == 1 && !clv_relation_selects(relation));
    size_t lanes = reduces ? width : 1;
    union elements in[CLV_MAX_OPERANDS];
    const void *const arrays[CLV_MAX_OPERANDS] = { &in[0], &in[1], &in[2] };
    union elements out;

    for (size_t k = 0; k < clv_relation_operand_count(relation); k++)
        for (size_t lane = 0; lane < lanes; lane++)
            clv_store(&in[k], size, lane, operands[k * lanes + lane]);
    clv_relate_loop_baseline(relation, width, arrays, &out, lanes);
    return clv_load(&out, gives_int ? 4 : size, 0);
}
