#include "api/api.h"
#include "families/atomic/atomic.h"
#include "families/c11/c11.h"
#include "families/catalogue.h"
#include "families/conversion/conversion.h"
#include "families/geometric/geometric.h"
#include "families/integer/integer.h"
#include "families/litmus/litmus.h"
#include "families/math/math.h"
#include "families/random/random.h"
#include "families/relational/relational.h"
#include "families/storage/storage.h"
#include "session/session.h"

#include <string.h>

/* The context has been entered. */
static clv_status open_run(clv_run **run, clv_context *context,
                           const struct clv_selection *selection, const clv_options *options)
{
    struct clv_flags flags = { 0 };
    struct clv_failure failure;

    *run = NULL;
    clv_failure_save(&failure, clv_import_options(&flags, options));
    if (failure.status == CLV_OK)
        clv_failure_save(&failure, clv_session_open(run, context, selection, &flags.options));
    clv_arena_free(&flags.arena);
    if (failure.status != CLV_OK) {
        clv_session_close(*run);
        *run = NULL;
    }
    return clv_failure_raise(&failure);
}

clv_status clv_run_create(clv_run **run, clv_context *context, const char *const *patterns,
                          size_t pattern_count, const clv_options *options)
{
    clv_status status;

    CLV_REQUIRE(run);
    *run = NULL;
    CLV_REQUIRE(context);
    CLV_TRY(clv_context_enter(context));
    clv_context_retain(context);
    status =
        open_run(run, context, &(struct clv_selection){ patterns, pattern_count, { 0 } }, options);
    clv_context_leave(context);
    if (status != CLV_OK)
        clv_context_release(context);
    return status;
}

static clv_status take_result(clv_run *run, clv_result **result)
{
    *result = NULL;
    CLV_TRY(clv_session_next(run, result));
    if (*result)
        clv_announce_result(clv_session_context(run), *result);
    return CLV_OK;
}

clv_status clv_run_next(clv_run *run, clv_result **result)
{
    clv_status status;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(run);
    CLV_TRY(clv_context_enter(clv_session_context(run)));
    status = take_result(run, result);
    clv_context_leave(clv_session_context(run));
    return status;
}

clv_status clv_run_summary(const clv_summary **summary, clv_run *run)
{
    clv_status status;

    CLV_REQUIRE(summary);
    *summary = NULL;
    CLV_REQUIRE(run);
    CLV_TRY(clv_context_enter(clv_session_context(run)));
    status = clv_session_summary(run, summary);
    clv_context_leave(clv_session_context(run));
    return status;
}

clv_status clv_run_triage(char **text, clv_run *run, uint32_t form)
{
    clv_status status;

    CLV_REQUIRE(text);
    *text = NULL;
    CLV_REQUIRE(run);
    CLV_TRY(clv_context_enter(clv_session_context(run)));
    status = clv_session_triage(run, form, text);
    clv_context_leave(clv_session_context(run));
    return status;
}

size_t clv_run_count(const clv_run *run)
{
    return run ? clv_session_count(run) : 0;
}

void clv_run_destroy(clv_run *run)
{
    struct clv_thread_modes callers;
    clv_context *context;

    if (!run)
        return;
    context = clv_session_context(run);
    clv_enter_default_modes(&callers);
    clv_take_shortage();
    clv_session_close(run);
    clv_restore_modes(&callers);
    clv_tell_notices(NULL); /* the harness may have let go of its hooks */
    clv_context_release(context);
}

/* A device that is lost as it closes takes the place of the case. */
static clv_status run_one(clv_run *run, clv_result **result)
{
    clv_result *more;

    CLV_TRY(take_result(run, result));
    if (!*result)
        return clv_fail(CLV_EINVAL, "the case is in another shard");
    for (;;) {
        CLV_TRY(take_result(run, &more));
        if (!more)
            return CLV_OK;
        clv_result_destroy(*result);
        *result = more;
    }
}

clv_status clv_test_one(clv_context *context, struct clv_case_id id, const clv_options *options,
                        clv_result **result)
{
    clv_status status;
    clv_run *run;

    CLV_TRY(clv_context_enter(context));
    clv_context_retain(context); /* a hook may destroy it */
    status = open_run(&run, context, &(struct clv_selection){ .only = id }, options);
    if (status == CLV_OK && (status = run_one(run, result)) != CLV_OK) {
        clv_result_destroy(*result);
        *result = NULL;
    }
    clv_session_close(run);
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
    if (cases->count == 1 || !strcmp(strchr(cases->cases[0].name, '.') + 1, name))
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

/* Defines clv_NAME_init() and clv_test_FAMILY(). `last` is as in CLV_LAYOUT(). */
#define TYPED_CALLS(family, name, NAME, last)                                                      \
    static const struct clv_layout name##_layout = { "clv_" #name, "CLV_" #NAME "_INIT",           \
                                                     offsetof(clv_##name, last) +                  \
                                                         sizeof(uint32_t),                         \
                                                     sizeof(clv_##name) };                         \
                                                                                                   \
    clv_status clv_##name##_init(clv_##name *what, size_t size)                                    \
    {                                                                                              \
        return clv_initialise(what, size, &name##_layout);                                         \
    }                                                                                              \
                                                                                                   \
    clv_status clv_test_##family(clv_context *context, const clv_##name *(name),                   \
                                 const clv_options *options, clv_result **result)                  \
    {                                                                                              \
        clv_##name imported;                                                                       \
        struct clv_case_id id;                                                                     \
                                                                                                   \
        CLV_REQUIRE(result);                                                                       \
        *result = NULL;                                                                            \
        CLV_REQUIRE(context);                                                                      \
        CLV_REQUIRE(name);                                                                         \
        CLV_TRY(clv_import(&imported, name, &name##_layout));                                      \
        CLV_TRY(clv_find_##family(&imported, &id));                                                \
        return clv_test_one(context, id, options, result);                                         \
    }

TYPED_CALLS(atomic, atomic, ATOMIC, spelling)
TYPED_CALLS(c11, c11, C11, space)
TYPED_CALLS(conversion, conversion, CONVERSION, rounding)
TYPED_CALLS(geometric, geometric, GEOMETRIC, ftz)
TYPED_CALLS(integer, integer, INTEGER, type)
TYPED_CALLS(litmus, litmus, LITMUS, order)
TYPED_CALLS(math, math, MATH, form)
TYPED_CALLS(random, random_kernel, RANDOM_KERNEL, number)
TYPED_CALLS(relational, relational, RELATIONAL, type)
TYPED_CALLS(storage, storage, STORAGE, generic)
