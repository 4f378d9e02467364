#include "engine/build.h"

#include "base/random.h"
#include "engine/offline/compiler.h"

#include <stdlib.h>
#include <string.h>

clv_status clv_build_add_case(struct clv_build *build, const char *name)
{
    const char **grown;

    if (build->case_count && build->cases[build->case_count - 1] == name)
        return CLV_OK;
    grown = (const char **)clv_grow((void *)build->cases, build->case_count, sizeof *grown);
    if (!grown)
        return clv_out_of_memory();
    build->cases = grown;
    build->cases[build->case_count++] = name;
    return CLV_OK;
}

static clv_program_info describe(const struct clv_build *build)
{
    const struct clv_driver *driver = build->engine->connection.driver;
    clv_program_info info = {
        .size = sizeof info,
        .case_count = (uint32_t)build->case_count,
        .cases = build->cases,
        .source = clv_text_string(&build->source),
        .build_options = clv_text_string(&build->options),
        .context = driver->context,
        .device = driver->device.id,
    };

    info.hash = clv_program_hash(info.source, info.build_options);
    return info;
}

/* True if that changed it. */
static bool replace(struct clv_text *text, const char *replacement)
{
    struct clv_text copy = { 0 };

    if (!replacement || !strcmp(replacement, clv_text_string(text)))
        return false;
    clv_text_add(&copy, "%s", replacement);
    clv_text_free(text);
    *text = copy;
    return true;
}

static clv_status stop_if(struct clv_engine *engine, int stop)
{
    if (stop)
        clv_connection_stop(&engine->connection);
    return clv_connection_check(&engine->connection);
}

static clv_status let_hook_edit(struct clv_build *build)
{
    struct clv_context *context = build->engine->context;
    clv_program_info info = describe(build);
    const char *source = info.source;
    const char *options = info.build_options;
    int stop = 0;

    CLV_IN_CALLERS_MODES(context, stop = build->engine->hooks->edit_program(
                                      build->engine->hooks->user, &info, &source, &options));
    CLV_TRY(stop_if(build->engine, stop));
    build->was_edited = replace(&build->source, source);
    build->was_edited |= replace(&build->options, options);
    CLV_TRY(clv_text_status(&build->source));
    return clv_text_status(&build->options);
}

static clv_status let_hook_supply(struct clv_build *build)
{
    struct clv_context *context = build->engine->context;
    clv_program_info info = describe(build);
    int stop = 0;

    CLV_IN_CALLERS_MODES(context, stop = build->engine->hooks->supply_program(
                                      build->engine->hooks->user, &info, &build->program));
    build->was_supplied = build->program != NULL;
    return stop_if(build->engine, stop);
}

clv_status clv_build_consult_hooks(struct clv_build *build)
{
    const clv_hooks *hooks = build->engine->hooks;

    CLV_TRY(clv_text_status(&build->source));
    CLV_TRY(clv_text_status(&build->options));
    build->tag = clv_tag_program(&build->source, clv_text_string(&build->options));
    CLV_TRY(clv_engine_announce(build->engine, CLV_STAGE_BUILD));
    if (hooks->edit_program)
        CLV_TRY(let_hook_edit(build));
    return hooks->supply_program ? let_hook_supply(build) : CLV_OK;
}

static clv_status build_offline(struct clv_build *build)
{
    struct clv_engine *engine = build->engine;
    clv_status status = clv_connection_check(&engine->connection);

    if (status == CLV_OK)
        status = clv_offline_compile(engine->settings.offline, clv_text_string(&build->source),
                                     clv_text_string(&build->options), build->tag, &build->offline, &build->log);
    build->is_offline_fault = status == CLV_EBUILD;
    if (status != CLV_OK || !build->offline.size)
        return status;
    status = clv_program_build(&engine->connection, &build->offline, &build->program, &build->log);
    build->is_offline_fault = status == CLV_EFILE;
    return build->is_offline_fault
               ? clv_fail(CLV_EBUILD, "the offline compiler's output is no binary for this device: %s", clv_last_error())
               : status;
}

clv_status clv_build_compile(struct clv_build *build)
{
    const struct clv_program_code code = { CLV_CODE_SOURCE, (char *)clv_text_string(&build->source),
                                           build->source.length,
                                           (char *)clv_text_string(&build->options), NULL };
    double start = clv_seconds();
    clv_status status = CLV_OK;

    if (!build->program)
        status = build->engine->settings.offline ? build_offline(build) : clv_program_build(&build->engine->connection, &code, &build->program, &build->log);
    build->seconds = clv_seconds() - start;
    atomic_store(&build->done, true);
    return status;
}

static clv_status compile_task(void *build, size_t index)
{
    (void)index;
    return clv_build_compile(build);
}

static struct clv_pool *pool_for_builds(const struct clv_engine *engine)
{
    return engine->settings.options.driver_threads > 1 ? engine->pool : NULL;
}

static void unlist(struct clv_build *build)
{
    struct clv_build **next = &build->engine->builds;

    while (*next != build)
        next = &(*next)->next;
    *next = build->next;
}

clv_status clv_build_start(struct clv_build *build)
{
    struct clv_engine *engine = build->engine;
    clv_status status;

    build->next = engine->builds;
    engine->builds = build;
    status = clv_build_consult_hooks(build);
    build->started = status == CLV_OK;
    if (build->started)
        clv_pool_start(pool_for_builds(engine), &build->work, compile_task, build);
    else
        unlist(build);
    return status;
}

static clv_status wait_for(struct clv_build *build)
{
    clv_status status = clv_pool_finish(pool_for_builds(build->engine), &build->work);

    unlist(build);
    build->started = false;
    return status;
}

clv_status clv_build_report(struct clv_build *build, clv_status status)
{
    struct clv_context *context = build->engine->context;
    const char *log = clv_text_string(&build->log);
    struct clv_failure outcome;
    int stop = 0;

    clv_failure_save(&outcome, status);
    if (build->log.length > 1) /* some drivers log a lone newline */
        clv_log(context, status == CLV_OK ? CLV_LOG_DEBUG : CLV_LOG_WARNING, "build log: %s", log);
    if (build->engine->hooks->program_built) {
        clv_program_info info = describe(build);

        info.built = build->program;
        info.was_supplied = build->was_supplied;
        CLV_IN_CALLERS_MODES(context, stop = build->engine->hooks->program_built(
                                          build->engine->hooks->user, &info, status, log));
    }
    return stop ? stop_if(build->engine, stop) : clv_failure_raise(&outcome);
}

clv_status clv_build_finish(struct clv_build *build)
{
    return clv_build_report(build, wait_for(build));
}

void clv_build_free(struct clv_build *build)
{
    if (build->started)
        wait_for(build);
    if (build->program)
        clv_program_release(&build->engine->connection, build->program);
    free((void *)build->cases);
    clv_text_free(&build->source);
    clv_text_free(&build->options);
    clv_text_free(&build->log);
    clv_program_code_free(&build->offline);
    *build = (struct clv_build){ .engine = build->engine };
}

clv_status clv_build_shared(struct clv_engine *engine, const char *source,
                            struct clv_shared_program *shared)
{
    struct clv_build build = { .engine = engine };
    uint64_t hash = clv_hash_text(0, source);
    struct clv_shared_program *grown;
    clv_status status;

    for (size_t i = 0; i < engine->shared_program_count; i++) {
        *shared = engine->shared_programs[i];
        if (shared->hash == hash)
            return CLV_OK;
    }
    *shared = (struct clv_shared_program){ 0 };
    grown = clv_grow(engine->shared_programs, engine->shared_program_count, sizeof *grown);
    if (!grown)
        return clv_out_of_memory();
    engine->shared_programs = grown;
    clv_text_add(&build.source, "%s", source);
    status = clv_build_start(&build);
    if (status == CLV_OK)
        status = clv_build_finish(&build);
    if (status != CLV_ECANCELLED && status != CLV_ENOMEM) {
        *shared = (struct clv_shared_program){ hash, build.tag, build.program };
        grown[engine->shared_program_count++] = *shared;
        build.program = NULL;
        status = CLV_OK;
    }
    clv_build_free(&build);
    return status;
}

clv_status clv_keep_if_altered(struct clv_altered_program **list, struct clv_build *build,
                               struct clv_altered_program **out)
{
    struct clv_altered_program *altered;

    *out = NULL;
    if (!build->was_edited && !build->was_supplied && !build->offline.size)
        return CLV_OK;
    altered = calloc(1, sizeof *altered);
    if (!altered)
        return clv_out_of_memory();
    *altered =
        (struct clv_altered_program){ .connection = &build->engine->connection, .next = *list };
    *list = *out = altered;
    if (build->was_supplied) {
        altered->supplied = build->program;
        return CLV_OK;
    }
    if (build->offline.size) {
        altered->code = build->offline;
        build->offline = (struct clv_program_code){ 0 };
        return CLV_OK;
    }
    altered->code = (struct clv_program_code){ CLV_CODE_SOURCE,
                                               clv_copy_string(clv_text_string(&build->source)),
                                               build->source.length,
                                               clv_copy_string(clv_text_string(&build->options)), NULL };
    return altered->code.bytes && altered->code.options ? CLV_OK : clv_out_of_memory();
}

void clv_altered_programs_free(struct clv_altered_program *list)
{
    for (struct clv_altered_program *next; list; list = next) {
        next = list->next;
        clv_program_code_free(&list->code);
        free(list);
    }
}
