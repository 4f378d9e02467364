/* Growing arrays and scratch space. */
#ifndef CLV_BASE_MEMORY_H
#define CLV_BASE_MEMORY_H

#include "base/status.h"

/* Makes room for one more element in a heap array that holds `count`, and has only ever grown
 * through this call. Returns the array, or NULL with the old one intact. */
void *clv_grow(void *array, size_t count, size_t element_size);

/* Cache-line aligned bytes that are reused from one job to the next. Zero is an empty one. */
struct clv_scratch {
    unsigned char *bytes;
    size_t capacity;
};

/* The contents are lost if it has to grow. */
clv_status clv_scratch_reserve(struct clv_scratch *scratch, size_t size);
void clv_scratch_free(struct clv_scratch *scratch);

/* Appends `element` to such an array, unless memory is short. Gives whether it did. */
#define CLV_APPEND(array, count, element)                                                          \
    (clv_make_room(&(array), count, sizeof *(array)) && ((array)[(count)++] = (element), true))

/* Lengthens such an array with zeros until it has `wanted` elements. Gives whether it has. */
#define CLV_EXTEND(array, count, wanted) clv_extend(&(array), &(count), wanted, sizeof *(array))
bool clv_extend(void *array, size_t *count, size_t wanted, size_t element_size);

/* `array` is the address of the pointer. */
bool clv_make_room(void *array, size_t count, size_t element_size);

/* Blocks that are freed together. Zero is an empty one. */
struct clv_arena {
    void **blocks;
    size_t count;
};

/* Zeros, with one element to spare; or a copy. Each gives NULL if memory is short; see
 * clv_take_shortage(). */
void *clv_arena_allocate(struct clv_arena *arena, size_t count, size_t element_size);
char *clv_arena_copy(struct clv_arena *arena, const char *string);
void clv_arena_free(struct clv_arena *arena);

#endif
