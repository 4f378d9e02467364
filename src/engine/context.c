#include "engine/context.h"

#include "base/memory.h"

#include "engine/result.h"
#include "os/libraries.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

clv_status clv_context_enter(struct clv_context *context)
{
    if (atomic_exchange(&context->busy, true))
        return clv_fail(CLV_EBUSY, "the context is serving another call; a hook or a second thread "
                                   "needs a context of its own");
    clv_enter_default_modes(&context->callers_modes);
    clv_take_shortage();
    return CLV_OK;
}

void clv_context_leave(struct clv_context *context)
{
    clv_restore_modes(&context->callers_modes);
    clv_tell_notices(&context->hooks);
    atomic_store(&context->busy, false);
}

void clv_log(struct clv_context *context, clv_log_level level, const char *format, ...)
{
    struct clv_text message = { 0 };
    va_list arguments;

    if (!context->hooks.log)
        return;
    va_start(arguments, format);
    clv_text_add_list(&message, format, arguments);
    va_end(arguments);
    clv_make_plain(message.chars);
    if (message.length)
        CLV_IN_CALLERS_MODES(context,
                             context->hooks.log(context->hooks.user, level, message.chars));
    clv_text_free(&message);
}

void clv_log_driver_messages(struct clv_context *context)
{
    struct clv_text messages = clv_driver_take_messages(&context->driver);

    for (const char *line = clv_text_string(&messages); *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");

        clv_log(context, CLV_LOG_DRIVER, "%.*s", (int)length, line);
        line += length;
    }
    clv_text_free(&messages);
}

void clv_announce_result(struct clv_context *context, const clv_result *result)
{
    const clv_hooks *hooks = &context->hooks;

    for (size_t i = 0; i < result->note_count; i++)
        clv_log(context, CLV_LOG_INFO, "%s: %s", result->name, result->notes[i]);
    for (size_t i = 0; hooks->mismatch && i < result->kept_count; i++)
        CLV_IN_CALLERS_MODES(context,
                             hooks->mismatch(hooks->user, result->name, &result->kept[i].mismatch));
    if (hooks->case_end)
        CLV_IN_CALLERS_MODES(context, hooks->case_end(hooks->user, result));
}

static void add_library(void *libraries, const struct clv_loaded_library *library)
{
    uint64_t hash = 0;

    for (size_t i = 0; i < library->build_id_size; i++)
        hash = clv_file_hash_number(hash, library->build_id[i]);
    clv_text_add(libraries, "%" PRIx64 " %s%c", hash, library->path, 0);
}

static clv_status open_driver(struct clv_context *context, const clv_context_options *options)
{
    if (options->isolated)
        clv_monitor_init(&context->driver.mailbox);
    else
        CLV_TRY(clv_driver_open(&context->driver, options));
    CLV_TRY(clv_flags_copy(&context->settings, &(clv_options)CLV_OPTIONS_INIT, options));
    if (!options->isolated)
        clv_for_each_library(add_library, &context->libraries);
    return clv_text_status(&context->libraries);
}

clv_status clv_context_open(struct clv_context **out, const clv_context_options *options,
                            const clv_hooks *hooks)
{
    struct clv_context *context = calloc(1, sizeof *context);
    struct clv_thread_modes callers;
    clv_status status;

    *out = NULL;
    if (!context)
        return clv_out_of_memory();
    context->hooks = *hooks;
    atomic_init(&context->owners, 1);
    clv_enter_default_modes(&callers);
    status = open_driver(context, options);
    clv_restore_modes(&callers);
    if (status == CLV_OK)
        *out = context;
    else
        clv_context_release(context);
    return status;
}

void clv_context_retain(struct clv_context *context)
{
    atomic_fetch_add(&context->owners, 1);
}

void clv_context_release(struct clv_context *context)
{
    struct clv_thread_modes callers;

    if (atomic_fetch_sub(&context->owners, 1) != 1)
        return;
    clv_enter_default_modes(&callers);
    if (context->worker)
        context->close_worker(context->worker);
    clv_driver_close(&context->driver);
    clv_restore_modes(&callers);
    clv_arena_free(&context->settings.arena);
    clv_text_free(&context->libraries);
    for (size_t i = 0; i < context->own_family_count; i++)
        free(context->own_families[i]);
    free((void *)context->own_families);
    free(context);
}
