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

#endif
