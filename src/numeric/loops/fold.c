#include "numeric/loops/loop.h"

INLINE void fold_sized(struct clv_fold fold, uint32_t in, const void *restrict operand,
                       uint32_t out, const void *got, void *folded, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t x = clv_load(operand, in, i);
        uint64_t result = clv_load(got, out, i);

        if (in == 8 || out == 8)
            clv_store(folded, out, i, clv_fold_64(fold, x, result));
        else
            clv_store(folded, out, i, clv_fold_32(fold, (uint32_t)x, (uint32_t)result));
    }
}

void LOOP(fold)(const struct clv_fold *fold, uint32_t operand_size, const void *restrict operand,
                uint32_t size, const void *got, void *folded, size_t count)
{
    WITH_CONSTANT_SIZE(
        IN, operand_size,
        WITH_CONSTANT_SIZE(OUT, size, fold_sized(*fold, IN, operand, OUT, got, folded, count)));
}
