#include "api/api.h"

#include "api/api.h"
#include "engine/run.h"
#include "families/catalogue.h"

#include <stdlib.h>

struct clv_run {
    struct clv_engine_run *cases;
    struct clv_arena copies; /* of what the options point to */
    clv_options options;
};

static void close_run(clv_run *run)
{
    if (!run)
        return;
    clv_engine_run_close(run->cases);
    clv_free_options(&run->options);
    clv_arena_free(&run->copies);
    free(run);
}

static clv_status copy_options(clv_run *run, const clv_options *given)
{
    clv_options *options = &run->options;
    const char **waivers;

    CLV_TRY(clv_import_options(options, given));
    CLV_TRY(clv_check_option_ranges(options));
    waivers = (const char **)clv_arena_allocate(&run->copies, options->waiver_count + (size_t)1,
                                                sizeof *waivers);
    for (uint32_t i = 0; waivers && i < options->waiver_count; i++)
        waivers[i] = clv_arena_copy(&run->copies, options->waivers[i]);
    options->waivers = waivers;
    if (options->build_options)
        options->build_options = clv_arena_copy(&run->copies, options->build_options);
    return clv_check_shortage();
}

/* The context has been entered. */
static clv_status open_run(clv_run **out, clv_context *context, const struct clv_case_id *ids,
                           size_t count, const clv_options *options)
{
    clv_run *run = calloc(1, sizeof *run);
    clv_status status = run ? copy_options(run, options) : clv_out_of_memory();

    if (status == CLV_OK)
        status = clv_check_waivers(&run->options, context, ids[0]);
    if (status == CLV_OK)
        status =
            clv_engine_run_open(&run->cases, context, ids, count, &run->options, &context->hooks);
    if (status == CLV_OK)
        *out = run;
    else
        close_run(run);
    return status;
}

static clv_status open_run_of(clv_run **run, clv_context *context, const clv_case_list *list,
                              const clv_options *options)
{
    struct clv_case_id *ids = calloc(list->count + 1, sizeof *ids);
    clv_status status;

    if (!ids)
        return clv_out_of_memory();
    for (size_t i = 0; i < list->count; i++)
        ids[i] = list->cases[i].id;
    status = open_run(run, context, ids, list->count, options);
    free(ids);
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
        status = open_run_of(run, context, cases, options);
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
    CLV_TRY(clv_context_enter(run->cases->engine.context));
    status = clv_engine_run_next(run->cases, result);
    clv_context_leave(run->cases->engine.context);
    return status;
}

size_t clv_run_count(const clv_run *run)
{
    return run ? run->cases->count : 0;
}

void clv_run_destroy(clv_run *run)
{
    struct clv_thread_modes callers;
    clv_context *context;

    if (!run)
        return;
    context = run->cases->engine.context;
    clv_enter_default_modes(&callers);
    close_run(run);
    clv_restore_modes(&callers);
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
        status = clv_engine_run_next(run->cases, result);
        close_run(run);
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
        status = clv_test_one(context, cases->cases[0].id, options, result);
    else
        status =
            clv_fail(CLV_EINVAL, "\"%.200s\" matches %zu cases, from %s on; name one, or use a run",
                     name, cases->count, cases->cases[0].name);
    clv_case_list_destroy(cases);
    return status;
}

clv_status clv_case_list_create(clv_case_list **list, const char *const *patterns,
                                size_t pattern_count)
{
    CLV_REQUIRE(list);
    return clv_select_cases(list, NULL, patterns, pattern_count);
}

clv_status clv_case_list_create_in(clv_case_list **list, clv_context *context,
                                   const char *const *patterns, size_t pattern_count)
{
    clv_status status;

    CLV_REQUIRE(list);
    *list = NULL;
    CLV_REQUIRE(context);
    CLV_TRY(clv_context_enter(context));
    status = clv_select_cases(list, context, patterns, pattern_count);
    clv_context_leave(context);
    return status;
}

size_t clv_case_list_count(const clv_case_list *list)
{
    return list ? list->count : 0;
}

const char *clv_case_list_name(const clv_case_list *list, size_t index)
{
    return index < clv_case_list_count(list) ? list->cases[index].name : NULL;
}

const clv_case_traits *clv_case_list_traits(const clv_case_list *list, size_t index)
{
    return index < clv_case_list_count(list) ? &list->cases[index].traits : NULL;
}
