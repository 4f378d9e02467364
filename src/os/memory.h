/* Aligned memory. The size must be a multiple of the alignment. */
#ifndef CLV_OS_MEMORY_H
#define CLV_OS_MEMORY_H

#include <stdlib.h>

#ifdef _WIN32
#include <malloc.h>
#define clv_allocate_aligned(alignment, size) _aligned_malloc(size, alignment)
#define clv_free_aligned _aligned_free
#else
#define clv_allocate_aligned aligned_alloc
#define clv_free_aligned free
#endif

#endif
