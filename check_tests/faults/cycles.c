#include "allocations.h"
#include "support/harness.h"

#include <clverify/conversion.h>
#include <dirent.h>
#include <malloc.h>
#include <stdlib.h>

/* PoCL itself keeps some 450 bytes for each program that it has built and run. */
enum { DRIVERS_BYTES_A_CYCLE = 1024 };

static size_t thread_count(void)
{
    DIR *tasks = opendir("/proc/self/task");
    size_t count = 0;

    while (tasks && readdir(tasks))
        count++;
    if (tasks)
        closedir(tasks);
    return count;
}

static size_t bytes_in_use(void)
{
    return mallinfo2().uordblks + mallinfo2().hblkhd;
}

/* Asserts quietly, since libcheck's own frees would upset the count. */
static void cycle(void)
{
    const clv_conversion what = { .size = sizeof what, .dest = CLV_INT, .src = CLV_FLOAT };
    const clv_options options = {
        .size = sizeof options, .level = CLV_SMOKE, .widths = CLV_WIDTH(2), .threads = 3
    };
    clv_result *result = NULL;
    clv_context *context;

    if (clv_context_create(&context, NULL) == CLV_OK)
        clv_test_conversion(context, &what, &options, &result);
    ASSERT_QUIETLY(clv_result_verdict(result) == CLV_PASS, "%s", clv_last_error());
    clv_result_destroy(result);
    clv_context_destroy(context);
}

TEST(many_cycles_grow_no_memory_and_leave_no_thread)
{
    clv_context *kept = open_context(NULL); /* or PoCL would unload its compiler each time */
    size_t cycles = getenv("CLVERIFY_FULL_CHECK") ? 1000 : 100;
    size_t threads, bytes;
    long allocations;

    for (size_t i = 0; i < 20; i++)
        cycle();
    threads = thread_count();
    bytes = bytes_in_use();
    allocations = live_allocations();
    for (size_t i = 0; i < cycles; i++)
        cycle();

    ck_assert_int_eq(live_allocations(), allocations);
    ck_assert_uint_eq(thread_count(), threads);
    ck_assert_uint_le(bytes_in_use(), bytes + cycles * DRIVERS_BYTES_A_CYCLE);
    close_context(kept);
}
