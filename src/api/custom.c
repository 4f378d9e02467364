#include "families/custom/custom.h"

#include "api/api.h"
#include "engine/context.h"

#include <stdlib.h>
#include <string.h>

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
