#include "numeric/loops/loop.h"

#define FLUSH_LANES(word)                                                                          \
    for (size_t i = 0; i < count; i++) {                                                           \
        const word sign = (word)((word)-1 / 2 + 1);                                                \
        word x = ((const word *)in)[i];                                                            \
                                                                                                   \
        ((word *)out)[i] = (word)(x & ~sign) <= (word)largest ? x & sign : x;                      \
    }

void LOOP(flush)(uint64_t largest, uint32_t size, const void *restrict in, void *restrict out,
                 size_t count)
{
    if (size == 2) {
        FLUSH_LANES(uint16_t)
    } else if (size == 4) {
        FLUSH_LANES(uint32_t)
    } else {
        FLUSH_LANES(uint64_t)
    }
}
