#include "api/api.h"

#include "session/fuzz/fuzz.h"

static clv_status open_fuzz(clv_fuzz **fuzz, clv_context *context, const char *const *patterns,
                            size_t pattern_count, const clv_options *options)
{
    struct clv_flags flags = { 0 };
    struct clv_failure failure;

    clv_failure_save(&failure, clv_import_options(&flags, options));
    if (failure.status == CLV_OK)
        clv_failure_save(&failure,
                         clv_fuzz_open(fuzz, context, patterns, pattern_count, &flags.options));
    clv_arena_free(&flags.arena);
    if (failure.status != CLV_OK) {
        clv_fuzz_close(*fuzz);
        *fuzz = NULL;
    }
    return clv_failure_raise(&failure);
}

clv_status clv_fuzz_create(clv_fuzz **fuzz, clv_context *context, const char *const *patterns,
                           size_t pattern_count, const clv_options *options)
{
    clv_status status;

    CLV_REQUIRE(fuzz);
    *fuzz = NULL;
    CLV_REQUIRE(context);
    CLV_TRY(clv_context_enter(context));
    clv_context_retain(context);
    status = open_fuzz(fuzz, context, patterns, pattern_count, options);
    clv_context_leave(context);
    if (status != CLV_OK)
        clv_context_release(context);
    return status;
}

clv_status clv_fuzz_next(clv_fuzz *fuzz, uint32_t wait_ms, clv_result **result)
{
    clv_status status;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(fuzz);
    CLV_TRY(clv_context_enter(fuzz->context));
    status = clv_fuzz_take(fuzz, wait_ms / 1e3, result);
    if (*result)
        clv_announce_result(fuzz->context, *result);
    clv_context_leave(fuzz->context);
    return status;
}

const clv_fuzz_totals *clv_fuzz_totals_of(const clv_fuzz *fuzz)
{
    return fuzz ? &fuzz->given_totals : NULL;
}

uint64_t clv_fuzz_finding_count(clv_fuzz *fuzz, size_t finding)
{
    uint64_t count;

    if (!fuzz)
        return 0;
    clv_lock(&fuzz->monitor);
    count = finding < fuzz->finding_count ? fuzz->findings[finding].count : 0;
    clv_unlock(&fuzz->monitor);
    return count;
}

void clv_fuzz_destroy(clv_fuzz *fuzz)
{
    struct clv_thread_modes callers;
    clv_context *context;

    if (!fuzz)
        return;
    context = fuzz->context;
    clv_enter_default_modes(&callers);
    clv_take_shortage();
    clv_fuzz_close(fuzz);
    clv_restore_modes(&callers);
    clv_tell_notices(NULL); /* the harness may have let go of its hooks */
    clv_context_release(context);
}
