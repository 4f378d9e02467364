/* A thread pool. A NULL pool is a pool of one: everything runs on the caller's thread. */
#ifndef CLV_BASE_POOL_H
#define CLV_BASE_POOL_H

#include "base/status.h"

#include <stdatomic.h>

struct clv_pool;

typedef clv_status clv_task(void *argument, size_t index);

/* Work handed to the pool. The fields are the pool's own. */
struct clv_work {
    clv_task *task;
    void *argument;
    size_t count;
    atomic_size_t next;
    size_t helpers;
    size_t failed_index;
    struct clv_failure failure;
    struct clv_work *older;
};

/* `threads` counts the caller's. */
clv_status clv_pool_create(struct clv_pool **pool, uint32_t threads);
void clv_pool_destroy(struct clv_pool *pool);

/* Has each of the pool's own threads call `tidy` once, as the pool is destroyed. */
clv_status clv_pool_on_leaving(struct clv_pool *pool, void (*tidy)(void));

/* Calls task(argument, i) for each i below `count`; the caller takes index 0 and then its share.
 * Stops at a failure and gives the one with the lowest index. A task may call this in turn. */
clv_status clv_pool_for(struct clv_pool *pool, size_t count, clv_task *task, void *argument);

/* Starts task(argument, 0) in the background. `work` must stay put until clv_pool_finish(), which
 * runs the task itself if no thread has taken it. */
void clv_pool_start(struct clv_pool *pool, struct clv_work *work, clv_task *task, void *argument);
clv_status clv_pool_finish(struct clv_pool *pool, struct clv_work *work);

#endif
