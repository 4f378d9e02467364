/* Stands between the library and the C library's allocator, by the linker's --wrap. */
#ifndef FAULTS_ALLOCATIONS_H
#define FAULTS_ALLOCATIONS_H

#include "base/common.h"

/* The allocation with this number, counted from 1 as of now, fails. A new thread is one too. */
void fail_allocation(uint64_t number);

/* True if one has failed. */
bool stop_failing_allocations(void);

/* Since fail_allocation(). */
uint64_t allocations_made(void);
long live_allocations(void);

#endif
