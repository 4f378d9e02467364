#include "api/run.h"

#include "api/catalogue.h"
#include "api/import.h"
#include "api/options.h"
#include "engine/run.h"

/* The context has been entered. */
static clv_status open_run(clv_run **run, clv_context *context, const struct clv_case_id *ids,
                           size_t count, const clv_options *options)
{
    clv_options imported;
    clv_status status = clv_import_options(&imported, options);

    if (status == CLV_OK)
        status = clv_check_waiver_patterns(&imported, context, ids[0]);
    if (status == CLV_OK)
        status = clv_run_open(run, context, ids, count, &imported);
    clv_free_options(&imported);
    return status;
}

clv_status clv_run_create(clv_run **run, clv_context *context, const char *const *patterns,
                          size_t pattern_count, const clv_options *options)
{
    clv_case_list *cases;
    clv_status status;

    CLV_REQUIRE(run);
    *run = NULL;
    CLV_REQUIRE(context);
    CLV_TRY(clv_context_enter(context));
    status = clv_select_cases(&cases, context, patterns, pattern_count);
    if (status == CLV_OK)
        status = open_run(run, context, cases->ids, cases->count, options);
    if (status == CLV_OK)
        clv_context_retain(context);
    clv_case_list_destroy(cases);
    clv_context_leave(context);
    return status;
}

clv_status clv_run_next(clv_run *run, clv_result **result)
{
    clv_status status;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(run);
    CLV_TRY(clv_context_enter(run->engine.context));
    status = clv_run_step(run, result);
    clv_context_leave(run->engine.context);
    return status;
}

size_t clv_run_count(const clv_run *run)
{
    return run ? run->count : 0;
}

void clv_run_destroy(clv_run *run)
{
    struct clv_fp_state callers;
    clv_context *context;

    if (!run)
        return;
    context = run->engine.context;
    clv_fp_enter_default(&callers);
    clv_run_close(run);
    clv_fp_restore(&callers);
    clv_context_release(context);
}

clv_status clv_test_one(clv_context *context, struct clv_case_id id, const clv_options *options,
                        clv_result **result)
{
    clv_run *run = NULL;
    clv_status status;

    CLV_TRY(clv_context_enter(context));
    clv_context_retain(context); /* a hook may destroy it */
    status = open_run(&run, context, &id, 1, options);
    if (status == CLV_OK) {
        status = clv_run_step(run, result);
        clv_run_close(run);
    }
    clv_context_leave(context);
    clv_context_release(context);
    return status;
}

clv_status clv_test_case(clv_context *context, const char *name, const clv_options *options,
                         clv_result **result)
{
    clv_case_list *cases;
    clv_status status;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(name);
    CLV_TRY(clv_case_list_create_in(&cases, context, &name, 1));
    if (cases->count == 1)
        status = clv_test_one(context, cases->ids[0], options, result);
    else
        status =
            clv_fail(CLV_EINVAL, "\"%.200s\" matches %zu cases, from %s on; name one, or use a run",
                     name, cases->count, cases->names[0]);
    clv_case_list_destroy(cases);
    return status;
}
