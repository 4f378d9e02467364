#include "engine/context.h"
#include "api/api.h"
#include "device/discovery.h"
#include "families/custom/custom.h"
#include "os/threads.h"
#include "session/session.h"

#include <stdlib.h>
#include <string.h>

static const struct clv_layout options_layout =
    CLV_LAYOUT(clv_context_options, CLV_CONTEXT_OPTIONS_INIT, opencl_queue);
static const struct clv_layout hooks_layout = CLV_LAYOUT(clv_hooks, CLV_HOOKS_INIT, program_built);

clv_status clv_context_options_init(clv_context_options *options, size_t size)
{
    return clv_initialise(options, size, &options_layout);
}

clv_status clv_hooks_init(clv_hooks *hooks, size_t size)
{
    return clv_initialise(hooks, size, &hooks_layout);
}

clv_status clv_import_hooks(clv_hooks *out, const clv_hooks *in)
{
    CLV_TRY(clv_import(out, in, &hooks_layout));
    return clv_check_reserved(out->reserved != 0, &hooks_layout);
}

static clv_status import_options(clv_context_options *out, const clv_context_options *in)
{
    CLV_TRY(clv_import(out, in, &options_layout));
    return clv_check_reserved(out->reserved != 0, &options_layout);
}

static clv_status check_hooks(const clv_hooks *hooks, bool is_isolated)
{
    if (is_isolated && hooks->supply_program)
        return clv_fail(CLV_ENOTSUP,
                        "a cl_program from supply_program cannot cross to the process of an "
                        "isolated context; use edit_program, or do without isolation");
    return CLV_OK;
}

clv_status clv_context_create(clv_context **context, const clv_context_options *options)
{
    clv_context_options imported;
    struct clv_thread_modes callers;
    clv_hooks hooks;
    clv_status status;

    CLV_REQUIRE(context);
    *context = NULL;
    CLV_TRY(import_options(&imported, options));
    CLV_TRY(clv_import_hooks(&hooks, imported.hooks));
    CLV_TRY(check_hooks(&hooks, imported.isolated));
    clv_take_shortage();
    CLV_TRY(clv_context_open(context, &imported, &hooks));
    if (!imported.isolated)
        return CLV_OK;
    clv_enter_default_modes(&callers);
    status = clv_isolate(*context, &imported);
    clv_restore_modes(&callers);
    if (status != CLV_OK) {
        clv_context_release(*context);
        *context = NULL;
    }
    return status;
}

void clv_context_destroy(clv_context *context)
{
    if (context)
        clv_context_release(context);
}

const clv_device_info *clv_context_device(const clv_context *context)
{
    return context ? &context->driver.device.info : NULL;
}

clv_status clv_context_set_hooks(clv_context *context, const clv_hooks *hooks)
{
    clv_hooks imported;

    CLV_REQUIRE(context);
    CLV_TRY(clv_import_hooks(&imported, hooks));
    CLV_TRY(check_hooks(&imported, context->worker));
    CLV_TRY(clv_context_enter(context));
    context->hooks = imported;
    clv_context_leave(context);
    return CLV_OK;
}

void clv_cancel(clv_context *context)
{
    if (context)
        atomic_fetch_add(&context->driver.cancellations, 1);
}

static clv_status discover(clv_device_list *list, const clv_context_options *options)
{
    clv_context_options imported;

    CLV_TRY(import_options(&imported, options));
    clv_take_shortage();
    return imported.isolated ? clv_discover_in_worker(list, &imported)
                             : clv_discover_with(list, &imported);
}

clv_status clv_device_list_create(clv_device_list **list)
{
    return clv_device_list_create_with(list, NULL);
}

clv_status clv_device_list_create_with(clv_device_list **list, const clv_context_options *options)
{
    struct clv_thread_modes callers;
    clv_status status;

    CLV_REQUIRE(list);
    *list = calloc(1, sizeof **list);
    if (!*list)
        return clv_out_of_memory();
    clv_enter_default_modes(&callers); /* drivers start their threads when first asked */
    status = discover(*list, options);
    clv_restore_modes(&callers);
    if (status != CLV_OK) {
        clv_device_list_destroy(*list);
        *list = NULL;
    }
    return status;
}

void clv_device_list_destroy(clv_device_list *list)
{
    if (list)
        clv_device_list_free(list);
    free(list);
}

size_t clv_device_list_count(const clv_device_list *list)
{
    return list ? list->count : 0;
}

const clv_device_info *clv_device_list_at(const clv_device_list *list, size_t index)
{
    return index < clv_device_list_count(list) ? &list->devices[index].info : NULL;
}

static const struct clv_layout layout = CLV_LAYOUT(clv_custom, CLV_CUSTOM_INIT, reserved);

clv_status clv_custom_init(clv_custom *custom, size_t size)
{
    return clv_initialise(custom, size, &layout);
}

static clv_status import_family(struct clv_family **family, const clv_custom *custom)
{
    struct clv_thread_modes callers;
    clv_custom imported;
    clv_status status;

    CLV_TRY(clv_import(&imported, custom, &layout));
    CLV_TRY(clv_check_reserved(imported.reserved != NULL, &layout));
    clv_enter_default_modes(
        &callers); /* the bound may be a NaN, and the caller's traps may be on */
    status = clv_custom_family_create(family, &imported);
    clv_restore_modes(&callers);
    return status;
}

clv_status clv_test_custom(clv_context *context, const clv_custom *custom,
                           const clv_options *options, clv_result **result)
{
    struct clv_family *family;
    clv_status status;

    CLV_REQUIRE(result);
    *result = NULL;
    CLV_REQUIRE(context);
    CLV_REQUIRE(custom);
    CLV_TRY(import_family(&family, custom));
    status = clv_test_one(context, (struct clv_case_id){ family, 0 }, options, result);
    free(family);
    return status;
}

static clv_status add_if_new(clv_context *context, struct clv_family *family)
{
    char name[CLV_NAME_SIZE];
    char taken[CLV_NAME_SIZE];

    CLV_TRY(clv_case_name((struct clv_case_id){ family, 0 }, name));
    for (size_t i = 0; i < context->own_family_count; i++) {
        CLV_TRY(clv_case_name((struct clv_case_id){ context->own_families[i], 0 }, taken));
        if (!strcmp(name, taken))
            return clv_fail(CLV_EINVAL, "the context has a case %s already", name);
    }
    if (!clv_make_room((void *)&context->own_families, context->own_family_count, sizeof(void *)))
        return clv_out_of_memory();
    context->own_families[context->own_family_count++] = family;
    return CLV_OK;
}

clv_status clv_context_add_custom(clv_context *context, const clv_custom *custom)
{
    struct clv_family *family = NULL;
    clv_status status;

    CLV_REQUIRE(context);
    CLV_REQUIRE(custom);
    CLV_TRY(clv_context_enter(context));
    status = import_family(&family, custom);
    if (status == CLV_OK)
        status = add_if_new(context, family);
    if (status != CLV_OK)
        free(family);
    clv_context_leave(context);
    return status;
}
