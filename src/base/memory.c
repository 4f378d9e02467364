#include "base/memory.h"

#include "base/text.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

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
    scratch->bytes = clv_allocate_aligned(CACHE_LINE, (size_t)clv_round_up(size, CACHE_LINE));
    if (!scratch->bytes)
        return clv_out_of_memory();
    scratch->capacity = size;
    return CLV_OK;
}

void clv_scratch_free(struct clv_scratch *scratch)
{
    clv_free_aligned(scratch->bytes);
    *scratch = (struct clv_scratch){ 0 };
}

bool clv_make_room(void *array, size_t count, size_t element_size)
{
    void *elements;

    memcpy((void *)&elements, array, sizeof elements);
    elements = clv_note_allocation(clv_grow(elements, count, element_size));
    return elements && memcpy(array, (void *)&elements, sizeof elements);
}

bool clv_extend(void *array, size_t *count, size_t wanted, size_t element_size)
{
    for (char *elements; *count < wanted && clv_make_room(array, *count, element_size); ++*count) {
        memcpy((void *)&elements, array, sizeof elements);
        memset(elements + *count * element_size, 0, element_size);
    }
    return *count >= wanted;
}

void *clv_arena_allocate(struct clv_arena *arena, size_t count, size_t element_size)
{
    void *block = clv_note_allocation(calloc(count + 1, element_size));

    if (block && CLV_APPEND(arena->blocks, arena->count, block))
        return block;
    free(block);
    return NULL;
}

char *clv_arena_copy(struct clv_arena *arena, const char *string)
{
    char *copy = clv_arena_allocate(arena, strlen(string), 1);

    return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

void clv_arena_free(struct clv_arena *arena)
{
    for (size_t i = 0; i < arena->count; i++)
        free(arena->blocks[i]);
    free((void *)arena->blocks);
    *arena = (struct clv_arena){ 0 };
}
