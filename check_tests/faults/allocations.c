#include "allocations.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static atomic_uint_fast64_t made, doomed;
static atomic_long live;

void fail_allocation(uint64_t number)
{
    made = 0;
    doomed = number;
}

bool stop_failing_allocations(void)
{
    return atomic_exchange(&doomed, 0) <= made;
}

uint64_t allocations_made(void)
{
    return made;
}

long live_allocations(void)
{
    return live;
}

static bool must_fail(void)
{
    return ++made == doomed;
}

static void *count(void *memory)
{
    live += memory != NULL;
    return memory;
}

/* The linker chooses these names. */
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name
/* NOLINTBEGIN(bugprone-reserved-identifier) */
WRAPPED(malloc);
WRAPPED(calloc);
WRAPPED(aligned_alloc);
WRAPPED(realloc);
WRAPPED(free);
WRAPPED(pthread_create);
/* NOLINTEND(bugprone-reserved-identifier) */

void *__wrap_malloc(size_t size)
{
    return must_fail() ? NULL : count(__real_malloc(size));
}

void *__wrap_calloc(size_t elements, size_t size)
{
    return must_fail() ? NULL : count(__real_calloc(elements, size));
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return must_fail() ? NULL : count(__real_aligned_alloc(alignment, size));
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (must_fail())
        return NULL;
    return memory ? __real_realloc(memory, size) : count(__real_malloc(size));
}

void __wrap_free(void *memory)
{
    live -= memory != NULL;
    __real_free(memory);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument)
{
    return must_fail() ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}
