/* For a build without Jansson and PCRE2: a run is its cases in this process, and no more. */
#include "api/api.h"

#include "engine/run.h"
#include "families/catalogue.h"
#include "session/session.h"

#include <clverify/fuzz.h>
#include <stdlib.h>

struct clv_run {
    struct clv_flags flags;
    struct clv_engine_run *cases;
};

static clv_status refuse(const char *what)
{
    return clv_fail(CLV_ENOTSUP, "%s needs a libclverify that is built with CLVERIFY_SESSIONS on",
                    what);
}

static clv_status open_cases(clv_run *run, struct clv_context *context,
                             const struct clv_listed_case *cases, size_t count)
{
    struct clv_case_id *ids = clv_arena_allocate(&run->flags.arena, count, sizeof *ids);

    if (!ids)
        return clv_out_of_memory();
    for (size_t i = 0; i < count; i++)
        ids[i] = cases[i].id;
    return clv_engine_run_open(&run->cases, context, ids, count, &run->flags.options,
                               &context->hooks);
}

clv_status clv_session_open(clv_run **session, struct clv_context *context,
                            const struct clv_selection *selection, const clv_options *options)
{
    clv_run *run = *session = calloc(1, sizeof *run);
    const struct clv_option *given;
    clv_case_list *list;
    clv_status status;

    CLV_TRY(run ? clv_flags_copy(&run->flags, options, NULL) : clv_out_of_memory());
    given = clv_first_given(&run->flags, CLV_NAMES_A_FILE);
    if (given || options->flags & CLV_RANDOM_SEED)
        return refuse(given ? given->info.name : "a random seed");
    CLV_TRY(clv_check_waivers(options, context, selection->only));
    if (selection->only.family)
        return open_cases(run, context, &(struct clv_listed_case){ .id = selection->only }, 1);
    CLV_TRY(clv_select_cases(&list, context, selection->patterns, selection->pattern_count));
    status = open_cases(run, context, list->cases, list->count);
    clv_case_list_destroy(list);
    return status;
}

clv_status clv_session_next(clv_run *run, clv_result **result)
{

    return clv_engine_run_next(run->cases, result);
}

void clv_session_close(clv_run *run)
{
    if (!run)
        return;
    clv_engine_run_close(run->cases);
    clv_arena_free(&run->flags.arena);
    free(run);
}

struct clv_context *clv_session_context(const clv_run *run)
{
    return run->cases->engine.context;
}

size_t clv_session_count(const clv_run *run)
{
    return run->cases->count;
}

clv_final_status clv_result_final_status(const clv_result *result)
{
    clv_verdict verdict = clv_result_verdict(result);

    if (verdict == CLV_PASS)
        return result->contention == CLV_UNCONTENDED ? CLV_FINAL_UNCONTENDED : CLV_FINAL_PASSED;
    if (verdict == CLV_UNJUDGED)
        return result->has_gross_error ? CLV_FINAL_GROSS : CLV_FINAL_UNJUDGED;
    return verdict == CLV_FAIL   ? CLV_FINAL_FAILED
           : verdict == CLV_SKIP ? CLV_FINAL_SKIPPED
                                 : CLV_FINAL_UNCHECKED;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

/* `out` is the pointer that must be NULL after an error. */
#define ABSENT(function, out, ...)                                                                 \
    clv_status function(__VA_ARGS__)                                                               \
    {                                                                                              \
        if (out)                                                                                   \
            *(out) = NULL;                                                                         \
        return refuse(#function);                                                                  \
    }

ABSENT(clv_session_summary, summary, clv_run *run, const clv_summary **summary)
ABSENT(clv_result_write, text, char **text, const clv_result *result, uint32_t form)
ABSENT(clv_result_read, result, const char *json, clv_result **result)
ABSENT(clv_case_list_create_planned, list, clv_case_list **list, const char *const *patterns,
       size_t pattern_count, const clv_options *options, const clv_hooks *hooks)
ABSENT(clv_results_read, results, clv_results **results, const char *const *paths,
       size_t path_count, const clv_options *options, const clv_hooks *hooks)
ABSENT(clv_results_at, result, clv_results *results, size_t index, clv_result **result)
ABSENT(clv_results_summary, summary, const clv_summary **summary, clv_results *results)
ABSENT(clv_session_triage, text, clv_run *run, uint32_t form, char **text)
ABSENT(clv_results_triage, text, char **text, clv_results *results, uint32_t form)
ABSENT(clv_diff, text, char **text, uint32_t *exit_status, const char *const *paths,
       size_t path_count, double max_slowdown, const clv_options *options, const clv_hooks *hooks)

ABSENT(clv_fuzz_create, fuzz, clv_fuzz **fuzz, clv_context *context, const char *const *patterns,
       size_t pattern_count, const clv_options *options)
ABSENT(clv_fuzz_next, result, clv_fuzz *fuzz, uint32_t wait_ms, clv_result **result)

const clv_fuzz_totals *clv_fuzz_totals_of(const clv_fuzz *fuzz)
{
    return NULL;
}

uint64_t clv_fuzz_finding_count(clv_fuzz *fuzz, size_t finding)
{
    return 0;
}

void clv_fuzz_destroy(clv_fuzz *fuzz)
{
}

clv_status clv_isolate(struct clv_context *context, const clv_context_options *options)
{
    return refuse("isolation");
}

clv_status clv_discover_in_worker(struct clv_device_list *list, const clv_context_options *options)
{
    return refuse("isolation");
}

clv_status clv_results_write(clv_results *results)
{
    return refuse(__func__);
}

void clv_results_destroy(clv_results *results)
{
}

int clv_worker_main(int argument_count, char **arguments)
{
    return 2;
}

/* NOLINTEND(misc-unused-parameters) */
