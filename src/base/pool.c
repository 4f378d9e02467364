#include "base/pool.h"

#include "base/memory.h"
#include "os/threads.h"

#include <stdlib.h>

enum { NEW_WORK_OR_CLOSING, HELPER_LEFT };

struct clv_pool {
    struct clv_monitor monitor;
    struct clv_work *newest;
    bool closing;
    void (**on_leaving)(void);
    size_t on_leaving_count;
    uint32_t thread_count;
    clv_thread threads[];
};

static void run_index(struct clv_pool *pool, struct clv_work *work, size_t index)
{
    clv_status status = work->task(work->argument, index);

    if (status == CLV_OK)
        return;
    atomic_store(&work->next, work->count);
    if (pool)
        clv_lock(&pool->monitor);
    if (index < work->failed_index) {
        work->failed_index = index;
        clv_failure_save(&work->failure, status);
    }
    if (pool)
        clv_unlock(&pool->monitor);
}

static void run_share(struct clv_pool *pool, struct clv_work *work)
{
    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;)
        run_index(pool, work, index);
}

/* The oldest first, so that builds and driver loops start before the short jobs that they spawn. */
static struct clv_work *find_work(struct clv_pool *pool)
{
    struct clv_work *found = NULL;

    for (struct clv_work *work = pool->newest; work; work = work->older)
        if (atomic_load(&work->next) < work->count)
            found = work;
    return found;
}

static void *serve(void *argument)
{
    struct clv_pool *pool = argument;
    struct clv_thread_modes inherited;

    clv_enter_default_modes(&inherited);
    clv_lock(&pool->monitor);
    while (!pool->closing) {
        struct clv_work *work = find_work(pool);

        if (!work) {
            clv_wait(&pool->monitor, NEW_WORK_OR_CLOSING);
            continue;
        }
        work->helpers++;
        clv_unlock(&pool->monitor);
        run_share(pool, work);
        clv_lock(&pool->monitor);
        if (--work->helpers == 0)
            clv_wake_all(&pool->monitor, HELPER_LEFT);
    }
    clv_unlock(&pool->monitor);
    for (size_t i = 0; i < pool->on_leaving_count; i++)
        pool->on_leaving[i]();
    clv_restore_modes(&inherited);
    return NULL;
}

clv_status clv_pool_on_leaving(struct clv_pool *pool, void (*tidy)(void))
{
    void (**grown)(void);

    if (!pool)
        return CLV_OK;
    for (size_t i = 0; i < pool->on_leaving_count; i++)
        if (pool->on_leaving[i] == tidy)
            return CLV_OK;
    grown = clv_grow((void *)pool->on_leaving, pool->on_leaving_count, sizeof *grown);
    if (!grown)
        return clv_out_of_memory();
    pool->on_leaving = grown;
    grown[pool->on_leaving_count++] = tidy;
    return CLV_OK;
}

clv_status clv_pool_create(struct clv_pool **out, uint32_t threads)
{
    struct clv_pool *pool;

    *out = NULL;
    if (threads <= 1)
        return CLV_OK;
    pool = calloc(1, sizeof *pool + (threads - 1) * sizeof *pool->threads);
    if (!pool)
        return clv_out_of_memory();
    clv_monitor_init(&pool->monitor);
    for (; pool->thread_count < threads - 1; pool->thread_count++) {
        if (clv_thread_start(&pool->threads[pool->thread_count], serve, pool) != 0) {
            clv_pool_destroy(pool);
            return clv_fail(CLV_ENOMEM, "the system cannot start %u threads; ask for fewer",
                            threads);
        }
    }
    *out = pool;
    return CLV_OK;
}

void clv_pool_destroy(struct clv_pool *pool)
{
    if (!pool)
        return;
    clv_lock(&pool->monitor);
    pool->closing = true;
    clv_wake_all(&pool->monitor, NEW_WORK_OR_CLOSING);
    clv_unlock(&pool->monitor);
    for (uint32_t i = 0; i < pool->thread_count; i++)
        clv_thread_join(pool->threads[i]);
    clv_monitor_destroy(&pool->monitor);
    free((void *)pool->on_leaving);
    free(pool);
}

static void publish(struct clv_pool *pool, struct clv_work *work, clv_task *task, void *argument,
                    size_t first, size_t count)
{
    work->task = task;
    work->argument = argument;
    work->count = count;
    atomic_init(&work->next, first);
    work->helpers = 0;
    work->failed_index = SIZE_MAX;
    work->failure.status = CLV_OK;
    if (!pool)
        return;
    clv_lock(&pool->monitor);
    work->older = pool->newest;
    pool->newest = work;
    clv_unlock(&pool->monitor);
    clv_wake_all(&pool->monitor, NEW_WORK_OR_CLOSING);
}

void clv_pool_start(struct clv_pool *pool, struct clv_work *work, clv_task *task, void *argument)
{
    publish(pool, work, task, argument, 0, 1);
}

clv_status clv_pool_finish(struct clv_pool *pool, struct clv_work *work)
{
    run_share(pool, work);
    if (pool) {
        struct clv_work **link = &pool->newest;

        clv_lock(&pool->monitor);
        while (*link != work)
            link = &(*link)->older;
        *link = work->older;
        while (work->helpers)
            clv_wait(&pool->monitor, HELPER_LEFT);
        clv_unlock(&pool->monitor);
    }
    return clv_failure_raise(&work->failure);
}

clv_status clv_pool_for(struct clv_pool *pool, size_t count, clv_task *task, void *argument)
{
    struct clv_work work;

    if (count <= 1)
        return count ? task(argument, 0) : CLV_OK;
    publish(pool, &work, task, argument, 1, count);
    run_index(pool, &work, 0);
    return clv_pool_finish(pool, &work);
}
