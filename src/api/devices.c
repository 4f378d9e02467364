#include "api/import.h"
#include "base/system.h"
#include "device/discovery.h"

#include <stdlib.h>

clv_status clv_device_list_create(clv_device_list **list)
{
    struct clv_fp_state callers;
    clv_status status;

    CLV_REQUIRE(list);
    *list = calloc(1, sizeof **list);
    if (!*list)
        return clv_out_of_memory();
    clv_fp_enter_default(&callers); /* drivers start their threads when first asked */
    status = clv_discover(*list, clv_opencl_loader());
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
