#include "base/memory.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

void *clv_grow(void *array, size_t count, size_t element_size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if (array && (count & (count - 1)))
        return array;
    return realloc(array, (count ? 2 * count : 1) * element_size);
}

clv_status clv_scratch_reserve(struct clv_scratch *scratch, size_t size)
{
    if (size <= scratch->capacity)
        return CLV_OK;
    clv_scratch_free(scratch);
    scratch->bytes = aligned_alloc(CACHE_LINE, (size_t)clv_round_up(size, CACHE_LINE));
    if (!scratch->bytes)
        return clv_out_of_memory();
    scratch->capacity = size;
    return CLV_OK;
}

void clv_scratch_free(struct clv_scratch *scratch)
{
    free(scratch->bytes);
    *scratch = (struct clv_scratch){ 0 };
}
