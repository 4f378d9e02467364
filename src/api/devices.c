#include "api/context.h"
#include "api/import.h"
#include "base/system.h"
#include "device/discovery.h"
#include "device/entry_points.h"

#include <stdlib.h>

static clv_status discover(clv_device_list *list, const clv_context_options *options)
{
    clv_context_options imported;
    struct clv_provider provider;
    struct clv_opencl cl = { 0 };

    CLV_TRY(clv_import_context_options(&imported, options));
    CLV_TRY(clv_provider_open(&provider, &imported));
    CLV_TRY(clv_provide(&provider, CLV_TO_FIND | CLV_TO_DESCRIBE, &cl));
    return clv_discover(list, &cl);
}

clv_status clv_device_list_create(clv_device_list **list)
{
    return clv_device_list_create_with(list, NULL);
}

clv_status clv_device_list_create_with(clv_device_list **list, const clv_context_options *options)
{
    struct clv_fp_state callers;
    clv_status status;

    CLV_REQUIRE(list);
    *list = calloc(1, sizeof **list);
    if (!*list)
        return clv_out_of_memory();
    clv_fp_enter_default(&callers); /* drivers start their threads when first asked */
    status = discover(*list, options);
    clv_fp_restore(&callers);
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
